//! The optional parts of a request, on which servers disagree, and how a refusal changes them.

use proviso_context::Request;

use crate::retry::Failure;
use crate::{Call, Effort, Error, Protocol, limits};

/// Enough for an answer from a model that does not reason first.
pub(crate) const PLAIN_OUTPUT: u32 = 4_096;
/// With less room than this, a smaller request serves better than a shorter answer.
const LEAST_OUTPUT: u32 = 512;
/// Ollama reloads a model whenever its window changes, so windows come in few sizes.
const WINDOW_STEP: u32 = 10_240;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Dialect {
    /// OpenAI's newer models refuse `max_tokens`, and most other servers know nothing else.
    pub renamed_limit: bool,
    pub asks_usage: bool,
    pub streams: bool,
    pub marks_cache: bool,
    pub thinking: Thinking,
    /// Ollama reserves memory for the whole window, so it gets no more than is of use.
    pub is_frugal: bool,
    most_output: Option<u32>,
    most_window: Option<u32>,
}

/// How a model is told how much to reason.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Thinking {
    Level,
    /// Anthropic's models before 4.6 take only a number of tokens.
    Budget,
    Untold,
}

impl Dialect {
    pub fn new(is_openai: bool) -> Dialect {
        Dialect {
            renamed_limit: is_openai,
            asks_usage: true,
            streams: true,
            marks_cache: true,
            thinking: Thinking::Level,
            is_frugal: false,
            most_output: None,
            most_window: None,
        }
    }

    pub fn effort(self, call: &Call) -> Option<Effort> {
        call.effort.filter(|_| self.thinking != Thinking::Untold)
    }

    pub fn window(self, request: &Request, call: &Call) -> u32 {
        let frugal = (prompt(request) + PLAIN_OUTPUT).next_multiple_of(WINDOW_STEP);
        let limits = [Some(call.window), self.most_window, self.is_frugal.then_some(frugal)];
        limits.into_iter().flatten().min().unwrap_or(call.window)
    }

    /// All that the window has left after this prompt, since reasoning counts as output.
    pub fn output(self, request: &Request, call: &Call) -> u32 {
        let window = self.window(request, call);
        let left = window.saturating_sub(request.tokens());
        let room = window.saturating_sub(prompt(request)).max(left / 4 * 3).max(1);
        room.min(call.max_output).min(self.most_output.unwrap_or(u32::MAX))
    }

    /// The dialect that `failure` asks for, if the same request could pass in another.
    pub fn after(
        self,
        failure: &Failure,
        request: &Request,
        call: &Call,
        protocol: Protocol,
    ) -> Option<Dialect> {
        let asked = self.output(request, call);
        let lowered = |most: u32| {
            (LEAST_OUTPUT..asked)
                .contains(&most)
                .then_some(Dialect { most_output: Some(most), ..self })
        };
        let changed = match &failure.error {
            Error::Rejected { said } => self.without(&said.to_lowercase(), asked, call, protocol),
            // OpenRouter holds back credit for the longest answer that could come.
            Error::Quota { said } if said.contains("max_tokens") => {
                lowered(limits::below(said, asked)?)
            }
            // vLLM and others count the output that was asked for against the window.
            Error::Overflow { window: Some(window) } if failure.counts_output => {
                let is_room = window.saturating_sub(prompt(request)) >= LEAST_OUTPUT;
                is_room
                    .then_some(Dialect { most_window: Some(*window), ..self })
                    .filter(|lower| lower.output(request, call) < asked)
            }
            Error::Overflow { window: None } if failure.counts_output => lowered(PLAIN_OUTPUT),
            // So does OpenAI against a minute's tokens. Half is left for the next request.
            Error::OverRate { limit } => lowered(limit.saturating_sub(prompt(request)) / 2),
            Error::Memory { .. } => Some(Dialect { is_frugal: true, ..self })
                .filter(|frugal| frugal.window(request, call) < self.window(request, call)),
            _ => None,
        };
        changed.filter(|changed| *changed != self)
    }

    fn without(
        mut self,
        complaint: &str,
        asked: u32,
        call: &Call,
        protocol: Protocol,
    ) -> Option<Dialect> {
        let names = |words: &[&str]| words.iter().any(|word| complaint.contains(word));
        let is_unknown =
            names(&["unsupported parameter", "unrecognized", "unknown", "extra", "not permitted"]);
        let is_output =
            names(&["max_tokens", "max_completion_tokens", "output tokens", "max_new_tokens"]);
        if self.asks_usage && names(&["stream_options"]) {
            self.asks_usage = false;
        } else if self.effort(call).is_some()
            && names(&["effort", "think", "reasoning", "output_config", "chat_template_kwargs"])
        {
            let has_budget = protocol == Protocol::Anthropic && self.thinking == Thinking::Level;
            self.thinking = if has_budget { Thinking::Budget } else { Thinking::Untold };
        } else if let Some(most) =
            limits::below(complaint, asked).filter(|_| is_output && !is_unknown)
        {
            self.most_output = Some(most);
        } else if names(&["max_completion_tokens"]) && (is_unknown || !self.renamed_limit) {
            self.renamed_limit = !self.renamed_limit;
        } else if is_output && asked > PLAIN_OUTPUT {
            self.most_output = Some(PLAIN_OUTPUT);
        } else if names(&["cache_control"]) {
            self.marks_cache = false;
        } else if complaint
            .split(|c: char| !c.is_alphabetic())
            .any(|word| matches!(word, "stream" | "streaming"))
        {
            self.streams = false;
        } else {
            return None;
        }
        Some(self)
    }
}

/// Our count of the prompt, with a margin for the server's tokenizer and template.
fn prompt(request: &Request) -> u32 {
    request.tokens() + request.tokens() / 16 + 32
}
