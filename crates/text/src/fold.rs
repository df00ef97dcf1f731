//! Text reduced to a form in which two spellings of the same words compare equal.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::script::{is_invisible, narrow};

/// With ordinary letters and digits in place of full-width forms and ligatures (NFKC).
pub fn compatible(text: &str) -> String {
    if text.is_ascii() { text.to_owned() } else { text.nfkc().collect() }
}

/// [`compatible`], in lower case.
pub fn fold_case(text: &str) -> String {
    compatible(text).to_lowercase()
}

/// What a quote must get right: letters, digits and signs, in lower case, without spaces or
/// punctuation. Punctuation between digits stays, so that `1.5`, `1-5` and `15` differ.
pub struct Folded {
    pub text: String,
    /// For each byte of `text`, where its character starts in the source.
    origins: Vec<u32>,
}

impl Folded {
    pub fn new(source: &str) -> Folded {
        let mut folded = Folded {
            text: String::with_capacity(source.len()),
            origins: Vec::with_capacity(source.len()),
        };
        let mut kept_to = 0;
        for (at, c) in source.char_indices() {
            let plain = narrow(c);
            if !(plain.is_alphanumeric() || is_sign(plain) || is_combining_mark(c) || c == '￥') {
                continue;
            }
            if plain.is_ascii_digit() {
                let after_digit = folded.text.ends_with(|c: char| c.is_ascii_digit());
                if let Some((mark, offset)) = mark_before_digit(
                    &source[kept_to..at],
                    &source[at..],
                    after_digit,
                    kept_to == 0,
                ) {
                    folded.push(mark, kept_to + offset);
                }
            }
            // `2½` is `2 1/2` and not `21/2`, and `10³` is not `103`.
            if !plain.is_ascii()
                && c.is_numeric()
                && folded.text.ends_with(|c: char| c.is_ascii_digit())
            {
                let is_raised = |c: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c);
                let goes_on = is_raised(c) && source[..at].ends_with(is_raised);
                if !goes_on && c.nfkd().next().is_some_and(|c| c.is_ascii_digit()) {
                    folded.push('|', at);
                }
            }
            if plain.is_ascii() {
                folded.push(plain.to_ascii_lowercase(), at);
            } else {
                c.nfkd()
                    .flat_map(char::to_lowercase)
                    .for_each(|c| folded.push(if c == '⁄' { '/' } else { c }, at));
            }
            kept_to = at + c.len_utf8();
        }
        folded
    }

    fn push(&mut self, c: char, origin: usize) {
        self.text.push(c);
        self.origins.resize(self.text.len(), origin as u32);
    }

    /// Whether `at` falls inside what one character of the source became, such as the `1/2` of `½`.
    pub fn splits_character(&self, at: usize) -> bool {
        at > 0 && self.origins.get(at) == self.origins.get(at - 1)
    }

    /// The part of `source` that a range of the folded text came from.
    pub fn origin(&self, range: Range<usize>, source: &str) -> Range<usize> {
        let last = self.origins[range.end - 1] as usize;
        self.origins[range.start] as usize..source.ceil_char_boundary(last + 1)
    }
}

fn is_sign(c: char) -> bool {
    matches!(c, '$' | '€' | '£' | '¥' | '%' | '‰' | '<' | '>' | '≤' | '≥' | '±' | '+' | '=')
}

/// What of the punctuation in `gap` belongs to the figure that `rest` starts with, and its offset.
fn mark_before_digit(
    gap: &str,
    rest: &str,
    after_digit: bool,
    at_start: bool,
) -> Option<(char, usize)> {
    let marks = || {
        gap.char_indices()
            .map(|(at, c)| (plain_dash(narrow(c)), at))
            .filter(|(c, _)| !c.is_whitespace() && !is_invisible(*c))
    };
    // Spaces in a figure mean nothing, except before a fraction.
    let opens_fraction =
        || rest.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(['/', '⁄']);
    let Some((mark, at)) = marks().next_back() else {
        return (after_digit && !gap.is_empty() && opens_fraction()).then_some(('|', 0));
    };
    let touches = gap[at..].chars().count() == 1;
    if !after_digit {
        // `.5` and `-5`, but not `No.5`, `Rule 10b-5` or the end of an ellipsis.
        let leads = touches && (gap[..at].ends_with(' ') || (at == 0 && at_start));
        return (leads && (mark == '.' || gap[at..].starts_with(['-', '−']))).then_some((mark, at));
    }
    let alone = marks().count() == 1;
    let group = rest.chars().take_while(|c| narrow(*c).is_ascii_digit()).take(4).count() == 3;
    match mark {
        '⁄' if alone => Some(('/', at)),
        ',' if alone && touches && group => None,
        '.' if alone && touches => Some((mark, at)),
        '-' | '/' | ':' if alone => Some((mark, at)),
        _ => Some(('|', at)),
    }
}

fn plain_dash(c: char) -> char {
    if matches!(c, '\u{2010}'..='\u{2015}' | '−') { '-' } else { c }
}
