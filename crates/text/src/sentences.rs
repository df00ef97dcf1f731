//! Sentence boundaries in English and Chinese legal text.

use std::ops::Range;

use crate::script::{is_closer, tail};

const ABBREVIATIONS: &[&str] = &[
    "inc", "ltd", "co", "corp", "no", "nos", "sec", "secs", "art", "arts", "para", "paras", "cl",
    "sch", "ch", "mr", "mrs", "ms", "dr", "prof", "st", "jr", "sr", "esq", "v", "vs", "cf", "seq",
    "approx", "dept", "reg", "regs", "treas", "rev", "proc", "stat", "pub", "fed", "civ", "del",
    "ave", "blvd", "rd", "ste", "ft", "pty", "pte", "bros", "attn", "tel", "vol", "pp", "jan",
    "feb", "apr", "aug", "sept", "oct", "nov", "dec",
];

/// Words that open a sentence far more often than they continue a name such as `Acme Inc. Europe`.
pub const SENTENCE_OPENERS: &[&str] =
    &["The", "This", "These", "If", "In", "Each", "Any", "All", "Neither", "Either", "It", "Such"];

/// The sentences of `text`, trimmed and in order. A line break always ends one.
pub fn sentences(text: &str) -> Vec<Range<usize>> {
    split(text, |rest| {
        rest.starts_with(char::is_whitespace) && !rest.trim_start().starts_with(char::is_lowercase)
    })
}

/// The sentences of a chat message, where one may well start in lower case.
pub fn typed_sentences(text: &str) -> impl Iterator<Item = &str> {
    split(text, |rest| rest.starts_with(char::is_whitespace)).into_iter().map(|span| &text[span])
}

fn split(text: &str, starts_sentence: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut close = |start: &mut usize, end: usize| {
        let piece = &text[*start..end];
        let from = end - piece.trim_start().len();
        if from < end {
            found.push(from..*start + piece.trim_end().len());
        }
        *start = end;
    };
    for (at, mark) in text.match_indices(['\n', '.', '!', '?', '。', '！', '？']) {
        if at < start {
            continue;
        }
        let after = &text[at + mark.len()..];
        let rest = if mark == "\n" { after } else { after.trim_start_matches(is_closer) };
        let ends = match mark {
            "." => starts_sentence(rest) && is_full_stop(&text[start..at], rest),
            "!" | "?" => starts_sentence(rest),
            _ => true,
        };
        if ends {
            close(&mut start, text.len() - rest.len());
        }
    }
    close(&mut start, text.len());
    found
}

/// Whether a dot between `before` and `after` ends a sentence, not an abbreviation or a number.
fn is_full_stop(before: &str, after: &str) -> bool {
    let near = tail(before, 40);
    let (lead, word) = near.rsplit_once(char::is_whitespace).unwrap_or(("", near));
    let word = word.trim_start_matches(['(', '"', '“']);
    let numbers_clause =
        word.chars().all(|c| c.is_ascii_digit() || ".IVXivx".contains(c)) || word.len() == 1;
    let opens =
        ["", "section", "article", "clause"].iter().any(|w| lead.trim().eq_ignore_ascii_case(w));
    if numbers_clause && opens && before.len() < 40 {
        return false;
    }
    let labelled =
        ["Exhibit", "Schedule", "Annex", "Appendix", "Article"].iter().any(|w| lead.ends_with(w));
    let initials =
        word.starts_with(char::is_alphabetic) && word.split('.').all(|part| part.len() == 1);
    let abbreviated = (initials && !labelled)
        || ABBREVIATIONS.iter().any(|short| word.eq_ignore_ascii_case(short));
    !abbreviated
        || after.split_whitespace().next().is_some_and(|next| SENTENCE_OPENERS.contains(&next))
}
