//! The private values of one document, found once from all of its text.
//!
//! A passage alone does not show its table's headings, or that a surname in it is a signatory's.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::detect::Vocabulary;
use super::folded::Folded;
use super::known::{Form, Known, person_key};
use super::{Kind, detect};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub(super) known: Vec<Known>,
    /// In order, and not overlapping.
    spans: Vec<Range<usize>>,
}

impl Findings {
    pub fn of(text: &str) -> Findings {
        let found = detect(text);
        let mut seen = HashSet::new();
        let values = found.iter().map(|(span, kind)| (&text[span.clone()], *kind));
        let (people, others): (Vec<_>, Vec<_>) =
            values.filter(|&value| seen.insert(value)).partition(|(_, kind)| *kind == Kind::Person);
        let mut known: Vec<_> =
            others.into_iter().map(|(value, kind)| Known::new(value, kind)).collect();
        let addresses = known.iter().filter(|it| it.kind == Kind::Address);
        known.extend(Vec::from_iter(addresses.flat_map(Known::address_parts)));
        known.extend(people_known(people.into_iter().map(|(name, _)| name), text));
        Findings { known, spans: found.into_iter().map(|(span, _)| span).collect() }
    }

    /// The first place from `at` where the text can be cut without cutting a private value.
    pub fn cut_from(&self, at: usize) -> usize {
        let next = self.spans.get(self.spans.partition_point(|span| span.end <= at));
        next.filter(|span| span.start < at).map_or(at, |span| span.end)
    }
}

/// Every form of each name. Of two spellings of one name, the later is an alias of the earlier.
pub(super) fn people_known<'a>(names: impl Iterator<Item = &'a str>, text: &str) -> Vec<Known> {
    let vocabulary = Vocabulary::of(text);
    let mut names: Vec<_> = names.collect();
    // A bare surname comes last, so that it is first known as part of a full name.
    names.sort_by_key(|name| !name.contains(' ') && (name.is_ascii() || name.chars().count() < 2));
    let mut first_spellings = HashMap::new();
    let (mut known, mut keys) = (Vec::new(), HashSet::new());
    for name in names {
        if !keys.insert(Folded::key(name)) {
            continue;
        }
        let full = *first_spellings.entry(person_key(name)).or_insert(name);
        for mut form in Known::person(name, text, &vocabulary) {
            if full != name {
                form.form =
                    Some((form.form.map_or(Form::Alias, |(form, _)| form), full.to_owned()));
            }
            keys.insert(Folded::key(&form.value));
            known.push(form);
        }
    }
    known
}
