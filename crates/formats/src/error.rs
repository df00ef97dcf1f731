//! Why a file was not read, in words that give the cause and the remedy.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::limits::{FILE_BYTES, IMAGE_PIXELS, MB, PAGES, UNPACKED_BYTES};

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{file} {cause}")]
pub struct ReadError {
    /// The file's name, without its folder.
    pub file: String,
    pub cause: ReadFault,
}

impl ReadError {
    pub fn new(path: &Path, cause: ReadFault) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str());
        ReadError { file: name.to_string_lossy().into_owned(), cause }
    }
}

/// Each message follows the file's name.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum ReadFault {
    #[error("was not found. Check whether it was moved, renamed or deleted.")]
    Missing,
    #[error("could not be opened: {0}. Check that you may read it and that no program locks it.")]
    Inaccessible(String),
    #[error("is a folder. Choose a file inside it.")]
    Folder,
    #[error("is empty (0 bytes). Save or download it again.")]
    Empty,
    #[error("holds no text. Check that it is the right file.")]
    NoText,
    #[error("is of an unsupported type. Save it as PDF, DOCX, XLSX or plain text.")]
    Unsupported,
    #[error("is binary data, or text in an encoding that it does not declare. Save it as UTF-8.")]
    NotText,
    #[error("is damaged, or is not what its name says: {0}. Save or download it again.")]
    Broken(String),
    #[error("is too large: {0}. Split it into smaller files.")]
    TooLarge(Limit),
    #[error("is locked. Enter its password to read it.")]
    PasswordNeeded,
    #[error("did not open with that password. Check it and try again.")]
    WrongPassword,
    #[error("is encrypted in a way that Proviso cannot open. Save a copy without the password.")]
    Encrypted,
    #[error("went past the time limit, and may be damaged. Print it to a new PDF and try that.")]
    TimedOut,
    #[error("stopped the reader, and is probably damaged. Print it to a new PDF and try that.")]
    Crashed,
    #[error("was not read, as the reader did not start: {0}. Restart Proviso.")]
    NoReader(String),
    #[error("was not read: reading was cancelled.")]
    Cancelled,
}

impl ReadFault {
    pub(crate) fn broken(detail: impl ToString) -> Self {
        ReadFault::Broken(detail.to_string().trim_end_matches('.').to_owned())
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error, Serialize, Deserialize)]
pub enum Limit {
    #[error("the limit is {} MB", FILE_BYTES / MB)]
    FileSize,
    #[error("it has {0} pages, and the limit is {PAGES}")]
    Pages(usize),
    #[error("it unpacks to more than the limit of {} MB", UNPACKED_BYTES / MB)]
    Unpacked,
    #[error("the limit for an image is {} megapixels", IMAGE_PIXELS / 1_000_000)]
    Pixels,
    #[error("reading it went past the memory limit")]
    Memory,
    #[error("its structure is past a limit ({0})")]
    Structure(String),
}
