//! Homes that have a name and no house number, such as "The Old Forge, Mill End, Hexham".

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::english::is_street_word;
use crate::detect::pattern;
use crate::words::{NOT_NAMES, ORGANISATIONS, PLACES};

/// One line of an address: capitalised words, with the small ones that place names have.
const LINE: &str = r"(?:St\.\x20)? [A-Z][\w'-]* (?: (?:\xE2\x80\x99s?)? \x20 (?:St\.\x20)? (?: (?:on|upon|the|in|under|le|of)\x20 ){0,2} [A-Z][a-z][\w'-]* | \x20[A-Z]{2,}\b ){0,4}";
/// In Britain or in Canada. No other country's has a shape of its own.
const POSTCODE: &str =
    r"(?: [A-Z]{1,2}\d[A-Z\d]? \x20 \d[ABD-HJLNP-UW-Z]{2} | [A-Z]\d[A-Z] \x20 \d[A-Z]\d ) \b";

static BEFORE_POSTCODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(r"\b (?: {LINE} (?: ,\s | \n ) ){{0,5}} (?: {LINE} ,? \s )? $"))
});
static POSTCODES: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"\b {POSTCODE}")));

/// After words that announce a home or an address.
static ANNOUNCED: LazyLock<Regex> = LazyLock::new(|| {
    let home = r"(?: resid\w+ | lives | living ) \x20 at | (?: home | residential ) \x20 address (?:\x20is)? :?";
    let place = r"(?: address | premises | property | dwelling | house | flat | office ) (?: : | \x20\| | (?:\x20is)? (?:\x20(?:situated|located))? \x20 (?: at | known\x20as | is ) )";
    pattern(&format!(
        r"\b (?i: (?<home> {home} ) | {place} ) \s (?<lines> {LINE} (?: ,\s {LINE} ){{1,5}} (?: ,?\x20 \d{{4,6}}\b )? )"
    ))
});

/// In bytes, before a postcode.
const REACH: usize = 140;

pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let with_postcode = POSTCODES.find_iter(bytes).map(|code| {
        let from = text.ceil_char_boundary(code.start().saturating_sub(REACH));
        let lines = BEFORE_POSTCODE
            .find(&bytes[from..code.start()])
            .map_or(code.start(), |it| from + it.start());
        past_the_occupier(text, lines..code.start())..code.end()
    });
    let announced = ANNOUNCED.captures_iter(bytes).filter_map(|found| {
        let span = found.name("lines")?.range();
        let is_field = !text[..span.start].trim_end().ends_with(" at");
        let span = if is_field { past_the_occupier(text, span.clone())..span.end } else { span };
        let lines: Vec<_> = text[span.clone()].split(',').map(str::trim).collect();
        let names_a_house = lines.iter().any(|line| line.split(' ').skip(1).any(is_street_word));
        let is_a_town = lines.len() < 3 && found.name("home").is_none() || PLACES.has(lines[0]);
        let has_postcode =
            span.end > span.start && text[..span.end].ends_with(|c: char| c.is_ascii_digit());
        (lines.len() > 1 && (names_a_house || has_postcode || !is_a_town)).then_some(span)
    });
    with_postcode.chain(announced).collect()
}

/// Where the address starts, after any line that names a company, an office or a label.
fn past_the_occupier(text: &str, span: Range<usize>) -> usize {
    let (mut start, mut at) = (span.start, span.start);
    for line in text[span.clone()].split_inclusive([',', '\n']) {
        at += line.len();
        let words = || {
            line.split([' ', ',', '.', '\n']).filter(|word| word.starts_with(char::is_uppercase))
        };
        let is_occupier = |word| {
            ORGANISATIONS.has(word) || NOT_NAMES.has(word) && !word.eq_ignore_ascii_case("the")
        };
        if words().any(is_occupier) && !words().any(is_street_word) {
            start = at;
        }
    }
    span.end - text[start..span.end].trim_start().len()
}
