//! Finds table rows, by their borders or else by how their cells line up.

use std::ops::Range;

use super::hyphens::append;
use super::lines::{self, Line, Word};
use super::rules::Rules;
use super::{merged, quantile};
use crate::blocks::is_only_label;

/// The narrowest gap that parts two cells of a table without borders.
const CELL_GAP: f32 = 1.15;

pub type Row = Vec<String>;

/// The rows of the table that starts at line `start`, and how many lines they take.
pub fn at(lines: &[Line], start: usize, rules: &Rules) -> Option<(Vec<Row>, usize)> {
    bordered(lines, start, rules).or_else(|| aligned(&lines[start..], rules))
}

fn bordered(all: &[Line], start: usize, rules: &Rules) -> Option<(Vec<Row>, usize)> {
    let lines = &all[start..];
    let band = rules.band(lines.first()?)?;
    let inside = |line: &&Line| rules.band(line).is_some_and(|other| other.top == band.top);
    let taken = lines.iter().take_while(inside).count();
    let mut rows: Vec<Row> = Vec::new();
    for line in &lines[..taken] {
        let cells = cells(line, &band.edges);
        match rows.last_mut() {
            Some(row) if !stacks_figures(row, &cells) => extend(row, cells),
            _ => rows.push(cells),
        }
    }
    merged::in_band(&mut rows, all, start..start + taken, &band, rules);
    Some((rows, taken))
}

fn aligned(lines: &[Line], rules: &Rules) -> Option<(Vec<Row>, usize)> {
    let mut columns = spans(lines.first()?);
    if columns.len() < 2 {
        return None;
    }
    let (mut taken, mut lines_up) = (1, false);
    for (n, pair) in lines.windows(2).enumerate() {
        let (line, spans) = (&pair[1], spans(&pair[1]));
        let bridges = |span| columns.iter().filter(|column| overlap(column, span)).count() > 1;
        let near = (line.y - pair[0].y) / line.size < if spans.len() > 1 { 6.0 } else { 1.7 };
        if !near || spans.iter().any(bridges) || rules.band(line).is_some() {
            break;
        }
        // The blanks of a form leave gaps too, but not one under another.
        let under = |span| columns[1..].iter().any(|column| is_aligned(column, span, line.size));
        lines_up |= spans[1..].iter().any(under);
        if spans.len() > 1 || is_wrapped(line, &columns) {
            taken = n + 2;
        } else if n > taken + 1 {
            break;
        }
        columns.extend(spans);
        columns.sort_by(|a, b| a.start.total_cmp(&b.start));
        columns.dedup_by(|b, a| overlap(a, b).then(|| a.end = a.end.max(b.end)).is_some());
        if columns.len() < 2 || !lines_up && n > 8 {
            return None;
        }
    }
    let resumes_sentence = lines[0].runs(CELL_GAP).any(|run| run[0].text.starts_with([',', '，']));
    if !lines_up || resumes_sentence {
        return None;
    }
    let edges: Vec<f32> = columns[1..].iter().map(|column| column.start).collect();
    let mut rows: Vec<(f32, Row)> = Vec::new();
    for (n, line) in lines[..taken].iter().enumerate() {
        let cells = cells(line, &edges);
        let middle = line.y - 0.3 * line.size;
        let is_parted =
            |above: f32| columns.iter().any(|column| rules.parts(above..middle, column));
        let close = n > 0 && line.y - lines[n - 1].y < 1.45 * line.size;
        match rows.last_mut() {
            Some((above, row))
                if close
                    && !is_parted(*above)
                    && is_wrapped(line, &columns)
                    && !stacks_figures(row, &cells) =>
            {
                extend(row, cells);
            }
            _ => rows.push((middle, cells)),
        }
    }
    Some((merged::between_rules(rows, &columns, rules), taken))
}

/// Where a line's cells lie. A clause number, a bullet or a term being defined stays with its text.
fn spans(line: &Line) -> Vec<Range<f32>> {
    if line.runs(CELL_GAP).nth(1).is_none() {
        return vec![line.x0()..line.x1()];
    }
    // Justification widens every space of a line alike, and typists put two after a full stop.
    let gaps = line.words.windows(2).map(|pair| (pair[1].x0 - pair[0].x1) / line.size);
    let is_prose =
        line.words.iter().filter(|it| it.text.starts_with(char::is_lowercase)).count() > 3;
    let usual = quantile(gaps, 0.25).filter(|&gap| gap < if is_prose { 2.0 } else { 0.7 });
    let mut runs: Vec<&[Word]> = line.runs(CELL_GAP.max(3.2 * usual.unwrap_or(0.0))).collect();
    let leads = |run: &[Word]| {
        let text = lines::text(run);
        is_only_label(&text)
            || text.starts_with(['"', '“'])
            || !text.contains(char::is_alphanumeric)
    };
    if runs.len() > 1 && leads(runs[0]) {
        runs[1] = &line.words[..runs[0].len() + runs[1].len()];
        runs.remove(0);
    }
    let mut spans: Vec<Range<f32>> = Vec::new();
    let mut currency = None;
    for run in runs {
        let span = currency.take().unwrap_or(run[0].x0)..run[run.len() - 1].x1;
        match run {
            // Accounts set the currency sign at the far side of its cell.
            [sign]
                if ["$", "£", "€", "¥", "￥"].contains(&sign.text.as_str())
                    && !spans.is_empty() =>
            {
                currency = Some(span.start)
            }
            [sign] if sign.text == "%" && !spans.is_empty() => {
                spans.iter_mut().rev().take(1).for_each(|figure| figure.end = span.end);
            }
            _ => spans.push(span),
        }
    }
    spans
}

fn overlap(a: &Range<f32>, b: &Range<f32>) -> bool {
    a.start < b.end && b.start < a.end
}

/// By their left ends, their right ends or their middles.
fn is_aligned(a: &Range<f32>, b: &Range<f32>, em: f32) -> bool {
    let (left, right) = (a.start - b.start, a.end - b.end);
    [left, right, (left + right) / 2.0].iter().any(|offset| offset.abs() < 1.5 * em)
}

/// Whether the line holds only the rest of cells begun above.
fn is_wrapped(line: &Line, columns: &[Range<f32>]) -> bool {
    line.x0() >= columns[0].end || line.words[0].text.starts_with(char::is_lowercase)
}

pub fn cells(line: &Line, edges: &[f32]) -> Row {
    let column = |word: &Word| {
        let inside = word.x0 + (0.5 * (word.x1 - word.x0)).min(word.size);
        edges.partition_point(|&edge| edge <= inside)
    };
    let mut cells = vec![String::new(); edges.len() + 1];
    for words in line.words.chunk_by(|a, b| column(a) == column(b)) {
        append(&mut cells[column(&words[0])], &lines::text(words));
    }
    cells
}

/// A figure under a figure belongs to a new row: figures do not wrap.
fn stacks_figures(row: &Row, cells: &Row) -> bool {
    row.iter().zip(cells).any(|(above, below)| is_figure(above) && is_figure(below))
}

pub fn is_figure(cell: &str) -> bool {
    cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic)
}

fn extend(row: &mut Row, cells: Row) {
    row.iter_mut().zip(cells).for_each(|(cell, more)| append(cell, &more));
}
