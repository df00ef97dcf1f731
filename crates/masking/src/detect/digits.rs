//! Digits as people group them, and the signs that a number is a date or a quantity.

use std::ops::Range;

use super::{is_digit, is_letter, opens_with, span_of};

/// No private number is longer, so no stretch of digits is examined past this.
pub(super) const MOST_DIGITS: usize = 30;

const UNITS: &str = "% ‰ 元 圆 美元 港元 港币 欧元 日元 英镑 万元 亿元 万股 万美元 股 吨 平方 \
    圓 港幣 萬元 億元 萬股 \
    dollars euros pounds yuan usd rmb cny eur gbp percent shares units tons";
const SMALL_UNITS: &str = "年 月 日 天 个 万 亿 個 萬 億 days months years";

/// Groups of digits that follow one another, as in `(415) 555-0100` or `6222 0212 3456 7890`.
#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    text: &'a str,
    groups: &'a [Range<usize>],
}

/// The groups of every run of digits in `text`.
pub(super) fn runs(text: &str) -> impl Iterator<Item = Vec<Range<usize>>> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let start = done + text.as_bytes()[done..].iter().position(u8::is_ascii_digit)?;
        let groups: Vec<_> = groups_from(text, start).collect();
        done = groups.last()?.end;
        Some(groups)
    })
}

pub(super) fn groups_from(text: &str, start: usize) -> impl Iterator<Item = Range<usize>> {
    let group = |start| Some(start..start + span_of(&text[start..], is_digit));
    std::iter::successors(group(start), move |last| {
        let rest = &text[last.end..];
        // A number that wraps at a dash resumes after the next line's indent.
        let widest = if rest.starts_with("-\n") || rest.starts_with("- ") { 40 } else { 3 };
        let gap = rest.bytes().take(widest).take_while(|byte| b" \t\n-./()".contains(byte)).count();
        let ends_sentence = rest.starts_with(". ") || rest[..gap].contains("\n\n");
        let continues = gap > 0 && !ends_sentence && rest[gap..].starts_with(is_digit);
        if continues { group(last.end + gap) } else { None }
    })
}

impl<'a> Number<'a> {
    /// The numbers that `run` could open with, shortest first. None ends inside `1-2` or `1.2`.
    pub fn openings(text: &'a str, run: &'a [Range<usize>]) -> impl Iterator<Item = Number<'a>> {
        let numbers = (1..=run.len()).map(move |count| Number { text, groups: &run[..count] });
        numbers.take_while(|number| number.len() <= MOST_DIGITS).filter(move |number| {
            let next = run.get(number.groups.len());
            next.is_none_or(|next| !matches!(&text[number.span().end..next.start], "-" | "."))
        })
    }

    pub fn span(self) -> Range<usize> {
        self.groups[0].start..self.groups[self.groups.len() - 1].end
    }

    /// The span with the plus sign and brackets that open a telephone number.
    pub fn dialled_span(self) -> Range<usize> {
        let openers = ["(+", "+ (", "+(", "+ ", "+", "("];
        let mut fitting = openers.into_iter().filter(|opener| self.before().ends_with(opener));
        let opener = fitting.find(|opener| !opener.contains('(') || self.closes_bracket());
        self.span().start - opener.map_or(0, str::len)..self.span().end
    }

    fn closes_bracket(self) -> bool {
        self.written().chars().find(|c| matches!(c, '(' | ')')) == Some(')')
    }

    pub fn written(self) -> &'a str {
        &self.text[self.span()]
    }

    pub fn before(self) -> &'a str {
        &self.text[..self.span().start]
    }

    pub fn after(self) -> &'a str {
        &self.text[self.span().end..]
    }

    pub fn len(self) -> usize {
        self.groups.iter().map(Range::len).sum()
    }

    pub fn group_count(self) -> usize {
        self.groups.len()
    }

    pub fn groups(self) -> impl Iterator<Item = &'a str> {
        self.groups.iter().map(move |group| &self.text[group.clone()])
    }

    pub fn sizes(self) -> Vec<usize> {
        self.groups.iter().map(Range::len).collect()
    }

    pub fn digits(self) -> String {
        self.groups().collect()
    }

    pub fn without_first(self) -> Option<Number<'a>> {
        (self.groups.len() > 1).then(|| Number { groups: &self.groups[1..], ..self })
    }

    /// Whether it is the tail of a code, as in `HT-2024001` or `US9876543`.
    pub fn follows_letters(self) -> bool {
        let before = self.before();
        before.strip_suffix(['-', '_']).unwrap_or(before).ends_with(is_letter)
    }

    pub fn is_quantity(self) -> bool {
        let after = self.after().trim_start_matches(' ');
        let has_cents = matches!(self.sizes()[..], [.., 1 | 2])
            && self.written().matches('.').count() == 1
            && self.written().trim_end_matches(is_digit).ends_with('.');
        let has_thousands = self.after().strip_prefix(',').is_some_and(|rest| {
            span_of(rest, is_digit) == 3 && matches!(self.sizes()[..], [.., 1..=3])
        });
        has_cents
            || has_thousands
            || opens_with(after, UNITS) && !opens_with(after, "元旦 股东 股份")
            || matches!(self.sizes()[..], [.., 1 | 2] | [1..=8]) && opens_with(after, SMALL_UNITS)
    }

    /// Whether it is a row of page or article numbers.
    pub fn counts_up(self) -> bool {
        let values: Vec<u32> = self.groups().map_while(|group| group.parse().ok()).collect();
        values.len() >= 3 && values.is_sorted_by(|a, b| a.checked_add(1) == Some(*b))
    }

    /// Whether it starts with a date or a range of years.
    pub fn is_date(self) -> bool {
        let is_year = |group: &str| group.len() == 4 && ("1900".."2100").contains(&group);
        let is_day = |group: &str| group.len() <= 2 && matches!(group.parse(), Ok(1..=31));
        match self.groups().take(4).collect::<Vec<_>>()[..] {
            [a, b, c, ..] if is_day(b) => is_year(a) && is_day(c) || is_day(a) && is_year(c),
            [a, b] => is_year(a) && (is_year(b) || is_day(b)),
            _ => false,
        }
    }
}

/// Whether the digits at `span` are a sum, a year or a clause's number, by the words around them.
pub fn is_figure(text: &str, span: &Range<usize>) -> bool {
    const LEADS: &str = "$ ¥ € £ usd rmb cny eur gbp 人民币 第 § clause section article january \
        february march april may june july august september october november december";
    let before =
        text[text.floor_char_boundary(span.start.saturating_sub(16))..span.start].to_lowercase();
    let run: Vec<_> = groups_from(text, span.start).take(3).collect();
    LEADS.split_whitespace().any(|lead| before.trim_end().ends_with(lead))
        || Number::openings(text, &run).any(|number| number.is_quantity() || number.is_date())
}

/// Whether `digits` read as `YYYYMMDD`.
pub(super) fn is_compact_date(digits: &str) -> bool {
    digits.len() == 8
        && ("1900".."2100").contains(&&digits[..4])
        && ("01"..="12").contains(&&digits[4..6])
        && ("01"..="31").contains(&&digits[6..])
}
