//! Which older exchanges bear on a question.

use std::collections::{BTreeSet, HashMap};

use proviso_text::typed_sentences;

use super::exchange::{Exchange, Terms};
use super::statement::is_question;

/// The tuned numbers of recall, together so that a benchmark can vary them.
#[derive(Debug, Clone, PartialEq)]
pub struct RecallWeights {
    /// What a word is worth in a question and in an answer, where one that the user stated is 1.
    pub asked: f32,
    pub answered: f32,
    /// A word in more than this share of the exchanges points at none of them.
    pub common_word_share: f32,
    /// A word is never common in so few exchanges, nor where the user stated it so few times.
    pub rare_count: usize,
    /// The share of a score that decays with age.
    pub recency: f32,
    /// An exchange below this share of the best score is not recalled.
    pub least_share_to_recall: f32,
    pub most_recalled: usize,
}

impl Default for RecallWeights {
    fn default() -> RecallWeights {
        RecallWeights {
            asked: 0.6,
            answered: 0.5,
            common_word_share: 1.0 / 3.0,
            rare_count: 3,
            recency: 0.2,
            least_share_to_recall: 0.4,
            most_recalled: 3,
        }
    }
}

/// Where in an exchange a word stands, from the least telling place to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    Answered,
    Asked,
    Stated,
}

pub(super) struct Relevance {
    /// For each term, the exchanges that hold it.
    postings: HashMap<String, Vec<(usize, Place)>>,
    exchanges: usize,
    pub weights: RecallWeights,
}

impl Relevance {
    pub fn new(exchanges: &[Exchange], terms: Terms) -> Relevance {
        let mut postings: HashMap<String, Vec<(usize, Place)>> = HashMap::new();
        for (index, exchange) in exchanges.iter().enumerate() {
            let said = typed_sentences(&exchange.question)
                .map(|s| (s, if is_question(s) { Place::Asked } else { Place::Stated }));
            for (text, place) in said.chain([(exchange.answer.as_str(), Place::Answered)]) {
                for term in terms(text) {
                    let list = postings.entry(term).or_default();
                    match list.last_mut().filter(|last| last.0 == index) {
                        Some(last) => last.1 = last.1.max(place),
                        None => list.push((index, place)),
                    }
                }
            }
        }
        Relevance { postings, exchanges: exchanges.len(), weights: RecallWeights::default() }
    }

    /// The exchanges that hold `term`, if they are few.
    pub fn holding_rare(&self, term: &str) -> impl Iterator<Item = usize> {
        let list = self.postings.get(term).filter(|list| list.len() <= self.weights.rare_count);
        list.into_iter().flatten().map(|&(index, _)| index)
    }

    /// The best of the exchanges before `end`. `freshness` is 1 for the latest, and falls with age.
    pub fn best(
        &self,
        asked: &BTreeSet<String>,
        end: usize,
        freshness: impl Fn(usize) -> f32,
    ) -> Vec<usize> {
        let (weights, total) = (&self.weights, self.exchanges as f32);
        let mut scores: HashMap<usize, f32> = HashMap::new();
        for list in asked.iter().filter_map(|term| self.postings.get(term)) {
            let is_common = list.len() > weights.rare_count
                && list.len() as f32 > weights.common_word_share * total;
            let rarity = (1.0 + total / list.len() as f32).ln();
            let older = list.iter().take_while(|(index, _)| *index < end);
            let stated = older.clone().filter(|(_, place)| *place == Place::Stated).count();
            for &(index, place) in older {
                let weight = match place {
                    Place::Stated if !is_common || stated <= weights.rare_count => 1.0,
                    _ if is_common => continue,
                    Place::Asked => weights.asked,
                    _ => weights.answered,
                };
                *scores.entry(index).or_default() += rarity * weight;
            }
        }
        let aged = |(index, score): (usize, f32)| {
            (score * (1.0 - weights.recency * (1.0 - freshness(index))), index)
        };
        let mut ranked: Vec<_> = scores.into_iter().map(aged).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let least = ranked.first().map_or(0.0, |best| best.0 * weights.least_share_to_recall);
        let kept = ranked.iter().take_while(|(score, _)| *score >= least);
        kept.take(weights.most_recalled).map(|&(_, index)| index).collect()
    }
}
