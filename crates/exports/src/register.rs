//! A register as a table, for a spreadsheet. Dates are dates, and everything else is text.

use std::io;

use chrono::Datelike;
use proviso_store::record::Words;
use proviso_text::Date;
use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Workbook, Worksheet, XlsxError};

use crate::sheet::{csv_of, fitted, inert, text_format};
use proviso_library::paths::file_name;
use proviso_view::catalogue::Language;
use proviso_view::catalogue::terms::{self as words, Heading};
use proviso_view::markdown::printable;
use proviso_view::{Certainty, ContractTerms, KeyTerm, Register, TermOrigin, TermSource};

enum Cell {
    Text(String),
    Date(Date),
}

/// The first row holds the headings.
type Table = Vec<Vec<Cell>>;

/// The first sheet has a contract a row. The second has each value's quote and working.
pub(crate) fn xlsx(register: &Register, language: Language) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheets = [
        (Heading::Register, contracts(register, language), &[30, 14, 24, 14, 36][..], 18),
        (Heading::Sources, sources(register, language), &[30, 26, 24], 70),
    ];
    for (name, table, widths, other_width) in sheets {
        let sheet = workbook.add_worksheet().set_name(language.pick(&name.words()))?;
        for column in 0..table[0].len() {
            sheet.set_column_width(column as u16, *widths.get(column).unwrap_or(&other_width))?;
        }
        fill(sheet, &table)?;
    }
    workbook.save_to_buffer()
}

fn fill(sheet: &mut Worksheet, table: &Table) -> Result<(), XlsxError> {
    let (plain, bold) = (text_format(), text_format().set_bold());
    let dated = Format::new()
        .set_num_format("yyyy-mm-dd")
        .set_align(FormatAlign::Top)
        .set_align(FormatAlign::Left);
    for (row, cells) in (0..).zip(table) {
        for (column, cell) in (0..).zip(cells) {
            match cell.excel_date() {
                Some(date) => sheet.write_datetime_with_format(row, column, date, &dated)?,
                None => {
                    let format = if row == 0 { &bold } else { &plain };
                    sheet.write_string_with_format(row, column, fitted(&cell.text()), format)?
                }
            };
        }
    }
    let (rows, columns) = (table.len() as u32, table[0].len() as u16);
    sheet.set_freeze_panes(1, 1)?.autofilter(0, 0, rows - 1, columns - 1).map(drop)
}

/// With one table only, each term's quote gets a column at the end.
pub(crate) fn csv(register: &Register, language: Language) -> io::Result<Vec<u8>> {
    let (mut table, heading) =
        (contracts(register, language), language.pick(&Heading::Quote.words()));
    let labels = register.columns.iter().map(|column| language.pick(&words::label(column.kind)));
    table[0].extend(labels.map(|label| Cell::Text(format!("{label}: {heading}"))));
    for (row, contract) in table[1..].iter_mut().zip(&register.contracts) {
        let sources = register.columns.iter().map(|it| contract.key_term(it.kind)?.source());
        row.extend(sources.map(|source| Cell::Text(quoted(source, contract, language))));
    }
    let columns = table[0].len();
    csv_of(table.iter().map(|row| {
        let fields = row.iter().map(|cell| inert(&fitted(&cell.text())));
        fields.chain(std::iter::repeat(String::new())).take(columns).collect()
    }))
}

fn contracts(register: &Register, language: Language) -> Table {
    let say = |words: &Words| Cell::Text(language.pick(words));
    let headings = words::REGISTER_COLUMNS
        .map(Heading::words)
        .into_iter()
        .chain(register.columns.iter().map(|it| words::label(it.kind)));
    let mut table =
        vec![headings.chain([Heading::Notes.words()]).map(|it| say(&it)).collect::<Vec<_>>()];
    for contract in &register.contracts {
        let next = contract.deadlines.first();
        let mut row = vec![
            Cell::Text(contract.file.clone()),
            Cell::date(next.map(|deadline| &deadline.date)),
            next.map_or(Cell::date(None), |deadline| say(&deadline.label)),
            Cell::date(contract.current_term.as_ref().map(|term| &term.ends)),
            Cell::Text(contract.parties_in_words()),
        ];
        let terms = register.columns.iter().map(|column| contract.key_term(column.kind));
        row.extend(terms.map(|term| term.map_or(Cell::date(None), |it| value(it, language))));
        row.push(Cell::Text(notes(contract, language)));
        table.push(row);
    }
    // A file that could not be read gets a row too, so that none goes missing unseen.
    for file in &register.unread {
        let mut row = vec![Cell::Text(file_name(file.path.as_ref()))];
        row.resize_with(table[0].len() - 1, || Cell::date(None));
        row.push(say(&file.failure.words));
        table.push(row);
    }
    table
}

fn notes(contract: &ContractTerms, language: Language) -> String {
    let marks = contract.terms.iter().filter_map(|term| {
        Some(format!("{}: {}", language.pick(&mark(term)?.words()), language.pick(&term.label)))
    });
    let remarks = contract.remarks().into_iter().map(|words| language.pick(&words));
    remarks.chain(marks).collect::<Vec<_>>().join("\n")
}

/// For a value that no rule gave.
fn mark(term: &KeyTerm) -> Option<Heading> {
    let suggested =
        term.certainty.stated().is_some_and(|found| found.origin == TermOrigin::Suggested);
    term.corrected.then_some(Heading::Corrected).or(suggested.then_some(Heading::Suggested))
}

fn sources(register: &Register, language: Language) -> Table {
    let headings =
        [Heading::Document, Heading::Term, Heading::Value, Heading::Quote, Heading::Working];
    let mut table = vec![headings.map(|it| Cell::Text(language.pick(&it.words()))).into()];
    for contract in &register.contracts {
        for term in contract.terms.iter().filter(|term| term.certainty != Certainty::NotFound) {
            table.push(vec![
                Cell::Text(contract.file.clone()),
                Cell::Text(language.pick(&term.label)),
                value(term, language),
                Cell::Text(quoted(term.source(), contract, language)),
                Cell::Text(explanation(term, contract, language).join("\n")),
            ]);
        }
    }
    table
}

fn value(term: &KeyTerm, language: Language) -> Cell {
    match &term.certainty {
        Certainty::Stated(stated) => {
            let date = term.kind.parse(&stated.value).and_then(|value| value.date());
            date.map_or_else(|| Cell::Text(language.pick(&stated.shown)), Cell::Date)
        }
        Certainty::Shown(clause) => {
            let at = &clause.source.place;
            let read =
                [Some(Heading::Shown.words()), words::place(None, at.clause.as_deref(), at.page)];
            Cell::Text(
                read.iter().flatten().map(|it| language.pick(it)).collect::<Vec<_>>().join(": "),
            )
        }
        Certainty::NotFound => Cell::date(None),
    }
}

/// `“…” (clause 4.2, p. 3)`, with the file if that is an amendment.
pub fn quoted(source: Option<&TermSource>, contract: &ContractTerms, language: Language) -> String {
    let Some(TermSource { quote, place }) = source else { return String::new() };
    let file = (place.attachment != contract.attachment).then_some(place.file.as_str());
    match words::place(file, place.clause.as_deref(), place.page) {
        Some(place) => format!("“{quote}” ({})", language.pick(&place)),
        None => format!("“{quote}”"),
    }
}

/// A line for each step of a term's working, and for each value that it replaces.
pub fn explanation(term: &KeyTerm, contract: &ContractTerms, language: Language) -> Vec<String> {
    let mark = mark(term).map(|heading| language.pick(&heading.words()));
    let working = term
        .certainty
        .stated()
        .into_iter()
        .flat_map(|found| &found.working)
        .map(|step| language.pick(step));
    let replaced = term.replaces.iter().rev().map(|earlier| {
        let (replaces, shown) =
            (language.pick(&Heading::Replaces.words()), language.pick(&earlier.shown));
        format!("{replaces} {shown} {}", quoted(earlier.source.as_ref(), contract, language))
    });
    mark.into_iter().chain(working).chain(replaced).collect()
}

impl Cell {
    /// Empty for `None`.
    fn date(iso: Option<&String>) -> Cell {
        iso.and_then(|iso| iso.parse().ok()).map_or(Cell::Text(String::new()), Cell::Date)
    }

    fn text(&self) -> String {
        match self {
            Cell::Text(text) => printable(text),
            Cell::Date(date) => date.to_string(),
        }
    }

    /// Excel has no dates past the year 9999, so such a one stays text.
    fn excel_date(&self) -> Option<ExcelDateTime> {
        let Cell::Date(date) = self else { return None };
        ExcelDateTime::from_ymd(date.year().try_into().ok()?, date.month() as u8, date.day() as u8)
            .ok()
    }
}
