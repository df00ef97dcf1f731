//! A question's outcome, as a table shows it.

use proviso_store::record::{
    CellAnswer, CellState, Citation, Notice, Outcome, Span, TurnState, Verdict,
};

use crate::error::{Error, Gap};

pub(super) fn from_outcome(outcome: Outcome, thorough: bool) -> CellAnswer {
    let Outcome { answer, citations, coverage, destination, notices, .. } = outcome;
    let state = match (outcome.state, outcome.verdict) {
        (TurnState::Failed { failure }, _) => CellState::Failed { failure },
        (_, Some(Verdict::Absent)) => CellState::Absent,
        (_, Some(Verdict::Incomplete)) => {
            let mut failure = Error::from(Gap::Unsettled).failure();
            let gap = notices.iter().find(|notice| matches!(notice, Notice::NotRead { .. }));
            failure.words = gap.map_or(failure.words, crate::catalogue::notice);
            CellState::Failed { failure }
        }
        _ if !outcome.answered || !citations.iter().any(Citation::is_verified) => {
            CellState::NotFound
        }
        _ if destination.is_none() => CellState::BestMatch,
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
    }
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
