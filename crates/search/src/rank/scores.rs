//! The scores of a ranking in the making.

use std::ops::Range;

use crate::ranking::Why;

/// A score and a reason for each passage of a corpus.
pub(super) struct Scores {
    pub values: Vec<f32>,
    pub reasons: Vec<Why>,
}

impl Scores {
    pub fn raise(&mut self, passage: usize, value: f32, why: Why) {
        if value > self.values[passage] {
            (self.values[passage], self.reasons[passage]) = (value, why);
        }
    }

    /// The passages of `range` that score above `floor`, best first.
    pub fn above(&self, floor: f32, range: Range<usize>) -> Vec<usize> {
        let mut passages: Vec<_> = range.filter(|&at| self.values[at] > floor.max(0.0)).collect();
        passages.sort_by(|&a, &b| self.values[b].total_cmp(&self.values[a]));
        passages
    }
}

pub(crate) fn best(scores: &[f32]) -> f32 {
    scores.iter().copied().fold(0.0, f32::max)
}
