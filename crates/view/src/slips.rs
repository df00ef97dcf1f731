use proviso_store::AttachmentId;
use proviso_store::record::{Span, Words};
pub use proviso_terms::SlipKind;
use serde::Serialize;
use specta::Type;

/// What proofreading one document found.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Proof {
    /// In the order of the text.
    pub slips: Vec<Slip>,
    /// Those that the user has said are none.
    pub dismissed: Vec<Slip>,
    /// Why a slip may have been missed, or be none: a page that was not read, or a scan.
    pub warnings: Vec<Words>,
}

/// A [`Proof`], with what the window needs to show its slips in the document.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct AttachmentProof {
    pub attachment: AttachmentId,
    /// The content's hash.
    pub version: String,
    pub proof: Proof,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Slip {
    pub kind: SlipKind,
    /// Names it by its words, so that it stays dismissed in the next version.
    pub key: String,
    /// What is wrong, as a sentence that can go to the other side.
    pub message: Words,
    /// The words at fault, with enough around them to be recognised.
    pub quote: String,
    /// The words at fault, in `quote`.
    pub in_quote: Span,
    /// The words at fault, in the document's text.
    pub span: Span,
    pub clause: Option<String>,
    pub page: Option<u32>,
}
