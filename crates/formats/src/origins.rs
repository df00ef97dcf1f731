//! Where in a DOCX file each character of its text comes from, so that it can be edited in place.

use proviso_documents::HiddenKind;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Origins {
    /// The names of the parts that were read, the main one first.
    pub parts: Vec<String>,
    /// The text in reading order, without its white space and its comments. Characters that the
    /// reader added have no origin, and nor do headers and footers.
    pub characters: Vec<(char, Option<Origin>)>,
    /// The elements that a person does not see.
    pub hidden: Vec<HiddenElement>,
    pub lists: Vec<List>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct HiddenElement {
    pub part: usize,
    pub node: u32,
    pub how: HiddenKind,
}

/// One of Word's automatic lists.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct List {
    pub id: String,
    /// For each level, what its first item would show, such as `(a)`.
    pub first_labels: Vec<String>,
    /// The nodes of the main part that it numbers.
    pub paragraphs: Vec<u32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub part: usize,
    /// The [`roxmltree::NodeId`] of something in a run, or of a paragraph for its automatic number.
    pub node: u32,
    /// In the text of a `t` element, in bytes.
    pub at: usize,
    /// A cell that is merged down several rows is read again in each.
    pub is_repeat: bool,
}
