//! Tables in plain text, whose columns are parted by tabs or lined up with spaces.

use super::{Line, width};
use crate::tree::Marker;

/// In characters. A longer heading is a sentence after a tab.
const LONGEST_HEADING: usize = 40;

/// For each line that is a row of a table, its cells joined by ` | `.
pub(super) fn rows(lines: &[Line]) -> Vec<Option<String>> {
    let mut rows = vec![None; lines.len()];
    let mut at = 0;
    while let Some(line) = lines.get(at) {
        let headings = cells(line.text);
        let below = lines[at + 1..].iter().take_while(|line| line.gap <= 1);
        let body = below.map_while(|line| match is_rule(line.text) {
            true => Some(None),
            false => placed(line.text, &headings).map(Some),
        });
        let body: Vec<_> =
            if are_headings(line.text, &headings) { body.collect() } else { Vec::new() };
        let count = body.len();
        if body.iter().any(Option::is_some) {
            rows[at] = placed(line.text, &headings);
            rows.splice(at + 1..at + 1 + count, body);
        }
        at += 1 + count;
    }
    rows
}

/// Each with the column at which it starts.
fn cells(line: &str) -> Vec<(usize, &str)> {
    let is_tabbed = line.trim_start().contains('\t');
    let mut column = 0;
    let pieces = line.split(if is_tabbed { "\t" } else { "  " }).map(|piece| {
        let start = column + piece.len() - piece.trim_start_matches(' ').len();
        column += width(piece) + 2;
        (start, piece.trim())
    });
    pieces.filter(|(_, cell)| is_tabbed || !cell.is_empty()).collect()
}

/// Numbered clauses, contents and signature blocks line up too.
fn are_headings(line: &str, cells: &[(usize, &str)]) -> bool {
    let is_heading = |cell: &str| {
        cell.chars().count() <= LONGEST_HEADING
            && !cell.contains([':', '：', '_'])
            && !cell.contains("---")
    };
    let named = cells.iter().filter(|(_, cell)| cell.contains(char::is_alphabetic)).count();
    named > 1
        && cells.iter().all(|(_, cell)| is_heading(cell))
        && !line.contains(|c: char| c.is_ascii_digit())
        && Marker::parse(line.trim_start()).is_none()
}

fn is_rule(line: &str) -> bool {
    line.chars().all(|c| " \t-=+".contains(c))
}

/// The line as a row, if its cells stand under the headings. A blank cell keeps its place.
fn placed(line: &str, headings: &[(usize, &str)]) -> Option<String> {
    let own = cells(line);
    let mut row = vec![""; headings.len()];
    if own.len() < 2 || own.len() > headings.len() || line.contains([':', '：']) && own.len() == 2
    {
        return None;
    }
    // Tabs do not say which cell is missing.
    if line.contains('\t') && own.len() < headings.len() {
        return None;
    }
    let mut free = 0;
    for &(start, cell) in &own {
        let is_under = |&(from, heading): &(usize, &str)| {
            start < from + width(heading) && from < start + width(cell)
        };
        let column = if line.contains('\t') {
            free
        } else {
            free + headings[free..].iter().position(is_under)?
        };
        row[column] = cell;
        free = column + 1;
    }
    Some(row.join(" | ").trim_end().to_owned())
}
