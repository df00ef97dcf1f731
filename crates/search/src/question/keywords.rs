//! What keyword search looks for: a question's own words, and the concepts that it names.

use std::collections::HashSet;
use std::sync::LazyLock;

use proviso_text::{is_han, regex};

use super::concepts::{self, Concept};
use crate::index::Field;
use crate::words::{self, Class, Key, entries, pairs, singles};

const FILLERS: &str = include_str!("../../vocabulary/question-words.txt");

/// Weights, where an English word is 1.
const WORD_PAIR: f32 = 0.4;
const HAN: f32 = 0.6;
const HAN_PAIR: f32 = 0.75;
const CONCEPT_NAME: f32 = 0.6;
const CONCEPT_WORDING: f32 = 0.8;
/// A concept's phrases add up as a norm of this order, so the second adds less than the first.
const CONCEPT_NORM: f32 = 1.6;

static FILLER_KEYS: LazyLock<HashSet<Key>> = LazyLock::new(|| {
    let english = entries(FILLERS).filter(|line| !line.contains(is_han));
    english.flat_map(words::tokens).map(|token| token.key).collect()
});

pub(crate) struct Keywords {
    /// The words and Chinese character pairs that carry meaning.
    pub terms: Vec<Key>,
    weighted: Vec<(Key, f32)>,
    concepts: Vec<&'static Concept>,
}

impl Keywords {
    pub fn of(text: &str) -> Keywords {
        let chinese_fillers = regex!({
            let lines = entries(FILLERS).filter(|line| line.contains(is_han));
            lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join("|")
        });
        let tokens = words::tokens(&chinese_fillers.replace_all(text, ","));
        let singles = || singles(&tokens).filter(|(key, _)| !FILLER_KEYS.contains(key));
        let terms = singles()
            .filter(|&(_, class)| class == Class::Word)
            .chain(pairs(&tokens).filter(|&(_, class)| class == Class::Han));
        let mut terms: Vec<_> = terms.map(|(key, _)| key).collect();
        terms.sort_unstable();
        terms.dedup();

        let weigh = |english, chinese| {
            move |(key, class)| (key, if class == Class::Han { chinese } else { english })
        };
        let mut weighted: Vec<_> = singles()
            .map(weigh(1.0, HAN))
            .chain(pairs(&tokens).map(weigh(WORD_PAIR, HAN_PAIR)))
            .collect();
        weighted.sort_unstable_by_key(|&(key, _)| key);
        weighted.dedup_by_key(|&mut (key, _)| key);
        Keywords { terms, weighted, concepts: concepts::named_in(&words::tokens(text)) }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty() && self.concepts.is_empty()
    }

    pub fn has_concept(&self) -> bool {
        !self.concepts.is_empty()
    }

    /// Names a legal subject that `field` speaks of.
    pub fn has_concept_in(&self, field: &Field) -> bool {
        let mut phrases =
            self.concepts.iter().flat_map(|concept| concept.names.iter().chain(&concept.wordings));
        phrases.any(|phrase| !field.matches(phrase).is_empty())
    }

    /// One score for each text of `field`.
    pub fn score(&self, field: &Field) -> Vec<f32> {
        let mut scores = vec![0.0; field.len];
        for &(key, weight) in &self.weighted {
            field
                .matches(&[key])
                .into_iter()
                .for_each(|(text, score)| scores[text] += weight * score);
        }
        let mut powers = vec![0.0f32; field.len];
        for concept in &self.concepts {
            for (phrases, weight) in
                [(&concept.names, CONCEPT_NAME), (&concept.wordings, CONCEPT_WORDING)]
            {
                for (text, score) in phrases.iter().flat_map(|phrase| field.matches(phrase)) {
                    powers[text] += (weight * score).powf(CONCEPT_NORM);
                }
            }
            for (score, power) in
                scores.iter_mut().zip(&mut powers).filter(|(_, power)| **power > 0.0)
            {
                *score += std::mem::take(power).powf(CONCEPT_NORM.recip());
            }
        }
        scores
    }
}
