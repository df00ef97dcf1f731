//! `March 3, 2026`, `the 3rd day of March 2026`, `the end of March 2026`.

use ::regex::{Captures, Match};
use chrono::{Datelike, Months};

use super::counts::nth;
use crate::dates::{YEAR, date, figure};
use crate::entry::gap_pattern;
use crate::{Date, Regex, WrittenDate, regex};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH: &str = r"(?i-u:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
/// Conversions from PDF often part a raised `th`.
const DAY: &str = r"[0-9]{1,2}(?: ?(?i-u:s ?t|n ?d|r ?d|t ?h))?";
const DAY_IN_WORDS: &str = r"(?i-u:(?:twenty|thirty)[ -]?)?(?i-u:first|second|third|[a-z]{3,9}th)";
const START: &str = r"(?:(?-u:\b)|_)";

pub(crate) fn whole(text: &str) -> Vec<WrittenDate> {
    let mut found = Vec::new();
    let mut add = |pattern: &Regex, read: fn(&Captures) -> Option<Date>| {
        found.extend(pattern.captures_iter(text).filter_map(|parts| {
            let whole = parts.get_match();
            let start = whole.end() - whole.as_str().trim_start_matches('_').len();
            Some(WrittenDate::certain(start..whole.end(), read(&parts)?))
        }));
    };
    add(month_then_day(), |parts| date(figure(&parts[3]), month(&parts[1]), day(&parts[2])));
    add(day_then_month(), |parts| date(figure(&parts[3]), month(&parts[2]), day(&parts[1])));
    add(end_of_month(), |parts| {
        let first = date(figure(&parts[2]), month(&parts[1]), Some(1))?;
        first.checked_add_months(Months::new(1))?.pred_opt()
    });
    let firsts: Vec<_> = found.iter().filter_map(|last| first_of_range(text, last)).collect();
    found.extend(firsts);
    found
}

/// In "1 March to 31 December 2026", the one year serves both dates.
fn first_of_range(text: &str, last: &WrittenDate) -> Option<WrittenDate> {
    let yearless = regex!(format!(
        r"(?-u:\b)(?<date>(?<day>{DAY}) (?<month>{MONTH})|(?<month_first>{MONTH}) (?<then_day>{DAY})) (?:to|until|through|[-–]) $"
    ));
    let before = crate::tail(&text[..last.span.start], 40);
    let (parts, offset) = (yearless.captures(before)?, last.span.start - before.len());
    let part = |a, b| parts.name(a).or(parts.name(b)).map(|it| it.as_str());
    let (month, day) = (month(part("month", "month_first")?), day(part("day", "then_day")?));
    let (last, span) = (last.date.filled()?, parts.name("date")?.range());
    let first = date(last.year().try_into().ok(), month, day).filter(|first| *first < last)?;
    Some(WrittenDate::certain(offset + span.start..offset + span.end, first))
}

/// How many dates have their day first, and how many their month.
pub(crate) fn count_orders(text: &str) -> (usize, usize) {
    let plain = |found: &Match| !found.as_str().to_lowercase().contains("day");
    (
        day_then_month().find_iter(text).filter(plain).count(),
        month_then_day().find_iter(text).count(),
    )
}

fn month_then_day() -> &'static Regex {
    regex!(format!(r"{START}({MONTH})\.?[ _]*({DAY})[ _,]+({YEAR})(?-u:\b)"))
}

fn day_then_month() -> &'static Regex {
    regex!(format!(
        r"{START}({DAY}|{DAY_IN_WORDS})(?: \({DAY}\))?[ _)-]*(?i-u:day )?(?i-u:of )?_*({MONTH})[ _.,-]+(?i-u:in the year )?({YEAR})(?-u:\b)"
    ))
}

fn end_of_month() -> &'static Regex {
    regex!(format!(r"(?-u:\b)(?i-u:end|last day) of ({MONTH}),? ({YEAR})(?-u:\b)"))
}

pub(crate) fn unfinished() -> &'static Regex {
    regex!({
        let gap = gap_pattern();
        let year = format!("(?:{YEAR}|20[0-9]?{gap}|{gap})");
        let forms = [
            format!("(?-u:\\b){MONTH} ?(?:{gap} ?,?| ,) ?{year}"),
            format!(
                "(?:{gap} ?(?:th )?|(?i-u:this|the) )(?i-u:day of) ?(?:{MONTH}|{gap})? ?,? ?{year}"
            ),
            format!("{gap}(?: ?{gap})? ?, ?{year}"),
        ];
        forms.join("|")
    })
}

fn month(name: &str) -> Option<u32> {
    let short = name.get(..3)?;
    (1..).zip(MONTHS).find(|(_, month)| month.eq_ignore_ascii_case(short)).map(|(n, _)| n)
}

fn day(text: &str) -> Option<u32> {
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    digits.parse().ok().or_else(|| nth(text))
}
