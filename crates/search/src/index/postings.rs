//! An inverted index, and BM25 over several of them at once.

use crate::weights::Weights;
use crate::words::{Key, Token, pairs, singles};

/// An entry is the top of a key above the number of a text, so one sort builds the index.
const TEXT_MASK: u64 = (1 << 24) - 1;

pub(crate) struct Postings {
    /// Sorted, with one entry for each occurrence.
    entries: Vec<u64>,
    lengths: Vec<f32>,
    total_length: f32,
}

impl Postings {
    pub fn new(texts: impl Iterator<Item = Vec<Token>>) -> Postings {
        let (mut entries, mut lengths) = (Vec::new(), Vec::new());
        for (text, tokens) in (0..=TEXT_MASK).zip(texts) {
            let keys = singles(&tokens).chain(pairs(&tokens));
            entries.extend(keys.map(|(key, _)| key & !TEXT_MASK | text));
            lengths.push(tokens.len() as f32);
        }
        entries.sort_unstable();
        entries.shrink_to_fit();
        Postings { entries, total_length: lengths.iter().sum(), lengths }
    }

    pub fn occurrences(&self, key: Key) -> usize {
        self.between(key & !TEXT_MASK, key | TEXT_MASK).len()
    }

    /// The texts that hold every one of `keys`, and how often.
    fn holding(&self, keys: &[Key]) -> impl Iterator<Item = (usize, usize)> {
        let rarest = keys
            .iter()
            .map(|key| self.between(key & !TEXT_MASK, key | TEXT_MASK))
            .min_by_key(|run| run.len());
        rarest.unwrap_or_default().chunk_by(u64::eq).filter_map(move |run| {
            let text = run[0] & TEXT_MASK;
            let count = |key: &Key| match key & !TEXT_MASK | text {
                entry if entry == run[0] => run.len(),
                entry => self.between(entry, entry).len(),
            };
            keys.iter()
                .map(count)
                .min()
                .filter(|&count| count > 0)
                .map(|count| (text as usize, count))
        })
    }

    fn between(&self, first: u64, last: u64) -> &[u64] {
        let rest = &self.entries[self.entries.partition_point(|&entry| entry < first)..];
        &rest[..rest.partition_point(|&entry| entry <= last)]
    }
}

/// The texts of several indexes, numbered end to end and sharing their statistics.
pub(crate) struct Field<'a> {
    parts: Vec<&'a Postings>,
    pub len: usize,
    mean_length: f32,
    pub weights: &'a Weights,
}

impl<'a> Field<'a> {
    pub fn new(parts: impl IntoIterator<Item = &'a Postings>, weights: &'a Weights) -> Field<'a> {
        let parts: Vec<_> = parts.into_iter().collect();
        let len = parts.iter().map(|part| part.lengths.len()).sum();
        let total_length: f32 = parts.iter().map(|part| part.total_length).sum();
        Field { parts, len, mean_length: total_length / len as f32, weights }
    }

    /// The BM25 score of each text that holds the phrase made of `keys`.
    pub fn matches(&self, keys: &[Key]) -> Vec<(usize, f32)> {
        let Weights { saturation, length_penalty, .. } = *self.weights;
        let mut matches = Vec::new();
        let mut first = 0;
        for part in &self.parts {
            matches.extend(part.holding(keys).map(|(text, count)| {
                let length = part.lengths[text] / self.mean_length;
                let damping = saturation * (1.0 - length_penalty + length_penalty * length);
                (first + text, count as f32 * (saturation + 1.0) / (count as f32 + damping))
            }));
            first += part.lengths.len();
        }
        let rarity = ((self.len as f32 + 1.0) / (matches.len() as f32 + 0.5)).ln();
        matches.iter_mut().for_each(|(_, score)| *score *= rarity);
        matches
    }
}
