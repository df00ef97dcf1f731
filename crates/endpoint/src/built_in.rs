//! The built-in model, answering as a server would.

use std::path::PathBuf;

use proviso_context::{Message, Request, Role};
use proviso_models::chat::{self, Ending, Prompt, Runner, Shape};

use crate::reasoning::Splitter;
use crate::{Call, Completion, Delta, Error};

#[derive(Debug, Clone)]
pub(crate) struct BuiltIn {
    pub runner: Runner,
    pub file: PathBuf,
}

impl BuiltIn {
    pub async fn answer(
        &self,
        shape: &Shape,
        request: &Request,
        call: &Call,
        on: &mut (dyn FnMut(Delta) + Send),
    ) -> Result<Completion, Error> {
        let messages = request.messages().iter().map(message).collect();
        let prompt = Prompt { messages, max_output: call.max_output, shape: shape.clone() };
        let mut splitter = Splitter::new(request);
        let reply =
            self.runner.reply(&self.file, &prompt, &mut |text| splitter.push(text, on)).await;
        splitter.flush(on);
        let reply = reply.map_err(|error| match error {
            chat::Error::Overflow { window } => Error::Overflow { window: Some(window) },
            error => Error::BuiltIn(error),
        })?;
        match splitter.answer() {
            "" if splitter.is_reasoning() => Err(Error::OnlyReasoning),
            "" => Err(Error::Empty),
            text => Ok(Completion {
                text: text.to_owned(),
                cut_short: reply.ending != Ending::Finished,
                prompt_tokens: Some(reply.usage.prompt_tokens),
                choices: reply.choices,
            }),
        }
    }
}

fn message(message: &Message) -> chat::Message {
    let role = match message.role {
        Role::System => chat::Role::System,
        Role::User => chat::Role::User,
        Role::Assistant => chat::Role::Assistant,
    };
    chat::Message { role, content: message.content.clone() }
}
