use proviso_context::Task;
use serde::Serialize;
use specta::Type;

use super::{NoteId, ProjectId};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Project {
    pub id: ProjectId,
    pub name: String,
    pub notes: Vec<Note>,
    /// Masked in every request from this project.
    pub masked_names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Note {
    pub id: NoteId,
    /// Set for a preference, which is sent only with that task.
    pub task: Option<Task>,
    pub text: String,
}
