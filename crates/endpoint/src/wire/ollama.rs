//! Ollama's own chat API, the only one through which it can be told not to truncate.

use proviso_context::Request;
use serde_json::{Value, json};

use super::{Event, count, stop, words};
use crate::dialect::Dialect;
use crate::{Call, Effort};

pub(crate) fn body(request: &Request, call: &Call, dialect: Dialect) -> Value {
    let (window, output) = (dialect.window(request, call), dialect.output(request, call));
    let mut body = json!({
        "model": call.model,
        "messages": request.messages(),
        "stream": dialect.streams,
        "truncate": false,
        "shift": false,
        "options": { "num_ctx": window, "num_predict": output },
    });
    // gpt-oss takes only a level, and most other models only a switch.
    match dialect.effort(call) {
        None => {}
        Some(effort) if call.model.contains("gpt-oss") => body["think"] = json!(effort),
        Some(effort) => body["think"] = json!(effort != Effort::Low),
    }
    body
}

pub(super) fn events(frame: &Value) -> Vec<Option<Event>> {
    vec![
        words(&frame["message"]["thinking"]).map(Event::Reasoning),
        words(&frame["message"]["content"]).map(Event::Text),
        count(&frame["prompt_eval_count"]).map(Event::Prompt),
        stop(&frame["done_reason"]),
        (frame["done"] == true).then_some(Event::End),
    ]
}
