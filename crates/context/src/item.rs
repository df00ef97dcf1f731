//! One piece of context, and where it came from.

use serde::{Deserialize, Serialize};

use crate::Section;

/// Seconds since the Unix epoch.
pub type Time = u32;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Item {
    pub payload: Payload,
    pub text: String,
    pub at: Option<Time>,
    /// From 0 to 1, after decay.
    pub importance: f32,
}

impl Item {
    /// An item that does not decay.
    pub fn new(payload: Payload, text: impl Into<String>) -> Item {
        Item { payload, text: text.into(), at: None, importance: 1.0 }
    }

    pub fn excerpt(&self) -> Option<&Excerpt> {
        match &self.payload {
            Payload::DocumentPassage { excerpt } => Some(excerpt),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "source", rename_all = "snake_case")]
pub enum Payload {
    Instructions,
    TaskInstructions,
    ModePreference,
    ProjectNote,
    Pin { id: u32, from: Option<String> },
    DocumentCard { attachment: u32, file: String },
    HistorySummary { section: Section, turns: Vec<String> },
    UserMessage { turn: String },
    AssistantMessage { turn: String },
    DocumentPassage { excerpt: Excerpt },
    FilesRead,
    Deadline { attachments: Vec<u32> },
    DocumentChange { number: u32 },
    PartNote { number: u32 },
    Selection { from: Option<String> },
    Question,
    ReplyForm,
}

/// Where a passage lies.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Excerpt {
    pub attachment: u32,
    pub file: String,
    pub clause: Option<String>,
    pub page: Option<u32>,
    /// Bytes of the document's text, with the white space after, so that neighbours touch.
    pub start: u32,
    pub end: u32,
    /// The number that a reply cites it by, shared with short neighbours. Give any number to ask
    /// for one: a request numbers its passages itself.
    pub label: Option<u32>,
    /// The words above it that it cannot be read without: a list's lead-in, or a table's headings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub under: Option<String>,
}

impl Excerpt {
    /// A run of passages gets a new label about this often, in bytes.
    const LABELLED: u32 = 600;

    pub(crate) fn shares_label(&self, before: &Excerpt) -> bool {
        self.follows(before) && self.start / Self::LABELLED == before.start / Self::LABELLED
    }

    pub(crate) fn follows(&self, before: &Excerpt) -> bool {
        self.attachment == before.attachment && self.start == before.end
    }
}

/// In the order in which a request holds them.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Instructions,
    TaskInstructions,
    ModePreference,
    ProjectNote,
    Pin,
    DocumentCard,
    HistorySummary,
    UserMessage,
    AssistantMessage,
    DocumentPassage,
    FilesRead,
    /// Today's date, or a contract's dates as code has worked them out.
    Deadline,
    DocumentChange,
    PartNote,
    Selection,
    Question,
    /// How to reply, said last: a small model follows what it has just read.
    ReplyForm,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// Instructions, and the user's preferences for the task.
    Task,
    Turn,
    Session,
    Project,
}

impl Payload {
    pub fn source(&self) -> Source {
        match self {
            Payload::Instructions => Source::Instructions,
            Payload::TaskInstructions => Source::TaskInstructions,
            Payload::ModePreference => Source::ModePreference,
            Payload::ProjectNote => Source::ProjectNote,
            Payload::Pin { .. } => Source::Pin,
            Payload::DocumentCard { .. } => Source::DocumentCard,
            Payload::HistorySummary { .. } => Source::HistorySummary,
            Payload::UserMessage { .. } => Source::UserMessage,
            Payload::AssistantMessage { .. } => Source::AssistantMessage,
            Payload::DocumentPassage { .. } => Source::DocumentPassage,
            Payload::FilesRead => Source::FilesRead,
            Payload::Deadline { .. } => Source::Deadline,
            Payload::DocumentChange { .. } => Source::DocumentChange,
            Payload::PartNote { .. } => Source::PartNote,
            Payload::Selection { .. } => Source::Selection,
            Payload::Question => Source::Question,
            Payload::ReplyForm => Source::ReplyForm,
        }
    }

    /// The payload's own words that reach the request, which the gate must see too.
    pub(crate) fn label_mut(&mut self) -> Option<&mut String> {
        match self {
            Payload::Pin { from, .. } | Payload::Selection { from } => from.as_mut(),
            Payload::DocumentCard { file, .. } => Some(file),
            Payload::DocumentPassage { excerpt } => Some(&mut excerpt.file),
            _ => None,
        }
    }
}

impl Source {
    pub fn layer(self) -> Layer {
        use Source::*;
        match self {
            Instructions | TaskInstructions | ModePreference | ReplyForm => Layer::Task,
            ProjectNote => Layer::Project,
            Pin | DocumentCard | HistorySummary | UserMessage | AssistantMessage => Layer::Session,
            DocumentPassage | FilesRead | Deadline | DocumentChange | PartNote | Selection
            | Question => Layer::Turn,
        }
    }
}
