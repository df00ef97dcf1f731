//! One document, made ready for search: its passages, headings, keywords and vectors.

mod embedded;
mod passages;
mod postings;
mod vectors;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use proviso_documents::Document;
use proviso_text::is_han;

use crate::citation::{self, Citation, Numbers};
use crate::models::model::Embedder;
use crate::words::Lexer;
pub(crate) use passages::{Bond, Passage};
pub(crate) use postings::{Field, Postings};
pub(crate) use vectors::Vectors;

/// A clause's heading or a defined term, and the passages that stand under it.
pub(crate) struct Heading {
    pub passages: Range<usize>,
    pub is_term: bool,
}

pub struct Index {
    document: Arc<Document>,
    pub(crate) passages: Vec<Passage>,
    pub(crate) passage_words: Postings,
    pub(crate) headings: Vec<Heading>,
    pub(crate) heading_words: Postings,
    pub(crate) is_chinese: bool,
    /// For each clause, where its last descendant ends.
    ends: Vec<usize>,
    numbers: OnceLock<Vec<(Citation, usize)>>,
    citations: OnceLock<Vec<(Citation, usize)>>,
    vectors: [OnceLock<Vectors>; Embedder::ALL.len()],
}

impl Index {
    pub fn new(document: Arc<Document>) -> Index {
        let passages = passages::cut(&document);
        let mut ends: Vec<_> = document.clauses.iter().map(|clause| clause.span.end).collect();
        for (child, clause) in document.clauses.iter().enumerate().rev() {
            if let Some(parent) = clause.parent {
                ends[parent] = ends[parent].max(ends[child]);
            }
        }

        let clauses = document.clauses.iter().zip(&ends);
        let titled =
            clauses.filter_map(|(c, &end)| Some((c.heading.as_ref()?, c.span.start..end, false)));
        let defined = document.terms.iter().map(|term| {
            let opens_list = document.text[term.span.clone()].trim_end().ends_with([':', '：']);
            let end = if opens_list { ends[term.clause] } else { term.span.end };
            (&term.name, term.span.start..end, true)
        });
        let (names, headings): (Vec<_>, Vec<_>) = titled
            .chain(defined)
            .map(|(name, span, is_term)| {
                (name, Heading { passages: overlapping(&passages, &span), is_term })
            })
            .unzip();

        let mut lexer = Lexer::default();
        let texts = passages.iter().map(|passage| &document.text[passage.span.clone()]);
        let han = document.text.chars().filter(|&c| is_han(c)).count();
        Index {
            passage_words: Postings::new(texts.map(|text| lexer.tokens(text))),
            heading_words: Postings::new(names.iter().map(|name| lexer.tokens(name))),
            // A bilingual contract counts; an English one with a Chinese address does not.
            is_chinese: han * 40 > document.text.len(),
            passages,
            headings,
            ends,
            document,
            numbers: OnceLock::new(),
            citations: OnceLock::new(),
            vectors: Default::default(),
        }
    }

    pub fn document(&self) -> &Arc<Document> {
        &self.document
    }

    /// Every passage in order. Together they hold all the text but tables of contents.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        self.passages.iter().map(|passage| passage.span.clone())
    }

    pub(crate) fn text(&self, passage: usize) -> &str {
        &self.document.text[self.passages[passage].span.clone()]
    }

    pub(crate) fn passages_in(&self, span: &Range<usize>) -> Range<usize> {
        overlapping(&self.passages, span)
    }

    /// The passages of a clause and of all below it.
    pub(crate) fn passages_under(&self, clause: usize) -> Range<usize> {
        self.passages_in(&(self.document.clauses[clause].span.start..self.ends[clause]))
    }

    /// The text of the clause with this number, if there is one.
    pub(crate) fn locate(&self, citation: &Citation) -> Option<Range<usize>> {
        citation::locate(&self.document, self.numbers(), citation)
    }

    /// The number of each numbered clause, with the clause.
    pub(crate) fn numbers(&self) -> &Numbers {
        self.numbers.get_or_init(|| {
            let clauses = self.document.clauses.iter().enumerate();
            clauses.filter_map(|(at, c)| Some((Citation::of(c.number.as_ref()?)?, at))).collect()
        })
    }

    /// Each clause number that the text cites, with the passage that cites it.
    pub(crate) fn citations(&self) -> &[(Citation, usize)] {
        self.citations.get_or_init(|| {
            let cited = |at| citation::find(self.text(at)).into_iter().map(move |(_, c)| (c, at));
            (0..self.passages.len()).flat_map(cited).collect()
        })
    }
}

fn overlapping(passages: &[Passage], span: &Range<usize>) -> Range<usize> {
    let start = passages.partition_point(|passage| passage.span.end <= span.start);
    start..passages.partition_point(|passage| passage.span.start < span.end).max(start)
}
