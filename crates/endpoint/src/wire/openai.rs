//! OpenAI's chat completions, and the servers that imitate them.

use proviso_context::Request;
use serde_json::{Value, json};

use super::{Event, block, count, list, stop, words};
use crate::address::Base;
use crate::dialect::Dialect;
use crate::{Call, Effort};

pub(crate) fn body(request: &Request, call: &Call, dialect: Dialect, base: &Base) -> Value {
    let limit = if dialect.renamed_limit { "max_completion_tokens" } else { "max_tokens" };
    let mut body = json!({
        "model": call.model,
        "messages": request.messages(),
        "stream": dialect.streams,
        limit: dialect.output(request, call),
    });
    if dialect.asks_usage && dialect.streams {
        body["stream_options"] = json!({ "include_usage": true });
    }
    match dialect.effort(call) {
        None => {}
        Some(effort) if base.is_openrouter() => body["reasoning"] = json!({ "effort": effort }),
        Some(effort) if base.is_qwen() => body["enable_thinking"] = json!(effort != Effort::Low),
        Some(effort) => body["reasoning_effort"] = json!(effort),
    }
    body
}

pub(super) fn events(frame: &Value) -> Vec<Option<Event>> {
    let choice = &frame["choices"][0];
    let delta = choice.get("delta").unwrap_or(&choice["message"]);
    let reasoning = words(&delta["reasoning_content"]).or_else(|| words(&delta["reasoning"]));
    let text = words(&delta["content"]).or_else(|| words(&delta["refusal"]));
    let mut events = vec![reasoning.map(Event::Reasoning), text.map(Event::Text)];
    events.extend(list(&delta["content"]).map(block));
    events.extend([stop(&choice["finish_reason"]), prompt(&frame["usage"]).map(Event::Prompt)]);
    let is_whole_reply = choice.get("delta").is_none() && delta.is_object();
    events.push(is_whole_reply.then_some(Event::End));
    events
}

fn prompt(usage: &Value) -> Option<u32> {
    let tokens = count(&usage["prompt_tokens"])?;
    // Cached tokens are meant to be among the prompt's. If there are more, they were left out.
    let cached = count(&usage["prompt_tokens_details"]["cached_tokens"]);
    Some(tokens.saturating_add(cached.filter(|&cached| cached > tokens).unwrap_or(0)))
}

#[cfg(test)]
mod tests {
    use proviso_context::{Budget, Tokenizer, Vault, isolated};

    use super::*;
    use crate::presets;

    /// These go by the host, which no server on loopback can stand in for.
    #[test]
    fn each_provider_is_told_the_effort_in_its_own_field() {
        let budget = Budget::new(999, Tokenizer::O200k);
        let request = isolated("", "Hello", budget, &mut Vault::default()).unwrap();
        let effort = Some(Effort::Low);
        let call = Call { model: "m".into(), window: 4_096, max_output: 500, effort };
        let fields = ["reasoning", "enable_thinking", "reasoning_effort"];
        for (name, expected) in [
            ("OpenRouter", json!([{ "effort": "low" }, null, null])),
            ("Qwen", json!([null, false, null])),
            ("Qwen International", json!([null, false, null])),
            ("Gemini", json!([null, null, "low"])),
        ] {
            let preset = presets().into_iter().find(|preset| preset.name == name).unwrap();
            let base = Base::of(&preset.address).unwrap();
            let body = body(&request, &call, Dialect::new(false), &base);
            assert_eq!(json!(fields.map(|field| &body[field])), expected, "{name}");
        }
    }
}
