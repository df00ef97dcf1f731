//! The first ranking: a score for every passage of the documents that a question is about.

use proviso_text::compatible;

use super::corpus::Corpus;
use super::links;
use super::numbered::Numbered;
use super::relevance::Relevance;
use super::scores::{Scores, best};
use super::thread::{FollowUp, Thread};
use crate::query::clip;
use crate::question::{Keywords, Scope, amends, cues, without_parties};
use crate::{Models, Query, Source, Weights, Why};

pub(super) struct First<'a> {
    pub scope: Scope,
    pub corpus: Corpus<'a>,
    pub numbered: Numbered,
    pub scores: Scores,
    pub semantic: bool,
    /// The words searched for. None where they are not what decided the order, as for a clause
    /// asked for by number or a bare "why?", so that no second reading could better it.
    pub question: Option<String>,
    pub follow_up: Option<FollowUp>,
}

impl<'a> First<'a> {
    pub fn search(
        weights: &'a Weights,
        query: &Query,
        sources: &[Source<'a>],
        models: &Models,
    ) -> First<'a> {
        let scope = Scope::of(query, clip(query.question), sources);
        let corpus = |chosen: &[usize]| {
            let amends_chosen = |at: &usize| {
                chosen.iter().any(|&original| amends(&sources[*at], &sources[original]))
            };
            let chosen = (0..sources.len()).filter(|at| chosen.contains(at) || amends_chosen(at));
            Corpus::new(sources, chosen.collect(), weights)
        };
        let all = First::score(corpus(&scope.sources), scope, query, models);
        match all.stays_with_favoured() {
            true => First::score(corpus(&all.scope.favoured), all.scope, query, models),
            false => all,
        }
    }

    fn score(corpus: Corpus<'a>, scope: Scope, query: &Query, models: &Models) -> First<'a> {
        let numbered = Numbered::in_question(&compatible(&scope.question), query, &corpus);
        let documents: Vec<_> = corpus.parts().map(|part| part.index()).collect();
        let question = without_parties(&numbered.rest, &documents);
        let cites = !numbered.found.is_empty() || !numbered.unknown.is_empty();
        let is_bare = Keywords::of(&cues::subject_words(&question)).is_empty();
        let wants_overview =
            is_bare && !cites && query.selection.is_none() && cues::asks_for_overview(&question);
        let wants_parties = cues::asks_for_parties(&question);

        let relevance = Relevance::new(&corpus, models, query.question);
        let values = relevance.of(if is_bare && cites { "" } else { &question });
        let mut scores = Scores { values, reasons: vec![Why::Match; corpus.len()] };
        let is_self_contained = cites || wants_overview && !cues::leans_back(&question);
        let thread = Thread::of(query, &numbered.rest, &corpus).filter(|_| !is_self_contained);
        match &thread {
            Some(thread) => thread.pull(&mut scores, &corpus, &relevance),
            None if wants_overview => links::outline(&corpus, &mut scores),
            None => {}
        }
        let scored = scores.values.iter_mut().zip(corpus.passages());
        for (value, passage) in scored.filter(|(value, _)| **value > 0.0) {
            *value -=
                corpus.weights.size_penalty * (passage.size / 100.0).max(0.2).ln().max(-*value);
        }
        if wants_parties {
            links::parties(&corpus, &mut scores);
        }
        numbered.put_first(&corpus, &mut scores);

        let is_settled =
            is_bare || wants_parties || !numbered.found.is_empty() || query.selection.is_some();
        First {
            semantic: relevance.is_semantic(),
            question: (!is_settled).then_some(question),
            follow_up: thread.and_then(|thread| thread.follow_up(&corpus)),
            scope,
            corpus,
            numbered,
            scores,
        }
    }

    /// The documents under discussion answer nearly as well as any, and fewer than half of the
    /// question's terms are found only outside them.
    fn stays_with_favoured(&self) -> bool {
        let First { scope, corpus, scores, .. } = self;
        let least = corpus.weights.least_share_to_stay * best(&scores.values);
        let mut favoured = corpus.parts().filter(|part| scope.favoured.contains(&part.number));
        if !favoured.any(|part| best(&scores.values[part.range()]) > least) {
            return false;
        }
        let terms = Keywords::of(&scope.question).terms;
        let is_only_elsewhere = |&&term: &&_| {
            let holders =
                corpus.parts().filter(|it| it.index().passage_words.occurrences(term) > 0);
            let mut holders = holders.peekable();
            holders.peek().is_some() && holders.all(|part| !scope.favoured.contains(&part.number))
        };
        2 * terms.iter().filter(is_only_elsewhere).count() < terms.len().max(1)
    }
}
