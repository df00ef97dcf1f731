//! Compares two versions of a document, and offers the differences as evidence.

use proviso_context::{Candidate, Item, Payload, Reason};
use proviso_documents::{ChangeKind, ClauseVersion, ComparedClause, Comparison, compare};
use proviso_search::terms;

use crate::library::{Check, Open};
use crate::view::{SessionId, Versions};
use crate::{Engine, Error, Result};

/// How much unchanged text stays on each side of a change, in characters.
const CONTEXT: usize = 120;

impl Engine {
    pub fn compare(&self, session: SessionId, versions: Versions) -> Result<Comparison> {
        let [old, new] = self.versions(session, versions)?;
        Ok(compare(old.document(), new.document()))
    }

    /// The old and the new.
    fn versions(&self, session: SessionId, versions: Versions) -> Result<[Open; 2]> {
        let row = |id| {
            let row = self.0.store.read(|db| db.attachment(id))?;
            if row.session == session { Ok(row) } else { Err(Error::NotAttached(row.path)) }
        };
        let current = |id| self.open_attachment(row(id)?.id, Check::Stamp, None);
        match versions {
            Versions::Attachments { old, new } => Ok([current(old)?, current(new)?]),
            Versions::Previous { attachment } => {
                let new = current(attachment)?;
                let old = row(attachment)?.previous.and_then(|hash| self.0.library.get(&hash));
                let old = old.map(|loaded| Open::new(attachment, new.name.clone(), loaded));
                Ok([old.ok_or(Error::Gone("earlier version"))?, new])
            }
        }
    }

    /// Those nearest the question first, then those that touch a figure, a date or a negation.
    pub(crate) fn changes_as_evidence(
        &self,
        session: SessionId,
        versions: Versions,
        question: &str,
    ) -> Result<(Vec<Candidate>, [Open; 2])> {
        let [old, new] = self.versions(session, versions)?;
        let (comparison, asked) = (compare(old.document(), new.document()), terms(question));
        let mut changes: Vec<_> = (0..)
            .zip(comparison.changes())
            .map(|(number, row)| (number, row, describe(row)))
            .collect();
        changes.sort_by_cached_key(|(_, row, text)| {
            let own = terms(text);
            (
                std::cmp::Reverse(asked.iter().filter(|term| own.contains(term)).count()),
                row.flags.is_empty(),
            )
        });
        if changes.is_empty() {
            return Err(Error::NoChanges);
        }
        let evidence = changes.into_iter().map(|(number, _, text)| Candidate {
            item: Item::new(Payload::DocumentChange { number }, text),
            reason: Reason::Changed,
        });
        Ok((evidence.collect(), [old, new]))
    }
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
