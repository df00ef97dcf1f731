//! Finds tables of contents that the file does not mark as such.
//!
//! What is marked here is never searched, so prose always ends a table, and a list without a title
//! counts only if its entries come again further down: a fee schedule has the same shape.

use std::collections::HashMap;
use std::sync::LazyLock;

use proviso_text::{head, is_han, pattern};
use regex::Regex;

use super::Marker;
use super::lines::Line;
use crate::BlockKind;

static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i)^(?:table of contents?|(?:contents|index)(?: page)?:?$|目 ?[录錄次]$)")
});

static INDEX_TITLE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)^(?:index|table) of (?:defined terms|definitions)$"));

const PROSE_WORDS: &[&str] = &[
    "is", "are", "shall", "will", "means", "has", "have", "agree", "agrees", "made", "entered",
    "must", "may", "WHEREAS,", "hereby", "SHALL", "IS",
];

pub fn is_contents_title(line: &str) -> bool {
    line.len() < 24 && TITLE.is_match(line)
}

pub(super) fn mark(text: &str, lines: &mut [Line]) {
    let texts: Vec<&str> = lines.iter().map(|line| &text[line.span.clone()]).collect();
    let keys: Vec<String> = texts.iter().map(|line| key(line)).collect();
    let last_seen: HashMap<&str, usize> = keys.iter().map(String::as_str).zip(0..).collect();
    let recurs = |i: usize| !keys[i].is_empty() && last_seen[keys[i].as_str()] > i;

    let mut at = 0;
    while at < texts.len() {
        let rest = &texts[at..];
        let (seen, table) = if TITLE.is_match(rest[0]) {
            let seen = rest.iter().take_while(|line| !is_prose(line)).count();
            (seen, titled_length(&rest[..seen], &keys[at..at + seen], |i| recurs(at + i)))
        } else if INDEX_TITLE.is_match(rest[0]) {
            let seen = rest.iter().take_while(|line| !is_prose(line)).count();
            // The line before the prose is its heading.
            let entries = &rest[..seen.saturating_sub(1)];
            let last = entries.iter().rposition(|line| line.contains(|c: char| c.is_ascii_digit()));
            (seen, last.map_or(0, |last| last + 1))
        } else {
            let seen = rest.iter().take_while(|line| ends_in_page(line) && !is_prose(line)).count();
            let recurring = (at..at + seen)
                .filter(|&i| recurs(i) && !ends_in_page(texts[last_seen[keys[i].as_str()]]));
            (seen, if seen >= 3 && recurring.count() * 2 > seen { seen } else { 0 })
        };
        for line in &mut lines[at..at + table] {
            line.kind = BlockKind::Contents;
        }
        at += if table > 0 { table } else { seen.max(1) };
    }
}

/// How many of the lines between a title and the first prose are the table. The last few are the
/// body's own title and first heading.
fn titled_length(lines: &[&str], keys: &[String], recurs: impl Fn(usize) -> bool) -> usize {
    let label = |i: usize| Marker::parse(lines[i]).map(|marker| marker.label);
    let first =
        (1..lines.len()).find(|&i| Marker::parse(lines[i]).is_some() && !keys[i].is_empty());
    let body = first.and_then(|first| {
        (first + 2..lines.len()).rfind(|&i| {
            keys[i] == keys[first] && label(i) == label(first) && !ends_in_page(lines[i])
        })
    });
    let lines = &lines[..body.unwrap_or(lines.len())];
    let is_entry = |&i: &usize| {
        ends_in_page(lines[i])
            || lines[i].contains(".....")
            || (TITLE.is_match(lines[i]) && lines[i].len() > 60)
            || (recurs(i) && Marker::parse(lines[i]).is_some())
    };
    let entries: usize = (0..lines.len()).filter(is_entry).map(|i| 1 + lines[i].len() / 100).sum();
    // A list of goods may be headed "Contents" too.
    let points_on = (1..lines.len()).any(&recurs)
        || lines
            .iter()
            .any(|line| line.len() > 100 && Marker::parse(line).is_some() || line.len() > 300);
    if entries < 3 || !points_on {
        return 0;
    }
    let end = (0..lines.len()).rfind(is_entry).map_or(0, |last| last + 1);
    // Schedules are listed last, without pages.
    end + lines[end..]
        .iter()
        .rposition(|line| Marker::parse(line).is_some_and(|m| m.is_schedule()))
        .map_or(0, |i| i + 1)
}

/// The first letters of a line's heading.
fn key(line: &str) -> String {
    let heading = &line[Marker::parse(line).map_or(0, |marker| marker.len)..];
    let heading = head(heading, 60).split(['.', '…', ':']).next().unwrap_or("");
    heading.chars().filter(|c| c.is_alphabetic()).take(16).map(|c| c.to_ascii_lowercase()).collect()
}

fn ends_in_page(line: &str) -> bool {
    let entry = line.trim_end_matches(|c: char| c.is_ascii_digit());
    (1..=3).contains(&(line.len() - entry.len()))
        && (entry.is_empty()
            || entry.ends_with([' ', '…', '·'])
            || entry.ends_with("..")
            || entry.ends_with(is_han))
        && (entry.is_empty() || Marker::parse(line).is_none_or(|marker| marker.len < line.len()))
}

fn is_prose(line: &str) -> bool {
    let words = || line.split(' ');
    let lower =
        words().filter(|word| word.starts_with(char::is_lowercase) && word.len() > 3).count();
    let verbs = words().filter(|word| PROSE_WORDS.contains(word)).count();
    // Entries that run together in one line have a page number every few words.
    let entries = words().filter(|word| ends_in_page(word)).count() * 8 > words().count();
    line.contains(['。', '；'])
        || (verbs > 0 && words().count() >= 6 && !entries && (!ends_in_page(line) || lower > 12))
        || (lower > 12 && lower * 3 > words().count())
}
