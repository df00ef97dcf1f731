//! Attaches files and folders, and reads them.

use std::collections::HashMap;
use std::path::PathBuf;

use proviso_store::record::{Code, Stamp};
use proviso_store::{Db, Error as StoreError, FileRow, LeftOut, SessionId};
use tokio_util::sync::CancellationToken;

use crate::Library;
use crate::document_set::{Ready, is_large};
use crate::folders::in_cloud;
use crate::nearby::Nearby;
use crate::paths::resolved;
use crate::reading::Freshness;
use proviso_view::error::{Error, Result};
use proviso_view::{Attached, Event, Sample};

/// A file to attach.
pub(crate) struct Wanted {
    pub path: PathBuf,
    /// By the user, and not found in a folder.
    pub is_named: bool,
}

impl Library<'_> {
    /// Returns once the files are read, and so can be searched by keyword. Their embeddings follow
    /// behind.
    pub fn attach(self, session: SessionId, paths: &[PathBuf]) -> Result<Attached> {
        let report = self.attach_unindexed(session, paths)?;
        self.embed_behind(session, &report.attached)?;
        Ok(report)
    }

    /// As [`Library::attach`], but starts no embedding.
    pub fn attach_unindexed(self, session: SessionId, paths: &[PathBuf]) -> Result<Attached> {
        let (mut report, mut wanted, mut folders) = (Attached::default(), Vec::new(), Vec::new());
        for path in paths {
            if !path.is_dir() {
                wanted.push(Wanted { path: resolved(path), is_named: true });
                continue;
            }
            let files =
                self.contracts_in(path).inspect_err(|error| report.refuse(path, true, error));
            let Ok(files) = files else { continue };
            folders.extend(Some(resolved(path)).filter(|path| path.to_str().is_some()));
            for path in files {
                if proviso_formats::is_supported(&path) {
                    wanted.push(Wanted { path, is_named: false });
                } else if let Some(real) = in_cloud(&path) {
                    if !real.exists() {
                        report.refuse(&real, false, &Error::InCloud(real.clone()));
                    }
                } else if let Err(error) = proviso_formats::load(&path) {
                    report.refuse(&path, false, &error.into());
                }
            }
        }
        self.add_and_read(session, report, |db| {
            folders.iter().try_for_each(|folder| db.add_folder(session, folder))?;
            Ok(wanted)
        })
    }

    /// `choose` gives the files, inside the transaction that adds them.
    pub(crate) fn add_and_read(
        self,
        session: SessionId,
        mut report: Attached,
        choose: impl FnOnce(&Db) -> proviso_store::Result<Vec<Wanted>>,
    ) -> Result<Attached> {
        // Every row comes first, so that the window lists them all while they are read.
        let mut is_named = Vec::new();
        let (rows, files) = self.0.store.write(|db| {
            let wanted = choose(db)?;
            let held = if wanted.is_empty() { Vec::new() } else { db.files(session)? };
            let mut held: HashMap<_, _> =
                held.into_iter().map(|it| (it.path.clone(), it)).collect();
            let takes_over = is_large(held.len() + wanted.len());
            self.0.with_stored(|stored| {
                let mut rows = Vec::new();
                for Wanted { path, is_named: named } in wanted {
                    if !held.contains_key(&path) {
                        let id = match db.add_attachment(session, &path) {
                            Err(error @ StoreError::PathNotText(_)) => {
                                report.refuse(&path, named, &error.into());
                                continue;
                            }
                            id => id?,
                        };
                        if let Some(stored) = stored.filter(|_| takes_over) {
                            db.copy_reading(id, &path, stored)?;
                        }
                        held.insert(path.clone(), db.file(id)?);
                    }
                    rows.extend(held.get(&path).cloned());
                    is_named.push(named);
                }
                Ok((rows, held.len()))
            })
        })?;
        if rows.is_empty() {
            return Ok(report);
        }
        self.0.emit(Event::Attachments { session });

        let read = self.read_added(&rows, is_large(files))?;
        let mut unread = Vec::new();
        for ((row, is_named), read) in rows.iter().zip(is_named).zip(&read) {
            match read {
                Err(error) if !error.needs_password() => {
                    unread.extend(row.hash.is_none().then_some(row));
                    if !matches!(error.failure().code, Code::Cancelled | Code::Gone) {
                        report.refuse(&row.path, is_named, error);
                    }
                }
                _ => report.attached.push(row.id),
            }
        }
        self.give_up(&unread)?;
        self.0.emit(Event::Attachments { session });
        Ok(report)
    }

    /// `None` for a file that the index holds as it is.
    fn read_added(self, rows: &[FileRow], is_large: bool) -> Result<Vec<Result<Option<Ready>>>> {
        if !is_large {
            let nearby = Nearby::default();
            let open = |row: &FileRow| self.checked(row.id, Freshness::Content, &nearby);
            return Ok(rows.iter().map(|row| Ok(Some(Ready::Open(open(row)?)))).collect());
        }
        let (indexed, others) = self.sort_out(rows, &self.0.documents.indexes.read()?.1);
        let stop = CancellationToken::new();
        let mut read = self.read_into_index(&others, Freshness::Content, &stop)?.into_iter();
        let each = indexed.iter().map(|file| if file.is_some() { None } else { read.next() });
        Ok(each.map(Option::transpose).collect())
    }

    /// Takes out files that were never read. In a folder, each is tried again once it changes.
    fn give_up(self, rows: &[&FileRow]) -> Result<()> {
        self.0.store.write(|db| {
            // One that is gone was detached meanwhile, and stays out for good.
            rows.iter().filter(|row| db.file(row.id).is_ok()).try_for_each(|row| {
                let (path, stamp) = (row.path.clone(), self.0.documents.stamp_tried(row.id));
                let stamp = stamp.or_else(|| Stamp::of(&path));
                db.leave_out(row.session, &LeftOut { path, stamp, for_good: false })?;
                db.delete_attachment(row.id)
            })
        })?;
        rows.iter().for_each(|row| self.0.documents.stop_reading(row.id));
        Ok(())
    }

    pub fn attach_sample(self, session: SessionId, sample: Sample) -> Result<Attached> {
        let (name, text) = match sample {
            Sample::English => {
                ("supply-agreement.md", include_str!("../../../assets/samples/supply-agreement.md"))
            }
            Sample::Chinese => ("采购合同.md", include_str!("../../../assets/samples/采购合同.md")),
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
}
