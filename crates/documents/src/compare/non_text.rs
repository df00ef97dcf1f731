//! Links and pictures, which can change while every word stays the same.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{ChangeFlag, ChangeKind, ClauseVersion, ComparedClause};
use crate::{Document, NonText, NonTextKind};

const KINDS: [NonTextKind; 2] = [NonTextKind::Link, NonTextKind::Picture];

/// A link's address in each version that has the link.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct LinkChange {
    pub old: Option<String>,
    pub new: Option<String>,
}

/// What either version holds that cannot be set against the other's, as when their formats differ.
pub fn not_compared(old: &Document, new: &Document) -> Vec<NonTextKind> {
    let is_unknown = |kind: &NonTextKind| {
        let mut all = of_kind(old, *kind).chain(of_kind(new, *kind));
        all.any(|it| it.value.is_none() || old.format != new.format)
    };
    KINDS.into_iter().filter(is_unknown).collect()
}

fn of_kind(document: &Document, kind: NonTextKind) -> impl Iterator<Item = &NonText> {
    document.omitted.non_text.iter().filter(move |it| it.what == kind)
}

/// Flags each row that gained or lost one.
pub(super) fn flag_changes(old: &Document, new: &Document, rows: &mut [ComparedClause]) {
    let unknown = not_compared(old, new);
    for kind in KINDS.into_iter().filter(|kind| !unknown.contains(kind)) {
        let [olds, news] =
            [old, new].map(|document| Vec::from_iter(of_kind(document, kind).map(|it| &it.value)));
        if olds == news {
            continue;
        }
        let old_rows = rows_of(old, kind, rows.iter().map(|row| row.old.as_ref()));
        let new_rows = rows_of(new, kind, rows.iter().map(|row| row.new.as_ref()));
        // For each row, the values that it lost and those that it gained.
        let mut changed = vec![(Vec::new(), Vec::new()); rows.len()];
        let ops = capture_diff_slices(Algorithm::Myers, &olds, &news);
        for op in ops.iter().filter(|op| op.tag() != DiffTag::Equal) {
            let lost = op.old_range().filter_map(|at| Some((old_rows[at]?, olds[at])));
            lost.for_each(|(row, value)| changed[row].0.push(value));
            let gained = op.new_range().filter_map(|at| Some((new_rows[at]?, news[at])));
            gained.for_each(|(row, value)| changed[row].1.push(value));
        }
        for (row, (lost, gained)) in rows.iter_mut().zip(changed) {
            if lost == gained && (lost.is_empty() || row.kind == ChangeKind::Moved) {
                continue;
            }
            if kind == NonTextKind::Picture {
                row.flag(ChangeFlag::Picture);
                continue;
            }
            row.flag(ChangeFlag::Link);
            let address = |all: &[&Option<String>], nth: usize| all.get(nth).copied()?.clone();
            let link = |nth| LinkChange { old: address(&lost, nth), new: address(&gained, nth) };
            row.links.extend((0..lost.len().max(gained.len())).map(link));
        }
    }
}

/// The row that each of a version's links or pictures lies in.
fn rows_of<'a>(
    document: &Document,
    kind: NonTextKind,
    sides: impl Iterator<Item = Option<&'a ClauseVersion>>,
) -> Vec<Option<usize>> {
    let starts = sides.enumerate().filter_map(|(row, side)| Some((side?.span().start, row)));
    let mut starts: Vec<_> = starts.collect();
    starts.sort_unstable();
    let mut reached = 0;
    let row = |it: &NonText| {
        let page = it.page.and_then(|page| document.pages.get(page.checked_sub(1)? as usize));
        reached = page.map_or(reached, |page| page.start.max(reached));
        reached += last_character(&document.text[reached..], &it.near).unwrap_or(0);
        let after = starts.partition_point(|(start, _)| *start <= reached);
        starts.get(after.saturating_sub(1)).map(|(_, row)| *row)
    };
    of_kind(document, kind).map(row).collect()
}

/// Where `words` end in `text`. Numbers and marks may have been put among them, so as many of the
/// last ones are used as can be found.
fn last_character(text: &str, words: &str) -> Option<usize> {
    let words: Vec<_> = words.split_whitespace().collect();
    let endings = (0..words.len()).map(|from| words[from..].join(" "));
    let end = endings.into_iter().find_map(|ending| Some(text.find(&ending)? + ending.len()))?;
    Some(text.floor_char_boundary(end - 1))
}
