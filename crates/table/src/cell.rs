//! A question's outcome as a table shows it, and a cell as a row of an answer.

use proviso_search::terms;
use proviso_store::AttachmentId;
use proviso_store::record::{
    CellAnswer, CellState, Citation, Notice, Outcome, Row, RowState, Span, TurnState, Verdict,
};
use proviso_text::is_mostly_chinese;

use crate::marks::Kept;
use proviso_view::Mark;
use proviso_view::catalogue::Label;
use proviso_view::error::{Error, Gap};
use proviso_view::yes_or_no;

pub(crate) fn from_outcome(question: &str, outcome: Outcome, thorough: bool) -> CellAnswer {
    let is_quotes = outcome.is_quotes();
    let Outcome { answer, citations, coverage, destination, notices, .. } = outcome;
    let state = match (outcome.state, outcome.verdict) {
        (TurnState::Failed { failure }, _) => CellState::Failed { failure },
        (_, Some(Verdict::Absent)) => CellState::Absent,
        (_, Some(Verdict::Incomplete)) => {
            let mut failure = Error::from(Gap::Unsettled).failure();
            let gap = notices.iter().find(|notice| matches!(notice, Notice::NotRead { .. }));
            failure.words = gap.map_or(failure.words, proviso_view::catalogue::notice);
            CellState::Failed { failure }
        }
        _ if !outcome.answered || !citations.iter().any(Citation::is_verified) => {
            CellState::NotFound
        }
        _ if is_quotes => CellState::BestMatch,
        _ if !thorough && is_no_from_silence(question, &answer, &citations) => CellState::NotFound,
        _ => CellState::Found,
    };
    let (answer, citations) =
        if state == CellState::BestMatch { best_clause(citations) } else { (answer, citations) };
    CellAnswer {
        state,
        answer,
        citations,
        coverage: coverage.into_iter().next(),
        thorough,
        destination,
        suggestion: None,
        own_verdict: false,
    }
}

/// A model says "no" too when the passages say nothing, and its quote is then about something else.
fn is_no_from_silence(question: &str, answer: &str, citations: &[Citation]) -> bool {
    const ANY_SUBJECT: &str = "no contract agreement party clause provision require allow permit \
        contain include provide mention specify state explicitly 本合同是否 协议 条款 约定 规定 允许 要求 没有";
    let quotes: String = citations.iter().map(|citation| format!("{} ", citation.quote)).collect();
    // Across languages no word is shared in any case.
    if yes_or_no(answer) != Some(false) || is_mostly_chinese(&quotes) != is_mostly_chinese(answer) {
        return false;
    }
    let (quoted, any_subject) = (terms(&quotes), terms(ANY_SUBJECT));
    let mut said = terms(question).into_iter().chain(terms(answer));
    !said.any(|term| quoted.contains(&term) && !any_subject.contains(&term))
}

/// An answer made of quotes leads with the best sentence, and goes on to its clause and to others.
fn best_clause(citations: Vec<Citation>) -> (String, Vec<Citation>) {
    let mut citations = citations.into_iter();
    let Some(best) = citations.next() else { return Default::default() };
    let answer = format!("“{}”", best.quote);
    let clause = citations.next().map(|next| next.quote).filter(|next| next.contains(&best.quote));
    let in_answer = Span::of(&answer, &(0..answer.len()));
    (answer, vec![Citation { quote: clause.unwrap_or(best.quote.clone()), in_answer, ..best }])
}

impl Kept {
    pub fn into_row(self, attachment: AttachmentId, file: &str) -> Row {
        let mark = self.mark.map(Mark::from);
        let note = mark.as_ref().map(|mark| Label::Mark(mark).words());
        let row = |state| Row { note: note.clone(), ..Row::new(attachment, file, state) };
        let said = |value: String| {
            let state = yes_or_no(&value).map_or(RowState::Found, RowState::from);
            Row { value: value.split_whitespace().collect::<Vec<_>>().join(" "), ..row(state) }
        };
        if let Some(correction) = mark.and_then(|mark| mark.correction) {
            return said(correction);
        }
        let Some(cell) = self.answer else { return row(RowState::NotAsked) };
        let is_doubted = cell.citations.iter().any(Citation::is_doubted);
        let citation = cell.citations.into_iter().find(Citation::is_verified);
        match cell.state {
            // A row states only what its clause backs. Otherwise it shows the clause.
            CellState::Found if is_doubted => Row { citation, ..row(RowState::BestMatch) },
            CellState::Found | CellState::Judged { .. } => Row { citation, ..said(cell.answer) },
            CellState::BestMatch => Row { citation, ..row(RowState::BestMatch) },
            CellState::NotFound => row(RowState::NotFound),
            CellState::Absent => row(RowState::Absent),
            CellState::Failed { failure } => {
                Row { note: Some(failure.words), ..row(RowState::Failed) }
            }
        }
    }
}
