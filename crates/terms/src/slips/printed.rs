//! Numbers that are printed as if they opened a clause. The tree misses some, in text that a
//! conversion ran together, so nothing is called missing until it has been looked for here.

use std::collections::HashMap;
use std::ops::Range;

use proviso_documents::{Count, Marker, Style};
use proviso_text::{head, regex};

use super::{after, before};
use crate::read::words::wording;

/// Where each number stands, in order.
pub(super) struct Printed(HashMap<Key, Vec<usize>>);

#[derive(PartialEq, Eq, Hash)]
enum Key {
    /// `4`, `4.2`, `Article IV`, `第四条`.
    Clause(Vec<u32>),
    /// `(b)`, by each value that it could have.
    Item(u32),
    Schedule(String),
}

impl Key {
    fn of(marker: &Marker, count: &Count) -> Key {
        match count.style {
            _ if marker.is_schedule() && marker.label.is_ascii() => {
                let name = marker.label.split(['-', '(']).next().unwrap_or_default();
                Key::Schedule(name.to_lowercase())
            }
            _ if marker.is_schedule() => Key::Schedule(count.value().to_string()),
            Style::Item { bracketed: true, .. } => Key::Item(count.value()),
            _ => Key::Clause(count.path.clone()),
        }
    }
}

impl Printed {
    pub fn new(text: &str) -> Printed {
        let starts = wording!(
            r"\b(?:(?i-u:section|article|clause|schedule|exhibit|annexure|annex|appendix|attachment) [^ ]|[0-9]+(?:\.[0-9]+)*|[A-Za-z]{{1,5}}[.)])|[(（][^()（） ]{{1,5}}[)）]|[第附①-⑳]|[一二三四五六七八九十]+、"
        );
        let mut places: HashMap<Key, Vec<usize>> = HashMap::new();
        for start in starts.find_iter(text).map(|found| found.start()) {
            // A scan often has a comma for a point.
            let near =
                regex!(r"^([0-9.]+),([0-9]{1,2}[ .])").replace(head(&text[start..], 60), "$1.$2");
            let Some(marker) = Marker::parse(&near) else { continue };
            if opens_something(&marker, before(text, start), after(text, start + marker.len)) {
                for count in &marker.counts {
                    places.entry(Key::of(&marker, count)).or_default().push(start);
                }
            }
        }
        Printed(places)
    }

    pub fn has(&self, marker: &Marker, within: &Range<usize>) -> bool {
        marker.counts.iter().any(|count| self.place(&Key::of(marker, count), within))
    }

    /// An item may be printed with brackets or without.
    pub fn has_count(&self, count: &Count, within: &Range<usize>) -> bool {
        self.place(&Key::Clause(count.path.clone()), within)
            || matches!(count.style, Style::Item { .. } | Style::Decimal(1))
                && self.place(&Key::Item(count.value()), within)
    }

    fn place(&self, key: &Key, within: &Range<usize>) -> bool {
        self.0.get(key).is_some_and(|places| {
            places
                .get(places.partition_point(|at| *at < within.start))
                .is_some_and(|at| *at < within.end)
        })
    }
}

/// As against a reference or a figure in a sentence.
fn opens_something(marker: &Marker, line: &str, rest: &str) -> bool {
    let is_cited = wording!(
        r"(?:(?i-u:\b(?:(?:sub-?)?(?:sections?|clauses?|paragraphs?)|articles?|exhibits?|schedules?))|§|[$£€]) ?$"
    );
    if is_cited.is_match(line) {
        return false;
    }
    if marker.is_bracketed() {
        // Not `4.2(b)`, or `two (2) days`.
        return !regex!(r" [0-9]+\.[0-9]+$|[条款第]$").is_match(line)
            && !regex!(r"^ (?:business |calendar )?(?:day|week|month|year)").is_match(rest);
    }
    if line.trim().is_empty() {
        return true;
    }
    let in_sentence = wording!(
        r"(?:\b(?i-u:in|of|to|under|and|or|on|as|see|with|by|this|the|at|per|through|attached)|[,(（、，一-鿿]) ?$"
    );
    let is_titled = regex!(r#"^ ?(?:[A-Z"“(\[|一-鿿*_-]|$)"#).is_match(rest);
    let is_named = marker.worded || marker.label.starts_with(['第', '附']);
    let ends_lower = regex!("(?:^| )[a-z]+ $").is_match(line);
    if is_named {
        return is_titled
            && !in_sentence.is_match(line)
            && (!ends_lower || regex!("^ ?[A-Z]").is_match(rest));
    }
    match marker.style() {
        Style::Decimal(1) if marker.bare => is_titled && regex!(r"[.:;] $").is_match(line),
        Style::Decimal(_) => {
            let is_item = marker.counts[0].path.len() > 2
                && !regex!(r"[0-9),]+(?: and| or| to)? $").is_match(line);
            let has_item = regex!(r"^ ?\(a\) ").is_match(rest);
            is_item
                || has_item
                || regex!("(?:[.:;。；：]|; and|; or) ?$").is_match(line)
                || is_titled && !in_sentence.is_match(line)
        }
        _ => true,
    }
}
