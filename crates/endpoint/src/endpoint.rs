//! What answers a request: a server, or the built-in model.

use std::path::PathBuf;

use proviso_context::Request;
use proviso_models::chat::{self, Choice, Runner, Shape};
use serde::{Deserialize, Serialize};

use crate::built_in::BuiltIn;
use crate::server::Server;
use crate::{Address, Error, Experience, Key, Patience};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Call {
    pub model: String,
    /// Ollama reserves memory for all of it, and reloads the model whenever it changes.
    pub window: u32,
    /// Reasoning included. Less is asked for where the window or the model has less.
    pub max_output: u32,
    /// `None` leaves it to the model.
    pub effort: Option<Effort>,
}

/// How much a model should reason before it answers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Effort {
    Low,
    Medium,
    High,
}

impl Effort {
    pub const NAMED: [(&str, Effort); 3] =
        [("low", Effort::Low), ("medium", Effort::Medium), ("high", Effort::High)];
}

/// A model that a server offers.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Listed {
    /// Where the server passes its requests on to. It comes first, so that such models sort last.
    pub remote_host: Option<String>,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Delta {
    Text(String),
    Reasoning(String),
    /// A closing tag came with no opening one: all the text so far was reasoning.
    TextWasReasoning,
    Retrying {
        attempt: u32,
        wait_ms: u32,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Completion {
    /// The answer, without reasoning.
    pub text: String,
    /// The output limit ended the answer.
    pub cut_short: bool,
    /// The server's count of the prompt, cached tokens included.
    pub prompt_tokens: Option<u32>,
    /// The likeliest first tokens, if the [`Shape`] asked and the model is the built-in one.
    pub choices: Vec<Choice>,
}

#[derive(Debug, Clone)]
pub struct Endpoint(Kind);

#[derive(Debug, Clone)]
enum Kind {
    Server(Server),
    BuiltIn(BuiltIn),
}

impl Endpoint {
    pub fn new(address: &Address, key: Option<Key>) -> Result<Endpoint, Error> {
        Ok(Endpoint(Kind::Server(Server::new(address, key)?)))
    }

    /// The GGUF at `file`, run on this computer.
    pub fn built_in(runner: Runner, file: PathBuf) -> Endpoint {
        Endpoint(Kind::BuiltIn(BuiltIn { runner, file }))
    }

    pub fn with_patience(self, patience: Patience) -> Endpoint {
        match self.0 {
            Kind::Server(server) => Endpoint(Kind::Server(server.with_patience(patience))),
            Kind::BuiltIn(_) => self,
        }
    }

    pub fn with_experience(self, experience: &Experience) -> Endpoint {
        match self.0 {
            Kind::Server(server) => Endpoint(Kind::Server(server.with_experience(experience))),
            Kind::BuiltIn(_) => self,
        }
    }

    /// The chat models on offer. Empty where they are not listed.
    pub async fn models(&self) -> Result<Vec<Listed>, Error> {
        match &self.0 {
            Kind::Server(server) => server.models().await,
            Kind::BuiltIn(_) => Ok(Vec::new()),
        }
    }

    /// The model's context window, where it is told.
    pub async fn window(&self, model: &str) -> Result<Option<u32>, Error> {
        match &self.0 {
            Kind::Server(server) => server.window(model).await,
            Kind::BuiltIn(_) => Ok(Some(chat::WINDOW)),
        }
    }

    /// The host that really runs the model, if the server says that it is another.
    pub async fn remote_host(&self, model: &str) -> Result<Option<String>, Error> {
        match &self.0 {
            Kind::Server(server) => server.remote_host(model).await,
            Kind::BuiltIn(_) => Ok(None),
        }
    }

    /// Streams an answer to `on`. Dropping the future stops it.
    pub async fn answer(
        &self,
        request: &Request,
        call: &Call,
        on: &mut (dyn FnMut(Delta) + Send),
    ) -> Result<Completion, Error> {
        self.answer_in(&Shape::default(), request, call, on).await
    }

    /// Like [`Endpoint::answer`], in a `shape` that a server ignores.
    pub async fn answer_in(
        &self,
        shape: &Shape,
        request: &Request,
        call: &Call,
        on: &mut (dyn FnMut(Delta) + Send),
    ) -> Result<Completion, Error> {
        match &self.0 {
            Kind::Server(server) => server.answer(request, call, on).await,
            Kind::BuiltIn(model) => model.answer(shape, request, call, on).await,
        }
    }
}
