//! What is asked for, and what came of it. Offsets are in bytes of the document's text as read.

use std::ops::Range;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Edit {
    /// Only the words that differ are marked. A line break in `with` starts a paragraph.
    Replace {
        span: Range<usize>,
        with: String,
        comment: Option<String>,
    },
    /// Paragraphs after the line that holds this offset, or else at the end. One that opens with a
    /// number joins the nearest list that is numbered in the same way.
    Add {
        after: Option<usize>,
        text: String,
        comment: Option<String>,
    },
    Comment {
        span: Range<usize>,
        text: String,
    },
}

/// Something that the reader of the file will find marked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    pub at: usize,
    pub kind: ChangeKind,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ChangeKind {
    /// Within a paragraph. Either may be empty.
    Words {
        old: String,
        new: String,
    },
    Removed(String),
    /// After the text at that place.
    Added(String),
    Comment,
}

/// A line of an edit that could not be marked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Unplaced {
    /// Its edit's index.
    pub edit: usize,
    pub at: usize,
    pub old: String,
    pub new: String,
    pub why: Obstacle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    NoSuchPlace,
    /// Another edit replaces some of the same words.
    Overlap,
    /// In a header, a footer, a comment, a picture, or something that Word works out or fills in.
    NotText,
}
