//! Finds private values in text.

use std::ops::Range;

use super::Kind;

pub fn detect(_text: &str) -> Vec<(Range<usize>, Kind)> {
    Vec::new()
}
