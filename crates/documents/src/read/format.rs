//! Chooses the reader for a file.

use std::path::Path;

use super::{ReadFault, Reading, ocr, pdf, text};
use crate::Extract;

/// In lower case, without the dot.
pub const EXTENSIONS: &[&str] = &[
    "pdf", "docx", "docm", "dotx", "doc", "rtf", "odt", "txt", "text", "md", "markdown", "html",
    "htm", "xhtml", "xlsx", "xlsm", "xlsb", "xls", "ods", "csv", "tsv", "png", "jpg", "jpeg",
];

pub fn is_supported(path: &Path) -> bool {
    EXTENSIONS.contains(&extension(path).as_str())
}

pub(super) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub(super) fn extract(
    extension: &str,
    bytes: &[u8],
    reading: &Reading,
) -> Result<Extract, ReadFault> {
    match extension {
        "txt" | "text" | "md" | "markdown" => Ok(Extract::from_text(&text::decode(bytes)?)),
        "pdf" => pdf::extract(bytes, reading),
        "png" | "jpg" | "jpeg" => ocr::picture::extract(bytes, reading),
        _ => Err(ReadFault::Unsupported),
    }
}
