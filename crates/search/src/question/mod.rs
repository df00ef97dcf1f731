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

/// `text` with spaces in place of `spans`.
pub(crate) fn blank(text: &str, spans: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut text = text.to_owned();
    for span in spans {
        text.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    text
}

/// Reads "second" or "2nd".
fn ordinal(word: &str) -> Option<u32> {
    proviso_text::numeral::ordinal(word)
        .or_else(|| word.trim_end_matches(char::is_alphabetic).parse().ok())
}
