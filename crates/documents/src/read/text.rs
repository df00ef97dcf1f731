//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::ReadFault;

pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadFault> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrides the guess.
    let (text, _, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if text.trim_end_matches('\0').contains('\0') { Err(ReadFault::NotText) } else { Ok(text) }
}
