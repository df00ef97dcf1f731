//! The three protocols: a request as each one's JSON, and each one's frames as common events.
//!
//! Frames are read as loose JSON, because compatible servers differ in every optional field.

pub(crate) mod anthropic;
pub(crate) mod ollama;
pub(crate) mod openai;

use serde_json::Value;

use crate::Protocol;

pub(crate) enum Event {
    Text(String),
    Reasoning(String),
    /// The tokens that the server read, cached ones included.
    Prompt(u32),
    Stop(Stop),
    End,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stop {
    Finished,
    Limit,
    Filter,
    Aborted,
}

pub(crate) fn events(protocol: Protocol, frame: &Value) -> Vec<Event> {
    let events = match protocol {
        Protocol::OpenAi => openai::events(frame),
        Protocol::Ollama => ollama::events(frame),
        Protocol::Anthropic => anthropic::events(frame),
    };
    events.into_iter().flatten().collect()
}

/// A count of tokens. Servers that do not count send zero.
pub(crate) fn count(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok().filter(|&tokens| tokens > 0)
}

pub(crate) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn words(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

/// A typed block of content, or an addition to one.
fn block(block: &Value) -> Option<Event> {
    let thinking = || words(&block["thinking"]).or_else(|| words(&block["thinking"][0]["text"]));
    match block["type"].as_str() {
        Some("text" | "text_delta") | None => words(&block["text"]).map(Event::Text),
        Some(_) => thinking().map(Event::Reasoning),
    }
}

fn stop(reason: &Value) -> Option<Event> {
    Some(Event::Stop(match words(reason)?.as_str() {
        "length" | "max_tokens" | "model_length" | "model_context_window_exceeded" => Stop::Limit,
        "content_filter" | "refusal" => Stop::Filter,
        "error" | "abort" | "insufficient_system_resource" => Stop::Aborted,
        _ => Stop::Finished,
    }))
}
