//! An OpenAI-compatible endpoint on loopback that keeps what it receives.

use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use futures::{StreamExt, stream};
use proviso_engine::context::{Message, Tokenizer, prompts};
use serde_json::{Value, json};
use tokio::sync::{Notify, oneshot};

#[derive(Debug, Clone)]
pub struct Received {
    pub messages: Vec<Message>,
    pub authorization: Option<String>,
    pub body: Value,
}

pub enum Reply {
    Text(String),
    /// Text, with the number of prompt tokens that the server says it read.
    Counted(String, u32),
    /// Text, and then nothing until [`Server::release`].
    Held(String),
    /// Text, and then the connection closes.
    Cut(String),
    /// Text that stops at the output limit.
    AtLimit(String),
    Status(u16, Value),
}

type Script = Box<dyn FnMut(&Received) -> Reply + Send>;

struct State {
    received: Mutex<Vec<Received>>,
    script: Mutex<Script>,
    released: Notify,
}

/// Runs on a thread of its own, so that plain tests can use it too.
pub struct Server {
    pub url: String,
    state: Arc<State>,
    _stop: oneshot::Sender<()>,
}

impl Received {
    pub fn text(&self) -> String {
        self.messages.iter().map(|message| message.content.as_str()).collect::<Vec<_>>().join("\n")
    }

    /// This turn's passages and the question.
    pub fn last(&self) -> &str {
        &self.messages.last().unwrap().content
    }

    pub fn tokens(&self) -> u32 {
        Tokenizer::O200k.count_messages(&self.messages)
    }

    pub fn is_summary(&self) -> bool {
        self.opens_with(prompts::SUMMARISE)
    }

    pub fn is_part(&self) -> bool {
        self.opens_with(prompts::FIND_IN_PART) || self.opens_with(prompts::NOTE_PART)
    }

    fn opens_with(&self, prompt: &str) -> bool {
        self.messages[0].content.starts_with(prompt.trim())
    }
}

impl Reply {
    pub fn text(text: &str) -> Reply {
        Reply::Text(text.to_owned())
    }
}

impl Server {
    /// Until it is given a script, it is a useless model.
    pub fn start() -> Server {
        let script: Script = Box::new(|_| Reply::text("Noted."));
        let state = Arc::new(State {
            received: Mutex::default(),
            script: Mutex::new(script),
            released: Notify::new(),
        });
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let (stop, stopped) = oneshot::channel();
        let shared = state.clone();
        let chat = post(move |headers, Json(body)| async move { respond(shared, &headers, &body) });
        let app = Router::new().route("/v1/chat/completions", chat);
        std::thread::spawn(move || {
            tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(
                async {
                    let listener = tokio::net::TcpListener::from_std(listener).unwrap();
                    let listener = axum::serve::ListenerExt::tap_io(listener, |io| {
                        io.set_nodelay(true).unwrap()
                    });
                    tokio::select! {
                        _ = axum::serve(listener, app).into_future() => {}
                        _ = stopped => {}
                    }
                },
            );
        });
        Server { url, state, _stop: stop }
    }

    pub fn script(&self, script: impl FnMut(&Received) -> Reply + Send + 'static) {
        *self.state.script.lock().unwrap() = Box::new(script);
    }

    pub fn always(&self, text: &str) {
        let text = text.to_owned();
        self.script(move |_| Reply::text(&text));
    }

    pub fn release(&self) {
        self.state.released.notify_one();
    }

    pub fn received(&self) -> Vec<Received> {
        self.state.received.lock().unwrap().clone()
    }

    /// What has been received since this was last called.
    pub fn take(&self) -> Vec<Received> {
        std::mem::take(&mut self.state.received.lock().unwrap())
    }

    pub fn wait_for(&self, wanted: impl Fn(&Received) -> bool) {
        for _ in 0..12_000 {
            if self.received().iter().any(&wanted) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("the request never came");
    }
}

fn respond(state: Arc<State>, headers: &HeaderMap, body: &Value) -> Response {
    let received = Received {
        messages: serde_json::from_value(body["messages"].clone()).unwrap(),
        body: body.clone(),
        authorization: headers.get("authorization").map(|value| value.to_str().unwrap().to_owned()),
    };
    let reply = state.script.lock().unwrap()(&received);
    state.received.lock().unwrap().push(received);

    let event = |value: Value| format!("data: {value}\n\n");
    let end = |reason| event(json!({ "choices": [{ "delta": {}, "finish_reason": reason }] }));
    let done = "data: [DONE]\n\n";
    let held = matches!(reply, Reply::Held(_));
    let (text, ending) = match reply {
        Reply::Status(status, body) => {
            return (StatusCode::from_u16(status).unwrap(), Json(body)).into_response();
        }
        Reply::Text(text) | Reply::Held(text) => (text, end("stop") + done),
        Reply::AtLimit(text) => (text, end("length") + done),
        Reply::Cut(text) => (text, String::new()),
        Reply::Counted(text, tokens) => (
            text,
            end("stop")
                + &event(json!({ "choices": [], "usage": { "prompt_tokens": tokens } }))
                + done,
        ),
    };
    // Short pieces, so that placeholders and quotes arrive split.
    let letters: Vec<_> = text.chars().collect();
    let pieces = letters.chunks(5).map(|piece| {
        event(json!({ "choices": [{ "delta": { "content": String::from_iter(piece) } }] }))
    });
    let ending = stream::once(async move {
        if held {
            state.released.notified().await;
        }
        ending
    });
    let events = stream::iter([pieces.collect::<String>()]).chain(ending).map(Ok::<_, Infallible>);
    ([("content-type", "text/event-stream")], Body::from_stream(events)).into_response()
}
