//! Slips of drafting that code can be sure of. Each kind has a file, and keeps quiet when in doubt.

mod blanks;
mod empty;
mod figures;
mod numbering;
mod printed;
mod references;

use std::ops::Range;

use proviso_documents::Document;
use proviso_text::{head, regex, sentences, tail};
use serde::Serialize;

/// How much of its sentence a quote keeps on either side of a slip, in bytes.
const QUOTE_REACH: usize = 120;
const SHORTEST_QUOTE: usize = 24;

/// Both spans are byte ranges of the document's text.
#[derive(Debug, Clone, PartialEq)]
pub struct Slip {
    pub fault: Fault,
    /// The words at fault.
    pub span: Range<usize>,
    /// Those words, with enough around them to be recognised.
    pub quote: Range<usize>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    /// A placeholder that a form uses throughout is reported at the first of its `times` alone.
    Blank {
        times: usize,
    },
    NoSuchClause {
        number: String,
    },
    /// Reported at the first reference alone.
    NoSuchSchedule {
        name: String,
    },
    /// What Word prints for a reference whose target was deleted.
    BrokenField,
    FiguresDisagree {
        in_words: f64,
        in_figures: f64,
    },
    SkippedNumber {
        number: String,
        after: String,
    },
    RepeatedNumber {
        number: String,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum SlipKind {
    Blank,
    DeadReference,
    FiguresDisagree,
    Numbering,
}

impl Fault {
    pub fn kind(&self) -> SlipKind {
        match self {
            Fault::Blank { .. } => SlipKind::Blank,
            Fault::NoSuchClause { .. } | Fault::NoSuchSchedule { .. } | Fault::BrokenField => {
                SlipKind::DeadReference
            }
            Fault::FiguresDisagree { .. } => SlipKind::FiguresDisagree,
            Fault::SkippedNumber { .. } | Fault::RepeatedNumber { .. } => SlipKind::Numbering,
        }
    }

    /// Whether it says that something is nowhere in the document.
    fn is_absence(&self) -> bool {
        matches!(
            self,
            Fault::NoSuchClause { .. } | Fault::NoSuchSchedule { .. } | Fault::SkippedNumber { .. }
        )
    }
}

/// A fault, and the words that have it.
type Finding = (Range<usize>, Fault);

/// In the order of the text. Where a page could not be read, nothing is said to be missing.
pub fn slips(document: &Document) -> Vec<Slip> {
    let text = document.text_in_force();
    let printed = printed::Printed::new(&document.text);
    let mut found = blanks::find(document, &text);
    found.extend(references::find(document, &text, &printed));
    found.extend(figures::find(&text));
    found.extend(numbering::find(document, &printed));
    if !document.unread_pages().is_empty() {
        found.retain(|(_, fault)| !fault.is_absence());
    }
    found.sort_by_key(|(span, _)| span.start);
    let slip = |(span, fault)| Slip { quote: quote(&document.text, &span), span, fault };
    found.into_iter().map(slip).collect()
}

pub(crate) fn figures_disagree(text: &str) -> bool {
    !figures::find(text).is_empty()
}

/// The sentence around `span`, or as many of its whole words as are near.
fn quote(text: &str, span: &Range<usize>) -> Range<usize> {
    let (before, after) = (before(text, span.start), after(text, span.end));
    let is_break = |c: char| matches!(c, ' ' | '，' | '；' | '、');
    let (mut lead, mut rest) = (tail(before, QUOTE_REACH), head(after, QUOTE_REACH));
    if lead.len() < before.len() {
        lead = lead.split_once(is_break).map_or(lead, |(_, kept)| kept);
    }
    if rest.len() < after.len() {
        rest = rest.rsplit_once(is_break).map_or(rest, |(kept, _)| kept);
    }
    let from = span.start - lead.len();
    let near = sentences(&text[from..span.end + rest.len()]);
    let start = near.iter().map(|it| from + it.start).rfind(|start| *start <= span.start);
    // A clause's number and its heading are sentences too, and say little.
    let least = span.end + if before.is_empty() { SHORTEST_QUOTE } else { 0 };
    let end = near.iter().map(|it| from + it.end).find(|end| *end >= least);
    start.unwrap_or(span.start)..end.unwrap_or(span.end + rest.trim_end().len())
}

/// An amendment or a statement of work uses the numbers and the terms of its contract.
fn speaks_of_another(document: &Document) -> bool {
    let title = document.card.title.as_deref().unwrap_or_default();
    regex!("(?i-u:amendment|addendum|statement of work)|补充|变更协议").is_match(title)
}

/// How much of a line the checks look at on either side of a place, in bytes.
const NEAR: usize = 200;

/// The near part of the line that leads up to `at`.
fn before(text: &str, at: usize) -> &str {
    let near = tail(&text[..at], NEAR);
    near.rsplit_once('\n').map_or(near, |(_, line)| line)
}

/// The near part of the line that goes on from `at`.
fn after(text: &str, at: usize) -> &str {
    let near = head(&text[at..], NEAR);
    near.split_once('\n').map_or(near, |(line, _)| line)
}
