//! A Word file's own tracked changes and comments, read when they are first asked for.

use std::ops::Range;
use std::sync::Arc;

use proviso_context::Findings;
use proviso_documents::{
    ClauseVersion, Comment, ComparedClause, Document, Format, Revisions, Standing, TrackedChange,
    not_in_force, without_comments,
};
use proviso_formats::{Reading, read_revisions};
use proviso_search::Index;
use proviso_store::record::Span;

use crate::documents::Loaded;
use crate::reading::content_hash;
use crate::{Library, Open};
use proviso_view::ComparedRow;
use proviso_view::error::{Error, Result};

/// After a file's hash, names its text as it was before its tracked changes.
const REJECTED: &str = "-rejected";

pub(crate) struct Tracked {
    pub revisions: Revisions,
    pub rejected: Arc<Loaded>,
}

/// The hash of the file that a version is read from.
pub fn file_hash(version: &str) -> &str {
    version.trim_end_matches(REJECTED)
}

pub(crate) fn tracks_changes(document: &Document) -> bool {
    document.format == Format::Docx && document.tracked_changes
}

pub(crate) fn has_revisions(document: &Document) -> bool {
    let has_comment = || not_in_force(&document.text).iter().any(|it| it.1 == Standing::Comment);
    document.format == Format::Docx && (document.tracked_changes || has_comment())
}

impl<'a> Library<'a> {
    /// For reading more of a file than its text.
    pub fn reading(self) -> Reading<'a> {
        Reading::new(&self.0.documents.isolation)
    }

    /// The file that `open` was read from.
    pub fn bytes_of(self, open: &Open) -> Result<Vec<u8>> {
        let bytes = self.file_bytes(open.id)?;
        let is_same = content_hash(open.name.as_ref(), &bytes) == open.hash();
        is_same.then_some(bytes).ok_or_else(|| Error::ChangedMeanwhile { file: open.name.clone() })
    }

    pub(crate) fn tracked(self, open: &Open) -> Result<&Tracked> {
        if let Some(tracked) = open.loaded.tracked.get() {
            return Ok(tracked);
        }
        let revisions = match has_revisions(open.document()) {
            true => read_revisions(open.name.as_ref(), &self.bytes_of(open)?, &self.reading())?,
            false => Revisions::none(open.document().clone()),
        };
        // A request may now hold deleted words and authors' names, so the gate must know of both.
        let names = revisions.authors().into_iter().map(|name| format!("\nName: {name}"));
        let findings =
            Findings::of(&(revisions.rejected().text.clone() + &String::from_iter(names)));
        let index = Index::new(Arc::new(revisions.rejected().clone()));
        let rejected =
            Arc::new(Loaded::new([open.hash(), REJECTED].concat(), index, Some(findings)));
        Ok(open.loaded.tracked.get_or_init(|| Tracked { revisions, rejected }))
    }
}

/// Gives each row its comments, and its place in `shown`. The rows' new side is `compared`, which
/// may lack the comments that `shown` has.
pub(crate) fn placed(
    rows: Vec<TrackedChange>,
    comments: Vec<Comment>,
    compared: &str,
    shown: &str,
) -> Vec<ComparedRow> {
    let (from, to) = (letters(compared), letters(shown));
    // Rows are in the order of the new text, so the units are counted once.
    let (mut reached, mut units) = (0, 0);
    let mut offset = |at: usize| {
        let next =
            to.get(from.partition_point(|it| *it < at)).map_or(shown.len(), |it| *it).max(reached);
        units += shown[std::mem::replace(&mut reached, next)..next].encode_utf16().count() as u32;
        let gap = &shown[shown[..next].trim_end().len()..next];
        (units - gap.encode_utf16().count() as u32, units)
    };
    let mut end = 0;
    let row = |TrackedChange { change, by, untracked }| {
        let span = first_changed_line(&change).unwrap_or(end..end);
        end = change.new.as_ref().map_or(end, |new| new.span().end);
        let start = offset(span.start).1;
        let span = Span { start, end: offset(span.end).0.max(start) };
        ComparedRow { change, by, untracked, comments: Vec::new(), span }
    };
    let mut rows: Vec<_> = rows.into_iter().map(row).collect();
    for comment in comments {
        let holds = |row: &ComparedRow| match comment.at {
            Some(at) => row.change.new.as_ref().is_some_and(|new| new.span().contains(&at)),
            None => row
                .change
                .old
                .as_ref()
                .is_some_and(|it| it.number.is_some() && it.number == comment.clause),
        };
        if let Some(index) = rows.iter().position(holds).or(rows.len().checked_sub(1)) {
            rows[index].comments.push(comment);
        }
    }
    rows
}

/// In the new text. A row may be pages long, and all of one that has not changed is given.
fn first_changed_line(change: &ComparedClause) -> Option<Range<usize>> {
    let new = change.new.as_ref()?;
    let (text, start) = (new.text(), new.span().start);
    let unchanged = |side: &ClauseVersion| {
        let first = side.segments.iter().position(|it| it.changed)?;
        Some(side.segments[..first].iter().map(|it| it.text.len()).sum::<usize>())
    };
    let first = change.old.iter().chain([new]).filter_map(unchanged).min();
    let Some(at) = first.map(|at| text.floor_char_boundary(at)) else { return Some(new.span()) };
    let end = text[at..].find('\n').map_or(text.len(), |end| at + end);
    Some(start + text[..at].rfind('\n').map_or(0, |above| above + 1)..start + end)
}

/// The offsets of the characters that both texts have.
fn letters(text: &str) -> Vec<usize> {
    without_comments(text)
        .char_indices()
        .filter(|(_, c)| !c.is_whitespace())
        .map(|it| it.0)
        .collect()
}
