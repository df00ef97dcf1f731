//! Whether a clause's level or number changed in a way that a reader could rely on.
//!
//! Formats print one number in many ways, and each added clause renumbers those after it. So
//! numbers are compared by what they count, and only where no neighbour accounts for the change.

use crate::{Count, Document, Marker};

/// A document, and the index of one of its numbered clauses.
type Numbered<'a> = (&'a Document, usize);

/// The nearest numbered clause above.
pub(super) fn parent(document: &Document, clause: usize) -> Option<usize> {
    let above =
        std::iter::successors(document.clauses[clause].parent, |it| document.clauses[*it].parent);
    above.into_iter().find(|it| document.clauses[*it].number.is_some())
}

/// Each way to read the printed number.
fn counts((document, clause): Numbered) -> Vec<Count> {
    let text = document.clause_text(&document.clauses[clause]);
    Marker::parse(text).map(|marker| marker.counts).unwrap_or_default()
}

/// For clauses whose parents differ. With numbers of one style, it may be only that a heading was
/// added above them, or that two formats were read into different trees.
pub(super) fn is_other_level(old: Numbered, new: Numbered) -> bool {
    let (olds, news) = (counts(old), counts(new));
    let is_same_style = olds.iter().any(|old| news.iter().any(|new| old.style == new.style));
    let depth = |(document, clause): Numbered| document.lineage(clause).count();
    let restarts =
        !shares_value(&olds, &news) && old.0.format == new.0.format && depth(old) != depth(new);
    !olds.is_empty() && !news.is_empty() && (!is_same_style || restarts)
}

/// The count differs, and so does its step from the clause before. Of a run of clauses that were
/// all shifted, that is true of the first alone.
pub(super) fn is_other_number(old: Numbered, new: Numbered) -> bool {
    let (olds, news) = (counts(old), counts(new));
    !olds.is_empty()
        && !news.is_empty()
        && !shares_value(&olds, &news)
        && skipped(old, &olds) != skipped(new, &news)
}

fn shares_value(olds: &[Count], news: &[Count]) -> bool {
    olds.iter().any(|old| news.iter().any(|new| old.value() == new.value()))
}

/// How many numbers lie between a clause's and the last one of its style. A first number skips none.
fn skipped((document, clause): Numbered, own: &[Count]) -> Option<u32> {
    let earlier = (0..clause).rev().filter(|it| document.clauses[*it].number.is_some());
    let step = |count: &Count| {
        let mut earlier = earlier.clone().flat_map(|it| counts((document, it)));
        let last = earlier.find(|it| it.style == count.style).map_or(0, |it| it.value());
        if count.value() == 1 { 0 } else { count.value().abs_diff(last + 1) }
    };
    own.iter().map(step).min()
}
