//! The figures in a text, each with one spelling of its value: "4 million", "4,000,000" and
//! "四百万" are the same.

use std::ops::Range;

use crate::en::counts::{count, count_pattern};
use crate::{numeral, regex};

#[derive(Debug, Clone, PartialEq)]
pub struct Figure {
    /// With the word that says what kind it is.
    pub span: Range<usize>,
    pub kind: FigureKind,
    pub value: String,
    /// False where it may be no figure at all: "one party", 一方, or a list's own "2.".
    pub is_plain: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FigureKind {
    /// A sum, a count, or a part of a date. A month is its number.
    Amount,
    Clause,
    Page,
}

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const HAN: &str = "[〇零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾][〇零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]*";

pub fn figures(text: &str) -> Vec<Figure> {
    let pattern = regex!(format!(
        r"(?xi)
        (?: (?<page>(?-u:\b)(?:pages?\s|pp?\.)\s?) | (?<clause>(?-u:\b)(?:section|clause|article|paragraph)s?\s|§\s?) | (?<nth>第\s?) )?
        (?: (?<digits>[0-9０-９]+(?:,[0-9]{{3}})*(?:[.．][0-9０-９]+)*) (?<scale>\s?(?:thousand|million|billion|[千万亿]))?
          | (?<han>{HAN})
          | (?-u:\b)(?<words>(?-x:{count})(?:\s(?:thousand|million|billion)(?:\s(?-x:{count}))?)*)(?-u:\b)
          | (?-u:\b)(?-i:(?<month>Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sept?(?:ember)?|Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?))(?-u:\b) )",
        count = count_pattern(),
    ));
    let figure = |found: regex::Captures| {
        let (mut span, part) =
            (found.get_match().range(), |name| found.name(name).map(|it| it.as_str()));
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let unit = regex!(r"^\s?[条页]").find(after).filter(|_| part("nth").is_some());
        span.end += unit.map_or(0, |unit| unit.end());
        let kind = match unit.map(|unit| unit.as_str().trim()) {
            Some("页") => FigureKind::Page,
            Some(_) => FigureKind::Clause,
            None if part("page").is_some() => FigureKind::Page,
            None if part("clause").is_some() => FigureKind::Clause,
            None => FigureKind::Amount,
        };
        let (value, is_plain) = if let Some(digits) = part("digits") {
            let opens_line = before
                .trim_end_matches([' ', '(', '（', '*'])
                .chars()
                .last()
                .is_none_or(|c| c == '\n');
            let numbers_a_list = opens_line
                && after.starts_with(['.', ')', '）', '、'])
                && digits.len() <= 2
                && after.len() > 1;
            (from_digits(digits, part("scale")), !numbers_a_list && part("nth").is_none())
        } else if let Some(han) = part("han") {
            let is_measured = regex!(r"^个?(?:工作日|[日天月年元倍周%]|小时)").is_match(after)
                || before.ends_with("分之");
            (from_han(han)?.to_string(), is_measured && han != "一")
        } else if let Some(words) = part("words") {
            (
                from_words(words)?.to_string(),
                !words.eq_ignore_ascii_case("one") && !words.eq_ignore_ascii_case("two"),
            )
        } else {
            let month = part("month")?.get(..3)?.to_ascii_lowercase();
            let is_dated = after.trim_start().starts_with(char::is_numeric)
                || before.trim_end().ends_with(char::is_numeric);
            ((MONTHS.iter().position(|it| *it == month)? + 1).to_string(), is_dated)
        };
        Some(Figure { span, kind, value, is_plain: is_plain || kind != FigureKind::Amount })
    };
    pattern.captures_iter(text).filter_map(figure).collect()
}

fn scale(word: &str) -> Option<u64> {
    Some(match word.trim().to_lowercase().as_str() {
        "thousand" | "千" => 1_000,
        "万" => 10_000,
        "million" => 1_000_000,
        "亿" => 100_000_000,
        "billion" => 1_000_000_000,
        _ => return None,
    })
}

fn from_digits(digits: &str, times: Option<&str>) -> String {
    let digits: String = digits.chars().map(crate::narrow).filter(|c| *c != ',').collect();
    match digits.parse::<f64>() {
        Ok(value) => {
            ((value * times.and_then(scale).unwrap_or(1) as f64 * 1e4).round() / 1e4).to_string()
        }
        // Such as 12.3.1.
        Err(_) => digits,
    }
}

pub(crate) fn from_han(text: &str) -> Option<u64> {
    // Speech leaves out the last unit: 一万五 is 15,000, and 10,005 is 一万零五.
    if let Some(short) = regex!("([万千百])[一二三四五六七八九]$").captures(text) {
        let unit = match &short[1] {
            "万" => '千',
            "千" => '百',
            _ => '十',
        };
        return from_han(&format!("{text}{unit}"));
    }
    let mut total = 0u64;
    for group in text.split_inclusive(['万', '亿']) {
        let digits = group.trim_end_matches(['万', '亿']);
        let value = if digits.is_empty() { 0 } else { numeral::chinese(digits)? };
        total = total.saturating_add(u64::from(value) * scale(&group[digits.len()..]).unwrap_or(1));
    }
    Some(total)
}

fn from_words(words: &str) -> Option<u64> {
    let mut groups = regex!(r"(?i)(.+?)(?:\s(thousand|million|billion)|$)").captures_iter(words);
    groups.try_fold(0u64, |total, group| {
        let times = group.get(2).and_then(|word| scale(word.as_str())).unwrap_or(1);
        total.checked_add(u64::from(count(&group[1])?) * times)
    })
}
