//! Cuts a document into passages: long clauses at their sentences, short list items gathered up.

use std::ops::Range;
use std::sync::LazyLock;

use proviso_documents::{Clause, ClauseKind, Document};
use proviso_text::{Regex, pattern, sentences};

use crate::words::size;

/// Sizes are in tokens. Sentences and list items are gathered up to this.
const GATHERED: f32 = 110.0;
/// A longer sentence is cut.
const LONGEST: f32 = 170.0;
/// A heading or a scrap this short joins what follows, whatever its size.
const SCRAP: f32 = 16.0;

/// Where to cut a long sentence, best first: at the end of the first group.
static PAUSES: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [r"([;；\n])", r"([,:，：])\s*(?:and |or )?[(（]\w{1,4}[)）]", r"([,:，：、])[^0-9]", r"(\s)"]
        .map(pattern)
});

pub(crate) struct Passage {
    pub span: Range<usize>,
    /// The clause in which its words begin, after any bare headings.
    pub clause: usize,
    pub size: f32,
    pub bond: Bond,
}

/// What a passage shares with the one before.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bond {
    Sentence,
    Clause,
    Section,
    /// Their sections are parts of a larger one.
    Parent,
    Nothing,
}

impl Bond {
    pub fn is_within_section(self) -> bool {
        !matches!(self, Bond::Parent | Bond::Nothing)
    }
}

pub(super) fn cut(document: &Document) -> Vec<Passage> {
    let mut defines = vec![false; document.clauses.len()];
    document.terms.iter().for_each(|term| defines[term.clause] = true);

    let mut passages: Vec<Passage> = Vec::new();
    for (at, clause) in document.clauses.iter().enumerate() {
        if clause.kind == ClauseKind::Contents {
            continue;
        }
        for (nth, (span, mid_sentence)) in pieces(document, clause).into_iter().enumerate() {
            let size = size(&document.text[span.clone()]);
            let Some(last) = passages.last_mut() else {
                passages.push(Passage { span, clause: at, size, bond: Bond::Nothing });
                continue;
            };
            let bond = match nth {
                0 => bond_between(document, last.clause, at),
                _ if mid_sentence => Bond::Sentence,
                _ => Bond::Clause,
            };
            let touches = document.text[last.span.end..span.start].trim().is_empty();
            let is_entry = nth == 0 && defines[at] && clause.kind == ClauseKind::Paragraph;
            let heads_it =
                last.size < SCRAP && (bond.is_within_section() || is_bare(document, last));
            let fits = bond.is_within_section() && !is_entry && last.size + size <= GATHERED;
            if touches && (heads_it || fits) {
                if heads_it {
                    last.clause = at;
                }
                last.span.end = span.end;
                last.size += size;
            } else {
                passages.push(Passage { span, clause: at, size, bond });
            }
        }
    }
    passages
}

/// Holds a heading and no sentence.
fn is_bare(document: &Document, passage: &Passage) -> bool {
    let clause = &document.clauses[passage.clause];
    let words = document.text[clause.body.min(clause.span.end)..clause.span.end].trim();
    words.len() <= clause.heading.as_ref().map_or(0, String::len) + 2
}

fn bond_between(document: &Document, before: usize, clause: usize) -> Bond {
    let sections =
        |clause| document.lineage(clause).filter(|c| opens_section(c)).map(|c| c.span.start);
    match sections(clause).position(|section| sections(before).any(|other| other == section)) {
        _ if sections(before).next() == sections(clause).next() => Bond::Section,
        Some(0) => Bond::Section,
        Some(1) => Bond::Parent,
        _ => Bond::Nothing,
    }
}

/// Anything but a plain paragraph or a bracketed list item.
fn opens_section(clause: &Clause) -> bool {
    match &clause.number {
        Some(number) => !number.ends_with([')', '）']),
        None => clause.heading.is_some(),
    }
}

/// A clause's sentences, the long ones cut, each with whether it starts inside a sentence.
fn pieces(document: &Document, clause: &Clause) -> Vec<(Range<usize>, bool)> {
    let text = document.clause_text(clause);
    let mut starts = vec![0];
    if size(text) > GATHERED {
        starts.extend(sentences(text).iter().skip(1).map(|sentence| sentence.start));
    }
    starts.push(text.len());
    let mut pieces = Vec::new();
    for sentence in starts.windows(2) {
        let mut parts = Vec::new();
        halve(
            &document.text,
            clause.span.start + sentence[0]..clause.span.start + sentence[1],
            &mut parts,
        );
        pieces.extend(parts.into_iter().enumerate().map(|(nth, part)| (part, nth > 0)));
    }
    pieces
}

/// Cuts at the best pause near the middle until every part is short enough.
fn halve(whole: &str, span: Range<usize>, parts: &mut Vec<Range<usize>>) {
    let start = span.end - whole[span.clone()].trim_start().len();
    let text = whole[start..span.end].trim_end();
    if size(text) <= LONGEST {
        parts.extend((!text.is_empty()).then_some(start..start + text.len()));
        return;
    }
    let middle = text.len() / 2;
    let reach = (text.len() / 4).min(400);
    let near = text.floor_char_boundary(middle - reach)..text.floor_char_boundary(middle + reach);
    let pause = PAUSES.iter().find_map(|pause| {
        let ends = pause.captures_iter(&text[near.clone()]).filter_map(|found| found.get(1));
        ends.map(|mark| near.start + mark.end()).min_by_key(|at| at.abs_diff(middle))
    });
    let at = start + pause.unwrap_or_else(|| text.floor_char_boundary(middle));
    halve(whole, start..at, parts);
    halve(whole, at..span.end, parts);
}
