//! Known values, indexed so that finding them in a text takes no longer when there are many.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::{Bound, Range};

use super::detect::merged;
use super::folded::Folded;
use super::known::{Known, person_key};
use super::{Findings, Kind};

/// In bytes of folded text: how much of a value before or after a `…` is looked for.
const CUT_VALUE: Range<usize> = 3..96;

/// The private values of a set of documents. Build it once for the set, and share it.
#[derive(Debug, Clone, Default)]
pub struct Register {
    by_key: BTreeMap<String, Registered>,
    /// The keys of names, backwards, to find one by its end.
    endings: BTreeSet<String>,
    /// A bit for the first two bytes of each key, which rules out most places at once.
    openings: Vec<u64>,
    documents: HashSet<u32>,
}

#[derive(Debug, Clone)]
struct Registered {
    known: Known,
    /// The attachments that give it.
    documents: Vec<u32>,
}

pub(super) struct Mention<'a> {
    pub span: Range<usize>,
    pub key: &'a str,
    pub known: &'a Known,
}

impl Register {
    /// Each document's findings, with the number that its passages carry as `attachment`.
    pub fn new<'a>(documents: impl IntoIterator<Item = (u32, &'a Findings)>) -> Register {
        let mut register = Register::default();
        for (attachment, findings) in documents {
            register.documents.insert(attachment);
            for known in &findings.known {
                register.add(known.clone(), Some(attachment));
            }
        }
        register
    }

    /// Where its values stand in `text`, in order.
    pub fn find(&self, text: &str) -> Vec<(Range<usize>, Kind)> {
        let mentions = self.mentions(&Folded::new(text), None).into_iter();
        merged(mentions.map(|mention| (mention.span, mention.known.kind)).collect())
    }

    pub(super) fn add(&mut self, known: Known, document: Option<u32>) {
        let key = Folded::key(&known.value);
        if key.is_empty() {
            return;
        }
        self.openings.resize(1 << 10, 0);
        let (word, bit) = opening(&key);
        self.openings[word] |= bit;
        if matches!(known.kind, Kind::Name | Kind::Person) {
            self.endings.insert(key.chars().rev().collect());
        }
        match self.by_key.entry(key) {
            Entry::Vacant(place) => {
                place.insert(Registered { known, documents: Vec::from_iter(document) });
            }
            Entry::Occupied(place) => {
                let Registered { known: held, documents } = place.into_mut();
                documents.extend(document.filter(|id| documents.last() != Some(id)));
                held.needs = held.needs.min(known.needs);
                // A surname that two people share is neither's.
                if let (Some((_, one)), Some((_, other))) = (&held.form, &known.form)
                    && person_key(one) != person_key(other)
                {
                    held.form = None;
                }
            }
        }
    }

    pub(super) fn has(&self, key: &str) -> bool {
        self.by_key.contains_key(key)
    }

    pub(super) fn covers(&self, attachment: u32) -> bool {
        self.documents.contains(&attachment)
    }

    /// Where its values stand in a text, which is a passage of `document` if one is given.
    pub(super) fn mentions<'a>(
        &'a self,
        folded: &Folded,
        document: Option<u32>,
    ) -> Vec<Mention<'a>> {
        let mut mentions = Vec::new();
        if self.by_key.is_empty() {
            return mentions;
        }
        for (at, c) in folded.text.char_indices() {
            let rest = &folded.text[at..];
            let may_open = [rest, &rest[..c.len_utf8()]]
                .into_iter()
                .map(opening)
                .any(|(word, bit)| self.openings[word] & bit != 0);
            if !may_open || !folded.opens_at(at) {
                continue;
            }
            for (key, Registered { known, documents }) in self.keys_opening(rest) {
                let span = folded.origin(at..at + key.len());
                let is_elsewhere =
                    document.is_some_and(|id| !documents.is_empty() && !documents.contains(&id));
                if folded.closes_at(at + key.len())
                    && known.is_meant(folded.original, &span, is_elsewhere)
                {
                    let span = with_edges(folded.original, span, &known.value);
                    mentions.push(Mention { span, key, known });
                }
            }
        }
        for (cut, mark) in folded.text.match_indices('…') {
            mentions.extend(self.cut_short(folded, cut));
            mentions.extend(self.resumed(folded, cut + mark.len()));
        }
        mentions
    }

    /// The keys that `text` opens with, longest first.
    fn keys_opening<'a>(&'a self, mut text: &str) -> Vec<(&'a str, &'a Registered)> {
        let mut keys = Vec::new();
        let below = |text| {
            self.by_key.range::<str, _>((Bound::Unbounded, Bound::Included(text))).next_back()
        };
        while let Some((key, registered)) = below(text) {
            let mut shared = key.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
            if shared == key.len() {
                keys.push((key.as_str(), registered));
                shared -= 1;
            }
            text = &text[..text.floor_char_boundary(shared)];
        }
        keys
    }

    /// A value whose start is all that a `…` at `cut` has left of it.
    fn cut_short(&self, folded: &Folded, cut: usize) -> Option<Mention<'_>> {
        let starts = cut.saturating_sub(CUT_VALUE.end)..(cut + 1).saturating_sub(CUT_VALUE.start);
        starts.filter(|&at| folded.opens_at(at)).find_map(|at| {
            let part = &folded.text[at..cut];
            let keys = self.by_key.range::<str, _>((Bound::Excluded(part), Bound::Unbounded));
            let mut keys = keys.map(|(key, _)| key).take_while(|key| key.starts_with(part));
            keys.find_map(|key| self.part_of(key, folded, at..cut))
        })
    }

    /// A name whose end is all that follows a `…`.
    fn resumed(&self, folded: &Folded, from: usize) -> Option<Mention<'_>> {
        let ends = from + CUT_VALUE.start..=folded.text.len().min(from + CUT_VALUE.end);
        let ends =
            ends.rev().filter(|&end| folded.text.is_char_boundary(end) && folded.closes_at(end));
        ends.into_iter().find_map(|end| {
            let part: String = folded.text[from..end].chars().rev().collect();
            let endings =
                self.endings.range::<str, _>((Bound::Excluded(part.as_str()), Bound::Unbounded));
            let mut endings = endings.take_while(|ending| ending.starts_with(&part));
            endings.find_map(|ending| {
                self.part_of(&ending.chars().rev().collect::<String>(), folded, from..end)
            })
        })
    }

    /// Any part of a listed name counts. Found values are many, so half of one must be there.
    fn part_of(&self, key: &str, folded: &Folded, part: Range<usize>) -> Option<Mention<'_>> {
        let (key, Registered { known, .. }) = self.by_key.get_key_value(key)?;
        let is_enough = known.kind == Kind::Name || part.len() > 3 && 2 * part.len() >= key.len();
        let is_several = folded.text[part.clone()].chars().nth(1).is_some();
        (is_enough && is_several).then(|| Mention { span: folded.origin(part), key, known })
    }
}

/// With the marks that open and close `value` but are not searched for, as in `(415) 555-0132`.
fn with_edges(text: &str, span: Range<usize>, value: &str) -> Range<usize> {
    let is_mark =
        |c: char| !c.is_alphanumeric() && Folded::key(c.encode_utf8(&mut [0; 4])).is_empty();
    let opening = &value[..value.len() - value.trim_start_matches(is_mark).len()];
    let closing = &value[value.trim_end_matches(is_mark).len()..];
    let start = text[..span.start].strip_suffix(opening).map_or(span.start, str::len);
    start..span.end + if text[span.end..].starts_with(closing) { closing.len() } else { 0 }
}

/// The word and the bit in `openings` for a key that opens as `text` does.
fn opening(text: &str) -> (usize, u64) {
    let mut bytes = text.bytes().map(usize::from);
    let pair = bytes.next().unwrap_or(0) << 8 | bytes.next().unwrap_or(0);
    (pair >> 6, 1 << (pair & 63))
}
