//! A Word file's own tracked changes and comments, by clause.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::{ClauseVersion, ComparedClause, Document, compare};

/// The file with every tracked change rejected, and with every one accepted. Neither text holds
/// the comments.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Revisions {
    pub(crate) before: Marked,
    pub(crate) after: Marked,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Marked {
    pub document: Document,
    /// Each at the last character of its paragraph, in order.
    pub marks: Vec<(usize, Mark)>,
    /// Also those that are on no text.
    pub all_marks: Vec<Mark>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub by: Signature,
    /// Its id and its text. `None` for a tracked change.
    pub comment: Option<(String, String)>,
}

/// As the file gives them: Word lets anyone type any name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Signature {
    pub author: String,
    /// In ISO 8601.
    pub date: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct TrackedChange {
    pub change: ComparedClause,
    pub by: Vec<Signature>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Comment {
    pub by: Signature,
    pub text: String,
    pub clause: Option<String>,
}

impl Revisions {
    /// Of a file in a format that tracks nothing.
    pub fn none(document: Document) -> Revisions {
        let marked = Marked { document, marks: Vec::new(), all_marks: Vec::new() };
        Revisions { before: marked.clone(), after: marked }
    }

    pub fn rejected(&self) -> &Document {
        &self.before.document
    }

    pub fn accepted(&self) -> &Document {
        &self.after.document
    }

    pub fn changes(&self) -> Vec<TrackedChange> {
        let signed = |change: &ComparedClause| {
            let (old, new) =
                (self.before.signatures(&change.old), self.after.signatures(&change.new));
            let mut by: Vec<Signature> = old.chain(new).cloned().collect();
            by.sort();
            by.dedup();
            TrackedChange { change: change.clone(), by }
        };
        compare(&self.before.document, &self.after.document).changes().map(signed).collect()
    }

    /// In the order of the text, then those on text that was deleted, and then those on none.
    pub fn comments(&self) -> Vec<Comment> {
        let placed = [&self.after, &self.before].into_iter().flat_map(|side| {
            side.marks.iter().map(|(at, mark)| (mark, side.document.number_at(*at)))
        });
        let mut seen = HashSet::new();
        let comments = placed
            .chain(self.after.all_marks.iter().map(|mark| (mark, None)))
            .filter_map(|(mark, clause)| {
                let (_, text) = mark.comment.as_ref().filter(|(id, _)| seen.insert(id.clone()))?;
                Some(Comment {
                    by: mark.by.clone(),
                    text: text.clone(),
                    clause: clause.map(String::from),
                })
            });
        comments.collect()
    }

    /// What differs from `ours`, the version that we last sent, with no tracked change to show it.
    pub fn untracked_since(&self, ours: &Revisions) -> Vec<ComparedClause> {
        // They may have accepted any of our own tracked changes, or left it standing.
        let [accepted, standing] =
            [&ours.after, &ours.before].map(|ours| compare(&ours.document, &self.before.document));
        let place = |change: &ComparedClause| match &change.new {
            Some(theirs) => (Some(theirs.clause), None),
            None => (None, change.old.as_ref().map(|ours| ours.number.clone())),
        };
        let differing: HashSet<_> = standing.changes().map(place).collect();
        // What a tracked change puts back as we had it is no change. An addition has no clause of ours.
        let our_clause = |change: &ComparedClause| change.old.as_ref().map(|ours| ours.clause);
        let in_the_end: HashSet<_> =
            compare(&ours.after.document, &self.after.document).changes().map(our_clause).collect();
        let is_real = |change: &&ComparedClause| {
            differing.contains(&place(change)) && in_the_end.contains(&our_clause(change))
        };
        accepted.changes().filter(is_real).cloned().collect()
    }
}

impl Marked {
    fn signatures(&self, side: &Option<ClauseVersion>) -> impl Iterator<Item = &Signature> {
        let span = side.as_ref().map_or(0..0, ClauseVersion::span);
        let marks = &self.marks[self.marks.partition_point(|(at, _)| *at < span.start)..];
        let within = marks.iter().take_while(move |(at, _)| *at < span.end);
        within.filter(|(_, mark)| mark.comment.is_none()).map(|(_, mark)| &mark.by)
    }
}
