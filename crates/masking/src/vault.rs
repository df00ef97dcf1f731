//! A session's private values, and the placeholder that stands for each.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::detect::{detect, detect_values};
use super::findings::people_known;
use super::folded::{Folded, identity};
use super::known::Known;
use super::restore::{of_person, placeholders};
use super::{Kind, Register};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Masked {
    pub placeholder: String,
    pub kind: Kind,
    pub value: String,
}

#[derive(Debug, Clone, Default)]
pub struct Vault {
    entries: Vec<Masked>,
    by_identity: HashMap<String, usize>,
    by_placeholder: HashMap<String, usize>,
    last_number: HashMap<Kind, u32>,
    /// The project's names, the entries, and the people whom the user introduced.
    own: Register,
    /// What the documents hold. A value gets a placeholder when it first appears in a request.
    documents: Arc<Register>,
    revealed: HashSet<String>,
    shows_people: bool,
}

/// Where a text comes from, which decides what is looked for in it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Origin {
    Document(u32),
    /// The user or a model.
    Conversation,
    /// Proviso's own words, and texts that are read again piece by piece.
    Frame,
}

impl Vault {
    pub fn new(entries: Vec<Masked>, names: &[String]) -> Vault {
        let mut vault = Vault::default();
        for name in names {
            // A file's name may spell out an ampersand, or leave it out.
            for spelling in [name.clone(), name.replace('&', "and"), name.replace(" and ", " & ")] {
                vault.own.add(Known::new(&spelling, Kind::Name), None);
            }
        }
        for entry in entries {
            if let Some(found) = placeholders(&entry.placeholder).next() {
                let last = vault.last_number.entry(found.kind).or_default();
                *last = found.number.max(*last);
            }
            vault.push(entry);
        }
        let people = vault.entries.iter().filter(|entry| entry.kind == Kind::Person);
        let people = people.filter(|entry| !is_lookalike(&entry.value));
        for known in people_known(people.map(|entry| entry.value.as_str()), "") {
            vault.own.add(known, None);
        }
        vault
    }

    /// Masks what these documents hold, wherever it appears.
    pub fn knowing(self, documents: Arc<Register>) -> Vault {
        Vault { documents, ..self }
    }

    /// Lets these values through. That is not among the entries, so it lasts one request.
    pub fn revealing(self, values: &[String]) -> Vault {
        Vault { revealed: values.iter().map(|value| identity(value)).collect(), ..self }
    }

    /// For a model that runs inside Proviso: its requests keep people's names and addresses.
    /// Their manifests do not.
    pub fn showing_people(self, shows_people: bool) -> Vault {
        Vault { shows_people, ..self }
    }

    pub fn shows_people(&self) -> bool {
        self.shows_people
    }

    pub fn entries(&self) -> &[Masked] {
        &self.entries
    }

    pub(super) fn value_of(&self, placeholder: &str) -> Option<&str> {
        self.by_placeholder.get(placeholder).map(|&entry| self.entries[entry].value.as_str())
    }

    /// The entries whose values occur in `text`.
    pub fn found_in(&self, text: &str) -> Vec<Masked> {
        let marked = self.clone().mark(text, Origin::Frame);
        let found: HashSet<_> = marked.into_iter().map(|(_, entry)| entry).collect();
        let entries = self.entries.iter().enumerate().filter(|(at, _)| found.contains(at));
        entries.map(|(_, entry)| entry.clone()).collect()
    }

    /// Takes note of the values that the words around them show to be private, masking nothing yet.
    pub fn learn_from(&mut self, text: &str) {
        self.learn(text, Origin::Frame);
    }

    /// Takes note of the private values that `text` itself shows, and returns where they are.
    fn learn(&mut self, text: &str, origin: Origin) -> Vec<(Range<usize>, usize)> {
        let found = match origin {
            // Its findings were made from all of its text, and the meter must be quick.
            Origin::Document(attachment) if self.documents.covers(attachment) => Vec::new(),
            Origin::Document(_) | Origin::Conversation => detect(text),
            Origin::Frame => detect_values(text),
        };
        let (people, values): (Vec<_>, Vec<_>) =
            found.into_iter().partition(|(_, kind)| *kind == Kind::Person);
        for known in people_known(people.into_iter().map(|(span, _)| &text[span]), text) {
            self.own.add(known, None);
        }
        // Text that looks like a placeholder gets one too, or restoring would change it.
        let lookalikes = placeholders(text).map(|found| (found.span, found.kind));
        let values = values.into_iter().chain(lookalikes);
        values
            .map(|(span, kind)| (span.clone(), self.entry(&Known::new(&text[span], kind))))
            .collect()
    }

    /// Where each private value stands, with its entry: by start, and the longest first.
    fn mark(&mut self, text: &str, origin: Origin) -> Vec<(Range<usize>, usize)> {
        let learned = self.learn(text, origin);
        let folded = Folded::new(text);
        let document = match origin {
            Origin::Document(attachment) => Some(attachment),
            Origin::Conversation | Origin::Frame => None,
        };
        // A document knows best how its people recur, but a listed name is always masked.
        let mut mentions = self.own.mentions(&folded, document);
        mentions.retain(|own| own.known.kind == Kind::Name || !self.documents.has(own.key));
        mentions.extend(self.documents.mentions(&folded, document));

        let learned = learned.into_iter().map(|(span, entry)| (span, Ok(entry)));
        let mentions = mentions.into_iter().map(|mention| {
            let (mut known, written) = (mention.known.clone(), &text[mention.span.clone()]);
            // The user may have listed it in lower case.
            if known.kind == Kind::Name && identity(written) == identity(&known.value) {
                known.value = written.to_owned();
            }
            (mention.span, Err(known))
        });
        let mut found: Vec<(Range<usize>, Result<usize, Known>)> =
            learned.chain(mentions).collect();
        found.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        found.dedup_by(|(later, _), (earlier, _)| later.end <= earlier.end);
        let values = found
            .into_iter()
            .map(|(span, value)| (span, value.unwrap_or_else(|known| self.entry(&known))));
        values.collect()
    }

    /// With a placeholder for each value, but for those revealed, and for people if `shows_people`.
    pub fn mask(&mut self, text: &str, origin: Origin, shows_people: bool) -> String {
        let values = self.mark(text, origin);
        let (mut masked, mut done) = (String::with_capacity(text.len()), 0);
        for (span, entry) in values {
            let entry = &self.entries[entry];
            let is_personal = matches!(entry.kind, Kind::Person | Kind::Address);
            if self.is_revealed(entry) || shows_people && is_personal && !is_lookalike(&entry.value)
            {
                continue;
            }
            masked.extend([&text[done..span.start.max(done)], &entry.placeholder]);
            done = span.end;
        }
        masked + &text[done..]
    }

    /// Revealing a name reveals its parts.
    fn is_revealed(&self, entry: &Masked) -> bool {
        let whole = || of_person(&entry.placeholder).and_then(|person| self.value_of(&person));
        let is_listed = |value: &str| self.revealed.contains(&identity(value));
        !self.revealed.is_empty() && (is_listed(&entry.value) || whole().is_some_and(is_listed))
    }

    fn entry(&mut self, known: &Known) -> usize {
        if let Some(&entry) = self.by_identity.get(&identity(&known.value)) {
            return entry;
        }
        // The parts of a name carry its number, so that a model can tell that they are one person.
        let part = known.form.as_ref().filter(|(_, name)| identity(name) != identity(&known.value));
        let part = part.and_then(|(form, name)| {
            let person = self.entry(&Known::new(name, Kind::Person));
            let stem = self.entries[person].placeholder.trim_end_matches(']');
            let counts = std::iter::once(String::new()).chain((2..100).map(|n| n.to_string()));
            let mut free = counts.map(|count| format!("{stem}_{}{count}]", form.tag()));
            let is_whole = of_person(&self.entries[person].placeholder).is_none();
            free.find(|placeholder| is_whole && !self.by_placeholder.contains_key(placeholder))
        });
        let placeholder = part.unwrap_or_else(|| {
            let number = self.last_number.entry(known.kind).or_default();
            *number += 1;
            format!("[{}_{number}]", known.kind.tag())
        });
        self.push(Masked { placeholder, kind: known.kind, value: known.value.clone() })
    }

    fn push(&mut self, entry: Masked) -> usize {
        let at = self.entries.len();
        self.by_identity.entry(identity(&entry.value)).or_insert(at);
        self.by_placeholder.insert(entry.placeholder.clone(), at);
        // People are already known, with the rules for their names.
        if entry.kind != Kind::Person && !is_lookalike(&entry.value) {
            let known = Known::new(&entry.value, entry.kind);
            let parts =
                if entry.kind == Kind::Address { known.address_parts() } else { Vec::new() };
            parts.into_iter().chain([known]).for_each(|known| self.own.add(known, None));
        }
        self.entries.push(entry);
        at
    }
}

fn is_lookalike(value: &str) -> bool {
    placeholders(value).next().is_some_and(|found| found.span.len() == value.len())
}
