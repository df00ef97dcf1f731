//! What becomes of the user's work on a suggestion when its position is checked again.

use proviso_store::record::{CellAnswer, Suggestion, SuggestionState};

pub(crate) fn is_decided(finding: &CellAnswer) -> bool {
    finding.suggestion.as_ref().is_some_and(|it| it.state != SuggestionState::Open)
}

/// A decision holds while the verdict and the quote do. The user's own wording always stays, but
/// beside another finding it has to be accepted again.
pub(crate) fn carry_over(before: &CellAnswer, now: &mut CellAnswer) {
    let Some(suggestion) = before.suggestion.clone() else { return };
    if is_decided(before) && before.state == now.state && quote(before) == quote(now) {
        now.suggestion = Some(suggestion);
    } else if suggestion.own {
        now.suggestion = Some(Suggestion { state: SuggestionState::Open, ..suggestion });
    }
}

fn quote(finding: &CellAnswer) -> Option<&str> {
    finding.citations.first().map(|citation| citation.quote.as_str())
}
