use std::path::Path;

use crate::error::Error;
use proviso_documents::{ClauseKind, Merge};
use proviso_store::record::{Facts, Failure, Span, Words};
use proviso_store::{AttachmentId, FolderId};
use serde::{Deserialize, Serialize};
use specta::Type;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Attachment {
    pub id: AttachmentId,
    pub path: String,
    pub name: String,
    pub state: AttachmentState,
    /// The content's hash, once it has been read.
    pub version: Option<String>,
    /// The file has changed since it was attached.
    pub changed: bool,
    /// Asks whether it is a new version of a contract that the user has worked on.
    pub doubt: Option<Words>,
    pub facts: Option<Facts>,
    /// What could not be read, as a sentence.
    pub unread: Option<Words>,
    /// What nobody sees, and was left out.
    pub hidden: Option<Words>,
    /// Where the text may differ from what Word shows.
    pub uncertain: Option<Words>,
    pub search: SearchState,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum AttachmentState {
    /// The counts are of scanned pages, and zero until OCR starts.
    Reading {
        done: u32,
        total: u32,
    },
    Ready,
    Locked,
    Missing,
    Failed {
        failure: Failure,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum SearchState {
    /// The search models are not installed.
    Keyword,
    /// Keyword search serves until the embeddings are ready.
    Indexing,
    Semantic,
}

/// What the user says a file is, to the contract that it may continue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    NewVersion,
    OtherContract,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
pub struct Attached {
    /// Locked files are among these, and wait for their password.
    pub attached: Vec<AttachmentId>,
    /// Files that were named and could not be read.
    pub failed: Vec<Skipped>,
    /// Files in a folder that could not be read.
    pub skipped: Vec<Skipped>,
}

/// An attached folder, whose new files join the session.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Folder {
    pub id: FolderId,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Skipped {
    pub path: String,
    pub failure: Failure,
}

/// A document for the reading pane. Spans are ranges of `text`.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct DocumentText {
    pub text: String,
    pub clauses: Vec<ClauseText>,
    pub terms: Vec<TermText>,
    /// Where each page starts. Empty for formats that have no fixed pages.
    pub pages: Vec<u32>,
    pub merged_cells: Vec<MergedPlace>,
}

/// A place in a table that a merged cell covers.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct MergedPlace {
    /// Where its row starts.
    pub row: u32,
    pub column: u32,
    pub with: Merge,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ClauseText {
    pub number: Option<String>,
    pub heading: Option<String>,
    pub kind: ClauseKind,
    pub depth: u32,
    pub page: Option<u32>,
    pub span: Span,
    /// Where the words begin, after the printed number.
    pub body: u32,
}

/// A clause's number, where a text refers to it.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Reference {
    pub span: Span,
    /// An index into the document's clauses.
    pub clause: u32,
}

/// How often a file holds the words looked for.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Matches {
    pub attachment: AttachmentId,
    pub count: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct TermText {
    pub name: String,
    pub definition: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Sample {
    English,
    Chinese,
}

impl Attached {
    pub fn refuse(&mut self, path: &Path, is_named: bool, error: &Error) {
        let list = if is_named { &mut self.failed } else { &mut self.skipped };
        list.push(Skipped { path: path.display().to_string(), failure: error.failure() });
    }
}
