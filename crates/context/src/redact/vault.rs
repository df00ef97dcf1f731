//! A session's private values, and the placeholder that stands for each.

use std::collections::HashMap;
use std::ops::Range;

use proviso_text::narrow;
use serde::{Deserialize, Serialize};

use super::detect::is_figure;
use super::restore::placeholders;
use super::{Kind, detect};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Masked {
    pub placeholder: String,
    pub kind: Kind,
    pub value: String,
}

#[derive(Debug, Clone, Default)]
pub struct Vault {
    entries: Vec<Masked>,
    /// Each entry's folded value, in the same order.
    keys: Vec<String>,
    last_number: HashMap<Kind, u32>,
    /// The project's names, folded. One gets a placeholder when it first appears.
    names: Vec<String>,
    revealed: Vec<String>,
}

impl Vault {
    pub fn new(entries: Vec<Masked>, names: &[String]) -> Vault {
        let keys = entries.iter().map(|entry| key(&entry.value)).collect();
        let mut last_number = HashMap::new();
        for found in entries.iter().flat_map(|entry| placeholders(&entry.placeholder)) {
            let last = last_number.entry(found.kind).or_default();
            *last = found.number.max(*last);
        }
        let names = names.iter().map(|name| key(name)).filter(|name| !name.is_empty()).collect();
        Vault { entries, keys, last_number, names, revealed: Vec::new() }
    }

    /// Lets these values through. That is not among the entries, so it lasts one request.
    pub fn revealing(self, values: &[String]) -> Vault {
        Vault { revealed: values.iter().map(|value| key(value)).collect(), ..self }
    }

    pub fn entries(&self) -> &[Masked] {
        &self.entries
    }

    /// The entries whose values occur in `text`.
    pub fn found_in(&self, text: &str) -> Vec<Masked> {
        let folded = Folded::new(text);
        let entries = self.entries.iter().zip(&self.keys);
        entries
            .filter(|(_, key)| folded.find(key).next().is_some())
            .map(|(e, _)| e.clone())
            .collect()
    }

    /// Takes note of the private values in `text`, and returns where they are.
    pub(super) fn learn(&mut self, text: &str) -> Vec<(Range<usize>, usize)> {
        // Text that looks like a placeholder gets one too, or restoring would change it.
        let lookalikes = placeholders(text).map(|found| (found.span, found.kind));
        let found = detect(text).into_iter().chain(lookalikes);
        found.map(|(span, kind)| (span.clone(), self.entry(&text[span], kind))).collect()
    }

    pub(crate) fn mask(&mut self, text: &str) -> String {
        let mut found = self.learn(text);
        if !self.keys.is_empty() || !self.names.is_empty() {
            let folded = Folded::new(text);
            let names: Vec<_> = self.names.iter().filter_map(|n| folded.find(n).next()).collect();
            for span in names {
                self.entry(&text[span], Kind::Name);
            }
            for (entry, key) in self.keys.iter().enumerate() {
                // A PIN may well equal a sum or a year.
                let is_short = key.len() <= 6 && key.bytes().all(|b| b.is_ascii_digit());
                let again = folded.find(key).filter(|span| !(is_short && is_figure(text, span)));
                found.extend(again.map(|span| (span, entry)));
            }
        }
        found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));

        let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
        for (span, entry) in found {
            if span.end <= done {
                continue;
            }
            let shown = self.revealed.contains(&self.keys[entry]);
            let start = span.start.max(done);
            masked.push_str(&text[done..start]);
            masked.push_str(if shown {
                &text[start..span.end]
            } else {
                &self.entries[entry].placeholder
            });
            done = span.end;
        }
        masked + &text[done..]
    }

    fn entry(&mut self, value: &str, kind: Kind) -> usize {
        let key = key(value);
        self.keys.iter().position(|known| *known == key).unwrap_or_else(|| {
            let number = self.last_number.entry(kind).or_default();
            *number += 1;
            let placeholder = format!("[{}_{number}]", kind.tag());
            self.entries.push(Masked { placeholder, kind, value: value.to_owned() });
            self.keys.push(key);
            self.keys.len() - 1
        })
    }
}

fn key(value: &str) -> String {
    value.chars().filter_map(fold).collect()
}

/// One value may be written in any case or width, and with any spacing or dashes.
fn fold(c: char) -> Option<char> {
    let c = narrow(c);
    let separator = c.is_whitespace() || matches!(c, '-' | '(' | ')' | '\u{2010}'..='\u{2015}');
    if separator { None } else { c.to_lowercase().next() }
}

struct Folded<'a> {
    original: &'a str,
    text: String,
    /// For each byte of `text`, where its character starts in `original`.
    origins: Vec<usize>,
}

impl<'a> Folded<'a> {
    fn new(original: &'a str) -> Folded<'a> {
        let (mut text, mut origins) = (String::new(), Vec::new());
        for (at, c) in original.char_indices().filter_map(|(at, c)| Some((at, fold(c)?))) {
            text.push(c);
            origins.resize(text.len(), at);
        }
        Folded { original, text, origins }
    }

    /// Where `key` stands in the original, other than inside a longer word or number.
    fn find(&self, key: &'a str) -> impl Iterator<Item = Range<usize>> {
        let matches = self.text.match_indices(key).filter(move |_| !key.is_empty());
        matches.filter_map(move |(at, _)| {
            let (start, last) = (self.origins[at], self.origins[at + key.len() - 1]);
            let end = self.original.ceil_char_boundary(last + 1);
            let joined = runs_on(self.original[..start].chars().next_back(), key.chars().next())
                || runs_on(self.original[end..].chars().next(), key.chars().next_back());
            (!joined).then_some(start..end)
        })
    }
}

fn runs_on(outside: Option<char>, inside: Option<char>) -> bool {
    outside.map(narrow).zip(inside).is_some_and(|(a, b)| {
        (a.is_ascii_digit() && b.is_ascii_digit())
            || (a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
    })
}
