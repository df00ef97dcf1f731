use proviso_store::record::{self, CellState, Coverage, Destination};
use proviso_store::{AttachmentId, Cell, Column, ColumnId, SessionId};
use serde::{Deserialize, Serialize};
use specta::Type;

use super::turn::Citation;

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
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct CellAnswer {
    pub state: CellState,
    /// Markdown. The citations' `in_answer` spans are ranges of it.
    pub answer: String,
    pub citations: Vec<Citation>,
    pub coverage: Option<Coverage>,
    pub thorough: bool,
    /// `None` when no model was asked.
    pub destination: Option<Destination>,
}

impl From<record::CellAnswer> for CellAnswer {
    fn from(cell: record::CellAnswer) -> CellAnswer {
        let record::CellAnswer { state, answer, citations, coverage, thorough, destination } = cell;
        let citations = citations.into_iter().map(|it| Citation::new(it, false)).collect();
        CellAnswer { state, answer, citations, coverage, thorough, destination }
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
