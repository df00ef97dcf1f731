//! Each draft against the house positions: a table for each file, with conflicts first.

use super::{Writer, cell, table};
use proviso_view::catalogue::memo::Phrase;
use proviso_view::catalogue::{Label, Language, checks, listed, verbatim};
use proviso_view::{
    Cell, CellAnswer, CellState, Judgement, MemoEntry, MemoItem, ReviewRow, ReviewTable,
    SuggestionState,
};

struct Finding<'a> {
    item: MemoItem,
    position: &'a str,
    column: usize,
    answer: &'a CellAnswer,
}

fn findings<'a>(table: &'a ReviewTable, row: &'a ReviewRow) -> Vec<Finding<'a>> {
    let positions = table.columns.iter().enumerate().filter(|(_, it)| it.stance.is_some());
    let findings = positions.filter_map(|(column, it)| {
        let item = MemoItem::Finding(Cell { attachment: row.attachment, column: it.id });
        Some(Finding { item, position: &it.question, column, answer: row.cells[column].as_ref()? })
    });
    let mut findings: Vec<_> = findings.collect();
    findings.sort_by_key(|it| match it.answer.state {
        CellState::Judged { judgement: Judgement::Conflicts } => 0,
        CellState::Judged { judgement: Judgement::Silent } => 2,
        CellState::Judged { judgement: Judgement::Meets } => 3,
        _ => 1,
    });
    findings
}

pub(super) fn entries(table: &ReviewTable, language: Language) -> Vec<MemoEntry> {
    let entries = table.rows.iter().flat_map(|row| {
        findings(table, row).into_iter().map(move |Finding { item, position, answer, .. }| {
            let file = (table.rows.len() > 1).then(|| verbatim(&row.file));
            let detail = listed([Label::Cell(Some(&answer.state)).words()].into_iter().chain(file));
            MemoEntry { item, label: position.to_owned(), detail: language.pick(&detail) }
        })
    });
    entries.collect()
}

pub(super) fn write(table: &ReviewTable, memo: &mut Writer) {
    for row in &table.rows {
        let chosen = findings(table, row).into_iter().filter(|it| memo.has(&it.item));
        let lines = chosen.map(|it| {
            let [position, finding, mut sources] = table::line(it.position, row, it.column, memo);
            let kept =
                it.answer.suggestion.iter().filter(|it| it.state != SuggestionState::Dropped);
            sources
                .extend(kept.flat_map(checks::suggestion).flat_map(|it| cell(&memo.say(&it), [])));
            [position, finding, sources]
        });
        let lines: Vec<_> = lines.collect();
        if !lines.is_empty() {
            memo.file(&row.file);
            memo.answers([Phrase::Position.words(), Phrase::Finding.words()], lines);
        }
    }
}
