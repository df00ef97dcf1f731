//! Cells that span several rows or columns, which show by the borders that are missing.

use std::ops::Range;

use super::hyphens::append;
use super::lines::{Line, Word};
use super::rules::{Band, Rules};
use super::tables::{Row, cells, is_figure};

/// A cell merged down several rows is repeated in each, so that a row can be quoted alone.
const LONGEST_REPEAT: usize = 200;

/// Completes the `rows` that the lines `own` of one bordered `band` gave.
pub fn in_band(rows: &mut [Row], lines: &[Line], own: Range<usize>, band: &Band, rules: &Rules) {
    for column in 0..=band.edges.len() {
        if let Some((text, first_line)) = tall_cell(lines, &own, band, column, rules) {
            for (n, row) in rows.iter_mut().enumerate() {
                let shown = text.len() <= LONGEST_REPEAT || own.contains(&first_line) && n == 0;
                row[column] = if shown { text.clone() } else { String::new() };
            }
        }
    }
    // Blanks after a wide cell keep the next one under its heading.
    let has = |edges: &[f32], x: f32| edges.iter().any(|edge| (edge - x).abs() < 2.0);
    let neighbours = own.start.checked_sub(1).into_iter().chain([own.end]);
    let finer = neighbours.filter_map(|at| rules.band(lines.get(at)?)).find(|other| {
        ((other.bottom - band.top).abs() < 2.0 || (other.top - band.bottom).abs() < 2.0)
            && other.edges.len() > band.edges.len()
            && band.edges.iter().all(|&edge| has(&other.edges, edge))
    });
    for (at, &edge) in finer.iter().flat_map(|it| it.edges.iter().enumerate()) {
        for row in rows.iter_mut().filter(|row| !has(&band.edges, edge) && at + 1 < row.len()) {
            row.insert(at + 1, String::new());
        }
    }
}

/// The text of a cell that spans several rows, and the line on which it starts.
fn tall_cell(
    lines: &[Line],
    own: &Range<usize>,
    band: &Band,
    column: usize,
    rules: &Rules,
) -> Option<(String, usize)> {
    let left = column.checked_sub(1).map_or(band.sides.start, |before| band.edges[before]);
    let right = band.edges.get(column).copied().unwrap_or(band.sides.end);
    let height = rules.merged_cell(band, (left + right) / 2.0)?;
    let [from, to] =
        [height.start, height.end].map(|y| lines.partition_point(|it| it.y - 0.3 * it.size < y));
    let texts = (from..to).map(|at| (at, cells(&lines[at], &band.edges).swap_remove(column)));
    let texts: Vec<(usize, String)> = texts.filter(|(_, text)| !text.is_empty()).collect();
    // A column may merely go without lines between its entries.
    let word = |at: usize| -> Option<&Word> { lines[at].words.iter().find(|word| word.x1 > left) };
    let wraps = |it: &[(usize, String)]| {
        word(it[0].0)
            .zip(word(it[1].0))
            .is_some_and(|(above, below)| below.y - above.y < 1.45 * below.size)
            && !(is_figure(&it[0].1) && is_figure(&it[1].1))
    };
    let mut whole = String::new();
    texts.iter().for_each(|(_, text)| append(&mut whole, text));
    let first = texts.first()?.0;
    let is_alike = rules.band(&lines[first]).is_some_and(|it| it.edges == band.edges);
    let holds_row = from <= own.start && own.end <= to;
    (holds_row && (is_alike || whole.len() <= LONGEST_REPEAT) && texts.windows(2).all(wraps))
        .then_some((whole, first))
}

/// In a table with lines across it only, those between rows stop short of a merged cell. Each row
/// comes with the height of its middle.
pub fn between_rules(rows: Vec<(f32, Row)>, columns: &[Range<f32>], rules: &Rules) -> Vec<Row> {
    let (heights, mut rows): (Vec<f32>, Vec<Row>) = rows.into_iter().unzip();
    let mut spare = vec![false; rows.len()];
    let is_ruled =
        |at: usize, column: &Range<f32>| rules.parts(heights[at - 1]..heights[at], column);
    for (n, column) in columns.iter().enumerate() {
        let starts: Vec<usize> = (1..rows.len()).filter(|&at| is_ruled(at, column)).collect();
        for (&from, to) in starts.iter().zip(starts.iter().copied().skip(1).chain([rows.len()])) {
            let filled: Vec<usize> = (from..to).filter(|&at| !rows[at][n].is_empty()).collect();
            let others_are_ruled = (from + 1..to).any(|at| {
                columns.iter().filter(|it| is_ruled(at, it)).count() * 2 >= columns.len()
            });
            if let [at] = filled[..]
                && others_are_ruled
                && rows[at][n].len() <= LONGEST_REPEAT
            {
                // Centred between two rows, its words made a row of their own.
                spare[at] = rows[at].iter().filter(|cell| !cell.is_empty()).count() == 1;
                let text = rows[at][n].clone();
                rows[from..to].iter_mut().for_each(|row| row[n].clone_from(&text));
            }
        }
    }
    rows.into_iter().zip(spare).filter(|(_, spare)| !spare).map(|(row, _)| row).collect()
}
