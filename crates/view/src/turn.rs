use proviso_context::{Intent, Manifest, Masked, Mode, Task, Time};
use proviso_store::record::{
    self, Cost, Coverage, Destination, Found, Genre, Notice, Reach, RowState, Selection, Span,
    Support, TurnState, Verdict, Versions, Words,
};
use proviso_store::{AttachmentId, SessionId, TurnId};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::catalogue::{self, Language};

/// A question, to ask or to preview.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Ask {
    pub session: SessionId,
    /// Sending an unfinished turn's id again retries it. A finished turn is returned as it is.
    pub turn: TurnId,
    pub question: String,
    /// Overrides what the message is taken to mean.
    pub intent: Option<Intent>,
    pub selection: Option<Selection>,
    /// These three override the session's choices for this question.
    pub mode: Option<Mode>,
    pub task: Option<Task>,
    pub budget: Option<u32>,
    pub thorough: bool,
    /// Answer with quotes, and ask no chat model.
    pub quotes: bool,
    /// Values to send unmasked, this once.
    pub reveal: Vec<String>,
    /// The document open in the reading pane.
    pub viewing: Option<AttachmentId>,
    /// The attachments to draw on. `None` is all of them.
    pub only: Option<Vec<AttachmentId>>,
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
            intent: None,
            selection: None,
            mode: None,
            task: None,
            budget: None,
            thorough: false,
            quotes: false,
            reveal: Vec::new(),
            viewing: None,
            only: None,
            changes: None,
            replaces: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Turn {
    pub id: TurnId,
    pub at: Time,
    pub mode: Mode,
    pub task: Task,
    pub question: String,
    pub intent: Intent,
    pub selection: Option<Selection>,
    /// What was asked. With a new `turn` id, it asks the same again.
    pub ask: Ask,
    /// Markdown: a model's words, quotes, or the rows. Empty when only the notices have something to say.
    pub answer: String,
    /// False when what was read does not answer.
    pub answered: bool,
    pub kind: AnswerKind,
    /// `None` when no model was asked.
    pub destination: Option<Destination>,
    pub state: TurnState,
    pub citations: Vec<Citation>,
    /// The next best clauses after the one that a sentence was written from.
    pub nearest: Vec<Citation>,
    /// Figures, dates and clause numbers in the answer that what it cites does not hold.
    pub unsupported: Vec<Span>,
    /// Wording that the model proposes, which is no quote.
    pub proposals: Vec<Span>,
    /// Of the files that were given, and of the rest while they are few.
    pub coverage: Vec<Coverage>,
    pub scope: Reach,
    /// All that was sent.
    pub plan: Cost,
    /// Set by a whole read.
    pub verdict: Option<Verdict>,
    pub notices: Vec<Remark>,
    /// For a question about every file. What it looks for comes first.
    pub rows: Vec<Row>,
    pub replaced: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum AnswerKind {
    /// A model's words.
    Model,
    /// Clauses are shown, and nothing is stated.
    Quotes,
    /// Key terms and clauses, put together by code.
    Brief,
    Draft,
    Greeting,
}

impl Turn {
    /// `holder` gives the attachment that has a version of a document now.
    pub fn new(
        session: SessionId,
        record::Turn { id, at, ask, outcome, replaced, .. }: record::Turn,
        holder: impl Fn(&str) -> Option<AttachmentId>,
    ) -> Turn {
        let kind = match outcome.genre {
            Genre::Answer if outcome.is_quotes() => AnswerKind::Quotes,
            Genre::Answer => AnswerKind::Model,
            Genre::Brief => AnswerKind::Brief,
            Genre::Draft => AnswerKind::Draft,
            Genre::Greeting => AnswerKind::Greeting,
        };
        let question = ask.question.clone();
        let (answer, citations) = match outcome.rows.is_empty() {
            true => (outcome.answer, outcome.citations),
            false => catalogue::rows::written(&outcome.rows, Language::of(&ask.question)),
        };
        let cite = |mut citation: record::Citation| {
            let is_earlier = citation.found.as_mut().is_some_and(|found| {
                holder(&found.version).inspect(|&id| found.attachment = id).is_none()
            });
            Citation::new(citation, is_earlier).picking_out(&question)
        };
        Turn {
            mode: ask.mode,
            task: ask.task,
            question: ask.question.clone(),
            intent: ask.intent,
            selection: ask.selection.clone(),
            ask: Ask {
                intent: Some(ask.intent),
                turn: id.clone(),
                selection: ask.selection,
                mode: Some(ask.mode),
                task: Some(ask.task),
                budget: ask.budget,
                thorough: ask.thorough,
                quotes: ask.quotes,
                viewing: ask.viewing,
                only: ask.only,
                changes: ask.changes,
                ..Ask::new(session, ask.question)
            },
            answer,
            answered: outcome.answered,
            kind,
            nearest: outcome.nearest.into_iter().map(cite).collect(),
            destination: outcome.destination,
            state: outcome.state,
            citations: citations.into_iter().map(cite).collect(),
            rows: outcome.rows.into_iter().map(|row| Row::new(row, cite)).collect(),
            unsupported: outcome.unsupported,
            proposals: outcome.proposals,
            coverage: outcome.coverage,
            scope: outcome.reach,
            plan: outcome.cost,
            verdict: outcome.verdict,
            notices: outcome.notices.into_iter().map(Remark::from).collect(),
            id,
            at,
            replaced,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Citation {
    pub quote: String,
    /// Where it stands in the answer, with its quotation marks. Empty for one that Proviso cut
    /// from the document, at the point that it backs.
    pub in_answer: Span,
    /// `None` when it is in no attached document.
    pub found: Option<Found>,
    /// It is in the file that the answer credits it to, and backs any words that it is cited for.
    pub verified: bool,
    pub support: Support,
    /// The lead-in of its list, or the headings of its table.
    pub under: Option<String>,
    /// Its figures and the question's words, within `quote`.
    pub key_words: Vec<Span>,
    /// The file has since been changed or detached.
    pub earlier_version: bool,
    /// What a reader must know before relying on it. `None` is a plain tick.
    pub caveat: Option<Words>,
}

impl Citation {
    pub fn new(citation: record::Citation, earlier_version: bool) -> Citation {
        let verified = citation.is_verified() && !citation.is_doubted();
        let (caveat, key_words) = (catalogue::caveat(&citation, earlier_version), Vec::new());
        let record::Citation { quote, in_answer, found, support, under, .. } = citation;
        Citation {
            quote,
            in_answer,
            found,
            verified,
            support,
            under,
            key_words,
            earlier_version,
            caveat,
        }
    }

    pub fn picking_out(self, question: &str) -> Citation {
        let spans = proviso_search::key_words(question, &self.quote);
        Citation { key_words: spans.iter().map(|it| Span::of(&self.quote, it)).collect(), ..self }
    }
}

/// What one file says to a question about all of them.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Row {
    pub attachment: AttachmentId,
    pub file: String,
    pub state: RowState,
    /// Empty where the state says all.
    pub value: String,
    pub citation: Option<Citation>,
    /// Whose value it is, if not the usual source's, or why there is none.
    pub note: Option<Words>,
}

impl Row {
    pub fn new(row: record::Row, cite: impl Fn(record::Citation) -> Citation) -> Row {
        let record::Row { attachment, file, state, value, citation, note } = row;
        Row { attachment, file, state, value, citation: citation.map(cite), note }
    }
}

/// A notice with its words.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Remark {
    #[serde(flatten)]
    pub notice: Notice,
    #[serde(flatten)]
    pub words: Words,
}

impl From<Notice> for Remark {
    fn from(notice: Notice) -> Remark {
        Remark { words: catalogue::notice(&notice), notice }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Progress {
    /// The turn is recorded, so the draft can go.
    Started,
    /// Before a question that takes several requests sends the first.
    Planned {
        plan: Cost,
    },
    /// The best clauses, to read while a slow model does.
    Clauses {
        clauses: Vec<Citation>,
    },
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
    /// One of `total`, in the order that they are answered.
    Row {
        row: Box<Row>,
        total: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Answered {
    pub turn: Turn,
    /// Of the request for the answer; in a whole read that needed none, of its last part.
    pub manifest: Option<Manifest>,
}

/// What asking would do now.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Preview {
    pub intent: Intent,
    pub kind: PlanKind,
    /// All that would be sent.
    pub plan: Cost,
    /// The first request. With quotes it is not sent, and shows what a model would get.
    pub manifest: Manifest,
    /// The values behind the manifest's placeholders.
    pub masked: Vec<Masked>,
    pub coverage: Vec<Coverage>,
    pub scope: Reach,
    pub destination: Option<Destination>,
    pub notices: Vec<Remark>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum PlanKind {
    Quotes,
    Single,
    WholeRead,
    /// A row for each document: from key terms at no cost, or else by a request for each.
    EachDocument,
}
