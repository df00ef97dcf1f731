//! Servers that refuse, overflow, truncate, break off or stall.

use std::time::{Duration, Instant, SystemTime};

use proviso_endpoint::{Address, Delta, Endpoint, Error, Key, Patience, Protocol};
use serde_json::{Value, json};

use crate::server::*;

#[tokio::test]
async fn lasting_faults_are_told_apart_and_not_retried() {
    for (reply, code) in [
        (refusal(401, "invalid_api_key", &format!("Incorrect API key provided: {KEY}")), "key"),
        (refusal(400, "", "API key not valid"), "key"),
        (refusal(403, "", "Forbidden"), "key"),
        (refusal(429, "insufficient_quota", "Check your plan"), "quota"),
        (refusal(402, "", "Insufficient Balance"), "quota"),
        (refusal(400, "", "Your credit balance is too low"), "quota"),
        (refusal(400, "Arrearage", "Access denied"), "quota"),
        (refusal(429, "PostpaidBillOverdue", "The postpaid bill is overdue."), "quota"),
        (refusal(403, "", "Free quota exhausted. To continue, top up."), "quota"),
        (refusal(403, "Model.AccessDenied", "Model access denied."), "model"),
        (refusal(404, "model_not_supported", "Unsupported model `m` in this mode."), "model"),
        (refusal(404, "model_not_found", "The model `m` does not exist"), "model"),
        (refusal(404, "not_found_error", "model: m"), "model"),
        (refusal(404, "DeploymentNotFound", "No such deployment"), "model"),
        (refusal(400, "", "Model Not Exist"), "model"),
        (Reply::status(404, json!({"error": "model 'm' not found"})), "model"),
        (Reply::status(404, json!({"detail": "Not Found"})), "no_api"),
        (Reply::status(200, "<html>Sign in</html>").header("content-type", "text/html"), "no_api"),
        (refusal(400, "content_filter", "The prompt was filtered"), "filtered"),
        (refusal(403, "unsupported_country_region_territory", "Not supported"), "region"),
        (refusal(400, "", "User location is not supported for the API use."), "region"),
        (refusal(403, "", "Request not allowed"), "region"),
        (
            Reply::status(500, json!({"error": "model requires more system memory (9 GiB)"})),
            "memory",
        ),
        (refusal(500, "", "runner has terminated: cudaMalloc failed"), "memory"),
        (refusal(500, "", "llama_init_from_model: failed to allocate buffer"), "memory"),
        (refusal(429, "credit_balance_exhausted", "Add credits to continue."), "quota"),
        (refusal(429, "enforced_spend_limit_reached", "Raise the limit."), "quota"),
        (refusal(400, "", "Roles must alternate"), "rejected"),
    ] {
        let server = Server::chat([reply]).await;
        let error = server.ask().await.result.unwrap_err();
        assert_eq!(error.code(), code, "{error}");
        assert!(!format!("{error} {error:?}").contains(KEY));
        assert_eq!(server.received(CHAT).len(), 1);
    }
}

#[tokio::test]
async fn a_short_key_is_not_echoed_and_does_not_garble_the_words() {
    let server = Server::chat([refusal(401, "", "Invalid key: id. The key is not valid")]).await;
    let address = Address::new(Protocol::OpenAi, &server.url);
    let outcome = ask(&Endpoint::new(&address, Some(Key::new("id".into()))).unwrap()).await;
    let said = "HTTP 401: Invalid key: [key]. The key is not valid".to_owned();
    assert_eq!(outcome.result, Err(Error::Key { said }));
}

#[tokio::test]
async fn overflow_is_recognised_with_the_window_where_it_is_named() {
    let llama = json!({"error": {"type": "exceed_context_size_error", "n_ctx": 2048}});
    let said = |message| refusal(400, "", message);
    for (reply, window) in [
        (Reply::status(400, &llama), Some(2048)),
        (Reply::status(400, json!({"error": llama.to_string()})), Some(2048)),
        (Reply::stream([event(llama)]), Some(2048)),
        (said("This model's maximum context length is 8,192 tokens. You sent 9000"), Some(8192)),
        (said("prompt is too long: 210000 tokens > 200000 maximum"), Some(200_000)),
        (said("Range of input length should be [1, 30720]"), Some(30720)),
        (said("The model is loaded with context length of only 4096 tokens"), Some(4096)),
        (refusal(500, "", "the input length exceeds the context length"), None),
        (refusal(400, "context_length_exceeded", "Reduce your input"), None),
        (Reply::status(413, "<html>Too large</html>"), None),
    ] {
        assert_eq!(Server::chat([reply]).await.ask().await.result, Err(Error::Overflow { window }));
    }
}

#[tokio::test]
async fn an_answer_to_part_of_the_prompt_is_never_good() {
    let with_usage = async |usage: Value| {
        let steps = [text("Yes."), finish("stop"), event(json!({"usage": usage})), done()];
        Server::chat([Reply::stream(steps)]).await.ask().await.result
    };
    let truncated = with_usage(json!({"prompt_tokens": 64})).await;
    assert_eq!(truncated, Err(Error::Truncated { received: 64 }));
    for usage in [
        json!({"prompt_tokens": request().least_tokens()}),
        json!({"prompt_tokens": 0}),
        json!({"prompt_tokens": 8, "prompt_tokens_details": {"cached_tokens": 200}}),
    ] {
        assert!(with_usage(usage).await.is_ok());
    }
}

#[tokio::test]
async fn passing_faults_are_retried() {
    for fault in [
        refusal(429, "rate_limit_exceeded", "Slow down"),
        Reply::status(408, ""),
        Reply::status(502, "<html>Bad gateway</html>"),
        refusal(529, "overloaded_error", "Overloaded"),
        Reply::stream([event(json!({"error": {"type": "overloaded_error"}}))]),
    ] {
        let outcome = Server::chat([fault, Reply::answer("Yes.")]).await.ask().await;
        assert_eq!(outcome.text(), "Yes.");
        assert!(matches!(outcome.deltas[0], Delta::Retrying { attempt: 1, .. }));
    }
}

#[tokio::test]
async fn retries_back_off_and_end() {
    let server = Server::chat([Reply::status(500, "")]).await;
    let patience = Patience { backoff: Duration::from_millis(10), ..Patience::default() };
    let outcome = ask(&server.endpoint(Protocol::OpenAi).with_patience(patience)).await;
    assert_eq!((outcome.code(), server.received(CHAT).len()), ("unavailable", 4));
    for (delta, least) in outcome.deltas.iter().zip([9, 19, 39]) {
        assert!(matches!(delta, Delta::Retrying { wait_ms, .. } if *wait_ms >= least));
    }
}

#[tokio::test]
async fn a_model_that_is_loading_gets_more_tries() {
    let loading = std::iter::repeat_n(refusal(503, "", "Loading model"), 10);
    let server = Server::chat(loading.chain([Reply::answer("Yes.")])).await;
    assert_eq!(server.ask().await.text(), "Yes.");
}

#[tokio::test]
async fn retry_after_is_honoured() {
    for (header, value, ms) in [("retry-after", "1", 1000), ("retry-after-ms", "250", 250)] {
        let limited = Reply::status(429, "").header(header, value);
        let (server, start) =
            (Server::chat([limited, Reply::answer("Yes.")]).await, Instant::now());
        assert_eq!(server.ask().await.deltas[0], Delta::Retrying { attempt: 1, wait_ms: ms });
        assert!(start.elapsed() >= Duration::from_millis(ms.into()));
    }
}

#[tokio::test]
async fn a_long_retry_after_is_passed_to_the_user() {
    let date = httpdate::fmt_http_date(SystemTime::now() + Duration::from_secs(3600));
    let server = Server::chat([Reply::status(429, "").header("retry-after", date)]).await;
    let result = server.ask().await.result;
    assert!(matches!(result, Err(Error::RateLimited { wait_s: Some(3500..=3600), .. })));
    assert_eq!(server.received(CHAT).len(), 1);
}

#[tokio::test]
async fn an_unfinished_stream_fails_and_leaves_what_arrived() {
    for (ending, code) in [
        (vec![], "cut"),
        (vec![Step::Cut], "cut"),
        (vec![raw("data: {\"choices\": [{\"del")], "cut"),
        (vec![raw("data: not json\n\n"), text(" is"), done()], "cut"),
        (vec![finish("insufficient_system_resource"), done()], "cut"),
        (vec![finish("content_filter"), done()], "filtered"),
        (vec![event(json!({"error": {"message": "Out of memory"}})), done()], "unavailable"),
    ] {
        let server = Server::chat([Reply::stream([vec![text("The cap")], ending].concat())]).await;
        let outcome = server.ask().await;
        assert_eq!((outcome.code(), outcome.shown().as_str()), (code, "The cap"));
        assert_eq!(server.received(CHAT).len(), 1);
    }
}

#[tokio::test]
async fn no_answer_is_a_failure() {
    for (steps, code) in [
        (vec![], "empty"),
        (vec![done()], "empty"),
        (vec![text(" \n"), finish("stop")], "empty"),
        (vec![text("<think>Hmm.</think>"), finish("stop")], "empty"),
        (vec![text("<think>Hmm."), finish("length")], "only_reasoning"),
    ] {
        assert_eq!(Server::chat([Reply::stream(steps)]).await.ask().await.code(), code);
    }
}

#[tokio::test]
async fn the_first_token_may_be_slow_but_keep_alives_do_not_hide_a_stall() {
    let role = delta(json!({"role": "assistant", "content": ""}));
    let idle = std::iter::repeat_n([raw(": keep-alive\n\n"), text(""), Step::Wait(50)], 1000);
    let steps = [role, Step::Wait(600), text("The cap")].into_iter().chain(idle.flatten());
    let endpoint = Server::chat([Reply::stream(steps)]).await.endpoint(Protocol::OpenAi);
    let short = Duration::from_millis(200);

    let patience = Patience { next_token: short, ..Patience::default() };
    let outcome = ask(&endpoint.clone().with_patience(patience)).await;
    assert_eq!((outcome.code(), outcome.shown().as_str()), ("stalled", "The cap"));

    let outcome = ask(&endpoint.with_patience(Patience { first_token: short, ..patience })).await;
    assert_eq!((outcome.code(), outcome.shown().as_str()), ("stalled", ""));
}
