//! The usual servers and providers, and finding the ones that run on this computer.

use futures::future::join_all;
use serde::{Deserialize, Serialize};

use crate::server::Server;
use crate::{Address, Protocol};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Preset {
    pub name: String,
    pub address: Address,
    pub needs_key: bool,
}

/// A server that answered.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct LocalServer {
    pub name: String,
    pub address: Address,
    /// Without those that it passes on to a cloud.
    pub models: Vec<String>,
}

pub fn presets() -> Vec<Preset> {
    use Protocol::*;
    let presets = [
        ("Ollama", Ollama, "http://localhost:11434"),
        ("LM Studio", OpenAi, "http://localhost:1234/v1"),
        ("llama-server", OpenAi, "http://localhost:8080/v1"),
        ("vLLM", OpenAi, "http://localhost:8000/v1"),
        ("OpenAI", OpenAi, "https://api.openai.com/v1"),
        ("Azure OpenAI", OpenAi, "https://YOUR-RESOURCE.openai.azure.com/openai/v1"),
        ("Anthropic", Anthropic, "https://api.anthropic.com"),
        ("Gemini", OpenAi, "https://generativelanguage.googleapis.com/v1beta/openai"),
        ("OpenRouter", OpenAi, "https://openrouter.ai/api/v1"),
        ("DeepSeek", OpenAi, "https://api.deepseek.com/v1"),
        ("Qwen", OpenAi, "https://dashscope.aliyuncs.com/compatible-mode/v1"),
        ("Qwen International", OpenAi, "https://dashscope-intl.aliyuncs.com/compatible-mode/v1"),
    ];
    let preset = |(name, protocol, url): (&str, _, &str)| {
        let address = Address::new(protocol, url);
        Preset { name: name.to_owned(), needs_key: !address.is_local(), address }
    };
    presets.map(preset).into()
}

/// Where local servers listen unless told otherwise.
pub fn local_addresses() -> Vec<Address> {
    presets().into_iter().map(|preset| preset.address).filter(Address::is_local).collect()
}

/// Asks each address for its models, all at once and with no key.
pub async fn discover(addresses: &[Address]) -> Vec<LocalServer> {
    join_all(addresses.iter().map(look_at)).await.into_iter().flatten().collect()
}

async fn look_at(address: &Address) -> Option<LocalServer> {
    let endpoint = Server::new(address, None).ok()?;
    let models = endpoint.models().await.ok()?;
    let protocol = endpoint.protocol().await;
    // A new Ollama has no models yet. Anything else without them is not a model server.
    let name = if protocol == Protocol::Ollama {
        "Ollama".to_owned()
    } else if models.is_empty() {
        return None;
    } else {
        let preset = presets().into_iter().find(|preset| preset.address == *address);
        preset.map_or(address.origin().ok()?, |preset| preset.name)
    };
    let models =
        models.into_iter().filter(|it| it.remote_host.is_none()).map(|it| it.name).collect();
    Some(LocalServer { name, address: Address::new(protocol, &address.url), models })
}
