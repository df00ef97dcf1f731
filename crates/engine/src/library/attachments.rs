//! Attaching, detaching and showing files.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use proviso_store::record::{Code, Found, Selection, Span};
use proviso_store::{AttachmentId, Error as StoreError, SessionId};
use walkdir::WalkDir;

use super::reading::Check;
use super::{Library, Open};
use crate::error::{Error, Result};
use crate::paths::resolved;
use crate::view::{
    Attached, Attachment, AttachmentState, ClauseText, DocumentText, Event, MergedPlace, Sample,
    Skipped, TermText,
};

const MOST_IN_A_FOLDER: usize = 2_000;

impl Library<'_> {
    pub fn attachments(self, session: SessionId) -> Result<Vec<Attachment>> {
        let rows = self.0.store.read(|db| db.attachments(session))?;
        Ok(rows.into_iter().map(|row| self.describe(row)).collect())
    }

    /// Returns once the files are read. Their embeddings follow behind.
    pub fn attach(self, session: SessionId, paths: &[PathBuf]) -> Result<Attached> {
        let (report, documents) = self.add_and_read(session, paths)?;
        self.index_behind(session, documents);
        Ok(report)
    }

    /// For work that searches nothing. The first question starts the embeddings.
    pub fn attach_unindexed(self, session: SessionId, paths: &[PathBuf]) -> Result<Attached> {
        Ok(self.add_and_read(session, paths)?.0)
    }

    fn add_and_read(self, session: SessionId, paths: &[PathBuf]) -> Result<(Attached, Vec<Open>)> {
        let mut report = Attached::default();
        let mut refuse = |path: &Path, named: bool, error: &Error| {
            let list = if named { &mut report.failed } else { &mut report.skipped };
            list.push(Skipped { path: path.display().to_string(), failure: error.failure() });
        };

        // Every row comes first, so that the window lists them all while they are read.
        let mut rows = Vec::new();
        for path in paths {
            let named = !path.is_dir();
            let files = if named { Ok(vec![path.clone()]) } else { files_in(path) };
            for file in files.inspect_err(|error| refuse(path, true, error)).unwrap_or_default() {
                let add = |db: &proviso_store::Db| {
                    db.attachment(db.add_attachment(session, &resolved(&file))?)
                };
                match self.0.store.write(add) {
                    Ok(row) => rows.push((row, named)),
                    Err(error @ StoreError::PathNotText(_)) => refuse(&file, named, &error.into()),
                    Err(error) => return Err(error.into()),
                }
            }
        }
        self.0.emit(Event::Attachments { session });

        let (mut attached, mut documents) = (Vec::new(), Vec::new());
        for (row, named) in rows {
            match self.open(row.id, Check::Content, None) {
                Ok(open) => documents.push(open),
                Err(error) if error.needs_password() => {}
                Err(error) => {
                    if row.hash.is_none() {
                        self.remove(row.id)?;
                    }
                    if !matches!(error.failure().code, Code::Cancelled | Code::Gone) {
                        refuse(&row.path, named, &error);
                    }
                    continue;
                }
            }
            attached.push(row.id);
        }
        self.0.emit(Event::Attachments { session });
        Ok((Attached { attached, ..report }, documents))
    }

    pub fn attach_sample(self, session: SessionId, sample: Sample) -> Result<Attached> {
        let (name, text) = match sample {
            Sample::English => (
                "supply-agreement.md",
                include_str!("../../../../assets/samples/supply-agreement.md"),
            ),
            Sample::Chinese => {
                ("采购合同.md", include_str!("../../../../assets/samples/采购合同.md"))
            }
        };
        let folder = self.0.home.join("samples");
        let path = folder.join(name);
        if !path.exists() {
            std::fs::create_dir_all(&folder)
                .and_then(|()| std::fs::write(&path, text))
                .map_err(Error::at(&path))?;
        }
        self.attach(session, &[path])
    }

    /// Also cancels its reading.
    pub fn detach(self, id: AttachmentId) -> Result<()> {
        self.remove(id)?;
        self.0.sweep()
    }

    fn remove(self, id: AttachmentId) -> Result<()> {
        self.0.store.write(|db| db.delete_attachment(id))?;
        self.0.documents.stop_reading(id);
        Ok(())
    }

    /// The attachments at or under `path`, or else the one file of that name.
    pub fn attachments_at(self, session: SessionId, path: &Path) -> Result<Vec<AttachmentId>> {
        let (rows, full) = (self.0.store.read(|db| db.attachments(session))?, resolved(path));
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
        self.open(id, Check::Content, Some(password)).map(drop)
    }

    /// Tries each locked file with the password that `ask_for` gives for its name, and returns
    /// those that stay locked.
    pub fn unlock_all(
        self,
        session: SessionId,
        mut ask_for: impl FnMut(&str) -> Option<String>,
    ) -> Result<Vec<(Attachment, Error)>> {
        let locked =
            self.attachments(session)?.into_iter().filter(|it| it.state == AttachmentState::Locked);
        let still_locked = locked.filter_map(|file| {
            let error = self.open(file.id, Check::Content, ask_for(&file.name).as_deref()).err()?;
            Some((file, error))
        });
        Ok(still_locked.collect())
    }

    /// Points an attachment at the place its file has moved to.
    pub fn relink(self, id: AttachmentId, path: &Path) -> Result<()> {
        proviso_documents::load(path)?;
        self.0.store.write(|db| db.set_path(id, &resolved(path)))?;
        self.open(id, Check::Content, None).map(drop)
    }

    /// Notices changed, moved and missing files, and other processes' writes. Meant to be called
    /// every few seconds for the session on show.
    pub fn watch(self, session: SessionId) -> Result<()> {
        let version = self.0.store.data_version()?;
        if self.0.seen_version.swap(version, Ordering::Relaxed) != version {
            // The write may have been a clear.
            self.0.forget_prompts();
            self.0.emit(Event::Store);
        }
        let rows = self.0.store.read(|db| db.attachments(session))?;
        let idle = rows.iter().filter(|row| !self.0.documents.reader(row.id).busy.is_locked());
        let documents = idle.filter_map(|row| self.open(row.id, Check::Stamp, None).ok());
        self.index_behind(session, documents.collect());
        Ok(())
    }

    pub fn file_bytes(self, id: AttachmentId) -> Result<Vec<u8>> {
        Ok(proviso_documents::load(&self.0.store.read(|db| db.attachment(id))?.path)?)
    }

    pub fn document_text(self, id: AttachmentId) -> Result<DocumentText> {
        let open = self.open(id, Check::Stamp, None)?;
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
        let open = self.open(id, Check::Stamp, None)?;
        Ok(Some(match open.place_of(selection) {
            Some(place) => open.found(&selection.text, &place),
            None => Found { clause: None, page: selection.page, ..open.found("", &(0..0)) },
        }))
    }
}

/// Leaves out hidden files, and the lock files that Word keeps beside an open document.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name.starts_with("~$"))
    };
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(shown);
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => (!entry.file_type().is_dir()).then(|| entry.into_path()),
        // Reading it will fail too, and so it is listed as skipped.
        Err(error) => error.path().map(Path::to_owned),
    });
    let files: Vec<_> = paths.take(MOST_IN_A_FOLDER + 1).collect();
    match files.len() {
        0 => Err(Error::EmptyFolder(folder.to_owned())),
        1..=MOST_IN_A_FOLDER => Ok(files),
        _ => Err(Error::FolderTooLarge { folder: folder.to_owned(), most: MOST_IN_A_FOLDER }),
    }
}
