//! A row for each contract, from its key terms and with no model.

use std::collections::{HashMap, HashSet};

use proviso_store::record::{Citation, Row, RowState};
use proviso_store::{AttachmentId, SessionRow};
use proviso_terms::{Kind, Origin, Source};

use super::worked::{self, Worked};
use super::{TermQuestion, Terms, today};
use crate::Unavailable;
use proviso_view::catalogue::terms::{self as words, Heading};
use proviso_view::error::Result;

impl Terms<'_> {
    /// Dates come in order. Also gives the rows that hold words of a locked file.
    pub fn rows(
        self,
        session: &SessionRow,
        question: &TermQuestion,
        files: &[AttachmentId],
        names: &HashMap<AttachmentId, String>,
    ) -> Result<(Vec<Row>, HashSet<AttachmentId>)> {
        let ((documents, unread), today) = (self.contracts(session.id)?, today());
        let files: HashSet<_> = files.iter().collect();
        let name = |id| names.get(&id).filter(|_| files.contains(&id));
        let mut all = worked::all(self.0, session.project, &documents, today)?;
        // An amendment counts in the row of its contract.
        all.retain(|worked| worked.amends.is_none_or(|contract| name(contract.id).is_none()));
        all.sort_by_key(|worked| question.date(worked));

        let locked = all
            .iter()
            .filter(|worked| worked.is_locked())
            .map(|worked| worked.contract.id)
            .collect();
        let read = all.iter().filter_map(|worked| {
            let state = question.state(worked, today);
            Some(row(
                worked,
                question,
                Row::new(worked.contract.id, name(worked.contract.id)?, state),
            ))
        });
        let unread = unread.into_iter().filter_map(|Unavailable { id, cause, .. }| {
            let note = Some(cause.failure().words);
            Some(Row { note, ..Row::new(id, name(id)?, RowState::Failed) })
        });
        Ok((read.chain(unread).collect(), locked))
    }
}

fn row(worked: &Worked, TermQuestion { kind, language, .. }: &TermQuestion, bare: Row) -> Row {
    let terms = &worked.terms;
    let Some(term) = terms.get(*kind) else {
        let note = match worked.is_corrected(*kind) {
            true => Some(Heading::Corrected.words()),
            false => super::row::warnings(worked).into_iter().next(),
        };
        let citation = terms.certainty(*kind).shown().and_then(|shown| cite(worked, &shown.source));
        let citation = citation.map(Citation::shown);
        return Row { note, citation, ..bare };
    };
    let value = match (kind, words::value(&term.value)) {
        (Kind::Ends, value) => words::standing(terms).unwrap_or(value),
        (Kind::RenewsFor, value) => words::renews_for(&value, terms.renewal),
        (_, value) => words::held_by(value, term.holder.as_ref()),
    };
    let citation = term.source.as_ref().and_then(|source| cite(worked, source));
    let note = match term.origin {
        Origin::Corrected => Some(Heading::Corrected.words()),
        Origin::Suggested => Some(Heading::Suggested.words()),
        Origin::Stated | Origin::Computed => None,
    };
    Row { value: language.pick(&value), citation, note, ..bare }
}

fn cite(worked: &Worked, source: &Source) -> Option<Citation> {
    worked.holder(source)?.cite(source)
}
