use proviso_context::{Manifest, Masked, Mode, Task, Time};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{
    AttachmentId, Destination, Failure, PinId, Selection, SessionId, Span, TurnId, Versions,
};

/// A question, to ask or to preview.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Ask {
    pub session: SessionId,
    /// Sending an unfinished turn's id again retries it. A finished turn is returned as it is.
    pub turn: TurnId,
    pub question: String,
    pub selection: Option<Selection>,
    /// These three override the session's choices for this question.
    pub mode: Option<Mode>,
    pub task: Option<Task>,
    pub budget: Option<u32>,
    pub thorough: bool,
    /// Values to send unmasked, this once.
    pub reveal: Vec<String>,
    /// The document open in the reading pane.
    pub viewing: Option<AttachmentId>,
    /// The differences between these versions become the evidence.
    pub changes: Option<Versions>,
    /// An earlier turn that this one edits or redoes. It leaves the history, and keeps its record.
    pub replaces: Option<TurnId>,
}

impl Ask {
    pub fn new(session: SessionId, question: impl Into<String>) -> Ask {
        Ask {
            session,
            turn: TurnId::random(),
            question: question.into(),
            selection: None,
            mode: None,
            task: None,
            budget: None,
            thorough: false,
            reveal: Vec::new(),
            viewing: None,
            changes: None,
            replaces: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Turn {
    pub id: TurnId,
    pub at: Time,
    pub mode: Mode,
    pub task: Task,
    pub question: String,
    pub selection: Option<Selection>,
    /// Markdown.
    pub answer: String,
    /// `None` when no model was asked, and the answer is the best-matching clauses.
    pub destination: Option<Destination>,
    pub state: TurnState,
    pub citations: Vec<Citation>,
    pub coverage: Vec<Coverage>,
    /// Set by a whole read.
    pub verdict: Option<Verdict>,
    pub notices: Vec<Notice>,
    pub replaced: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum TurnState {
    Complete,
    /// The model reached its output limit.
    CutShort,
    // The rest are incomplete: `answer` is what arrived, and none of it enters the history.
    Stopped,
    Failed {
        failure: Failure,
    },
    /// Still being answered, or Proviso closed before it was.
    Unfinished,
}

impl TurnState {
    pub fn is_answered(&self) -> bool {
        matches!(self, TurnState::Complete | TurnState::CutShort)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Citation {
    pub quote: String,
    /// Where it stands in the answer, quotation marks included.
    pub in_answer: Span,
    /// `None` when it is in no attached document.
    pub found: Option<Found>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Found {
    pub attachment: AttachmentId,
    pub file: String,
    pub version: String,
    pub clause: Option<String>,
    pub page: Option<u32>,
    /// In the document's text.
    pub span: Span,
    pub from_scan: bool,
    /// The file has since been changed or detached.
    pub earlier_version: bool,
}

/// How much of one document an answer was given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Coverage {
    pub attachment: AttachmentId,
    pub file: String,
    /// From 0 to 1.
    pub read: f32,
    /// The stretches given, as fractions of the text's length.
    pub parts: Vec<(f32, f32)>,
    pub unread_pages: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Found,
    Absent,
    Incomplete,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    /// "Remember that…" made this pin. Unpinning undoes it.
    Pinned {
        pin: PinId,
        text: String,
    },
    /// The endpoint could not take the request, so it was assembled again.
    BudgetLowered {
        budget: u32,
    },
    /// The file was read again for this question.
    FileChanged {
        file: String,
    },
    /// The file is missing, locked or unreadable, and none of it was used.
    FileUnavailable {
        file: String,
        failure: Failure,
    },
    /// A whole read got no usable reply for this stretch.
    NotRead {
        place: String,
        cause: String,
    },
    KeywordSearchOnly,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Progress {
    /// The turn is recorded, so the draft can go.
    Started,
    Text {
        text: String,
    },
    /// Shown as it comes, and never stored.
    Reasoning {
        text: String,
    },
    /// Discard the text so far.
    Restart,
    Retrying {
        attempt: u32,
        wait_ms: u32,
    },
    Parts {
        done: u32,
        total: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Answered {
    pub turn: Turn,
    /// Of the request for the answer; in a whole read that needed none, of its last part.
    pub manifest: Option<Manifest>,
}

/// The request that a question would make now.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Preview {
    pub manifest: Manifest,
    /// The values behind the manifest's placeholders.
    pub masked: Vec<Masked>,
    pub coverage: Vec<Coverage>,
    pub destination: Option<Destination>,
    pub notices: Vec<Notice>,
}

/// What a whole read would cost, its final answer included.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
pub struct ReadPlan {
    pub requests: u32,
    pub tokens: u32,
}

/// One request that a turn made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Snapshot {
    pub purpose: Purpose,
    /// `None` when nothing left this machine.
    pub destination: Option<Destination>,
    pub manifest: Manifest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Answer,
    Part,
    Summary,
}
