//! What the user sets out to do: chat, check a draft, fill in terms, and keep sessions. Each job
//! only composes the layers below.

mod chat;
mod check;
mod fill;
mod projects;
mod sessions;

pub use chat::Chat;
pub use check::{Checks, Playbooks};
pub use fill::MissingTerms;
pub use projects::{DEFAULT_PROJECT, Projects};
pub use sessions::Sessions;
