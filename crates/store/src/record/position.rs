use serde::{Deserialize, Serialize};
use specta::Type;

/// What makes a column of the review table a position, whose words are the column's question.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, Type)]
pub struct Stance {
    /// Whom "we" means, as the user named them.
    pub party: Option<String>,
    /// What drafts usually call that party, for when the user has named none.
    pub roles: Vec<String>,
    pub fallback: Option<String>,
    /// A draft that says nothing on it needs nothing added.
    pub may_be_silent: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Judgement {
    Meets,
    Conflicts,
    /// In what was read.
    Silent,
    Unclear,
}

/// What a finding would put in a mark-up. Only its wording and its comment go to the other side.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Suggestion {
    /// In place of the finding's quote, which an empty one deletes. With no quote, a new clause.
    pub wording: Option<String>,
    pub comment: Option<String>,
    pub state: SuggestionState,
    /// The user wrote it, so no check replaces it.
    pub own: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum SuggestionState {
    Open,
    Accepted,
    Dropped,
}
