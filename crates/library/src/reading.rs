//! Keeps an attachment true to its file: reads it, and notices when it changes, moves or goes.

use std::cell::LazyCell;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use proviso_formats::Reading;
use proviso_store::record::{Code, Facts, Stamp};
use proviso_store::{AttachmentId, AttachmentRow, SessionId};
use serde::Serialize;

use crate::Library;
use crate::cache::{Cache, Derived};
use crate::documents::{Loaded, Reader};
use crate::embedding::Embedded;
use crate::nearby::Nearby;
use crate::open::Open;
use proviso_view::catalogue;
use proviso_view::error::{Error, Result};
use proviso_view::{Attachment, AttachmentState, Event};

/// How hard to look for a change.
#[derive(Clone, Copy, PartialEq)]
pub enum Freshness {
    /// Size and time, and a file that needs reading is not waited for.
    Ready,
    /// Size and time. A failure is not tried again until they change.
    Stamp,
    Content,
}

impl Library<'_> {
    pub(crate) fn checked(
        self,
        id: AttachmentId,
        check: Freshness,
        nearby: &Nearby,
    ) -> Result<Open> {
        if check != Freshness::Ready {
            return self.open_or_find(id, check, None, nearby);
        }
        let row = self.0.store.read(|db| db.attachment(id))?;
        self.unchanged(&row).ok_or_else(|| self.why_not_ready(id, &row.name))
    }

    pub fn row(self, session: SessionId, id: AttachmentId) -> Result<AttachmentRow> {
        let row = self.0.store.read(|db| db.attachment(id))?;
        if row.session == session { Ok(row) } else { Err(Error::NotAttached(row.path)) }
    }

    pub(crate) fn why_not_ready(self, id: AttachmentId, name: &str) -> Error {
        match self.0.documents.reader(id).trouble.lock().clone() {
            Some((_, failure)) => Error::Again(failure),
            None => Error::BeingRead { file: name.to_owned() },
        }
    }

    fn unchanged(self, row: &AttachmentRow) -> Option<Open> {
        let hash =
            row.hash.as_ref().filter(|_| Stamp::of(&row.path) == row.stamp && !is_outdated(row))?;
        Some(Open::new(row.id, row.name.clone(), self.0.documents.get(hash)?))
    }

    pub fn open(self, id: AttachmentId, check: Freshness, password: Option<&str>) -> Result<Open> {
        self.open_or_find(id, check, password, &Nearby::default())
    }

    fn open_or_find(
        self,
        id: AttachmentId,
        check: Freshness,
        password: Option<&str>,
        nearby: &Nearby,
    ) -> Result<Open> {
        let reader = self.0.documents.reader(id);
        let _busy = reader.busy.lock();
        let mut row = self.0.store.read(|db| db.attachment(id))?;
        let trouble = reader.trouble.lock().clone();
        if check != Freshness::Content {
            if let Some((_, failure)) =
                trouble.clone().filter(|(stamp, _)| *stamp == Stamp::of(&row.path))
            {
                return Err(Error::Again(failure));
            }
            if let Some(open) =
                self.unchanged(&row).filter(|_| trouble.is_none() && row.has_likeness)
            {
                return Ok(open);
            }
        }

        let before = row.clone();
        if let Some(path) = self.moved_to(&row, nearby)
            && let Ok(moved) =
                self.0.store.write(|db| db.set_path(id, &path).and_then(|()| db.attachment(id)))
        {
            row = moved;
        }
        let stamp = Stamp::of(&row.path);
        let loaded = self.read_file(&row, stamp, &reader, password, nearby);
        *reader.trouble.lock() = loaded.as_ref().err().map(|error| (stamp, error.failure()));
        let was_read = reader.progress.lock().take().is_some();
        let same = loaded.as_ref().is_ok_and(|loaded| before.hash.as_ref() == Some(&loaded.hash));
        if was_read
            || !same
            || trouble.is_some()
            || is_outdated(&before)
            || row.path != before.path
            || stamp != before.stamp
        {
            self.0.emit(Event::Attachments { session: row.session });
        }
        Ok(Open::new(id, row.name.clone(), loaded?))
    }

    fn read_file(
        self,
        row: &AttachmentRow,
        stamp: Option<Stamp>,
        reader: &Reader,
        password: Option<&str>,
        nearby: &Nearby,
    ) -> Result<Arc<Loaded>> {
        let documents = &self.0.documents;
        let bytes = proviso_formats::load(&row.path)?;
        let hash = content_hash(&row.path, &bytes);
        let record = |document: &_| self.record_reading(row, &hash, stamp, document, nearby);
        // A second change lets go of the first version.
        let sweep = || match row.previous.is_some() && row.hash.as_ref() != Some(&hash) {
            true => self.0.sweep(),
            false => self.0.sweep_unless_held(row.id, &hash),
        };
        if let Some(loaded) = documents.get(&hash) {
            if row.hash.as_ref() != Some(&hash)
                || row.stamp != stamp
                || is_outdated(row)
                || !row.has_likeness
            {
                record(loaded.index.document())?;
                sweep()?;
            }
            return Ok(loaded);
        }

        let report = |done, total| {
            *reader.progress.lock() = Some((done, total));
            self.0.emit(Event::Attachments { session: row.session });
        };
        report(0, 0);
        let reading = Reading {
            isolation: &documents.isolation,
            password: password.or(self.0.document_password.as_deref()),
            cancelled: &|| reader.cancel.is_cancelled(),
            progress: &|progress| report(progress.done, progress.total),
        };
        let started = Instant::now();
        let document = proviso_formats::read(&row.path, &bytes, &reading)?;
        tracing::debug!(bytes = bytes.len(), pages = document.pages.len(), took = ?started.elapsed(), "read a file");
        record(&document)?;
        if Cache::takes(&document) {
            documents.cache.put_document(&hash, &document);
        }
        let loaded = documents.keep(&hash, document);
        sweep()?;
        Ok(loaded)
    }

    /// Only a request needs a document's private values, so they are not sought as it is read.
    pub fn find_private_values(self, documents: &[Open]) -> Result<()> {
        let mut new = documents.iter().filter(|open| open.loaded.findings.get().is_none());
        new.try_for_each(|open| self.cache_derived(open, Derived::Findings, open.loaded.findings()))
    }

    pub(crate) fn cache_derived(
        self,
        of: &Open,
        kind: Derived,
        value: &impl Serialize,
    ) -> Result<()> {
        if !Cache::takes(of.document()) {
            return Ok(());
        }
        self.0.documents.cache.put_derived(of.hash(), kind, value);
        self.0.sweep_unless_held(of.id, of.hash())
    }

    pub fn describe(self, rows: Vec<AttachmentRow>) -> Vec<Attachment> {
        let embedded = LazyCell::new(|| self.0.documents.embedded());
        rows.into_iter().map(|row| self.describe_one(row, &embedded)).collect()
    }

    fn describe_one(self, row: AttachmentRow, embedded: &Embedded) -> Attachment {
        let reader = self.0.documents.reader(row.id);
        let loaded = row.hash.as_ref().and_then(|hash| self.0.documents.in_memory(hash));
        let stamp = Stamp::of(&row.path);
        let state = match (*reader.progress.lock(), reader.trouble.lock().clone()) {
            (Some((done, total)), _) => AttachmentState::Reading { done, total },
            _ if stamp.is_none() => AttachmentState::Missing,
            (_, Some((_, failure)))
                if matches!(failure.code, Code::PasswordNeeded | Code::WrongPassword) =>
            {
                AttachmentState::Locked
            }
            (_, Some((_, failure))) => AttachmentState::Failed { failure },
            _ if row.hash.is_none() => AttachmentState::Reading { done: 0, total: 0 },
            _ if row.facts.is_none() && loaded.is_none() => AttachmentState::Locked,
            _ => AttachmentState::Ready,
        };
        let facts = row.facts.or_else(|| Some(Facts::from(&**loaded.as_ref()?.index.document())));
        Attachment {
            id: row.id,
            name: row.name.clone(),
            path: row.path.to_string_lossy().into_owned(),
            state,
            changed: row.previous.is_some(),
            doubt: None,
            unread: facts.as_ref().and_then(|facts| catalogue::unread(&facts.unread)),
            hidden: facts.as_ref().and_then(|facts| catalogue::hidden(&facts.hidden)),
            uncertain: facts.as_ref().and_then(|facts| catalogue::uncertain(&facts.uncertainties)),
            facts,
            search: embedded.state(row.hash.as_deref(), loaded.as_deref()),
            version: row.hash,
        }
    }
}

/// What is stored of the file was found by an earlier reader.
fn is_outdated(row: &AttachmentRow) -> bool {
    row.facts.as_ref().is_some_and(|facts| facts.reader != proviso_documents::READER_VERSION)
}

/// The extension counts, since it decides how the bytes are read.
pub fn content_hash(path: &Path, bytes: &[u8]) -> String {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let mut hasher = blake3::Hasher::new();
    hasher.update(bytes).update(extension.as_encoded_bytes());
    hasher.finalize().to_hex()[..32].to_owned()
}
