//! Word files for the other side: their draft, with our edits as tracked changes and comments.
//! [`compose`] writes Proviso's own documents with the same writer.
//! Knows nothing of sessions, playbooks or the disk.
//!
//! A [`Draft`] is the contract without any message around it. `clean` takes out of its Word file
//! what was never meant to be sent. `place` finds where each edit lies in the XML, and `write`
//! copies the XML with those marks. `verify` reads the result back before anyone gets it.

mod atom;
mod clean;
pub mod compose;
mod draft;
mod edit;
mod fresh;
mod lines;
mod marks;
mod markup;
mod outgoing;
mod place;
mod proposal;
mod source;
mod splices;
mod text;
mod verify;
mod versions;
mod wording;
mod words;
mod write;

pub use draft::{CommentsBy, Draft, LeftOut};
pub use edit::{Change, ChangeKind, Difference, Edit, Fault, Obstacle, Unplaced, Untracked};
pub use markup::Markup;
pub use outgoing::{Sending, Written, mark_up, redline};
pub use proposal::{Place, Proposal, edits_for};
pub use source::{Parsed, Source};

type Xml<'a> = roxmltree::Node<'a, 'a>;
