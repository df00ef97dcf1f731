//! How well each passage answers a text: keywords and meaning, each standardised, then summed.

use std::cell::Cell;

use super::corpus::Corpus;
use crate::index::Bond;
use crate::question::{Keywords, cues};
use crate::{Embedder, Models, model_for};

pub(super) struct Relevance<'a> {
    corpus: &'a Corpus<'a>,
    models: &'a Models,
    /// For each document, the model whose vectors it has.
    chosen: Vec<Option<Embedder>>,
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
        let weights = self.corpus.weights;
        let by_keyword = self.by_keyword(&keywords, cues::asks_for_meaning(text));
        let (_, deviation) = moments(by_keyword.iter().copied());
        let unit = deviation + weights.keyword_deviation_floor * (self.corpus.len() as f32).ln();
        let mut scores: Vec<_> = by_keyword.iter().map(|score| score / unit).collect();
        let meaning =
            if keywords.has_concept() { weights.meaning_with_concept } else { weights.meaning };
        for model in Embedder::ALL {
            let cosines = self.cosines(text, model);
            if cosines
                .iter()
                .any(|&(at, cosine)| cosine > weights.least_cosine || by_keyword[at] > 0.0)
            {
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
        let weights = self.corpus.weights;
        let [before, after] = self.corpus.spread(scores, |bond| match bond {
            Bond::Sentence | Bond::Clause => weights.next_in_clause,
            Bond::Section => weights.next_in_section,
            Bond::Parent => weights.next_in_parent,
            Bond::Nothing => weights.next_unrelated,
        });
        let [above, below] = self.corpus.spread(scores, |bond| {
            if bond == Bond::Nothing { 0.0 } else { weights.next_in_chapter }
        });
        let lift = |(at, &own): (usize, &f32)| {
            own + weights.neighbours * (before[at] + after[at])
                + weights.chapter * own.max(above[at]).max(below[at])
        };
        scores.iter().enumerate().map(lift).collect()
    }

    fn by_keyword(&self, keywords: &Keywords, wants_definition: bool) -> Vec<f32> {
        let weights = self.corpus.weights;
        let mut from_headings = vec![0.0f32; self.corpus.len()];
        let headings = self
            .corpus
            .parts()
            .flat_map(|part| part.index().headings.iter().map(move |h| (part, h)));
        for ((part, heading), score) in
            headings.zip(keywords.score(&self.corpus.heading_words)).filter(|(_, s)| *s > 0.0)
        {
            let weight = match heading.is_term {
                false => {
                    weights.heading
                        / (heading.passages.len() as f32).powf(weights.heading_size_penalty)
                }
                true if wants_definition => weights.defined_term_asked_for,
                true => weights.defined_term,
            };
            for (nth, best) in
                from_headings[part.shift(heading.passages.clone())].iter_mut().enumerate()
            {
                *best = best
                    .max(weight * score / (1.0 + weights.heading_distance_penalty * nth as f32));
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
    fn cosines(&self, text: &str, model: Embedder) -> Vec<(usize, f32)> {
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

/// The mean and the standard deviation, the latter kept from zero.
fn moments(values: impl ExactSizeIterator<Item = f32> + Clone) -> (f32, f32) {
    let count = values.len().max(1) as f32;
    let mean = values.clone().sum::<f32>() / count;
    let variance = values.map(|value| (value - mean).powi(2)).sum::<f32>() / count;
    (mean, variance.sqrt().max(0.01).max(mean.abs() / 10.0))
}
