//! The cells of one sheet that show something other than their plain value.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use proviso_documents::{Block, BlockKind, HiddenKind, UnreadKind};

use super::Xml;
use super::styles::{Format, Styles};
use crate::blocks::{self, Cell, Inline};
use crate::look::{Colour, Look};
use crate::parts::Parts;
use crate::xml::{self, Element};

const COLUMNS: usize = 16_384;
const ROWS: usize = 1 << 20;
/// anydoc's table starts at the first cell with a value. This one makes it start at the corner.
const ANCHOR: &str = "x";

/// A row and a column, counted from 0.
type Place = (usize, usize);

pub struct Workbook<'a> {
    pub strings: Vec<Xml<'a>>,
    pub styles: Styles<'a>,
    /// The names of those who wrote comments, by id.
    pub people: HashMap<&'a str, &'a str>,
    /// Its writer left the sums to Excel, and may have stored 0 for each.
    pub is_uncalculated: bool,
}

enum Shown {
    Struck,
    Instead(String),
}

pub struct Cells {
    shown: BTreeMap<Place, Shown>,
    notes: BTreeMap<Place, Vec<Block>>,
    hidden_rows: Vec<usize>,
    hidden_columns: Vec<usize>,
    /// The first cell that is not hidden, if it is empty.
    anchor: Option<Place>,
}

impl Cells {
    pub fn new(sheet: Xml, workbook: &Workbook, parts: &mut Parts) -> Cells {
        let rules = sheet.all("conditionalFormatting").flat_map(|it| it.children());
        let mut formats =
            rules.filter_map(|rule| rule.get("dxfId")?.parse::<usize>().ok()).peekable();
        // A rule or a table's style may fill a cell.
        let is_plain = formats.peek().is_none() && sheet.child("tableParts").is_none();
        if formats.any(|format| workbook.styles.conditional_strikes.get(format) == Some(&true)) {
            parts.unread(UnreadKind::Strikes);
        }
        let (hidden_rows, hidden_columns) = (hidden_rows(sheet), hidden_columns(sheet));
        let first_shown =
            |hidden: &[usize]| (0..).zip(hidden).take_while(|(n, it)| n == *it).count();
        let anchor = Some((first_shown(&hidden_rows), first_shown(&hidden_columns)));
        let (shown, notes) = (BTreeMap::new(), BTreeMap::new());
        let mut cells = Cells { shown, notes, hidden_rows, hidden_columns, anchor };

        let mut shared_formulas = HashMap::new();
        for (place, cell) in placed(sheet) {
            let format = workbook.styles.of(cell);
            let stored = cell.child("v").and_then(|it| it.text()).unwrap_or_default().trim();
            let string = match cell.get("t") {
                Some("s") => {
                    stored.parse::<usize>().ok().and_then(|it| workbook.strings.get(it).copied())
                }
                _ => cell.child("is"),
            };
            let value = string.map_or_else(|| stored.to_owned(), xml::text);
            let is_missing = value.is_empty()
                && (cell.get("t") != Some("str")
                    || cell.child("v").is_none()
                    || workbook.is_uncalculated)
                || value == "0" && workbook.is_uncalculated;
            let formula = formula(cell, &mut shared_formulas).filter(|_| is_missing);
            if format.is_blank || cells.in_grid(place).is_none() {
                parts.hide(HiddenKind::Concealed, &value);
                continue;
            }
            cells.anchor.take_if(|anchor| *anchor == place && !value.trim().is_empty());
            let behind = is_plain.then_some(Colour::WHITE);
            let look = format.look(format.font, behind);
            let runs = match (string, &formula) {
                (Some(string), _) => runs(string, &format, behind),
                (None, formula) => vec![(formula.clone().unwrap_or(value), look)],
            };
            if string.is_none() && formula.is_none() && look.hidden.is_none() {
                cells.shown.extend(look.struck.then_some((place, Shown::Struck)));
            } else if formula.is_some() || runs.iter().any(|(_, look)| *look != Look::default()) {
                let mut text = Inline::default();
                runs.iter().for_each(|(words, look)| {
                    parts.write(&mut text, &words.replace('\n', " "), *look)
                });
                cells.shown.insert(place, Shown::Instead(text.take()));
            }
        }
        cells
    }

    /// Threads go first: Excel saves each a second time as a note, behind a notice for old versions.
    pub fn add_notes(&mut self, part: Xml, workbook: &Workbook) {
        let authors: Vec<String> =
            part.all("authors").flat_map(|it| it.all("author")).map(xml::text).collect();
        for note in
            part.descendants().filter(|it| matches!(it.name(), "comment" | "threadedComment"))
        {
            let Some(place) = note.get("ref").and_then(place) else { continue };
            let author = match note.get("personId") {
                Some(id) => workbook.people.get(id).copied(),
                None if self.notes.contains_key(&place) => continue,
                None => note
                    .get("authorId")
                    .and_then(|it| Some(authors.get(it.parse::<usize>().ok()?)?.as_str())),
            };
            let text = note.child("text").map(xml::text).unwrap_or_default();
            self.notes
                .entry(place)
                .or_default()
                .push(blocks::comment(author.unwrap_or_default(), &text));
        }
    }

    /// The sheet with a value in its corner, if it has none there.
    pub fn anchored(&self, sheet: Xml, source: &str) -> Option<String> {
        let (row, column) = self.anchor?;
        let (above, below) = source.split_at(sheet.last_element_child()?.range().end);
        let (namespace, place) =
            (sheet.tag_name().namespace()?, format!("{}{}", letters(column), row + 1));
        let cell = format!(r#"<c r="{place}" t="inlineStr"><is><t>{ANCHOR}</t></is></c>"#);
        Some(format!(
            r#"{above}<sheetData xmlns="{namespace}"><row r="1">{cell}</row></sheetData>{below}"#
        ))
    }

    /// Where a cell is in anydoc's table, which leaves out what is hidden.
    fn in_grid(&self, (row, column): Place) -> Option<Place> {
        let among = |hidden: &[usize], at: usize| Some(at - hidden.binary_search(&at).err()?);
        Some((among(&self.hidden_rows, row)?, among(&self.hidden_columns, column)?))
    }

    pub fn overlay(self, mut rows: Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
        let mut edit = |place: Place, edit: &dyn Fn(&[Block]) -> Vec<Block>| {
            let Some((row, column)) = self.in_grid(place) else { return };
            rows.resize(rows.len().max(row + 1), Vec::new());
            let cells = &mut rows[row];
            cells.resize(cells.len().max(column + 1), Cell::BLANK);
            if let Cell::Content(content) = &mut cells[column] {
                *content = edit(content);
            }
        };
        let paragraph = |text: &str| blocks::paragraph(text, BlockKind::Paragraph, None);
        self.anchor.into_iter().for_each(|anchor| edit(anchor, &|_| Vec::new()));
        for (place, shown) in &self.shown {
            edit(*place, &|content| match shown {
                Shown::Struck => paragraph(&blocks::struck(&blocks::joined(content))),
                Shown::Instead(text) => paragraph(text),
            });
        }
        self.notes
            .iter()
            .for_each(|(place, notes)| edit(*place, &|content| [content, notes].concat()));
        rows
    }
}

/// A row or a cell that does not say where it is follows the one before it.
fn rows<'a>(sheet: Xml<'a>) -> impl Iterator<Item = (usize, Xml<'a>)> {
    sheet.all("sheetData").flat_map(|it| it.all("row")).scan(0, |next, row| {
        let at = row
            .get("r")
            .and_then(|it| it.parse::<usize>().ok()?.checked_sub(1))
            .unwrap_or(*next)
            .min(ROWS);
        *next = at + 1;
        Some((at, row))
    })
}

fn placed<'a>(sheet: Xml<'a>) -> impl Iterator<Item = (Place, Xml<'a>)> {
    rows(sheet)
        .flat_map(|(at, row)| {
            row.all("c").scan(0, move |next, cell| {
                let place = cell.get("r").and_then(place).unwrap_or((at, *next));
                *next = place.1 + 1;
                Some((place, cell))
            })
        })
        .filter(|(_, cell)| cell.has_children())
}

fn hidden_rows(sheet: Xml) -> Vec<usize> {
    let hidden = rows(sheet).filter(|(_, row)| xml::is_true(row.get("hidden")));
    Vec::from_iter(BTreeSet::from_iter(hidden.map(|(at, _)| at)))
}

fn hidden_columns(sheet: Xml) -> Vec<usize> {
    let ranges =
        sheet.all("cols").flat_map(|it| it.children()).filter(|it| xml::is_true(it.get("hidden")));
    let bound = |range: Xml, name| range.get(name)?.parse::<usize>().ok();
    let ranges: Vec<_> =
        ranges.filter_map(|it| Some(bound(it, "min")?..=bound(it, "max")?)).collect();
    (0..COLUMNS).filter(|column| ranges.iter().any(|range| range.contains(&(column + 1)))).collect()
}

/// From a reference such as `B2`.
fn place(reference: &str) -> Option<Place> {
    let (letters, digits) =
        reference.split_at(reference.find(|c: char| c.is_ascii_digit()).filter(|&it| it <= 3)?);
    let column =
        letters.chars().try_fold(0, |sum, c| Some(sum * 26 + c.to_digit(36)? as usize - 9))?;
    let place = (digits.parse::<usize>().ok()?.checked_sub(1)?, column.checked_sub(1)?);
    (place.0 < ROWS && place.1 < COLUMNS).then_some(place)
}

fn letters(column: usize) -> String {
    let above = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{above}{}", char::from(b'A' + (column % 26) as u8))
}

/// A formula that is filled down is written out only in its first cell.
fn formula<'a>(cell: Xml<'a>, shared: &mut HashMap<&'a str, String>) -> Option<String> {
    let formula = cell.child("f")?;
    let Some(text) = formula.text() else { return shared.get(formula.get("si")?).cloned() };
    let text = format!("={}", text.trim_start_matches('='));
    if let Some((id, place)) = formula.get("si").zip(cell.get("r")) {
        shared.insert(id, format!("{text} (filled from {place})"));
    }
    Some(text)
}

fn runs(string: Xml, format: &Format, behind: Option<Colour>) -> Vec<(String, Look)> {
    let run = |run: Xml| {
        let text = if run.name() == "r" {
            run.child("t")?
        } else {
            Some(run).filter(|it| it.name() == "t")?
        };
        Some((xml::text(text), format.look(run.child("rPr").or(format.font), behind)))
    };
    string.children().filter_map(run).collect()
}
