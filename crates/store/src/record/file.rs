use std::path::Path;
use std::time::SystemTime;

use proviso_documents::{Card, Document, Format, Hidden, READER_VERSION, Uncertainty, Unread};
use serde::{Deserialize, Serialize};
use specta::Type;

/// What is known of a file without opening its text.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Facts {
    pub card: Card,
    pub format: Format,
    pub pages: u32,
    pub scanned_pages: Vec<u32>,
    pub unread_pages: Vec<u32>,
    pub tracked_changes: bool,
    /// Whole pages and parts alike.
    #[serde(default)]
    pub unread: Vec<Unread>,
    #[serde(default)]
    pub hidden: Vec<Hidden>,
    #[serde(default)]
    pub uncertainties: Vec<Uncertainty>,
    /// Some text was recognised in a picture or an attachment, on no page of its own.
    #[serde(default)]
    pub scanned_parts: bool,
    /// The version of the reader that found all this.
    #[serde(default)]
    pub reader: u32,
}

impl From<&Document> for Facts {
    fn from(document: &Document) -> Facts {
        Facts {
            card: document.card.clone(),
            format: document.format,
            pages: document.pages.len() as u32,
            scanned_pages: document.scanned_pages(),
            unread_pages: document.unread_pages(),
            tracked_changes: document.tracked_changes,
            unread: document.unread(),
            hidden: document.omitted.hidden.clone(),
            uncertainties: document.omitted.uncertainties.clone(),
            scanned_parts: document.has_scanned_parts(),
            reader: READER_VERSION,
        }
    }
}

/// Tells cheaply whether a file may have changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp {
    pub size: u64,
    modified_ms: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok()?;
        let modified =
            metadata.modified().ok().and_then(|at| at.duration_since(SystemTime::UNIX_EPOCH).ok());
        Some(Stamp {
            size: metadata.len(),
            modified_ms: modified.map_or(0, |at| at.as_millis() as u64),
        })
    }
}
