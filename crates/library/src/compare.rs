//! Compares two versions of a document, and offers the differences as evidence.

use proviso_context::{Candidate, Item, Payload, Reason};
use proviso_documents::{
    ChangeFlag, ChangeKind, ClauseVersion, Comment, Signature, TrackedChange, compare,
};
use proviso_search::terms;
use proviso_store::record::{Versions, Words};
use proviso_store::{Error as StoreError, SessionId, Thing};

use proviso_view::catalogue::changes;

use crate::revisions::{has_revisions, placed, tracks_changes};
use crate::{DocumentSet, Freshness, Library, Open};
use proviso_view::ComparedRow;
use proviso_view::error::{Error, Result};

/// How much unchanged text stays on each side of a change, in characters.
const CONTEXT: usize = 120;

pub struct Changes {
    /// Those nearest the question first, then those that touch a figure, a date or a negation.
    pub evidence: Vec<Candidate>,
    /// Each text that the evidence draws on.
    pub versions: Vec<Open>,
}

struct Compared {
    rows: Vec<ComparedRow>,
    /// The new one is last.
    versions: Vec<Open>,
}

impl Library<'_> {
    /// Both versions side by side, in the order of the new one.
    pub fn compare(self, session: SessionId, versions: Versions) -> Result<Vec<ComparedRow>> {
        Ok(self.compared(session, versions)?.rows)
    }

    /// What that comparison has to pass over.
    pub fn comparison_gaps(self, session: SessionId, versions: Versions) -> Result<Vec<Words>> {
        let [old, new] = self.versions(session, versions)?;
        Ok(changes::gaps([(&old.name, old.document()), (&new.name, new.document())]))
    }

    pub fn versions(self, session: SessionId, versions: Versions) -> Result<[Open; 2]> {
        let current = |id| self.open(self.row(session, id)?.id, Freshness::Stamp, None);
        match versions {
            Versions::Attachments { old, new } => Ok([current(old)?, current(new)?]),
            Versions::Previous { attachment } => {
                let new = current(attachment)?;
                let old = self.row(session, attachment)?.previous;
                let old = old.and_then(|hash| self.0.documents.get(&hash));
                let old = old.ok_or(StoreError::Gone(Thing::EarlierVersion))?;
                Ok([Open::new(attachment, new.name.clone(), old), new])
            }
            Versions::Tracked { attachment } => {
                let new = current(attachment)?;
                Ok([self.rejected(&new)?, new])
            }
        }
    }

    fn rejected(self, open: &Open) -> Result<Open> {
        Ok(Open::new(open.id, open.name.clone(), self.tracked(open)?.rejected.clone()))
    }

    fn compared(self, session: SessionId, versions: Versions) -> Result<Compared> {
        let [old, new] = self.versions(session, versions)?;
        let shown = &new.document().text;
        let (rows, versions) = match versions {
            Versions::Tracked { .. } => (self.tracked(&new)?.revisions.rows(), vec![old]),
            Versions::Attachments { .. } if tracks_changes(new.document()) => {
                let rows = self.tracked(&new)?.revisions.rows_since(&self.tracked(&old)?.revisions);
                (rows, vec![old, self.rejected(&new)?])
            }
            _ => {
                let unsigned = |change| TrackedChange { change, by: Vec::new(), untracked: false };
                let rows = compare(old.document(), new.document()).rows.into_iter().map(unsigned);
                let rows = placed(rows.collect(), Vec::new(), shown, shown);
                return Ok(Compared { rows, versions: vec![old, new] });
            }
        };
        let revisions = &self.tracked(&new)?.revisions;
        let rows = placed(rows, revisions.comments(), &revisions.accepted().text, shown);
        Ok(Compared { rows, versions: versions.into_iter().chain([new]).collect() })
    }

    /// The differences between the `named` versions. Or else, if the question asks what changed,
    /// those in any file that has, and the tracked changes and comments of any other.
    pub fn changes(
        self,
        session: SessionId,
        question: &str,
        named: Option<Versions>,
        set: &DocumentSet,
    ) -> Result<Option<Changes>> {
        let mut files = Vec::from_iter(named.map(|it| self.compared(session, it)).transpose()?);
        if named.is_none() {
            let previous = set.changed.iter().map(|&attachment| Versions::Previous { attachment });
            files.extend(previous.filter_map(|versions| self.compared(session, versions).ok()));
            for open in &set.open {
                let is_compared = files.iter().any(|it| it.versions[0].id == open.id);

                if !is_compared && has_revisions(open.document()) {
                    files.push(self.compared(session, Versions::Tracked { attachment: open.id })?);
                }
            }
        }
        match as_evidence(&files, question) {
            none if none.is_empty() => named.map_or(Ok(None), |_| Err(Error::NoChanges)),
            evidence => {
                let versions = files.into_iter().flat_map(|file| file.versions).collect();
                Ok(Some(Changes { evidence, versions }))
            }
        }
    }
}

fn as_evidence(files: &[Compared], question: &str) -> Vec<Candidate> {
    let (mut changes, asked) = (Vec::new(), terms(question));
    for Compared { rows, versions } in files {
        let label = versions.last().filter(|_| files.len() > 1);
        let file = label.map(|new| format!("{}: ", new.label)).unwrap_or_default();
        for row in rows {
            let change = (row.change.kind != ChangeKind::Same).then(|| describe(row));
            for text in change.into_iter().chain(row.comments.iter().map(describe_comment)) {
                let (number, text) = (changes.len() as u32, file.clone() + &text);
                let own = terms(&text);
                let nearness = asked.iter().filter(|term| own.contains(term)).count();
                let is_routine = row.change.flags.is_empty() && !row.untracked;
                let item = Item::new(Payload::DocumentChange { number }, text);
                changes.push(((std::cmp::Reverse(nearness), is_routine), item));
            }
        }
    }
    changes.sort_by_key(|(rank, _)| *rank);
    changes.into_iter().map(|(_, item)| Candidate { item, reason: Reason::Changed }).collect()
}

fn describe(ComparedRow { change, by, untracked, .. }: &ComparedRow) -> String {
    let kind = match change.kind {
        ChangeKind::Added => "Added",
        ChangeKind::Removed => "Removed",
        ChangeKind::Moved => "Moved",
        ChangeKind::Changed | ChangeKind::Same => "Changed",
    };
    let sides =
        [("Old", &change.old), ("New", &change.new)].into_iter().filter_map(|(name, side)| {
            let side = side.as_ref()?;
            Some(format!(
                "\n{name} {}: {}",
                side.number.as_deref().unwrap_or("text"),
                around_changes(side)
            ))
        });
    let how = match (untracked, by.is_empty()) {
        (true, true) => " without tracking".to_owned(),
        (true, false) => format!(" by {}, and also without tracking", Signature::list(by)),
        (false, false) => format!(" by {}", Signature::list(by)),
        (false, true) => String::new(),
    };
    let links = change.links.iter().map(|link| format!("\n{}", changes::link(link).en));
    let picture =
        change.flags.contains(&ChangeFlag::Picture).then(|| "\nA picture in it changed.".into());
    format!("{kind}{how}.{}", sides.chain(links).chain(picture).collect::<String>())
}

fn describe_comment(Comment { by, text, clause, .. }: &Comment) -> String {
    let on = clause.as_ref().map(|number| format!(" on {number}")).unwrap_or_default();
    format!("Comment{on} by {}: {text}", Signature::list(std::slice::from_ref(by)))
}

fn around_changes(side: &ClauseVersion) -> String {
    let pieces = side.segments.iter().map(|segment| {
        let letters: Vec<_> = segment.text.chars().collect();
        match letters.len() {
            n if segment.changed || n <= 3 * CONTEXT => segment.text.clone(),
            n => letters[..CONTEXT].iter().chain(&['…']).chain(&letters[n - CONTEXT..]).collect(),
        }
    });
    pieces.collect()
}
