//! Takes out the headings and notes that stand in the margin beside a paragraph, where reading
//! across the page would put their words in the middle of its sentences.

use std::ops::Range;

use proviso_text::{ends_statement, is_wide};

use super::hyphens::append;
use super::lines::{self, Line, Word};
use super::paragraphs::dangles;
use super::rules::Rules;
use super::{median, quantile};
use crate::blocks::is_only_label;

/// The least white between the margin's words and the text's.
const GAP: f32 = 0.8;
const NARROWEST_PROSE: f32 = 18.0;
const WIDEST_NOTE: f32 = 13.0;

pub struct SideNote {
    pub text: String,
    /// The baseline of the first line of its paragraph.
    pub y: f32,
}

/// A line, as its words in the margin and the rest.
struct Split<'a> {
    at: usize,
    side: &'a [Word],
    body: &'a [Word],
}

pub fn take(lines: &mut Vec<Line>, rules: &Rules) -> Vec<SideNote> {
    let mut notes = Vec::new();
    for left in [true, false] {
        let Some(prose) = prose(lines) else { break };
        let splits: Vec<Split> =
            (0..lines.len()).map(|at| split(lines, at, &prose, left, rules)).collect();
        if splits.iter().all(|it| it.side.is_empty()) {
            continue;
        }
        let mut cuts = Vec::new();
        for paragraph in paragraphs(&splits, &prose) {
            let beside = || paragraph.iter().filter(|it| !it.side.is_empty());
            let Some(first) = paragraph.iter().find_map(|it| it.body.first()) else { continue };
            let differs = |it: &Split| is_other_size(&it.side[0], first);
            let interrupts = |it: &Split| it.side[0].y > first.y + 0.3 * first.size;
            let is_wrapped = paragraph.iter().filter(|it| !it.body.is_empty()).count() > 1;
            // On the right, one line in the text's own size is a price or a date for the paragraph.
            let is_note = match left {
                true => beside().any(|it| interrupts(it) || differs(it)),
                false => beside().any(differs) || beside().count() > 1,
            };
            let start = paragraph
                .iter()
                .filter_map(|it| it.body.first())
                .map(|it| it.x0)
                .fold(f32::MAX, f32::min);
            let is_outside = !left || beside().flat_map(|it| it.side).all(|it| it.x1 < start);
            if is_wrapped && is_note && is_outside {
                let mut text = String::new();
                beside().for_each(|it| append(&mut text, &lines::text(it.side)));
                notes.push(SideNote { text, y: first.y });
                cuts.extend(beside().map(|it| (it.at, it.side.len())));
            }
        }
        for (at, count) in cuts {
            let words = &mut lines[at].words;
            words.drain(if left { 0..count } else { words.len() - count..words.len() });
            lines[at].settle();
        }
        lines.retain(|line| !line.words.is_empty());
    }
    notes
}

fn is_other_size(a: &Word, b: &Word) -> bool {
    (a.size / b.size - 1.0).abs() > 0.08
}

/// Where the page's long lines start and end.
fn prose(lines: &[Line]) -> Option<Range<f32>> {
    let runs = lines.iter().flat_map(|line| line.runs(GAP));
    let long: Vec<&[Word]> = runs
        .filter(|run| run[run.len() - 1].x1 - run[0].x0 > NARROWEST_PROSE * run[0].size)
        .collect();
    Some(
        median(long.iter().map(|run| run[0].x0))?
            ..quantile(long.iter().map(|run| run[run.len() - 1].x1), 1.0)?,
    )
}

fn split<'a>(
    lines: &'a [Line],
    at: usize,
    prose: &Range<f32>,
    left: bool,
    rules: &Rules,
) -> Split<'a> {
    let line = &lines[at];
    let mut runs = line.runs(GAP);
    let side = if left { runs.next() } else { runs.last() }.unwrap_or_default();
    let is_note = |(first, last): (&Word, &Word)| {
        let outside = if left { prose.start - last.x1 } else { first.x0 - prose.end };
        outside > 0.4 * first.size && last.x1 - first.x0 < WIDEST_NOTE * first.size && {
            let text = lines::text(side);
            text.chars().filter(|c| c.is_alphabetic()).count() > 1
                && !is_only_label(&text)
                && rules.band(line).is_none()
        }
    };
    let count = if side.first().zip(side.last()).is_some_and(is_note) { side.len() } else { 0 };
    let (before, after) = line.words.split_at(if left { count } else { line.words.len() - count });
    if left {
        Split { at, side: before, body: after }
    } else {
        Split { at, side: after, body: before }
    }
}

/// Stretches of lines in which each goes on from the one above, with the margin's lines among them.
fn paragraphs<'a>(splits: &'a [Split<'a>], prose: &Range<f32>) -> Vec<&'a [Split<'a>]> {
    let (mut found, mut start) = (Vec::new(), 0);
    let mut above: Option<usize> = None;
    for (n, line) in splits.iter().enumerate().filter(|(_, it)| !it.body.is_empty()) {
        if !above.is_some_and(|above| continues(&splits[start..=n], above - start, prose)) {
            // The margin's lines just above this one, or just below the last, hang on to them.
            let between = above.map_or(0, |above| above + 1)..n;
            let hangs = |at: usize, on: usize| {
                let (word, other) = (splits[at].side.first(), splits[on].side.first());
                word.zip(other)
                    .is_some_and(|(a, b)| (a.y - b.y).abs() < 1.5 * a.size && !is_other_size(a, b))
            };
            let end = between.clone().find(|&at| at == 0 || !hangs(at, at - 1)).unwrap_or(n);
            found.push(&splits[start..end]);
            let is_level =
                |at: &usize| line.body[0].y - splits[*at].side[0].y < 0.9 * line.body[0].size;
            start = (end..n).find(is_level).unwrap_or(n);
        }
        above = Some(n);
    }
    let trailing = |&at: &usize| {
        splits[at - 1].side.first().is_none_or(|it| splits[at].side[0].y - it.y > 1.5 * it.size)
    };
    let end = above
        .map_or(start, |above| (above + 1..splits.len()).find(trailing).unwrap_or(splits.len()));
    found.push(&splits[start..end]);
    found
}

/// Whether the last of `lines` goes on with the sentence of the one at `above`.
fn continues(lines: &[Split], above: usize, prose: &Range<f32>) -> bool {
    let (line, before) = (&lines[lines.len() - 1], lines[above].body);
    let (end, next) = (&before[before.len() - 1], &line.body[0]);
    let step = (next.y - end.y) / next.size.min(end.size);
    // Further apart, what lies between them is a short line of the text itself.
    let near = step < if above + 2 < lines.len() { 2.0 } else { 2.6 };
    let is_one_run =
        |words: &[Word]| words.windows(2).skip(1).all(|it| it[1].x0 - it[0].x1 < 2.0 * end.size);
    let slack = (prose.end - end.x1) / (prose.end - prose.start);
    // A row of dots in a table of contents is long too.
    let is_worded =
        before.iter().flat_map(|it| it.text.chars()).filter(|c| c.is_alphabetic()).nth(8).is_some();
    if !near || slack > 0.3 || !is_worded || !is_one_run(before) || !is_one_run(line.body) {
        return false;
    }
    let note_goes_on = line.side.first().is_none_or(|it| {
        it.text.starts_with(char::is_lowercase) || is_other_size(it, next) && step < 1.45
    });
    if ends_statement(&end.text) {
        return step < 1.45 && slack < 0.1 && note_goes_on && !line.side.is_empty();
    }
    next.text.starts_with(char::is_lowercase)
        || dangles(&end.text)
        || note_goes_on
        // Two rows of a table seldom both fill their cell.
        || slack < 0.1 && prose.end - line.body[line.body.len() - 1].x1 < 0.1 * (prose.end - prose.start) && step < 1.7
        || next.text.starts_with(is_wide) && prose.end - end.x1 < 1.5 * end.size && (above > 0 || ends_statement(&line.body[line.body.len() - 1].text))
}
