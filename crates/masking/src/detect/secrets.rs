//! Keys and passwords: known by an issuer's prefix, by their randomness, or by a label.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::labels::{Label, Labels, Meaning};
use super::{Find, Kind, after_word, is_alphanumeric, is_digit, is_letter, opens_with};
use super::{pattern, span_of};

static ISSUED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b (?: sk- | [sr]k_(?:live|test)_ | gh[pousr]_ | github_pat_ | glpat- | xox[a-z]- | hf_
               | gsk_ | xai- | npm_ | AKIA | ASIA[A-Z]*\d | AKID | LTAI | AIza ) [\w-]{8} [\w-]*
          | \b eyJ[\w-]+ \. [\w-]+ \. [\w-]+
          | -----BEGIN [A-Z\x20]* PRIVATE\x20KEY [A-Z\x20]* ----- [\w\s+/=:,]*
            (?: -----END [A-Z\x20]* ----- )?",
    )
});

static LOGIN: LazyLock<Regex> = LazyLock::new(|| pattern(r":// [\w.%+-]* : [!-.0-~]+ @"));

const CONNECTORS: &str = ": = is was to 是 为 為 改为 改成 设为";
const FILLERS: &str = "now still set changed reset number 就 已 了";
/// What follows "the password is" in prose, other than words in -ed, -ing, -ly and -able.
const PROSE: &str = "a an the not no to in on at for of by with and or that this your our their \
    my his her its it any each all shall must will may means see valid invalid secure secret safe \
    private personal unique confidential correct incorrect wrong weak strong lost stolen known \
    unknown forgotten kept sent given set reset case subject necessary mandatory optional none \
    blank empty same different below above ready active long short too also access use you them";
const LONGEST_LABELLED: usize = 1024;
const SHORTEST_RANDOM: usize = 32;

pub(super) fn find(text: &str, labels: &Labels) -> Vec<Find> {
    let issued = ISSUED.find_iter(text.as_bytes()).map(|found| found.range());
    let logins = LOGIN.find_iter(text.as_bytes()).map(|found| found.start() + 3..found.end() - 1);
    let labels = labels.with_reach(text).map(|(label, _)| label);
    let mut done = 0;
    let labels = labels.filter(|label| label.meaning == Meaning::Private(Kind::Secret));
    let labelled = labels.filter_map(|label| {
        let span = (label.span.start >= done).then(|| after_label(text, label))??;
        done = span.end;
        Some(span)
    });
    let spans = issued.chain(logins).chain(labelled).chain(random(text));
    spans.map(|span| (span, Kind::Secret)).collect()
}

/// Long runs that change between letters and digits as no word or serial number does.
fn random(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let is_alike = |a: &u8, b: &u8| a.is_ascii_alphanumeric() == b.is_ascii_alphanumeric();
    text.as_bytes().chunk_by(is_alike).filter_map(move |run| {
        end += run.len();
        let stretches = || run.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).count();
        (run.len() >= SHORTEST_RANDOM && stretches() >= 7).then(|| end - run.len()..end)
    })
}

fn after_label(text: &str, label: &Label) -> Option<Range<usize>> {
    let (rest, is_connected) = past_connector(&text[label.span.end..]);
    let start = text.len() - rest.len();
    let is_password = is_connected && !label.is_everyday_word();
    if let Some(inside) = quoted(rest).filter(|_| is_password) {
        return Some(start + inside.start..start + inside.end);
    }
    let rest = rest.trim_start_matches(['"', '\'', '`', '“']);
    let start = text.len() - rest.len();
    let word = rest.bytes().take(LONGEST_LABELLED).take_while(u8::is_ascii_graphic).count();
    let value = rest[..word].trim_end_matches(['.', ',', ';', ':', ')', '"', '\'', '`', '?']);
    let touches_label = start == label.span.end && text[..start].ends_with(is_letter);
    if touches_label || value.starts_with(['[', '(', '<']) || !value.contains(is_alphanumeric) {
        return None;
    }
    let is_mixed = value.contains(is_digit) && value.contains(is_letter);
    let is_secret = if label.is_everyday_word() {
        is_mixed && value.len() >= if is_connected { 12 } else { 20 }
    } else if value.chars().all(is_digit) {
        let is_card_code = opens_with(&text[label.span.start..], "cvv cvc");
        value.len() >= if is_card_code { 3 } else { 4 }
    } else if is_mixed {
        value.len() >= 5
    } else {
        is_password && is_chosen_word(value, &rest[value.len()..], &text[label.span.end..start])
    };
    is_secret.then(|| start..start + value.len())
}

/// Skips "is", "：" or "for the portal is", and tells whether there was one.
fn past_connector(after_label: &str) -> (&str, bool) {
    let mut rest = after_label.trim_start_matches(['"', '\'']);
    if opens_with(rest.trim_start_matches(' '), "for to of") {
        let phrase = &rest[..rest.floor_char_boundary(60)];
        let phrase = phrase.split(['\n', ',', ';']).next().unwrap_or_default();
        let connector = phrase.find(" is ").or(phrase.find(": "));
        rest = &rest[connector.filter(|&at| !phrase[..at].contains(". ")).unwrap_or(0)..];
    }
    let mut is_connected = false;
    loop {
        rest = rest.trim_start_matches([' ', '\t', '|']);
        rest = ["**", "- "].iter().find_map(|mark| rest.strip_prefix(mark)).unwrap_or(rest);
        rest = rest.trim_start_matches(' ');
        let skip = |words: &str| words.split(' ').find_map(|word| after_word(rest, word));
        // "is4ever" is the password itself.
        let is_whole = |after: &&str| !rest.starts_with(is_letter) || after.starts_with([' ', ':']);
        if let Some(after) = skip(CONNECTORS).filter(is_whole) {
            is_connected |= !opens_with(rest, "to");
            rest = after.strip_prefix('\n').unwrap_or(after);
        } else if let Some(after) = skip(FILLERS).filter(is_whole) {
            rest = after;
        } else {
            return (rest, is_connected);
        }
    }
}

fn quoted(text: &str) -> Option<Range<usize>> {
    let marks = [('"', '"'), ('\'', '\''), ('`', '`'), ('“', '”'), ('‘', '’'), ('「', '」')];
    let (open, close) = marks.into_iter().find(|&(open, _)| text.starts_with(open))?;
    let line = &text[open.len_utf8()..text.floor_char_boundary(200)];
    let length = span_of(line, |c| c != close && c != '\n');
    (length >= 3 && line[length..].starts_with(close))
        .then(|| open.len_utf8()..open.len_utf8() + length)
}

/// Whether a value with no digit is a password, rather than the next word of a sentence.
fn is_chosen_word(value: &str, after: &str, connector: &str) -> bool {
    let has_symbol = value.contains(['@', '#', '$', '%', '^', '&', '_', '+', '=', '!']);
    let has_hump =
        value.as_bytes().windows(2).any(|w| w[0].is_ascii_lowercase() && w[1].is_ascii_uppercase());
    let is_prose = opens_with(value, PROSE)
        || ["ed", "ing", "ly", "able", "ive"].iter().any(|ending| value.ends_with(ending));
    let is_last = !after.strip_prefix(' ').is_some_and(|next| next.starts_with(is_alphanumeric));
    let is_field = connector.contains([':', '=']) && value.starts_with(char::is_lowercase);
    let is_dashed = value.matches('-').count() >= 2;
    value.len() >= 4
        && value.contains(is_letter)
        && (has_symbol || has_hump || is_dashed || !is_prose && (is_last || is_field))
}
