//! A review table as records: one for each cell.

use std::path::Path;

use proviso_store::record::{self, CellState, Found};

use proviso_library::paths::file_name;
use proviso_view::catalogue::{Label, Language};
use proviso_view::markdown::printable;
use proviso_view::{CellAnswer, Mark, ReviewRun, ReviewTable, Skipped};

/// Scripts rely on these, so they are the same in every language.
pub(crate) const HEADINGS: [&str; 7] =
    ["Document", "Question", "Answer", "Quote", "Clause", "Page", "State"];

/// Several quotes stand one a line, with their clauses and pages on matching lines.
pub(crate) struct Record {
    pub document: String,
    pub question: String,
    pub answer: String,
    pub quote: String,
    pub clause: String,
    pub page: String,
    pub state: String,
}

/// Each document's records.
pub(crate) fn rows(
    table: &ReviewTable,
    part: &ReviewRun,
    unreadable: &[Skipped],
    language: Language,
) -> Vec<Vec<Record>> {
    let columns = table.columns.iter().enumerate();
    let columns =
        columns.filter(|(_, it)| part.columns.as_ref().is_none_or(|ids| ids.contains(&it.id)));
    let rows = table
        .rows
        .iter()
        .filter(|row| part.attachments.as_ref().is_none_or(|ids| ids.contains(&row.attachment)));
    let rows = rows.map(|row| (row.file.clone(), row.cells.clone(), &row.marks[..]));
    let failed = unreadable.iter().map(|file| {
        let cell = record::CellAnswer::failed(file.failure.clone(), false).into();
        (file_name(Path::new(&file.path)), vec![Some(cell); table.columns.len()], &[][..])
    });
    let records = rows.chain(failed).map(|(file, cells, marks)| {
        let records = columns.clone().map(|(at, it)| {
            let mark = marks.get(at).and_then(Option::as_ref);
            Record::new(&file, &it.question, cells[at].as_ref(), mark, language)
        });
        records.collect()
    });
    records.collect()
}

impl Record {
    fn new(
        document: &str,
        question: &str,
        cell: Option<&CellAnswer>,
        mark: Option<&Mark>,
        language: Language,
    ) -> Record {
        let correction = mark.and_then(|mark| mark.correction.clone());
        let before = correction.as_ref().map(|_| Label::BeforeCorrection.words());
        let citations = cell.map_or(&[][..], |cell| &cell.citations);
        let lines = |lines: Vec<String>| printable(lines.join("\n").trim_end());
        let places = |part: fn(&Found) -> Option<String>| {
            lines(
                citations
                    .iter()
                    .map(|it| it.found.as_ref().and_then(part).unwrap_or_default())
                    .collect(),
            )
        };
        let quotes = citations.iter().map(|citation| {
            let caveats = before.iter().chain(&citation.caveat);
            let caveats: String = caveats.map(|it| format!("[{}] ", language.pick(it))).collect();
            caveats + &citation.quote.replace('\n', " ")
        });
        let answer = cell.map(|cell| match &cell.state {
            CellState::Failed { failure } => language.pick(&failure.words),
            _ => cell.answer.clone(),
        });
        let state = correction.is_none().then(|| Label::Cell(cell.map(|cell| &cell.state)));
        let states = state.into_iter().chain(mark.map(Label::Mark));
        let states: Vec<_> = states.map(|label| language.pick(&label.words())).collect();
        Record {
            document: printable(document),
            question: printable(question),
            answer: printable(&correction.or(answer).unwrap_or_default()),
            quote: lines(quotes.collect()),
            clause: places(|found| found.clause.clone()),
            page: places(|found| found.page.map(|page| page.to_string())),
            state: states.join("; "),
        }
    }

    pub fn fields(&self) -> [&str; 7] {
        let Record { document, question, answer, quote, clause, page, state } = self;
        [document, question, answer, quote, clause, page, state].map(String::as_str)
    }
}
