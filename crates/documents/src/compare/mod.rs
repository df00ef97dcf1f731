//! What changed between two versions, clause by clause. Line breaks, typography and the
//! renumbering that an added or removed clause brings are left out of the comparison.

mod align;
mod flags;
mod group;
mod non_text;
mod numbers;
mod redline;
mod version;

use serde::{Deserialize, Serialize};

use crate::Document;
pub use non_text::{LinkChange, not_compared};
use redline::Redline;
use version::Version;

/// Both versions side by side, in the order of the new one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Comparison {
    pub rows: Vec<ComparedClause>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct ComparedClause {
    pub kind: ChangeKind,
    pub old: Option<ClauseVersion>,
    pub new: Option<ClauseVersion>,
    /// Those of its segments and those of the row as a whole, each once.
    pub flags: Vec<ChangeFlag>,
    pub links: Vec<LinkChange>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Same,
    Changed,
    Added,
    Removed,
    /// In another place, edited or not.
    Moved,
}

/// One side of a row: a clause, or several that the other version has as one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct ClauseVersion {
    /// The index of its first clause in the document.
    pub clause: u32,
    /// Where its text starts in the document's, in bytes.
    #[serde(skip)]
    start: usize,
    pub number: Option<String>,
    pub heading: Option<String>,
    pub page: Option<u32>,
    /// Together, its whole text.
    pub segments: Vec<RedlineSegment>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct RedlineSegment {
    pub text: String,
    /// Deleted, on the old side; inserted, on the new.
    pub changed: bool,
    pub flag: Option<ChangeFlag>,
}

/// A change of the sort that alters a deal in a word.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "snake_case")]
pub enum ChangeFlag {
    Negation,
    Date,
    Period,
    Amount,
    /// Such as shall and may, or 应 and 可.
    Obligation,
    Party,
    /// A reference to a clause or a schedule.
    Reference,
    /// A sentence on the governing law, the courts or arbitration.
    Law,
    /// The clause stands under another one than before.
    Level,
    /// The clause has another number, and no added or removed clause accounts for that.
    Number,
    Link,
    Picture,
}

impl ComparedClause {
    /// Records a difference that need not be in the words.
    fn flag(&mut self, flag: ChangeFlag) {
        if let Err(at) = self.flags.binary_search(&flag) {
            self.flags.insert(at, flag);
        }
        if self.kind == ChangeKind::Same {
            self.kind = ChangeKind::Changed;
        }
    }
}

impl Comparison {
    pub fn changes(&self) -> impl Iterator<Item = &ComparedClause> {
        self.rows.iter().filter(|row| row.kind != ChangeKind::Same)
    }
}

impl ClauseVersion {
    /// The text in stretches, each with whether it changed.
    pub fn runs(&self) -> impl Iterator<Item = (String, bool)> {
        let runs = self.segments.chunk_by(|a, b| a.changed == b.changed);
        runs.map(|run| (run.iter().map(|segment| segment.text.as_str()).collect(), run[0].changed))
    }

    pub fn span(&self) -> std::ops::Range<usize> {
        self.start
            ..self.start + self.segments.iter().map(|segment| segment.text.len()).sum::<usize>()
    }

    pub fn text(&self) -> String {
        self.segments.iter().map(|segment| segment.text.as_str()).collect()
    }
}

pub fn compare(old: &Document, new: &Document) -> Comparison {
    let (old, new) = rayon::join(|| Version::new(old), || Version::new(new));
    let groups = group::arrange(&old, &new, align::pair_up(&old, &new));
    let redline = Redline::new(&old, &new, &groups);
    let mut rows: Vec<_> = groups.iter().map(|group| redline.row(group)).collect();
    non_text::flag_changes(old.document, new.document, &mut rows);
    Comparison { rows }
}
