//! Lays what the user made of a finding over the finding as it is now.

use proviso_store::DecisionRow;
use proviso_store::record::{
    CellAnswer, CellState, Citation, Decided, Decision, Judgement, Stance, Suggestion,
    SuggestionState,
};

pub(crate) fn described(finding: &CellAnswer, stance: Option<&Stance>) -> Decided {
    Decided {
        party: stance.and_then(|stance| stance.party.clone()),
        judgement: match finding.state {
            CellState::Judged { judgement } => Some(judgement),
            _ => None,
        },
        quote: finding.citations.first().map(|citation| citation.quote.clone()),
    }
}

/// Points the finding at the clause that the user chose, if that is in this `version` of the file.
pub(crate) fn point(finding: &mut CellAnswer, decision: &Decision, version: Option<&str>) {
    let is_placed =
        |it: &&Citation| it.found.as_ref().is_some_and(|at| Some(&*at.version) == version);
    let Some(clause) = decision.clause.as_ref().filter(is_placed) else {
        return;
    };
    if finding.citations.first().is_none_or(|cited| cited.quote != clause.quote) {
        // What Proviso said was of other words.
        finding.state = CellState::Judged { judgement: Judgement::Unclear };
        (finding.answer, finding.suggestion) = Default::default();
        finding.citations = vec![clause.clone()];
    }
}

/// A verdict holds for the same party and clause. Accepting or dropping holds while the finding is
/// the same. The user's own wording always stays, but on another clause it must be accepted again.
pub(crate) fn apply(finding: &mut CellAnswer, row: &DecisionRow, stance: Option<&Stance>) {
    let (Decision { about, suggestion, verdict, .. }, now) =
        (&row.decision, described(finding, stance));
    let is_same_clause = about.quote == now.quote;
    if let Some(judgement) = verdict.filter(|_| is_same_clause && about.party == now.party) {
        if now.judgement != Some(judgement) {
            (finding.answer, finding.suggestion) = Default::default();
        }
        (finding.state, finding.own_verdict) = (CellState::Judged { judgement }, true);
    }
    let Some(decided) = suggestion else { return };
    let is_still_suggested =
        finding.suggestion.as_ref().is_some_and(|it| it.wording == decided.wording);
    let is_same_finding = is_same_clause && about.judgement == now.judgement;
    if decided.own && !is_same_clause {
        finding.suggestion = Some(Suggestion { state: SuggestionState::Open, ..decided.clone() });
    } else if decided.own || (is_same_finding && (!row.outdated || is_still_suggested)) {
        finding.suggestion = Some(decided.clone());
    }
}
