//! A session's conversation, prepared once so that each request can choose from it quickly.

mod correction;
mod exchange;
mod relevance;
mod rewrite;
mod statement;
mod summary;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use proviso_text::typed_sentences as sentences;

pub use exchange::{Exchange, Terms};
pub use relevance::RecallWeights;
pub use rewrite::Rejection;
pub use statement::remembered;
pub use summary::{Author, Line, Section, Summary};

use crate::Time;
use crate::tokens::rough;
use correction::Corrections;
use exchange::decay;
use relevance::Relevance;
use statement::revises;

/// Older exchanges than this are retired: only relevance to the question brings one back.
pub const WORKING_SET: usize = 50;

pub struct Memory {
    exchanges: Vec<Exchange>,
    positions: HashMap<String, usize>,
    relevance: Relevance,
    corrections: Corrections,
    /// Covers exactly the exchanges before the recent window.
    summary: Summary,
    /// How many of those a model's summary covers.
    rewritten: usize,
    terms: Terms,
}

impl Memory {
    /// `stored` is a model's summary. It is used only if the exchanges under it are unchanged.
    pub fn new(
        exchanges: Vec<Exchange>,
        window: usize,
        stored: Option<Summary>,
        terms: Terms,
    ) -> Memory {
        let older = &exchanges[..exchanges.len().saturating_sub(window)];
        let stored = stored.filter(|summary| summary.stands_on(older)).unwrap_or_default();
        Memory {
            positions: exchanges.iter().enumerate().map(|(i, e)| (e.id.clone(), i)).collect(),
            corrections: Corrections::new(&exchanges, terms),
            rewritten: stored.covers.len(),
            summary: stored.extended(older, terms),
            relevance: Relevance::new(&exchanges, terms),
            exchanges,
            terms,
        }
    }

    pub fn with_weights(mut self, weights: RecallWeights) -> Memory {
        self.relevance.weights = weights;
        self
    }

    pub fn exchanges(&self) -> &[Exchange] {
        &self.exchanges
    }

    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    pub(crate) fn len(&self) -> usize {
        self.exchanges.len()
    }

    pub(crate) fn exchange(&self, index: usize) -> &Exchange {
        &self.exchanges[index]
    }

    pub(crate) fn recent(&self) -> Range<usize> {
        self.summary.covers.len()..self.len()
    }

    pub(crate) fn terms(&self, text: &str) -> BTreeSet<String> {
        (self.terms)(text).into_iter().collect()
    }

    /// Measured back from the latest turn, not from now, so time away costs nothing.
    pub(crate) fn decay(&self, at: Time) -> f32 {
        decay(at, self.exchanges.last().map_or(at, |latest| latest.at))
    }

    pub(crate) fn importance(&self, line: &Line) -> f32 {
        line.weight * self.decay(line.at)
    }

    /// The earliest exchange that a line of the summary may speak for.
    pub(crate) fn origin(&self, line: &Line) -> usize {
        line.turns.iter().filter_map(|id| self.positions.get(id).copied()).min().unwrap_or(0)
    }

    pub(crate) fn corrections(&self, index: usize) -> BTreeSet<usize> {
        self.corrections.of(index)
    }

    /// Newest first.
    pub(crate) fn corrections_since(&self, at: Time) -> Vec<usize> {
        let first = self.exchanges.partition_point(|exchange| exchange.at < at);
        self.corrections.from(first).into_iter().rev().collect()
    }

    pub(crate) fn corrects_itself(&self, index: usize) -> bool {
        sentences(&self.exchanges[index].question).skip(1).any(|s| revises(s).is_some())
    }

    /// The exchanges before the recent window that bear on these terms, best first.
    pub(crate) fn relevant(&self, asked: &BTreeSet<String>) -> Vec<usize> {
        self.relevance
            .best(asked, self.recent().start, |index| self.decay(self.exchanges[index].at))
    }

    /// The summary's lines with their positions: those about the question, then the weightiest.
    pub(crate) fn summary_by_rank(&self, asked: &BTreeSet<String>) -> Vec<(usize, &Line)> {
        let rank = |line: &Line| {
            self.terms(&line.text).intersection(asked).count() as f32 + self.importance(line)
        };
        let mut lines: Vec<_> =
            self.summary.lines.iter().enumerate().map(|(i, l)| (rank(l), i, l)).collect();
        lines.sort_by(|a, b| b.0.total_cmp(&a.0));
        lines.into_iter().map(|(_, position, line)| (position, line)).collect()
    }

    /// Whole sentences up to about `limit`, those nearest the question first. In the user's own
    /// words, a correction is kept whatever it costs.
    pub(crate) fn abridge(
        &self,
        text: &str,
        asked: &BTreeSet<String>,
        limit: u32,
        by_user: bool,
    ) -> String {
        if rough(text) <= limit {
            return text.to_owned();
        }
        let all: Vec<_> = sentences(text).collect();
        let corrects =
            |i: usize| by_user && all[i.saturating_sub(1)..=i].iter().any(|s| revises(s).is_some());
        let mut order: Vec<_> = (0..all.len()).collect();
        order.sort_by_cached_key(|&i| {
            (std::cmp::Reverse(self.terms(all[i]).intersection(asked).count()), i)
        });
        let mut room = limit;
        let mut keep: Vec<_> = (0..all.len()).map(corrects).collect();
        for (rank, i) in order.into_iter().enumerate() {
            let size = rough(all[i]);
            // The best sentence may run over, since half a sentence can say the opposite.
            if size <= room || (rank == 0 && size <= 2 * limit) {
                room = room.saturating_sub(size);
                keep[i] = true;
            }
        }
        let mut kept: Vec<_> =
            all.iter().zip(keep).map(|(s, keep)| if keep { *s } else { "[…]" }).collect();
        kept.dedup();
        kept.join(" ")
    }
}
