//! Lengths of time as contracts write them, and counting them off on the calendar.

use std::fmt;
use std::ops::Range;

use chrono::{Datelike, Days, Months, Weekday};
use serde::{Deserialize, Serialize};

use crate::{Date, Entry, en, regex, zh};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Period {
    pub count: u32,
    pub unit: Unit,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    Days,
    /// Monday to Friday. Public holidays are not known.
    BusinessDays,
    Weeks,
    Months,
    Years,
    Hours,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WrittenPeriod {
    pub span: Range<usize>,
    pub period: Entry<Period>,
}

impl Period {
    /// Reads `PT72H`, `P90D`, `P2W`, `P6M` or `P1Y`.
    pub fn from_iso(text: &str) -> Option<Period> {
        let parts = regex!("(?i-u)^PT?([0-9]{1,4})([HDWMY])$").captures(text)?;
        Some(Period { count: parts[1].parse().ok()?, unit: Unit::of(&parts[2]) })
    }

    /// Its length in months, if it is counted in months or years.
    pub fn months(self) -> Option<u32> {
        match self.unit {
            Unit::Months => Some(self.count),
            Unit::Years => self.count.checked_mul(12),
            Unit::Hours | Unit::Days | Unit::BusinessDays | Unit::Weeks => None,
        }
    }

    /// From the first day to the last. Whole months count whether or not the first day does.
    pub fn between(first: Date, last: Date) -> Option<Period> {
        let days = u32::try_from((last - first).num_days()).ok()?;
        let months = Period { count: (f64::from(days) / 30.44).round() as u32, unit: Unit::Months };
        let is_whole =
            months.after(first).is_some_and(|end| (0..=1).contains(&(end - last).num_days()));
        Some(match months.count {
            count if is_whole && count % 12 == 0 => Period { count: count / 12, unit: Unit::Years },
            _ if is_whole => months,
            _ => Period { count: days, unit: Unit::Days },
        })
    }

    /// By length, where a year is 12 months or 365 days, and a month beyond that is 30.
    pub fn compare(self, other: Period) -> std::cmp::Ordering {
        let hours = |period: Period| {
            let count = u64::from(period.count);
            24 * match period.unit {
                Unit::Hours => return count,
                Unit::Days => count,
                Unit::BusinessDays => count * 7 / 5,
                Unit::Weeks => count * 7,
                Unit::Months => count / 12 * 365 + count % 12 * 30,
                Unit::Years => count * 365,
            }
        };
        hours(self).cmp(&hours(other))
    }

    /// This period and half of its unit again, where that is a whole number of a smaller unit.
    pub(crate) fn and_a_half(self) -> Option<Period> {
        (self.unit == Unit::Years)
            .then(|| Period { count: 12 * self.count + 6, unit: Unit::Months })
    }

    pub fn times(self, times: u32) -> Option<Period> {
        Some(Period { count: self.count.checked_mul(times)?, ..self })
    }

    /// `date` itself is not counted. A month that lacks the same day ends on its last.
    pub fn after(self, date: Date) -> Option<Date> {
        match self.unit {
            Unit::Hours => date.checked_add_days(Days::new((self.count / 24).into())),
            Unit::Days => date.checked_add_days(Days::new(self.count.into())),
            Unit::Weeks => date.checked_add_days(Days::new(7 * u64::from(self.count))),
            Unit::Months | Unit::Years => date.checked_add_months(Months::new(self.months()?)),
            Unit::BusinessDays => self.business_days(date, Date::succ_opt),
        }
    }

    /// As [`Period::after`], backwards.
    pub fn before(self, date: Date) -> Option<Date> {
        match self.unit {
            Unit::Hours => date.checked_sub_days(Days::new(self.count.div_ceil(24).into())),
            Unit::Days => date.checked_sub_days(Days::new(self.count.into())),
            Unit::Weeks => date.checked_sub_days(Days::new(7 * u64::from(self.count))),
            Unit::Months | Unit::Years => date.checked_sub_months(Months::new(self.months()?)),
            Unit::BusinessDays => self.business_days(date, Date::pred_opt),
        }
    }

    fn business_days(self, from: Date, step: fn(&Date) -> Option<Date>) -> Option<Date> {
        let days = std::iter::successors(step(&from), step).filter(|day| !is_weekend(*day));
        std::iter::once(from).chain(days).nth(self.count as usize)
    }
}

pub fn is_weekend(date: Date) -> bool {
    matches!(date.weekday(), Weekday::Sat | Weekday::Sun)
}

/// ISO 8601, which has no business days: they are written as days.
impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let unit = match self.unit {
            Unit::Hours => return write!(f, "PT{}H", self.count),
            Unit::Days | Unit::BusinessDays => 'D',
            Unit::Weeks => 'W',
            Unit::Months => 'M',
            Unit::Years => 'Y',
        };
        write!(f, "P{}{unit}", self.count)
    }
}

impl Unit {
    pub(crate) fn of(word: &str) -> Unit {
        match word.chars().next().map(|c| c.to_ascii_lowercase()) {
            Some('y' | '年') => Unit::Years,
            Some('m' | '月') => Unit::Months,
            Some('w' | '周' | '星') => Unit::Weeks,
            Some('h' | '小') => Unit::Hours,
            Some('工') => Unit::BusinessDays,
            _ => Unit::Days,
        }
    }
}

/// Every period in `text`, in order. "The third anniversary" is three years. Take dates out first:
/// the `3月` and `5日` of a Chinese date are not periods.
pub fn periods(text: &str) -> Vec<WrittenPeriod> {
    let mut found = en::periods::find(text);
    if !text.is_ascii() {
        found.extend(zh::periods::find(text));
    }
    found.sort_by_key(|period| period.span.start);
    found.dedup_by(|next, kept| next.span.start < kept.span.end || kept.absorbs(next, text));
    found
}

impl WrittenPeriod {
    /// Joins the months of "one year and six months" to its years.
    fn absorbs(&mut self, next: &WrittenPeriod, text: &str) -> bool {
        let (Entry::Filled(years), Entry::Filled(months)) = (self.period, next.period) else {
            return false;
        };
        let joined = (years.unit, months.unit) == (Unit::Years, Unit::Months)
            && ["", " ", " and ", ", ", "零", "又"]
                .contains(&&text[self.span.end..next.span.start]);
        if joined {
            self.span.end = next.span.end;
            self.period =
                Entry::Filled(Period { count: 12 * years.count + months.count, ..months });
        }
        joined
    }
}
