//! A review table as records: one for each cell.

use std::path::Path;

use super::{Output, caveat, extension, printable, save, sheet};
use crate::library::Check;
use crate::view::{AttachmentId, CellAnswer, CellState, Found, ReviewRun, Skipped};
use crate::{Engine, Error, Result, file_name};

pub(super) const HEADINGS: [&str; 7] =
    ["Document", "Question", "Answer", "Quote", "Clause", "Page", "State"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Xlsx,
    Csv,
}

impl TableFormat {
    pub fn of(path: &Path) -> Result<TableFormat> {
        match extension(path).as_str() {
            "xlsx" => Ok(TableFormat::Xlsx),
            "csv" => Ok(TableFormat::Csv),
            _ => Err(Error::Setting(
                "A table is saved as .xlsx or .csv. End the file's name with one of these",
            )),
        }
    }
}

impl Engine {
    /// Whether the file is a table that a review wrote, and so no contract.
    pub fn is_review_table(&self, id: AttachmentId) -> bool {
        self.open_attachment(id, Check::Stamp, None).is_ok_and(|open| {
            let mut opening = open.document().text.lines().filter(|line| !line.is_empty()).take(3);
            opening.any(|line| {
                line.split(|c: char| !c.is_alphabetic())
                    .filter(|word| !word.is_empty())
                    .eq(HEADINGS)
            })
        })
    }
}

/// Several quotes stand one a line, with their clauses and pages on matching lines.
pub(super) struct Record {
    pub document: String,
    pub question: String,
    pub answer: String,
    pub quote: String,
    pub clause: String,
    pub page: String,
    pub state: &'static str,
}

impl Record {
    fn new(document: &str, question: &str, cell: Option<&CellAnswer>) -> Record {
        let citations = cell.map_or(&[][..], |cell| &cell.citations);
        let lines = |lines: Vec<String>| printable(lines.join("\n").trim_end());
        let places = |part: fn(&Found) -> Option<String>| {
            lines(
                citations
                    .iter()
                    .map(|citation| citation.found.as_ref().and_then(part).unwrap_or_default())
                    .collect(),
            )
        };
        let quotes = citations.iter().map(|citation| {
            let quote = citation.quote.replace('\n', " ");
            caveat(citation).map_or(quote.clone(), |caveat| format!("[{caveat}] {quote}"))
        });
        let (answer, state) = cell.map_or(("", "not asked"), |cell| match &cell.state {
            CellState::Found => (cell.answer.as_str(), "found"),
            CellState::BestMatch => (&cell.answer, "best-matching clause"),
            CellState::NotFound => (&cell.answer, "not in the passages read"),
            CellState::Absent => (&cell.answer, "absent after a whole read"),
            CellState::Failed { failure } => (&failure.message, "failed"),
        });
        Record {
            document: printable(document),
            question: printable(question),
            answer: printable(answer),
            quote: lines(quotes.collect()),
            clause: places(|found| found.clause.clone()),
            page: places(|found| found.page.map(|page| page.to_string())),
            state,
        }
    }

    pub fn fields(&self) -> [&str; 7] {
        [
            &self.document,
            &self.question,
            &self.answer,
            &self.quote,
            &self.clause,
            &self.page,
            self.state,
        ]
    }
}

impl Engine {
    /// Saves the rows and columns that `part` names. Files that could not even be attached get
    /// a row of failed cells each, so that none goes missing unseen.
    pub fn export_review(
        &self,
        part: &ReviewRun,
        unreadable: &[Skipped],
        to: &Output,
    ) -> Result<()> {
        let format = TableFormat::of(to.path())?;
        let table = self.review_table(part.session)?;
        let columns = table.columns.iter().enumerate();
        let columns: Vec<_> = columns
            .filter(|(_, column)| part.columns.as_ref().is_none_or(|ids| ids.contains(&column.id)))
            .collect();
        let rows = table.rows.iter().filter(|row| {
            part.attachments.as_ref().is_none_or(|ids| ids.contains(&row.attachment))
        });

        let mut records = Vec::new();
        for row in rows {
            records.extend(columns.iter().map(|(at, column)| {
                Record::new(&row.file, &column.question, row.cells[*at].as_ref())
            }));
        }
        for file in unreadable {
            let (name, cell) =
                (file_name(Path::new(&file.path)), CellAnswer::failed(file.failure.clone()));
            records.extend(
                columns.iter().map(|(_, column)| Record::new(&name, &column.question, Some(&cell))),
            );
        }
        let bytes = match format {
            TableFormat::Xlsx => {
                sheet::xlsx(&records, columns.len()).map_err(std::io::Error::other)
            }
            TableFormat::Csv => sheet::csv(&records),
        };
        save(to, bytes)
    }
}
