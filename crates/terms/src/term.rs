//! One key term: its value, and where that comes from.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use proviso_text::{Date, DateOrder, Entry, Gap, Period, dates, periods};
use serde::{Deserialize, Serialize};

use crate::Step;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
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
    Price,
    LiabilityCap,
    GoverningLaw,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Date(#[serde(with = "crate::saved::date")] Date),
    Period(Period),
    /// A term with no end.
    Perpetual,
    /// A right that is given with no period of notice.
    Allowed,
    /// The contract's own words, or the user's.
    Text(String),
    Gap(Gap),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Term {
    pub value: Value,
    /// Only a value that the user gave has none.
    pub source: Option<Source>,
    pub origin: Origin,
    pub working: Vec<Step>,
    /// What amendments or the user have overridden, oldest first.
    pub replaces: Vec<Term>,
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

impl Kind {
    pub const ALL: [Kind; 11] = [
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

    /// Its name in JSON, on the command line and in the store.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Signed => "signed",
            Kind::Starts => "starts",
            Kind::Ends => "ends",
            Kind::RenewsFor => "renews_for",
            Kind::NoticeToStopRenewal => "notice_to_stop_renewal",
            Kind::LastDayForNotice => "last_day_for_notice",
            Kind::TerminationForConvenience => "termination_for_convenience",
            Kind::PaymentTerm => "payment_term",
            Kind::Price => "price",
            Kind::LiabilityCap => "liability_cap",
            Kind::GoverningLaw => "governing_law",
        }
    }

    pub fn named(name: &str) -> Option<Kind> {
        Kind::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// Reads a value of this kind as a person types it: `2026-03-01`, `1 March 2026`, `90 days`,
    /// `P90D`, `三个月`. A date that can be read two ways is refused.
    pub fn parse(self, typed: &str) -> Option<Value> {
        let typed = typed.trim();
        let date = || {
            let [found] = &dates(typed, DateOrder::MonthFirst)[..] else { return None };
            let certain = found.swapped.is_none() && found.span.len() == typed.len();
            found.date.filled().filter(|_| certain).map(Value::Date)
        };
        let period = || {
            let in_words = || periods(typed).into_iter().find(|p| p.span.len() == typed.len());
            let period = Period::from_iso(typed).or_else(|| in_words()?.period.filled());
            period.filter(|period| period.count > 0).map(Value::Period)
        };
        let text = || (!typed.is_empty()).then(|| Value::Text(typed.to_owned()));
        let perpetual =
            ["perpetual", "永久", "长期", "无固定期限"].contains(&&*typed.to_lowercase());
        match self {
            Kind::Signed | Kind::Starts | Kind::LastDayForNotice => date(),
            Kind::Ends if perpetual => Some(Value::Perpetual),
            Kind::Ends => date().or_else(period),
            Kind::RenewsFor | Kind::NoticeToStopRenewal => period(),
            Kind::TerminationForConvenience | Kind::PaymentTerm => period().or_else(text),
            Kind::Price | Kind::LiabilityCap | Kind::GoverningLaw => text(),
        }
    }
}

impl Value {
    pub fn date(&self) -> Option<Date> {
        if let Value::Date(date) = self { Some(*date) } else { None }
    }

    pub fn period(&self) -> Option<Period> {
        if let Value::Period(period) = self { Some(*period) } else { None }
    }
}

impl From<Entry<Date>> for Value {
    fn from(entry: Entry<Date>) -> Value {
        match entry {
            Entry::Filled(date) => Value::Date(date),
            Entry::Gap(gap) => Value::Gap(gap),
        }
    }
}

impl From<Entry<Period>> for Value {
    fn from(entry: Entry<Period>) -> Value {
        match entry {
            Entry::Filled(period) => Value::Period(period),
            Entry::Gap(gap) => Value::Gap(gap),
        }
    }
}

/// As programs read it, with dates and periods in ISO 8601.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Value::Date(date) => date.fmt(f),
            Value::Period(period) => period.fmt(f),
            Value::Perpetual => f.write_str("perpetual"),
            Value::Allowed => f.write_str("allowed"),
            Value::Text(text) => f.write_str(text),
            Value::Gap(Gap::Blank) => f.write_str("blank"),
            Value::Gap(Gap::Redacted) => f.write_str("redacted"),
        }
    }
}

impl Term {
    pub(crate) fn stated(value: Value, source: Source) -> Term {
        let (working, replaces) = (Vec::new(), Vec::new());
        Term { value, source: Some(source), origin: Origin::Stated, working, replaces }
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
