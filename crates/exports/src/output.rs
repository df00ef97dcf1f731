//! The one way to write a file for the user: whole or not at all, and never over a source.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use proviso_library::paths::{is_same_file, real};
use proviso_view::error::{Error, Result};

/// A place that no source is at.
pub struct Output(PathBuf);

impl Output {
    pub(crate) fn new(path: &Path, sources: impl IntoIterator<Item = PathBuf>) -> Result<Output> {
        match sources.into_iter().find(|source| is_same_file(source, path)) {
            Some(source) => Err(Error::WouldReplace(source)),
            None => Ok(Output(path.to_owned())),
        }
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        replace(&real(&self.0), bytes).map_err(Error::at(&self.0))
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(".proviso").tempfile_in(path.parent().unwrap_or(path))?;
    if let Ok(before) = fs::metadata(path) {
        file.as_file().set_permissions(before.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}
