//! Reads a server's complaint. Servers agree on neither status nor field, so the words decide.

use reqwest::StatusCode;
use serde_json::Value;

use crate::Error;

const OVERFLOW: &[&str] = &[
    "context_length_exceeded",
    "exceed_context_size",
    "context length",
    "context size",
    "context window",
    "context limit",
    "maximum model length",
    "prompt is too long",
    "prompt too long",
    "input is too long",
    "range of input length",
    "too many tokens",
];
/// Each is followed by the window's size. Earlier ones are the more exact.
const BEFORE_WINDOW: &[&str] = &[
    "\"n_ctx\"",
    "\\\"n_ctx\\\"",
    "n_ctx:",
    "context length is",
    "context length of",
    "context size (",
    "context window of",
    "context window is",
    "model length of",
    "should be [1,",
    " > ",
];
const QUOTA: &[&str] = &[
    "insufficient_quota",
    "exceeded your current quota",
    "insufficient balance",
    "credit balance",
    "billing_error",
    "billing_hard_limit",
    "arrearage",
];
const KEY: &[&str] = &["api key", "api_key", "api-key", "authentication"];
const NO_SUCH: &[&str] =
    &["not found", "not_found", "not exist", "invalid model", "unknown model", "no models loaded"];

pub(crate) fn classify(status: StatusCode, body: &str, said: String) -> Error {
    let body = body.to_lowercase();
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| body.contains(phrase));
    // A page that repeats the route `/models` is not about a model.
    let names_model = body.replace("/models", "").contains("model") && !body.starts_with('<');
    match status.as_u16() {
        407 => Error::Proxy { cause: said },
        401 => Error::Key { said },
        402 => Error::Quota { said },
        _ if says(QUOTA) => Error::Quota { said },
        429 => Error::RateLimited { said, wait_s: None },
        413 => Error::Overflow { window: window(&body) },
        _ if says(OVERFLOW) => Error::Overflow { window: window(&body) },
        503 if says(&["loading model"]) => Error::Loading,
        _ if names_model && says(NO_SUCH) || says(&["deploymentnotfound"]) => Error::Model { said },
        403 => Error::Key { said },
        404 | 405 | 501 => Error::NoApi { url: String::new() },
        408 | 409 | 500.. => Error::Unavailable { said },
        _ if says(&["content_filter", "data_inspection_failed"]) => Error::Filtered,
        _ if says(KEY) => Error::Key { said },
        // Sent in the middle of a stream, after the status.
        200 if says(&["rate_limit", "rate limit"]) => Error::RateLimited { said, wait_s: None },
        200 if !says(&["invalid_request"]) => Error::Unavailable { said },
        _ => Error::Rejected { said },
    }
}

/// The server's message, for people.
pub(crate) fn explanation(status: StatusCode, body: &str) -> String {
    let message = match serde_json::from_str::<Value>(body) {
        Ok(json) => ["/error/message", "/error", "/message", "/detail", "/detail/0/msg"]
            .iter()
            .find_map(|field| json.pointer(field)?.as_str())
            .map_or(body.to_owned(), str::to_owned),
        Err(_) if body.trim_start().starts_with('<') => String::new(),
        Err(_) => body.to_owned(),
    };
    match message.trim().trim_end_matches('.') {
        "" => format!("HTTP {status}"),
        message if status.is_success() => message.to_owned(),
        message => format!("HTTP {}: {message}", status.as_u16()),
    }
}

fn window(body: &str) -> Option<u32> {
    BEFORE_WINDOW.iter().find_map(|marker| {
        let (_, after) = body.split_once(marker)?;
        let after = after.trim_start_matches([' ', ':']).trim_start_matches("only ");
        let number = after.chars().take_while(|c| c.is_ascii_digit() || *c == ',');
        number.filter(char::is_ascii_digit).collect::<String>().parse().ok().filter(|&n| n > 0)
    })
}
