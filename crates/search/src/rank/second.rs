//! The second ranking: a cross-encoder reads the question beside each of the best passages.

use proviso_text::{is_mostly_chinese, regex};
use serde::{Deserialize, Serialize};

use super::first::First;
use super::thread::FollowUp;
use crate::models::ModelError;
use crate::question::{Wanted, cues};

/// The tuned numbers of the second ranking. A benchmark can vary any of them by name.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RerankWeights {
    /// How many passages are read.
    pub passages: usize,
    /// What the model's log odds are worth. It is surer of Chinese than of everyday English.
    pub english_model: f32,
    pub chinese_model: f32,
    /// For the first ranking's best score, and in proportion for less.
    pub first_score: f32,
    /// Lost each time a passage's place in the first ranking grows by a factor of e.
    pub first_place: f32,
    /// For stating a period, a date or an amount, when the question asks for one.
    pub wanted_value: f32,
    /// A follow-up is read alone and after the question before it. This is the share of the latter.
    pub with_last_question: f32,
    /// For a follow-up, at the passages that the last answer drew on, and less further from them.
    pub near_last_answer: f32,
    /// Signature blocks and blank forms name many subjects, and settle none.
    pub form_penalty: f32,
}

impl Default for RerankWeights {
    fn default() -> RerankWeights {
        RerankWeights {
            passages: 20,
            english_model: 0.7,
            chinese_model: 1.0,
            first_score: 2.4,
            first_place: 0.4,
            wanted_value: 1.7,
            with_last_question: 0.5,
            near_last_answer: 1.5,
            form_penalty: 3.0,
        }
    }
}

/// The log odds that each passage answers its question.
pub type Scorer<'a> = &'a dyn Fn(&[(&str, &str)]) -> Result<Vec<f32>, ModelError>;

/// Deals the best passages' scores out again in a better order, so that whatever is done with
/// scores afterwards needs no other scale. Documents that share the budget keep their shares.
pub(super) fn reorder(
    first: &mut First,
    weights: &RerankWeights,
    scorer: Scorer,
) -> Result<(), ModelError> {
    let (Some(question), corpus) = (&first.question, &first.corpus) else { return Ok(()) };
    let mut groups: Vec<_> = match first.scope.is_shared {
        true => corpus.parts().map(|part| first.scores.above(0.0, part.range())).collect(),
        false => vec![first.scores.above(0.0, 0..corpus.len())],
    };
    let each = weights.passages / groups.len().max(1);
    groups.iter_mut().for_each(|group| group.truncate(each));
    groups.retain(|group| group.len() > 1);

    let model =
        if is_mostly_chinese(question) { weights.chinese_model } else { weights.english_model };
    let (wanted, wants_form) = (Wanted::by(question), cues::asks_about_a_party(question));
    for group in groups {
        let located = group.iter().map(|&at| corpus.locate(at));
        let texts: Vec<_> = located.map(|(part, at)| part.index().headed_text(at)).collect();
        let read = |asked: &str| scorer(&texts.iter().map(|it| (asked, &**it)).collect::<Vec<_>>());
        let mut odds = read(question)?;
        if let Some(FollowUp { after, nearness }) = &first.follow_up {
            let together = read(&format!("{after} {question}"))?;
            for ((odds, together), &at) in odds.iter_mut().zip(together).zip(&group) {
                *odds += weights.with_last_question * (together - *odds)
                    + weights.near_last_answer * nearness[at];
            }
        }
        let scores: Vec<_> = group.iter().map(|&at| first.scores.values[at]).collect();
        let fused = |nth: usize| {
            let text = &texts[nth];
            model * odds[nth] + weights.first_score * scores[nth] / scores[0]
                - weights.first_place * (1.0 + nth as f32).ln()
                + weights.wanted_value * f32::from(wanted.is_some_and(|it| it.is_in(text)))
                - weights.form_penalty * f32::from(!wants_form && is_form(text))
        };
        let mut order: Vec<_> = (0..group.len()).map(|nth| (fused(nth), group[nth])).collect();
        order.sort_by(|a, b| b.0.total_cmp(&a.0));
        for ((_, at), score) in order.into_iter().zip(scores) {
            first.scores.values[at] = score;
        }
    }
    Ok(())
}

fn is_form(text: &str) -> bool {
    regex!(r"/s/|(?:签章|盖章)[)）]?[:：]|\| \| \|").is_match(text)
}
