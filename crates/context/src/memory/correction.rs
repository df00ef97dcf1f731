//! Which later messages correct which earlier ones.
//!
//! When in doubt a message counts as a correction: that costs a few tokens, while a missed one
//! sends the model a decision that the user has withdrawn.

use std::collections::{BTreeSet, HashMap};

use proviso_text::{numeral, regex, typed_sentences as sentences};

use super::exchange::{Exchange, Terms};
use super::statement::{Revision, is_question, revises};

/// A subject that more messages than this share is the conversation's, and links none of them.
const MOST_ON_A_SUBJECT: usize = 6;

pub(super) struct Corrections {
    /// Exchanges that may correct anything before them.
    sweeping: BTreeSet<usize>,
    /// For each exchange, the later ones that return to its subject.
    direct: Vec<Vec<usize>>,
}

impl Corrections {
    pub fn new(exchanges: &[Exchange], terms: Terms) -> Corrections {
        let mut sweeping = BTreeSet::new();
        let mut direct = vec![Vec::new(); exchanges.len()];
        let mut stated: HashMap<String, Vec<usize>> = HashMap::new();
        let mut sizes = Vec::new();
        for (index, exchange) in exchanges.iter().enumerate() {
            let revision = sentences(&exchange.question).filter_map(revises).max();
            let said =
                sentences(&exchange.question).filter(|s| !is_question(s) || revises(s).is_some());
            let words: BTreeSet<_> =
                said.flat_map(terms).filter(|t| !t.starts_with(char::is_numeric)).collect();
            let mut shared: HashMap<usize, usize> = HashMap::new();
            let subjects = words.iter().filter_map(|word| stated.get(word));
            for &earlier in subjects.filter(|list| list.len() <= MOST_ON_A_SUBJECT).flatten() {
                *shared.entry(earlier).or_default() += 1;
            }
            for (earlier, count) in shared {
                // Saying much the same thing again, with another value, needs no cue.
                if revision.is_some() || 2 * count >= words.len().max(sizes[earlier]) {
                    direct[earlier].push(index);
                }
            }
            // "Can we go with 45,000?" just after a sum was stated.
            let has_figure = |exchange: &Exchange| exchange.question.contains(char::is_numeric);
            let counters = index > 0 && has_figure(exchange) && has_figure(&exchanges[index - 1]);
            match revision.or((counters && words.is_empty()).then_some(Revision::Related)) {
                Some(Revision::Anything) => sweeping.extend([index]),
                Some(Revision::Related) if index > 0 && sizes[index - 1] > 0 => {
                    direct[index - 1].push(index)
                }
                _ => {}
            }
            sizes.push(words.len());
            for word in words {
                stated.entry(word).or_default().push(index);
            }
        }
        let mut corrections = Corrections { sweeping, direct };
        corrections.unlink_series(exchanges);
        corrections
    }

    /// Many messages that differ only in their numbers list things, or restate one thing. Either way
    /// the last speaks for them all, so one message is owed and not dozens.
    fn unlink_series(&mut self, exchanges: &[Exchange]) {
        let wording = |exchange: &Exchange| {
            exchange.question.replace(|c: char| !c.is_alphabetic() || numeral::is_chinese(c), "")
        };
        let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, exchange) in exchanges.iter().enumerate() {
            alike.entry(wording(exchange)).or_default().push(index);
        }
        let mut last_of = HashMap::new();
        for series in alike.values().filter(|series| series.len() > MOST_ON_A_SUBJECT) {
            if let Some((&last, before)) = series.split_last() {
                last_of.extend(before.iter().map(|&index| (index, last)));
            }
        }

        let figures = |index: usize| -> Vec<&str> {
            let found = regex!(r"\d+(?:[.,]\d+)*").find_iter(&exchanges[index].question);
            found.map(|figure| figure.as_str()).collect()
        };
        // "Lot 3 now costs 500" still corrects what was said of lot 3.
        let shares_label = |earlier: usize, later: usize| matches!(figures(later)[..], [label, _, ..] if figures(earlier).contains(&label));
        for (earlier, links) in self.direct.iter_mut().enumerate() {
            for later in links.iter_mut().filter(|later| !shares_label(earlier, **later)) {
                *later = last_of.get(later).copied().unwrap_or(*later);
            }
        }
        self.sweeping.retain(|index| !last_of.contains_key(index));
    }

    /// Everything that must go with the exchange at `index`.
    pub fn of(&self, index: usize) -> BTreeSet<usize> {
        let direct = self.direct.get(index).into_iter().flatten();
        self.closed(self.sweeping.range(index + 1..).chain(direct).copied().collect())
    }

    /// Everything that must go with a pin made just before the exchange at `first`.
    pub fn from(&self, first: usize) -> BTreeSet<usize> {
        let direct = self.direct.get(first).into_iter().flatten();
        self.closed(self.sweeping.range(first..).chain(direct).copied().collect())
    }

    /// A correction can itself be corrected.
    fn closed(&self, mut waiting: Vec<usize>) -> BTreeSet<usize> {
        let mut all = BTreeSet::new();
        while let Some(index) = waiting.pop() {
            if all.insert(index) {
                waiting.extend(&self.direct[index]);
            }
        }
        all
    }
}
