//! How much of each document a model was given, and the notices that follow from that alone.

use std::collections::HashMap;
use std::ops::Range;

use proviso_context::{Excerpt, Item};
use proviso_documents::Unread;
use proviso_store::record::{Coverage, Genre, Notice, Reach};

use crate::scope::Scope;
use proviso_library::Open;
use proviso_view::PlanKind;

/// With more files than this, those that were not given at all are counted and not listed.
const MOST_LISTED: usize = 5;
/// For formats that have no pages.
const BYTES_A_PAGE: usize = 3_000;

#[derive(Default)]
pub(crate) struct Reading {
    pub coverage: Vec<Coverage>,
    pub reach: Reach,
    /// All of the documents that the question is about were given.
    is_whole: bool,
}

impl Reading {
    pub fn of(scope: &Scope, given: &[Excerpt]) -> Reading {
        if !scope.searches() || scope.ranking.asks_for_what_is_missing() {
            return Reading { is_whole: true, ..Reading::default() };
        }
        let mut spans: HashMap<u32, Vec<_>> = HashMap::new();
        given.iter().for_each(|it| spans.entry(it.attachment).or_default().push(span(it)));
        let reach = Reach { files: scope.files().attached, read: spans.len() as u32 };
        let coverage = scope.documents.iter().filter_map(|open| {
            let unlisted = || (scope.documents.len() <= MOST_LISTED).then(Vec::new);
            Some(measure(open, spans.remove(&open.id.0).or_else(unlisted)?))
        });
        let coverage: Vec<_> = coverage.collect();
        let read_whole =
            |open: &Open| coverage.iter().any(|it| it.attachment == open.id && it.read >= 1.0);
        // A draft does not claim to have answered from the whole.
        let is_whole =
            scope.approach.genre() == Genre::Draft || scope.in_question().all(read_whole);
        Reading { is_whole, coverage, reach }
    }

    pub fn notices(&self, plan: PlanKind) -> Vec<Notice> {
        let Reach { files, read } = self.reach;
        let some_files = (files > 1 && read < files).then_some(Notice::FilesRead { read, files });
        // Quotes come from a search of everything, and a whole read names each of its gaps.
        let some_text = (plan == PlanKind::Single && !self.is_whole).then_some(Notice::PartRead);
        some_files.into_iter().chain(some_text).collect()
    }
}

pub(crate) fn excerpts<'a>(items: impl Iterator<Item = &'a Item>) -> Vec<Excerpt> {
    items.filter_map(Item::excerpt).cloned().collect()
}

pub(crate) fn span(excerpt: &Excerpt) -> Range<usize> {
    excerpt.start as usize..excerpt.end as usize
}

pub(crate) fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

pub(crate) fn touches(excerpt: &Excerpt, open: &Open, place: &Range<usize>) -> bool {
    excerpt.attachment == open.id.0 && overlap(&span(excerpt), place)
}

/// For what code has read through.
pub fn whole_coverage(open: &Open) -> Coverage {
    measure(open, std::iter::once(0..open.document().text.len()).collect())
}

fn measure(open: &Open, mut spans: Vec<Range<usize>>) -> Coverage {
    let document = open.document();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        kept.end = if touches { kept.end.max(next.end) } else { kept.end };
        touches
    });
    // A table of contents is never sent, so it does not count as unread.
    let readable: usize = open.index().spans().map(|span| open.padded(span).len()).sum();
    let share = spans.iter().map(Range::len).sum::<usize>() as f32 / readable.max(1) as f32;
    let unread_pages = document.unread_pages();
    let unnamed = |part: &Unread| Unread { name: None, ..*part };
    let unread_parts: Vec<_> = document.omitted.unread.iter().map(unnamed).collect();
    // Nobody knows how much an unread part holds, so each counts as one more page.
    let pages = match document.pages.len() {
        0 => document.text.len().div_ceil(BYTES_A_PAGE),
        pages => pages,
    };
    let pages_read =
        (pages - unread_pages.len()) as f32 / (pages + unread_parts.len()).max(1) as f32;
    let fraction = |offset: usize| offset as f32 / document.text.len() as f32;
    Coverage {
        attachment: open.id,
        file: open.name.clone(),
        read: share.min(1.0) * pages_read,
        parts: spans.iter().map(|span| (fraction(span.start), fraction(span.end))).collect(),
        unread_pages,
        unread_parts,
    }
}
