//! Asking for more or less reasoning, and telling its tags from an answer's words.

use proviso_context::{Budget, Tokenizer, Vault, isolated};
use proviso_endpoint::{Call, Effort, Protocol};
use serde_json::json;

use crate::server::*;

/// The answer to a reply that comes whole, which must be the same when it comes letter by letter.
async fn answer(question: &str, reply: &str) -> String {
    let request =
        isolated("", question, Budget::new(999, Tokenizer::O200k), &mut Vault::default()).unwrap();
    let mut answers = Vec::new();
    for chunks in [vec![reply], reply.split_inclusive(|_| true).collect()] {
        let steps = chunks.into_iter().map(text).chain([finish("stop")]);
        let endpoint = Server::chat([Reply::stream(steps)]).await.endpoint(Protocol::OpenAi);
        let outcome = ask_with(&endpoint, &request, &call()).await;
        assert_eq!(outcome.shown().trim_end(), outcome.text());
        answers.push(outcome.text().to_owned());
    }
    assert_eq!(answers[0], answers[1]);
    answers.remove(0)
}

#[tokio::test]
async fn every_tag_is_removed_wherever_the_chunks_break() {
    let wanted = "上限 is < 5% [PHONE_1] <th";
    for (open, close) in [
        ("<think>", "</think>"),
        ("<thinking>", "</thinking>"),
        ("<seed:think>", "</seed:think>"),
        ("[THINK]", "[/THINK]"),
        ("◁think▷", "◁/think▷"),
        ("<|channel|>analysis<|message|>", "<|channel|>final<|message|>"),
    ] {
        for reply in [format!("\n{open}想 a<b{close}{wanted}"), format!("想\n{close}\n\n{wanted}")]
        {
            assert_eq!(answer("Cap?", &reply).await, wanted);
        }
    }
    assert_eq!(
        answer("Cap?", "<think>a</think>Yes.<think>b</think> No.</think>").await,
        "Yes. No."
    );
}

#[tokio::test]
async fn a_tag_in_the_middle_of_an_answer_loses_none_of_it() {
    for (question, reply) in [
        ("Cap?", "The cap is 5%, and logs omit the </think> tag."),
        ("Cap?", "The cap is 5%. </reasoning> It excludes fraud."),
        ("Cap?", "The cap is 5%, and logs omit the <think> tag."),
        ("Cap?", "It covers `<think>` and `</think>` alike."),
        ("Cap?", "上限为5%，日志不含</think>标签。"),
        ("What of <think>x</think>?", "It says: Keep it.</think>\nSo <think>x</think> stays."),
    ] {
        assert_eq!(answer(question, reply).await, reply);
    }
}

#[tokio::test]
async fn after_reasoning_in_its_own_field_a_closing_tag_drops_nothing() {
    let steps =
        [delta(json!({"reasoning": "Hmm."})), text("Yes.\n</think>\nMostly."), finish("stop")];
    assert_eq!(Server::chat([Reply::stream(steps)]).await.ask().await.text(), "Yes.\n\nMostly.");
}

#[tokio::test]
async fn effort_is_asked_for_in_each_protocols_way() {
    for (protocol, route, model, effort, field, value) in [
        (Protocol::OpenAi, CHAT, "m", Effort::High, "/reasoning_effort", json!("high")),
        (
            Protocol::Anthropic,
            "/v1/messages",
            "m",
            Effort::Low,
            "/output_config/effort",
            json!("low"),
        ),
        (Protocol::Ollama, "/api/chat", "qwen3", Effort::Low, "/think", json!(false)),
        (Protocol::Ollama, "/api/chat", "gpt-oss:20b", Effort::Low, "/think", json!("low")),
    ] {
        let server = Server::start([(route, Reply::stream([]))]).await;
        for effort in [Some(effort), None] {
            let call = Call { model: model.into(), effort, ..call() };
            ask_with(&server.endpoint(protocol), &request(), &call).await;
        }
        let sent = server.received(route);
        assert_eq!([0, 1].map(|n| sent[n].body.pointer(field)), [Some(&value), None]);
    }
}

#[tokio::test]
async fn a_model_that_does_not_reason_is_asked_again_without_an_effort() {
    let refused = refusal(400, "", "Unrecognized request argument supplied: reasoning_effort");
    let server = Server::chat([refused, Reply::answer("Yes.")]).await;
    let call = Call { effort: Some(Effort::Low), ..call() };
    assert_eq!(
        ask_with(&server.endpoint(Protocol::OpenAi), &request(), &call).await.text(),
        "Yes."
    );
    assert!(server.received(CHAT)[1].body.get("reasoning_effort").is_none());
}

#[tokio::test]
async fn an_anthropic_model_that_takes_no_level_gets_a_budget_and_then_nothing() {
    let refusals = ["adaptive thinking is not supported on this model", "thinking: unknown field"];
    let server = Server::start(refusals.map(|said| ("/v1/messages", refusal(400, "", said)))).await;
    let call = Call { effort: Some(Effort::High), window: 32_768, max_output: 8_000, ..call() };
    ask_with(&server.endpoint(Protocol::Anthropic), &request(), &call).await;
    let sent = server.received("/v1/messages");
    assert_eq!(
        [0, 1, 2].map(|n| (
            sent[n].body["thinking"].clone(),
            sent[n].body.get("output_config").is_some()
        )),
        [
            (json!({"type": "adaptive"}), true),
            (json!({"type": "enabled", "budget_tokens": 6_000}), false),
            (json!(null), false),
        ]
    );
}
