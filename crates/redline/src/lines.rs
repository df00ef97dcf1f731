//! Which lines of a passage were reworded, removed or added.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices, capture_diff_slices_by_key};

use crate::words::tokens;

/// The share of their words that two lines need in common to be one that was reworded.
const ALIKE: f32 = 0.3;
/// Old lines times new ones: about the most that are all tried against each other.
const MOST_PAIRS: usize = 10_000;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Reword(usize, usize),
    Remove(usize),
    Add(usize),
}

/// The lines of `span` that are not blank, without the space around them.
pub fn within(text: &str, span: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let lines = text[span.clone()].split('\n').scan(span.start, |at, line| {
        let start =
            std::mem::replace(at, *at + line.len() + 1) + line.len() - line.trim_start().len();
        Some(start..start + line.trim().len())
    });
    lines.filter(|line| !line.is_empty())
}

/// `span`, widened to whole lines.
pub fn around(text: &str, span: Range<usize>) -> Range<usize> {
    let start = text[..span.start].rfind('\n').map_or(0, |at| at + 1);
    start..text[span.end..].find('\n').map_or(text.len(), |at| span.end + at)
}

/// In order, and with every line of both in it.
pub fn align(old: &[&str], new: &[&str]) -> Vec<Step> {
    let mut steps = Vec::new();
    for op in capture_diff_slices(Algorithm::Patience, old, new) {
        let (tag, olds, news) = op.as_tag_tuple();
        if tag == DiffTag::Equal || (olds.len(), news.len()) == (1, 1) {
            steps.extend(olds.zip(news).map(|(a, b)| Step::Reword(a, b)));
        } else if olds.len() * news.len() <= MOST_PAIRS {
            steps.extend(in_pieces(old, new, olds, news));
        } else {
            steps.extend(by_own_words(old, new, olds, news));
        }
    }
    steps
}

/// For a long list in which every line changed: lines are paired by a word that only they have,
/// such as an item's code.
fn by_own_words(old: &[&str], new: &[&str], olds: Range<usize>, news: Range<usize>) -> Vec<Step> {
    let sides = [&old[olds.clone()], &new[news.clone()]];
    let mut counts: HashMap<&str, [u32; 2]> = HashMap::new();
    for (side, lines) in sides.iter().enumerate() {
        let words = lines.iter().flat_map(|line| tokens(line).map(|token| &line[token]));
        words.for_each(|word| counts.entry(word).or_default()[side] += 1);
    }
    let [old_keys, new_keys] = sides.map(|lines| {
        let key = |(at, line): (usize, &&str)| {
            let own = tokens(line).map(|token| &line[token]).find(|word| counts[word] == [1, 1]);
            Some((at, own?.to_owned()))
        };
        Vec::from_iter(lines.iter().enumerate().filter_map(key))
    });
    let ops =
        capture_diff_slices_by_key(Algorithm::Patience, &old_keys, &new_keys, |it| it.1.clone());
    let pairs = ops
        .iter()
        .filter(|op| op.tag() == DiffTag::Equal)
        .flat_map(|op| op.old_range().zip(op.new_range()));
    let (mut steps, mut from) = (Vec::new(), (olds.start, news.start));
    for (a, b) in pairs.map(|(a, b)| (olds.start + old_keys[a].0, news.start + new_keys[b].0)) {
        steps.extend(in_pieces(old, new, from.0..a, from.1..b));
        steps.push(Step::Reword(a, b));
        from = (a + 1, b + 1);
    }
    steps.extend(in_pieces(old, new, from.0..olds.end, from.1..news.end));
    steps
}

/// The most alike lines, sought in like shares of each side so that the time grows with the length.
fn in_pieces(old: &[&str], new: &[&str], olds: Range<usize>, news: Range<usize>) -> Vec<Step> {
    let pieces = (olds.len() * news.len()).div_ceil(MOST_PAIRS).isqrt().max(1);
    let share = |all: &Range<usize>, nth: usize| {
        all.start + all.len() * nth / pieces..all.start + all.len() * (nth + 1) / pieces
    };
    let piece = |nth| {
        let (olds, news) = (share(&olds, nth), share(&news, nth));
        most_alike(&old[olds.clone()], &new[news.clone()], olds.start, news.start)
    };
    (0..pieces).flat_map(piece).collect()
}

/// The pairs, never crosswise, that share the most words in all.
fn most_alike(old: &[&str], new: &[&str], first_old: usize, first_new: usize) -> Vec<Step> {
    fn words<'a>(lines: &[&'a str]) -> Vec<HashSet<&'a str>> {
        lines.iter().map(|line| tokens(line).map(|token| &line[token]).collect()).collect()
    }
    let (old, new) = (words(old), words(new));
    let mut best = vec![vec![0.0_f32; new.len() + 1]; old.len() + 1];
    for (a, olds) in old.iter().enumerate().rev() {
        for (b, news) in new.iter().enumerate().rev() {
            let share =
                2.0 * olds.intersection(news).count() as f32 / (olds.len() + news.len()) as f32;
            let paired = if share >= ALIKE { share + best[a + 1][b + 1] } else { 0.0 };
            best[a][b] = paired.max(best[a + 1][b]).max(best[a][b + 1]);
        }
    }
    let (mut steps, mut a, mut b) = (Vec::new(), 0, 0);
    while a < old.len() || b < new.len() {
        if a < old.len() && best[a][b] <= best[a + 1][b] {
            steps.push(Step::Remove(first_old + a));
            a += 1;
        } else if best[a][b] <= best[a][b + 1] {
            steps.push(Step::Add(first_new + b));
            b += 1;
        } else {
            steps.push(Step::Reword(first_old + a, first_new + b));
            (a, b) = (a + 1, b + 1);
        }
    }
    steps
}
