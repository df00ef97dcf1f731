//! What each protocol is sent, and how its answer is read.

use proviso_endpoint::{Completion, Delta, Protocol};
use serde_json::{Value, json};

use crate::server::*;

fn completion(text: &str, cut_short: bool, prompt_tokens: u32) -> Completion {
    Completion {
        text: text.into(),
        cut_short,
        prompt_tokens: Some(prompt_tokens),
        choices: Vec::new(),
    }
}

async fn ollama(lines: &[Value]) -> Server {
    let chat = Reply::stream(lines.iter().map(|line| raw(&format!("{line}\n")))).dribbled();
    let version = Reply::json(json!({"version": "0.17.0"}));
    Server::start([("/api/version", version), ("/api/chat", chat)]).await
}

async fn anthropic(ending: &[Value]) -> Server {
    let usage = json!({"input_tokens": 5, "cache_read_input_tokens": 200});
    let delta = |delta| json!({"type": "content_block_delta", "delta": delta});
    let start = [
        json!({"type": "message_start", "message": {"usage": usage}}),
        json!({"type": "ping"}),
        delta(json!({"type": "thinking_delta", "thinking": "Hmm."})),
        delta(json!({"type": "signature_delta", "signature": "abc"})),
        delta(json!({"type": "text_delta", "text": "Yes."})),
    ];
    let events = start.iter().chain(ending).map(|data| raw(&format!("event: e\ndata: {data}\n\n")));
    Server::start([("/v1/messages", Reply::stream(events))]).await
}

#[tokio::test]
async fn a_plain_server_that_knows_only_chat_just_works() {
    let steps = [
        raw(": keep-alive\r\n\r\n"),
        event(json!({"choices": [], "prompt_filter_results": []})),
        delta(json!({"role": "assistant", "content": null})),
        text("上限"),
        text(" is 5%."),
        finish("stop"),
        event(json!({"choices": [], "usage": {"prompt_tokens": 210}})),
        done(),
    ];
    let server = Server::chat([Reply::stream(steps).dribbled()]).await;
    let endpoint = server.endpoint(Protocol::OpenAi);
    assert_eq!(endpoint.models().await, Ok(vec![]));
    assert_eq!(endpoint.window("m").await, Ok(None));
    let outcome = ask(&endpoint).await;
    assert_eq!(outcome.shown(), "上限 is 5%.");
    assert_eq!(outcome.result, Ok(completion("上限 is 5%.", false, 210)));

    let sent = &server.received(CHAT)[0];
    assert_eq!(sent.headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(sent.body["messages"], json!(request().messages()));
    assert_eq!(sent.body["max_tokens"], 500);
    assert_eq!(server.received("/api/version").len(), 1);
}

#[tokio::test]
async fn every_way_of_ending_well_is_accepted() {
    for reply in [
        Reply::stream([text("Yes."), done()]),
        Reply::stream([text("Yes."), raw("data: [DONE]")]),
        Reply::stream([text("Yes."), finish("stop")]),
        Reply::stream([text("Yes."), finish("stop"), Step::Cut]),
        Reply::json(json!({"choices": [{"message": {"content": "Yes."}}]})),
    ] {
        assert_eq!(Server::chat([reply]).await.ask().await.text(), "Yes.");
    }
}

#[tokio::test]
async fn the_output_limit_marks_an_answer_as_cut_short() {
    let server = Server::chat([Reply::stream([text("The cap"), finish("length"), done()])]).await;
    assert!(server.ask().await.result.unwrap().cut_short);
}

#[tokio::test]
async fn parameters_that_a_server_refuses_are_changed() {
    let refusal = |message| Reply::status(400, json!({"error": {"message": message}}));
    let server = Server::chat([
        refusal("Unrecognized request argument supplied: stream_options"),
        refusal("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        Reply::answer("Yes."),
    ])
    .await;
    assert_eq!(server.ask().await.text(), "Yes.");
    let last = &server.received(CHAT)[2].body;
    assert_eq!(last["max_completion_tokens"], 500);
    assert!(last.get("max_tokens").is_none() && last.get("stream_options").is_none());
}

#[tokio::test]
async fn a_model_that_refuses_to_stream_is_asked_unstreamed_from_then_on() {
    let refused = refusal(400, "unsupported_value", "You must be verified to stream this model.");
    let whole = Reply::json(json!({"choices": [{"message": {"content": "Yes."}}]}));
    let server = Server::chat([refused, whole]).await;
    let endpoint = server.endpoint(Protocol::OpenAi);
    for _ in 0..2 {
        assert_eq!(ask(&endpoint).await.text(), "Yes.");
    }
    let sent = server.received(CHAT);
    assert_eq!(
        sent.iter().map(|it| it.body["stream"] == true).collect::<Vec<_>>(),
        [true, false, false]
    );
    assert!(sent[1].body.get("stream_options").is_none());
}

#[tokio::test]
async fn a_version_route_alone_does_not_make_a_server_ollama() {
    for version in [json!({"version": "161", "commit": "abc"}), json!({"version": "1.0"})] {
        let models = Reply::json(json!({"data": [{"id": "m"}]}));
        let routes = [("/api/version", Reply::json(version)), ("/v1/models", models)];
        let server = Server::start(routes.into_iter().chain([(CHAT, Reply::answer("Yes."))])).await;
        assert_eq!(server.ask().await.text(), "Yes.");
        assert_eq!(server.endpoint(Protocol::OpenAi).models().await.unwrap()[0].name, "m");
    }
}

#[tokio::test]
async fn an_azure_deployment_keeps_its_version_and_gets_its_own_header() {
    let path = "/openai/deployments/d/chat/completions";
    let server = Server::start([(path, Reply::answer("Yes."))]).await;
    let pasted = format!("{}{path}?api-version=2024-10-21", server.url);
    assert_eq!(ask(&endpoint(Protocol::OpenAi, &pasted)).await.text(), "Yes.");
    let sent = &server.received(path)[0];
    assert_eq!(sent.uri.query(), Some("api-version=2024-10-21"));
    assert_eq!(sent.headers["api-key"], KEY);
    assert!(!sent.headers.contains_key("authorization"));
}

#[tokio::test]
async fn reasoning_in_any_form_stays_out_of_the_answer() {
    let parts = json!([{"type": "thinking", "thinking": [{"type": "text", "text": "Hmm."}]}]);
    for reasoning in [
        vec![delta(json!({"reasoning_content": "Hmm.", "content": ""}))],
        vec![delta(json!({"reasoning": "Hmm."}))],
        vec![delta(json!({"content": parts}))],
        vec![text("<thi"), text("nk>Hmm.</"), text("think>\n\n")],
        vec![text("Hmm."), text("</think>")],
    ] {
        let steps = reasoning.into_iter().chain([text("Yes."), finish("stop")]);
        let outcome = Server::chat([Reply::stream(steps)]).await.ask().await;
        assert_eq!((outcome.text(), outcome.shown().as_str()), ("Yes.", "Yes."));
        let is_reasoning = |d: &Delta| matches!(d, Delta::Reasoning(_) | Delta::TextWasReasoning);
        assert!(outcome.deltas.iter().any(is_reasoning));
    }
}

#[tokio::test]
async fn ollama_is_told_not_to_truncate_whichever_protocol_was_chosen() {
    let server = ollama(&[
        json!({"message": {"thinking": "Hmm.", "content": ""}, "done": false}),
        json!({"message": {"content": "是的"}, "done": false}),
        json!({"done": true, "done_reason": "length", "prompt_eval_count": 210}),
    ])
    .await;
    for protocol in [Protocol::Ollama, Protocol::OpenAi, Protocol::Anthropic] {
        assert_eq!(ask(&server.endpoint(protocol)).await.result, Ok(completion("是的", true, 210)));
    }
    for sent in server.received("/api/chat") {
        assert_eq!(sent.body["truncate"], false);
        assert_eq!(sent.body["options"], json!({"num_ctx": 4096, "num_predict": 500}));
        assert!(sent.body.get("think").is_none());
    }
}

#[tokio::test]
async fn an_ollama_stream_that_breaks_off_is_a_failure() {
    let start = json!({"message": {"content": "The cap"}, "done": false});
    let crash = json!({"error": "model runner has unexpectedly stopped"});
    for (lines, code) in [(vec![start.clone()], "cut"), (vec![start, crash], "unavailable")] {
        let outcome = ask(&ollama(&lines).await.endpoint(Protocol::Ollama)).await;
        assert_eq!((outcome.code(), outcome.shown().as_str()), (code, "The cap"));
    }
}

#[tokio::test]
async fn anthropic_gets_its_instructions_apart_and_counts_cached_tokens() {
    let server = anthropic(&[
        json!({"type": "message_delta", "delta": {"stop_reason": "max_tokens"}}),
        json!({"type": "message_stop"}),
    ])
    .await;
    let outcome = ask(&server.endpoint(Protocol::Anthropic)).await;
    assert_eq!(outcome.result, Ok(completion("Yes.", true, 205)));
    let sent = &server.received("/v1/messages")[0];
    assert_eq!(sent.headers["x-api-key"], KEY);
    assert_eq!(sent.headers["anthropic-version"], "2023-06-01");
    let text = request().messages()[0].content.clone();
    let cached = json!([{"type": "text", "text": text, "cache_control": {"type": "ephemeral"}}]);
    assert_eq!(sent.body["system"], cached);
    assert_eq!(sent.body["messages"], json!(request().messages()[1..]));
    assert_eq!(sent.body["max_tokens"], 500);
}

#[tokio::test]
async fn anthropic_overloaded_mid_answer_fails_without_repeating_itself() {
    let error = json!({"type": "overloaded_error", "message": "Overloaded"});
    let server = anthropic(&[json!({"type": "error", "error": error})]).await;
    let outcome = ask(&server.endpoint(Protocol::Anthropic)).await;
    assert_eq!((outcome.code(), outcome.shown().as_str()), ("unavailable", "Yes."));
    assert_eq!(server.received("/v1/messages").len(), 1);
}
