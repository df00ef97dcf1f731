//! Clause numbers: reading them in a question, and finding them in a document.

mod find;
mod locate;
mod number;

pub(crate) use find::{after, find, is_of_statute};
pub(crate) use locate::{Numbers, locate};
pub(crate) use number::Citation;
