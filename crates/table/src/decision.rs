//! What becomes of the user's work on a suggestion when its position is checked again.

use proviso_store::record::{CellAnswer, Suggestion, SuggestionState};

pub(crate) fn is_decided(finding: &CellAnswer) -> bool {
    finding.suggestion.as_ref().is_some_and(|it| it.state != SuggestionState::Open)
}

/// A decision holds while the verdict and the quote do. The user's own wording always stays, but
/// beside another finding it has to be accepted again. `is_outdated`: the party, the fallback or
/// the file has changed since.
pub(crate) fn carry_over(before: &CellAnswer, is_outdated: bool, now: &mut CellAnswer) {
    let Some(suggestion) = before.suggestion.clone() else { return };
    let is_same = before.state == now.state && quote(before) == quote(now);
    let is_still_suggested =
        now.suggestion.as_ref().is_some_and(|it| it.wording == suggestion.wording);
    let applies = suggestion.own || !is_outdated || is_still_suggested;
    if is_decided(before) && is_same && applies {
        now.suggestion = Some(suggestion);
    } else if suggestion.own {
        now.suggestion = Some(Suggestion { state: SuggestionState::Open, ..suggestion });
    }
}

fn quote(finding: &CellAnswer) -> Option<&str> {
    finding.citations.first().map(|citation| citation.quote.as_str())
}
