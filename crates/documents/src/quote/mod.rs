//! Quote checking: which parts of an answer claim to be the document's words, and whether they are.

mod edges;
mod index;
mod marks;
mod standing;

use std::ops::Range;

use proviso_text::{is_han, is_wide};

pub use edges::whole_words;
pub use marks::quotations;
pub use standing::QuoteIndex;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Quotation {
    /// In the answer, marks included.
    pub span: Range<usize>,
    /// Without marks or markup.
    pub text: String,
}

/// The words and the Chinese characters in `text`.
fn count(text: &str) -> (usize, usize) {
    let words = text
        .split(|c: char| c.is_whitespace() || is_wide(c))
        .filter(|word| word.contains(char::is_alphanumeric));
    (words.count(), text.chars().filter(|c| is_han(*c)).count())
}

/// In Chinese characters, with a word as two.
fn length(text: &str) -> usize {
    let (words, characters) = count(text);
    words * 2 + characters
}
