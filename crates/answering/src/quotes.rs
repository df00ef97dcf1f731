//! The answer when nothing is stated: the best-matching clauses, quoted.

use std::collections::HashSet;

use proviso_search::{Hit, Why};
use proviso_store::record::Notice;

use crate::answer::Answer;
use crate::scope::Scope;
use proviso_library::Open;

const MOST_CLAUSES: usize = 3;
/// A file matches when its best passage scores this share of the best of all.
const MATCHING: f32 = 0.5;

pub(crate) fn best(scope: &Scope) -> Vec<Hit> {
    let sources: Vec<_> = scope.documents.iter().map(Open::source).collect();
    scope.ranking.quotes(&sources, MOST_CLAUSES)
}

pub(crate) fn answer<'a>(scope: &'a Scope, quoted: &[Hit]) -> (Answer<'a>, Vec<Notice>) {
    let (ranking, mut answer) = (&scope.ranking, Answer::of_clauses(scope, quoted));
    let is_amended = quoted.get(1).is_some_and(|hit| hit.why == Why::Amendment);
    let mut notices = Vec::from_iter(is_amended.then_some(Notice::Amended));
    // Closed documents may match too, so any count would be short.
    if scope.closed_in_question() == 0 {
        notices.extend(list_cut(&ranking.answers().collect::<Vec<_>>(), quoted));
    }
    answer.declined = quoted.is_empty();
    let is_unexplained = answer.declined && !ranking.asks_for_what_is_missing();
    notices.extend(is_unexplained.then_some(match scope.searches() {
        false => Notice::NeedsModel,
        true if scope.documents.is_empty() => Notice::NothingAttached,
        true => Notice::NoMatch,
    }));
    (answer, notices)
}

fn list_cut(hits: &[&Hit], quoted: &[Hit]) -> Option<Notice> {
    let best = hits.iter().map(|hit| hit.score).fold(0.0, f32::max);
    let mut files: HashSet<_> = quoted.iter().map(|hit| hit.source).collect();
    let shown = files.len() as u32;
    files.extend(hits.iter().filter(|hit| hit.score >= MATCHING * best).map(|hit| hit.source));
    let matching = files.len() as u32;
    (matching > shown).then_some(Notice::ListCut { shown, matching })
}
