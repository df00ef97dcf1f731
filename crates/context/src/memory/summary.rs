//! The rolling summary, and the way to make one from extracts with no model at all.

use std::collections::BTreeSet;

use proviso_text::typed_sentences as sentences;
use serde::{Deserialize, Serialize};

use super::exchange::{Exchange, Terms, decay};
use super::statement::{is_question, weight};
use crate::Time;
use crate::tokens::rough;

/// In rough tokens.
pub(super) const SIZE_CAP: u32 = 400;
const LONGEST_LINE: u32 = 100;
const MOST_OPEN: usize = 2;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Summary {
    pub lines: Vec<Line>,
    /// The ids of the turns that it stands for, oldest first.
    pub covers: Vec<String>,
    pub author: Author,
    /// A hash of those turns' text, which changes when a document that they drew on does.
    pub basis: String,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    #[default]
    Extracts,
    Model,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Line {
    pub section: Section,
    pub text: String,
    pub turns: Vec<String>,
    pub at: Time,
    pub weight: f32,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "snake_case")]
pub enum Section {
    Goal,
    Fact,
    Open,
}

impl Section {
    pub fn label(self) -> &'static str {
        match self {
            Section::Goal => "Goal",
            Section::Fact => "Confirmed",
            Section::Open => "Open",
        }
    }
}

impl Summary {
    pub(super) fn stands_on(&self, older: &[Exchange]) -> bool {
        older.get(..self.covers.len()).is_some_and(|covered| basis(covered) == self.basis)
    }

    /// Adds the user's own sentences from those of `older` that it does not cover yet.
    pub(super) fn extended(mut self, older: &[Exchange], terms: Terms) -> Summary {
        let words = |text: &str| -> BTreeSet<String> {
            terms(text).into_iter().filter(|term| !term.starts_with(char::is_numeric)).collect()
        };
        let mut lines: Vec<_> =
            self.lines.drain(..).map(|line| (words(&line.text), line)).collect();
        for exchange in &older[self.covers.len()..] {
            for text in sentences(&exchange.question).flat_map(clauses) {
                let (words, first) = (words(text), lines.is_empty());
                let (section, mut weight) = match is_question(text) {
                    _ if words.len() < 2 && weight(text) < 0.5 => continue,
                    _ if first => (Section::Goal, 1.0),
                    false => (Section::Fact, weight(text)),
                    true if exchange.open => (Section::Open, 0.2),
                    true => continue,
                };
                // The tenth remark of a kind tells less than the first of another.
                let alike = |other: &BTreeSet<String>| {
                    3 * other.intersection(&words).count() >= 2 * other.len().max(words.len())
                };
                weight /= 1.0 + lines.iter().filter(|(other, _)| alike(other)).count() as f32;
                lines.retain(|(_, line)| line.text != text || line.section == Section::Goal);
                let turns = vec![exchange.id.clone()];
                lines.push((
                    words,
                    Line { section, text: text.to_owned(), turns, at: exchange.at, weight },
                ));
                trim(&mut lines, exchange.at);
            }
            self.covers.push(exchange.id.clone());
        }
        self.lines = lines.into_iter().map(|(_, line)| line).collect();
        self.lines.sort_by_key(|line| line.section);
        Summary { basis: basis(older), ..self }
    }
}

/// A sentence too long for a line is taken clause by clause.
fn clauses(sentence: &str) -> impl Iterator<Item = &str> {
    let long = rough(sentence) > LONGEST_LINE;
    let parts = sentence.split_inclusive(move |c| long && matches!(c, ';' | '；' | '，'));
    parts.map(str::trim).filter(|part| rough(part) <= LONGEST_LINE)
}

fn trim<T>(lines: &mut Vec<(T, Line)>, latest: Time) {
    let open: Vec<_> = (0..lines.len()).filter(|&i| lines[i].1.section == Section::Open).collect();
    if open.len() > MOST_OPEN {
        lines.remove(open[0]);
    }
    while lines.iter().map(|(_, line)| rough(&line.text)).sum::<u32>() > SIZE_CAP {
        // Minutes of age must not decide between equals: the earlier one set the scene, and stays.
        let worth = |line: &Line| (line.weight * decay(line.at, latest) * 50.0).round() as u32;
        let others = (0..lines.len()).rev().filter(|&i| lines[i].1.section != Section::Goal);
        let Some(least) = others.min_by_key(|&i| worth(&lines[i].1)) else { break };
        lines.remove(least);
    }
}

fn basis(exchanges: &[Exchange]) -> String {
    let mut hasher = blake3::Hasher::new();
    for text in exchanges.iter().flat_map(|e| [&e.id, &e.question, &e.answer]) {
        hasher.update(text.as_bytes()).update(&[0]);
    }
    hasher.finalize().to_hex().to_string()
}
