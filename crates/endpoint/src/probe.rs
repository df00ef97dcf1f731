//! Asks a server about itself: what it is, its models, and their windows. No context is sent.

use std::time::Duration;

use serde_json::{Value, json};
use url::Url;

use crate::retry::Failure;
use crate::transport::Transport;
use crate::wire::{count, list};
use crate::{Error, Listed, Protocol};

const PROBE_LIMIT: Duration = Duration::from_secs(5);
const LIST_LIMIT: Duration = Duration::from_secs(20);
/// Listed beside the chat models, but of no use for answering.
const OTHER_WORK: &[&str] =
    &["embed", "rerank", "whisper", "tts", "dall-e", "moderation", "imagen", "veo-"];
const WINDOW_FIELDS: &[&str] =
    &["max_model_len", "max_input_tokens", "context_length", "context_window"];

/// An error means that the server has not said, either way.
pub(crate) async fn is_ollama(server: &Transport) -> Result<bool, Error> {
    if server.base.is_hosted() {
        return Ok(false);
    }
    let ask = async |route| told(get(server, server.base.root(route)).await);
    let reply = ask("api/version").await?;
    Ok(match reply.as_object().filter(|_| reply["version"].is_string()) {
        None => false,
        Some(fields) if fields.len() == 1 => true,
        // llama-swap and Open WebUI have this route too, and say more in it.
        Some(_) => ask("api/tags").await?["models"].is_array(),
    })
}

pub(crate) async fn models(server: &Transport, protocol: Protocol) -> Result<Vec<Listed>, Error> {
    let (mut url, entries, name) = match protocol {
        Protocol::Ollama => (server.base.root("api/tags"), "models", "name"),
        Protocol::OpenAi | Protocol::Anthropic => (server.base.api("models"), "data", "id"),
    };
    if protocol == Protocol::Anthropic {
        url.set_query(Some("limit=1000"));
    }
    let limit = if server.base.is_local() { PROBE_LIMIT } else { LIST_LIMIT };
    let reply = match server.json(server.get(url), limit).await {
        // A server with one model need not list it, but a web page is no model server.
        Err(Failure { error: Error::NoApi { .. }, is_page: false, .. })
            if protocol != Protocol::Ollama =>
        {
            Value::Null
        }
        reply => reply.map_err(|failure| failure.error)?,
    };
    let listed = list(&reply[entries]).filter_map(|entry| {
        let name = entry[name].as_str()?.to_owned();
        let is_chat = !OTHER_WORK.iter().any(|word| name.to_lowercase().contains(word));
        let remote_host =
            named_host(entry).or_else(|| cloud_host(&name).filter(|_| server.base.is_local()));
        is_chat.then_some(Listed { remote_host, name })
    });
    let mut listed: Vec<_> = listed.collect();
    listed.sort();
    Ok(listed)
}

/// Ollama's cloud, if the model's name is one that Ollama sends there.
pub fn cloud_host(model: &str) -> Option<String> {
    let tag = model.trim().rsplit_once(':')?.1.to_lowercase();
    (tag == "cloud" || tag.ends_with("-cloud")).then(|| "ollama.com".to_owned())
}

fn named_host(entry: &Value) -> Option<String> {
    let host = entry["remote_host"].as_str().filter(|host| !host.is_empty())?;
    let url = Url::parse(host).ok();
    Some(url.as_ref().and_then(Url::host_str).unwrap_or(host).to_owned())
}

/// Asked of Ollama, where a copy of a cloud model can have any name.
pub(crate) async fn remote_host(server: &Transport, model: &str) -> Result<Option<String>, Error> {
    let tags = get(server, server.base.root("api/tags"));
    let (tags, shown) = tokio::join!(tags, show(server, model));
    let (tags, names) = (told(tags)?, [model.to_owned(), format!("{model}:latest")]);
    let is_named = |entry: &&Value| {
        names
            .iter()
            .any(|name| entry["name"].as_str().is_some_and(|it| it.eq_ignore_ascii_case(name)))
    };
    let entries = list(&tags["models"]).filter(is_named).chain(&shown);
    Ok(entries.filter_map(named_host).next().or_else(|| cloud_host(model)))
}

/// Whether Ollama lists what the model can do, and reasoning is not among it.
pub(crate) async fn never_reasons(server: &Transport, model: &str) -> bool {
    let shown = show(server, model).await.unwrap_or_default();
    shown["capabilities"].as_array().is_some_and(|all| !all.contains(&json!("thinking")))
}

async fn show(server: &Transport, model: &str) -> Result<Value, Error> {
    let request = server.post(server.base.root("api/show"), &json!({ "model": model }));
    told(server.json(request, PROBE_LIMIT).await.map_err(|failure| failure.error))
}

pub(crate) async fn window(
    server: &Transport,
    protocol: Protocol,
    model: &str,
) -> Result<Option<u32>, Error> {
    if protocol == Protocol::Ollama {
        let info = &show(server, model).await?["model_info"];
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
    server.json(server.get(url), PROBE_LIMIT).await.map_err(|failure| failure.error)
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
