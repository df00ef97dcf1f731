//! HTTP to one origin: certificate roots, proxy, the key's header, and why a connection failed.

use std::io;
use std::time::Duration;

use reqwest::header::{HeaderMap, HeaderValue, LOCATION};
use reqwest::{Client, RequestBuilder, Response, StatusCode, redirect};
use serde_json::Value;
use url::Url;

use crate::address::Base;
use crate::fault::{self, Signs};
use crate::retry::{self, Failure};
use crate::{Error, Key, Protocol, TlsFault};

const CONNECT_LIMIT: Duration = Duration::from_secs(15);
const ERROR_BODY_LIMIT: Duration = Duration::from_secs(5);
const LONGEST_EXPLANATION: usize = 300;

#[derive(Debug)]
pub(crate) struct Transport {
    pub base: Base,
    client: Client,
    key: Option<Key>,
}

impl Transport {
    pub fn new(base: Base, protocol: Protocol, key: Option<Key>) -> Result<Transport, Error> {
        let key = key.filter(|key| !key.expose().is_empty());
        let mut client = Client::builder()
            .user_agent(concat!("Proviso/", env!("CARGO_PKG_VERSION")))
            .default_headers(headers(&base, protocol, key.as_ref())?)
            .redirect(redirect::Policy::none())
            .connect_timeout(CONNECT_LIMIT);
        if base.is_local() {
            client = client.no_proxy();
            if !base.is_encrypted() {
                // Loading the system's roots takes longer than the rest of a local request.
                client = client.tls_certs_only([]);
            }
        }
        let unusable = |_| Error::Tls { origin: base.origin(), fault: TlsFault::NoRoots };
        Ok(Transport { client: client.build().map_err(unusable)?, base, key })
    }

    pub fn get(&self, url: Url) -> RequestBuilder {
        self.client.get(url)
    }

    pub fn post(&self, url: Url, body: &Value) -> RequestBuilder {
        self.client.post(url).json(body)
    }

    /// Sends a request. Any status but success is a failure.
    pub async fn send(&self, request: RequestBuilder) -> Result<Response, Failure> {
        let response = request.send().await.map_err(|error| self.unsent(&error))?;
        let (status, url) = (response.status(), response.url().to_string());
        if status.is_success() {
            return Ok(response);
        }
        if status.is_redirection() {
            let to = response.headers().get(LOCATION).and_then(|to| to.to_str().ok());
            return Err(Error::Redirect { to: self.quotable(to.unwrap_or("nowhere")) }.into());
        }
        let wait = retry::asked_wait(response.headers());
        let body = tokio::time::timeout(ERROR_BODY_LIMIT, response.text()).await;
        let body = body.ok().and_then(Result::ok).unwrap_or_default();
        let mut failure = self.fault(status, &body, wait);
        if let Error::NoApi { url: at } = &mut failure.error {
            *at = url;
        }
        Err(failure)
    }

    pub async fn json(&self, request: RequestBuilder, limit: Duration) -> Result<Value, Failure> {
        let response = self.send(request.timeout(limit)).await?;
        let url = response.url().to_string();
        let body = response.text().await.unwrap_or_default();
        let is_page = body.trim_start().starts_with('<');
        serde_json::from_str(&body).map_err(|_| Failure { is_page, ..Error::NoApi { url }.into() })
    }

    /// What the server's complaint amounts to. `wait` is the one that its headers ask for.
    pub fn fault(&self, status: StatusCode, body: &str, wait: Option<Duration>) -> Failure {
        let said = self.quotable(&fault::explanation(status, body));
        fault::read(status, body, said, Signs { wait, throttles_as_quota: self.base.is_qwen() })
    }

    /// Servers echo keys in their errors, and errors are shown and stored.
    fn quotable(&self, text: &str) -> String {
        let text = self.key.as_ref().map_or(text.into(), |key| without_key(text, key.expose()));
        let line = text.split_whitespace().collect::<Vec<_>>().join(" ");
        line.chars().filter(|c| !c.is_control()).take(LONGEST_EXPLANATION).collect()
    }

    fn unsent(&self, error: &reqwest::Error) -> Error {
        let (origin, cause) = (self.base.origin(), root_cause(error));
        let has = |kind| {
            causes(error).any(|e| e.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == kind))
        };
        if error.proxy_url().is_some() {
            Error::Proxy { cause }
        } else if error.is_dns() {
            Error::Dns { origin }
        } else if has(io::ErrorKind::ConnectionRefused) {
            Error::Refused { origin }
        } else if let Some(tls) = causes(error).find_map(|e| e.downcast_ref::<rustls::Error>()) {
            Error::Tls { origin, fault: tls.into() }
        } else if error.is_connect()
            && (has(io::ErrorKind::InvalidData) || has(io::ErrorKind::UnexpectedEof))
        {
            Error::Tls { origin, fault: TlsFault::Handshake }
        } else if error.is_connect() || error.is_timeout() {
            Error::Unreachable { origin, cause }
        } else {
            Error::Unavailable { said: cause }
        }
    }
}

/// A short key, such as "x", is removed only where it is a whole word.
fn without_key(text: &str, key: &str) -> String {
    const SHORT: usize = 5;
    let (mut clean, mut done) = (String::new(), 0);
    for (at, _) in text.match_indices(key) {
        let end = at + key.len();
        let is_in_word = text[..at].ends_with(|c: char| c.is_ascii_alphanumeric())
            || text[end..].starts_with(|c: char| c.is_ascii_alphanumeric());
        if key.len() > SHORT || !is_in_word {
            clean.extend([&text[done..at], "[key]"]);
            done = end;
        }
    }
    clean + &text[done..]
}

fn headers(base: &Base, protocol: Protocol, key: Option<&Key>) -> Result<HeaderMap, Error> {
    let mut headers = HeaderMap::new();
    if protocol == Protocol::Anthropic {
        headers.insert("anthropic-version", HeaderValue::from_static("2023-06-01"));
    }
    let Some(key) = key.map(Key::expose) else { return Ok(headers) };
    let (name, value) = match protocol {
        Protocol::Anthropic => ("x-api-key", key.to_owned()),
        Protocol::OpenAi if base.is_dated_azure() => ("api-key", key.to_owned()),
        Protocol::OpenAi | Protocol::Ollama => ("authorization", format!("Bearer {key}")),
    };
    let Some(mut value) = HeaderValue::try_from(value).ok().filter(|_| key.is_ascii()) else {
        return Err(Error::Key { said: "it holds a character that no key has".to_owned() });
    };
    value.set_sensitive(true);
    headers.insert(name, value);
    Ok(headers)
}

fn causes<'a>(
    error: &'a (dyn std::error::Error + 'static),
) -> impl Iterator<Item = &'a (dyn std::error::Error + 'static)> {
    // An I/O error's `source` skips the error that it wraps.
    std::iter::successors(Some(error), |error| match error.downcast_ref::<io::Error>() {
        Some(io) => io.get_ref().map(|inner| inner as _),
        None => error.source(),
    })
}

fn root_cause(error: &reqwest::Error) -> String {
    causes(error).last().map(ToString::to_string).unwrap_or_default()
}
