//! The share of a question's evidence that a request holds.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use crate::set::Row;

/// A character is found when it lies in a run this long that the request holds too.
const RUN: usize = 32;
const CHINESE_RUN: usize = 12;

pub fn recall(row: &Row, request: &str) -> f64 {
    let request = letters(request);
    let (mut found, mut total) = (0, 0);
    for evidence in &row.evidence {
        let piece = letters(&evidence.text);
        let is_chinese =
            2 * piece.iter().filter(|&c| ('\u{4e00}'..='\u{9fff}').contains(c)).count()
                > piece.len();
        let run = piece.len().clamp(1, if is_chinese { CHINESE_RUN } else { RUN });
        let held: HashSet<_> = request.windows(run).collect();
        let mut counted = 0;
        for (start, _) in piece.windows(run).enumerate().filter(|(_, run)| held.contains(run)) {
            found += start + run - counted.max(start);
            counted = start + run;
        }
        total += piece.len();
    }
    found as f64 / total.max(1) as f64
}

fn letters(text: &str) -> Vec<char> {
    text.nfkc().flat_map(char::to_lowercase).filter(|c| c.is_alphanumeric()).collect()
}
