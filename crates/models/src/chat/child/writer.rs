//! Writes one reply, token by token.

use std::time::Instant;

use llama_cpp_2::token::LlamaToken;

use super::reader::Reader;
use super::sampling::{self, Sampler};
use super::template;
use crate::chat::{Choice, Ending, Error, Prompt, Reply, Usage};

/// A prompt must leave this much of the window, or its output limit if that is less.
const LEAST_ROOM: usize = 256;
/// A loop is one run of tokens, written this many times in a row and over this many tokens.
const LOOP_ROUNDS: usize = 3;
const LOOP_TOKENS: usize = 64;

pub enum Failure {
    /// The model began to think, though its template was told that it must not.
    Thinks,
    Other(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Other(error)
    }
}

pub fn reply(
    reader: &mut Reader,
    tokens: &[LlamaToken],
    prompt: &Prompt,
    on: &mut dyn FnMut(String),
) -> Result<Reply, Failure> {
    let wanted = (prompt.max_output as usize).max(1);
    let room = reader.window().saturating_sub(tokens.len()).min(wanted);
    if room < wanted.min(LEAST_ROOM).min(reader.window() / 4).max(1) {
        return Err(Error::Overflow { window: reader.window() as u32 }.into());
    }
    let vocabulary = reader.model.vocab();
    let spell = |token| vocabulary.token_to_piece(token, false, None);
    let mut sampler = Sampler::new(reader.model, prompt.shape.grammar.as_deref())?;

    let started = Instant::now();
    let cached = reader.rewind(tokens);
    let mut scores = reader.read(&tokens[cached..])?;
    let reading = started.elapsed();
    if sampling::favourite(scores).is_some_and(|it| template::opens_thought(&vocabulary, it.id())) {
        return Err(Failure::Thinks);
    }
    let choices = sampler.likeliest(scores, prompt.shape.choices).into_iter();
    let choices = choices.map(|(token, probability)| Choice {
        text: String::from_utf8_lossy(&spell(token)).into_owned(),
        probability,
    });

    let (mut written, mut text, mut unfinished) = (Vec::new(), String::new(), Vec::new());
    let ending = loop {
        let token = sampler.best(scores)?;
        if vocabulary.is_eog(token) {
            break Ending::Finished;
        }
        sampler.accept(token);
        written.push(token);
        unfinished.extend(spell(token));
        let piece = take_characters(&mut unfinished);
        if !piece.is_empty() {
            text.push_str(&piece);
            on(piece);
        }
        if written.len() == room {
            break Ending::Limit;
        }
        if is_looping(&written) {
            break Ending::Repeating;
        }
        scores = reader.read(&[token])?;
    };
    let usage = Usage {
        prompt_tokens: tokens.len() as u32,
        cached_tokens: cached as u32,
        output_tokens: written.len() as u32,
        prompt_ms: reading.as_millis() as u32,
        output_ms: (started.elapsed() - reading).as_millis() as u32,
    };
    Ok(Reply { text, ending, choices: choices.collect(), usage })
}

/// Leaves the first bytes of a character whose rest is in the next token.
fn take_characters(bytes: &mut Vec<u8>) -> String {
    let open = bytes.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    let rest = bytes.split_off(bytes.len() - open);
    String::from_utf8_lossy(&std::mem::replace(bytes, rest)).into_owned()
}

fn is_looping(tokens: &[LlamaToken]) -> bool {
    (1..=tokens.len() / LOOP_ROUNDS).any(|period| {
        let start = tokens.len().checked_sub((period * LOOP_ROUNDS).max(LOOP_TOKENS));
        start.is_some_and(|start| tokens[start..tokens.len() - period] == tokens[start + period..])
    })
}
