//! The value of a key term, and how a person types one.

use std::fmt;

use proviso_text::{Date, DateOrder, Entry, Gap, Money, Period, dates, periods, regex, sums};
use serde::{Deserialize, Serialize};

use crate::{Kind, Place};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Value {
    Date(#[serde(with = "crate::saved::date")] Date),
    Period(Period),
    Sum(Sum),
    /// A term with no end.
    Perpetual,
    /// A right that is given with no period of notice.
    Allowed,
    /// The contract's own words, or the user's.
    Text(String),
    Gap(Gap),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sum {
    pub money: Money,
    pub per: Option<Per>,
    /// Such as `£1,250 per calendar month`.
    pub words: String,
}

/// What a sum is charged by.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Per {
    Month,
    Year,
    /// Any other unit, or several.
    Other,
}

impl Per {
    /// What `words` name beside a sum. `None` if they are empty.
    pub(crate) fn of(words: &str) -> Option<Per> {
        let words = words.trim_matches([' ', '(', ')', '.', ',']).to_lowercase();
        let monthly =
            regex!("^(?:(?:per|a|each|/) ?(?:calendar )?mo(?:nth)?|monthly|pcm|[每/]?个?月)$");
        let yearly = regex!("^(?:(?:per|a|each|/) ?(?:year|annum)|annual(?:ly)?|yearly|[每/]?年)$");
        match &*words {
            "" => None,
            words if monthly.is_match(words) => Some(Per::Month),
            words if yearly.is_match(words) => Some(Per::Year),
            _ => Some(Per::Other),
        }
    }
}

impl Value {
    /// A sum with what it is charged by, or else the words as they stand.
    pub(crate) fn of_words(words: &str) -> Value {
        let sum = || {
            let [sum] = &sums(words)[..] else { return None };
            let per = Per::of(&[&words[..sum.span.start], &words[sum.span.end..]].concat());
            Some(Sum { money: sum.money.filled()?, per, words: words.to_owned() })
        };
        sum().map_or_else(|| Value::Text(words.to_owned()), Value::Sum)
    }

    pub fn date(&self) -> Option<Date> {
        if let Value::Date(date) = self { Some(*date) } else { None }
    }

    pub fn period(&self) -> Option<Period> {
        if let Value::Period(period) = self { Some(*period) } else { None }
    }

    /// Whether two clauses give the same value, however each writes it.
    pub(crate) fn agrees_with(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Period(a), Value::Period(b)) => {
                a == b || a.months().is_some_and(|it| Some(it) == b.months())
            }
            (Value::Sum(a), Value::Sum(b)) => {
                a.money == b.money && a.per.zip(b.per).is_none_or(|(a, b)| a == b)
            }
            (Value::Text(a), Value::Text(b)) => {
                let is_one_place = match (Place::all_in(a), Place::all_in(b)) {
                    ((a, left), (b, rest)) if left.is_empty() && rest.is_empty() => {
                        a.iter().zip(&b).all(|(a, b)| a.is(b))
                    }
                    _ => false,
                };
                a.eq_ignore_ascii_case(b) || is_one_place
            }
            _ => self == other,
        }
    }
}

impl Kind {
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
        let words = || (!typed.is_empty()).then(|| Value::of_words(typed));
        let perpetual =
            ["perpetual", "永久", "长期", "无固定期限"].contains(&&*typed.to_lowercase());
        match self {
            Kind::Ends | Kind::Confidentiality if perpetual => Some(Value::Perpetual),
            Kind::Signed | Kind::Starts | Kind::LastDayForNotice => date(),
            Kind::Ends => date().or_else(period),
            Kind::RenewsFor | Kind::NoticeToStopRenewal => period(),
            _ => date().or_else(period).or_else(words),
        }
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
            Value::Text(words) | Value::Sum(Sum { words, .. }) => f.write_str(words),
            Value::Gap(Gap::Blank) => f.write_str("blank"),
            Value::Gap(Gap::Redacted) => f.write_str("redacted"),
        }
    }
}
