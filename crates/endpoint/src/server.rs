//! One server: asking it a question, and trying again when that can help.

use std::sync::{Arc, OnceLock};

use proviso_context::Request;

use crate::address::Base;
use crate::retry::Failure;
use crate::stream::Reading;
use crate::transport::Transport;
use crate::wire::openai::Dialect;
use crate::wire::{anthropic, ollama, openai};
use crate::{Address, Call, Completion, Delta, Error, Key, Patience, Protocol, probe};

/// One for each optional parameter that a server might refuse.
const DIALECT_CHANGES: u32 = 2;

/// Clones share their connections, and what has been learnt about the server.
#[derive(Debug, Clone)]
pub(crate) struct Server {
    transport: Arc<Transport>,
    stated: Protocol,
    is_ollama: Arc<OnceLock<bool>>,
    patience: Patience,
}

impl Server {
    pub fn new(address: &Address, key: Option<Key>) -> Result<Server, Error> {
        Ok(Server {
            transport: Arc::new(Transport::new(Base::of(address)?, address.protocol, key)?),
            stated: address.protocol,
            is_ollama: Arc::default(),
            patience: Patience::default(),
        })
    }

    pub fn with_patience(self, patience: Patience) -> Server {
        Server { patience, ..self }
    }

    pub async fn models(&self) -> Result<Vec<String>, Error> {
        probe::models(&self.transport, self.protocol().await).await
    }

    pub async fn window(&self, model: &str) -> Result<Option<u32>, Error> {
        probe::window(&self.transport, self.protocol().await, model).await
    }

    /// Dropping the future closes the connection.
    pub async fn answer(
        &self,
        request: &Request,
        call: &Call,
        on: &mut (dyn FnMut(Delta) + Send),
    ) -> Result<Completion, Error> {
        let mut dialect = Dialect::new(self.transport.base.is_openai());
        let (mut retries, mut changes) = (0, 0);
        loop {
            let mut reading = Reading::new(self.patience, on);
            let failure = match self.attempt(request, call, dialect, &mut reading).await {
                Ok(()) => return reading.verdict(request.least_tokens()),
                Err(failure) if reading.has_begun() => return Err(failure.error),
                Err(failure) => failure,
            };
            if let Error::Rejected { said } = &failure.error
                && let Some(plainer) = dialect.without(said).filter(|_| changes < DIALECT_CHANGES)
            {
                (dialect, changes) = (plainer, changes + 1);
                continue;
            }
            let wait = failure.wait_after(retries, &self.patience).ok_or(failure.error)?;
            retries += 1;
            on(Delta::Retrying { attempt: retries, wait_ms: wait.as_millis() as u32 });
            tokio::time::sleep(wait).await;
        }
    }

    async fn attempt(
        &self,
        request: &Request,
        call: &Call,
        dialect: Dialect,
        reading: &mut Reading<'_>,
    ) -> Result<(), Failure> {
        let (server, protocol) = (&*self.transport, self.protocol().await);
        let (url, body) = match protocol {
            Protocol::OpenAi => {
                (server.base.api("chat/completions"), openai::body(request, call, dialect))
            }
            Protocol::Ollama => (server.base.root("api/chat"), ollama::body(request, call)),
            Protocol::Anthropic => (server.base.api("messages"), anthropic::body(request, call)),
        };
        let response = reading.patiently(server.send(server.post(url, &body))).await??;
        Ok(reading.read(response, protocol, server).await?)
    }

    /// Ollama imitates the other two protocols, but through them it truncates without a word.
    pub async fn protocol(&self) -> Protocol {
        if self.stated != Protocol::Ollama
            && self.is_ollama.get().is_none()
            && let Ok(is_ollama) = probe::is_ollama(&self.transport).await
        {
            self.is_ollama.get_or_init(|| is_ollama);
        }
        if self.is_ollama.get() == Some(&true) { Protocol::Ollama } else { self.stated }
    }
}
