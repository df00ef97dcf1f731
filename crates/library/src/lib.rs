//! The contracts that sessions have attached: their files, versions, text and key terms, and the
//! user's own work on them. Nothing in this layer sends anything anywhere.

mod annotations;
mod attaching;
mod attachments;
mod brief;
mod bulk;
mod cache;
mod compare;
mod digest;
mod document_set;
mod documents;
mod embedding;
mod find;
mod folders;
mod identity;
mod likeness;
mod navigation;
mod nearby;
mod open;
pub mod paths;
pub mod pins;
mod reading;
mod revisions;
mod shared;
mod slips;
mod term_index;
pub mod terms;
mod written;

use std::sync::Arc;

pub use annotations::Annotations;
pub use brief::Briefs;
pub use compare::Changes;
pub use digest::{Contract, Digest};
pub use document_set::{Closed, DocumentSet, Unavailable};
pub use open::Open;
pub use reading::{Freshness, content_hash};
pub use revisions::file_hash;
pub use shared::{Options, STORE_FILE, Shared};
pub use slips::{Slips, proof};

/// Attaching, reading, indexing and comparing files.
#[derive(Clone, Copy)]
pub struct Library<'a>(pub &'a Arc<Shared>);
