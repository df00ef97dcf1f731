//! A question and documents become ranked passages. Knows nothing of sessions, budgets or storage.
//!
//! [`Index`] prepares one document, [`Models`] adds meaning to its keywords, and [`rank`] answers a
//! [`Query`] over any number of them.

mod index;
mod models;
mod question;
mod rank;
mod words;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use index::Index;
pub use models::{Model, ModelError, Models, model_for};
pub use rank::{best_sentence, rank};
pub use words::terms;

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

#[derive(Debug, Default)]
pub struct Ranking {
    /// The sources that the question is about.
    pub scope: Vec<usize>,
    /// In the order in which to spend the budget. They never overlap.
    pub hits: Vec<Hit>,
    /// Clause numbers that the question cites and no source in scope has, as they were typed.
    pub unknown_numbers: Vec<String>,
    /// Every source in scope was searched by meaning as well as by keyword.
    pub semantic: bool,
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
    Definition,
    CrossReference,
    Amendment,
    FollowUp,
}
