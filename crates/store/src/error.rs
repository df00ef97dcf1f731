//! Why the store refused. The engine's catalogue words these.

use std::io;
use std::path::{Path, PathBuf};

use crate::work::WorkCount;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    Sql(rusqlite::Error),
    Newer(PathBuf),
    Damaged(PathBuf),
    Io {
        path: PathBuf,
        cause: io::Error,
    },
    DiskFull,
    /// The rows were erased, but the disk was too full to overwrite any spare copies of them.
    TracesLeft,
    /// This much of the user's own work would go, and they have not agreed.
    WouldErase(WorkCount),
    /// Two contracts were to become one, and the user has written differently on the same thing.
    WorkClashes,
    Gone(Thing),
    NameTaken(String),
    PathNotText(PathBuf),
    /// The work began before the session was last cleared, or deleted.
    Cleared,
    /// Another run has since given one of these placeholders to another value.
    PlaceholderTaken,
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Thing {
    Project,
    Session,
    Attachment,
    EarlierVersion,
    Pin,
    Finding,
    Annotation,
}
