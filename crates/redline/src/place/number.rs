//! The number or bullet that a line opens with, for telling which lines belong to one list.

use proviso_documents::{Marker, Style};

#[derive(Debug, Clone)]
pub struct PrintedNumber {
    /// In bytes, with its closing punctuation.
    pub len: usize,
    /// Each way to take it, with its count: `(i)` is the ninth letter or the first Roman numeral.
    pub readings: Vec<(NumberStyle, u32)>,
}

/// Equal for numbers that are written alike.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct NumberStyle {
    /// `None` for a bullet.
    style: Option<Style>,
    worded: bool,
    bare: bool,
}

impl PrintedNumber {
    pub fn of(line: &str) -> Option<PrintedNumber> {
        if line.starts_with('•') {
            let bullet = NumberStyle { style: None, worded: false, bare: false };
            return Some(PrintedNumber { len: '•'.len_utf8(), readings: vec![(bullet, 1)] });
        }
        let Marker { counts, len, worded, bare, .. } = Marker::parse(line)?;
        // "Section 4 does not apply" opens with a reference.
        if worded && line[len..].trim_start().starts_with(char::is_lowercase) {
            return None;
        }
        let style = |style| NumberStyle { style: Some(style), worded, bare };
        let readings = counts.iter().map(|count| (style(count.style), count.value())).collect();
        Some(PrintedNumber { len, readings })
    }

    pub fn is_like(&self, other: &PrintedNumber) -> bool {
        self.readings.iter().any(|own| other.readings.iter().any(|other| own.0 == other.0))
    }
}
