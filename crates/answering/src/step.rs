//! One request, before a budget is applied to it.

use proviso_context::{Candidate, Item, Typed};
use proviso_endpoint::Shape;
use proviso_store::record::Purpose;

#[derive(Clone)]
pub(crate) struct Step {
    pub purpose: Purpose,
    pub instructions: &'static str,
    pub typed: Typed,
    /// Best first.
    pub evidence: Vec<Candidate>,
    /// Sent in place of `evidence`, if it fits.
    pub whole: Vec<Item>,
    /// Holds the built-in model to a form of reply. Servers ignore it.
    pub shape: Shape,
    pub compact: Option<Compact>,
}

/// Makes a step short, for a slow model. Its reply is checked before any of it is shown.
#[derive(Clone)]
pub(crate) struct Compact {
    /// How to reply. Steps that differ only in this start alike, and so are read once.
    pub reply_form: String,
    /// The most tokens before that.
    pub room: u32,
}

impl Step {
    pub fn new(
        purpose: Purpose,
        instructions: &'static str,
        typed: Typed,
        evidence: Vec<Candidate>,
    ) -> Step {
        let (whole, shape, compact) = Default::default();
        Step { purpose, instructions, typed, evidence, whole, shape, compact }
    }

    pub fn is_shown_as_it_comes(&self) -> bool {
        self.purpose == Purpose::Answer && self.compact.is_none()
    }
}
