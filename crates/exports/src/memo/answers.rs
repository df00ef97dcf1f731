//! Each question with its answer, the source of each quote, and how far to rely on it.

use super::{Writer, cell};
use crate::transcript::{remarks, with_marks};
use proviso_redline::compose::{Paragraph, Style};
use proviso_view::catalogue::memo::Phrase;
use proviso_view::catalogue::terms::Heading;
use proviso_view::catalogue::{self, Label};
use proviso_view::markdown::{inert, plain};
use proviso_view::{MemoEntry, MemoItem, Notice, Row, Session, Turn};

fn answers(session: &Session) -> impl Iterator<Item = (MemoItem, &Turn)> {
    let finished = session.turns.iter().filter(|turn| !turn.replaced && turn.state.is_answered());
    finished.map(|turn| (MemoItem::Answer(turn.id.clone()), turn))
}

pub(super) fn entries(session: &Session) -> Vec<MemoEntry> {
    let entry = |(item, turn): (_, &Turn)| MemoEntry {
        item,
        label: turn.question.clone(),
        detail: plain(&turn.answer),
    };
    answers(session).map(entry).collect()
}

pub(super) fn write(session: &Session, memo: &mut Writer) {
    for (item, turn) in answers(session) {
        if memo.has(&item) {
            answer(turn, memo);
        }
    }
}

fn answer(turn: &Turn, memo: &mut Writer) {
    memo.word.subsection(&turn.question);
    if let Some(selection) = &turn.selection {
        memo.word.text(Style::Remark, &memo.say(&Label::Selected(&selection.text).words()));
    }
    if turn.rows.is_empty() {
        prose(turn, memo);
    } else {
        rows(&turn.rows, memo);
    }
    // The window marks a figure that its source does not hold, so small print will not do here.
    let doubt = turn.notices.iter().find(|it| matches!(it.notice, Notice::Unsupported { .. }));
    let doubt = doubt.map(|it| memo.say(&it.words));
    doubt.iter().for_each(|doubt| memo.word.add(Paragraph::labelled(Style::Body, doubt, "")));
    let mut rest = remarks(turn, memo.language);
    rest.retain(|remark| Some(remark) != doubt.as_ref());
    memo.word.text(Style::Remark, &rest.join("\n"));
}

fn prose(turn: &Turn, memo: &mut Writer) {
    // With no model, the answer is nothing but its quotes.
    let is_written = turn.destination.is_some() || turn.citations.is_empty();
    if is_written {
        crate::word::markdown(&mut memo.word, &inert(&with_marks(turn)), &[]);
    }
    for (number, citation) in (1..).zip(&turn.citations) {
        let source = memo.source(citation.found.as_ref(), citation.caveat.as_ref(), memo.only_file);
        let mark = if is_written { format!("[{number}] ") } else { String::new() };
        memo.quote(&citation.quote, &(mark + &source));
    }
}

fn rows(rows: &[Row], memo: &mut Writer) {
    let lines = rows.iter().map(|row| {
        let said = catalogue::rows::said(row.state, &row.value, row.note.as_ref(), memo.language);
        let source = row.citation.as_ref().map(|it| memo.cited(it, row.attachment, None));
        [cell(&row.file, []), cell(&said, []), source.unwrap_or_default()]
    });
    memo.answers([Heading::Document.words(), Phrase::Answer.words()], lines.collect());
}
