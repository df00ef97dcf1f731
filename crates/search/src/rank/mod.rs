//! From a query to hits: choose the documents, score their passages, follow the contract's
//! structure, and put the result in the order in which to spend a budget.

mod corpus;
mod links;
mod numbered;
mod relevance;
mod scores;
mod sentence;
mod thread;

use proviso_text::compatible;

use crate::query::clip;
use crate::question::{Keywords, Scope, amends, cues};
use crate::{Hit, Models, Query, Ranking, Source, Weights, Why};
use corpus::Corpus;
use numbered::Numbered;
use relevance::Relevance;
use scores::{Scores, best};
pub use sentence::best_sentence;
use thread::Thread;

const MOST_HITS: usize = 500;

/// Uses whatever vectors the sources have, and never embeds a document.
pub fn rank(query: &Query, sources: &[Source], models: &Models) -> Ranking {
    rank_with(&Weights::default(), query, sources, models)
}

/// [`rank`], for a benchmark that varies the weights.
pub fn rank_with(weights: &Weights, query: &Query, sources: &[Source], models: &Models) -> Ranking {
    let scope = Scope::of(query, clip(query.question), sources);
    let question = compatible(&scope.question);
    let search = |chosen: &[usize]| {
        let amends_chosen =
            |at: &usize| chosen.iter().any(|&original| amends(&sources[*at], &sources[original]));
        let chosen = (0..sources.len()).filter(|at| chosen.contains(at) || amends_chosen(at));
        let corpus = Corpus::new(sources, chosen.collect(), weights);
        let numbered = Numbered::in_question(&question, query, &corpus);
        let (scores, semantic) = score(query, &numbered, &corpus, models);
        (corpus, numbered, scores, semantic)
    };
    let (mut corpus, mut numbered, mut scores, mut semantic) = search(&scope.sources);
    let favoured = corpus.parts().filter(|part| scope.favoured.contains(&part.number));
    if favoured
        .map(|part| best(&scores.values[part.range()]))
        .any(|top| top > weights.least_share_to_stay * best(&scores.values))
        && !is_about_others(&scope, &corpus)
    {
        (corpus, numbered, scores, semantic) = search(&scope.favoured);
    }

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
    }
}

/// Half the question's terms or more are found only outside the documents under discussion.
fn is_about_others(scope: &Scope, corpus: &Corpus) -> bool {
    let terms = Keywords::of(&scope.question).terms;
    let is_only_elsewhere = |&&term: &&_| {
        let mut holders = corpus
            .parts()
            .filter(|part| part.index().passage_words.occurrences(term) > 0)
            .peekable();
        holders.peek().is_some() && holders.all(|part| !scope.favoured.contains(&part.number))
    };
    2 * terms.iter().filter(is_only_elsewhere).count() >= terms.len().max(1)
}

fn score(query: &Query, numbered: &Numbered, corpus: &Corpus, models: &Models) -> (Scores, bool) {
    let question = &numbered.rest;
    let cites = !numbered.found.is_empty() || !numbered.unknown.is_empty();
    let is_bare = Keywords::of(&cues::subject_words(question)).is_empty();
    let wants_overview =
        is_bare && !cites && query.selection.is_none() && cues::asks_for_overview(question);

    let relevance = Relevance::new(corpus, models, query.question);
    let mut scores = Scores {
        values: relevance.of(if is_bare && cites { "" } else { question }),
        reasons: vec![Why::Match; corpus.len()],
    };
    let is_self_contained = cites || wants_overview && !cues::leans_back(question);
    match Thread::of(query, question, corpus).filter(|_| !is_self_contained) {
        Some(thread) => thread.pull(&mut scores, corpus, &relevance),
        None if wants_overview => links::outline(corpus, &mut scores),
        None => {}
    }
    for (value, passage) in
        scores.values.iter_mut().zip(corpus.passages()).filter(|(value, _)| **value > 0.0)
    {
        *value -= corpus.weights.size_penalty * (passage.size / 100.0).max(0.2).ln().max(-*value);
    }
    if cues::asks_for_parties(question) {
        links::parties(corpus, &mut scores);
    }
    numbered.put_first(corpus, &mut scores);
    (scores, relevance.is_semantic())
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
