//! Asks a model for a better summary, and accepts it only if it loses and invents nothing.

use std::collections::BTreeSet;

use super::statement::{is_question, specifics, weight};
use super::summary::SIZE_CAP;
use super::{Author, Line, Memory, Section, Summary};
use crate::tokens::rough;

/// A model is asked once for this many exchanges that leave the recent window.
const BATCH: usize = 5;
/// How much of each message the model is shown, in rough tokens.
const SHOWN: u32 = 40;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Rejection {
    #[error("it is not in the fixed form")]
    Form,
    #[error("it is too long")]
    TooLong,
    #[error("it loses “{0}”")]
    Loses(String),
    #[error("it invents “{0}”")]
    Invents(String),
}

impl Memory {
    /// What to give the summariser, when one is due.
    pub fn to_summarise(&self) -> Option<String> {
        let covered = self.summary.covers.len();
        if covered == self.rewritten || !covered.is_multiple_of(BATCH) {
            return None;
        }
        let mut shown: BTreeSet<_> = (covered - BATCH..covered).collect();
        // The summariser is a model too: it never sees a statement without its correction.
        let origins: Vec<_> = self.summary.lines.iter().map(|line| self.origin(line)).collect();
        shown.extend(origins.iter().filter(|&&index| self.corrects_itself(index)));
        let corrected: Vec<_> = origins.into_iter().chain(shown.iter().copied()).collect();
        shown.extend(corrected.into_iter().flat_map(|index| self.corrections(index)));

        let lines = self.summary.lines.iter().map(|l| format!("{}: {}", l.section.label(), l.text));
        let said = shown.into_iter().map(|index| {
            let (exchange, any) = (self.exchange(index), &BTreeSet::new());
            let question = self.abridge(&exchange.question, any, SHOWN, true);
            format!(
                "User: {question}\nAssistant: {}",
                self.abridge(&exchange.answer, any, SHOWN, false)
            )
        });
        Some(lines.chain(said).collect::<Vec<_>>().join("\n"))
    }

    /// Checks a model's `reply` to `source`, the text from [`Memory::to_summarise`].
    pub fn accept(&self, source: &str, reply: &str) -> Result<Summary, Rejection> {
        let written = parse(reply).ok_or(Rejection::Form)?;
        let text = written.iter().map(|(_, text)| *text).collect::<Vec<_>>().join("\n");
        if rough(&text) > SIZE_CAP {
            return Err(Rejection::TooLong);
        }
        if let Some(invented) = missing(&text, source) {
            return Err(Rejection::Invents(invented));
        }
        let words = self.terms(&text);
        let stated = self.summary.lines.iter().filter(|line| !is_question(&line.text));
        for line in stated {
            let own = self.terms(&line.text);
            let dropped = 2 * own.intersection(&words).count() < own.len();
            if let Some(lost) = missing(&line.text, &text).or(dropped.then(|| line.text.clone())) {
                return Err(Rejection::Loses(lost));
            }
        }
        // Names in Chinese have no capital to give them away, so unfamiliar wording counts too.
        let known = self.terms(source);
        let strange = |text: &str| {
            let own = self.terms(text);
            3 * own.intersection(&known).count() < own.len()
        };
        if let Some((_, text)) =
            written.iter().find(|(s, text)| *s == Section::Fact && strange(text))
        {
            return Err(Rejection::Invents((*text).to_owned()));
        }
        let mut lines: Vec<_> =
            written.into_iter().map(|(section, text)| self.line(section, text)).collect();
        lines.sort_by_key(|line| line.section);
        Ok(Summary { lines, author: Author::Model, ..self.summary.clone() })
    }

    /// A line's sources are the exchanges that first and last used its rarest words.
    fn line(&self, section: Section, text: &str) -> Line {
        let covered = self.summary.covers.len();
        let words = self.terms(text);
        let rare = words.iter().flat_map(|word| self.relevance.holding_rare(word));
        let mut sources: BTreeSet<_> = rare.filter(|&index| index < covered).collect();
        if sources.is_empty() {
            sources.extend([0, covered.saturating_sub(1)]);
        }
        let exchanges = sources.iter().filter_map(|&index| self.exchanges.get(index));
        Line {
            section,
            text: text.to_owned(),
            turns: exchanges.clone().map(|exchange| exchange.id.clone()).collect(),
            at: exchanges.map(|exchange| exchange.at).max().unwrap_or_default(),
            weight: if section == Section::Goal { 1.0 } else { weight(text) },
        }
    }
}

/// A figure, date or name of `text` that `other` lacks.
fn missing(text: &str, other: &str) -> Option<String> {
    let (figures, lower) = (specifics(other), other.to_lowercase());
    specifics(text).into_iter().find(|specific| {
        !figures.contains(specific)
            && (specific.starts_with(char::is_numeric) || !lower.contains(specific))
    })
}

fn parse(reply: &str) -> Option<Vec<(Section, &str)>> {
    let (mut section, mut lines) = (None, Vec::new());
    for line in reply.lines() {
        let mut text = line.trim_matches(|c: char| c.is_whitespace() || "-*#•".contains(c));
        let (head, rest) = text.split_once([':', '：']).unwrap_or((text, ""));
        let named = match head.trim_matches('*').to_lowercase().as_str() {
            "goal" | "目标" => Some(Section::Goal),
            "facts" | "confirmed" | "事实" => Some(Section::Fact),
            "open" | "open questions" | "待解决" => Some(Section::Open),
            _ => None,
        };
        if named.is_some() {
            (section, text) = (named, rest.trim_matches(['*', ' ']));
        }
        let empty = ["", "none", "无"]
            .contains(&text.trim_end_matches(['.', '。']).to_lowercase().as_str());
        lines.extend(section.filter(|_| !empty).map(|section| (section, text)));
    }
    lines.iter().any(|(section, _)| *section == Section::Goal).then_some(lines)
}
