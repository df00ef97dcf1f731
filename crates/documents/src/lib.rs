//! A file becomes pages and a clause tree. Knows nothing of sessions, search or models.

mod compare;
mod document;
mod extract;
mod marking;
mod negation;
mod omitted;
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
pub use marking::{Aside, Standing};
pub use omitted::{Hidden, HiddenKind, Omitted, Unread, UnreadKind};
pub use quote::{Quotation, QuoteIndex, quotations};
pub use read::{
    EXTENSIONS, Isolation, Limit, Progress, READER_VERSION, ReadError, ReadFault, Reading,
    is_supported, load, read, read_revisions, serve_if_child,
};
pub use revisions::{Comment, Revisions, Signature, TrackedChange};
pub use tree::{Count, CrossReference, Marker, Numeral, Party, Rank, Style};
