//! What keyword search looks for: a question's own words, and the concepts that it names.

use std::collections::HashSet;
use std::sync::LazyLock;

use proviso_text::{is_han, regex};

use super::concepts::{self, Concept};
use crate::index::Field;
use crate::words::{self, Class, Key, entries, pairs, singles};

const FILLERS: &str = include_str!("../../vocabulary/question-words.txt");

static FILLER_KEYS: LazyLock<HashSet<Key>> = LazyLock::new(|| {
    let english = entries(FILLERS).filter(|line| !line.contains(is_han));
    english.flat_map(words::tokens).map(|token| token.key).collect()
});

#[derive(Clone, Copy)]
enum Kind {
    Word,
    WordPair,
    Han,
    HanPair,
}

pub(crate) struct Keywords {
    /// The words and Chinese character pairs that carry meaning.
    pub terms: Vec<Key>,
    keys: Vec<(Key, Kind)>,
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

        let kind = |english, chinese| {
            move |(key, class)| (key, if class == Class::Han { chinese } else { english })
        };
        let mut keys: Vec<_> = singles()
            .map(kind(Kind::Word, Kind::Han))
            .chain(pairs(&tokens).map(kind(Kind::WordPair, Kind::HanPair)))
            .collect();
        keys.sort_unstable_by_key(|&(key, _)| key);
        keys.dedup_by_key(|&mut (key, _)| key);
        Keywords { terms, keys, concepts: concepts::named_in(&words::tokens(text)) }
    }

    pub fn is_empty(&self) -> bool {
        self.terms.is_empty() && self.concepts.is_empty()
    }

    /// Whether one of [`words::terms`] is among its own.
    pub fn has_term(&self, term: &str) -> bool {
        words::key_of_term(term).is_some_and(|key| self.terms.contains(&key))
    }

    pub fn concepts(&self) -> &[&'static Concept] {
        &self.concepts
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
        let weights = field.weights;
        for &(key, kind) in &self.keys {
            let weight = match kind {
                Kind::Word => 1.0,
                Kind::WordPair => weights.word_pair,
                Kind::Han => weights.han_character,
                Kind::HanPair => weights.han_pair,
            };
            field
                .matches(&[key])
                .into_iter()
                .for_each(|(text, score)| scores[text] += weight * score);
        }
        let mut powers = vec![0.0f32; field.len];
        for concept in &self.concepts {
            for (phrases, weight) in [
                (&concept.names, weights.concept_name),
                (&concept.wordings, weights.concept_wording),
            ] {
                for (text, score) in phrases.iter().flat_map(|phrase| field.matches(phrase)) {
                    powers[text] += (weight * score).powf(weights.concept_norm);
                }
            }
            for (score, power) in
                scores.iter_mut().zip(&mut powers).filter(|(_, power)| **power > 0.0)
            {
                *score += std::mem::take(power).powf(weights.concept_norm.recip());
            }
        }
        scores
    }
}
