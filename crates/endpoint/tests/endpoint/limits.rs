//! Limits on requests a minute, on output and on memory.

use std::time::Duration;

use futures::future::join_all;
use proviso_endpoint::{Call, Delta, Error, Experience, Protocol};
use serde_json::{Value, json};

use crate::server::*;

const QUOTA: &str = "You exceeded your current quota, please check your plan and billing details.";

fn gemini(quota: &str, message: &str) -> Reply {
    let details = json!([{"violations": [{"quotaId": quota}]}, {"retryDelay": "0.02s"}]);
    let error = json!({"code": 429, "message": message, "status": "RESOURCE_EXHAUSTED", "details": details});
    Reply::status(429, json!([{ "error": error }]))
}

fn roomy() -> Call {
    Call { window: 32_768, max_output: 26_000, ..call() }
}

async fn ask_roomy(server: &Server) -> Outcome {
    ask_with(&server.endpoint(Protocol::OpenAi), &request(), &roomy()).await
}

fn outputs(server: &Server) -> Vec<u64> {
    server.received(CHAT).iter().filter_map(|sent| sent.body["max_tokens"].as_u64()).collect()
}

#[tokio::test]
async fn a_throttle_in_the_words_of_spent_credit_is_waited_out() {
    let qwen =
        format!("{QUOTA} See https://help.aliyun.com/zh/model-studio/error-code#token-limit");
    for (throttle, wait_ms) in [
        (gemini("GenerateRequestsPerMinutePerProject", QUOTA), 20),
        (refusal(429, "insufficient_quota", &qwen), 0),
        (refusal(429, "insufficient_quota", QUOTA).header("retry-after-ms", 5), 5),
        (refusal(429, "rate_limit_exceeded", "Please try again in 12ms."), 12),
    ] {
        let replies = std::iter::repeat_n(throttle, 5).chain([Reply::answer("Yes.")]);
        let outcome = Server::chat(replies).await.ask().await;
        assert_eq!(outcome.text(), "Yes.");
        assert_eq!(outcome.deltas[0], Delta::Retrying { attempt: 1, wait_ms });
    }
}

#[tokio::test]
async fn a_days_quota_is_not_waited_for_and_is_told_in_words() {
    let server = Server::chat([gemini("GenerateRequestsPerDayPerProject", QUOTA)]).await;
    let said = format!("HTTP 429: {}", QUOTA.trim_end_matches('.'));
    assert_eq!(server.ask().await.result, Err(Error::Quota { said }));
    assert_eq!(server.received(CHAT).len(), 1);
}

#[tokio::test]
async fn after_a_throttle_requests_go_one_at_a_time() {
    let held = Reply::stream([text("Yes"), Step::Wait(60_000)]);
    let server = Server::chat([Reply::status(429, ""), Reply::answer("Yes."), held]).await;
    let experience = Experience::default();
    let endpoints =
        [(); 3].map(|()| server.endpoint(Protocol::OpenAi).with_experience(&experience));
    assert_eq!(ask(&endpoints[0]).await.text(), "Yes.");

    let one_is_answering = async {
        while server.received(CHAT).len() < 3 {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        tokio::time::sleep(Duration::from_millis(300)).await;
        server.received(CHAT).len()
    };
    tokio::select! {
        _ = join_all(endpoints.iter().map(ask)) => panic!("the answer is held"),
        requests = one_is_answering => assert_eq!(requests, 3),
    }
}

#[tokio::test]
async fn output_gets_the_room_that_the_window_has() {
    let server = Server::chat([Reply::answer("Yes.")]).await;
    ask_roomy(&server).await;
    ask_with(&server.endpoint(Protocol::OpenAi), &request(), &Call { window: 4_096, ..roomy() })
        .await;
    let [large, small] = outputs(&server)[..] else { panic!("two requests") };
    assert_eq!(large, 26_000);
    assert!((3_700..4_096 - u64::from(request().tokens())).contains(&small));
}

#[tokio::test]
async fn output_is_lowered_to_what_the_server_allows() {
    for (status, said, allowed) in [
        (
            400,
            "max_tokens is too large: 26000. This model supports at most 16384 completion tokens",
            16_384..=16_384,
        ),
        (
            400,
            "max_tokens: 26000 > 8192, which is the maximum allowed for claude-3-5-haiku-20241022",
            8_192..=8_192,
        ),
        (
            400,
            "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
            8_192..=8_192,
        ),
        (400, "max_tokens is invalid", 4_096..=4_096),
        (
            402,
            "This needs more credits, or fewer max_tokens. You requested up to 26000 tokens, but can only afford 9,590.",
            9_590..=9_590,
        ),
        (
            400,
            "This model's maximum context length is 8192 tokens. You requested 26210 (26000 in the completion)",
            7_000..=7_990,
        ),
        (
            429,
            "Request too large for m on tokens per min (TPM): Limit 10000, Requested 26210.",
            4_000..=5_000,
        ),
    ] {
        let server = Server::chat([refusal(status, "", said), Reply::answer("Yes.")]).await;
        assert_eq!(ask_roomy(&server).await.text(), "Yes.", "{said}");
        assert!(allowed.contains(&outputs(&server)[1]), "{said}: {:?}", outputs(&server));
    }
}

#[tokio::test]
async fn a_prompt_above_the_minutes_limit_is_not_sent_again() {
    for said in [
        "Request too large for m on tokens per min (TPM): Limit 100, Requested 710.",
        "This request would exceed your organization's rate limit of 100 input tokens per minute.",
    ] {
        let server = Server::chat([refusal(429, "rate_limit_exceeded", said)]).await;
        assert_eq!(server.ask().await.result, Err(Error::OverRate { limit: 100 }));
        assert_eq!(server.received(CHAT).len(), 1);
    }
}

#[tokio::test]
async fn ollama_reserves_room_for_reasoning_only_where_it_is_of_use_and_fits() {
    let answer = Reply::json(json!({"message": {"content": "Yes."}, "done": true}));
    let no_memory = Reply::status(500, json!({"error": "model requires more system memory"}));
    for (capabilities, replies, windows) in [
        (json!(["completion"]), vec![answer.clone()], vec![10_240]),
        (json!(["thinking"]), vec![answer.clone()], vec![32_768]),
        (json!(["thinking"]), vec![no_memory, answer], vec![32_768, 10_240]),
    ] {
        let show = ("/api/show", Reply::json(json!({ "capabilities": capabilities })));
        let server =
            Server::start(replies.into_iter().map(|it| ("/api/chat", it)).chain([show])).await;
        assert_eq!(
            ask_with(&server.endpoint(Protocol::Ollama), &request(), &roomy()).await.text(),
            "Yes."
        );
        let sent = server.received("/api/chat");
        let sent: Vec<Value> =
            sent.iter().map(|it| it.body["options"]["num_ctx"].clone()).collect();
        assert_eq!(sent, windows);
    }
}
