//! Where an endpoint is, read from a URL as people paste it.

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use crate::Error;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Protocol {
    OpenAi,
    Ollama,
    Anthropic,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, specta::Type)]
pub struct Address {
    pub protocol: Protocol,
    pub url: String,
}

impl Address {
    pub fn new(protocol: Protocol, url: impl Into<String>) -> Address {
        Address { protocol, url: url.into() }
    }

    /// Scheme, host and port: what a key is bound to.
    pub fn origin(&self) -> Result<String, Error> {
        Ok(Base::of(self)?.origin())
    }

    /// Whether the server is on this computer.
    pub fn is_local(&self) -> bool {
        Base::of(self).is_ok_and(|base| base.is_local())
    }
}

/// A checked address, without the route that is often pasted along with it.
#[derive(Debug, Clone)]
pub(crate) struct Base(Url);

impl Base {
    pub fn of(address: &Address) -> Result<Base, Error> {
        let mut base = Base(parse(address.url.trim())?);
        let routes = ["/chat/completions", "/messages", "/models", "/api/chat"];
        let path = base.0.path().trim_end_matches('/');
        let path = routes.iter().find_map(|route| path.strip_suffix(route)).unwrap_or(path);
        let path = match address.protocol {
            Protocol::OpenAi if base.is_azure() && matches!(path, "" | "/openai") => {
                "/openai/v1".to_owned()
            }
            Protocol::OpenAi if path.is_empty() => "/v1".to_owned(),
            Protocol::OpenAi => path.to_owned(),
            Protocol::Ollama => path.trim_end_matches("/v1").trim_end_matches("/api").to_owned(),
            Protocol::Anthropic => format!("{}/v1", path.trim_end_matches("/v1")),
        };
        base.0.set_path(&path);
        Ok(base)
    }

    pub fn origin(&self) -> String {
        self.0.origin().ascii_serialization()
    }

    /// A route of the versioned API, such as `chat/completions`.
    pub fn api(&self, route: &str) -> Url {
        self.with_path(self.0.path().trim_end_matches('/'), route)
    }

    /// A route beside the versioned API, such as `api/show` or `props`.
    pub fn root(&self, route: &str) -> Url {
        self.with_path(self.0.path().trim_end_matches('/').trim_end_matches("/v1"), route)
    }

    fn with_path(&self, folder: &str, route: &str) -> Url {
        let mut url = self.0.clone();
        url.set_path(&format!("{folder}/{route}"));
        url
    }

    pub fn is_local(&self) -> bool {
        match self.0.host() {
            Some(Host::Domain(name)) => name == "localhost" || name.ends_with(".localhost"),
            Some(Host::Ipv4(ip)) => ip.is_loopback() || ip.is_unspecified(),
            Some(Host::Ipv6(ip)) => ip.to_canonical().is_loopback() || ip.is_unspecified(),
            None => false,
        }
    }

    pub fn is_encrypted(&self) -> bool {
        self.0.scheme() == "https"
    }

    /// A provider's own service, which needs no probing to learn what it is.
    pub fn is_hosted(&self) -> bool {
        let others = ["anthropic.com", "deepseek.com", "googleapis.com"];
        self.is_openai() || self.is_qwen() || self.is_openrouter() || self.is_under(&others)
    }

    pub fn is_qwen(&self) -> bool {
        self.is_under(&["aliyuncs.com"])
    }

    pub fn is_openrouter(&self) -> bool {
        self.0.host_str() == Some("openrouter.ai")
    }

    pub fn is_openai(&self) -> bool {
        self.is_azure() || self.is_under(&["openai.com"])
    }

    /// Azure's older API, with a URL for each deployment.
    pub fn is_dated_azure(&self) -> bool {
        self.0.query().is_some()
    }

    fn is_azure(&self) -> bool {
        self.is_under(&[
            "openai.azure.com",
            "openai.azure.cn",
            "openai.azure.us",
            "cognitiveservices.azure.com",
            "services.ai.azure.com",
        ])
    }

    fn is_under(&self, domains: &[&str]) -> bool {
        let host = self.0.host_str().unwrap_or_default();
        domains.iter().filter_map(|domain| host.strip_suffix(domain)).any(|sub| sub.ends_with('.'))
    }
}

fn parse(typed: &str) -> Result<Url, Error> {
    let malformed = |_| Error::Address("it is not a URL");
    let mut url = if typed.contains("://") {
        Url::parse(typed).map_err(malformed)?
    } else {
        let plain = Base(Url::parse(&format!("http://{typed}")).map_err(malformed)?);
        let scheme = if plain.is_local() { "http" } else { "https" };
        Url::parse(&format!("{scheme}://{typed}")).map_err(malformed)?
    };
    if !matches!(url.scheme(), "http" | "https") {
        return Err(Error::Address("it must start with http:// or https://"));
    }
    // The URL is stored in a file and shown in messages, so no secret may ride in it.
    let has_login = !url.username().is_empty() || url.password().is_some();
    if has_login || url.query_pairs().any(|(name, _)| name != "api-version") {
        return Err(Error::Address("it holds a login or parameters, and a key has its own field"));
    }
    if url.query() == Some("") {
        url.set_query(None);
    }
    url.set_fragment(None);
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_urls_lead_to_the_same_routes() {
        use Protocol::*;
        for (protocol, typed, wanted) in [
            (OpenAi, " localhost:1234 ", "http://localhost:1234/v1/x"),
            (OpenAi, "api.openai.com/v1/", "https://api.openai.com/v1/x"),
            (OpenAi, "https://h.example/v1/chat/completions", "https://h.example/v1/x"),
            (OpenAi, "https://h.example/api/paas/v4", "https://h.example/api/paas/v4/x"),
            (OpenAi, "https://r.openai.azure.com/", "https://r.openai.azure.com/openai/v1/x"),
            (Ollama, "http://[::1]:9/v1", "http://[::1]:9/x"),
            (Ollama, "http://h.example/ollama/api/chat", "http://h.example/ollama/x"),
            (Anthropic, "https://h.example/anthropic", "https://h.example/anthropic/v1/x"),
            (Anthropic, "https://h.example/v1/messages", "https://h.example/v1/x"),
        ] {
            assert_eq!(Base::of(&Address::new(protocol, typed)).unwrap().api("x").as_str(), wanted);
        }
    }

    #[test]
    fn unusable_urls_are_refused_without_repeating_them() {
        for typed in ["", "ftp://h", "https://me:hunter2@h/v1", "https://h/v1?key=hunter2"] {
            let error = Address::new(Protocol::OpenAi, typed).origin().unwrap_err();
            assert!(matches!(error, Error::Address(_)), "{error}");
            assert!(!error.to_string().contains("hunter2"));
        }
    }

    #[test]
    fn only_loopback_is_local() {
        let is_local = |url| Address::new(Protocol::OpenAi, url).is_local();
        assert!(["localhost:1", "http://127.0.0.2", "http://[::1]:8"].into_iter().all(is_local));
        assert!(!["http://localhost.example", "http://192.0.2.1"].into_iter().any(is_local));
    }
}
