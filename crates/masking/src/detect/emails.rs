//! E-mail addresses, also where a line's end broke one and left a space in it.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Find, Kind, is_letter, opens_with, pattern, span_of};

const ENDINGS: &str = "com|org|net|edu|gov|info|co|cn|hk|uk|example";

static EMAIL: LazyLock<Regex> = LazyLock::new(|| {
    // The byte sequences are accented letters, and in the domain Chinese characters too.
    let accented = r"[\xC3-\xC5][\x80-\xBF]";
    let local = format!(r"(?: [[:alnum:]] | {accented} ) (?: [\w.%+'-] | {accented} )*");
    let domain = r"(?: (?: [[:alnum:]-] | [\xC3-\xE9][\x80-\xBF]+ )+ \. )+ [[:alpha:]]{2,}";
    let wrap = r"(?: \x20 | \x20?\n\x20* )";
    // A broken domain is taken only in lower case: a capital starts the next sentence.
    let (part, top) = (r"[a-z0-9-]+", r"[a-z]{2,}");
    let ending = format!(r"(?:{ENDINGS}) (?: \.[a-z]{{2}} )? \b");
    pattern(&format!(
        r"{local} (?:
              (?: @ | \x20@\x20 | \x20?[\[(]at[\])]\x20? ) {domain} (?: (?: \.{wrap} | {wrap}\. ) {ending} )?
            | (?: @{wrap} | {wrap}@ ) [[:alnum:]-]* [[:alpha:]] [[:alnum:]-]* (?: \.[[:alnum:]-]+ )* \.[[:alpha:]]{{2,}}
            | @ [[:alnum:]-]+ (?: {wrap} (?:{part})? (?: \.{part} )* \.{top} | \.{wrap} (?: {part}\. )* {top}
                                | \.[a-z] {wrap} [a-z]{{1,6}} ) \b
          )"
    ))
});

pub(super) fn find(text: &str) -> impl Iterator<Item = Find> {
    EMAIL.find_iter(text.as_bytes()).map(|found| {
        let start = broken_start(&text[..found.start()]).unwrap_or(found.start());
        (start..found.end() + broken_end(text, found.end()), Kind::Email)
    })
}

/// The length of what completes a last part that was broken, as in ".co m".
fn broken_end(text: &str, end: usize) -> usize {
    let (_, half) = text[..end].rsplit_once('.').unwrap_or_default();
    let rest = text[end..].strip_prefix([' ', '\n']).unwrap_or_default();
    let other = &rest[..span_of(rest, is_letter)];
    let is_whole = ENDINGS.split('|').any(|ending| ending.strip_prefix(half) == Some(other));
    if is_whole && !other.is_empty() { 1 + other.len() } else { 0 }
}

/// Where an address starts whose first half ends `before`, as in "to edda. " or "edda.marr ".
fn broken_start(before: &str) -> Option<usize> {
    const LEADS: &str = "to at or and email e-mail mail address is";
    let (rest, is_dotted) = before.strip_suffix('.').map_or((before, false), |rest| (rest, true));
    let rest = rest.strip_suffix([' ', '\n'])?;
    let lead = rest.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || "._-".contains(c));
    let half = &rest[lead.len()..];
    if lead.ends_with(['@', '/']) || !half.starts_with(|c: char| c.is_ascii_alphabetic()) {
        return None;
    }
    let last_word = lead.trim_end().rsplit(' ').next().unwrap_or_default();
    let is_announced =
        opens_with(last_word, LEADS) || lead.trim_end().ends_with([':', '<', '(', '|']);
    let parts = half.split(['.', '_']).filter(|part| part.len() > 1).count();
    let is_site = half.starts_with("www.") || half.trim_end_matches('.').ends_with(".com");
    let is_half = is_dotted
        || half.ends_with('_')
        || parts > 1 && !is_site && !half.ends_with('.')
        || is_announced
            && half.ends_with(['.', '-'])
            && half.len() > 2
            && !opens_with(half, "e.g i.e e-mail email");
    is_half.then_some(lead.len())
}
