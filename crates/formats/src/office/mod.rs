//! DOC, RTF, OpenDocument and spreadsheets, through anydoc.
//!
//! anydoc gives a file's text, lists and tables, but drops what stands around them and reads hidden
//! text as shown. So each format's module goes over the file first, and hands on what a person sees.

mod binary_workbook;
pub mod doc;
pub mod odf;
pub mod rtf;
mod walk;
mod xlsx;

use anydoc::{ConvertError, Format as Source, model};
use proviso_documents::{Block, Extract, Format};

use self::walk::Walk;
use super::package::Package;
use super::parts::Parts;
use super::{Limit, ReadFault, Reading, text};

pub fn convert(bytes: &[u8], source: Source) -> Result<model::Document, ReadFault> {
    anydoc::to_document(bytes, source).map_err(|error| match error {
        ConvertError::Encrypted => ReadFault::Encrypted,
        ConvertError::ResourceLimit { detail, .. } => ReadFault::TooLarge(Limit::Structure(detail)),
        ConvertError::Malformed { detail, .. } => ReadFault::broken(detail),
        other => ReadFault::broken(other),
    })
}

/// `more` is what anydoc does not reach, and goes at the end.
fn read(
    bytes: &[u8],
    source: Source,
    mut parts: Parts,
    more: Vec<Block>,
) -> Result<Extract, ReadFault> {
    let format = match source {
        Source::Doc => Format::Doc,
        Source::Rtf => Format::Rtf,
        Source::Odt => Format::Odt,
        _ => Format::Spreadsheet,
    };
    let mut blocks = Walk::new(&convert(bytes, source)?, format, &mut parts).all();
    blocks.extend(more);
    Ok(parts.finish(format, blocks))
}

pub fn excel(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    // An .xls may hold its theme as a ZIP file, which a ZIP reader finds wherever it lies.
    if bytes.starts_with(b"PK")
        && let Ok(mut package) = Package::open(bytes)
        && !package.names().any(|name| name.ends_with("workbook.bin"))
    {
        let main = package.main_part("xl/workbook.xml")?;
        return xlsx::extract(package, &main, reading);
    }
    let mut parts = Parts::new(reading);
    let notes = binary_workbook::survey(bytes, &mut parts);
    read(bytes, Source::Excel, parts, notes)
}

/// Decoded here, as anydoc knows no Chinese encodings.
pub fn delimited(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let text = text::decode(bytes)?;
    // Excel does not show a first line that names the separator.
    let hint =
        text.split(['\r', '\n']).next().filter(|line| line.len() == 5 && line.starts_with("sep="));
    read(&text.as_bytes()[hint.map_or(0, str::len)..], Source::Csv, Parts::new(reading), Vec::new())
}
