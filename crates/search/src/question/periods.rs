//! Months, quarters, years and versions: what tells apart documents that are otherwise alike.

use std::ops::Range;

use proviso_text::{numeral, regex};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Unit {
    Month,
    Quarter,
    Year,
    Version,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Period {
    pub unit: Unit,
    pub value: u32,
}

pub(super) fn find(text: &str) -> Vec<(Range<usize>, Period)> {
    // An underscore parts the words of a file's name.
    let text = text.replace('_', " ");
    let forms = regex!(
        r"(?x)(?-u:\b)(?:
          (?<name>(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|may))
        | (?<year>(?:19|20)[0-9]{2})(?:[-./\x20]?(?<month>0[1-9]|1[0-2])(?:[-./]?[0-3][0-9])?)?
        | (?i:q)(?<quarter>[1-4]) | (?i:(?<nth>first|second|third|fourth)\x20quarter)
        | (?i:v|version\x20)(?<version>[0-9]+)
        )(?-u:\b)
        | (?<month_zh>1[0-2]|0?[1-9]|十[一二]?|[一二三四五六七八九])\x20?月份? | 第?(?<quarter_zh>[1-4一二三四])季度"
    );
    let mut periods = Vec::new();
    for form in forms.captures_iter(&text) {
        let span = form.get_match().range();
        let group = |name| form.name(name).map(|group| group.as_str());
        let is_verb = |name: &&str| {
            name.eq_ignore_ascii_case("may")
                && regex!(r"^ (?:I|we|you|they|the|an?|it|be|not|either)(?-u:\b)")
                    .is_match(&text[span.end..])
        };
        let named = group("name").filter(|name| !is_verb(name)).and_then(|name| {
            (1..)
                .zip(MONTHS)
                .find(|(_, month)| name[..3].eq_ignore_ascii_case(month))
                .map(|(n, _)| n)
        });
        let values = [
            (
                Unit::Month,
                named.or(group("month").or(group("month_zh")).and_then(numeral::arabic_or_chinese)),
            ),
            (
                Unit::Quarter,
                group("quarter")
                    .or(group("quarter_zh"))
                    .and_then(numeral::arabic_or_chinese)
                    .or(group("nth").and_then(numeral::any_ordinal)),
            ),
            (Unit::Year, group("year").and_then(numeral::arabic_or_chinese)),
            (Unit::Version, group("version").and_then(numeral::arabic_or_chinese)),
        ];
        periods.extend(
            values
                .into_iter()
                .filter_map(|(unit, value)| Some((span.clone(), Period { unit, value: value? }))),
        );
    }
    periods
}

#[cfg(test)]
mod tests {
    use super::*;

    fn months(text: &str) -> Vec<u32> {
        find(text)
            .into_iter()
            .filter(|(_, p)| p.unit == Unit::Month)
            .map(|(_, p)| p.value)
            .collect()
    }

    #[test]
    fn a_month_is_read_however_it_is_written() {
        for text in
            ["and June?", "report_jun.pdf", "2024-06.txt", "r_20240630", "6月呢", "六月份报告"]
        {
            assert_eq!(months(text), [6], "{text}");
        }
    }

    #[test]
    fn a_length_of_time_or_a_verb_is_no_month() {
        assert!(months("May we leave after 六个月?").is_empty());
    }
}
