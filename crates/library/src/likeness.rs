//! How alike two readings are: enough to tell a contract's next version from another contract,
//! even one that was made from the same template.

use std::collections::BTreeSet;

use proviso_documents::Document;
use proviso_store::record::Likeness;
use proviso_text::{DateOrder, dates, head};

/// A run is this many bytes: two English words, or three Chinese characters.
const RUN: usize = 9;
/// This many runs are kept, which puts a share within about 0.06 of the true one.
const SAMPLE: usize = 64;
/// A version shares at least this much with the one before. Unrelated contracts share under 0.2.
const LEAST_SHARED: f32 = 0.35;
/// The bytes in which a contract names its parties and its subject.
const OPENING: usize = 600;

/// A file that has just been read, to hold earlier readings against.
pub(crate) struct Candidate {
    pub likeness: Likeness,
    /// Its capitalised words, wherever they stand, since a cover page moves the opening.
    names: BTreeSet<u32>,
}

impl Candidate {
    pub fn of(document: &Document) -> Candidate {
        let text = &document.text;
        let mut runs: Vec<_> = letters(text).as_bytes().windows(RUN).map(hash).collect();
        runs.sort_unstable();
        runs.dedup();
        let days = dates(text, DateOrder::of(text)).into_iter().filter_map(|it| it.date.filled());
        let likeness = Likeness {
            runs: runs.into_iter().take(SAMPLE).collect(),
            parties: document
                .card
                .parties
                .iter()
                .map(|name| hash(letters(name).as_bytes()))
                .collect(),
            names: names(head(text, OPENING).trim_end_matches(|c: char| c.is_ascii_alphabetic())),
            dates: days.map(|day| hash(day.to_string().as_bytes())).take(SAMPLE).collect(),
        };
        Candidate { likeness, names: names(text) }
    }

    /// Much of the text is the same, no party has gone, and at most one name of the opening has.
    pub fn is_version_of(&self, earlier: &Likeness) -> bool {
        self.resembles(earlier)
            && earlier.parties.is_subset(&self.likeness.parties)
            && earlier.names.difference(&self.names).count() < 2
    }

    fn resembles(&self, earlier: &Likeness) -> bool {
        let (now, then) = (&self.likeness.runs, &earlier.runs);
        let sample: Vec<_> = now.union(then).take(SAMPLE).collect();
        let shared = sample.iter().filter(|run| now.contains(run) && then.contains(run)).count();
        shared as f32 >= LEAST_SHARED * sample.len() as f32
    }

    /// Next year's contract with the same party differs from this year's in little else.
    pub fn has_dates_of(&self, earlier: &Likeness) -> bool {
        earlier.dates.is_subset(&self.likeness.dates)
    }
}

fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn names(text: &str) -> BTreeSet<u32> {
    let words = text.split(|c: char| !c.is_alphabetic());
    let capitalised = words.filter(|word| word.starts_with(char::is_uppercase));
    capitalised.map(|word| hash(letters(word).as_bytes())).collect()
}

/// The hashes are stored, so this must never change.
fn hash(bytes: &[u8]) -> u32 {
    xxhash_rust::xxh3::xxh3_64(bytes) as u32
}
