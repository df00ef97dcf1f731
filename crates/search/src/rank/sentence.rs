//! The one sentence of a passage that best answers a question.

use std::ops::Range;

use proviso_text::sentences;

use super::scores::best;
use crate::citation;
use crate::index::{Field, Postings};
use crate::query::clip;
use crate::question::{Keywords, cues};
use crate::words::{Lexer, size};
use crate::{Models, Query, Source, model_for};

/// A shorter sentence, in tokens, is taken for a heading.
const SHORTEST: f32 = 7.0;
const MOST_SENTENCES: usize = 32;
/// Beside the best keyword match, which is 1.
const COSINE: f32 = 2.5;
const LAST_QUESTION: f32 = 0.4;

/// `span` itself if it holds no sentence.
pub fn best_sentence(
    query: &Query,
    source: &Source,
    span: Range<usize>,
    models: &Models,
) -> Range<usize> {
    let document = source.index.document();
    let text = &document.text;
    // Short items share a passage, and the question may name one of them.
    let cited = citation::find(clip(query.question));
    let named =
        source.index.numbers().iter().filter(|(number, _)| cited.iter().any(|it| it.1 == *number));
    let named = named.map(|&(_, clause)| document.clauses[clause].span.clone());
    let span =
        named.into_iter().find(|it| span.start < it.start && it.start < span.end).unwrap_or(span);
    let mut candidates = Vec::new();
    for clause in document
        .clauses
        .iter()
        .skip(document.clause_at(span.start).unwrap_or(0))
        .take_while(|c| c.span.start < span.end)
    {
        let start = clause.body.min(clause.span.end);
        let found = sentences(&text[start..clause.span.end])
            .into_iter()
            .map(|s| start + s.start..start + s.end);
        let is_heading = |s: &Range<usize>| {
            clause.heading.as_ref().is_some_and(|h| s.start == start && s.len() <= h.len() + 3)
        };
        candidates
            .extend(found.filter(|s| s.start < span.end && span.start < s.end && !is_heading(s)));
    }
    if candidates.iter().any(|sentence| size(&text[sentence.clone()]) >= SHORTEST) {
        candidates.retain(|sentence| size(&text[sentence.clone()]) >= SHORTEST);
    }
    candidates.truncate(MOST_SENTENCES);
    if candidates.len() < 2 {
        return candidates.pop().unwrap_or(span);
    }

    let texts: Vec<_> =
        candidates.iter().map(|sentence| text[sentence.clone()].to_owned()).collect();
    let mut lexer = Lexer::default();
    let postings = Postings::new(texts.iter().map(|text| lexer.tokens(text)));
    // Beside the document's passages, so that a word counts for as much as it is rare there.
    let weights = crate::Weights::default();
    let field = Field::new([&postings, &source.index.passage_words], &weights);
    let question = clip(query.question);
    let last = query
        .earlier
        .last()
        .filter(|_| cues::leans_back(question))
        .map(|turn| (clip(turn.question), LAST_QUESTION));
    let mut scores = vec![0.0; texts.len()];
    for (asked, weight) in [(question, 1.0)].into_iter().chain(last) {
        let matches = &Keywords::of(asked).score(&field)[..texts.len()];
        let top = best(matches).max(f32::EPSILON);
        scores
            .iter_mut()
            .zip(matches)
            .for_each(|(score, matched)| *score += weight * matched / top);
    }
    let encode =
        |texts: &[String]| models.encode(model_for(source.index, Some(question)), texts, &|| false);
    if let (Ok(asked), Ok(vectors)) = (encode(&[question.to_owned()]), encode(&texts)) {
        scores
            .iter_mut()
            .zip(vectors.cosines(&asked, 0))
            .for_each(|(score, cosine)| *score += COSINE * cosine);
    }
    let ranked = candidates.into_iter().zip(scores).rev().max_by(|a, b| f32::total_cmp(&a.1, &b.1));
    ranked.map_or(span, |(sentence, _)| sentence)
}
