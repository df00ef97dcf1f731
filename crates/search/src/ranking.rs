//! What search finds.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Debug, Default)]
pub struct Ranking {
    /// The sources that the question is about.
    pub scope: Vec<usize>,
    /// In the order in which to spend the budget. They never overlap.
    pub hits: Vec<Hit>,
    /// Clause numbers that the question cites and no source in scope has, as they were typed.
    pub unknown_numbers: Vec<String>,
    /// Contracts that the question names and that are not attached, as they were typed. No other
    /// document stands in for one, so the scope may be empty.
    pub unknown_documents: Vec<String>,
    /// The clauses asked for by number: the source of each, and its text there.
    pub asked_by_number: Vec<(usize, Range<usize>)>,
    /// Every source in scope was searched by meaning as well as by keyword.
    pub semantic: bool,
    /// The question is about each of the sources in scope, and no one of them can answer it.
    pub is_of_each: bool,
}

impl Ranking {
    /// All that the question asks for is a contract or a clause that is not there.
    pub fn asks_for_what_is_missing(&self) -> bool {
        self.hits.is_empty() && self.unknown_numbers.len() + self.unknown_documents.len() > 0
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Hit {
    pub source: usize,
    pub span: Range<usize>,
    /// Comparable only within one ranking.
    pub score: f32,
    pub why: Why,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    Match,
    AskedByNumber,
    LeadIn,
    Continuation,
    Exception,
    Definition,
    CrossReference,
    Amendment,
    FollowUp,
}
