//! Finds private values in English and Chinese text.
//!
//! A value is private by its shape (a checksum, a numbering plan, a key's prefix) or by the label
//! before or above it. Amounts, dates and reference numbers, which contracts are about, are left alone.

mod addresses;
mod births;
mod checksum;
mod columns;
mod digits;
mod emails;
mod headings;
mod labelled;
mod labels;
mod lettered;
mod narrow;
mod paths;
mod people;
mod secrets;
mod shapes;

use std::cmp::Reverse;
use std::ops::Range;

use regex::bytes::{Regex, RegexBuilder};

use super::Kind;
pub(super) use addresses::parts as address_parts;
use columns::Columns;
pub(super) use digits::is_figure;
use labels::Labels;
use narrow::Narrow;
pub(super) use people::Vocabulary;

type Find = (Range<usize>, Kind);

/// The private values in `text`, in order and not overlapping. A person is listed only where the
/// text introduces them.
pub fn detect(text: &str) -> Vec<(Range<usize>, Kind)> {
    let narrow = Narrow::new(text);
    let Columns { values: in_columns, people: cells } = columns::find(narrow.text());
    let mut found = values(narrow.text(), in_columns);
    let people = people::find(&narrow, &cells, &found);
    found.extend(people.into_iter().map(|span| (span, Kind::Person)));
    merged(found).into_iter().map(|(span, kind)| (narrow.original(span), kind)).collect()
}

/// As [`detect`], without people.
pub(super) fn detect_values(text: &str) -> Vec<Find> {
    let narrow = Narrow::new(text);
    let found = values(narrow.text(), columns::find(narrow.text()).values);
    found.into_iter().map(|(span, kind)| (narrow.original(span), kind)).collect()
}

fn values(text: &str, in_columns: Vec<Find>) -> Vec<Find> {
    let labels = Labels::find(text);
    let shaped = shapes::find(text, &labels);

    // Of two finds with the same span, the one listed first names the kind.
    let mut found = in_columns;
    found.extend(secrets::find(text, &labels));
    found.extend(labelled::find(text, &labels, &shaped));
    found.extend(shaped);
    found.extend(emails::find(text));
    found.extend(lettered::find(text, &labels));
    found.extend(paths::find(text));
    found.extend(births::find(text));
    found.extend(addresses::find(text));
    merged(found)
}

pub(super) fn merged(mut found: Vec<Find>) -> Vec<Find> {
    found.sort_by_key(|(span, _)| (span.start, Reverse(span.end)));
    found.dedup_by(|(later, _), (earlier, _)| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    found
}

/// An ASCII pattern. It compiles far faster than a Unicode one, and its `\b` holds between a
/// Chinese character and a digit.
fn pattern(source: &str) -> Regex {
    let mut builder = RegexBuilder::new(source);
    builder.unicode(false).ignore_whitespace(true).build().expect("a literal pattern")
}

/// The length of the start of `text` whose characters all pass `test`.
fn span_of(text: &str, test: impl Fn(char) -> bool) -> usize {
    text.find(|c| !test(c)).unwrap_or(text.len())
}

/// Whether `text` opens with one of the `words`, in any case and not as part of a longer word.
fn opens_with(text: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|word| after_word(text, word).is_some())
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    let runs_on = word.ends_with(is_letter) && rest.starts_with(is_letter);
    (start.eq_ignore_ascii_case(word) && !runs_on).then_some(rest)
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

fn is_alphanumeric(c: char) -> bool {
    c.is_ascii_alphanumeric()
}
