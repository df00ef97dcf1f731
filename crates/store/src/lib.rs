//! The SQLite store: one file of queries for each entity, and the [`record`]s that they keep.
//!
//! It cannot see the engine's view types, so no change to those can change the disk.

mod annotations;
mod attachments;
mod corrections;
mod db;
mod error;
mod folders;
mod id;
mod pins;
mod positions;
mod projects;
pub mod record;
mod reviews;
mod sessions;
mod settings;
mod store;
mod term_index;
mod turns;

pub use annotations::AnnotationRow;
pub use attachments::{AttachmentRow, FileRow};
pub use corrections::CorrectionRow;
pub use db::{Db, now};
pub use error::{Error, Result, Thing};
pub use folders::{FolderRow, LeftOut};
pub use id::*;
pub use pins::PinRow;
pub use projects::{Note, Project};
pub use reviews::{Cell, Column, MarkRow};
pub use sessions::{SessionLine, SessionRow, Table};
pub use settings::ProfileRow;
pub use store::Store;
pub use term_index::{DocumentNumber, NewDocument, TermIndex};
