//! From a query to hits: choose the documents, score their passages, follow the contract's
//! structure, and put the result in the order in which to spend a budget.

mod corpus;
mod links;
mod relevance;
mod sentence;
mod thread;

use proviso_text::{compatible, head};

use crate::question::{Keywords, Scope, amends, blank, citation, cues};
use crate::{Hit, Models, Query, Ranking, Source, Why};
use corpus::Corpus;
use relevance::{Relevance, best};
pub use sentence::best_sentence;
use thread::Thread;

/// Bytes of a question, selection or answer that are read. More only blurs the search.
const LONGEST_TEXT: usize = 2000;
/// The documents under discussion keep a question when their best is this share of the best of all.
const LOYALTY: f32 = 0.7;
/// Below this share of the best score, a passage is noise.
const NOISE: f32 = 0.1;
/// How much a passage's score falls each time its size grows by a factor of e.
const THRIFT: f32 = 0.25;
/// A document whose best passage is this share of the best of all gets an early turn.
const RIVALRY: f32 = 0.7;
const MOST_HITS: usize = 500;

/// A score and a reason for each passage of a corpus.
struct Scores {
    values: Vec<f32>,
    reasons: Vec<Why>,
}

impl Scores {
    fn raise(&mut self, passage: usize, value: f32, why: Why) {
        if value > self.values[passage] {
            (self.values[passage], self.reasons[passage]) = (value, why);
        }
    }

    /// The passages of `range` that score above `floor`, best first.
    fn above(&self, floor: f32, range: std::ops::Range<usize>) -> Vec<usize> {
        let mut passages: Vec<_> = range.filter(|&at| self.values[at] > floor.max(0.0)).collect();
        passages.sort_by(|&a, &b| self.values[b].total_cmp(&self.values[a]));
        passages
    }
}

/// Uses whatever vectors the sources have, and never embeds a document.
pub fn rank(query: &Query, sources: &[Source], models: &Models) -> Ranking {
    let scope = Scope::of(query, clip(query.question), sources);
    let search = |chosen: &[usize]| {
        let amends_chosen =
            |at: &usize| chosen.iter().any(|&original| amends(&sources[*at], &sources[original]));
        let chosen = (0..sources.len()).filter(|at| chosen.contains(at) || amends_chosen(at));
        let corpus = Corpus::new(sources, chosen.collect());
        let (scores, semantic) = score(query, &scope.question, &corpus, models);
        (corpus, scores, semantic)
    };
    let (mut corpus, mut scores, mut semantic) = search(&scope.sources);
    let favoured = corpus.parts().filter(|part| scope.favoured.contains(&part.number));
    if favoured
        .map(|part| best(&scores.values[part.range()]))
        .any(|top| top > LOYALTY * best(&scores.values))
        && !is_about_others(&scope, &corpus)
    {
        (corpus, scores, semantic) = search(&scope.favoured);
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
        unknown_numbers: unknown_numbers(&scope.question, &corpus),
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

fn score(query: &Query, question: &str, corpus: &Corpus, models: &Models) -> (Scores, bool) {
    let question = &compatible(question);
    let mut cited = citation::find(question);
    if cited.is_empty() {
        let last = query.earlier.last().map(|turn| compatible(clip(turn.question)));
        let last = last.and_then(|question| citation::find(&question).pop());
        cited.extend(last.and_then(|(_, last)| citation::after(&last, question)));
    }
    let cited = cited.into_iter().map(|(span, number)| (span, links::cited(corpus, &number)));
    let (spans, asked): (Vec<_>, Vec<_>) =
        cited.filter(|(_, passages)| !passages.is_empty()).unzip();
    let words = blank(question, spans);
    let is_bare = Keywords::of(&cues::subject_words(&words)).is_empty();
    let wants_overview = is_bare
        && asked.is_empty()
        && query.selection.is_none()
        && cues::asks_for_overview(question);

    let relevance = Relevance::new(corpus, models, query.question);
    let mut scores =
        Scores { values: relevance.of(&words), reasons: vec![Why::Match; corpus.len()] };
    let is_self_contained = !asked.is_empty() || wants_overview && !cues::leans_back(question);
    match Thread::of(query, &words, corpus).filter(|_| !is_self_contained) {
        Some(thread) => thread.pull(&mut scores, corpus, &relevance),
        None if wants_overview => links::outline(corpus, &mut scores),
        None => {}
    }
    for (value, passage) in
        scores.values.iter_mut().zip(corpus.passages()).filter(|(value, _)| **value > 0.0)
    {
        *value -= THRIFT * (passage.size / 100.0).max(0.2).ln().max(-*value);
    }
    if cues::asks_for_parties(question) {
        links::parties(corpus, &mut scores);
    }
    links::put_first(&asked, &mut scores);
    (scores, relevance.is_semantic())
}

/// A bare "1.5" may be a figure, so only a number with a word such as "clause" counts.
fn unknown_numbers(question: &str, corpus: &Corpus) -> Vec<String> {
    let cited = citation::find(question);
    let unknown = cited
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|list| list.iter().all(|(_, number)| links::cited(corpus, number).is_empty()));
    let as_typed = unknown.map(|list| question[list[0].0.clone()].to_owned());
    as_typed.filter(|typed| typed.starts_with(char::is_alphabetic)).collect()
}

fn by_score(corpus: &Corpus, scores: &mut Scores) -> Vec<usize> {
    let top = best(&scores.values);
    for part in corpus.parts() {
        if let Some(&rival) = scores.above(RIVALRY * top, part.range()).first() {
            scores.values[rival] = scores.values[rival].midpoint(top);
        }
    }
    scores.above(NOISE * top, 0..corpus.len())
}

/// Each document's hits, the next always from the one that has had the fewest tokens.
fn in_turns(corpus: &Corpus, scores: &Scores) -> Vec<usize> {
    let mut turns = Vec::new();
    for part in corpus.parts() {
        let mut spent = 0.0;
        for at in scores.above(NOISE * best(&scores.values[part.range()]), part.range()) {
            turns.push((spent, at));
            spent += part.index().passages[at - part.first].size;
        }
    }
    turns.sort_by(|a, b| {
        f32::total_cmp(&a.0, &b.0).then(scores.values[b.1].total_cmp(&scores.values[a.1]))
    });
    turns.into_iter().map(|(_, at)| at).collect()
}

fn clip(text: &str) -> &str {
    head(text, LONGEST_TEXT)
}
