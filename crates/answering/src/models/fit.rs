//! From how a model did on the test's questions in one language, to its thresholds there.

use proviso_models::chat::Thresholds;

use crate::run::Chances;

/// The thresholds that are tried, loosest first. With so few questions, none is looser than what
/// the test itself was run with.
const ANSWERS: [f32; 3] = [Thresholds::LOOSEST.answers, 0.9, 0.97];
const SILENT: [f32; 4] = [Thresholds::LOOSEST.silent, 0.03, 0.2, 0.5];
const DECIDES: [f32; 2] = [Thresholds::LOOSEST.decides, 0.98];
/// A wrong statement is worse than none: it costs as much as this many right answers earn.
const COST_OF_MISLEADING: i32 = 2;
/// A model that writes must mislead on no more than one question in so many.
const MISLEADS_ONE_IN: u32 = 12;
/// It must also write rightly for one in so many, or it is not worth the wait.
const WRITES_ONE_IN: u32 = 3;

/// What came of one question.
#[derive(Debug, Clone, Copy)]
pub(super) struct Attempt {
    /// The contract does not answer.
    pub is_silent: bool,
    /// Search alone puts the clause that answers first.
    pub search_finds_it: bool,
    /// Whether the sentence was right, if one was written.
    pub written: Option<bool>,
    /// The model said that what it read does not answer.
    pub declined: bool,
    pub chances: Chances,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Tally {
    pub right: u32,
    pub misleading: u32,
    written_rightly: u32,
}

/// The thresholds under which the model does best, if it then beats the first quote.
pub(super) fn fit(attempts: &[Attempt]) -> (Option<Thresholds>, Tally) {
    let all = ANSWERS.into_iter().flat_map(|answers| {
        SILENT.into_iter().flat_map(move |silent| {
            DECIDES.into_iter().map(move |decides| Thresholds { answers, silent, decides })
        })
    });
    let loss = |thresholds: &Thresholds| {
        let Tally { right, misleading, .. } = tally(attempts, thresholds);
        COST_OF_MISLEADING * misleading as i32 - right as i32
    };
    let best = all.min_by_key(loss).unwrap_or(Thresholds::LOOSEST);
    let (tally, questions) = (tally(attempts, &best), attempts.len() as u32);
    let by_search = attempts.iter().filter(|it| it.search_finds_it).count() as u32;
    let passes = tally.right > by_search
        && tally.misleading * MISLEADS_ONE_IN <= questions
        && tally.written_rightly * WRITES_ONE_IN >= questions;
    (passes.then_some(best), tally)
}

fn tally(attempts: &[Attempt], least: &Thresholds) -> Tally {
    let mut tally = Tally::default();
    for attempt in attempts {
        let Chances { answers, decides } = attempt.chances;
        let is_sure = answers.is_none_or(|chance| chance >= least.answers)
            && decides.is_none_or(|chance| chance >= least.decides);
        let declines = answers.map_or(attempt.declined, |chance| chance < least.silent);
        let written = attempt.written.filter(|_| is_sure);
        let otherwise = if declines { attempt.is_silent } else { attempt.search_finds_it };
        tally.right += u32::from(written.unwrap_or(otherwise));
        tally.misleading += u32::from(written == Some(false));
        tally.written_rightly += u32::from(written == Some(true));
    }
    tally
}

#[cfg(test)]
mod tests {
    use super::*;

    fn attempts(kinds: &[(usize, bool, Option<bool>, f32)]) -> Vec<Attempt> {
        let attempts = kinds.iter().flat_map(|&(count, is_silent, written, chance)| {
            let chances = Chances { answers: Some(chance), decides: None };
            let search_finds_it = !is_silent;
            vec![Attempt { is_silent, search_finds_it, written, declined: false, chances }; count]
        });
        attempts.collect()
    }

    #[test]
    fn a_model_that_is_wrong_only_when_unsure_is_held_to_being_sure() {
        let (thresholds, tally) = fit(&attempts(&[
            (7, false, Some(true), 0.99),
            (2, false, Some(false), 0.85),
            (3, true, None, 0.1),
        ]));
        assert_eq!(thresholds.map(|it| (it.answers, it.silent)), Some((0.9, 0.2)));
        assert_eq!((tally.right, tally.misleading), (12, 0));
    }

    #[test]
    fn one_that_is_sure_of_anything_or_never_writes_does_not_pass() {
        let sure = attempts(&[(9, false, Some(true), 0.99), (3, true, Some(false), 0.99)]);
        let mute = attempts(&[(9, false, None, 0.99), (3, true, None, 0.0)]);
        assert_eq!((fit(&sure).0, fit(&mute).0), (None, None));
    }
}
