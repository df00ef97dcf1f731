//! What is asked for, and what came of it. Offsets are in bytes of the document's text as read.

use std::ops::Range;

use proviso_documents::LinkChange;
use proviso_formats::ReadError;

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
    /// The clause no longer has the words that were quoted.
    WordsGone,
    /// The new wording would take the place of more than one clause.
    SeveralClauses,
}

/// Lines that two texts do not share. Either side may be empty.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Difference {
    pub old: String,
    pub new: String,
}

/// A difference between two versions that no tracked change can show.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Untracked {
    Words(Difference),
    /// The clause has another level, or another automatic number.
    Number {
        old: String,
        new: String,
    },
    Link(LinkChange),
    Picture,
}

/// Why no file was made.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Fault {
    Read(ReadError),
    /// An e-mail has no document attached, or has all of these.
    NoOneDraft {
        attached: Vec<String>,
    },
    Unplaced {
        edit: Box<Unplaced>,
        clause: Option<String>,
    },
    /// Rejecting our changes did not give the draft.
    NotTheDraft(Difference),
    /// Accepting them did not give the wording that was asked for.
    NotAsAsked(Difference),
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Fault {
        Fault::Read(error)
    }
}
