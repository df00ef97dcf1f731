use proviso_context::{Layer, Mode, Summary, Task, Time};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Attachment, AttachmentId, PinId, ProfileId, ProjectId, SessionId, Turn};

/// A line in the list of sessions.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct SessionEntry {
    pub id: SessionId,
    pub project: ProjectId,
    /// The user's name for it, or else the opening of its first question.
    pub title: Option<String>,
    pub updated: Time,
    pub turns: u32,
    pub files: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Session {
    pub id: SessionId,
    pub project: ProjectId,
    pub title: Option<String>,
    pub choices: Choices,
    /// The mode that the next question gets, unless it names one.
    pub mode: Mode,
    pub draft: String,
    pub attachments: Vec<Attachment>,
    pub pins: Vec<Pin>,
    pub turns: Vec<Turn>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Choices {
    /// `None` follows the project: persistent-aware once it has notes, session-aware before.
    pub mode: Option<Mode>,
    pub task: Task,
    /// `None` follows the settings.
    pub profile: Option<ProfileId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Pin {
    pub id: PinId,
    pub text: String,
    /// File, clause and page, for words taken from a document.
    pub from: Option<String>,
    /// It holds words that are in no attached document any more, so it is not sent.
    pub stale: bool,
}

/// Text that the user marked, in a document or elsewhere in the window.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Selection {
    pub text: String,
    pub attachment: Option<AttachmentId>,
    pub page: Option<u32>,
}

/// What a clear does with the session's review table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Table {
    Keep,
    Erase,
}

/// What a session holds, layer by layer.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Inspection {
    pub layers: Vec<LayerSize>,
    pub summary: Summary,
    /// Exchanges that have left the working set.
    pub retired: u32,
    /// Some layer is past 100 entries or 1 MB.
    pub oversized: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct LayerSize {
    pub layer: Layer,
    pub entries: u32,
    pub bytes: u32,
}

impl Selection {
    pub fn typed(text: impl Into<String>) -> Selection {
        Selection { text: text.into(), attachment: None, page: None }
    }
}
