//! A message's words as features.

use proviso_text::{fold_case, head, is_han};
use xxhash_rust::xxh3::xxh3_64;

use crate::Features;

/// Features are hashed into this many places.
pub const WORD_FEATURES: usize = 8_192;
/// What a message asks for is said early. The rest may be a pasted letter.
const READ_BYTES: usize = 400;

/// Each Chinese character is a word, and all digits are alike.
pub(crate) fn words(text: &str) -> Vec<String> {
    let spaced = fold_case(text).replace(['\'', '’'], "");
    let spaced: String = spaced
        .chars()
        .flat_map(|c| match c {
            _ if is_han(c) => vec![' ', c, ' '],
            '0'..='9' => vec!['0'],
            _ => vec![if c.is_alphanumeric() { c } else { ' ' }],
        })
        .collect();
    spaced.split_whitespace().map(String::from).collect()
}

/// Words, pairs of words, pieces of words that outlast a typing mistake, and the message's length.
pub fn word_features(message: &str) -> Features {
    let words =
        [vec!["^".to_owned()], words(head(message, READ_BYTES)), vec!["$".to_owned()]].concat();
    let mut names: Vec<String> =
        (1..=2).flat_map(|n| words.windows(n).map(|run| run.join(" "))).collect();
    for word in words.iter().filter(|word| word.len() > 4 && word.is_ascii()) {
        names.extend((0..word.len() - 3).map(|at| format!("~{}", &word[at..at + 4])));
    }
    names.push(format!("#{}", words.len().ilog2()));
    let mut features: Vec<_> =
        names.iter().map(|name| xxh3_64(name.as_bytes()) as usize % WORD_FEATURES).collect();
    features.sort_unstable();
    features.dedup();
    let value = 1.0 / (features.len() as f32).sqrt();
    features.into_iter().map(|feature| (feature, value)).collect()
}
