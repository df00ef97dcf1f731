//! Chooses the reader for a file.

use std::path::Path;

use anydoc::Format as Source;
use proviso_documents::Extract;

use super::package::Package;
use super::{ReadFault, Reading, docx, html, mail, markdown, ocr, office, pdf, text};

/// In lower case, without the dot.
pub const EXTENSIONS: &[&str] = &[
    "pdf", "docx", "docm", "dotx", "doc", "rtf", "odt", "txt", "text", "md", "markdown", "html",
    "htm", "xhtml", "xlsx", "xlsm", "xlsb", "xls", "ods", "csv", "tsv", "png", "jpg", "jpeg",
    "tif", "tiff", "webp", "gif", "bmp", "eml", "msg", "mht", "mhtml",
];

const TYPED: &[&str] = &["txt", "text", "md", "markdown", "csv", "tsv"];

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
    if is_picture(extension, bytes) {
        return ocr::picture::extract(bytes, reading);
    }
    if bytes.starts_with(b"PK\x03\x04") {
        Package::open(bytes)?;
    }
    let by_content =
        Source::from_bytes(bytes).filter(|&it| it != Source::Pdf || starts_as_pdf(bytes));
    // A text or a table may well open with a tag or a mail header, and is still to be read as typed.
    let may_be_disguised = by_content.is_none() && !TYPED.contains(&extension);
    match (by_content.or_else(|| Source::from_extension(extension)), extension) {
        _ if may_be_disguised && is_web_page(bytes) => {
            Ok(html::extract(&text::decode(bytes)?, reading))
        }
        _ if may_be_disguised && mail::is_mime(bytes) => mail::extract(bytes, reading),
        (Some(Source::Pdf), _) => pdf::extract(bytes, reading),
        // A password turns a DOCX into another kind of container, which anydoc can tell.
        (Some(Source::Docx), _) if bytes.starts_with(b"\xd0\xcf") => {
            Err(office::convert(bytes, Source::Docx).err().unwrap_or(ReadFault::Encrypted))
        }
        (Some(Source::Docx), _) | (None, "dotx") => docx::extract(bytes, reading),
        (Some(Source::Doc), _) => office::doc::extract(bytes, reading),
        (Some(Source::Rtf), _) => office::rtf::extract(bytes, reading),
        (Some(source @ (Source::Odt | Source::Ods)), _) => {
            office::odf::extract(bytes, source, reading)
        }
        (Some(Source::Excel), _) => office::excel(bytes, reading),
        (Some(Source::Csv), _) | (None, "tsv") => office::delimited(bytes, reading),
        (None, "eml" | "msg" | "mht" | "mhtml") => mail::extract(bytes, reading),
        (None, "png" | "jpg" | "jpeg" | "tif" | "tiff" | "webp" | "gif" | "bmp") => {
            Err(ReadFault::broken("it is not a picture"))
        }
        (None, "html" | "htm" | "xhtml") => Ok(html::extract(&text::decode(bytes)?, reading)),
        (None, "md" | "markdown") => Ok(markdown::extract(&text::decode(bytes)?, reading)),
        (None, "txt" | "text") => Ok(Extract::from_text(&text::decode(bytes)?)),
        _ => Err(ReadFault::Unsupported),
    }
}

/// A bitmap's whole signature is "BM", with which a text may start.
pub(crate) fn is_picture(extension: &str, bytes: &[u8]) -> bool {
    image::guess_format(bytes).is_ok_and(|format| {
        format.reading_enabled() && (format != image::ImageFormat::Bmp || extension == "bmp")
    })
}

/// As against a text that mentions the signature.
fn starts_as_pdf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"%PDF")
}

fn is_web_page(bytes: &[u8]) -> bool {
    let opening = encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(1024)]).0.to_ascii_lowercase();
    opening.trim_start().starts_with('<')
        && ["<html", "<!doctype html", "<table"].iter().any(|tag| opening.contains(tag))
}
