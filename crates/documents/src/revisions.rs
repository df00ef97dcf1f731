//! A Word file's own tracked changes and comments, by clause.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use crate::{ChangeKind, ClauseVersion, ComparedClause, Document, Marker, compare};

/// The file with every tracked change rejected, and with every one accepted. Neither text holds
/// the comments.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Revisions {
    pub before: Marked,
    pub after: Marked,
    /// The words that one tracked change inserted and another deleted, which neither text holds.
    pub withdrawn: String,
}

/// One of the two texts, with the places of its tracked changes and comments.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Marked {
    pub document: Document,
    /// Each at the last character of its paragraph, in order.
    pub marks: Vec<(usize, Mark)>,
    /// Also those that are on no text.
    pub all_marks: Vec<Mark>,
}

/// A tracked change or a comment.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub by: Signature,
    /// Its id and its text. `None` for a tracked change.
    pub comment: Option<(String, String)>,
}

/// As the file gives them: Word lets anyone type any name.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type)]
pub struct Signature {
    pub author: String,
    /// In ISO 8601.
    pub date: Option<String>,
}

impl Signature {
    /// Each author once a day: `Ann, 2026-03-04; Bo`.
    pub fn list(all: &[Signature]) -> String {
        let sign = |Signature { author, date }: &Signature| match date {
            Some(date) => format!("{author}, {}", date.split('T').next().unwrap_or(date)),
            None => author.clone(),
        };
        let mut names: Vec<_> = all.iter().map(sign).collect();
        names.dedup();
        names.join("; ")
    }
}

#[derive(Debug, Clone, PartialEq)]
pub struct TrackedChange {
    pub change: ComparedClause,
    pub by: Vec<Signature>,
    /// Some of it differs from our last version with no tracked change to show that.
    pub untracked: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, specta::Type)]
pub struct Comment {
    pub by: Signature,
    pub text: String,
    pub clause: Option<String>,
    /// In the accepted text, unless the words that it is on are gone.
    #[serde(skip)]
    pub at: Option<usize>,
}

impl Revisions {
    /// Of a file in a format that tracks nothing.
    pub fn none(document: Document) -> Revisions {
        let marked = Marked { document, marks: Vec::new(), all_marks: Vec::new() };
        Revisions { before: marked.clone(), after: marked, withdrawn: String::new() }
    }

    pub fn rejected(&self) -> &Document {
        &self.before.document
    }

    pub fn accepted(&self) -> &Document {
        &self.after.document
    }

    /// Everyone who made a change or a comment, each once.
    pub fn authors(&self) -> BTreeSet<&str> {
        let marks = self.before.all_marks.iter().chain(&self.after.all_marks);
        marks.map(|mark| mark.by.author.as_str()).collect()
    }

    /// Every clause, with all tracked changes rejected and with all accepted.
    pub fn rows(&self) -> Vec<TrackedChange> {
        let signed = |change: ComparedClause| {
            let (old, new) =
                (self.before.signatures(&change.old), self.after.signatures(&change.new));
            let by: BTreeSet<_> = old.chain(new).cloned().collect();
            TrackedChange { change, by: by.into_iter().collect(), untracked: false }
        };
        compare(&self.before.document, &self.after.document).rows.into_iter().map(signed).collect()
    }

    pub fn changes(&self) -> Vec<TrackedChange> {
        self.rows().into_iter().filter(|row| row.change.kind != ChangeKind::Same).collect()
    }

    /// In the order of the text, then those on text that was deleted, and then those on none.
    pub fn comments(&self) -> Vec<Comment> {
        let (after, before) = (&self.after, &self.before);
        let kept =
            after.marks.iter().map(|(at, it)| (it, after.document.number_at(*at), Some(*at)));
        let gone = before.marks.iter().map(|(at, it)| (it, before.document.number_at(*at), None));
        let loose = after.all_marks.iter().map(|mark| (mark, None, None));
        let mut seen = HashSet::new();
        let comments = kept.chain(gone).chain(loose).filter_map(|(mark, clause, at)| {
            let (_, text) = mark.comment.as_ref().filter(|(id, _)| seen.insert(id.clone()))?;
            let clause = clause.map(String::from);
            Some(Comment { by: mark.by.clone(), text: text.clone(), clause, at })
        });
        comments.collect()
    }

    /// Every clause of `ours`, the version that we last sent, beside what it would become.
    pub fn rows_since(&self, ours: &Revisions) -> Vec<TrackedChange> {
        let rows = compare(&ours.after.document, &self.after.document).rows;
        let untracked: HashSet<_> = self.untracked(ours, &rows).iter().map(old_clause).collect();
        let removed: Vec<_> =
            self.changes().into_iter().filter(|it| it.change.new.is_none()).collect();
        let words = |change: &ComparedClause| -> Vec<_> {
            change
                .old
                .iter()
                .flat_map(ClauseVersion::runs)
                .filter(|(_, changed)| *changed)
                .collect()
        };
        let signed = |change: ComparedClause| {
            let mut by: BTreeSet<_> = self.after.signatures(&change.new).cloned().collect();
            if change.new.is_none() {
                let same = removed.iter().find(|it| words(&it.change) == words(&change));
                by.extend(same.into_iter().flat_map(|it| it.by.clone()));
            }
            let untracked = change.kind != ChangeKind::Same
                && untracked.contains(&old_clause(&change))
                && (change.old.is_some() || by.is_empty());
            TrackedChange { change, by: by.into_iter().collect(), untracked }
        };
        rows.into_iter().map(signed).collect()
    }

    /// What differs from `ours`, the version that we last sent, with no tracked change to show it.
    pub fn untracked_since(&self, ours: &Revisions) -> Vec<ComparedClause> {
        self.untracked(ours, &compare(&ours.after.document, &self.after.document).rows)
    }

    fn untracked(&self, ours: &Revisions, in_the_end: &[ComparedClause]) -> Vec<ComparedClause> {
        let [accepted, standing] =
            [&ours.after, &ours.before].map(|ours| compare(&ours.document, &self.before.document));
        let place = |change: &ComparedClause| match &change.new {
            Some(theirs) => (Some(theirs.clause), None),
            None => (None, change.old.as_ref().map(|ours| ours.number.clone())),
        };
        let differing: HashSet<_> = standing.changes().map(place).collect();
        let gone: HashSet<_> =
            in_the_end.iter().filter(|row| row.new.is_none()).map(old_clause).collect();
        // A tracked change of our own may still stand. With none in the clause, they rejected it.
        // A clause that we added has to be there still, or be struck out with tracking.
        let is_our_own = |change: &ComparedClause| {
            !differing.contains(&place(change))
                && match (&change.old, &change.new) {
                    (Some(ours), None) => {
                        !gone.contains(&Some(ours.clause)) || self.has_withdrawn(ours)
                    }
                    (_, theirs) => self.before.signatures(theirs).next().is_some(),
                }
        };
        // What a tracked change puts back as we had it is no change.
        let in_the_end = in_the_end.iter().filter(|row| row.kind != ChangeKind::Same);
        let in_the_end: HashSet<_> = in_the_end.map(old_clause).collect();
        let is_real =
            |it: &&ComparedClause| !is_our_own(it) && in_the_end.contains(&old_clause(it));
        accepted.changes().filter(is_real).cloned().collect()
    }

    /// Whether all of a clause's words were struck out with tracking. Word may have given its number.
    fn has_withdrawn(&self, clause: &ClauseVersion) -> bool {
        let (text, withdrawn) = (clause.text(), self.withdrawn.replace(char::is_whitespace, ""));
        text.lines().all(|line| {
            let words = &line[Marker::parse(line).map_or(0, |marker| marker.len)..];
            withdrawn.contains(&words.replace([' ', '|'], ""))
        })
    }
}

/// An addition has none.
fn old_clause(change: &ComparedClause) -> Option<u32> {
    change.old.as_ref().map(|old| old.clause)
}

impl Marked {
    fn signatures(&self, side: &Option<ClauseVersion>) -> impl Iterator<Item = &Signature> {
        let span = side.as_ref().map_or(0..0, ClauseVersion::span);
        let marks = &self.marks[self.marks.partition_point(|(at, _)| *at < span.start)..];
        let within = marks.iter().take_while(move |(at, _)| *at < span.end);
        within.filter(|(_, mark)| mark.comment.is_none()).map(|(_, mark)| &mark.by)
    }
}
