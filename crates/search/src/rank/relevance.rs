//! How well each passage answers a text: keywords and meaning, each standardised, then summed.

use std::cell::Cell;

use super::corpus::Corpus;
use crate::index::Bond;
use crate::question::{Keywords, cues};
use crate::{Model, Models, model_for};

/// Weights, where a passage's own keywords are 1.
const MEANING: f32 = 1.0;
/// The thesaurus knows a term of art better than a general model does.
const MEANING_OF_CONCEPT: f32 = 0.5;
const HEADING: f32 = 0.7;
const TERM: f32 = 0.2;
const TERM_ASKED_FOR: f32 = 2.0;
/// A heading says most about what comes first under it, and little when much stands under it.
const HEADING_FADE: f32 = 0.2;
const HEADING_DILUTION: f32 = 0.15;

/// Added to the keyword scores' deviation, as a share of what a word found only once would score.
/// Without it, one stray word of a lay question would look like a certain match.
const KEYWORD_DOUBT: f32 = 0.3;
/// When no keyword matches, some passage needs this cosine for any to count.
const LEAST_COSINE: f32 = 0.15;

/// The share of a score that reaches the next passage, by what the two have in common.
const ACROSS_CLAUSE: f32 = 0.9;
const ACROSS_SECTION: f32 = 0.5;
const ACROSS_PARENT: f32 = 0.3;
const ACROSS_NOTHING: f32 = 0.2;
const NEIGHBOUR: f32 = 0.25;
/// The best match of a chapter lifts the rest of it, less with each passage between.
const CHAPTER: f32 = 0.3;
const ACROSS_CHAPTER: f32 = 0.9;

pub(super) struct Relevance<'a> {
    corpus: &'a Corpus<'a>,
    models: &'a Models,
    /// For each document, the model whose vectors it has.
    chosen: Vec<Option<Model>>,
    has_failed: Cell<bool>,
}

impl<'a> Relevance<'a> {
    pub fn new(corpus: &'a Corpus, models: &'a Models, question: &str) -> Relevance<'a> {
        let chosen = corpus.parts().map(|part| {
            let model = model_for(part.index(), Some(question));
            part.index().has_vectors(model).then_some(model)
        });
        Relevance { corpus, models, chosen: chosen.collect(), has_failed: Cell::new(false) }
    }

    pub fn is_semantic(&self) -> bool {
        !self.has_failed.get() && self.chosen.iter().all(Option::is_some)
    }

    pub fn of(&self, text: &str) -> Vec<f32> {
        let keywords = Keywords::of(text);
        if keywords.is_empty() {
            return vec![0.0; self.corpus.len()];
        }
        let by_keyword = self.by_keyword(&keywords, cues::asks_for_meaning(text));
        let (_, deviation) = moments(by_keyword.iter().copied());
        let unit = deviation + KEYWORD_DOUBT * (self.corpus.len() as f32).ln();
        let mut scores: Vec<_> = by_keyword.iter().map(|score| score / unit).collect();
        let meaning = if keywords.has_concept() { MEANING_OF_CONCEPT } else { MEANING };
        for model in Model::ALL {
            let cosines = self.cosines(text, model);
            if cosines.iter().any(|&(at, cosine)| cosine > LEAST_COSINE || by_keyword[at] > 0.0) {
                let (mean, deviation) = moments(cosines.iter().map(|&(_, cosine)| cosine));
                for (at, cosine) in cosines {
                    scores[at] += meaning * (cosine - mean) / deviation;
                }
            }
        }
        self.in_context(&scores)
    }

    /// Evidence runs on over neighbouring passages, which often lack the question's words.
    fn in_context(&self, scores: &[f32]) -> Vec<f32> {
        let [before, after] = self.corpus.spread(scores, |bond| match bond {
            Bond::Sentence | Bond::Clause => ACROSS_CLAUSE,
            Bond::Section => ACROSS_SECTION,
            Bond::Parent => ACROSS_PARENT,
            Bond::Nothing => ACROSS_NOTHING,
        });
        let [above, below] = self
            .corpus
            .spread(scores, |bond| if bond == Bond::Nothing { 0.0 } else { ACROSS_CHAPTER });
        let lift = |(at, &own): (usize, &f32)| {
            own + NEIGHBOUR * (before[at] + after[at]) + CHAPTER * own.max(above[at]).max(below[at])
        };
        scores.iter().enumerate().map(lift).collect()
    }

    fn by_keyword(&self, keywords: &Keywords, wants_definition: bool) -> Vec<f32> {
        let mut from_headings = vec![0.0f32; self.corpus.len()];
        let headings = self
            .corpus
            .parts()
            .flat_map(|part| part.index().headings.iter().map(move |h| (part, h)));
        for ((part, heading), score) in
            headings.zip(keywords.score(&self.corpus.heading_words)).filter(|(_, s)| *s > 0.0)
        {
            let weight = match heading.is_term {
                false => HEADING / (heading.passages.len() as f32).powf(HEADING_DILUTION),
                true if wants_definition => TERM_ASKED_FOR,
                true => TERM,
            };
            for (nth, best) in
                from_headings[part.shift(heading.passages.clone())].iter_mut().enumerate()
            {
                *best = best.max(weight * score / (1.0 + HEADING_FADE * nth as f32));
            }
        }
        keywords
            .score(&self.corpus.passage_words)
            .iter()
            .zip(from_headings)
            .map(|(own, above)| own + above)
            .collect()
    }

    /// For each passage of the documents that `model` serves.
    fn cosines(&self, text: &str, model: Model) -> Vec<(usize, f32)> {
        if !self.chosen.contains(&Some(model)) {
            return Vec::new();
        }
        let Ok(asked) = self.models.encode(model, &[text.to_owned()], &|| false) else {
            self.has_failed.set(true);
            return Vec::new();
        };
        let served =
            self.corpus.parts().zip(&self.chosen).filter(|(_, chosen)| **chosen == Some(model));
        let vectors = served.filter_map(|(part, _)| Some((part, part.index().vectors(model)?)));
        vectors.flat_map(|(part, vectors)| part.range().zip(vectors.cosines(&asked, 0))).collect()
    }
}

pub(super) fn best(scores: &[f32]) -> f32 {
    scores.iter().copied().fold(0.0, f32::max)
}

/// The mean and the standard deviation, the latter kept from zero.
fn moments(values: impl ExactSizeIterator<Item = f32> + Clone) -> (f32, f32) {
    let count = values.len().max(1) as f32;
    let mean = values.clone().sum::<f32>() / count;
    let variance = values.map(|value| (value - mean).powi(2)).sum::<f32>() / count;
    (mean, variance.sqrt().max(0.01).max(mean.abs() / 10.0))
}
