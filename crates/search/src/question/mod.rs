//! Reading a question: its keywords, the clauses and documents it names, and what it leans on.

pub(crate) mod citation;
mod concepts;
pub(crate) mod cues;
mod keywords;
mod names;
mod periods;
mod scope;

use std::ops::Range;

pub(crate) use keywords::Keywords;
pub(crate) use scope::{Scope, amends};

/// Compiles a pattern on first use.
macro_rules! pattern {
    ($pattern:expr) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| regex::Regex::new(&$pattern).expect("a literal pattern"));
        &*PATTERN
    }};
}
pub(crate) use pattern;

/// `text` with spaces in place of `spans`.
pub(crate) fn blank(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut text = text.to_owned();
    for span in spans {
        text.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    text
}

/// Reads "585" or "五百八十五".
fn number(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| {
        let (mut total, mut digit) = (0u32, 0u32);
        for c in text.chars() {
            let place = |set: &str| set.chars().position(|known| known == c).map(|at| at as u32);
            match place("十百千") {
                Some(power) => {
                    total = total.checked_add(
                        std::mem::take(&mut digit).max(1).checked_mul(10u32.pow(power + 1))?,
                    )?
                }
                None => {
                    digit = digit
                        .checked_mul(10)?
                        .checked_add(place("零一二三四五六七八九").or(place("〇壹两"))?)?
                }
            }
        }
        total.checked_add(digit)
    })
}

/// Reads "second" or "2nd".
fn ordinal(word: &str) -> Option<u32> {
    proviso_documents::ordinal(word)
        .or_else(|| word.trim_end_matches(char::is_alphabetic).parse().ok())
}
