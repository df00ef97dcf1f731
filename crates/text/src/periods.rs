//! Lengths of time as contracts write them, and counting them off on the calendar.

use std::fmt;
use std::ops::Range;

use ::regex::Captures;
use chrono::{Datelike, Days, Months, Weekday};
use serde::{Deserialize, Serialize};

use crate::counts::{count, count_pattern, nth};
use crate::entry::gap_pattern;
use crate::{Date, Entry, Gap, Regex, numeral, regex, tail};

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
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WrittenPeriod {
    pub span: Range<usize>,
    pub period: Entry<Period>,
}

impl Period {
    /// Reads `P90D`, `P2W`, `P6M` or `P1Y`.
    pub fn from_iso(text: &str) -> Option<Period> {
        let parts = regex!("^[Pp]([0-9]{1,4})([DWMYdwmy])$").captures(text)?;
        Some(Period { count: parts[1].parse().ok()?, unit: Unit::of(&parts[2]) })
    }

    /// Its length in months, if it is counted in months or years.
    pub fn months(self) -> Option<u32> {
        match self.unit {
            Unit::Months => Some(self.count),
            Unit::Years => self.count.checked_mul(12),
            Unit::Days | Unit::BusinessDays | Unit::Weeks => None,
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
        let days = |period: Period| {
            let count = u64::from(period.count);
            match period.unit {
                Unit::Days => count,
                Unit::BusinessDays => count * 7 / 5,
                Unit::Weeks => count * 7,
                Unit::Months => count / 12 * 365 + count % 12 * 30,
                Unit::Years => count * 365,
            }
        };
        days(self).cmp(&days(other))
    }

    pub fn times(self, times: u32) -> Option<Period> {
        Some(Period { count: self.count.checked_mul(times)?, ..self })
    }

    /// `date` itself is not counted. A month that lacks the same day ends on its last.
    pub fn after(self, date: Date) -> Option<Date> {
        match self.unit {
            Unit::Days => date.checked_add_days(Days::new(self.count.into())),
            Unit::Weeks => date.checked_add_days(Days::new(7 * u64::from(self.count))),
            Unit::Months | Unit::Years => date.checked_add_months(Months::new(self.months()?)),
            Unit::BusinessDays => self.business_days(date, Date::succ_opt),
        }
    }

    /// As [`Period::after`], backwards.
    pub fn before(self, date: Date) -> Option<Date> {
        match self.unit {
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
            Unit::Days | Unit::BusinessDays => 'D',
            Unit::Weeks => 'W',
            Unit::Months => 'M',
            Unit::Years => 'Y',
        };
        write!(f, "P{}{unit}", self.count)
    }
}

impl Unit {
    fn of(word: &str) -> Unit {
        match word.chars().next().map(|c| c.to_ascii_lowercase()) {
            Some('y' | '年') => Unit::Years,
            Some('m' | '月') => Unit::Months,
            Some('w' | '周' | '星') => Unit::Weeks,
            Some('工') => Unit::BusinessDays,
            _ => Unit::Days,
        }
    }
}

/// Every period in `text`, in order. "The third anniversary" is three years. Take dates out first:
/// the `3月` and `5日` of a Chinese date are not periods.
pub fn periods(text: &str) -> Vec<WrittenPeriod> {
    let written =
        |parts: &Captures, period| WrittenPeriod { span: parts.get_match().range(), period };
    let mut found: Vec<_> = english().captures_iter(text).filter_map(read_english).collect();
    found.extend(anniversary().captures_iter(text).filter_map(|parts| {
        let count = parts[1].trim_end_matches(char::is_alphabetic).parse().ok();
        let count = count.or_else(|| nth(&parts[1]))?;
        Some(written(&parts, Entry::Filled(Period { count, unit: Unit::Years })))
    }));
    found.extend(chinese().captures_iter(text).filter_map(|parts| {
        // 每月5日 is a day of the month, and 第三年 is one year.
        let before = tail(&text[..parts.get_match().start()], 3);
        let period = read_chinese(&parts).filter(|_| !["月", "第"].contains(&before))?;
        Some(written(&parts, period))
    }));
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
            && ["", " ", " and ", "零", "又"].contains(&&text[self.span.end..next.span.start]);
        if joined {
            self.span.end = next.span.end;
            self.period =
                Entry::Filled(Period { count: 12 * years.count + months.count, ..months });
        }
        joined
    }
}

fn english() -> &'static Regex {
    regex!({
        let (words, gap) = (count_pattern(), gap_pattern());
        let repeated = format!(r"(?: ?\( ?(?:[0-9Il]{{1,4}}|{words}|{gap}) ?\))?");
        let kind = "(?i-u:(?:business|working|calendar|full|consecutive|clear|contract|additional|further|successive|more)[ -])*";
        format!(
            r"(?:(?-u:\b)(?<words>{words})|(?:[(\[]|_+|(?-u:\b))(?<figure>[0-9]{{1,4}})[)\]_]*|{gap}){repeated}\]?[ -]*(?<kind>{kind})(?<unit>(?i-u:day|week|month|year))(?i-u:s?\b)(?: \([0-9]+\))?"
        )
    })
}

fn read_english(parts: Captures) -> Option<WrittenPeriod> {
    let whole = parts.get_match();
    let business = regex!("(?i-u)business|working").is_match(&parts["kind"]);
    let unit = match Unit::of(&parts["unit"]) {
        Unit::Days if business => Unit::BusinessDays,
        unit => unit,
    };
    let (start, count) = match (parts.name("words"), parts.name("figure")) {
        // The longest run of words that is one count: the last two of "two twenty-four month terms".
        (Some(words), _) => {
            let starts = words.as_str().match_indices(' ').map(|(at, _)| at + 1);
            let mut runs = std::iter::once(0).chain(starts);
            runs.find_map(|at| Some((words.start() + at, count(&words.as_str()[at..])?)))?
        }
        (_, Some(figure)) => (whole.start(), figure.as_str().parse().ok()?),
        _ => {
            let period = Entry::Gap(Gap::of(whole.as_str()));
            return Some(WrittenPeriod { span: whole.range(), period });
        }
    };
    Some(WrittenPeriod { span: start..whole.end(), period: Entry::Filled(Period { count, unit }) })
}

fn anniversary() -> &'static Regex {
    regex!(
        r"(?i-u)\b([0-9]{1,2}(?:st|nd|rd|th)|(?:twenty-)?(?:first|second|third|[a-z]{3,9}th))(?: ?\([0-9]+ ?[a-z ]*\))?(?: annual| year)? anniversary"
    )
}

fn chinese() -> &'static Regex {
    regex!({
        let count = "[0-9０-９]+|[零一二两三四五六七八九十百壹贰叁肆伍陆柒捌玖拾佰]+|半";
        format!(
            r"(?:[_\[【]*(?<count>{count})[ _\]】]*(?:[(（](?:{count})[)）])?|{gap}) ?(?<each>[个個])?(?:自然|日历)?(?<unit>工作日|周年|星期|[日天周月年])(?<half>半)?",
            gap = gap_pattern()
        )
    })
}

fn read_chinese(parts: &Captures) -> Option<Entry<Period>> {
    let unit = if &parts["unit"] == "周年" { Unit::Years } else { Unit::of(&parts["unit"]) };
    let count = match parts.name("count").map(|count| count.as_str()) {
        None => return Some(Entry::Gap(Gap::of(&parts[0]))),
        Some("半") if unit == Unit::Years => {
            return Some(Entry::Filled(Period { count: 6, unit: Unit::Months }));
        }
        Some(count) => numeral::arabic_or_chinese(&count.replace('两', "二"))?,
    };
    let period = match unit {
        // 2026年 and 3月 are places in the calendar.
        Unit::Years if count > 999 => return None,
        Unit::Months if parts.name("each").is_none() => return None,
        Unit::Years if parts.name("half").is_some() => {
            Period { count: 12 * count + 6, unit: Unit::Months }
        }
        _ => Period { count, unit },
    };
    Some(Entry::Filled(period))
}
