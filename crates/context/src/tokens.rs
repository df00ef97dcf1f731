//! Token counts: exact where the model's tokenizer is known, cautious elsewhere.

use proviso_text::is_han;
use serde::{Deserialize, Serialize};

use crate::Message;

/// What a chat template adds around each message, and before the reply.
pub(crate) const PER_MESSAGE: u32 = 4;
const PER_REPLY: u32 = 3;

/// Longer runs with no break are counted in pieces, since merging is quadratic in a run's length.
const LONGEST_RUN: usize = 2_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Budget {
    pub tokens: u32,
    pub tokenizer: Tokenizer,
}

impl Budget {
    pub fn new(tokens: u32, tokenizer: Tokenizer) -> Budget {
        Budget { tokens, tokenizer }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Tokenizer {
    O200k,
    Cl100k,
    /// The o200k count, raised for digits and Chinese, times `scale`.
    Estimate {
        scale: f32,
    },
}

impl Tokenizer {
    pub fn for_model(model: &str) -> Tokenizer {
        use tiktoken_rs::tokenizer::{Tokenizer as Known, get_tokenizer};
        let name = model.rsplit('/').next().unwrap_or(model).to_lowercase();
        match get_tokenizer(&name) {
            Some(Known::O200kBase | Known::O200kHarmony) => Tokenizer::O200k,
            Some(Known::Cl100kBase) => Tokenizer::Cl100k,
            _ => Tokenizer::Estimate { scale: 1.1 },
        }
    }

    pub fn is_exact(self) -> bool {
        !matches!(self, Tokenizer::Estimate { .. })
    }

    /// Learns from an endpoint's own count. The estimate rises at once and falls slowly.
    pub fn corrected(self, estimated: u32, reported: u32) -> Tokenizer {
        let Tokenizer::Estimate { scale } = self else { return self };
        let wanted = scale * 1.05 * reported as f32 / estimated.max(1) as f32;
        Tokenizer::Estimate { scale: wanted.max((scale + wanted) / 2.0).clamp(1.0, 4.0) }
    }

    pub fn count(self, text: &str) -> u32 {
        let vocabulary = match self {
            Tokenizer::Cl100k => tiktoken_rs::cl100k_base_singleton(),
            _ => tiktoken_rs::o200k_base_singleton(),
        };
        let tokens: usize = pieces(text).map(|piece| vocabulary.encode_ordinary(piece).len()).sum();
        let Tokenizer::Estimate { scale } = self else { return tokens as u32 };
        // Open models mostly spend a token on each digit, and more than o200k on Chinese.
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        let raised = tokens as f32 + 0.6 * digits as f32 + 0.35 * han_count(text) as f32;
        (raised * scale).ceil() as u32
    }

    pub fn count_messages(self, messages: &[Message]) -> u32 {
        PER_REPLY + messages.iter().map(|m| PER_MESSAGE + self.count(&m.content)).sum::<u32>()
    }
}

fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (mut run_start, mut in_space) = (0, false);
        let cut = text.char_indices().find(|&(at, c)| {
            if c.is_whitespace() != in_space || matches!(c, '，' | '。' | '；') {
                (run_start, in_space) = (at, c.is_whitespace());
            }
            at - run_start >= LONGEST_RUN
        });
        let piece;
        (piece, text) = text.split_at(cut.map_or(text.len(), |(at, _)| at));
        (!piece.is_empty()).then_some(piece)
    })
}

fn han_count(text: &str) -> usize {
    text.chars().filter(|&c| is_han(c)).count()
}

/// No common tokenizer spends under a token a word, or one for two Chinese characters.
pub(crate) fn least(text: &str) -> u32 {
    let words = text.split_whitespace().filter(|word| !word.chars().any(is_han)).count();
    (words + han_count(text) / 2) as u32
}

/// A size that needs no vocabulary, for caps that must not depend on the model.
pub(crate) fn rough(text: &str) -> u32 {
    text.chars().map(|c| if c.is_ascii() { 1 } else { 4 }).sum::<u32>().div_ceil(4)
}
