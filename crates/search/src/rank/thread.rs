//! Follow-ups: how far a question carries on the last subject, and what that subject adds to it.

use proviso_text::{compatible, head};

use super::corpus::Corpus;
use super::relevance::Relevance;
use super::scores::{Scores, best};
use crate::index::{Bond, Field};
use crate::query::clip;
use crate::question::{Keywords, cues, without_parties};
use crate::{Earlier, Query, Why};

const LONGEST_THREAD: usize = 12;
/// Bytes of the last answer that join the search.
const ANSWER_OPENING: usize = 200;
/// A question stands alone when one passage holds this many of its terms.
const OWN_TERMS: f32 = 3.0;

pub(super) struct Thread<'a> {
    /// Oldest first, from the turn that set the subject.
    turns: &'a [Earlier<'a>],
    subject: String,
    dependence: f32,
    agreement: f32,
    carries_on: bool,
}

pub(super) struct FollowUp {
    /// The question before it.
    pub after: String,
    /// For each passage, from 1 at those that the last answer drew on, down to 0.
    pub nearness: Vec<f32>,
}

impl<'a> Thread<'a> {
    pub fn of(query: &Query<'a>, question: &str, corpus: &Corpus) -> Option<Thread<'a>> {
        let weights = corpus.weights;
        if let Some(selection) = query.selection {
            let subject = clip(selection).to_owned();
            return Some(Thread {
                turns: &[],
                subject,
                dependence: 1.0,
                agreement: weights.on_subject,
                carries_on: true,
            });
        }
        let last = query.earlier.last()?;
        let recent = &query.earlier[query.earlier.len().saturating_sub(LONGEST_THREAD)..];
        let start = recent.iter().rposition(|turn| dependence(clip(turn.question), corpus) == 0.0);
        let turns = &recent[start.unwrap_or(0)..];

        let documents: Vec<_> = corpus.parts().map(|part| part.index()).collect();
        let asked = |turn: &Earlier| without_parties(&compatible(clip(turn.question)), &documents);
        let mut subject = vec![asked(&turns[0])];
        subject.extend((turns.len() > 1).then(|| asked(last)));
        subject.push(head(last.answer, ANSWER_OPENING).to_owned());
        let dependence = dependence(question, corpus);
        let carries_on = dependence > 0.0 || cues::leans_back(question);
        let agreement = if carries_on { weights.on_subject } else { weights.on_former_subject };
        Some(Thread { turns, subject: subject.join("\n"), dependence, agreement, carries_on })
    }

    /// What a second reading needs of a question that carries on from the last.
    pub fn follow_up(&self, corpus: &Corpus) -> Option<FollowUp> {
        let last = self.turns.last().filter(|_| self.carries_on)?;
        let documents: Vec<_> = corpus.parts().map(|part| part.index()).collect();
        let after = without_parties(&compatible(clip(last.question)), &documents);
        Some(FollowUp { after, nearness: self.nearness(corpus) })
    }

    pub fn pull(&self, scores: &mut Scores, corpus: &Corpus, relevance: &Relevance) {
        let weights = corpus.weights;
        let on_subject = relevance.of(&self.subject);
        let top = best(&on_subject).max(f32::EPSILON);
        let most = weights.subject_words + weights.subject_place;
        // Standard scores cannot exceed the root of the count, so a short document gets less.
        let scale = ((corpus.len() as f32).sqrt() / most).min(1.0);
        for (at, (on_subject, near)) in on_subject.iter().zip(self.nearness(corpus)).enumerate() {
            let pull =
                weights.subject_words * on_subject.max(0.0) / top + weights.subject_place * near;
            let (own, added) = (scores.values[at], self.dependence * scale * pull);
            if added > own {
                scores.reasons[at] = Why::FollowUp;
            }
            scores.values[at] += added + self.agreement * own.max(0.0) * pull / most;
        }
    }

    /// From 1 at the passages that the last answer drew on, down to 0 far from them.
    fn nearness(&self, corpus: &Corpus) -> Vec<f32> {
        let weights = corpus.weights;
        let mut drawn = vec![0.0f32; corpus.len()];
        for turn in self.turns {
            drawn.iter_mut().for_each(|weight| *weight *= weights.older_turn);
            for (nth, (source, span)) in turn.drew_on.iter().enumerate() {
                for at in corpus.passages_in(*source, span) {
                    drawn[at] += 1.0 / (1.0 + nth as f32);
                }
            }
        }
        let [before, after] = corpus.spread(&drawn, |bond| match bond {
            Bond::Sentence | Bond::Clause | Bond::Section => weights.place_in_section,
            Bond::Parent => weights.place_in_parent,
            Bond::Nothing => weights.place_unrelated,
        });
        let top = best(&drawn).max(f32::EPSILON);
        (0..corpus.len()).map(|at| drawn[at].max(before[at]).max(after[at]) / top).collect()
    }
}

/// How far a question relies on those before it. Not at all if it brings a subject of its own: a
/// legal concept, a heading, or several words that occur together.
fn dependence(question: &str, corpus: &Corpus) -> f32 {
    let keywords = Keywords::of(question);
    if keywords.is_empty() || cues::points_back(question) {
        return 1.0;
    }
    let most_together = |field: &Field| {
        let mut held = vec![0.0; field.len];
        let matches = keywords.terms.iter().flat_map(|&term| field.matches(&[term]));
        matches.for_each(|(text, _)| held[text] += 1.0);
        best(&held)
    };
    let stands_alone = keywords.has_concept_in(&corpus.passage_words)
        || 2.0 * most_together(&corpus.heading_words) > keywords.terms.len() as f32
        || most_together(&corpus.passage_words) >= OWN_TERMS;
    if stands_alone { 0.0 } else { corpus.weights.doubtful_follow_up }
}
