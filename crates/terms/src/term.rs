//! One key term: its value and where that comes from, or else the clause to read.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::read::Figure;
use crate::{Step, Topic, Value};

/// A key term. [`Topic`] has its label in each kind of contract.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "snake_case")]
#[serde(rename = "TermKind")]
pub enum Kind {
    Signed,
    Starts,
    /// The end of the first term.
    Ends,
    RenewsFor,
    NoticeToStopRenewal,
    /// The next one, on or after today.
    LastDayForNotice,
    TerminationForConvenience,
    PaymentTerm,
    /// Also a rent, a salary or a premium.
    Price,
    /// Also the cover of a policy.
    LiabilityCap,
    GoverningLaw,
    Deposit,
    Probation,
    NonCompete,
    NonSolicit,
    Confidentiality,
    Principal,
    InterestRate,
    Repayment,
    Excess,
    Delivery,
    Warranty,
    BreachNotice,
    DataDeletion,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub value: Value,
    /// Whose right, duty or cap it is, if the sentence says.
    pub holder: Option<Holder>,
    /// Only a value that the user typed has none.
    pub source: Option<Source>,
    pub origin: Origin,
    pub working: Vec<Step>,
    /// What amendments or the user have overridden, oldest first.
    pub replaces: Vec<Term>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holder {
    Both,
    /// As the sentence names it.
    One(String),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
#[serde(rename = "TermOrigin")]
pub enum Origin {
    Stated,
    Computed,
    Corrected,
    /// A model gave it, and its quote holds it.
    Suggested,
}

/// Words cut from a document, so a quote that needs no checking.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// The id that [`crate::Stated::read`] was given for the document.
    pub document: Arc<str>,
    pub span: Range<usize>,
    pub quote: String,
    pub clause: Option<String>,
    pub page: Option<u32>,
}

/// A clause that seems to deal with a term that no rule could state.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shown {
    pub source: Source,
    /// Each figure that could be the value, with its bytes in the quote.
    pub figures: Vec<(Range<usize>, Value)>,
}

impl Kind {
    /// Those that every contract has a place for in JSON and in a register.
    pub const COMMON: [Kind; 11] = [
        Kind::Signed,
        Kind::Starts,
        Kind::Ends,
        Kind::RenewsFor,
        Kind::NoticeToStopRenewal,
        Kind::LastDayForNotice,
        Kind::TerminationForConvenience,
        Kind::PaymentTerm,
        Kind::Price,
        Kind::LiabilityCap,
        Kind::GoverningLaw,
    ];

    pub fn all() -> impl Iterator<Item = Kind> {
        let usual = |topic: &&Topic| std::ptr::eq(*topic, Topic::usual(topic.term));
        Topic::all().iter().filter(usual).map(|topic| topic.term)
    }

    /// Its name in JSON, on the command line and in the store.
    pub fn name(self) -> &'static str {
        &Topic::usual(self).name
    }

    /// By its own name, or by a topic's, such as `rent`.
    pub fn named(name: &str) -> Option<Kind> {
        Topic::named(name).map(|topic| topic.term)
    }

    /// The figures that can be its value.
    pub(crate) fn figures(self) -> &'static [Figure] {
        use Kind::*;
        match self {
            Signed | Starts | LastDayForNotice | Repayment => &[Figure::Date],
            Ends | Delivery => &[Figure::Date, Figure::Period],
            RenewsFor
            | NoticeToStopRenewal
            | TerminationForConvenience
            | PaymentTerm
            | Probation
            | NonCompete
            | NonSolicit
            | Confidentiality
            | Warranty
            | BreachNotice
            | DataDeletion => &[Figure::Period],
            Price | LiabilityCap | Deposit | Principal | Excess => &[Figure::Amount],
            InterestRate => &[Figure::Rate],
            GoverningLaw => &[Figure::Place],
        }
    }
}

impl Term {
    pub(crate) fn new(value: Value, source: Option<Source>, origin: Origin) -> Term {
        Term { value, holder: None, source, origin, working: Vec::new(), replaces: Vec::new() }
    }

    pub(crate) fn stated(value: Value, source: Source) -> Term {
        Term::new(value, Some(source), Origin::Stated)
    }

    /// This term in place of `earlier`, which joins the chain.
    pub(crate) fn overriding(mut self, earlier: Option<Term>) -> Term {
        if let Some(mut earlier) = earlier {
            self.replaces = std::mem::take(&mut earlier.replaces);
            self.replaces.push(earlier);
        }
        self
    }
}
