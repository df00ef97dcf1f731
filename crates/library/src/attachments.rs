//! Listing, detaching, unlocking and showing attachments.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::Ordering;

use proviso_store::record::{Found, Selection, Span};
use proviso_store::{AttachmentId, Consent, Db, LeftOut, SessionId, WorkOn};

use crate::Library;
use crate::paths::resolved;
use crate::reading::Freshness;
use proviso_view::error::{Error, Result};
use proviso_view::{
    Attached, Attachment, AttachmentState, ClauseText, DocumentText, Event, MergedPlace, TermText,
};

impl Library<'_> {
    pub fn attachments(self, session: SessionId) -> Result<Vec<Attachment>> {
        let mut files = self.describe(self.0.store.read(|db| db.attachments(session))?);
        let mut doubts: HashMap<_, _> = self.doubts(session)?.into_iter().collect();
        files.iter_mut().for_each(|file| file.doubt = doubts.remove(&file.id));
        Ok(files)
    }

    /// Also cancels its reading. Its folder does not pick it up again. The user's work on it is
    /// erased, so a file that has any needs their consent.
    pub fn detach(self, id: AttachmentId, consent: Consent) -> Result<()> {
        self.detach_all(&[id], consent, |_| Ok(()))
    }

    /// Detaches a file, or a folder with all that is in it.
    pub fn detach_at(self, session: SessionId, path: &Path, consent: Consent) -> Result<()> {
        let folder = resolved(path);
        let folders = self.0.store.read(|db| db.folders(session))?;
        let is_folder = folder.is_dir() || folders.iter().any(|it| it.path == folder);
        let ids = match self.attachments_at(session, path) {
            Err(_) if folders.iter().any(|it| it.path.starts_with(&folder)) => Vec::new(),
            ids => ids?,
        };
        self.detach_all(&ids, consent, |db| {
            if !is_folder {
                return Ok(());
            }
            db.delete_folders(session, &folder)?;
            db.leave_out(session, &LeftOut { path: folder.clone(), stamp: None, for_good: true })
        })
    }

    fn detach_all(
        self,
        ids: &[AttachmentId],
        consent: Consent,
        then: impl FnOnce(&Db) -> proviso_store::Result<()>,
    ) -> Result<()> {
        self.0.store.erase(|db| {
            db.erase_work(WorkOn::Files(ids), consent)?;
            for row in ids.iter().filter_map(|&id| db.file(id).ok()) {
                let detached = LeftOut { path: row.path, stamp: row.stamp, for_good: true };
                db.leave_out(row.session, &detached)?;
                db.delete_attachment(row.id)?;
            }
            then(db)
        })?;
        ids.iter().for_each(|&id| self.0.documents.stop_reading(id));
        self.0.sweep()
    }

    /// The attachments at or under `path`, or else the one file of that name.
    pub fn attachments_at(self, session: SessionId, path: &Path) -> Result<Vec<AttachmentId>> {
        let (rows, full) = (self.0.store.read(|db| db.files(session))?, resolved(path));
        let under: Vec<_> =
            rows.iter().filter(|row| row.path.starts_with(&full)).map(|row| row.id).collect();
        let named: Vec<_> =
            rows.iter().filter(|row| row.path.ends_with(path)).map(|row| row.id).collect();
        match (under.is_empty(), named.len()) {
            (false, _) => Ok(under),
            (true, 1) => Ok(named),
            _ => Err(Error::NotAttached(path.to_owned())),
        }
    }

    pub fn unlock(self, id: AttachmentId, password: &str) -> Result<()> {
        self.open(id, Freshness::Content, Some(password)).map(drop)
    }

    /// Tries each locked file with the password that `ask_for` gives for its name, and returns
    /// those that stay locked.
    pub fn unlock_all(
        self,
        session: SessionId,
        mut ask_for: impl FnMut(&str) -> Option<String>,
    ) -> Result<Vec<(Attachment, Error)>> {
        let mut doubtful = self.0.documents.troubled();
        let mut rows = self.0.store.read(|db| {
            doubtful.extend(db.without_facts(session)?);
            Ok(doubtful.iter().filter_map(|&id| db.attachment(id).ok()).collect::<Vec<_>>())
        })?;
        rows.retain(|row| row.session == session);
        rows.sort_by_key(|row| row.id.0);
        let locked =
            self.describe(rows).into_iter().filter(|it| it.state == AttachmentState::Locked);
        let still_locked = locked.filter_map(|file| {
            let error =
                self.open(file.id, Freshness::Content, ask_for(&file.name).as_deref()).err()?;
            Some((file, error))
        });
        Ok(still_locked.collect())
    }

    /// Whether another process has written to the store since this was last asked.
    pub fn notice_other_writers(self) -> Result<bool> {
        let version = self.0.store.data_version()?;
        let has_written = self.0.seen_version.swap(version, Ordering::Relaxed) != version;
        if has_written {
            self.0.emit(Event::Store);
        }
        Ok(has_written)
    }

    /// Notices new, changed, moved and missing files, and goes on with any embedding. Gives what
    /// the session's folders picked up.
    pub fn refresh(self, session: SessionId) -> Result<Attached> {
        if self.0.documents.is_read_in_bulk(session) {
            return Ok(Attached::default());
        }
        let picked_up = self.pick_up(session)?;
        let busy = self.0.documents.busy();
        let rows = self.0.store.read(|db| db.files(session))?;
        let idle: Vec<_> = rows.iter().map(|row| row.id).filter(|id| !busy.contains(id)).collect();
        self.embed_behind(session, &idle)?;
        Ok(picked_up)
    }

    pub fn file_bytes(self, id: AttachmentId) -> Result<Vec<u8>> {
        Ok(proviso_formats::load(&self.0.store.read(|db| db.attachment(id))?.path)?)
    }

    pub fn document_text(self, id: AttachmentId) -> Result<DocumentText> {
        let open = self.open(id, Freshness::Stamp, None)?;
        let document = open.document();
        let mut units = Vec::with_capacity(document.text.len() + 1);
        let total = document.text.chars().fold(0, |before, c| {
            units.extend(std::iter::repeat_n(before, c.len_utf8()));
            before + c.len_utf16() as u32
        });
        units.push(total);
        let span = |bytes: &std::ops::Range<usize>| Span {
            start: units[bytes.start],
            end: units[bytes.end],
        };
        let clauses = document.clauses.iter().enumerate().map(|(index, clause)| ClauseText {
            number: clause.number.clone(),
            heading: clause.heading.clone(),
            kind: clause.kind,
            depth: document.lineage(index).count() as u32 - 1,
            page: document.page_at(clause.span.start),
            span: span(&clause.span),
            body: units[clause.body],
        });
        let terms = document
            .terms
            .iter()
            .map(|term| TermText { name: term.name.clone(), definition: span(&term.span) });
        let merged_cells = document.merged_cells.iter().map(|cell| MergedPlace {
            row: units[cell.row],
            column: cell.column,
            with: cell.with,
        });
        Ok(DocumentText {
            text: document.text.clone(),
            clauses: clauses.collect(),
            terms: terms.collect(),
            pages: document.pages.iter().map(|page| units[page.start]).collect(),
            merged_cells: merged_cells.collect(),
        })
    }

    /// Where selected words stand in their document. Words that are not in its text, such as a
    /// running header, get the file and the page alone.
    pub fn locate(self, selection: &Selection) -> Result<Option<Found>> {
        let Some(id) = selection.attachment else { return Ok(None) };
        let open = self.open(id, Freshness::Stamp, None)?;
        Ok(Some(match open.place_of(selection) {
            Some(place) => open.found(&selection.text, &place),
            None => Found { clause: None, page: selection.page, ..open.found("", &(0..0)) },
        }))
    }
}
