//! What is asked of the model and what comes back, each as a line of JSON on a pipe.

use std::io::{self, BufRead, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Error;

/// Marks the child. The model's path follows it.
pub(super) const ARGUMENT: &str = "--model-process";

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prompt {
    pub messages: Vec<Message>,
    pub max_output: u32,
    #[serde(flatten)]
    pub shape: Shape,
}

impl Prompt {
    /// The least that shows a model to work.
    pub(super) fn greeting() -> Prompt {
        let messages = vec![Message { role: Role::User, content: "Hello".to_owned() }];
        Prompt { messages, max_output: 1, shape: Shape::default() }
    }

    /// Its messages without the last paragraph, which says how to reply. The next prompt often
    /// differs only there.
    pub(super) fn before_last_paragraph(&self) -> Option<Vec<Message>> {
        let mut messages = self.messages.clone();
        let last = &mut messages.last_mut()?.content;
        last.truncate(last.rfind("\n\n")?);
        Some(messages)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub role: Role,
    pub content: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    System,
    User,
    Assistant,
}

/// What the reply must look like. The default leaves it free.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Shape {
    /// The reply's first words, written for the model. They are not part of what comes back.
    pub opening: String,
    /// A GBNF grammar, whose rule `root` must match all that follows the opening.
    pub grammar: Option<String>,
    /// How many of the likeliest first tokens to report.
    pub choices: usize,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Reply {
    pub text: String,
    pub ending: Ending,
    /// The likeliest first tokens, best first.
    pub choices: Vec<Choice>,
    pub usage: Usage,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Finished,
    /// The output limit or the window was reached.
    Limit,
    /// The model was going round in a loop.
    Repeating,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Choice {
    /// One token, which may be only the start of a word.
    pub text: String,
    /// Its share among all the tokens that the grammar allows.
    pub probability: f32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    /// Cached tokens included.
    pub prompt_tokens: u32,
    /// The start of the prompt that the model had already read.
    pub cached_tokens: u32,
    pub output_tokens: u32,
    pub prompt_ms: u32,
    pub output_ms: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Report {
    Text(String),
    Done(Result<Reply, Error>),
}

pub(super) fn send(mut pipe: impl Write, message: &impl Serialize) -> io::Result<()> {
    pipe.write_all(format!("\n{}\n", serde_json::to_string(message)?).as_bytes())?;
    pipe.flush()
}

/// Skips other lines, since graphics drivers print to the same pipe.
pub(super) fn receive<T: DeserializeOwned>(pipe: impl BufRead) -> impl Iterator<Item = T> {
    pipe.split(b'\n').map_while(Result::ok).filter_map(|line| serde_json::from_slice(&line).ok())
}
