//! The ends of a contract's terms, one after another, and the last day for notice against each.

use chrono::Datelike;
use proviso_text::{Date, Period, Unit, is_weekend};

use crate::{Assumption, Language, Step};

/// When a contract that renews by itself would end, each time.
pub(crate) struct Renewals {
    pub first_end: Date,
    /// The start and the length of the first term, if its end was worked out from them.
    pub first_term: Option<(Date, Period)>,
    pub period: Period,
    pub times: Option<u32>,
}

impl Renewals {
    /// The end of the `nth` renewal; 0 is the first term. Each is counted from the beginning, so a
    /// short month on the way does not shorten those after it.
    pub fn end(&self, nth: u32) -> Option<Date> {
        if self.times.is_some_and(|times| nth > times) {
            return None;
        }
        let added = self.period.times(nth)?;
        let Some(months) = added.months() else { return added.after(self.first_end) };
        if let Some((start, first)) = self.first_term
            && let Some(first) = first.months()
        {
            return Period { count: first.checked_add(months)?, unit: Unit::Months }.after(start);
        }
        if self.first_end.succ_opt()?.day() == 1 {
            return added.after(self.first_end.succ_opt()?)?.pred_opt();
        }
        added.after(self.first_end)
    }

    /// The first term, counted from 0, for which `test` holds. It must hold for all later ones too.
    pub fn first_where(&self, test: impl Fn(Date) -> bool) -> Option<(u32, Date)> {
        if self.period.count == 0 {
            return None;
        }
        let reached = |nth| self.end(nth).is_none_or(&test);
        let (mut low, mut high) = (0, 1);
        while !reached(high) {
            high *= 2;
        }
        while low < high {
            let middle = low.midpoint(high);
            if reached(middle) { high = middle } else { low = middle + 1 }
        }
        Some((low, self.end(low)?))
    }

    pub fn step(&self, nth: u32) -> Option<Step> {
        let from = self.end(nth.checked_sub(1)?)?.succ_opt()?;
        Some(Step::Renewed { nth, from, to: self.end(nth)? })
    }
}

/// The day on which `period` from `from` ends, with the working.
pub(crate) fn add(from: Date, period: Period) -> Option<(Date, Vec<Step>)> {
    let to = period.after(from)?;
    let steps = [Step::Added { from, period, to }].into_iter().chain(remarks(from, period, to));
    Some((to, steps.collect()))
}

/// The earliest day that may lie `period` before `end`, with the working.
pub(crate) fn count_back(
    end: Date,
    period: Period,
    language: Language,
) -> Option<(Date, Vec<Step>)> {
    let to = period.before(end)?;
    let mut steps = vec![Step::CountedBack { end, period, to }];
    if period.unit == Unit::BusinessDays {
        let days = most_holidays(period.count, language);
        let to = Period { count: days, ..period }.before(to)?;
        steps.push(Step::Holidays { days, to });
        return Some((to, steps));
    }
    steps.extend(remarks(end, period, to));
    steps.extend(is_weekend(to).then_some(Step::Assumed(Assumption::WeekendCounts)));
    Some((to, steps))
}

/// The public holidays that can fall among so many business days: Christmas and New Year close
/// three weekdays, and the Spring Festival six. A longer span may meet another every three weeks.
fn most_holidays(business_days: u32, language: Language) -> u32 {
    let together = match language {
        Language::English => 3,
        Language::Chinese => 6,
    };
    together + business_days / 15
}

fn remarks(from: Date, period: Period, to: Date) -> Option<Step> {
    if period.unit == Unit::BusinessDays {
        return Some(Step::Assumed(Assumption::BusinessDays));
    }
    (period.months().is_some() && to.day() != from.day())
        .then_some(Step::ShortMonth { day: from.day(), used: to })
}

/// The length of a term from `first` to `last`, if it is a whole number of months.
pub(crate) fn whole_months(first: Date, last: Date) -> Option<Period> {
    [last.succ_opt()?, last].into_iter().find_map(|end| {
        let months = 12 * (end.year() - first.year()) + end.month() as i32 - first.month() as i32;
        let period = match u32::try_from(months).ok().filter(|months| *months > 0)? {
            months if months % 12 == 0 => Period { count: months / 12, unit: Unit::Years },
            count => Period { count, unit: Unit::Months },
        };
        (period.after(first) == Some(end)).then_some(period)
    })
}
