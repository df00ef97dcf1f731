//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use proviso_text::regex;

use super::ReadFault;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadFault> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrides the guess.
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.trim_end_matches('\0').contains('\0') {
        return Err(ReadFault::NotText);
    }
    // Text that was copied from a terminal keeps the codes that coloured it.
    let colour = regex!(r"\x1b\[[0-9;]*m");
    Ok(if text.contains('\x1b') { colour.replace_all(&text, "").into_owned().into() } else { text })
}
