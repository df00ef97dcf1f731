//! Learning a server's models and windows, and finding servers.

use proviso_endpoint::{Address, Protocol, discover, local_addresses, presets};
use serde_json::{Value, json};

use crate::server::*;

async fn serving(routes: &[(&'static str, Value)]) -> Server {
    Server::start(routes.iter().map(|(path, body)| (*path, Reply::json(body.clone())))).await
}

#[tokio::test]
async fn each_server_tells_its_window_in_its_own_way() {
    let listed = |entry| ("/v1/models", json!({"data": [{"id": "x", "max_model_len": 1}, entry]}));
    let props = ("/props", json!({"default_generation_settings": {"n_ctx": 2048}}));
    let instance = json!({"id": "m:2", "config": {"context_length": 2048}});
    let studio = json!({"key": "m", "max_context_length": 9999, "loaded_instances": [instance]});
    let info = json!({"q.rope.scaling.context_length": 1, "qwen3.context_length": 2048});
    let version = ("/api/version", json!({"version": "0.17.0"}));
    for (protocol, routes) in [
        (Protocol::OpenAi, vec![listed(json!({"id": "m", "max_model_len": 2048}))]),
        (Protocol::OpenAi, vec![listed(json!({"id": "m", "context_length": 9999})), props.clone()]),
        (Protocol::OpenAi, vec![("/api/v1/models", json!({"models": [studio]}))]),
        (Protocol::OpenAi, vec![version, ("/api/show", json!({"model_info": info}))]),
        (Protocol::Anthropic, vec![("/v1/models/m", json!({"max_input_tokens": 2048}))]),
        (Protocol::Anthropic, vec![props]),
    ] {
        let window = serving(&routes).await.endpoint(protocol).window("m").await;
        assert_eq!(window, Ok(Some(2048)), "{routes:?}");
    }
}

#[tokio::test]
async fn a_bad_key_shows_when_listing_models() {
    let server = Server::start([("/v1/models", Reply::status(401, ""))]).await;
    assert_eq!(server.endpoint(Protocol::OpenAi).models().await.unwrap_err().code(), "key");
}

#[tokio::test]
async fn discovery_lists_the_model_servers_among_the_addresses() {
    let ids = ["b", "text-embedding-3", "a"].map(|id| json!({"id": id}));
    let tags = ("/api/tags", json!({"models": [{"name": "qwen3:8b"}]}));
    let servers = [
        serving(&[("/v1/models", json!({"data": ids}))]).await,
        serving(&[("/api/version", json!({"version": "0.17.0"})), tags]).await,
        serving(&[("/", json!("some other program"))]).await,
    ];
    let addresses = servers.each_ref().map(|server| Address::new(Protocol::OpenAi, &server.url));
    let found = discover(&addresses).await;
    let found: Vec<_> = found.iter().map(|f| (f.address.protocol, f.models.join(" "))).collect();
    assert_eq!(found, [(Protocol::OpenAi, "a b".into()), (Protocol::Ollama, "qwen3:8b".into())]);
}

#[tokio::test]
async fn a_web_page_is_not_a_model_server() {
    for status in [200, 404] {
        let page =
            Reply::status(status, "<!doctype html><p>Welcome").header("content-type", "text/html");
        let server = Server::start([("/v1/models", page)]).await;
        assert_eq!(server.endpoint(Protocol::OpenAi).models().await.unwrap_err().code(), "no_api");
    }
}

#[tokio::test]
async fn ollamas_cloud_models_are_told_from_its_own() {
    let copy = json!({"name": "a-copy:latest", "remote_host": "https://ollama.com:443"});
    let tags = json!({"models": [copy, {"name": "big:120b-cloud"}, {"name": "qwen3:8b"}]});
    let server =
        serving(&[("/api/version", json!({"version": "0.17.0"})), ("/api/tags", tags)]).await;
    let endpoint = server.endpoint(Protocol::OpenAi);
    for (model, host) in
        [("a-copy", Some("ollama.com")), ("new:cloud", Some("ollama.com")), ("qwen3:8b", None)]
    {
        assert_eq!(endpoint.remote_host(model).await.unwrap().as_deref(), host);
    }
    assert_eq!(endpoint.models().await.unwrap()[0].name, "qwen3:8b");
    assert_eq!(
        discover(&[Address::new(Protocol::Ollama, &server.url)]).await[0].models,
        ["qwen3:8b"]
    );
}

#[test]
fn presets_are_usable_and_hosted_ones_are_encrypted() {
    for preset in presets() {
        assert_eq!(preset.address.origin().unwrap().starts_with("https://"), preset.needs_key);
        assert_eq!(local_addresses().contains(&preset.address), !preset.needs_key);
    }
}
