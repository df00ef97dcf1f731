//! The files that sessions have attached, and their text.

mod attaching;
mod attachments;
mod bulk;
mod cache;
mod compare;
mod contract;
mod documents;
mod embedding;
mod find;
mod folders;
mod navigation;
mod open;
mod reading;
mod revisions;
mod shelf;
mod term_index;

use std::sync::Arc;

pub(crate) use cache::Cache;
pub(crate) use compare::Changes;
pub(crate) use contract::{Contract, Digest};
pub(crate) use documents::Documents;
pub(crate) use open::Open;
pub(crate) use reading::Check;
pub(crate) use revisions::file_hash;
pub(crate) use shelf::{Closed, Shelf, Unavailable};

use crate::shared::Shared;

/// Attaching, reading, indexing and comparing files. None of it sends anything anywhere.
#[derive(Clone, Copy)]
pub struct Library<'a>(pub(crate) &'a Arc<Shared>);
