//! Key terms and deadlines: the register of a session or a project, and the user's corrections.

mod chat;
mod each;
mod question;
mod row;
mod suggested;
pub mod worked;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use proviso_store::{AttachmentId, FileRow, SessionId, SessionRow};
use proviso_text::Date;

pub use chat::Deadlines;
pub use question::TermQuestion;
pub use worked::AmendedTerms;

use crate::Shared;
use crate::{Contract, Freshness, Library, Unavailable};
use proviso_view::error::{Error, Result};
use proviso_view::{Event, Register, RegisterOf, Skipped, TermEdit, TermKind};

/// By this machine's clock and time zone.
pub fn today() -> Date {
    chrono::Local::now().date_naive()
}

/// Registers, and corrections to their terms.
#[derive(Clone, Copy)]
pub struct Terms<'a>(pub &'a Arc<Shared>);

impl Terms<'_> {
    /// Reads again any file that has changed.
    pub fn register(self, of: RegisterOf, today: Date) -> Result<Register> {
        let (project, mut rows) = self.0.store.read(|db| match of {
            RegisterOf::Session(id) => Ok((db.session(id)?.project, db.files(id)?)),
            RegisterOf::Project(id) => Ok((id, db.project_files(id)?)),
        })?;
        let mut paths = HashSet::new();
        rows.retain(|row| paths.insert(row.path.clone()));

        let (documents, unread) = self.contracts_of(&rows)?;
        let rows: HashMap<_, _> = rows.iter().map(|row| (row.id, row)).collect();
        let unread = unread.iter().map(|file| Skipped {
            path: rows[&file.id].path.display().to_string(),
            failure: file.cause.failure(),
        });
        let uids: HashMap<_, _> = self.0.store.read(|db| db.uids(project))?.into_iter().collect();
        let worked = worked::all(self.0, project, &documents, today)?;
        let mut contracts: Vec<_> = worked
            .iter()
            .map(|it| row::of(it, rows[&it.contract.id], uids.get(&it.contract.id), today))
            .collect();
        contracts.sort_by_cached_key(|contract| {
            let next = contract.deadlines.first().map(|deadline| deadline.days_left);
            (next.is_none(), next)
        });
        let columns = row::columns(&contracts);
        Ok(Register { today: today.to_string(), columns, contracts, unread: unread.collect() })
    }

    /// The session's contracts, and why each other file could not be read.
    pub fn contracts(self, session: SessionId) -> Result<(Vec<Contract>, Vec<Unavailable>)> {
        self.contracts_of(&self.0.store.read(|db| db.files(session))?)
    }

    /// Each of the session's contracts as it stands with its amendments.
    pub fn amended(self, session: &SessionRow) -> Result<HashMap<AttachmentId, AmendedTerms>> {
        let (documents, _) = self.contracts(session.id)?;
        let all = worked::all(self.0, session.project, &documents, today())?;
        Ok(all.into_iter().map(|worked| (worked.contract.id, worked.into())).collect())
    }

    fn contracts_of(self, rows: &[FileRow]) -> Result<(Vec<Contract>, Vec<Unavailable>)> {
        let library = Library(self.0);
        self.0.documents.with_sound_index(|| {
            let set = library.list(rows, Freshness::Stamp, &Default::default())?;
            let mut contracts = library.contracts(&set.open, &set.closed)?;
            contracts.retain(|contract| !contract.digest.is_register);
            Ok((contracts, set.unavailable))
        })
    }

    /// A correction holds for the contract in every session of the project, until none has it attached.
    pub fn correct(self, attachment: AttachmentId, kind: TermKind, edit: &TermEdit) -> Result<()> {
        let session = self.0.store.read(|db| db.attachment(attachment))?.session;
        match edit {
            TermEdit::Set(typed) if kind.parse(typed).is_none() => {
                return Err(Error::TermValue(kind));
            }
            TermEdit::Set(typed) => {
                self.0.store.write(|db| db.correct(attachment, kind.name(), Some(typed.trim())))?
            }
            TermEdit::Strike => {
                self.0.store.write(|db| db.correct(attachment, kind.name(), None))?
            }
            TermEdit::Undo => {
                self.0.store.erase(|db| db.undo_correction(attachment, kind.name()))?
            }
        }
        self.0.emit(Event::Attachments { session });
        Ok(())
    }
}
