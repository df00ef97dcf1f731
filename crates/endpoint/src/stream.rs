//! Reads one streamed answer, and judges whether it is whole.

use std::time::Duration;

use futures::stream::{self, BoxStream};
use futures::{StreamExt, TryStreamExt, future};
use proviso_context::Request;
use reqwest::header::CONTENT_TYPE;
use reqwest::{Response, StatusCode};
use serde_json::Value;
use sse_stream::SseByteStream;
use tokio::time::{Instant, timeout_at};

use crate::reasoning::Splitter;
use crate::retry::Failure;
use crate::transport::Transport;
use crate::wire::{self, Event, Stop};
use crate::{Completion, Delta, Error, Patience, Protocol};

/// Token usage follows the answer's end, in a frame of its own.
const USAGE_WAIT: Duration = Duration::from_secs(5);
/// Far beyond any output limit: the server is not going to stop.
const MOST_BYTES: usize = 64 << 20;

pub(crate) struct Reading<'a> {
    on: &'a mut (dyn FnMut(Delta) + Send),
    patience: Patience,
    /// When the request left, or the last token came. Keep-alives do not move it.
    progressed: Instant,
    has_begun: bool,
    splitter: Splitter,
    stop: Option<Stop>,
    prompt_tokens: Option<u32>,
}

impl<'a> Reading<'a> {
    pub fn new(
        patience: Patience,
        request: &Request,
        on: &'a mut (dyn FnMut(Delta) + Send),
    ) -> Reading<'a> {
        Reading {
            on,
            patience,
            progressed: Instant::now(),
            has_begun: false,
            splitter: Splitter::new(request),
            stop: None,
            prompt_tokens: None,
        }
    }

    /// Whether any of the answer has arrived, after which a retry would repeat it.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Waits for `step` for as long as the model may take over its next token.
    pub fn patiently<F: Future>(
        &self,
        step: F,
    ) -> impl Future<Output = Result<F::Output, Error>> + use<F> {
        let limit = match (self.stop, self.has_begun) {
            (Some(_), _) => USAGE_WAIT.min(self.patience.next_token),
            (None, true) => self.patience.next_token,
            (None, false) => self.patience.first_token,
        };
        let waiting = timeout_at(self.progressed + limit, step);
        async move { waiting.await.map_err(|_| Error::Stalled { seconds: limit.as_secs() as u32 }) }
    }

    pub async fn read(
        &mut self,
        response: Response,
        protocol: Protocol,
        transport: &Transport,
    ) -> Result<(), Failure> {
        let mut frames = frames(response, protocol)?;
        let outcome = loop {
            match self.patiently(frames.try_next()).await.flatten() {
                Ok(Some(frame)) => match self.take(&frame, protocol, transport) {
                    Ok(false) => {}
                    outcome => break outcome.map(drop),
                },
                Err(error) if self.stop.is_none() => break Err(error.into()),
                Ok(None) | Err(_) => break Ok(()),
            }
        };
        self.splitter.flush(self.on);
        outcome
    }

    /// Returns whether the frame was the last.
    fn take(&mut self, frame: &str, protocol: Protocol, from: &Transport) -> Result<bool, Failure> {
        let events = match frame.trim() {
            "" => Vec::new(),
            "[DONE]" => vec![Event::End],
            frame => {
                // Skipping a frame that cannot be read would drop words from the answer.
                let json: Value = serde_json::from_str(frame).map_err(|_| Error::Cut)?;
                let error = &json.get(0).unwrap_or(&json)["error"];
                if !error.is_null() || json["object"] == "error" {
                    // OpenRouter and Gemini give a limit's status here, having already sent 200.
                    let status = if error["code"] == 429 {
                        StatusCode::TOO_MANY_REQUESTS
                    } else {
                        StatusCode::OK
                    };
                    return Err(from.fault(status, frame, None));
                }
                wire::events(protocol, &json)
            }
        };
        for event in events {
            match event {
                Event::Text(text) => self.splitter.push(&text, self.on),
                Event::Reasoning(text) => {
                    self.splitter.note_reasoning();
                    (self.on)(Delta::Reasoning(text));
                }
                Event::Prompt(tokens) => {
                    self.prompt_tokens = self.prompt_tokens.max(Some(tokens));
                    continue;
                }
                Event::Stop(stop) => self.stop = Some(stop),
                Event::End => {
                    self.stop.get_or_insert(Stop::Finished);
                    return Ok(true);
                }
            }
            (self.progressed, self.has_begun) = (Instant::now(), true);
        }
        Ok(false)
    }

    /// `least_tokens` is the fewest that the whole prompt could have been counted as.
    pub fn verdict(&self, least_tokens: u32) -> Result<Completion, Error> {
        if let Some(received) = self.prompt_tokens.filter(|&read| read < least_tokens / 5 * 4) {
            return Err(Error::Truncated { received });
        }
        let text = self.splitter.answer().to_owned();
        match self.stop {
            Some(Stop::Filter) => Err(Error::Filtered),
            Some(Stop::Limit) if text.is_empty() => Err(Error::OnlyReasoning),
            None if self.has_begun => Err(Error::Cut),
            Some(Stop::Aborted) => Err(Error::Cut),
            _ if text.is_empty() => Err(Error::Empty),
            stop => {
                let cut_short = stop == Some(Stop::Limit) || self.splitter.is_reasoning();
                Ok(Completion {
                    text,
                    cut_short,
                    prompt_tokens: self.prompt_tokens,
                    choices: Vec::new(),
                })
            }
        }
    }
}

type Frames = BoxStream<'static, Result<String, Error>>;

/// The body as JSON texts: server-sent events, Ollama's lines, or one reply that did not stream.
fn frames(response: Response, protocol: Protocol) -> Result<Frames, Error> {
    let kind = response.headers().get(CONTENT_TYPE).and_then(|kind| kind.to_str().ok());
    let kind = kind.unwrap_or_default().to_lowercase();
    if kind.starts_with("text/html") {
        return Err(Error::NoApi { url: response.url().to_string() });
    }
    let mut total = 0;
    let bytes = response.bytes_stream().map(move |chunk| {
        let chunk = chunk.map_err(|_| Error::Cut)?;
        total += chunk.len();
        if total > MOST_BYTES { Err(Error::Cut) } else { Ok(chunk) }
    });
    // The last frame counts even if the server left off its line end.
    let bytes = bytes.chain(stream::once(future::ok("\n\n".into())));
    Ok(if protocol == Protocol::Ollama {
        let mut unfinished = Vec::new();
        let lines = bytes.map_ok(move |chunk| stream::iter(lines(&mut unfinished, &chunk)));
        lines.try_flatten().boxed()
    } else if kind.starts_with("application/json") {
        let body = bytes.map_ok(Vec::from).try_concat();
        stream::once(body).and_then(|body| future::ready(text(body))).boxed()
    } else {
        let events = SseByteStream::new(bytes).map_err(|_| Error::Cut);
        events.try_filter_map(|event| future::ok(event.data)).boxed()
    })
}

fn lines(unfinished: &mut Vec<u8>, chunk: &[u8]) -> Vec<Result<String, Error>> {
    let pieces = chunk.split_inclusive(|&byte| byte == b'\n');
    let line = |piece: &[u8]| {
        unfinished.extend(piece);
        piece.ends_with(b"\n").then(|| text(std::mem::take(unfinished)))
    };
    pieces.filter_map(line).collect()
}

fn text(bytes: Vec<u8>) -> Result<String, Error> {
    String::from_utf8(bytes).map_err(|_| Error::Cut)
}
