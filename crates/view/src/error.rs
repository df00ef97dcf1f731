//! Everything that can go wrong. The catalogue gives each its code and its words.

use std::io;
use std::path::{Path, PathBuf};

use proviso_context::{Refusal, ReplayError};
use proviso_formats::{ReadError, ReadFault};
use proviso_models::{chat, hub};
use proviso_search::ModelError;
use proviso_store::record::Failure;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub enum Error {
    Read(ReadError),
    Endpoint(proviso_endpoint::Error),
    Refused(Refusal),
    Models(ModelError),
    Fetch(hub::Error),
    Chat(chat::Error),
    Replay(ReplayError),
    Store(proviso_store::Error),
    Io {
        path: PathBuf,
        cause: io::Error,
    },
    /// The same as an earlier failure, whose cause still holds.
    Again(Failure),
    /// A panic.
    Internal,

    Blank(Field),
    Setting(Setting),
    EmptyFolder(PathBuf),
    FolderTooLarge {
        folder: PathBuf,
        most: usize,
    },
    NotAttached(PathBuf),
    BeingRead {
        file: String,
    },
    /// An output would take the place of an attached file, or of another source.
    WouldReplace(PathBuf),
    /// An output would take the place of a file that Proviso did not write, or that was edited since.
    NotOurs(PathBuf),
    /// Only a stub of this file is on the disk.
    InCloud(PathBuf),
    DamagedTurn(String),
    LockedText {
        file: String,
    },
    /// Words to highlight, or a highlight's own.
    NotInText {
        file: String,
    },
    NotASnapshot(serde_json::Error),
    NoChecklist {
        name: String,
        known: Vec<String>,
    },
    NoPlaybook {
        name: String,
        known: Vec<String>,
    },
    NotFetched {
        name: String,
    },
    NoLocalModel {
        name: String,
        known: Vec<String>,
    },
    NoSession {
        name: String,
    },

    /// What was typed is no value for this key term.
    TermValue(proviso_terms::Kind),
    NoModelToFill,

    /// A file for the other side could not be made.
    NotWritten(Box<proviso_redline::Fault>),
    EmptyMemo,
    /// Something that was chosen for it has gone since.
    MemoOutdated,

    NothingToRead,
    TooManyToRead {
        most: u32,
    },
    NoChanges,
    BudgetTooSmall(u32),
    NoModel,
    AlreadyAsking,
    TurnTaken(String),
    Stopped,
    Cleared,
    ChangedMeanwhile {
        file: String,
    },
    Gap(Gap),
}

/// Where the user types something.
#[derive(Debug, Clone, Copy)]
pub enum Field {
    Question,
    Pin,
    Note,
    Name,
    Model,
    Checklist,
    Playbook,
    Correction,
}

#[derive(Debug, Clone, Copy)]
pub enum Setting {
    BudgetUnder(u32),
    RecentOver(u32),
    WindowNotANumber,
    UnknownEffort,
    NoHome,
    TableFormat,
    RegisterFormat,
    TranscriptFormat,
    RedlineFormat,
    MemoFormat,
    BriefFormat,
    ShippedChecklist,
    ShippedPlaybook,
    PlaybookFormat,
    NoSuchWords,
    NoFallback,
    NoDeadlines,
    PositionsOver(usize),
    LinkScheme,
}

/// Why a whole read left something unread.
#[derive(Debug, Clone, Copy)]
pub enum Gap {
    Unread(proviso_documents::UnreadKind),
    UnclearReply,
    NotesDoNotFit,
    NoModel,
    Unsettled,
}

macro_rules! wrap {
    ($($variant:ident($cause:ty)),*) => {$(
        impl From<$cause> for Error {
            fn from(cause: $cause) -> Error {
                Error::$variant(cause)
            }
        }
    )*};
}

wrap! {
    Read(ReadError),
    Endpoint(proviso_endpoint::Error),
    Refused(Refusal),
    Models(ModelError),
    Fetch(hub::Error),
    Chat(chat::Error),
    Replay(ReplayError),
    Setting(Setting),
    Gap(Gap)
}

impl From<proviso_store::Error> for Error {
    fn from(cause: proviso_store::Error) -> Error {
        match cause {
            proviso_store::Error::Cleared => Error::Cleared,
            cause => Error::Store(cause),
        }
    }
}

impl Error {
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }

    pub fn needs_password(&self) -> bool {
        matches!(self, Error::Read(error) if matches!(error.cause, ReadFault::PasswordNeeded))
    }
}

/// Typed text without the white space around it, unless that leaves nothing.
pub fn filled(text: &str, field: Field) -> Result<&str> {
    Some(text.trim()).filter(|text| !text.is_empty()).ok_or(Error::Blank(field))
}

impl From<proviso_redline::Fault> for Error {
    fn from(fault: proviso_redline::Fault) -> Error {
        match fault {
            proviso_redline::Fault::Read(error) => error.into(),
            fault => Error::NotWritten(Box::new(fault)),
        }
    }
}
