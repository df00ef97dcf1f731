//! Finds private values in text, swaps them for placeholders, and puts them back in an answer.
//! Knows nothing of requests: the gate in the context crate decides what is masked.

mod detect;
mod findings;
mod folded;
mod kind;
mod known;
mod register;
mod restore;
mod vault;
mod words;

pub use detect::detect;
pub use findings::Findings;
pub use kind::Kind;
pub use register::Register;
pub use restore::Restorer;
pub use vault::{Masked, Origin, Vault};
