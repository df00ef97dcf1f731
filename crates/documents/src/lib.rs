//! A contract as text with a clause tree, the quotes in it, and how two versions differ. Knows
//! nothing of file formats, sessions, search or models.

mod compare;
mod document;
mod extract;
mod marking;
mod negation;
mod omitted;
mod plain;
mod quote;
mod revisions;
mod tree;

pub use compare::{
    ChangeFlag, ChangeKind, ClauseVersion, ComparedClause, Comparison, LinkChange, RedlineSegment,
    compare, not_compared,
};
pub use document::{
    Card, Clause, ClauseKind, Document, MergedCell, Page, ScannedLine, ScannedWord, Term,
};
pub use extract::{Block, BlockKind, Extract, Format, Merge, PageReading};
pub use marking::{
    Aside, INSERTED_START, SCAN_END, SCAN_START, STRUCK_END, STRUCK_START, Standing, not_in_force,
    struck_char, without_comments,
};
pub use omitted::{
    Hidden, HiddenKind, NonText, NonTextKind, Omitted, Uncertainty, Unread, UnreadKind,
};
pub use quote::{Quotation, QuoteIndex, quotations, whole_words};
pub use revisions::{Comment, Mark, Marked, Revisions, Signature, TrackedChange};
pub use tree::{Count, CrossReference, Marker, Numeral, Party, Rank, Style, is_contents_title};

/// Raised whenever a file would be read differently, so that no cache keeps the old reading.
pub const READER_VERSION: u32 = 6;
