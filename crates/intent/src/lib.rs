//! What a message is taken to mean, learnt from the examples in `assets/intents`.
//!
//! Two linear models vote: one reads the message's words, and the other its embedding, where the
//! embedder is installed. After changing the examples, run the example `train-intents`.

mod linear;
mod words;

use proviso_context::Intent;

pub use linear::{Chances, Features, Linear};
pub use words::{WORD_FEATURES, word_features};

pub const BY_WORDS: Linear = Linear(include_bytes!("../../../assets/intents/by-words.weights"));
pub const BY_MEANING: Linear = Linear(include_bytes!("../../../assets/intents/by-meaning.weights"));

const GREETINGS: &str = include_str!("../../../assets/intents/chat.txt");
const REWORKINGS: &str = include_str!("../../../assets/intents/rework.txt");

/// A message is something other than a question only if that is this likely.
const LEAST: f32 = 0.5;
/// Where the words alone are this sure, the embedder is not loaded.
const SURE: f32 = 0.9;

/// `embedding` gives that of the message, if it can.
pub fn intent_of(message: &str, embedding: impl FnOnce() -> Option<Vec<f32>>) -> Intent {
    let by_words = BY_WORDS.chances(&word_features(message));
    match likeliest(by_words, || Some(BY_MEANING.chances(&meaning_features(&embedding()?)))) {
        Intent::Chat if !is_like(message, GREETINGS) => Intent::Question,
        Intent::Rework if !is_like(message, REWORKINGS) => Intent::Question,
        intent => intent,
    }
}

/// Whether most of its words are in the examples. Greetings and reworkings are short, so a bare
/// topic such as "Interest?" would otherwise pass for one.
fn is_like(message: &str, examples: &str) -> bool {
    let (known, own) = (words::words(examples), words::words(message));
    own.iter().filter(|word| known.contains(word)).count() * 2 > own.len()
}

pub fn likeliest(by_words: Chances, by_meaning: impl FnOnce() -> Option<Chances>) -> Intent {
    let is_sure = by_words.iter().any(|&chance| chance >= SURE);
    let by_meaning = (!is_sure).then(by_meaning).flatten().unwrap_or(by_words);
    let is_likely = |at: &usize| (by_words[*at] + by_meaning[*at]) / 2.0 >= LEAST;
    (0..Intent::ALL.len()).find(is_likely).map_or(Intent::Question, |at| Intent::ALL[at].1)
}

/// A constant, and then each dimension of the embedding.
pub fn meaning_features(embedding: &[f32]) -> Features {
    [1.0].iter().chain(embedding).copied().enumerate().collect()
}
