//! Everything that can go wrong, each with a stable code and a message that names the remedy.

use std::io;
use std::path::{Path, PathBuf};

use proviso_context::{Refusal, ReplayError};
use proviso_documents::{ReadError, ReadFault};
use proviso_search::ModelError;

use crate::view::Failure;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Endpoint(#[from] proviso_endpoint::Error),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Models(#[from] ModelError),
    #[error(transparent)]
    Replay(#[from] ReplayError),
    #[error("{}", .0.message)]
    Unavailable(Failure),

    #[error(
        "Proviso could not use its store: {0}. Check that the data folder is writable and the disk has room, and try again."
    )]
    Store(#[from] rusqlite::Error),
    #[error(
        "{0} was written by a newer version of Proviso, and has been left as it is. Update Proviso to open it."
    )]
    NewerStore(PathBuf),
    #[error(
        "{0} is damaged, and has been left as it is. Restore it from a backup, or move it aside to start afresh."
    )]
    DamagedStore(PathBuf),
    #[error("The disk is full, so this was not saved. Free some space and try again.")]
    DiskFull,
    #[error(
        "Proviso could not use {path}: {cause}. Check that the folder exists, is writable and has room."
    )]
    Io { path: PathBuf, cause: io::Error },

    #[error("The {0} is empty. Type something first.")]
    Blank(&'static str),
    #[error("That {0} no longer exists.")]
    Gone(&'static str),
    #[error("“{0}” is already in use here. Choose another.")]
    NameTaken(String),
    #[error("{0}.")]
    Setting(&'static str),
    #[error("The path {0} is not valid Unicode. Rename the file or its folder.")]
    PathNotText(PathBuf),
    #[error("{0} holds no file that Proviso can read. Choose another folder.")]
    EmptyFolder(PathBuf),
    #[error("{0} holds more than {1} files. Attach a smaller folder.")]
    FolderTooLarge(PathBuf, usize),
    #[error("{0} is a file that Proviso reads, so it was not replaced. Choose another name.")]
    WouldReplace(PathBuf),
    #[error("{0} is not attached to this session.")]
    NotAttached(PathBuf),
    #[error(
        "Pins are saved to disk, and the text of {0} is not, because it is locked. Pin it in your own words."
    )]
    LockedText(String),
    #[error("This is not a Proviso snapshot: {0}. Export one from a turn.")]
    NotASnapshot(serde_json::Error),
    #[error("There is no checklist called “{0}”. Choose one of: {1}.")]
    NoChecklist(String, String),

    #[error("There is no document to read. Attach one, and use a mode other than isolated.")]
    NothingToRead,
    #[error("These two versions do not differ, so there are no changes to ask about.")]
    NoChanges,
    #[error("A budget of {0} tokens leaves no room for the document. Raise the budget.")]
    BudgetTooSmall(u32),
    #[error("No model is chosen for this endpoint. Name one in its profile, or in PROVISO_MODEL.")]
    NoModel,
    #[error("This question is already being answered.")]
    AlreadyAsking,
    #[error("Turn {0} already answers another question. Give this one a new id.")]
    TurnTaken(String),
    #[error("The answer was stopped.")]
    Stopped,
    #[error("The session was cleared or deleted, so the answer was dropped.")]
    Cleared,
    #[error("{0} was changed or detached while it was being read. Ask again.")]
    ChangedMeanwhile(String),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Error {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }

    pub fn code(&self) -> &str {
        match self {
            Error::Read(error) => match error.cause {
                ReadFault::Missing => "missing",
                ReadFault::PasswordNeeded => "password_needed",
                ReadFault::WrongPassword => "wrong_password",
                ReadFault::Cancelled => "cancelled",
                _ => "unreadable",
            },
            Error::Endpoint(error) => error.code(),
            Error::Refused(Refusal::PinsDoNotFit { .. }) => "pins_do_not_fit",
            Error::Refused(Refusal::QuestionTooLong { .. }) => "question_too_long",
            Error::Models(_) => "search_models",
            Error::Replay(_) | Error::NotASnapshot(_) => "bad_snapshot",
            Error::Unavailable(failure) => &failure.code,
            Error::Store(_) | Error::Io { .. } => "storage",
            Error::NewerStore(_) => "newer_store",
            Error::DamagedStore(_) => "damaged_store",
            Error::DiskFull => "disk_full",
            Error::Blank(_) => "blank",
            Error::Gone(_) | Error::NotAttached(_) | Error::NoChecklist(..) => "gone",
            Error::NameTaken(_) => "name_taken",
            Error::Setting(_) => "bad_setting",
            Error::PathNotText(_) | Error::EmptyFolder(_) | Error::FolderTooLarge(..) => {
                "unreadable"
            }
            Error::WouldReplace(_) => "would_replace",
            Error::LockedText(_) => "locked_text",
            Error::NothingToRead => "nothing_to_read",
            Error::BudgetTooSmall(_) => "budget_too_small",
            Error::NoChanges => "no_changes",
            Error::NoModel => "no_model",
            Error::AlreadyAsking => "already_asking",
            Error::TurnTaken(_) => "turn_taken",
            Error::Stopped => "stopped",
            Error::Cleared => "cleared",
            Error::ChangedMeanwhile(_) => "changed_meanwhile",
        }
    }
}

impl From<&Error> for Failure {
    fn from(error: &Error) -> Failure {
        Failure { code: error.code().to_owned(), message: error.to_string() }
    }
}
