//! Anthropic's Messages API.

use proviso_context::{Request, Role};
use serde_json::{Value, json};

use super::{Event, block, count, list, stop};
use crate::dialect::{Dialect, Thinking};
use crate::{Call, Effort};

/// A smaller budget for thinking is refused.
const LEAST_THINKING: u32 = 1_024;

pub(crate) fn body(request: &Request, call: &Call, dialect: Dialect) -> Value {
    let (system, messages): (Vec<_>, Vec<_>) =
        request.messages().iter().partition(|message| message.role == Role::System);
    let system: Vec<_> = system.iter().map(|message| message.content.as_str()).collect();
    let system = system.join("\n\n");
    // Instructions, notes, pins and cards open every request of a session alike.
    let system = match dialect.marks_cache && !system.is_empty() {
        true => {
            json!([{ "type": "text", "text": system, "cache_control": { "type": "ephemeral" } }])
        }
        false => json!(system),
    };
    let output = dialect.output(request, call);
    let mut body = json!({
        "model": call.model,
        "system": system,
        "messages": messages,
        "stream": dialect.streams,
        "max_tokens": output,
    });
    match (dialect.effort(call), dialect.thinking) {
        (None, _) | (Some(Effort::Low), Thinking::Budget) => {}
        (Some(effort), Thinking::Budget) => {
            // It is part of the output, so the answer keeps the rest.
            let budget = if effort == Effort::High { output / 4 * 3 } else { output / 4 };
            if budget >= LEAST_THINKING {
                body["thinking"] = json!({ "type": "enabled", "budget_tokens": budget });
            }
        }
        (Some(effort), _) => {
            body["output_config"] = json!({ "effort": effort });
            if effort != Effort::Low {
                body["thinking"] = json!({ "type": "adaptive" });
            }
        }
    }
    body
}

pub(super) fn events(frame: &Value) -> Vec<Option<Event>> {
    match frame["type"].as_str().unwrap_or_default() {
        "message_start" => vec![prompt(&frame["message"]["usage"])],
        "content_block_start" => vec![block(&frame["content_block"])],
        "content_block_delta" => vec![block(&frame["delta"])],
        "message_delta" => vec![prompt(&frame["usage"]), stop(&frame["delta"]["stop_reason"])],
        "message_stop" => vec![Some(Event::End)],
        "message" => {
            let end = [prompt(&frame["usage"]), stop(&frame["stop_reason"]), Some(Event::End)];
            list(&frame["content"]).map(block).chain(end).collect()
        }
        _ => Vec::new(),
    }
}

fn prompt(usage: &Value) -> Option<Event> {
    let parts = ["input_tokens", "cache_read_input_tokens", "cache_creation_input_tokens"];
    let counts = parts.iter().filter_map(|part| count(&usage[part]));
    counts.reduce(u32::saturating_add).map(Event::Prompt)
}
