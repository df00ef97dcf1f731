use proviso_store::record::Judgement;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::ChecklistOrigin;

/// A list of house positions.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
pub struct Playbook {
    pub name: String,
    /// What drafts usually call the side that it is written for.
    pub roles: Vec<String>,
    pub positions: Vec<HousePosition>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct HousePosition {
    pub text: String,
    pub fallback: Option<String>,
    /// A draft that says nothing on it needs nothing added.
    pub may_be_silent: bool,
}

impl HousePosition {
    pub fn new(text: &str) -> HousePosition {
        HousePosition { text: text.trim().to_owned(), fallback: None, may_be_silent: false }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ListedPlaybook {
    pub playbook: Playbook,
    pub origin: ChecklistOrigin,
}

/// What the user does to a finding.
#[derive(Debug, Clone, PartialEq, Deserialize, Type)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum FindingEdit {
    Verdict(Judgement),
    /// Points it at other words of the draft, or at the clause of this number.
    Clause(String),
    /// Suggests the position's fallback wording, whatever the verdict.
    Fallback,
    /// Back to Proviso's verdict and clause.
    Undo,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct DraftParties {
    /// Each party's names, to choose a side from.
    pub all: Vec<Vec<String>>,
    /// The one that the user said they are, which serves for positions that name none.
    pub own: Option<String>,
}
