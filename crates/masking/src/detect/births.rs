//! Dates of birth. Only the words beside a date tell it from the dates that a contract is about.

use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{Regex, pattern};

use super::{Find, Kind};

const MONTH: &str = r"(?i-u:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-zA-Z]{0,6}\.?";
const DAY: &str = "[0-9]{1,2}(?i-u:st|nd|rd|th)?";
const CHINESE: &str = "(?:[0-9]{2,4}|[〇零一二三四五六七八九]{4}) ?年 ?[0-9一二三四五六七八九十]{1,2} ?月\
    (?: ?[0-9一二三四五六七八九十]{1,3} ?[日号號])?";

fn date() -> String {
    format!(
        "{CHINESE}|{MONTH} {DAY},? [0-9]{{4}}|{DAY}(?: day)?(?: of)?[ -]?{MONTH},?[ -]?[0-9]{{2,4}}\
         |[0-9]{{1,4}}[./-][0-9]{{1,2}}[./-][0-9]{{1,4}}|{MONTH} [0-9]{{4}}|(?:19|20)[0-9]{{2}}[./-]?[0-9]{{2}}(?:[0-9]{{2}})?"
    )
}

pub(super) const LABELS: &str = r"(?i-u:\b(?:dates? of birth|birth ?date|birthday|d\.?o\.?b)\b)|出生日期|出生年月日?|出生时间|出生時間";

static DATE: LazyLock<Regex> = LazyLock::new(|| pattern(&date()));

static BIRTH: LazyLock<Regex> = LazyLock::new(|| {
    let aside = r"(?: ?\([^()\n]{0,20}\))?";
    let whose = r"(?: of [^0-9.;\n]{1,40}?(?: is|:))?";
    let born = r"(?i-u:\bborn\b)(?: (?:in|at) [^0-9.;\n]{1,40}? on)?";
    let gap = r"[ \t.:|_*,-]*(?:(?:is|was|on|in|the|为|為|是) ?){0,2}:?\n?";
    let date = date();
    pattern(&format!(
        r"(?:(?:{LABELS}){aside}{whose}|{born}|出生[于於]?|(?:^|[^一-鿿]|的)生日|(?:^|[^发發产產])生[于於]){gap}({date})|({CHINESE}) ?(?:出生|生(?:$|[^一-鿿]))"
    ))
});

pub(super) fn find(text: &str) -> impl Iterator<Item = Find> {
    let dates = BIRTH.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)));
    dates.map(|date| (date.range(), Kind::Birth))
}

pub(super) fn date_in(text: &str) -> Option<Range<usize>> {
    DATE.find(text).map(|date| date.range())
}
