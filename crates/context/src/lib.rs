//! Decides what a model sees: collect, filter, assemble under a budget, redact.
//!
//! Pure: no I/O, clock or async. The meter and the request both come from [`assemble`].

mod assemble;
mod gate;
mod intent;
mod item;
mod manifest;
mod memory;
mod mode;
pub mod prompts;
mod render;
mod select;
mod tokens;
mod view;

pub use assemble::{Assembly, Job, Refusal, assemble, isolated};
pub use gate::Request;
pub use intent::Intent;
pub use item::{Excerpt, Item, Layer, Payload, Source, Time};
pub use manifest::{Entry, Manifest, Reason, ReplayError, fingerprint};
pub use memory::{
    Author, Exchange, Line, Memory, RecallWeights, Rejection, Section, Summary, Terms, WORKING_SET,
    remembered,
};
pub use mode::{Mode, Task};
pub use proviso_masking::{Findings, Kind, Masked, Register, Restorer, Vault, detect};
pub use render::{Message, Role};
pub use select::Shares;
pub use tokens::{Budget, Tokenizer};
pub use view::{Candidate, CardForms, Files, ProjectLayer, SessionLayer, TurnLayer, Typed, View};
