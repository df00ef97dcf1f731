//! Attached folders: their files, and the new ones that they pick up.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use proviso_store::record::Stamp;
use proviso_store::{Consent, FileRow, FolderId, LeftOut, SessionId};
use walkdir::WalkDir;

use crate::Library;
use crate::attaching::Wanted;
use crate::nearby::Nearby;
use crate::paths::{file_name, resolved};
use crate::reading::Freshness;
use proviso_view::error::{Error, Result};
use proviso_view::{Attached, Folder};

pub(crate) const MOST_IN_A_FOLDER: usize = 20_000;
/// As Windows, macOS and the makers of file servers name them.
const BINS: [&str; 11] = [
    "$RECYCLE.BIN",
    "RECYCLER",
    "System Volume Information",
    "Network Trash Folder",
    "#recycle",
    "#snapshot",
    "@eaDir",
    "@Recycle",
    "@Recently-Snapshot",
    "~snapshot",
    "__MACOSX",
];

impl Library<'_> {
    pub fn folders(self, session: SessionId) -> Result<Vec<Folder>> {
        let rows = self.0.store.read(|db| db.folders(session))?.into_iter();
        Ok(rows.map(|row| Folder { id: row.id, name: file_name(&row.path) }).collect())
    }

    /// With all of its files.
    pub fn detach_folder(self, id: FolderId, consent: Consent) -> Result<()> {
        let folder = self.0.store.read(|db| db.folder(id))?;
        self.detach_at(folder.session, &folder.path, consent)
    }

    /// Attaches the files that have appeared in the session's folders. Starts no embedding.
    pub fn pick_up(self, session: SessionId) -> Result<Attached> {
        let (mut report, folders) =
            (Attached::default(), self.0.store.read(|db| db.folders(session))?);
        if folders.is_empty() {
            return Ok(report);
        }
        let known = |db: &proviso_store::Db| Ok((db.files(session)?, db.left_out(session)?));
        let (rows, left_out) = self.0.store.read(known)?;
        let mut present = Vec::new();
        for folder in &folders {
            let (path, stamp) = (folder.path.clone(), Stamp::of(&folder.path));
            match self.contracts_in(&path) {
                Ok(files) => present.extend(files),
                // It is said once, and again when the folder has changed.
                Err(error @ Error::FolderTooLarge { .. })
                    if !left_out.iter().any(|it| it.path == path && it.stamp == stamp) =>
                {
                    report.refuse(&path, false, &error);
                    let too_large = LeftOut { path, stamp, for_good: false };
                    self.0.store.write(|db| db.leave_out(session, &too_large))?;
                }
                Err(_) => {}
            }
        }
        // A placeholder is named once. Its file is picked up when it arrives, and so has a stamp.
        let is_known = |path: &PathBuf| left_out.iter().any(|it| it.path == *path);
        for path in present
            .iter()
            .filter_map(|path| in_cloud(path))
            .filter(|it| !it.exists() && !is_known(it))
        {
            report.refuse(&path, false, &Error::InCloud(path.clone()));
            self.0.store.write(|db| {
                db.leave_out(session, &LeftOut { path, stamp: None, for_good: false })
            })?;
        }
        if new_among(&present, &rows, &left_out).is_empty() {
            return Ok(report);
        }

        // An attached file that was renamed is no new one.
        let nearby = Nearby::among(&present);
        for row in rows.iter().filter(|row| !row.path.exists()) {
            drop(self.checked(row.id, Freshness::Content, &nearby));
        }
        self.add_and_read(session, report, |db| {
            let ((rows, left_out), folders) = (known(db)?, db.folders(session)?);
            let new = new_among(&present, &rows, &left_out).into_iter();
            let new = new.filter(|path| folders.iter().any(|it| path.starts_with(&it.path)));
            Ok(new.map(|path| Wanted { path: path.clone(), is_named: false }).collect())
        })
    }

    /// Leaves out the files that Proviso wrote, which are no contracts.
    pub(crate) fn contracts_in(self, folder: &Path) -> Result<Vec<PathBuf>> {
        Ok(files_in(folder)?.into_iter().filter(|path| !self.0.written.has(path)).collect())
    }
}

/// The file that a cloud's placeholder stands for.
pub(crate) fn in_cloud(path: &Path) -> Option<PathBuf> {
    let name = path.file_name()?.to_str()?;
    let real = match name.rsplit_once('.')? {
        (hidden, "icloud") => hidden.strip_prefix('.')?,
        (name, "nextcloud" | "owncloud" | "cloud") => name,
        _ => return None,
    };
    Some(path.with_file_name(real)).filter(|real| proviso_formats::is_supported(real))
}

fn new_among<'a>(paths: &'a [PathBuf], rows: &[FileRow], left_out: &[LeftOut]) -> Vec<&'a PathBuf> {
    let mut held: HashSet<_> = rows.iter().map(|row| row.path.as_os_str()).collect();
    let by_path: HashMap<_, _> = left_out.iter().map(|it| (it.path.as_path(), it)).collect();
    // Renaming keeps a file's size and time.
    let detached = left_out.iter().filter(|it| it.for_good && !it.path.exists());
    let renamed: HashSet<_> = detached.filter_map(|it| it.stamp).collect();
    let is_left_out = |path: &Path| {
        let stamp = Stamp::of(path);
        path.ancestors().any(|above| by_path.get(above).is_some_and(|it| it.for_good))
            || by_path.get(path).is_some_and(|it| it.stamp == stamp)
            || stamp.is_some_and(|stamp| renamed.contains(&stamp))
    };
    let new = paths.iter().filter(|path| held.insert(path.as_os_str()) && path.to_str().is_some());
    new.filter(|path| proviso_formats::is_supported(path) && !is_left_out(path)).collect()
}

/// Leaves out hidden files but for placeholders, the lock files that Word keeps beside an open
/// document, and the folders in which systems keep deleted files and old copies.
pub(crate) fn is_listed(entry: &walkdir::DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_hidden = name.starts_with('.') && in_cloud(entry.path()).is_none();
    let is_bin =
        || entry.file_type().is_dir() && BINS.iter().any(|bin| bin.eq_ignore_ascii_case(&name));
    entry.depth() == 0 || !(is_hidden || name.starts_with("~$") || is_bin())
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries =
        WalkDir::new(resolved(folder)).sort_by_file_name().into_iter().filter_entry(is_listed);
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
