use proviso_store::record::Words;
use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct MarkedUp {
    /// For the other side: each clause, and what changed in it.
    pub cover_note: String,
    /// The source is not a DOCX file, so the copy has its words and not its layout.
    pub rebuilt: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Redlined {
    /// What to know before sending it.
    pub notices: Vec<Words>,
}
