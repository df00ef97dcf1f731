use proviso_documents::{Comment, ComparedClause, Signature};
use proviso_store::record::Span;
use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct MarkedUp {
    /// For the other side: each clause, and what changed in it.
    pub cover_note: String,
    /// The source is not a DOCX file, so the copy has its words and not its layout.
    pub rebuilt: bool,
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
