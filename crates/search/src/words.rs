//! Text becomes what keyword search matches: English stems, Chinese characters, and pairs of each.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hasher};
use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{fold_case, is_han};
use rust_stemmers::{Algorithm, Stemmer};

/// Meaningless alone, but they make phrases: "not exceed", "without cause".
const PARTICLES: [&str; 5] = ["no", "not", "non", "nor", "without"];

static STOP_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    entries(include_str!("../vocabulary/stop-words.txt")).flat_map(str::split_whitespace).collect()
});

/// Stems of one word that the stemmer leaves apart, each to the first of its line.
static FAMILIES: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let stemmer = Stemmer::create(Algorithm::English);
    let mut families = HashMap::new();
    for line in entries(include_str!("../vocabulary/word-families.txt")) {
        let stems: Vec<_> = line.split_whitespace().map(|w| stemmer.stem(w).into_owned()).collect();
        families.extend(stems.iter().map(|stem| (stem.clone(), stems[0].clone())));
    }
    families
});

/// The hash of a word, a character or a pair.
pub(crate) type Key = u64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Class {
    Word,
    Particle,
    Han,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub key: Key,
    pub class: Class,
    /// No punctuation lies between it and the token before.
    joined: bool,
}

/// Remembers stems, which are most of the cost of reading a document.
#[derive(Default)]
pub(crate) struct Lexer {
    known: HashMap<String, Option<(Key, Class)>>,
}

impl Lexer {
    pub fn tokens(&mut self, text: &str) -> Vec<Token> {
        let mut tokens = Vec::new();
        let mut unbroken = false;
        scan(text, |word, joined| {
            unbroken &= joined;
            let read = || classify(word).map(|class| (key_of(&stem(word)), class));
            let known = match self.known.get(word) {
                Some(known) => *known,
                None => *self.known.entry(word.to_owned()).or_insert_with(read),
            };
            if let Some((key, class)) = known {
                tokens.push(Token { key, class, joined: unbroken });
                unbroken = true;
            }
        });
        tokens
    }
}

pub(crate) fn tokens(text: &str) -> Vec<Token> {
    Lexer::default().tokens(text)
}

pub(crate) fn singles(tokens: &[Token]) -> impl Iterator<Item = (Key, Class)> {
    tokens.iter().filter(|t| t.class != Class::Particle).map(|t| (t.key, t.class))
}

/// Each pair of neighbours, with the class of the second.
pub(crate) fn pairs(tokens: &[Token]) -> impl Iterator<Item = (Key, Class)> {
    let mix = |a: Key, b: Key| (a.rotate_left(21) ^ b).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    tokens.windows(2).filter(|w| w[1].joined).map(move |w| (mix(w[0].key, w[1].key), w[1].class))
}

/// A text's content terms: stems without stop words, numbers, and pairs of Chinese characters.
pub fn terms(text: &str) -> Vec<String> {
    let mut terms = Vec::new();
    let mut last_han = String::new();
    scan(text, |word, joined| {
        let class = classify(word);
        match class {
            Some(Class::Word) => terms.push(stem(word)),
            Some(Class::Han) if joined && !last_han.is_empty() => {
                terms.push(format!("{last_han}{word}"));
            }
            _ => {}
        }
        last_han.clear();
        if class == Some(Class::Han) {
            last_han.push_str(word);
        }
    });
    terms
}

/// The key under which one of [`terms`] is indexed.
pub(crate) fn key_of_term(term: &str) -> Option<Key> {
    match term.starts_with(is_han) {
        true => pairs(&tokens(term)).next().map(|(key, _)| key),
        false => Some(key_of(term)),
    }
}

/// Roughly how many tokens a language model spends on `text`.
pub fn size(text: &str) -> f32 {
    text.chars().map(|c| if c.is_ascii() { 0.21 } else { 0.8 }).sum()
}

/// `text` with spaces in place of `spans`.
pub(crate) fn blank(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut text = text.to_owned();
    for span in spans {
        text.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    text
}

/// The lines of a vocabulary file, without its comments.
pub(crate) fn entries(file: &str) -> impl Iterator<Item = &str> {
    file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// Calls `emit` with each word or Chinese character, and whether no punctuation came before it.
fn scan(text: &str, mut emit: impl FnMut(&str, bool)) {
    let folded = fold_case(text);
    let mut start = None;
    let mut joined = false;
    for (at, c) in folded.char_indices().chain([(folded.len(), '.')]) {
        if c.is_alphanumeric() && !is_han(c) {
            start.get_or_insert(at);
            continue;
        }
        if let Some(start) = start.take() {
            emit(&folded[start..at], joined);
            joined = true;
        }
        if is_han(c) {
            emit(&folded[at..at + c.len_utf8()], joined);
            joined = true;
        } else if matches!(c, '.' | ',' | ';' | ':' | '?' | '!' | '|' | '。' | '、' | '\n') {
            joined = false;
        }
    }
}

fn classify(word: &str) -> Option<Class> {
    if word.starts_with(is_han) {
        Some(Class::Han)
    } else if PARTICLES.contains(&word) {
        Some(Class::Particle)
    } else {
        let is_letter = word.len() == 1 && word.starts_with(char::is_alphabetic);
        (!is_letter && !STOP_WORDS.contains(word)).then_some(Class::Word)
    }
}

fn stem(word: &str) -> String {
    let stem = Stemmer::create(Algorithm::English).stem(word);
    FAMILIES.get(stem.as_ref()).cloned().unwrap_or_else(|| stem.into_owned())
}

fn key_of(stem: &str) -> Key {
    let mut hasher = DefaultHasher::new();
    hasher.write(stem.as_bytes());
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_of_a_word_are_one_term() {
        assert_eq!(terms("Who is liable for the deliveries?"), terms("LIABILITY, delivered"));
        assert_eq!(terms("licence"), terms("ｌｉｃｅｎｓｅｓ"));
    }

    #[test]
    fn chinese_is_read_in_pairs_that_stop_at_punctuation() {
        assert_eq!(terms("违约金，30日内"), ["违约", "约金", "30", "日内"]);
    }
}
