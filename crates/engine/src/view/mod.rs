//! What the window and the command line send to the engine and get back.
//!
//! Offsets here count UTF-16 units, as a webview does.

mod attachment;
mod id;
mod project;
mod review;
mod session;
mod settings;
mod turn;

pub use attachment::*;
pub use id::*;
pub use project::*;
pub use review::*;
pub use session::*;
pub use settings::*;
pub use turn::*;

use serde::{Deserialize, Serialize};
use specta::Type;

/// An error as the window gets it: a stable code, and a message naming cause and remedy.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Failure {
    pub code: String,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub(crate) fn of(text: &str, bytes: &std::ops::Range<usize>) -> Span {
        let units = |part: Option<&str>| part.map_or(0, |part| part.encode_utf16().count() as u32);
        let start = units(text.get(..bytes.start));
        Span { start, end: start + units(text.get(bytes.clone())) }
    }
}

/// Something changed behind the caller's back, and should be fetched again.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Attachments {
        session: SessionId,
    },
    /// Another process wrote to the store.
    Store,
    Models {
        done_mb: u32,
        total_mb: u32,
    },
}
