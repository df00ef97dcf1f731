use proviso_context::{Layer, Mode, Summary, Time};
use proviso_store::record::Choices;
use proviso_store::{PinId, ProjectId, SessionId};
use serde::Serialize;
use specta::Type;

use crate::attachment::Attachment;
use crate::turn::Turn;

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

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Pin {
    pub id: PinId,
    pub text: String,
    /// File, clause and page, for words taken from a document.
    pub from: Option<String>,
    /// It holds words that are in no attached document any more, so it is not sent.
    pub stale: bool,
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

/// Something changed behind the caller's back, and should be fetched again.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Attachments {
        session: SessionId,
    },
    /// How far the work on a session's files has come. It has ended when `done` is `total`.
    Progress {
        session: SessionId,
        stage: Stage,
        done: u32,
        total: u32,
    },
    /// Another process wrote to the store.
    Store,
    Models {
        done_mb: u32,
        total_mb: u32,
        /// The short step after a download of original weights. Its counts start again.
        converting: bool,
    },
    /// A download waits this much longer for a hub that is busy.
    HubBusy {
        seconds: u32,
    },
    /// How many of a test's questions a model has answered.
    Testing {
        model: String,
        done: u32,
        total: u32,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
#[serde(rename = "FileStage")]
pub enum Stage {
    Reading,
    /// The files can be searched by keyword meanwhile.
    Embedding,
}
