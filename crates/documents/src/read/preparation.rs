//! Prepares DOC, RTF and ODT files for anydoc, and notes whether they hold tracked changes.
//!
//! anydoc reads a tracked deletion in DOC or RTF as live text, which would make "thirty" replaced by
//! "sixty" read "thirtysixty". It does know struck-out text, so deletions are handed to it as that.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::ReadFault;
use super::package::Package;
use crate::Format;

/// In DOC, the property "deleted" (0x0800) or "inserted" (0x0801), switched on, with the author or
/// the time of the change close behind.
static DOC_MARK: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s-u)[\x00\x01]\x08[\x01\x81].{0,64}?(?:[\x63\x04]\x48.\x00|[\x64\x05]\x68)")
});
static DOC_DELETED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?s-u)\x00(\x08[\x01\x81].{0,64}?(?:\x63\x48.\x00|\x64\x68))"));
static RTF_MARK: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\(?:revised|deleted)[\\ \r\n{]"));
static RTF_DELETED: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\deleted([\\ \r\n{0])"));
static RTF_SHOWN_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\listtext"));
static RTF_LIST_TABLE: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:\\\*)?\\listoverridetable"));
static ODT_MARK: LazyLock<Regex> = LazyLock::new(|| pattern(":changed-region"));

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

/// The file as anydoc should see it, and whether it holds tracked changes.
pub fn prepare(bytes: &[u8], format: Format) -> Result<(Cow<'_, [u8]>, bool), ReadFault> {
    Ok(match format {
        // "Struck out" is 0x0837.
        Format::Doc => (DOC_DELETED.replace_all(bytes, b"\x37${1}"), DOC_MARK.is_match(bytes)),
        Format::Rtf => {
            let mut rtf = RTF_DELETED.replace_all(bytes, br"\strike${1}");
            // Word saves each number as it showed it. Without the table of lists in use, anydoc takes those
            // and does not count for itself, which it does only in Western numerals.
            if RTF_SHOWN_NUMBER.is_match(bytes) {
                rtf = RTF_LIST_TABLE.replace(&rtf, br"\*\unused").into_owned().into();
            }
            (rtf, RTF_MARK.is_match(bytes))
        }
        Format::Odt => {
            let content = Package::open(bytes)?.part("content.xml")?;
            (bytes.into(), content.is_some_and(|content| ODT_MARK.is_match(&content)))
        }
        _ => (bytes.into(), false),
    })
}
