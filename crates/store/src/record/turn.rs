use proviso_context::{Intent, Manifest, Mode, Task, Time};
use proviso_documents::{Standing, Unread};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::failure::Failure;
use super::notice::Notice;
use super::row::Row;
use super::settings::Destination;
use crate::id::{AttachmentId, TurnId};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub id: TurnId,
    pub at: Time,
    pub ask: Ask,
    pub outcome: Outcome,
    /// A later turn edited or redid it.
    pub replaced: bool,
    /// The question quoted a locked file, and has references in place of those words.
    #[serde(default)]
    pub question_withheld: bool,
}

impl Turn {
    pub fn new(id: TurnId, at: Time, ask: Ask, outcome: Outcome) -> Turn {
        Turn { id, at, ask, outcome, replaced: false, question_withheld: false }
    }
}

/// All that the user asked for, so that asking again is the same question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub question: String,
    #[serde(default)]
    pub intent: Intent,
    pub selection: Option<Selection>,
    pub mode: Mode,
    pub task: Task,
    pub budget: Option<u32>,
    pub thorough: bool,
    pub quotes: bool,
    pub viewing: Option<AttachmentId>,
    pub only: Option<Vec<AttachmentId>>,
    pub changes: Option<Versions>,
}

impl Ask {
    /// With no options.
    pub fn new(question: &str, mode: Mode, task: Task) -> Ask {
        let (selection, budget, thorough, quotes, viewing, only, changes) = Default::default();
        let (question, intent) = (question.to_owned(), Intent::Question);
        Ask {
            question,
            intent,
            selection,
            mode,
            task,
            budget,
            thorough,
            quotes,
            viewing,
            only,
            changes,
        }
    }
}

/// What sort of text a reply is.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Genre {
    #[default]
    Answer,
    Brief,
    /// Words for the user to send or to use. It claims nothing, and has no ticks.
    Draft,
    /// It is no part of the history.
    Greeting,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    pub state: TurnState,
    #[serde(default)]
    pub genre: Genre,
    /// `None` when no model was asked.
    pub destination: Option<Destination>,
    /// Markdown: a model's words, or else quotes.
    pub answer: String,
    pub answered: bool,
    pub citations: Vec<Citation>,
    pub unsupported: Vec<Span>,
    pub proposals: Vec<Span>,
    pub coverage: Vec<Coverage>,
    pub reach: Reach,
    pub cost: Cost,
    pub verdict: Option<Verdict>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub judgement: Option<super::Judgement>,
    pub notices: Vec<Notice>,
    /// A question about every file has these in place of an answer and its citations.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rows: Vec<Row>,
    /// The next best clauses after the one that a sentence was written from.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub nearest: Vec<Citation>,
}

impl Outcome {
    /// The answer shows clauses and states nothing, whether or not a model was asked.
    pub fn is_quotes(&self) -> bool {
        let is_shown = self.citations.iter().any(|it| it.support == Support::Shown);
        self.genre == Genre::Answer && (self.destination.is_none() || is_shown)
    }
}

/// Text that the user marked, in a document or elsewhere in the window.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Selection {
    pub text: String,
    pub attachment: Option<AttachmentId>,
    pub page: Option<u32>,
}

impl Selection {
    pub fn typed(text: impl Into<String>) -> Selection {
        Selection { text: text.into(), attachment: None, page: None }
    }
}

/// Two versions of a document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Versions {
    Attachments {
        old: AttachmentId,
        new: AttachmentId,
    },
    /// A changed attachment, against what it was before.
    Previous {
        attachment: AttachmentId,
    },
    /// A Word file with its tracked changes rejected, against it with them accepted.
    Tracked {
        attachment: AttachmentId,
    },
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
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
    #[default]
    Unfinished,
}

impl TurnState {
    pub fn is_answered(&self) -> bool {
        matches!(self, TurnState::Complete | TurnState::CutShort)
    }
}

/// In UTF-16 units, as a webview counts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn of(text: &str, bytes: &std::ops::Range<usize>) -> Span {
        let units = |part: Option<&str>| part.map_or(0, |part| part.encode_utf16().count() as u32);
        let start = units(text.get(..bytes.start));
        Span { start, end: start + units(text.get(bytes.clone())) }
    }

    pub fn bytes(self, text: &str) -> std::ops::Range<usize> {
        let mut units = 0;
        let mut starts = text.char_indices().map(|(at, c)| {
            units += c.len_utf16() as u32;
            (at, units)
        });
        let mut byte = |wanted| starts.find(|(_, end)| *end > wanted).map_or(text.len(), |it| it.0);
        let start = byte(self.start);
        start..if self.end > self.start { byte(self.end) } else { start }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Citation {
    pub quote: String,
    /// Where it stands in the answer, with its quotation marks. Empty for one that Proviso cut
    /// from the document, at the point that it backs.
    pub in_answer: Span,
    /// `None` when it is in no attached document.
    pub found: Option<Found>,
    /// The file that the answer names for it, when that file does not hold it.
    pub credited_to: Option<String>,
    #[serde(default)]
    pub support: Support,
    /// The lead-in of the list that it is an item of, or the headings of its table.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub under: Option<String>,
}

/// What a quote does for the words that it stands beside.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Support {
    /// They passed every check against it. Only this gets a tick.
    #[default]
    Backs,
    /// Nothing is stated. The quote is there to be read.
    Shown,
    /// These of their words are not what it says.
    Lacks { words: Vec<String> },
    /// It is about something else.
    Unrelated,
}

impl Citation {
    /// The same words, offered to be read and not as support.
    pub fn shown(self) -> Citation {
        Citation { support: Support::Shown, ..self }
    }

    /// It is cited for words that it does not back.
    pub fn is_doubted(&self) -> bool {
        matches!(self.support, Support::Lacks { .. } | Support::Unrelated)
    }

    pub fn is_verified(&self) -> bool {
        self.found.as_ref().is_some_and(|found| found.standing != Standing::Struck)
            && self.credited_to.is_none()
    }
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
    #[serde(default)]
    pub standing: Standing,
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
    /// Less than a page each, and without their names, which are the document's own words.
    #[serde(default)]
    pub unread_parts: Vec<Unread>,
}

/// How many files are attached, and how many of them were given at all.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Reach {
    pub files: u32,
    pub read: u32,
}

/// Requests, and their prompt tokens.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Cost {
    pub requests: u32,
    pub tokens: u32,
}

impl Cost {
    pub fn of_one(tokens: u32) -> Cost {
        Cost { requests: 1, tokens }
    }
}

impl std::ops::Add for Cost {
    type Output = Cost;

    fn add(self, more: Cost) -> Cost {
        let tokens = self.tokens.saturating_add(more.tokens);
        Cost { requests: self.requests + more.requests, tokens }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Found,
    Absent,
    Incomplete,
}

/// One request that a turn made. Its manifest carries its own version, since it is exported.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Snapshot {
    pub purpose: Purpose,
    /// `None` when it was not sent.
    pub destination: Option<Destination>,
    pub manifest: Manifest,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Answer,
    /// Whether a few passages answer, before the built-in model is asked to write from them.
    Check,
    Part,
    Summary,
}
