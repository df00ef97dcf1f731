//! Compares two versions of a document, and offers the differences as evidence.

use proviso_context::{Candidate, Item, Payload, Reason};
use proviso_documents::{ChangeKind, ClauseVersion, ComparedClause, Comparison, Reading, compare};
use proviso_search::terms;
use proviso_store::record::Versions;
use proviso_store::{AttachmentId, Error as StoreError, SessionId, Thing};
use proviso_text::regex;

use super::Library;
use super::open::Open;
use super::reading::Check;
use crate::error::{Error, Result};

/// How much unchanged text stays on each side of a change, in characters.
const CONTEXT: usize = 120;

pub(crate) struct Changes {
    /// Those nearest the question first, then those that touch a figure, a date or a negation.
    pub evidence: Vec<Candidate>,
    /// The old and the new of each document.
    pub versions: Vec<Open>,
}

impl<'a> Library<'a> {
    pub fn compare(self, session: SessionId, versions: Versions) -> Result<Comparison> {
        let [old, new] = self.versions(session, versions)?;
        Ok(compare(old.document(), new.document()))
    }

    /// For reading more of a file than its text.
    pub(crate) fn reading(self) -> Reading<'a> {
        Reading::new(&self.0.documents.isolation)
    }

    pub(crate) fn versions(self, session: SessionId, versions: Versions) -> Result<[Open; 2]> {
        let current = |id| self.open(self.row(session, id)?.id, Check::Stamp, None);
        match versions {
            Versions::Attachments { old, new } => Ok([current(old)?, current(new)?]),
            Versions::Previous { attachment } => {
                let new = current(attachment)?;
                let old = self.row(session, attachment)?.previous;
                let old = old.and_then(|hash| self.0.documents.get(&hash));
                let old = old.ok_or(StoreError::Gone(Thing::EarlierVersion))?;
                Ok([Open::new(attachment, new.name.clone(), old), new])
            }
        }
    }

    /// The differences between the `named` versions, or else those in any of the `changed`
    /// files, if the question asks what did.
    pub(crate) fn changes(
        self,
        session: SessionId,
        question: &str,
        named: Option<Versions>,
        changed: &[AttachmentId],
    ) -> Result<Option<Changes>> {
        let pairs = match named {
            Some(versions) => vec![self.versions(session, versions)?],
            None if asks_what_changed(question) => {
                let previous = changed.iter().map(|&attachment| Versions::Previous { attachment });
                previous.filter_map(|versions| self.versions(session, versions).ok()).collect()
            }
            None => Vec::new(),
        };
        match as_evidence(&pairs, question) {
            none if none.is_empty() => named.map_or(Ok(None), |_| Err(Error::NoChanges)),
            evidence => Ok(Some(Changes { evidence, versions: pairs.concat() })),
        }
    }
}

/// Not "what changes need consent?", which is about a clause.
fn asks_what_changed(question: &str) -> bool {
    regex!(concat!(
        r"(?i)what(?:['’]s| has| have| was| is| did)?(?: \w+){0,3} (?:changed|different|edited|revised)|what did \w+ change|",
        r"(?:what are|show|list|summari[sz]e|any)(?: me)?(?: the)? (?:changes|differences|edits|revisions)\s*(?:[?.]|$|in th|since|from the|were)|",
        r"(?:改|变|修改|变更|更新|调整)了(?:什么|哪些|啥)|(?:什么|哪些|哪里|何)(?:地方)?(?:改动|变化|变动|改了|变了|被改)",
    ))
    .is_match(question)
}

fn as_evidence(pairs: &[[Open; 2]], question: &str) -> Vec<Candidate> {
    let (mut changes, asked) = (Vec::new(), terms(question));
    for [old, new] in pairs {
        let file = if pairs.len() > 1 { format!("{}: ", new.label) } else { String::new() };
        for row in compare(old.document(), new.document()).changes() {
            let (number, text) = (changes.len() as u32, file.clone() + &describe(row));
            let own = terms(&text);
            let nearness = asked.iter().filter(|term| own.contains(term)).count();
            let item = Item::new(Payload::DocumentChange { number }, text);
            changes.push(((std::cmp::Reverse(nearness), row.flags.is_empty()), item));
        }
    }
    changes.sort_by_key(|(rank, _)| *rank);
    changes.into_iter().map(|(_, item)| Candidate { item, reason: Reason::Changed }).collect()
}

fn describe(row: &ComparedClause) -> String {
    let kind = match row.kind {
        ChangeKind::Added => "Added",
        ChangeKind::Removed => "Removed",
        ChangeKind::Moved => "Moved",
        ChangeKind::Changed | ChangeKind::Same => "Changed",
    };
    let sides = [("Old", &row.old), ("New", &row.new)].into_iter().filter_map(|(name, side)| {
        let side = side.as_ref()?;
        Some(format!(
            "\n{name} {}: {}",
            side.number.as_deref().unwrap_or("text"),
            around_changes(side)
        ))
    });
    format!("{kind}.{}", sides.collect::<String>())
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
