//! The contract's structure: its outline, its opening, and what the best passages depend on.

use std::ops::Range;

use super::corpus::{Corpus, Part};
use super::scores::{Scores, best};
use crate::Why;
use crate::citation::Citation;
use crate::index::Bond;
use crate::question::amends;
use crate::words;

/// Links are followed from this many passages, and this many of each kind from each.
const LEADERS: usize = 3;
const MOST_LINKS: usize = 3;

/// For a question on the whole: the opening, then the start of each section, broadest first.
pub(super) fn outline(corpus: &Corpus, scores: &mut Scores) {
    for part in corpus.parts() {
        let document = part.index().document();
        let mut into_section = 0.0;
        for (at, passage) in part.range().zip(&part.index().passages) {
            into_section = if passage.bond.is_within_section() { into_section + 1.0 } else { 0.0 };
            let begun = document
                .lineage(passage.clause)
                .filter(|c| c.span.start < passage.span.start)
                .count();
            let value =
                if at == part.first { 2.0 } else { 1.0 / (1.0 + begun as f32 + into_section) };
            scores.raise(at, value, Why::Match);
        }
    }
}

/// The opening names the parties, mostly without the word for them.
pub(super) fn parties(corpus: &Corpus, scores: &mut Scores) {
    let top = best(&scores.values).max(1.0);
    for part in corpus.parts() {
        let (index, document) = (part.index(), part.index().document());
        let names_one =
            |party: &String| (0..index.passages.len()).find(|&at| index.text(at).contains(party));
        let naming: Vec<_> = document.card.parties.iter().filter_map(names_one).collect();
        let opening = (0..index.passages.len()).take(2).filter(|_| naming.is_empty());
        for at in naming.iter().copied().chain(opening) {
            scores.raise(part.first + at, corpus.weights.opening * top, Why::Match);
        }
    }
}

/// With `for_each_document`, every document has leaders of its own.
pub(super) fn follow(corpus: &Corpus, scores: &mut Scores, for_each_document: bool) {
    let weights = corpus.weights;
    let mut ranges: Vec<_> = corpus.parts().map(Part::range).collect();
    if !for_each_document {
        ranges = std::iter::once(0..corpus.len()).collect();
    }
    let leaders = ranges.into_iter().flat_map(|range| {
        scores
            .above(weights.least_share_to_link * best(&scores.values[range.clone()]), range)
            .into_iter()
            .take(LEADERS)
    });
    for (leader, score) in leaders.map(|at| (at, scores.values[at])).collect::<Vec<_>>() {
        let (part, passage) = corpus.locate(leader);
        let here = |passages: Vec<usize>| passages.into_iter().map(|at| part.first + at).collect();
        let links: [(Why, f32, Vec<usize>); 6] = [
            (Why::LeadIn, weights.lead_in, here(lead_ins(part, passage))),
            (Why::Continuation, weights.continuation, here(continuation(part, passage))),
            (Why::Exception, weights.exception, here(exceptions(part, passage))),
            (
                Why::Definition,
                weights.definition,
                here(definitions(part, passage, weights.common_term_share)),
            ),
            (Why::CrossReference, weights.cross_reference, here(cross_references(part, passage))),
            (Why::Amendment, weights.amendment, amendments(corpus, part, passage)),
        ];
        for (why, share, passages) in links {
            for (nth, at) in
                (0..).zip(passages.into_iter().filter(|&at| at != leader).take(MOST_LINKS))
            {
                scores.raise(at, score * share * weights.further_link.powi(nth), why);
            }
        }
    }
}

/// The start of the passage's sentence, and the words that open each list it is in.
fn lead_ins(part: &Part, passage: usize) -> Vec<usize> {
    let (index, document) = (part.index(), part.index().document());
    let start = (0..=passage).rfind(|&at| index.passages[at].bond != Bond::Sentence);
    let above = document.lineage(index.passages[passage].clause).skip(1);
    let openers = above.filter(|clause| {
        is_unfinished(document.clause_text(clause))
            && clause.heading.as_ref().is_none_or(|h| clause.span.end > clause.body + h.len() + 4)
    });
    start
        .into_iter()
        .chain(openers.filter_map(|clause| index.passages_in(&clause.span).last()))
        .collect()
}

/// The rest of a sentence or list that the passage leaves unfinished.
fn continuation(part: &Part, passage: usize) -> Vec<usize> {
    let index = part.index();
    let follows = |&next: &usize| {
        let before = index.text(next - 1);
        before.ends_with([':', '：'])
            || index.passages[next].bond.is_within_section() && is_unfinished(before)
    };
    (passage + 1..index.passages.len()).take_while(follows).take(MOST_LINKS).collect()
}

fn exceptions(part: &Part, passage: usize) -> Vec<usize> {
    let index = part.index();
    let exceptions = index.exceptions(&index.passages[passage].span);
    exceptions.iter().filter_map(|span| index.passages_in(span).next()).collect()
}

fn is_unfinished(text: &str) -> bool {
    !text.trim_end().trim_end_matches(['"', '”', ')', '）']).ends_with(['.', '。', '?', '？'])
}

/// Of the terms that the passage uses, rarest first.
fn definitions(part: &Part, passage: usize, common_share: f32) -> Vec<usize> {
    let (index, text) = (part.index(), part.index().text(passage));
    let used: Vec<_> =
        index.document().terms.iter().filter(|term| text.contains(&term.name)).collect();
    let is_part_of_longer =
        |name: &str| used.iter().any(|term| term.name != name && term.name.contains(name));
    let names_party = |span: &Range<usize>| {
        let document = index.document();
        document.card.parties.iter().any(|party| document.text[span.clone()].contains(party))
    };
    let mut counted: Vec<_> = used
        .iter()
        .filter(|term| !is_part_of_longer(&term.name) && !names_party(&term.span))
        .filter_map(|term| {
            let tokens = words::tokens(&term.name);
            let keys = words::singles(&tokens).chain(words::pairs(&tokens));
            let uses = keys.map(|(key, _)| index.passage_words.occurrences(key)).min()?;
            Some((uses, index.passages_in(&term.span).next()?))
        })
        .filter(|&(uses, _)| uses as f32 <= (common_share * index.passages.len() as f32).max(8.0))
        .collect();
    counted.sort_unstable();
    counted.into_iter().map(|(_, at)| at).collect()
}

/// The start of each clause that the passage refers to.
fn cross_references(part: &Part, passage: usize) -> Vec<usize> {
    let (index, document) = (part.index(), part.index().document());
    let span = &index.passages[passage].span;
    let clauses = &document.clauses[clauses_in(part, passage)];
    let targets = clauses.iter().flat_map(|clause| {
        // Of a clause in several passages, only this passage's references count.
        let is_whole = span.start <= clause.span.start && clause.span.end <= span.end;
        let is_cited_here = move |target: &usize| {
            let number = document.clauses[*target].number.as_deref().unwrap_or_default();
            index.text(passage).contains(number.rsplit(' ').next().unwrap_or(number))
        };
        clause.references.iter().filter(move |target| is_whole || is_cited_here(target))
    });
    targets.filter_map(|&target| index.passages_under(target).next()).collect()
}

/// The passages of amendments that cite one of the passage's clauses, each with its new wording.
fn amendments(corpus: &Corpus, part: &Part, passage: usize) -> Vec<usize> {
    let document = part.index().document();
    let numbers = clauses_in(part, passage)
        .filter_map(|clause| document.number_at(document.clauses[clause].span.start));
    let numbers: Vec<_> = numbers.filter_map(Citation::of).collect();
    let mut found = Vec::new();
    for amendment in corpus.parts().filter(|other| amends(&other.source, &part.source)) {
        for (cited, at) in amendment.index().citations() {
            if numbers.iter().any(|number| number.touches(cited)) {
                found.extend(
                    [*at]
                        .into_iter()
                        .chain(continuation(amendment, *at))
                        .map(|at| amendment.first + at),
                );
            }
        }
    }
    found.dedup();
    found
}

fn clauses_in(part: &Part, passage: usize) -> Range<usize> {
    let (document, passage) = (part.index().document(), &part.index().passages[passage]);
    passage.clause..document.clause_at(passage.span.end - 1).map_or(passage.clause, |last| last + 1)
}
