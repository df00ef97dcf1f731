//! How sure Proviso is of something that it says about a contract.

use serde::{Deserialize, Serialize};

/// A key term, a verdict, a row and a point of a brief are each one of these three. Only what is
/// stated may feed a deadline, a count, a calendar or a mark-up.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum Certainty<Value, Clause> {
    /// A value or a verdict, which holds the clause that it follows from.
    Stated(Value),
    /// This clause seems to deal with it, and the user must read it.
    Shown(Clause),
    /// Nothing in what was read. That does not show that the contract lacks it.
    #[default]
    NotFound,
}

impl<Value, Clause> Certainty<Value, Clause> {
    /// The value if there is one, and otherwise the clause.
    pub fn of(value: Option<Value>, clause: Option<Clause>) -> Self {
        value.map(Self::Stated).or(clause.map(Self::Shown)).unwrap_or(Self::NotFound)
    }

    pub fn stated(&self) -> Option<&Value> {
        if let Self::Stated(value) = self { Some(value) } else { None }
    }

    pub fn shown(&self) -> Option<&Clause> {
        if let Self::Shown(clause) = self { Some(clause) } else { None }
    }
}
