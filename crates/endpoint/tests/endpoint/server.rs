//! A loopback server that plays scripted replies and records what it was sent.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, Uri};
use axum::response::Response;
use futures::{StreamExt, stream};
use proviso_context::{Budget, Request, Tokenizer, Vault, isolated};
use proviso_endpoint::{
    Address, Call, Completion, Delta, Endpoint, Error, Key, Patience, Protocol,
};
use serde_json::{Value, json};

pub const CHAT: &str = "/v1/chat/completions";
pub const KEY: &str = "test-key-0123456789";

#[derive(Clone)]
pub enum Step {
    Send(Vec<u8>),
    Wait(u64),
    Cut,
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(&'static str, String)>,
    steps: Vec<Step>,
}

impl Reply {
    pub fn status(status: u16, body: impl ToString) -> Reply {
        Reply { status, headers: Vec::new(), steps: vec![raw(&body.to_string())] }
    }

    pub fn json(body: Value) -> Reply {
        Reply::status(200, body).header("content-type", "application/json")
    }

    pub fn stream(steps: impl IntoIterator<Item = Step>) -> Reply {
        Reply { status: 200, headers: Vec::new(), steps: steps.into_iter().collect() }
    }

    pub fn answer(words: &str) -> Reply {
        Reply::stream([text(words), finish("stop"), done()])
    }

    pub fn header(mut self, name: &'static str, value: impl ToString) -> Reply {
        self.headers.push((name, value.to_string()));
        self
    }

    /// The same reply, a byte at a time.
    pub fn dribbled(self) -> Reply {
        let split = |step| match step {
            Step::Send(bytes) => bytes.into_iter().map(|byte| Step::Send(vec![byte])).collect(),
            step => vec![step],
        };
        Reply { steps: self.steps.into_iter().flat_map(split).collect(), ..self }
    }

    fn play(self) -> Response {
        let body = stream::iter(self.steps).then(async |step| match step {
            Step::Send(bytes) => Ok(bytes),
            Step::Wait(ms) => {
                tokio::time::sleep(Duration::from_millis(ms)).await;
                Ok(Vec::new())
            }
            Step::Cut => {
                // Lets what came before leave the buffer.
                tokio::time::sleep(Duration::from_millis(50)).await;
                Err(std::io::Error::other("cut"))
            }
        });
        let response = Response::builder().status(self.status);
        let response = self.headers.into_iter().fold(response, |r, (name, v)| r.header(name, v));
        response.body(Body::from_stream(body)).unwrap()
    }
}

pub fn raw(text: &str) -> Step {
    Step::Send(text.into())
}

pub fn event(data: Value) -> Step {
    raw(&format!("data: {data}\n\n"))
}

pub fn delta(delta: Value) -> Step {
    event(json!({"choices": [{"delta": delta}]}))
}

pub fn text(words: &str) -> Step {
    delta(json!({"content": words}))
}

pub fn finish(reason: &str) -> Step {
    event(json!({"choices": [{"delta": {}, "finish_reason": reason}]}))
}

pub fn done() -> Step {
    raw("data: [DONE]\n\n")
}

#[derive(Clone)]
pub struct Received {
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: Value,
}

pub struct Server {
    pub url: String,
    received: Arc<Mutex<Vec<Received>>>,
}

impl Server {
    /// A path's replies are played in order, the last one for ever. Other paths get 404.
    pub async fn start(script: impl IntoIterator<Item = (&'static str, Reply)>) -> Server {
        let mut replies = HashMap::<_, Vec<_>>::new();
        for (path, reply) in script {
            replies.entry(path).or_default().push(reply);
        }
        let received = Arc::new(Mutex::new(Vec::<Received>::new()));
        let log = received.clone();
        let handle = move |uri: Uri, headers: HeaderMap, body: Bytes| {
            let mut log = log.lock().unwrap();
            let turn = log.iter().filter(|earlier| earlier.uri.path() == uri.path()).count();
            let reply = replies.get(uri.path()).and_then(|all| all.get(turn).or(all.last()));
            let reply = reply.cloned().unwrap_or(Reply::status(404, "404 page not found"));
            let body = serde_json::from_slice(&body).unwrap_or_default();
            log.push(Received { uri, headers, body });
            async { reply.play() }
        };
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        tokio::spawn(axum::serve(listener, axum::Router::new().fallback(handle)).into_future());
        Server { url, received }
    }

    pub async fn chat(replies: impl IntoIterator<Item = Reply>) -> Server {
        Server::start(replies.into_iter().map(|reply| (CHAT, reply))).await
    }

    pub fn endpoint(&self, protocol: Protocol) -> Endpoint {
        endpoint(protocol, &format!("{}/v1", self.url))
    }

    pub async fn ask(&self) -> Outcome {
        ask(&self.endpoint(Protocol::OpenAi)).await
    }

    pub fn all_received(&self) -> Vec<Received> {
        self.received.lock().unwrap().clone()
    }

    pub fn received(&self, path: &str) -> Vec<Received> {
        self.all_received().into_iter().filter(|request| request.uri.path() == path).collect()
    }
}

pub fn endpoint(protocol: Protocol, url: &str) -> Endpoint {
    let endpoint = Endpoint::new(&Address::new(protocol, url), Some(Key::new(format!("{KEY}\n"))));
    endpoint.unwrap().with_patience(Patience { backoff: Duration::ZERO, ..Patience::default() })
}

/// About 200 tokens.
pub fn request() -> Request {
    let (question, budget) = ("Is the fee capped? ".repeat(40), Budget::new(999, Tokenizer::O200k));
    isolated("Be brief.", &question, budget, &mut Vault::default()).unwrap()
}

pub fn call() -> Call {
    Call { model: "m".into(), window: 4096, max_output: 500, effort: None }
}

pub trait Kind {
    /// The variant's name in snake case, for tables of cases.
    fn code(&self) -> &'static str;
}

impl Kind for Error {
    fn code(&self) -> &'static str {
        let mut code = String::new();
        for letter in format!("{self:?}").chars().take_while(char::is_ascii_alphabetic) {
            code.extend((letter.is_ascii_uppercase() && !code.is_empty()).then_some('_'));
            code.push(letter.to_ascii_lowercase());
        }
        code.leak()
    }
}

pub struct Outcome {
    pub result: Result<Completion, Error>,
    pub deltas: Vec<Delta>,
}

impl Outcome {
    pub fn text(&self) -> &str {
        &self.result.as_ref().unwrap().text
    }

    pub fn code(&self) -> &'static str {
        self.result.as_ref().unwrap_err().code()
    }

    /// The answer as a listener would have shown it.
    pub fn shown(&self) -> String {
        self.deltas.iter().fold(String::new(), |shown, delta| match delta {
            Delta::Text(text) => shown + text,
            Delta::TextWasReasoning => String::new(),
            Delta::Reasoning(_) | Delta::Retrying { .. } => shown,
        })
    }
}

pub fn refusal(status: u16, code: &str, message: &str) -> Reply {
    Reply::status(status, json!({"error": {"code": code, "message": message}}))
}

pub async fn ask(endpoint: &Endpoint) -> Outcome {
    ask_with(endpoint, &request(), &call()).await
}

pub async fn ask_with(endpoint: &Endpoint, request: &Request, call: &Call) -> Outcome {
    let mut deltas = Vec::new();
    let result = endpoint.answer(request, call, &mut |delta| deltas.push(delta)).await;
    Outcome { result, deltas }
}
