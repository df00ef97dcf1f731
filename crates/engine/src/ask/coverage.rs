//! How much of each document a model was given.

use std::ops::Range;

use proviso_context::{Excerpt, Item, Manifest, Mode};

use super::materials::Materials;
use crate::view::Coverage;

pub(super) fn excerpts(manifest: &Manifest) -> Vec<Excerpt> {
    manifest.included().filter_map(Item::excerpt).cloned().collect()
}

pub(super) fn span(excerpt: &Excerpt) -> Range<usize> {
    excerpt.start as usize..excerpt.end as usize
}

pub(super) fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

pub(super) fn measure(materials: &Materials, given: &[Excerpt]) -> Vec<Coverage> {
    let documents = materials
        .documents
        .iter()
        .filter(|_| materials.mode != Mode::Isolated && materials.changes.is_none());
    documents
        .map(|open| {
            let document = open.document();
            let mut spans: Vec<_> =
                given.iter().filter(|e| e.attachment == open.id.0).map(span).collect();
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
            let pages_read = 1.0 - unread_pages.len() as f32 / document.pages.len().max(1) as f32;
            let fraction = |offset: usize| offset as f32 / document.text.len() as f32;
            Coverage {
                attachment: open.id,
                file: open.name.clone(),
                read: share.min(1.0) * pages_read,
                parts: spans
                    .iter()
                    .map(|span| (fraction(span.start), fraction(span.end)))
                    .collect(),
                unread_pages,
            }
        })
        .collect()
}
