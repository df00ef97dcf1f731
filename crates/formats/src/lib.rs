//! Turns a file of any supported format into a [`Document`].
//!
//! Each format's reader makes an [`Extract`] and knows nothing of clauses.

mod blocks;
mod child;
mod compound;
mod docx;
mod embedded;
mod error;
mod format;
mod graphics;
mod html;
mod layout;
pub mod limits;
mod look;
mod mail;
mod markdown;
mod math;
mod ocr;
mod office;
mod origins;
mod package;
mod parts;
mod pdf;
mod symbols;
mod text;
mod xml;

use std::fs::{self, File};
use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use proviso_documents::{Document, Extract, PageReading, Revisions, Unread, UnreadKind};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

pub use child::serve_if_child;
pub use error::{Limit, ReadError, ReadFault};
pub use format::{EXTENSIONS, is_supported};
pub use mail::Enclosure;
pub use origins::{HiddenElement, List, Origin, Origins};
pub use text::decode;

use self::child::Wanted;

/// The ZIP container of a Word file and its XML, for the crate that edits them.
pub mod ooxml {
    pub use crate::package::{Link, Package, folder, links_part};
    pub use crate::xml::{Element, escape, nearest, parse, text};
}

/// Where a file is parsed.
#[derive(Debug, Clone)]
pub enum Isolation {
    /// In a child process with time and memory limits. The binary must call [`serve_if_child`].
    ChildOf(PathBuf),
    /// Without those limits: for tests and benchmarks.
    InProcess,
}

/// Pages through OCR so far, of those that need it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub done: u32,
    pub total: u32,
}

/// How to read one file.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    pub isolation: &'a Isolation,
    pub password: Option<&'a str>,
    pub cancelled: &'a (dyn Fn() -> bool + Sync),
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl<'a> Reading<'a> {
    /// With no password, and nobody watching.
    pub fn new(isolation: &'a Isolation) -> Self {
        Reading { isolation, password: None, cancelled: &|| false, progress: &|_| {} }
    }

    fn carry_on(&self) -> Result<(), ReadFault> {
        if (self.cancelled)() { Err(ReadFault::Cancelled) } else { Ok(()) }
    }
}

/// The file's bytes. What cannot be a readable document is refused without reading it.
pub fn load(path: &Path) -> Result<Vec<u8>, ReadError> {
    let load = || {
        let metadata = fs::metadata(path)?;
        if metadata.is_dir() {
            return Err(ReadFault::Folder);
        }
        // Opening a pipe or a device could block for ever.
        if !metadata.is_file() || !is_supported(path) {
            return Err(ReadFault::Unsupported);
        }
        limits::check_file_size(metadata.len())?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        File::open(path)?.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
        limits::check_file_size(bytes.len() as u64)?;
        Ok(bytes)
    };
    load().map_err(|cause| ReadError::new(path, cause))
}

/// Blocks until `bytes` are read. `path` gives only the name and the extension.
pub fn read(path: &Path, bytes: &[u8], reading: &Reading) -> Result<Document, ReadError> {
    isolated(path, bytes, reading, Wanted::Document, parse)
}

/// As [`read`], for the tracked changes and comments of a DOCX file. Other formats give none.
pub fn read_revisions(
    path: &Path,
    bytes: &[u8],
    reading: &Reading,
) -> Result<Revisions, ReadError> {
    isolated(path, bytes, reading, Wanted::Revisions, parse_revisions)
}

/// As [`read`], for where the text of a DOCX file lies in its XML.
pub fn read_origins(path: &Path, bytes: &[u8], reading: &Reading) -> Result<Origins, ReadError> {
    isolated(path, bytes, reading, Wanted::Origins, parse_origins)
}

/// As [`read`], for the documents that are attached to an e-mail.
pub fn read_enclosures(
    path: &Path,
    bytes: &[u8],
    reading: &Reading,
) -> Result<Vec<Enclosure>, ReadError> {
    isolated(path, bytes, reading, Wanted::Enclosures, parse_enclosures)
}

/// Whether Tesseract has gained a language since it left part of this document unread.
pub fn can_read_more(document: &Document) -> bool {
    let has_gained = |had: &Vec<String>| ocr::languages().iter().any(|it| !had.contains(it));
    document.omitted.ocr_languages.as_ref().is_some_and(has_gained)
}

fn isolated<T: DeserializeOwned>(
    path: &Path,
    bytes: &[u8],
    reading: &Reading,
    wanted: Wanted,
    parse: fn(&str, &[u8], &Reading) -> Result<T, ReadFault>,
) -> Result<T, ReadError> {
    let extension = format::extension(path);
    limits::check_file_size(bytes.len() as u64)
        .and_then(|()| match reading.isolation {
            Isolation::ChildOf(binary) => child::read(binary, wanted, &extension, bytes, reading),
            Isolation::InProcess => parse(&extension, bytes, reading),
        })
        .map_err(|cause| ReadError::new(path, cause))
}

fn parse(extension: &str, bytes: &[u8], reading: &Reading) -> Result<Document, ReadFault> {
    let parse = || {
        reading.carry_on()?;
        let mut extract = respelt(format::extract(extension, bytes, reading)?);
        reading.carry_on()?;
        let may_be_scan =
            |it: &Unread| matches!(it.what, UnreadKind::Picture | UnreadKind::Attachment);
        // With unread pages the document stands, so that each can be named with its cause.
        let unread = extract.pages.iter().any(|page| matches!(page, PageReading::Unread { .. }));
        if unread || extract.omitted.unread.iter().any(may_be_scan) {
            extract.omitted.ocr_languages = Some(ocr::languages());
        }
        if extract.blocks.is_empty() && !unread && extract.omitted.unread.is_empty() {
            return Err(ReadFault::NoText);
        }
        Ok(Document::new(extract))
    };
    contained(parse).unwrap_or(Err(ReadFault::Crashed))
}

fn parse_revisions(
    extension: &str,
    bytes: &[u8],
    reading: &Reading,
) -> Result<Revisions, ReadFault> {
    if anydoc::Format::from_bytes(bytes) != Some(anydoc::Format::Docx) {
        return parse(extension, bytes, reading).map(Revisions::none);
    }
    contained(|| docx::revisions(bytes, reading)).unwrap_or(Err(ReadFault::Crashed))
}

fn parse_origins(_: &str, bytes: &[u8], reading: &Reading) -> Result<Origins, ReadFault> {
    contained(|| docx::origins(bytes, reading)).unwrap_or(Err(ReadFault::Crashed))
}

fn parse_enclosures(_: &str, bytes: &[u8], _: &Reading) -> Result<Vec<Enclosure>, ReadFault> {
    contained(|| mail::enclosures(bytes)).unwrap_or(Err(ReadFault::Crashed))
}

fn respelt(mut extract: Extract) -> Extract {
    for block in &mut extract.blocks {
        if let Some(respelt) = symbols::respelt(&block.text) {
            block.text = respelt;
        }
    }
    extract
}

/// `None` if `work` panics, as parsing libraries do on input that they did not foresee.
fn contained<T>(work: impl FnOnce() -> T) -> Option<T> {
    catch_unwind(AssertUnwindSafe(work)).ok()
}

impl From<io::Error> for ReadFault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => ReadFault::Missing,
            _ => ReadFault::Inaccessible(error.to_string()),
        }
    }
}
