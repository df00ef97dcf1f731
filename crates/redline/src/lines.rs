//! Which lines of a passage were reworded, removed or added.

use std::collections::HashSet;
use std::ops::Range;

use proviso_documents::without_comments;
use proviso_text::is_invisible;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::words::tokens;

/// The share of their words that two lines need in common to be one that was reworded.
const ALIKE: f32 = 0.3;
/// Old lines times new ones. Past it, all are removed and added.
const MOST_PAIRS: usize = 250_000;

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

/// New wording as the reader would give it back.
pub fn tidy(text: &str) -> Vec<String> {
    let is_unseen = |c: char| is_invisible(c) || c.is_control() && !c.is_whitespace();
    let text = without_comments(text).replace(is_unseen, "");
    let lines =
        text.split(['\n', '\r']).map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect()
}

/// In order, and with every line of both in it.
pub fn align(old: &[&str], new: &[&str]) -> Vec<Step> {
    let mut steps = Vec::new();
    for op in capture_diff_slices(Algorithm::Patience, old, new) {
        let (tag, olds, news) = op.as_tag_tuple();
        if tag == DiffTag::Equal || (olds.len(), news.len()) == (1, 1) {
            steps.extend(olds.zip(news).map(|(a, b)| Step::Reword(a, b)));
        } else if olds.len() * news.len() > MOST_PAIRS {
            steps.extend(olds.map(Step::Remove).chain(news.map(Step::Add)));
        } else {
            steps.extend(most_alike(
                &old[olds.clone()],
                &new[news.clone()],
                olds.start,
                news.start,
            ));
        }
    }
    steps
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
