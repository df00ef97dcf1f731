//! What the window and the command line send to the engine and get back: values, errors, and
//! their words in both languages. Every layer of the engine speaks in these.
//!
//! Offsets here count UTF-16 units, as a webview does. The types defined here are never stored.
//! Those passed on from the store are plain values, shown as they are kept.

mod annotation;
mod attachment;
mod brief;
pub mod catalogue;
mod check;
pub mod error;
pub mod markdown;
mod memo;
mod redline;
mod review;
mod session;
mod settings;
mod slips;
mod sort_key;
mod terms;
mod turn;

pub use annotation::*;
pub use attachment::*;
pub use brief::*;
pub use check::*;
pub use memo::*;
pub use proviso_store::record::{
    CellState, Choices, Code, Cost, Coverage, Destination, Facts, Failure, Found, Judgement,
    Notice, ProfileForm, Purpose, Reach, RowState, Selection, Settings, Snapshot, Span, Stance,
    Suggestion, SuggestionState, Support, TurnState, Verdict, Versions, Words,
};
pub use proviso_store::{
    AnnotationId, AttachmentId, Cell, Column, ColumnId, Consent, FolderId, Note, NoteId, PinId,
    ProfileId, Project, ProjectId, SessionId, Table, TurnId, turns_text,
};
pub use redline::*;
pub use review::*;
pub use session::*;
pub use settings::*;
pub use slips::*;
pub use sort_key::yes_or_no;
pub use terms::*;
pub use turn::*;
