use serde::{Deserialize, Serialize};
use specta::Type;

use super::failure::Failure;
use super::position::{Judgement, Suggestion};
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
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<Suggestion>,
    /// Set as the user's decision is laid over it, and so never stored.
    #[serde(skip)]
    pub own_verdict: bool,
}

impl CellAnswer {
    pub fn is_failure(&self) -> bool {
        matches!(self.state, CellState::Failed { .. })
    }

    pub fn failed(failure: Failure, thorough: bool) -> CellAnswer {
        let (answer, citations, coverage, destination, suggestion) = Default::default();
        let state = CellState::Failed { failure };
        CellAnswer {
            state,
            answer,
            citations,
            coverage,
            thorough,
            destination,
            suggestion,
            own_verdict: false,
        }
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
    /// The column is a position, and the answer is the reason.
    Judged {
        judgement: Judgement,
    },
    Failed {
        failure: Failure,
    },
}
