use proviso_documents::{Comment, ComparedClause, Signature};
use proviso_store::record::{Span, Words};
use serde::{Deserialize, Serialize};
use specta::Type;

/// What the user chose for a file that goes to the other side.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Type)]
pub struct Sending {
    /// The name on our changes. `None` takes the one in the settings.
    pub author: Option<String>,
    /// The authors whose comments stay in the file. Proviso cannot know whose side they are on.
    pub keep_comments_of: Vec<String>,
}

/// How many of a draft's comments are under one name.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct CommentsBy {
    pub author: String,
    pub count: u32,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct MarkedUp {
    /// For the other side: each clause, and what changed in it.
    pub cover_note: String,
    /// What the user should know before sending the file.
    pub notices: Vec<Words>,
}

/// A clause in two versions, with what a Word file records of it.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ComparedRow {
    pub change: ComparedClause,
    /// Who tracked a change in it.
    pub by: Vec<Signature>,
    /// The new version tracks its changes, and not all of this one.
    pub untracked: bool,
    pub comments: Vec<Comment>,
    /// The line of its first change, in the new version's text. For a clause that was removed, where it would be.
    pub span: Span,
}
