//! The review table. A page cannot hold a grid with its quotes, so each question gets a table of
//! the files; or each file a table of the questions, when those are more.

use proviso_store::record::CellState;

use super::{Writer, cell};
use proviso_redline::compose::{Cell, Paragraph, Style};
use proviso_view::catalogue::memo::Phrase;
use proviso_view::catalogue::terms::Heading;
use proviso_view::catalogue::{Label, Language, checks};
use proviso_view::markdown::plain;
use proviso_view::{Column, MemoEntry, MemoItem, ReviewRow, ReviewTable};

pub(super) fn entries(table: &ReviewTable, language: Language) -> Vec<MemoEntry> {
    let questions = table.columns.iter().enumerate().filter(|(_, it)| it.stance.is_none());
    let entries = questions.filter_map(|(at, column)| {
        let cells = table
            .rows
            .iter()
            .filter(|row| row.cells[at].is_some() || row.marks[at].is_some())
            .count();
        (cells > 0).then(|| MemoEntry {
            item: MemoItem::Column(column.id),
            label: column.question.clone(),
            detail: language.pick(&Phrase::Answered { cells, of: table.rows.len() }.words()),
        })
    });
    entries.collect()
}

pub(super) fn write(table: &ReviewTable, memo: &mut Writer) {
    let columns = table.columns.iter().enumerate();
    let chosen: Vec<(usize, &Column)> =
        columns.filter(|(_, column)| memo.has(&MemoItem::Column(column.id))).collect();
    if chosen.len() > table.rows.len() {
        for row in &table.rows {
            let lines = chosen.iter().map(|(at, it)| line(&it.question, row, *at, memo)).collect();
            memo.file(&row.file);
            memo.answers([Phrase::Question.words(), Phrase::Answer.words()], lines);
        }
    } else {
        for (at, column) in chosen {
            let lines = table.rows.iter().map(|row| line(&row.file, row, at, memo)).collect();
            memo.word.subsection(&column.question);
            memo.answers([Heading::Document.words(), Phrase::Answer.words()], lines);
        }
    }
}

pub(super) fn line(name: &str, row: &ReviewRow, column: usize, memo: &Writer) -> [Cell; 3] {
    let (asked, mark) = (row.cells[column].as_ref(), row.marks[column].as_ref());
    let correction = mark.and_then(|mark| mark.correction.clone());
    let is_corrected = correction.is_some();
    let answer = correction.or(asked.map(|asked| match &asked.state {
        CellState::Failed { failure } => memo.say(&failure.words),
        // It is the quote, which has a column of its own.
        CellState::BestMatch => String::new(),
        _ => plain(&asked.answer),
    }));
    let (verdict, state) = match asked.map(|asked| &asked.state) {
        _ if is_corrected => (None, None),
        Some(CellState::Found) => (None, None),
        Some(CellState::Judged { judgement }) => (Some(checks::judgement(*judgement)), None),
        state => (None, Some(Label::Cell(state))),
    };
    let verdict =
        verdict.map(|it| Paragraph::labelled(Style::TableText, &memo.say(&it).to_uppercase(), ""));
    let remarks = state.into_iter().chain(mark.map(Label::Mark)).map(|it| memo.say(&it.words()));
    let sources = asked.into_iter().flat_map(|asked| &asked.citations).flat_map(|citation| {
        memo.cited(citation, row.attachment, is_corrected.then(|| Label::BeforeCorrection.words()))
    });
    let answer = verdict.into_iter().chain(cell(&answer.unwrap_or_default(), remarks));
    [cell(name, []), answer.collect(), sources.collect()]
}
