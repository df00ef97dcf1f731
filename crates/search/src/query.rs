//! What search is asked: a question, the conversation before it, and the documents.

use std::ops::Range;

use proviso_text::head;

use crate::index::Index;

/// Bytes of a question, selection or answer that are read. More only blurs the search.
const LONGEST_TEXT: usize = 2000;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    /// The file's name.
    pub name: &'a str,
    pub index: &'a Index,
}

pub struct Earlier<'a> {
    pub question: &'a str,
    pub answer: &'a str,
    /// What that answer cited, else its best passages, each with the number of its source.
    pub drew_on: Vec<(usize, Range<usize>)>,
}

#[derive(Default)]
pub struct Query<'a> {
    pub question: &'a str,
    pub selection: Option<&'a str>,
    /// Oldest first.
    pub earlier: &'a [Earlier<'a>],
    /// The source that is open in the viewer.
    pub viewing: Option<usize>,
    /// Only the question's own words may leave a source out, not the conversation so far.
    pub is_exhaustive: bool,
}

pub(crate) fn clip(text: &str) -> &str {
    head(text, LONGEST_TEXT)
}
