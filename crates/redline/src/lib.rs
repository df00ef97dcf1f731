//! Edits to a document's text become tracked changes and comments in a copy of its Word file.
//! Knows nothing of sessions, playbooks or the disk.
//!
//! `place` finds where each edit lies in the XML, and `write` copies the XML with those marks.
//! Whatever no mark touches is copied byte for byte.

mod atom;
mod edit;
mod fresh;
mod lines;
mod marks;
mod markup;
mod place;
mod source;
mod text;
mod versions;
mod words;
mod write;

pub use edit::{Change, ChangeKind, Edit, Obstacle, Unplaced};
pub use markup::Markup;
pub use source::{Parsed, Source};
pub use versions::edits_between;

type Xml<'a> = roxmltree::Node<'a, 'a>;
