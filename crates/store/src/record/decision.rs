use serde::{Deserialize, Serialize};

use super::position::{Judgement, Suggestion};
use super::turn::Citation;

/// What the user made of a finding. It is kept apart from the finding, and laid over it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub about: Decided,
    #[serde(default)]
    pub suggestion: Option<Suggestion>,
    /// In place of Proviso's.
    #[serde(default)]
    pub verdict: Option<Judgement>,
    /// The clause that the user pointed the finding at.
    #[serde(default)]
    pub clause: Option<Citation>,
}

/// The finding as it stood when the user decided.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Decided {
    pub party: Option<String>,
    pub judgement: Option<Judgement>,
    pub quote: Option<String>,
}

impl Decision {
    /// The user wrote or chose some of it, and did not only accept or drop a suggestion.
    pub fn is_own(&self) -> bool {
        self.suggestion.as_ref().is_some_and(|it| it.own)
            || self.verdict.is_some()
            || self.clause.is_some()
    }
}
