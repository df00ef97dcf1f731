use proviso_store::record::{self, CellState, Cost, Coverage, Destination, Suggestion};
use proviso_store::{AttachmentId, Cell, Column, ColumnId, MarkRow, SessionId};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::turn::Citation;

/// A session's documents by its questions.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ReviewTable {
    pub columns: Vec<Column>,
    pub rows: Vec<ReviewRow>,
    pub running: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ReviewRow {
    pub attachment: AttachmentId,
    /// With as much of its folder as tells it from the other rows.
    pub file: String,
    /// One a column. `None` has not been asked, or was asked of an earlier version of the file.
    pub cells: Vec<Option<CellAnswer>>,
    /// One a column. `None` has not been reviewed.
    pub marks: Vec<Option<Mark>>,
}

/// Says that the user has reviewed a cell.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Mark {
    /// The user's own answer, which stands in place of the cell's.
    pub correction: Option<String>,
    /// Of the correction.
    pub sort_key: SortKey,
    /// The file, the party or the fallback has changed since.
    pub outdated: bool,
}

impl From<MarkRow> for Mark {
    fn from(MarkRow { correction, outdated }: MarkRow) -> Mark {
        Mark {
            sort_key: correction.as_deref().map(SortKey::of).unwrap_or_default(),
            correction,
            outdated,
        }
    }
}

/// What an answer comes to, for sorting and filtering.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Type)]
pub struct SortKey {
    /// Set when it opens with a yes or a no.
    pub yes: Option<bool>,
    /// Its first date, period or sum.
    pub figure: Option<Quantity>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type)]
#[serde(tag = "measure", content = "value", rename_all = "snake_case")]
pub enum Quantity {
    /// In days from the start of year 1.
    Date(i32),
    Days(i32),
    Amount(f64),
}

/// What the user says of a cell.
#[derive(Debug, Clone, PartialEq, Deserialize, Type)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum CellEdit {
    /// It is right as it stands, with any correction.
    Review,
    Correct(String),
    /// Takes back the review, and any correction.
    Undo,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct CellAnswer {
    pub state: CellState,
    /// Markdown. The citations' `in_answer` spans are ranges of it.
    pub answer: String,
    pub sort_key: SortKey,
    pub citations: Vec<Citation>,
    pub coverage: Option<Coverage>,
    pub thorough: bool,
    /// `None` when no model was asked.
    pub destination: Option<Destination>,
    pub suggestion: Option<Suggestion>,
    /// The verdict is the user's.
    pub own_verdict: bool,
}

impl From<record::CellAnswer> for CellAnswer {
    fn from(cell: record::CellAnswer) -> CellAnswer {
        let record::CellAnswer {
            state,
            answer,
            citations,
            coverage,
            thorough,
            destination,
            suggestion,
            own_verdict,
        } = cell;
        let citations = citations.into_iter().map(|it| Citation::new(it, false)).collect();
        let sort_key =
            if state == CellState::Found { SortKey::of(&answer) } else { SortKey::default() };
        CellAnswer {
            state,
            answer,
            sort_key,
            citations,
            coverage,
            thorough,
            destination,
            suggestion,
            own_verdict,
        }
    }
}

/// Which cells to ask. Those already answered as well as this run would are left alone.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct ReviewRun {
    pub session: SessionId,
    /// `None` is every row.
    pub attachments: Option<Vec<AttachmentId>>,
    /// `None` is every column.
    pub columns: Option<Vec<ColumnId>>,
    pub thorough: bool,
    /// Asks finished cells again too.
    pub again: bool,
    /// Asks no model.
    pub quotes: bool,
    pub budget: Option<u32>,
}

impl ReviewRun {
    pub fn new(session: SessionId) -> ReviewRun {
        ReviewRun {
            session,
            attachments: None,
            columns: None,
            thorough: false,
            again: false,
            quotes: false,
            budget: None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ReviewProgress {
    /// The cells that this run will ask, in order.
    Queued {
        cells: Vec<Cell>,
    },
    Asking {
        cell: Cell,
    },
    Answered {
        cell: Cell,
        answer: Box<CellAnswer>,
        cost: Cost,
        done: u32,
        total: u32,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Checklist {
    pub name: String,
    pub questions: Vec<String>,
    pub origin: ChecklistOrigin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum ChecklistOrigin {
    Shipped,
    /// A shipped one that the user saved over. Deleting it brings the shipped one back.
    Edited,
    Own,
}
