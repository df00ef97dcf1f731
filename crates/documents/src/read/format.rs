//! Chooses the reader for a file.

use std::path::Path;

use anydoc::Format as Source;

use super::package::Package;
use super::{ReadFault, Reading, docx, html, markdown, ocr, office, pdf, text};
use crate::{Extract, Format};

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

/// The content decides where it can, since many a `.doc` is really RTF, HTML or DOCX.
pub(super) fn extract(
    extension: &str,
    bytes: &[u8],
    reading: &Reading,
) -> Result<Extract, ReadFault> {
    if image::guess_format(bytes).is_ok_and(|format| format.reading_enabled()) {
        return ocr::picture::extract(bytes, reading);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        Package::open(bytes)?;
    }
    let office = |source, format| office::extract(bytes, source, format);
    let by_content =
        Source::from_bytes(bytes).filter(|&it| it != Source::Pdf || starts_as_pdf(bytes));
    match (by_content.or_else(|| Source::from_extension(extension)), extension) {
        (_, "doc" | "xls") if by_content.is_none() && is_web_page(bytes) => {
            Ok(html::extract(&text::decode(bytes)?))
        }
        (Some(Source::Pdf), _) => pdf::extract(bytes, reading),
        // A password turns a DOCX into another kind of container, which anydoc can tell.
        (Some(Source::Docx), _) if bytes.starts_with(b"\xd0\xcf") => {
            office(Source::Docx, Format::Docx)
        }
        (Some(Source::Docx), _) | (None, "dotx") => docx::extract(bytes, reading),
        (Some(Source::Doc), _) => office(Source::Doc, Format::Doc),
        (Some(Source::Rtf), _) => office(Source::Rtf, Format::Rtf),
        (Some(Source::Odt), _) => office(Source::Odt, Format::Odt),
        (Some(sheet @ (Source::Excel | Source::Ods)), _) => office(sheet, Format::Spreadsheet),
        (Some(Source::Csv), _) | (None, "tsv") => office::delimited(bytes),
        (None, "png" | "jpg" | "jpeg") => Err(ReadFault::broken("it is not a PNG or JPEG picture")),
        (None, "html" | "htm" | "xhtml") => Ok(html::extract(&text::decode(bytes)?)),
        (None, "md" | "markdown") => Ok(markdown::extract(&text::decode(bytes)?)),
        (None, "txt" | "text") => Ok(Extract::from_text(&text::decode(bytes)?)),
        _ => Err(ReadFault::Unsupported),
    }
}

/// As against a text that mentions the signature.
fn starts_as_pdf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"%PDF")
}

fn is_web_page(bytes: &[u8]) -> bool {
    let opening = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1024)]).0.to_ascii_lowercase();
    opening.trim_start().starts_with('<')
        && ["<html", "<table"].iter().any(|tag| opening.contains(tag))
}
