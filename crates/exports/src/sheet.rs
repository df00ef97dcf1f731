//! Writes records so that Excel shows them as they are: Chinese intact, and nothing as a formula.

use std::borrow::Cow;
use std::io;

use rust_xlsxwriter::{Format, FormatAlign, Workbook, Worksheet, XlsxError};

use crate::table::{HEADINGS, Record};

/// Excel holds 32,767 UTF-16 units in a cell.
const LONGEST_CELL: usize = 32_000;

/// The first sheet has a record a row, for filtering. The second has documents by questions.
pub(crate) fn xlsx(table: &[Vec<Record>]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let rows = table.iter().flatten().map(|record| record.fields().map(str::to_owned).into());
    fill(
        workbook.add_worksheet().set_name("Answers")?,
        &HEADINGS,
        &[28, 36, 50, 70, 12, 7, 24],
        rows,
    )?;

    let mut headings = vec![HEADINGS[0]];
    headings.extend(table.iter().take(1).flatten().map(|record| record.question.as_str()));
    let rows = table.iter().map(|row| {
        let cells = row.iter().map(|cell| {
            let place =
                [&cell.state, &cell.clause.replace('\n', ", ")].map(String::as_str).join(" ");
            format!("{}\n[{}]", cell.answer, place.trim_end()).trim_start().to_owned()
        });
        row.first().map(|cell| cell.document.clone()).into_iter().chain(cells).collect()
    });
    fill(workbook.add_worksheet().set_name("Table")?, &headings, &[28], rows)?;
    workbook.save_to_buffer()
}

fn fill(
    sheet: &mut Worksheet,
    headings: &[&str],
    widths: &[u16],
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<(), XlsxError> {
    let (plain, bold) = (text_format(), text_format().set_bold());
    for (column, heading) in (0..=u16::MAX).zip(headings) {
        sheet.set_column_width(column, *widths.get(usize::from(column)).unwrap_or(&45))?;
        sheet.write_string_with_format(0, column, fitted(heading), &bold)?;
    }
    let mut last = 0;
    for row in rows {
        last += 1;
        for (column, text) in (0..=u16::MAX).zip(&row) {
            sheet.write_string_with_format(last, column, fitted(text), &plain)?;
        }
    }
    sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, last, headings.len() as u16 - 1).map(drop)
}

/// Keeps a cell from turning into a formula or a number when it is edited.
pub(crate) fn text_format() -> Format {
    Format::new().set_num_format("@").set_text_wrap().set_align(FormatAlign::Top)
}

pub(crate) fn fitted(text: &str) -> Cow<'_, str> {
    let mut units = 0;
    let cut = text.find(|c: char| {
        units += c.len_utf16();
        units > LONGEST_CELL
    });
    cut.map_or(text.into(), |at| format!("{}… [cut to fit the cell]", &text[..at]).into())
}

pub(crate) fn csv(table: &[Vec<Record>]) -> io::Result<Vec<u8>> {
    let records = table.iter().flatten().map(|record| {
        let mut fields = record.fields().map(|field| inert(&fitted(field)));
        // Excel would read clause `1.10` as 1.1, and `(2)` as minus two.
        let clause = &record.clause;
        let numeric = clause.trim_matches(['(', ')']).parse::<f64>().is_ok();
        if numeric && (clause.starts_with('(') || (clause.contains('.') && clause.ends_with('0'))) {
            fields[4] = format!("§ {clause}");
        }
        fields.into()
    });
    csv_of(std::iter::once(HEADINGS.map(str::to_owned).into()).chain(records))
}

pub(crate) fn csv_of(mut rows: impl Iterator<Item = Vec<String>>) -> io::Result<Vec<u8>> {
    // Without a byte-order mark, Excel reads the file in the system's legacy encoding.
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}"));
    rows.try_for_each(|row| writer.write_record(row))?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// What a spreadsheet would run gets an apostrophe in front. Where the list separator is a
/// semicolon, one starts a cell, and so does a new line, whatever the quotation marks say.
pub(crate) fn inert(field: &str) -> String {
    let parts = field.split_inclusive([';', '\t', '\n']).map(|part| {
        let runs = part
            .trim_start_matches([' ', '"'])
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if runs { format!("'{part}") } else { part.to_owned() }
    });
    parts.collect()
}
