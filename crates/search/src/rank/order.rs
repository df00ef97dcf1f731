//! Scores become hits, in the order in which to spend a budget.

use super::corpus::Corpus;
use super::first::First;
use super::links;
use super::scores::{Scores, best};
use crate::ranking::{Hit, Ranking};

const MOST_HITS: usize = 500;

pub(super) fn finish(first: First) -> Ranking {
    let First { scope, corpus, numbered, mut scores, semantic, .. } = first;
    links::follow(&corpus, &mut scores, scope.is_shared);
    let order =
        if scope.is_shared { in_turns(&corpus, &scores) } else { by_score(&corpus, &mut scores) };
    let hits = order.into_iter().take(MOST_HITS).map(|at| {
        let (part, passage) = corpus.locate(at);
        let span = part.index().passages[passage].span.clone();
        Hit { source: part.number, span, score: scores.values[at], why: scores.reasons[at] }
    });
    Ranking {
        hits: hits.collect(),
        scope: corpus.parts().map(|part| part.number).collect(),
        unknown_numbers: numbered.unknown,
        unknown_documents: scope.unknown,
        asked_by_number: numbered.found,
        semantic,
        is_of_each: scope.is_shared && corpus.parts().nth(1).is_some(),
    }
}

fn by_score(corpus: &Corpus, scores: &mut Scores) -> Vec<usize> {
    let top = best(&scores.values);
    for part in corpus.parts() {
        if let Some(&rival) =
            scores.above(corpus.weights.least_share_for_a_turn * top, part.range()).first()
        {
            scores.values[rival] = scores.values[rival].midpoint(top);
        }
    }
    scores.above(corpus.weights.least_share_to_keep * top, 0..corpus.len())
}

/// Each document's hits, the next always from the one that has had the fewest tokens.
fn in_turns(corpus: &Corpus, scores: &Scores) -> Vec<usize> {
    let mut turns = Vec::new();
    for part in corpus.parts() {
        let mut spent = 0.0;
        for at in scores.above(
            corpus.weights.least_share_to_keep * best(&scores.values[part.range()]),
            part.range(),
        ) {
            turns.push((spent, at));
            spent += part.index().passages[at - part.first].size;
        }
    }
    turns.sort_by(|a, b| {
        f32::total_cmp(&a.0, &b.0).then(scores.values[b.1].total_cmp(&scores.values[a.1]))
    });
    turns.into_iter().map(|(_, at)| at).collect()
}
