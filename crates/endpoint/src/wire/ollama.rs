//! Ollama's own chat API, the only one through which it can be told not to truncate.

use proviso_context::Request;
use serde_json::{Value, json};

use super::{Event, count, stop, words};
use crate::Call;

pub(crate) fn body(request: &Request, call: &Call) -> Value {
    json!({
        "model": call.model,
        "messages": request.messages(),
        "stream": true,
        "truncate": false,
        "shift": false,
        "options": { "num_ctx": call.window, "num_predict": call.max_output },
    })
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
