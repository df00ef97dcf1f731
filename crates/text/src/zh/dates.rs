//! `2026年3月3日`, `二〇二六年三月三日`.

use crate::dates::{YEAR, date, figure};
use crate::entry::gap_pattern;
use crate::{Regex, WrittenDate, regex};

const DIGIT: &str = "[0-9０-９〇○零一二三四五六七八九十]";
/// What may stand around a figure that was typed into a form.
const FILL: &str = r"[ _\[\]【】]*";

pub(crate) fn whole(text: &str) -> Vec<WrittenDate> {
    let pattern = regex!({
        let part = |digits: &str| format!("({DIGIT}{{{digits}}}){FILL}");
        let day = format!("{}月{FILL}{}[日号]", part("1,2"), part("1,3"));
        format!("({}年{FILL}{day})(?:起?[至到]({day}))?", part("4"))
    });
    let mut found = Vec::new();
    for parts in pattern.captures_iter(text) {
        let read = |whole: usize, month: usize| {
            let span = parts.get(whole)?.range();
            let day = date(figure(&parts[2]), figure(&parts[month]), figure(&parts[month + 1]))?;
            Some((span, day))
        };
        let Some(first) = read(1, 3) else { continue };
        // In 2026年3月1日至12月31日, the one year serves both dates.
        let last = read(5, 6).filter(|last| last.1 > first.1);
        found
            .extend([first].into_iter().chain(last).map(|(at, day)| WrittenDate::certain(at, day)));
    }
    found
}

pub(crate) fn unfinished() -> &'static Regex {
    regex!(format!("(?:{YEAR}|{gap})? *年(?:[ 0-9]|{gap})*月(?: |{gap})*日", gap = gap_pattern()))
}
