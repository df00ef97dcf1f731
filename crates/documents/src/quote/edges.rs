//! Where a quote may begin and end: never inside a word or a figure.

use std::ops::Range;

use proviso_text::{is_han, narrow};

const CHINESE_FIGURES: &str = "零〇一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟点";

/// `span`, widened until it cuts no word or figure and sheds no bound negation.
pub fn whole_words(text: &str, Range { mut start, mut end }: Range<usize>) -> Range<usize> {
    let cuts = |at| splits(&text[..at], &text[at..]);
    while cuts(start) || sheds_prefix(&text[..start]) {
        start = text.floor_char_boundary(start - 1);
    }
    while cuts(end) {
        end = text.ceil_char_boundary(end + 1);
    }
    start..end
}

/// Whether cutting between `before` and `after` splits a word or a figure, as in `un|lawful`,
/// `30|0`, `1|.5`, `1/|2`, `can|'t`, `non-|exclusive` or `三|十`.
pub(super) fn splits(before: &str, after: &str) -> bool {
    let mut back = before.chars().rev().map(narrow);
    let mut on = after.chars().map(narrow);
    let (Some(left), Some(right)) = (back.next(), on.next()) else { return false };
    let is_digit = |c: Option<char>| c.is_some_and(|c| c.is_ascii_digit());
    let is_letter = |c: char| c.is_alphabetic() && !is_han(c);
    let in_figure = |c: char| CHINESE_FIGURES.contains(c);
    match (left, right) {
        ('0'..='9', '.' | ',' | '/' | '⁄') => is_digit(on.next()),
        ('0'..='9', '¼'..='¾' | '⅐'..='⅞') => true,
        ('0'..='9', _) => right.is_ascii_digit() || "百千万亿".contains(right),
        ('.' | ',' | '/' | '⁄', '0'..='9') => is_digit(back.next()),
        ('n' | 'N', '\'' | '’') => matches!(on.next(), Some('t' | 'T')),
        ('-', _) => {
            before.ends_with("non-") || before.ends_with("Non-") || before.ends_with("NON-")
        }
        _ => (is_letter(left) && is_letter(right)) || (in_figure(left) && in_figure(right)),
    }
}

/// Whether a quote that begins after `before` sheds the start of a figure or a bound negation, as
/// in `百分之|五` or `不|得转让`.
pub(super) fn sheds_prefix(before: &str) -> bool {
    ["不", "未", "无", "無", "没", "勿", "分之"].iter().any(|prefix| before.ends_with(prefix))
        || (before.ends_with('非') && !before.ends_with("除非"))
}
