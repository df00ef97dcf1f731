//! How the text sets apart what is not a term in force. The marks are words in square brackets, so
//! that a model and a person both see them, whichever passage they are given.

use crate::{Block, BlockKind};

pub const STRUCK_START: &str = "[struck out: ";
pub const STRUCK_END: &str = "]";

/// A character as it is written between those marks, where a bracket must not end them early.
pub fn struck_char(c: char) -> char {
    match c {
        '[' => '⟦',
        ']' => '⟧',
        _ => c,
    }
}

/// Text that stands around the document's own. It takes one line: `[footer: …]`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aside {
    Header,
    Footer,
    /// A comment in the margin, or a note on a cell.
    Comment,
    /// A stamp or a watermark.
    Stamp,
    Signature,
    /// The name of an attached or embedded file, whose text follows.
    Attachment,
}

impl Aside {
    fn opening(self) -> &'static str {
        match self {
            Aside::Header => "[header: ",
            Aside::Footer => "[footer: ",
            Aside::Comment => "[comment: ",
            Aside::Stamp => "[stamp: ",
            Aside::Signature => "[signature: ",
            Aside::Attachment => "[attachment: ",
        }
    }

    pub fn mark(self, text: &str) -> String {
        format!("{}{}]", self.opening(), text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    /// Like a footnote, it is never taken for a clause.
    pub fn block(self, text: &str, page: Option<u32>) -> Block {
        Block { text: self.mark(text), page, kind: BlockKind::Footnote }
    }
}
