//! A file becomes pages and a clause tree. Knows nothing of sessions, search or models.

mod compare;
mod document;
mod extract;
mod marking;
mod negation;
mod omitted;
mod origins;
mod plain;
mod quote;
mod read;
mod revisions;
mod tree;

pub use compare::{
    ChangeFlag, ChangeKind, ClauseVersion, ComparedClause, Comparison, RedlineSegment, compare,
};
pub use document::{
    Card, Clause, ClauseKind, Document, MergedCell, Page, ScannedLine, ScannedWord, Term,
};
pub use extract::{Block, BlockKind, Extract, Format, Merge, PageReading};
pub use marking::{Aside, Standing, not_in_force, without_comments};
pub use omitted::{Hidden, HiddenKind, Omitted, Unread, UnreadKind};
pub use origins::{Origin, Origins};
pub use quote::{Quotation, QuoteIndex, quotations, whole_words};
pub use read::{
    EXTENSIONS, Isolation, Limit, Progress, READER_VERSION, ReadError, ReadFault, Reading, decode,
    is_supported, limits, load, read, read_origins, read_revisions, serve_if_child,
};
pub use revisions::{Comment, Revisions, Signature, TrackedChange};
pub use tree::{Count, CrossReference, Marker, Numeral, Party, Rank, Style};

/// The ZIP container of a Word file and its XML, for the crate that edits them.
pub mod ooxml {
    pub use crate::read::package::{Package, folder, links_part};
    pub use crate::read::xml::{Element, escape, nearest, parse};
}
