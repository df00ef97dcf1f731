//! A place for a value in a contract, which may be filled in, left blank or blacked out.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::regex;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entry<T> {
    Filled(T),
    Gap(Gap),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gap {
    /// Yet to be filled in: `____`, `[•]`, `[insert date]`.
    Blank,
    /// Taken out of this copy: `[***]`, `[REDACTED]`.
    Redacted,
}

const REDACTED: &str = r"\[ ?(?:\.{3})?(?:\* ?)+(?:\.{3})?\]|\*{3,}|\[(?i-u:redacted|omitted|confidential)[A-Za-z ]*\]|█+";
const BLANK: &str = r"_{2,}|＿+|\[[ _•●·.-]*\]|【[ _•●]*】|\[(?i-u:insert|enter|fill in|date|number|day|month|amount|state|tb[cd])[A-Za-z ,/]*\]";

/// The pattern of either kind of gap.
pub(crate) fn gap_pattern() -> String {
    format!("(?:{REDACTED}|{BLANK})")
}

/// Every blank and redaction in `text`.
pub fn gaps(text: &str) -> impl Iterator<Item = (Range<usize>, Gap)> {
    regex!(gap_pattern()).find_iter(text).map(|found| (found.range(), Gap::of(found.as_str())))
}

impl Gap {
    /// The kind of gap in `text`, which is known to lack a value.
    pub(crate) fn of(text: &str) -> Gap {
        if regex!(REDACTED).is_match(text) { Gap::Redacted } else { Gap::Blank }
    }
}

impl<T> Entry<T> {
    pub fn filled(self) -> Option<T> {
        match self {
            Entry::Filled(value) => Some(value),
            Entry::Gap(_) => None,
        }
    }
}
