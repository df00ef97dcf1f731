//! What the scenarios and benchmarks share: a loopback endpoint, a data folder, and contracts.
#![expect(clippy::unwrap_used, reason = "a fixture that cannot be set up fails its test")]

mod desk;
mod language;
mod server;

pub use desk::{Desk, files_holding};
pub use language::{CHINESE, ENGLISH, Language};
pub use server::{Received, Reply, Server};
