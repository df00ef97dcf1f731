//! The one gate for every file that Proviso writes for the user: whole or not at all, never over a
//! contract, and over someone else's file only when the user has said so.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proviso_library::paths::{is_same_file, real};
use proviso_library::{STORE_FILE, Shared, content_hash};
use proviso_store::FileRow;
use proviso_store::record::Stamp;
use proviso_view::error::{Error, Result};

/// What an output may take the place of. It never takes that of a source.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Replace {
    /// A file that Proviso wrote, and nobody has edited.
    OwnFile,
    /// The user has given `--force`, or agreed in the save dialog.
    AnyFile,
}

/// A place that may be written.
pub struct Output {
    library: Arc<Shared>,
    path: PathBuf,
    sources: Vec<PathBuf>,
    replace: Replace,
}

impl Output {
    pub(crate) fn new(
        library: &Arc<Shared>,
        path: &Path,
        sources: &[PathBuf],
        replace: Replace,
    ) -> Result<Output> {
        let sources = [sources, &[library.home.join(STORE_FILE)]].concat();
        let output = Output { library: library.clone(), path: path.to_owned(), sources, replace };
        output.check().map(|()| output)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        // A run may take hours, and a file may have been saved there meanwhile.
        self.check()?;
        // First, so that a watched folder never sees it as a new contract.
        self.library.written.add(bytes)?;
        replace(&real(&self.path), bytes).map_err(Error::at(&self.path))
    }

    fn check(&self) -> Result<()> {
        let (path, library) = (&self.path, &self.library);
        if let Some(source) = self.sources.iter().find(|source| is_same_file(source, path)) {
            return Err(Error::WouldReplace(source.clone()));
        }
        let Some(stamp) = Stamp::of(path) else { return Ok(()) };
        // A run that stores nothing has files of its own, beside those of the sessions.
        let mut attached = library.store.read(|db| db.all_files())?;
        attached.extend(library.with_stored(|db| db.map_or(Ok(Vec::new()), |db| db.all_files()))?);
        if attached.iter().any(|row| is_attached_as(row, path, stamp)) {
            Err(Error::WouldReplace(path.clone()))
        } else if self.replace == Replace::OwnFile && !library.written.has(path) {
            Err(Error::NotOurs(path.clone()))
        } else {
            Ok(())
        }
    }
}

/// Under its own name, through a link, or under a new name that its session has yet to notice.
fn is_attached_as(row: &FileRow, path: &Path, stamp: Stamp) -> bool {
    let now = Stamp::of(&row.path);
    let is_renamed = || {
        let may_be = now != row.stamp && row.stamp.is_some_and(|then| then.size == stamp.size);
        may_be
            && fs::read(path).is_ok_and(|bytes| row.hash == Some(content_hash(&row.path, &bytes)))
    };
    (now == Some(stamp) && is_same_file(&row.path, path)) || is_renamed()
}

/// The standard library opens and renames the file, since only it takes a long path on Windows.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (folder, create) = (path.parent().unwrap_or(path), |at: &Path| fs::File::create_new(at));
    let mut file = tempfile::Builder::new().prefix(".proviso").make_in(folder, create)?;
    #[cfg(unix)]
    if let Ok(before) = fs::metadata(path) {
        file.as_file().set_permissions(before.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    fs::rename(file.into_temp_path(), path)
}
