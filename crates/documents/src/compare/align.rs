//! Pairs each old paragraph with the new paragraph that it became: identical ones first, then those
//! alike enough to be the same paragraph wherever they stand, then neighbours that are somewhat alike.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use similar::{Algorithm, DiffOp, capture_diff_slices_by_key};

use super::version::Version;

/// The share of word pairs that two paragraphs need in common to be paired across the document.
const ALIKE_ANYWHERE: f32 = 0.5;
/// The share of words that they need when they stand in the same place.
const ALIKE_IN_PLACE: f32 = 0.45;
/// A word pair in more paragraphs than this says little about any of them.
const COMMON: usize = 40;
const MOST_CANDIDATES: usize = 8;
/// How many unpaired paragraphs beside a pair are tried against each other.
const NEIGHBOURS: usize = 24;

struct Pairing {
    /// For each old unit, its new one.
    forward: Vec<Option<usize>>,
    taken: Vec<bool>,
}

/// For each old unit, the new one that it became.
pub(super) fn pair_up(old: &Version, new: &Version) -> Vec<Option<usize>> {
    let mut pairing =
        Pairing { forward: vec![None; old.units.len()], taken: vec![false; new.units.len()] };
    pairing.identical(old, new);
    pairing.alike(old, new);
    pairing.neighbours(old, new);
    pairing.forward
}

impl Pairing {
    fn join(&mut self, from: usize, to: usize) {
        if self.forward[from].is_none() && !self.taken[to] {
            self.forward[from] = Some(to);
            self.taken[to] = true;
        }
    }

    fn identical(&mut self, old: &Version, new: &Version) {
        let shared = |version: &Version, other: &Version| {
            let known: HashSet<u64> = other.units.iter().map(|unit| unit.fingerprint).collect();
            let units = version.units.iter().map(|unit| unit.fingerprint).enumerate();
            units.filter(|(_, fingerprint)| known.contains(fingerprint)).collect::<Vec<_>>()
        };
        let (olds, news) = (shared(old, new), shared(new, old));
        for op in capture_diff_slices_by_key(Algorithm::Patience, &olds, &news, |unit| unit.1) {
            if let DiffOp::Equal { old_index, new_index, len } = op {
                (0..len).for_each(|i| self.join(olds[old_index + i].0, news[new_index + i].0));
            }
        }
    }

    fn alike(&mut self, old: &Version, new: &Version) {
        let free = (0..new.units.len()).filter(|&to| !self.taken[to]);
        let news: HashMap<usize, Vec<u64>> =
            free.clone().map(|to| (to, word_pairs(new, to))).collect();
        let mut holders: HashMap<u64, Vec<usize>> = HashMap::new();
        for to in free {
            news[&to].iter().for_each(|pair| holders.entry(*pair).or_default().push(to));
        }

        let mut scored = Vec::new();
        let mut expected = 0;
        for (from, partner) in self.forward.iter().enumerate() {
            expected = partner.unwrap_or(expected + 1);
            if partner.is_some() {
                continue;
            }
            let pairs = word_pairs(old, from);
            let mut votes: Vec<usize> = pairs
                .iter()
                .filter_map(|pair| holders.get(pair))
                .filter(|units| units.len() <= COMMON)
                .flatten()
                .copied()
                .collect();
            votes.sort_unstable();
            let mut candidates: Vec<&[usize]> = votes.chunk_by(|a, b| a == b).collect();
            candidates.sort_by_key(|votes| (usize::MAX - votes.len(), votes[0].abs_diff(expected)));
            for to in candidates.iter().take(MOST_CANDIDATES).map(|votes| votes[0]) {
                let score = dice(&pairs, &news[&to]);
                if score >= ALIKE_ANYWHERE {
                    scored.push((score, to.abs_diff(expected), from, to));
                }
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        scored.into_iter().for_each(|(_, _, from, to)| self.join(from, to));
    }

    /// Tries the unpaired paragraphs that follow each pair, and those that precede it.
    fn neighbours(&mut self, old: &Version, new: &Version) {
        let (old_end, new_end) = (old.units.len(), new.units.len());
        let (mut from, mut to) = (0, 0);
        loop {
            let olds = (from..old_end)
                .take(NEIGHBOURS)
                .take_while(|&at| self.forward[at].is_none())
                .count();
            let news = (to..new_end).take(NEIGHBOURS).take_while(|&at| !self.taken[at]).count();
            self.in_place(old, new, from..from + olds, to..to + news);
            let Some((at, partner)) = (from..old_end).find_map(|at| Some((at, self.forward[at]?)))
            else {
                break;
            };
            (from, to) = (at + 1, partner + 1);
        }
        let (mut from, mut to) = (old_end, new_end);
        loop {
            let olds = (0..from)
                .rev()
                .take(NEIGHBOURS)
                .take_while(|&at| self.forward[at].is_none())
                .count();
            let news = (0..to).rev().take(NEIGHBOURS).take_while(|&at| !self.taken[at]).count();
            self.in_place(old, new, from - olds..from, to - news..to);
            let Some(pair) = (0..from).rev().find_map(|at| Some((at, self.forward[at]?))) else {
                break;
            };
            (from, to) = pair;
        }
    }

    /// Pairs the most alike first, and never crosswise.
    fn in_place(&mut self, old: &Version, new: &Version, olds: Range<usize>, news: Range<usize>) {
        if olds.is_empty() || news.is_empty() {
            return;
        }
        if (olds.len(), news.len()) == (1, 1)
            && old.is_only_heading(olds.start)
            && new.is_only_heading(news.start)
        {
            return self.join(olds.start, news.start);
        }
        let profile =
            |version: &Version, unit| (unit, set(version.words(unit)), word_pairs(version, unit));
        let news: Vec<_> = news.map(|to| profile(new, to)).collect();
        let mut scored = Vec::new();
        for (from, words, pairs) in olds.map(|from| profile(old, from)) {
            for (to, new_words, new_pairs) in &news {
                let same_heading = old
                    .heading(from)
                    .zip(new.heading(*to))
                    .is_some_and(|(a, b)| a.eq_ignore_ascii_case(b));
                // One is a piece of the other: a paragraph that was split, or joined to the next.
                let common = overlap(&pairs, new_pairs);
                let part = common >= 3 && common * 10 >= pairs.len().min(new_pairs.len()) * 7;
                let score = dice(&words, new_words);
                if score >= ALIKE_IN_PLACE || same_heading || part {
                    scored.push((score + f32::from(same_heading), from, *to));
                }
            }
        }
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut accepted = BTreeMap::new();
        for (_, from, to) in scored {
            let after_earlier = accepted
                .range(..=from)
                .next_back()
                .is_none_or(|(at, earlier)| *at < from && *earlier < to);
            if after_earlier && accepted.range(from..).next().is_none_or(|(_, later)| to < *later) {
                accepted.insert(from, to);
                self.join(from, to);
            }
        }
    }
}

fn set(items: impl Iterator<Item = u64>) -> Vec<u64> {
    let mut items: Vec<u64> = items.collect();
    items.sort_unstable();
    items.dedup();
    items
}

/// Each word with the one before it. The first word stands alone, so one word makes a set too.
fn word_pairs(version: &Version, unit: usize) -> Vec<u64> {
    set(version
        .words(unit)
        .scan(0u64, |before, word| Some(std::mem::replace(before, word).rotate_left(17) ^ word)))
}

fn overlap(a: &[u64], b: &[u64]) -> usize {
    let (few, many) = if a.len() < b.len() { (a, b) } else { (b, a) };
    few.iter().filter(|item| many.binary_search(item).is_ok()).count()
}

fn dice(a: &[u64], b: &[u64]) -> f32 {
    2.0 * overlap(a, b) as f32 / (a.len() + b.len()).max(1) as f32
}
