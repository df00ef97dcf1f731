//! Asks a server about itself: what it is, its models, and their windows. No context is sent.

use std::time::Duration;

use serde_json::{Value, json};
use url::Url;

use crate::transport::Transport;
use crate::wire::{count, list};
use crate::{Error, Protocol};

const PROBE_LIMIT: Duration = Duration::from_secs(5);
const LIST_LIMIT: Duration = Duration::from_secs(20);
/// Listed beside the chat models, but of no use for answering.
const OTHER_WORK: &[&str] = &["embed", "rerank", "whisper", "tts", "dall-e", "moderation"];
const WINDOW_FIELDS: &[&str] =
    &["max_model_len", "max_input_tokens", "context_length", "context_window"];

/// An error means that the server has not said, either way.
pub(crate) async fn is_ollama(server: &Transport) -> Result<bool, Error> {
    if server.base.is_hosted() {
        return Ok(false);
    }
    match get(server, server.base.root("api/version")).await {
        Ok(reply) => Ok(reply["version"].is_string()),
        Err(Error::NoApi { .. } | Error::Key { .. } | Error::Redirect { .. }) => Ok(false),
        Err(error) => Err(error),
    }
}

pub(crate) async fn models(server: &Transport, protocol: Protocol) -> Result<Vec<String>, Error> {
    let (mut url, entries, name) = match protocol {
        Protocol::Ollama => (server.base.root("api/tags"), "models", "name"),
        Protocol::OpenAi | Protocol::Anthropic => (server.base.api("models"), "data", "id"),
    };
    if protocol == Protocol::Anthropic {
        url.set_query(Some("limit=1000"));
    }
    let limit = if server.base.is_local() { PROBE_LIMIT } else { LIST_LIMIT };
    let reply = match server.json(server.get(url), limit).await {
        // A server with one model need not list it.
        Err(Error::NoApi { .. }) if protocol != Protocol::Ollama => Value::Null,
        reply => reply?,
    };
    let names = list(&reply[entries]).filter_map(|entry| entry[name].as_str());
    let chats = names.filter(|name| !OTHER_WORK.iter().any(|w| name.to_lowercase().contains(w)));
    let mut names: Vec<_> = chats.map(str::to_owned).collect();
    names.sort();
    Ok(names)
}

pub(crate) async fn window(
    server: &Transport,
    protocol: Protocol,
    model: &str,
) -> Result<Option<u32>, Error> {
    if protocol == Protocol::Ollama {
        let show = server.post(server.base.root("api/show"), &json!({ "model": model }));
        let info = &told(server.json(show, PROBE_LIMIT).await)?["model_info"];
        let mut fields = info.as_object().into_iter().flatten();
        let length = fields.find(|(name, _)| {
            name.split_once('.').is_some_and(|(_architecture, field)| field == "context_length")
        });
        return Ok(length.and_then(|(_, length)| count(length)));
    }
    let (listed, loaded) = tokio::join!(listed(server, protocol, model), loaded(server, model));
    if loaded.is_some() { Ok(loaded) } else { listed }
}

/// The window in the list of models, as vLLM, Anthropic and several gateways give it.
async fn listed(server: &Transport, protocol: Protocol, model: &str) -> Result<Option<u32>, Error> {
    let size = |entry: &Value| WINDOW_FIELDS.iter().find_map(|field| count(&entry[field]));
    // Only the model's own route resolves an alias.
    if protocol == Protocol::Anthropic
        && let Ok(entry) = get(server, server.base.api(&format!("models/{model}"))).await
        && let Some(size) = size(&entry)
    {
        return Ok(Some(size));
    }
    let reply = told(get(server, server.base.api("models")).await)?;
    Ok(list(&reply["data"]).find(|entry| entry["id"] == model).and_then(size))
}

/// The window that llama-server or LM Studio loaded the model with, often far below its own.
async fn loaded(server: &Transport, model: &str) -> Option<u32> {
    if server.base.is_hosted() {
        return None;
    }
    let ask = async |route| get(server, server.base.root(route)).await.unwrap_or_default();
    let (llama, studio) = tokio::join!(ask("props"), ask("api/v1/models"));
    count(&llama["default_generation_settings"]["n_ctx"]).or_else(|| {
        let instances = list(&studio["models"]).flat_map(|entry| {
            let is_named = move |one: &&Value| entry["key"] == model || one["id"] == model;
            list(&entry["loaded_instances"]).filter(is_named)
        });
        instances.filter_map(|instance| count(&instance["config"]["context_length"])).min()
    })
}

async fn get(server: &Transport, url: Url) -> Result<Value, Error> {
    server.json(server.get(url), PROBE_LIMIT).await
}

/// A server may keep its details to itself and still answer questions.
fn told(reply: Result<Value, Error>) -> Result<Value, Error> {
    match reply {
        Err(
            Error::NoApi { .. }
            | Error::Key { .. }
            | Error::Rejected { .. }
            | Error::Redirect { .. },
        ) => Ok(Value::Null),
        reply => reply,
    }
}
