//! What a model can be trusted with. Callers branch on this, and never on a model's name.

use serde::{Deserialize, Serialize};

/// For each language, `None` where the model's sentences do not beat the clause itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub english: Option<Thresholds>,
    pub chinese: Option<Thresholds>,
}

/// Probabilities of the model's one-word replies. A model that gives none is not held to them.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Thresholds {
    /// The least chance that a clause answers, for the model to write from it.
    pub answers: f32,
    /// Where every clause that it read is below this chance, the answer was not found.
    pub silent: f32,
    /// The least chance of a yes, or of a no, for that word to be given.
    pub decides: f32,
}

impl Profile {
    /// What a model is tested with, before its own thresholds are fitted.
    pub const ON_TRIAL: Profile =
        Profile { english: Some(Thresholds::LOOSEST), chinese: Some(Thresholds::LOOSEST) };

    pub fn in_language(&self, is_chinese: bool) -> Option<Thresholds> {
        if is_chinese { self.chinese } else { self.english }
    }

    pub fn writes(&self) -> bool {
        self.english.is_some() || self.chinese.is_some()
    }
}

impl Thresholds {
    pub const LOOSEST: Thresholds = Thresholds { answers: 0.8, silent: 0.003, decides: 0.9 };
}
