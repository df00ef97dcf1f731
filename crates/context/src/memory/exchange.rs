//! A question with its answer, and how it fades.

use crate::Time;

const HALF_LIFE: f32 = 24.0 * 3600.0;

/// Splits text into the words that carry its meaning.
pub type Terms = fn(&str) -> Vec<String>;

#[derive(Debug, Clone, PartialEq)]
pub struct Exchange {
    pub id: String,
    pub at: Time,
    pub question: String,
    pub answer: String,
    /// The answer had no verified quote behind it.
    pub open: bool,
}

pub(super) fn decay(at: Time, latest: Time) -> f32 {
    0.5f32.powf(latest.saturating_sub(at) as f32 / HALF_LIFE)
}
