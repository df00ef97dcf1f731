//! Dates as contracts write them: `3rd day of March, 2026`, `03/04/2026`, `二〇二六年三月三日`.

use std::ops::Range;

use ::regex::Captures;
pub use chrono::NaiveDate as Date;

use crate::{Entry, Gap, Regex, en, numeral, regex, zh};

pub(crate) const YEAR: &str = "(?:19|2[01])[0-9]{2}";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WrittenDate {
    pub span: Range<usize>,
    pub date: Entry<Date>,
    /// The other reading of a date such as 03/04/2026.
    pub swapped: Option<Date>,
}

impl WrittenDate {
    pub(crate) fn certain(span: Range<usize>, date: Date) -> WrittenDate {
        WrittenDate { span, date: Entry::Filled(date), swapped: None }
    }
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
            (day_first, month_first) = en::dates::count_orders(text);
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

/// Every whole date in `text`, and every date with a gap in it, in order. A day that the calendar
/// lacks is not a date.
pub fn dates(text: &str, order: DateOrder) -> Vec<WrittenDate> {
    let mut found = en::dates::whole(text);
    let mut unfinished: Vec<_> = en::dates::unfinished().find_iter(text).collect();
    if text.contains('年') {
        found.extend(zh::dates::whole(text));
        unfinished.extend(zh::dates::unfinished().find_iter(text));
    }
    found.extend(year_first().captures_iter(text).filter_map(|parts| {
        let day = date(figure(&parts[1]), figure(&parts[2]), figure(&parts[3]))?;
        Some(WrittenDate::certain(parts.get_match().range(), day))
    }));
    found.extend(in_figures().captures_iter(text).filter_map(|parts| read_figures(&parts, order)));
    // A whole date wins over a gap that it touches, such as the rule that it was typed on.
    unfinished.retain(|gap| {
        !found.iter().any(|it| it.span.start < gap.end() && gap.start() < it.span.end)
    });
    found.extend(unfinished.into_iter().map(|gap| WrittenDate {
        span: gap.range(),
        date: Entry::Gap(Gap::of(gap.as_str())),
        swapped: None,
    }));
    found.sort_by_key(|date| date.span.start);
    found.dedup_by(|next, kept| next.span.start < kept.span.end);
    found
}

fn year_first() -> &'static Regex {
    regex!(format!(r"(?-u:\b)({YEAR})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{1,2}})(?-u:\b)"))
}

fn in_figures() -> &'static Regex {
    regex!(format!(r"(?-u:\b)([0-9]{{1,2}})([-/.])([0-9]{{1,2}})[-/.]({YEAR}|[0-9]{{2}})(?-u:\b)"))
}

fn read_figures(parts: &Captures, order: DateOrder) -> Option<WrittenDate> {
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
    let swapped = readings.find(|other| *other != likelier);
    Some(WrittenDate { swapped, ..WrittenDate::certain(parts.get_match().range(), likelier) })
}

pub(crate) fn date(year: Option<u32>, month: Option<u32>, day: Option<u32>) -> Option<Date> {
    Date::from_ymd_opt(year?.try_into().ok()?, month?, day?)
}

pub(crate) fn figure(text: &str) -> Option<u32> {
    numeral::arabic_or_chinese(&text.replace('○', "〇"))
}
