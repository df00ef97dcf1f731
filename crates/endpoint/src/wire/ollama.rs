//! Ollama's own chat API, the only one through which it can be told not to truncate.

use proviso_context::Request;
use serde_json::{Value, json};

use super::{Event, count, stop, words};
use crate::Call;

const SMALLEST_CONTEXT: u32 = 8192;

pub(crate) fn body(request: &Request, call: &Call) -> Value {
    // Ollama reserves memory for all of `num_ctx` and reloads the model whenever it changes,
    // so ask for a round size that is enough rather than for the model's whole window.
    let needed = request.tokens().saturating_add(call.max_output);
    let round = needed.checked_next_power_of_two().unwrap_or(needed).max(SMALLEST_CONTEXT);
    json!({
        "model": call.model,
        "messages": request.messages(),
        "stream": true,
        "truncate": false,
        "shift": false,
        "options": { "num_ctx": round.min(call.window), "num_predict": call.max_output },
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
