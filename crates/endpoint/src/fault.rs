//! Reads a server's complaint. Servers agree on neither status nor field, so the words decide.

use std::time::Duration;

use reqwest::StatusCode;
use serde_json::Value;

use crate::retry::Failure;
use crate::{Error, limits};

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
const REGION: &[&str] = &[
    "unsupported_country",
    "country, region",
    "unsupported countries",
    "location is not supported",
    "not available in your region",
    "not available in your country",
];
/// Ollama passes on the words of whichever of its back ends ran out.
const MEMORY: &[&str] = &[
    "out of memory",
    "outofmemory",
    "device memory",
    "device_memory",
    "devicememory",
    "not enough memory",
    "insufficient memory",
    "insufficient system resources",
    "to allocate",
    "allocation failed",
    "malloc failed",
    "failed to reserve graph",
];
const KEY: &[&str] = &["api key", "api_key", "api-key", "authentication"];
const NOT_YOURS: &[&str] = &["model access denied", "access to model"];
const NO_SUCH: &[&str] = &[
    "not found",
    "not_found",
    "not exist",
    "invalid model",
    "unknown model",
    "unsupported model",
    "can not be found",
    "no models loaded",
];

/// What is known of a complaint beside its status and its words.
#[derive(Default)]
pub(crate) struct Signs {
    /// From a header.
    pub wait: Option<Duration>,
    /// The server is one that says "quota" for a minute's limit.
    pub throttles_as_quota: bool,
}

pub(crate) fn read(status: StatusCode, body: &str, said: String, signs: Signs) -> Failure {
    let body = body.to_lowercase();
    let wait = signs.wait.or_else(|| limits::wait(&body));
    let is_per_minute = wait.is_some() || signs.throttles_as_quota || limits::is_per_minute(&body);
    let tokens_a_minute = limits::tokens_a_minute(&body);
    let error = match (classify(status, &body, said, is_per_minute), tokens_a_minute) {
        (_, Some(limit)) if body.contains("request too large") => Error::OverRate { limit },
        (Error::RateLimited { said, .. }, _) => {
            Error::RateLimited { said, wait_s: wait.map(|wait| wait.as_secs_f32().ceil() as u32) }
        }
        (error, _) => error,
    };
    let counts_output =
        ["max_tokens", "completion", "output"].iter().any(|word| body.contains(word));
    Failure {
        error,
        wait,
        is_per_minute,
        tokens_a_minute,
        counts_output,
        is_page: body.trim_start().starts_with('<'),
    }
}

fn classify(status: StatusCode, body: &str, said: String, is_per_minute: bool) -> Error {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| body.contains(phrase));
    // A page that repeats the route `/models` is not about a model.
    let names_model = body.replace("/models", "").contains("model") && !body.starts_with('<');
    match status.as_u16() {
        407 => Error::Proxy { cause: said },
        _ if says(REGION) => Error::Region { said },
        // All that Anthropic says to a country that it does not serve.
        403 if says(&["request not allowed"]) => Error::Region { said },
        401 => Error::Key { said },
        402 => Error::Quota { said },
        _ if limits::is_spent(body) => Error::Quota { said },
        _ if limits::mentions_quota(body) && (!is_per_minute || limits::outlasts_waiting(body)) => {
            Error::Quota { said }
        }
        _ if limits::mentions_quota(body) => Error::RateLimited { said, wait_s: None },
        429 => Error::RateLimited { said, wait_s: None },
        413 => Error::Overflow { window: window(body) },
        _ if says(OVERFLOW) => Error::Overflow { window: window(body) },
        _ if says(&["more system memory"]) => Error::Memory { said },
        400.. if says(MEMORY) => Error::Memory { said },
        503 if says(&["loading model"]) => Error::Loading,
        _ if names_model && says(NO_SUCH) || says(&["deploymentnotfound"]) => Error::Model { said },
        403 if says(&["flagged", "moderation"]) => Error::Filtered,
        403 if says(NOT_YOURS) => Error::Model { said },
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

/// The server's message, for people. Gemini wraps its errors in an array.
pub(crate) fn explanation(status: StatusCode, body: &str) -> String {
    let message = match serde_json::from_str::<Value>(body) {
        Ok(json) => {
            ["/error/message", "/0/error/message", "/error", "/message", "/detail", "/detail/0/msg"]
                .iter()
                .find_map(|field| json.pointer(field)?.as_str())
                .map_or(body.to_owned(), str::to_owned)
        }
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
