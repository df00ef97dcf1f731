//! Files for other programs: a review table for a spreadsheet, and a session for a word processor.

mod markdown;
mod output;
mod sheet;
mod table;
mod transcript;
mod word;

use std::path::{Path, PathBuf};

pub use output::{Output, is_same_file};
pub use table::TableFormat;
pub use transcript::TranscriptFormat;

use crate::view::{Citation, Found};
use crate::{Engine, Error, Result};

const NOT_FOUND: &str = "not found in the document";
const FROM_SCAN: &str = "from a scan, check the page";

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

impl Engine {
    /// Refuses a file that any session has attached, the store, and these other `sources`.
    pub fn output(&self, path: &Path, sources: &[PathBuf]) -> Result<Output> {
        let attached = self.0.store.read(|db| db.attached_paths())?;
        let store = self.0.home.join(crate::STORE_FILE);
        Output::new(path, attached.into_iter().chain([store]).chain(sources.iter().cloned()))
    }
}

fn save(to: &Output, bytes: std::io::Result<Vec<u8>>) -> Result<()> {
    to.write(&bytes.map_err(Error::at(to.path()))?)
}

/// Without the control characters that XML cannot hold.
fn printable(text: &str) -> String {
    text.replace(
        |c: char| {
            (c.is_control() && !matches!(c, '\n' | '\t')) || matches!(c, '\u{fffe}' | '\u{ffff}')
        },
        "",
    )
}

/// What a reader must know before relying on a quote.
fn caveat(citation: &Citation) -> Option<&'static str> {
    match citation.found {
        None => Some(NOT_FOUND),
        Some(Found { earlier_version: true, .. }) => Some("from an earlier version of the file"),
        Some(Found { from_scan: true, .. }) => Some(FROM_SCAN),
        Some(_) => None,
    }
}
