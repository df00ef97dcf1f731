use serde::{Deserialize, Serialize};
use specta::Type;

use super::failure::Failure;
use super::settings::Destination;
use super::turn::{Citation, Coverage};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CellAnswer {
    pub state: CellState,
    pub answer: String,
    pub citations: Vec<Citation>,
    pub coverage: Option<Coverage>,
    pub thorough: bool,
    pub destination: Option<Destination>,
}

impl CellAnswer {
    pub fn failed(failure: Failure, thorough: bool) -> CellAnswer {
        let (answer, citations, coverage, destination) = Default::default();
        let state = CellState::Failed { failure };
        CellAnswer { state, answer, citations, coverage, thorough, destination }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum CellState {
    /// The answer has a quote that is in the document.
    Found,
    /// No model was asked: the answer is the clause that matched best, and may not answer at all.
    BestMatch,
    /// Not in the passages read.
    NotFound,
    /// Absent after a whole read.
    Absent,
    Failed {
        failure: Failure,
    },
}
