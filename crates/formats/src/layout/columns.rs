//! Splits a page into flows: stretches of lines that are read top to bottom.

use std::collections::BTreeMap;
use std::ops::Range;

use proviso_documents::Marker;

use super::lines::{self, Line, Word};
use super::rules::Rules;
use super::{median, quantile};

const GUTTER: f32 = 0.7;
const NARROWEST_COLUMN: f32 = 9.0;
const FEWEST_LINES: usize = 4;
const MOST_SPLITS: u32 = 12;

/// In reading order.
pub fn flows(lines: Vec<Line>, rules: &Rules) -> Vec<Vec<Line>> {
    let mut flows = Vec::new();
    split(lines, rules, MOST_SPLITS, &mut flows);
    flows
}

fn split(mut lines: Vec<Line>, rules: &Rules, depth: u32, flows: &mut Vec<Vec<Line>>) {
    let Some((x, range)) = find_gutter(&lines, rules).filter(|_| depth > 0) else {
        flows.extend((!lines.is_empty()).then_some(lines));
        return;
    };
    let below = lines.split_off(range.end);
    let mut parts = vec![below];
    for start in row_starts(&lines[range.start..], x, rules).into_iter().rev() {
        let words = lines.drain(range.start + start..).flat_map(|line| line.words);
        let (left, right) = words.partition(|word| word.x0 < x);
        parts.extend([lines::gather(right), lines::gather(left)]);
    }
    for part in [lines].into_iter().chain(parts.into_iter().rev()) {
        split(part, rules, depth - 1, flows);
    }
}

/// Two columns of prose may be a table, such as what is covered beside what is not, and then each
/// row is read across. A row starts under a rule through both columns, or where both start afresh
/// after one of them has waited for the other. The first line always starts one.
fn row_starts(lines: &[Line], x: f32, rules: &Rules) -> Vec<usize> {
    let sides = |line: &Line| [line.x0() < x, line.words.iter().any(|word| word.x0 >= x)];
    let (mut ruled, mut aligned, mut last) = (Vec::new(), Vec::new(), [None; 2]);
    for (at, line) in lines.iter().enumerate() {
        if let [Some(left), Some(right)] = last {
            let (em, above) = (line.size, lines[at - 1].y);
            let is_ruled = rules.parts(above..line.y - 0.3 * em, &(x - 3.0 * em..x + em));
            let has_waited = f32::abs(left - right) > 2.0 * em && line.y - above > 1.6 * em;
            ruled.extend(is_ruled.then_some(at));
            aligned.extend((has_waited && sides(line) == [true; 2]).then_some(at));
        }
        for (last, _) in last.iter_mut().zip(sides(line)).filter(|(_, has_words)| *has_words) {
            *last = Some(line.y);
        }
    }
    // One such place can be chance, in true columns.
    let most = if ruled.len() >= aligned.len() { ruled } else { aligned };
    [0].into_iter().chain(if most.len() > 1 { most } else { Vec::new() }).collect()
}

/// The leftmost strip of white with prose on both sides, and the lines that it runs past.
fn find_gutter(lines: &[Line], rules: &Rules) -> Option<(f32, Range<usize>)> {
    let em = median(lines.iter().map(|line| line.size))?;
    let margin = lines.iter().map(Line::x0).reduce(f32::min)?;
    let mut starts: BTreeMap<i32, usize> = BTreeMap::new();
    for run in lines.iter().flat_map(|line| line.runs(GUTTER)) {
        if run[0].x0 > margin + NARROWEST_COLUMN * em {
            *starts.entry((run[0].x0 / 3.0) as i32).or_default() += 1;
        }
    }
    starts.into_iter().filter(|&(_, count)| count >= 3).find_map(|(bucket, _)| {
        let x = bucket as f32 * 3.0 - 0.15 * em;
        let crosses = |word: &Word| word.x0 < x && word.x1 > x - 0.3 * em;
        let open: Vec<bool> = lines
            .iter()
            .map(|line| !line.words.iter().any(crosses) && rules.band(line).is_none())
            .collect();
        let mut start = 0;
        open.chunk_by(|a, b| a == b).find_map(|stretch| {
            let range = start..start + stretch.len();
            start = range.end;
            let range = Some(range).filter(|_| stretch[0]).map(|it| trimmed(lines, it, x, em))?;
            let lines = &lines[range.clone()];
            (are_columns(lines, x, em) && !is_form(lines, x, rules)).then_some((x, range))
        })
    })
}

/// Without the one-sided lines well above the columns' start, which end the text before them.
fn trimmed(lines: &[Line], range: Range<usize>, x: f32, em: f32) -> Range<usize> {
    let stretch = &lines[range.clone()];
    let first_right = stretch.iter().position(|line| line.x1() > x).unwrap_or(0);
    let set_apart = |&n: &usize| stretch[n].y - stretch[n - 1].y > 2.0 * em;
    range.start + (1..=first_right).rfind(set_apart).unwrap_or(0)..range.end
}

/// Tables have gutters too, but their cells seldom fill the column line after line.
fn are_columns(lines: &[Line], x: f32, em: f32) -> bool {
    let (mut left, mut right) = (Vec::new(), Vec::new());
    let (mut gutters, mut spaces, mut phrases) = (Vec::new(), Vec::new(), Vec::new());
    for line in lines {
        let (before, after) = line.words.split_at(line.words.partition_point(|word| word.x0 < x));
        gutters.extend(before.last().zip(after.first()).map(|(a, b)| b.x0 - a.x1));
        spaces.extend(line.words.windows(2).map(|pair| pair[1].x0 - pair[0].x1));
        let tight = |words: &[Word]| {
            words.chunk_by(|a, b| b.x0 - a.x1 < em).map(|it| width(&extent(it))).reduce(f32::max)
        };
        phrases.extend(tight(before).zip(tight(after)).map(|(a, b)| a.min(b)));
        let near = |a: &Word, b: &Word| b.x0 - a.x1 <= 2.0 * em;
        left.extend(before.chunk_by(near).next_back().map(extent));
        right.extend(
            after.chunk_by(near).map(extent).take(2).max_by(|a, b| width(a).total_cmp(&width(b))),
        );
    }
    let typical = |side: &[Range<f32>]| median(side.iter().map(width)).unwrap_or(0.0);
    let reach = left.iter().map(|run| run.end).fold(f32::MIN, f32::max);
    let full = left.iter().filter(|run| reach - run.end < 0.25 * width(run)).count();
    let rows = lines.windows(2).filter(|pair| pair[1].y - pair[0].y > 1.9 * em).count();
    // In typewritten text, the spaces of several lines may happen to fall one under another.
    let is_space = |gutter: f32| {
        gutter < GUTTER * em || gutter < (1.3 * median(spaces).unwrap_or(0.0)).min(1.5 * em)
    };
    full >= FEWEST_LINES
        // Narrow cells side by side may be as wide as a column.
        && quantile(phrases, 0.75).is_none_or(|widest| widest > 0.7 * NARROWEST_COLUMN * em)
        && !median(gutters).is_some_and(is_space)
        && full * 2 >= left.len()
        && right.len() >= 3
        && typical(&left).min(typical(&right)) >= NARROWEST_COLUMN * em
        && typical(&left) > 0.3 * typical(&right)
        && rows * 4 < lines.len() * 3
}

/// Whether the left side holds labels, and the right side a value for each.
fn is_form(lines: &[Line], x: f32, rules: &Rules) -> bool {
    let sides = lines
        .iter()
        .map(|line| line.words.split_at(line.words.partition_point(|word| word.x0 < x)));
    let rows: Vec<_> =
        sides.filter(|(left, right)| !left.is_empty() && !right.is_empty()).collect();
    let is_numbered = |words: &[Word]| Marker::parse(&lines::text(words)).is_some();
    let is_pair = |(label, value): &&(&[Word], &[Word])| {
        let end = &label[label.len() - 1];
        end.text.ends_with([':', '：', '为', '為', '_'])
            || value[0].in_blank
            || value[0].text.starts_with(['_', '＿'])
            || is_numbered(label) && !is_numbered(value)
            || rules.underlines(&value[0]) && !rules.underlines(end)
    };
    rows.iter().filter(is_pair).count() * 3 > rows.len() * 2 && rows.len() * 2 > lines.len()
}

fn extent(words: &[Word]) -> Range<f32> {
    words[0].x0..words[words.len() - 1].x1
}

fn width(extent: &Range<f32>) -> f32 {
    extent.end - extent.start
}
