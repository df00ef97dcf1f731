//! Where in a DOCX file each character of its text comes from, so that it can be edited in place.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Origins {
    /// The names of the parts that were read, the main one first.
    pub parts: Vec<String>,
    /// The text in reading order, without its white space and its comments. Characters that the
    /// reader added have no origin, and nor do headers and footers.
    pub characters: Vec<(char, Option<Origin>)>,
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
