use serde::{Deserialize, Serialize};
use specta::Type;

use super::failure::Words;
use super::turn::Citation;
use crate::id::AttachmentId;

/// What one file says to a question about all of them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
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
    pub fn new(attachment: AttachmentId, file: &str, state: RowState) -> Row {
        let (value, citation, note) = Default::default();
        Row { attachment, file: file.to_owned(), state, value, citation, note }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum RowState {
    Yes,
    /// A value that is neither a yes nor a no.
    Found,
    /// No model was asked: the quote matched best, and may not answer at all.
    BestMatch,
    No,
    /// Not in what was read.
    NotFound,
    /// Absent after a whole read.
    Absent,
    Failed,
    /// The question was stopped first.
    NotAsked,
}

impl From<bool> for RowState {
    fn from(yes: bool) -> RowState {
        if yes { RowState::Yes } else { RowState::No }
    }
}
