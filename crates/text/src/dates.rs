//! Dates as contracts write them: `3rd day of March, 2026`, `03/04/2026`, `二〇二六年三月三日`.

use std::ops::Range;

use ::regex::{Captures, Match};
pub use chrono::NaiveDate as Date;

use crate::entry::gap_pattern;
use crate::{Entry, Gap, Regex, numeral, regex};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const MONTH: &str = r"(?i-u:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
/// Conversions from PDF often part a raised `th`.
const DAY: &str = r"[0-9]{1,2}(?: ?(?i-u:s ?t|n ?d|r ?d|t ?h))?";
const DAY_IN_WORDS: &str = r"(?i-u:(?:twenty|thirty)[ -]?)?(?i-u:first|second|third|[a-z]{3,9}th)";
const YEAR: &str = "(?:19|2[01])[0-9]{2}";
const CHINESE_DIGIT: &str = "[0-9０-９〇○零一二三四五六七八九十]";
/// What may stand around a figure that was typed into a form.
const FILL: &str = r"[ _\[\]【】]*";
const START: &str = r"(?:(?-u:\b)|_)";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WrittenDate {
    pub span: Range<usize>,
    pub date: Entry<Date>,
    /// The other reading of a date such as 03/04/2026.
    pub swapped: Option<Date>,
}

/// Which comes first in a date that is all figures.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DateOrder {
    DayFirst,
    MonthFirst,
}

impl DateOrder {
    /// The order of the other dates in `text`, or else of the country that it seems to be from.
    pub fn of(text: &str) -> DateOrder {
        let (mut day_first, mut month_first) = (0, 0);
        for found in in_figures().captures_iter(text) {
            day_first += usize::from(figure(&found[1]) > Some(12));
            month_first += usize::from(figure(&found[3]) > Some(12));
        }
        if day_first == month_first {
            let plain = |found: &Match| !found.as_str().to_lowercase().contains("day");
            day_first = day_then_month().find_iter(text).filter(plain).count();
            month_first = month_then_day().find_iter(text).count();
        }
        let outside_america = || {
            regex!("[£€]|England|English law|Scotland|Ireland|Australia|New Zealand|Singapore|Hong Kong|India(?-u:\\b)")
                .is_match(text)
        };
        if day_first > month_first || day_first == month_first && outside_america() {
            DateOrder::DayFirst
        } else {
            DateOrder::MonthFirst
        }
    }
}

/// A date, and what it would be with its day and month the other way round.
type Readings = (Date, Option<Date>);

/// Every whole date in `text`, and every date with a gap in it, in order. A day that the calendar
/// lacks is not a date.
pub fn dates(text: &str, order: DateOrder) -> Vec<WrittenDate> {
    let mut found = Vec::new();
    let mut add = |pattern: &Regex, read: &dyn Fn(&Captures) -> Option<Readings>| {
        found.extend(pattern.captures_iter(text).filter_map(|parts| {
            let (date, swapped) = read(&parts)?;
            let whole = parts.get_match();
            let start = whole.end() - whole.as_str().trim_start_matches('_').len();
            Some(WrittenDate { span: start..whole.end(), date: Entry::Filled(date), swapped })
        }));
    };
    let certain = |year, month, day| Some((date(year, month, day)?, None));
    add(month_then_day(), &|parts| certain(figure(&parts[3]), month(&parts[1]), day(&parts[2])));
    add(day_then_month(), &|parts| certain(figure(&parts[3]), month(&parts[2]), day(&parts[1])));
    for pattern in [year_first()].into_iter().chain(text.contains('年').then(chinese)) {
        add(pattern, &|parts| certain(figure(&parts[1]), figure(&parts[2]), figure(&parts[3])));
    }
    add(in_figures(), &|parts| read_figures(parts, order));
    found.extend(unfinished().find_iter(text).map(|gap| WrittenDate {
        span: gap.range(),
        date: Entry::Gap(Gap::of(gap.as_str())),
        swapped: None,
    }));
    // A whole date wins over a gap that it touches, such as the rule that it was typed on.
    let whole: Vec<_> =
        found.iter().filter(|d| d.date.filled().is_some()).map(|d| d.span.clone()).collect();
    found.retain(|date| {
        date.date.filled().is_some()
            || !whole.iter().any(|span| span.start < date.span.end && date.span.start < span.end)
    });
    found.sort_by_key(|date| date.span.start);
    found.dedup_by(|next, kept| next.span.start < kept.span.end);
    found
}

fn month_then_day() -> &'static Regex {
    regex!(format!(r"{START}({MONTH})\.?[ _]*({DAY})[ _,]+({YEAR})(?-u:\b)"))
}

fn day_then_month() -> &'static Regex {
    regex!(format!(
        r"{START}({DAY}|{DAY_IN_WORDS})(?: \({DAY}\))?[ _)-]*(?i-u:day )?(?i-u:of )?_*({MONTH})[ _.,-]+(?i-u:in the year )?({YEAR})(?-u:\b)"
    ))
}

fn year_first() -> &'static Regex {
    regex!(format!(r"(?-u:\b)({YEAR})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}})(?-u:\b)"))
}

fn chinese() -> &'static Regex {
    regex!({
        let part = |digits: &str| format!("({CHINESE_DIGIT}{{{digits}}}){FILL}");
        format!("{}年{FILL}{}月{FILL}{}[日号]", part("4"), part("1,2"), part("1,3"))
    })
}

fn in_figures() -> &'static Regex {
    regex!(format!(r"(?-u:\b)([0-9]{{1,2}})([-/.])([0-9]{{1,2}})[-/.]({YEAR}|[0-9]{{2}})(?-u:\b)"))
}

fn unfinished() -> &'static Regex {
    regex!({
        let gap = gap_pattern();
        let year = format!("(?:{YEAR}|20[0-9]?{gap}|{gap})");
        let forms = [
            format!("(?-u:\\b){MONTH} ?(?:{gap} ?,?| ,) ?{year}"),
            format!(
                "(?:{gap} ?(?:th )?|(?i-u:this|the) )(?i-u:day of) ?(?:{MONTH}|{gap})? ?,? ?{year}"
            ),
            format!("{gap}(?: ?{gap})? ?, ?{year}"),
            format!("(?:{YEAR}|{gap})? *年(?:[ 0-9]|{gap})*月(?: |{gap})*日"),
        ];
        forms.join("|")
    })
}

fn read_figures(parts: &Captures, order: DateOrder) -> Option<(Date, Option<Date>)> {
    let year = match figure(&parts[4])? {
        // 1.2.10 is a clause.
        0..100 if &parts[2] != "/" => return None,
        year @ 0..70 => 2000 + year,
        year @ 70..100 => 1900 + year,
        year => year,
    };
    let (first, second) = (figure(&parts[1]), figure(&parts[3]));
    let mut readings = [date(Some(year), first, second), date(Some(year), second, first)];
    if order == DateOrder::DayFirst || &parts[2] == "." {
        readings.reverse();
    }
    let mut readings = readings.into_iter().flatten();
    let likelier = readings.next()?;
    Some((likelier, readings.find(|other| *other != likelier)))
}

fn date(year: Option<u32>, month: Option<u32>, day: Option<u32>) -> Option<Date> {
    Date::from_ymd_opt(year?.try_into().ok()?, month?, day?)
}

fn figure(text: &str) -> Option<u32> {
    numeral::arabic_or_chinese(&text.replace('○', "〇"))
}

fn month(name: &str) -> Option<u32> {
    let short = name.get(..3)?;
    (1..).zip(MONTHS).find(|(_, month)| month.eq_ignore_ascii_case(short)).map(|(n, _)| n)
}

fn day(text: &str) -> Option<u32> {
    let digits = text.trim_end_matches(|c: char| !c.is_ascii_digit());
    digits.parse().ok().or_else(|| crate::counts::nth(text))
}
