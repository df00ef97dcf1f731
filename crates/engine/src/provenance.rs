//! Which words of a turn came from documents, so that they can be withheld once those change.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::library::Open;

/// A name that a document uses more often is a party or a defined term.
const RARE: usize = 4;

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Provenance {
    /// The hashes of the documents that the turn was given or quotes.
    pub documents: Vec<String>,
    pub in_question: Vec<Borrowed>,
    pub in_answer: Vec<Borrowed>,
    /// What the answer cited, or else the best passages it was given: where a follow-up starts.
    pub focus: Vec<(String, Range<usize>)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Borrowed {
    pub span: Range<usize>,
    pub reference: String,
}

impl Provenance {
    pub fn is_stale(&self, documents: &[Open]) -> bool {
        self.documents.iter().any(|hash| !documents.iter().any(|open| open.hash() == hash))
    }

    pub fn add_document(&mut self, hash: &str) {
        if !self.documents.iter().any(|known| known == hash) {
            self.documents.push(hash.to_owned());
        }
    }

    /// Runs of `text` that are copied from a document, marked as quotes or not, and phrases in
    /// quotation marks that are too short to be citations.
    pub fn trace<'a>(
        &mut self,
        text: &str,
        documents: impl Iterator<Item = &'a Open>,
    ) -> Vec<Borrowed> {
        static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r#"["“「]([^"“”「」\n]{2,80})["”」]"#).expect("a valid pattern")
        });
        let mut borrowed = Vec::new();
        for open in documents {
            let phrases = QUOTED.captures_iter(text).filter_map(|quoted| {
                Some((quoted.get(0)?.range(), open.quotes().find(&quoted[1]).into_iter().next()?))
            });
            for (span, place) in open.quotes().copied(text).into_iter().chain(phrases) {
                borrowed.push(Borrowed { span, reference: open.reference(place.start) });
                self.add_document(open.hash());
            }
        }
        borrowed
    }
}

/// The figures and rare names that an answer repeats from a document in its own words, as in "so
/// the cap is 120,000". Those in the question are the user's.
pub(crate) fn values_from(open: &Open, question: &str, answer: &str) -> Vec<Borrowed> {
    static VALUE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(concat!(
            r"(?<cited>(?:(?i-u:clause|section|article|page|p\.) ?|[§第])[0-9一二三四五六七八九十百.]+)|",
            r"[0-9]+(?:[,.][0-9]+)*|[零一二两三四五六七八九十百千万亿]{2,}|[a-z,] (?<name>[A-Z][a-z]{2,})|",
            r"(?-u:\b)(?:ten|twelve|fifteen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)(?-u:\b)",
        ))
        .expect("a valid pattern")
    });
    let values = |text| {
        let found = VALUE.captures_iter(text).filter(|found| found.name("cited").is_none());
        found.map(|found| found.name("name").unwrap_or(found.get_match()))
    };
    let key = |value: regex::Match| value.as_str().replace(',', "");
    let mut places: HashMap<String, Vec<usize>> = values(answer)
        .filter(|it| !question.contains(it.as_str()))
        .map(|it| (key(it), Vec::new()))
        .collect();
    if places.is_empty() {
        return Vec::new();
    }
    for value in values(&open.document().text) {
        places.entry(key(value)).and_modify(|places| places.push(value.start()));
    }
    let borrowed = values(answer).filter_map(|value| {
        let places = places.get(&key(value))?;
        let is_common_name = value.as_str().starts_with(char::is_uppercase) && places.len() > RARE;
        let reference = match places[..] {
            [] => return None,
            [only] => open.reference(only),
            _ => open.label.clone(),
        };
        (!is_common_name).then_some(Borrowed { span: value.range(), reference })
    });
    borrowed.collect()
}

/// `text` with each borrowed span replaced by where it came from.
pub(crate) fn with_references(text: &str, borrowed: &[Borrowed]) -> String {
    let mut borrowed: Vec<_> = borrowed.iter().collect();
    borrowed.sort_by_key(|borrowed| (borrowed.span.start, std::cmp::Reverse(borrowed.span.end)));
    let (mut result, mut done) = (String::new(), 0);
    for Borrowed { span, reference } in borrowed {
        if let Some(between) = text.get(done..span.start) {
            result.push_str(&format!("{between}[see {reference}]"));
        }
        done = done.max(span.end);
    }
    result + text.get(done..).unwrap_or_default()
}
