//! Why the store refused. The engine's catalogue words these.

use std::path::PathBuf;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    Sql(rusqlite::Error),
    Newer(PathBuf),
    Damaged(PathBuf),
    DiskFull,
    Gone(Thing),
    NameTaken(String),
    PathNotText(PathBuf),
    /// The work began before the session was last cleared, or deleted.
    Cleared,
    /// Another run has since given one of these placeholders to another value.
    PlaceholderTaken,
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
