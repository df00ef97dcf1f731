//! The SQLite store: one file of queries for each entity, and the [`record`]s that they keep.
//!
//! It cannot see the engine's view types, so no change to those can change the disk.

mod annotations;
mod attachments;
mod cells;
mod contracts;
mod corrections;
mod db;
mod dismissals;
mod erase;
mod error;
mod folders;
mod id;
mod names;
mod pins;
mod playbooks;
mod projects;
pub mod record;
mod reviews;
mod sessions;
mod settings;
mod store;
mod term_index;
mod turns;
mod work;

pub use annotations::AnnotationRow;
pub use attachments::{AttachmentRow, FileRow};
pub use cells::{Cell, DecisionRow, Inputs, MarkRow};
pub use contracts::{ContractRow, Sighting};
pub use corrections::CorrectionRow;
pub use db::{Db, digest, now};
pub use dismissals::Dismissed;
pub use error::{Error, Result, Thing};
pub use folders::{FolderRow, LeftOut};
pub use id::*;
pub use names::{shown, turns_text};
pub use pins::PinRow;
pub use projects::{Note, Project};
pub use reviews::Column;
pub use sessions::{SessionLine, SessionRow, Table};
pub use settings::ProfileRow;
pub use store::Store;
pub use term_index::{DocumentNumber, NewDocument, TermIndex};
pub use work::{Consent, WorkCount, WorkOn};
