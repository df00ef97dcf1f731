//! A row as it is read, `a | b | c`, and the cells of the file that it stands for.

use std::ops::Range;

use proviso_formats::ooxml::{Element, nearest};

use crate::Xml;
use crate::atom::{Atom, enclosing};
use crate::text::Text;

/// The most columns that the reader lets one cell span.
const WIDEST_SPAN: usize = 64;

/// Each without the space around it. A line that is not a row is one cell.
pub fn cells(text: &Text, line: Range<usize>) -> Vec<Range<usize>> {
    let mut from = line.start;
    let cell = |end: usize| {
        let words = &text.words[std::mem::replace(&mut from, end + 1)..end];
        let start = end - words.trim_start().len();
        start..start + words.trim().len()
    };
    text.borders(line.clone()).chain([line.end]).map(cell).collect()
}

pub fn split(row: &str) -> Vec<&str> {
    row.split('|').map(str::trim).collect()
}

/// How many cells a line of text has.
pub fn width(line: &str) -> usize {
    if line.contains(" |") { split(line).len() } else { 1 }
}

/// The row that a line with borders stands for.
pub fn row<'a>(text: &Text<'a>, line: Range<usize>) -> Option<Xml<'a>> {
    text.borders(line.clone()).next()?;
    let own = text.letters(line).iter().filter(|letter| letter.is_in_body());
    // The outermost, where a cell holds a table of its own.
    own.filter_map(|letter| enclosing(letter.atom.node, "tr")).min()
}

/// The cell behind each of the line's. The reader leaves out columns that are blank throughout,
/// and gives a blank for each further column that a cell spans.
pub fn columns<'a>(text: &Text<'a>, line: Range<usize>) -> Option<Vec<Option<Xml<'a>>>> {
    let row = row(text, line.clone())?;
    let mut known = text.used_columns.borrow_mut();
    let used = known.entry(enclosing(row, "tbl")?).or_insert_with_key(|table| {
        let rows = nearest(*table, |it| it.name() == "tr");
        let all = rows.into_iter().flat_map(|row| grid(row).into_iter().enumerate());
        let used = all.filter(|(_, cell)| cell.is_some_and(|cell| text.shows_any_of(cell)));
        used.map(|(column, _)| column).collect()
    });
    let grid = grid(row);
    let columns: Vec<_> = used.iter().filter_map(|column| grid.get(*column).copied()).collect();
    (columns.len() == text.borders(line).count() + 1).then_some(columns)
}

fn grid(row: Xml) -> Vec<Option<Xml>> {
    let count =
        |properties: Option<Xml>, name| Some(properties?.number::<usize>(name)?.min(WIDEST_SPAN));
    let mut grid = vec![None; count(row.child("trPr"), "gridBefore").unwrap_or(0)];
    for cell in nearest(row, |it| it.name() == "tc") {
        let span = count(cell.child("tcPr"), "gridSpan").unwrap_or(1).max(1);
        grid.push(Some(cell));
        grid.resize(grid.len() + span - 1, None);
    }
    grid
}

/// How words typed in a cell's paragraph would look.
pub fn look(paragraph: Xml) -> Option<Xml> {
    match Atom::all_in(paragraph).next() {
        Some(first) => first.look(),
        None => paragraph.child("pPr")?.child("rPr"),
    }
}
