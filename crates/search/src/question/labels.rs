//! The names that one document goes by.

use std::path::Path;

use proviso_documents::{Card, Document};
use proviso_text::{head, is_han};

use super::periods::{self, Period};
use crate::query::Source;
use crate::words::terms;

/// How much of a document's opening may date it, in bytes.
const OPENING: usize = 300;

pub(super) struct Labels {
    /// The file's name, its stem and the title, each as [`plain`] gives it.
    pub whole: Vec<String>,
    /// Those and the parties.
    pub all: String,
    pub terms: Vec<String>,
    /// From the surest place to the least: the file's name, the title, the date, the opening.
    pub periods: [Vec<Period>; 4],
}

impl Labels {
    pub fn of(source: &Source) -> Labels {
        let document = source.index.document();
        let (name, [title, date, opening]) = (of_name(source.name), dating(document));
        let all = format!("{name}\n{}", of_card(&document.card));
        // One word alone, such as "payment", may as well be the subject.
        let is_phrase =
            |name: &String| name.contains(' ') || name.chars().filter(|&c| is_han(c)).count() > 2;
        Labels {
            whole: [source.name, stem(source.name), title]
                .map(|name| plain(name).trim().to_owned())
                .into_iter()
                .filter(is_phrase)
                .collect(),
            terms: terms(&all),
            all,
            periods: [&spaced(source.name), title, date, opening]
                .map(|text| periods::find(text).into_iter().map(|(_, period)| period).collect()),
        }
    }
}

pub(super) fn stem(name: &str) -> &str {
    Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// A file's stem, with spaces between the words that run together in it.
fn spaced(name: &str) -> String {
    let (mut spaced, mut after_lower) = (String::new(), false);
    for c in stem(name).chars() {
        spaced.extend((after_lower && matches!(c, 'A'..='Z' | '0'..='9')).then_some(' '));
        spaced.push(c);
        after_lower = c.is_ascii_lowercase();
    }
    spaced
}

pub(super) fn of_name(name: &str) -> String {
    match (stem(name), spaced(name)) {
        (stem, spaced) if stem == spaced => spaced,
        (stem, spaced) => format!("{stem}\n{spaced}"),
    }
}

/// The title, its initials and the parties.
pub(super) fn of_card(card: &Card) -> String {
    let title = card.title.as_deref().unwrap_or_default();
    let initials: String =
        plain(title).split_whitespace().filter_map(|word| word.chars().next()).collect();
    format!("{title}\n{initials}\n{}", card.parties.join("\n"))
}

/// What may date a document: its title, its date and its opening.
pub(super) fn dating(document: &Document) -> [&str; 3] {
    let (title, date) = (document.card.title.as_deref(), document.card.date.as_deref());
    [title.unwrap_or_default(), date.unwrap_or_default(), head(&document.text, OPENING)]
}

/// Two long words that differ by one letter, or by a swap of two.
pub(super) fn is_typo(a: &str, b: &str) -> bool {
    let same_start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (x, y) = (&a.as_bytes()[same_start..], &b.as_bytes()[same_start..]);
    let same_end = x.iter().rev().zip(y.iter().rev()).take_while(|(a, b)| a == b).count();
    let is_word = |word: &str| word.len() >= 5 && word.bytes().all(|b| b.is_ascii_alphabetic());
    is_word(a)
        && is_word(b)
        && match (&x[..x.len() - same_end], &y[..y.len() - same_end]) {
            ([p, q], [r, s]) => p == s && q == r,
            (x, y) => x.len() <= 1 && y.len() <= 1,
        }
}

/// Lower case with spaces for punctuation, every byte in its place.
pub(super) fn plain(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_punctuation(), " ").to_ascii_lowercase()
}
