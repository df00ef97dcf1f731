use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Which words of a turn came from documents, so that they can be withheld once those change.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Provenance {
    /// The hashes of the documents that the turn may say something of.
    pub documents: Vec<String>,
    pub in_question: Vec<Borrowed>,
    pub in_answer: Vec<Borrowed>,
    /// What the answer cited, or else the best passages it was given: where a follow-up starts.
    pub focus: Vec<(String, Range<usize>)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Borrowed {
    pub span: Range<usize>,
    pub reference: String,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct PinOrigin {
    /// File, clause and page, when the pin was taken from a document.
    pub from: Option<String>,
    /// Each run of words that it shares with a document, after that document's hash.
    pub copied: Vec<(String, String)>,
}
