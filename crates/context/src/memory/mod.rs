//! A session's conversation, prepared once so that each request can choose from it quickly.

mod correction;
mod rewrite;
mod statement;
mod summary;

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

pub use rewrite::Rejection;
pub use statement::remembered;
pub use summary::{Author, Line, Section, Summary};

use crate::Time;
use crate::tokens::rough;
use correction::Corrections;
use statement::{revises, sentences};

/// Older exchanges than this are retired: only relevance to the question brings one back.
pub const WORKING_SET: usize = 50;
const HALF_LIFE: f32 = 24.0 * 3600.0;
const MOST_RECALLED: usize = 3;

/// Splits text into the words that carry its meaning.
pub type Terms = fn(&str) -> Vec<String>;

#[derive(Debug, Clone, PartialEq)]
pub struct Exchange {
    pub id: String,
    pub at: Time,
    pub question: String,
    pub answer: String,
    /// The answer had no verified quote behind it.
    pub open: bool,
}

pub struct Memory {
    exchanges: Vec<Exchange>,
    positions: HashMap<String, usize>,
    /// For each term, the exchanges that hold it and how much it counts in each.
    postings: HashMap<String, Vec<(usize, f32)>>,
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
        let mut postings: HashMap<String, Vec<(usize, f32)>> = HashMap::new();
        for (index, exchange) in exchanges.iter().enumerate() {
            // What the user stated is worth more than what they asked or were told.
            let said = sentences(&exchange.question)
                .map(|s| (s, if statement::is_question(s) { 0.6 } else { 1.0 }));
            for (text, weight) in said.chain([(exchange.answer.as_str(), 0.5)]) {
                for term in terms(text) {
                    let list = postings.entry(term).or_default();
                    match list.last_mut().filter(|last| last.0 == index) {
                        Some(last) => last.1 = last.1.max(weight),
                        None => list.push((index, weight)),
                    }
                }
            }
        }
        let older = &exchanges[..exchanges.len().saturating_sub(window)];
        let stored = stored.filter(|summary| summary.stands_on(older)).unwrap_or_default();
        Memory {
            positions: exchanges.iter().enumerate().map(|(i, e)| (e.id.clone(), i)).collect(),
            corrections: Corrections::new(&exchanges, terms),
            rewritten: stored.covers.len(),
            summary: stored.extended(older, terms),
            postings,
            exchanges,
            terms,
        }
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
        let mut scores: HashMap<usize, f32> = HashMap::new();
        let lists = asked.iter().filter_map(|term| self.postings.get(term));
        // A word that runs through the whole conversation points at no one exchange, unless the
        // user stated it there.
        for list in lists {
            let common = list.len() > (self.len() / 3).max(3);
            let rarity = (1.0 + self.len() as f32 / list.len() as f32).ln();
            let older = list.iter().take_while(|(index, _)| *index < self.recent().start);
            let stated = older.clone().filter(|(_, weight)| *weight >= 1.0).count();
            for &(index, weight) in
                older.filter(|(_, weight)| !common || (*weight >= 1.0 && stated <= 3))
            {
                *scores.entry(index).or_default() += rarity * weight;
            }
        }
        let aged = |(index, score): (usize, f32)| {
            (score * (0.8 + 0.2 * self.decay(self.exchanges[index].at)), index)
        };
        let mut ranked: Vec<_> = scores.into_iter().map(aged).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let bar = ranked.first().map_or(0.0, |best| best.0 * 0.4);
        ranked
            .iter()
            .take_while(|(score, _)| *score >= bar)
            .take(MOST_RECALLED)
            .map(|r| r.1)
            .collect()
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

fn decay(at: Time, latest: Time) -> f32 {
    0.5f32.powf(latest.saturating_sub(at) as f32 / HALF_LIFE)
}
