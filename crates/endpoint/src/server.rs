//! One server: asking it a question, and trying again when that can help.

use std::sync::{Arc, Mutex};

use proviso_context::Request;
use tokio::time::Instant;

use crate::address::Base;
use crate::dialect::{Dialect, Thinking};
use crate::experience::{Lessons, locked};
use crate::retry::Failure;
use crate::stream::Reading;
use crate::transport::Transport;
use crate::wire::{anthropic, ollama, openai};
use crate::{
    Address, Call, Completion, Delta, Error, Experience, Key, Listed, Patience, Protocol, probe,
};

/// More than one server will ask for. It stops two refusals from undoing each other for ever.
const DIALECT_CHANGES: u32 = 5;

/// Clones share their connections, and what has been learnt about the server.
#[derive(Debug, Clone)]
pub(crate) struct Server {
    transport: Arc<Transport>,
    stated: Protocol,
    is_ollama: Arc<Mutex<Option<bool>>>,
    lessons: Arc<Lessons>,
    patience: Patience,
}

impl Server {
    pub fn new(address: &Address, key: Option<Key>) -> Result<Server, Error> {
        Ok(Server {
            transport: Arc::new(Transport::new(Base::of(address)?, address.protocol, key)?),
            stated: address.protocol,
            is_ollama: Arc::default(),
            lessons: Arc::default(),
            patience: Patience::default(),
        })
    }

    pub fn with_patience(self, patience: Patience) -> Server {
        Server { patience, ..self }
    }

    pub fn with_experience(self, experience: &Experience) -> Server {
        Server { lessons: experience.of(self.transport.base.origin()), ..self }
    }

    pub async fn models(&self) -> Result<Vec<Listed>, Error> {
        match probe::models(&self.transport, self.protocol().await).await {
            Err(error) if self.was_not_ollama(&error) => {
                probe::models(&self.transport, self.stated).await
            }
            models => models,
        }
    }

    pub async fn window(&self, model: &str) -> Result<Option<u32>, Error> {
        probe::window(&self.transport, self.protocol().await, model).await
    }

    pub async fn remote_host(&self, model: &str) -> Result<Option<String>, Error> {
        match self.protocol().await {
            Protocol::Ollama => probe::remote_host(&self.transport, model).await,
            Protocol::OpenAi | Protocol::Anthropic => Ok(None),
        }
    }

    /// Dropping the future closes the connection.
    pub async fn answer(
        &self,
        request: &Request,
        call: &Call,
        on: &mut (dyn FnMut(Delta) + Send),
    ) -> Result<Completion, Error> {
        assert!(!request.shows_people(), "a request for the built-in model must not be sent");
        let (mut retries, mut changes, mut turn) = (0, 0, self.lessons.turn().await);
        let mut dialect = self.dialect(&call.model).await;
        loop {
            let mut reading = Reading::new(self.patience, request, on);
            let failure = match self.attempt(request, call, dialect, &mut reading).await {
                Ok(()) => {
                    if changes > 0 {
                        self.lessons.note_dialect(&call.model, dialect);
                    }
                    return reading.verdict(request.least_tokens());
                }
                Err(failure) if reading.has_begun() => return Err(failure.error),
                Err(failure) => failure.of_prompt(request.tokens()),
            };
            if self.was_not_ollama(&failure.error) {
                continue;
            }
            if let Some(other) = dialect
                .after(&failure, request, call, self.protocol().await)
                .filter(|_| changes < DIALECT_CHANGES)
            {
                (dialect, changes) = (other, changes + 1);
                continue;
            }
            let Some(wait) = failure.wait_after(retries, &self.patience) else {
                return Err(failure.error);
            };
            retries += 1;
            on(Delta::Retrying { attempt: retries, wait_ms: wait.as_millis() as u32 });
            let until = Instant::now() + wait;
            if matches!(failure.error, Error::RateLimited { .. }) {
                self.lessons.note_throttle(wait);
                if turn.is_none() {
                    turn = self.lessons.turn().await;
                }
            }
            tokio::time::sleep_until(until).await;
        }
    }

    async fn dialect(&self, model: &str) -> Dialect {
        if let Some(known) = self.lessons.dialect(model) {
            return known;
        }
        let mut dialect = Dialect::new(self.transport.base.is_openai());
        if self.protocol().await == Protocol::Ollama
            && probe::never_reasons(&self.transport, model).await
        {
            (dialect.is_frugal, dialect.thinking) = (true, Thinking::Untold);
        }
        dialect
    }

    async fn attempt(
        &self,
        request: &Request,
        call: &Call,
        dialect: Dialect,
        reading: &mut Reading<'_>,
    ) -> Result<(), Failure> {
        let (server, protocol) = (&*self.transport, self.protocol().await);
        let base = &server.base;
        let (url, body) = match protocol {
            Protocol::OpenAi => {
                (base.api("chat/completions"), openai::body(request, call, dialect, base))
            }
            Protocol::Ollama => (base.root("api/chat"), ollama::body(request, call, dialect)),
            Protocol::Anthropic => (base.api("messages"), anthropic::body(request, call, dialect)),
        };
        let response = reading.patiently(server.send(server.post(url, &body))).await??;
        reading.read(response, protocol, server).await
    }

    /// Ollama imitates the other two protocols, but through them it truncates without a word.
    pub async fn protocol(&self) -> Protocol {
        let is_unknown = self.stated != Protocol::Ollama && locked(&self.is_ollama).is_none();
        if is_unknown && let Ok(is_ollama) = probe::is_ollama(&self.transport).await {
            locked(&self.is_ollama).get_or_insert(is_ollama);
        }
        if *locked(&self.is_ollama) == Some(true) { Protocol::Ollama } else { self.stated }
    }

    /// Gives up the guess that it is Ollama, if `error` shows that it lacks Ollama's routes.
    fn was_not_ollama(&self, error: &Error) -> bool {
        let mut is_ollama = locked(&self.is_ollama);
        let was_wrong = *is_ollama == Some(true) && matches!(error, Error::NoApi { .. });
        if was_wrong {
            *is_ollama = Some(false);
        }
        was_wrong
    }
}
