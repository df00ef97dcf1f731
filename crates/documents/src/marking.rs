//! How the text sets apart what is not a term in force. The marks are words in square brackets, so
//! that a model and a person both see them, whichever passage they are given.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Block, BlockKind};

pub const STRUCK_START: &str = "[struck out: ";
pub const STRUCK_END: &str = "]";
/// Opens the words that a caret annotation adds to a PDF. A bracket closes them.
pub const INSERTED_START: &str = "[inserted: ";
/// Around text that was recognised in a picture, where no page can be marked as a scan.
pub const SCAN_START: &str = "[start of scanned text]";
pub const SCAN_END: &str = "[end of scanned text]";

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
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let marked = format!("{}{words}]", self.opening());
        if closing(&marked) == Some(marked.len()) {
            return marked;
        }
        format!("{}{}]", self.opening(), String::from_iter(words.chars().map(struck_char)))
    }

    /// The aside that `line` is, if it is one.
    pub fn of(line: &str) -> Option<Aside> {
        use Aside::*;
        let all = [Header, Footer, Comment, Stamp, Signature, Attachment];
        all.into_iter().find(|aside| line.starts_with(aside.opening()))
    }

    /// The words of a line that is this aside, without the mark.
    pub fn words(self, line: &str) -> &str {
        let words = line.strip_prefix(self.opening()).unwrap_or(line);
        words.strip_suffix(']').unwrap_or(words)
    }

    /// Like a footnote, it is never taken for a clause.
    pub fn block(self, text: &str, page: Option<u32>) -> Block {
        Block { page, ..Block::new(self.mark(text), BlockKind::Footnote) }
    }
}

/// Whether words bind the parties. Ordered from the most binding to the least.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    specta::Type,
)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    #[default]
    InForce,
    /// Words in force, quoted together with struck ones that keep their mark.
    PartlyStruck,
    Comment,
    Struck,
}

/// The stretches of `text` that are struck out or a comment, marks included, in order.
pub fn not_in_force(text: &str) -> Vec<(Range<usize>, Standing)> {
    let marks = [(STRUCK_START, Standing::Struck), (Aside::Comment.opening(), Standing::Comment)];
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(start) = text[from..].find('[').map(|at| from + at) {
        let rest = &text[start..];
        from = start + 1;
        if let Some((_, standing)) = marks.iter().find(|(mark, _)| rest.starts_with(mark)) {
            from = start + closing(rest).unwrap_or(rest.len());
            found.push((start..from, *standing));
        }
    }
    found
}

/// With spaces in the place of each comment, so that offsets hold.
pub fn without_comments(text: &str) -> String {
    let mut blanked = text.to_owned();
    for (span, standing) in not_in_force(text) {
        if standing == Standing::Comment && text[span.clone()].ends_with(']') {
            blanked.replace_range(span.clone(), &" ".repeat(span.len()));
        }
    }
    blanked
}

/// Just past the bracket that closes the one which `text` opens with.
fn closing(text: &str) -> Option<usize> {
    let mut depth = 0;
    let closes = |byte: u8| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth == 0
    };
    text.bytes().position(closes).map(|at| at + 1)
}

/// Whether a line is a remark on the clause that it stands in, and so belongs to it.
pub fn is_remark(line: &str) -> bool {
    Aside::of(line) == Some(Aside::Comment) || [SCAN_START, SCAN_END].contains(&line)
}
