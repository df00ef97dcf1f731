//! Follow-ups: how far a question carries on the last subject, and what that subject adds to it.

use super::corpus::Corpus;
use super::relevance::{Relevance, best};
use super::{Scores, clip};
use crate::index::{Bond, Field};
use crate::question::{Keywords, cues};
use crate::{Earlier, Query, Why};

const LONGEST_THREAD: usize = 12;
/// Bytes of the last answer that join the search.
const ANSWER_OPENING: usize = 200;
/// The most that the subject's words and its place in the document add to a score.
const SUBJECT: f32 = 8.0;
const PLACE: f32 = 8.0;
/// The share of that for a question that neither points back nor brings a subject of its own.
const IN_DOUBT: f32 = 0.6;
/// How much a match is multiplied for being on the subject. Unlike an addition, this cannot bring
/// back a passage that the new question does not match.
const AGREEMENT: f32 = 1.0;
const AGREEMENT_ON_NEW_SUBJECT: f32 = 0.2;
/// What a turn's place is worth beside that of the turn after it.
const AGEING: f32 = 0.8;
const NEAR_IN_SECTION: f32 = 0.9;
const NEAR_IN_PARENT: f32 = 0.6;
const NEAR_OTHERWISE: f32 = 0.1;
/// A question stands alone when one passage holds this many of its terms.
const OWN_TERMS: f32 = 3.0;

pub(super) struct Thread<'a> {
    /// Oldest first, from the turn that set the subject.
    turns: &'a [Earlier<'a>],
    subject: String,
    dependence: f32,
    agreement: f32,
}

impl<'a> Thread<'a> {
    pub fn of(query: &Query<'a>, question: &str, corpus: &Corpus) -> Option<Thread<'a>> {
        if let Some(selection) = query.selection {
            let subject = clip(selection).to_owned();
            return Some(Thread { turns: &[], subject, dependence: 1.0, agreement: AGREEMENT });
        }
        let last = query.earlier.last()?;
        let recent = &query.earlier[query.earlier.len().saturating_sub(LONGEST_THREAD)..];
        let start = recent.iter().rposition(|turn| dependence(clip(turn.question), corpus) == 0.0);
        let turns = &recent[start.unwrap_or(0)..];

        let mut subject = vec![clip(turns[0].question)];
        subject.extend((turns.len() > 1).then_some(clip(last.question)));
        subject.push(&last.answer[..last.answer.floor_char_boundary(ANSWER_OPENING)]);
        let dependence = dependence(question, corpus);
        let carries_on = dependence > 0.0 || cues::leans_back(question);
        let agreement = if carries_on { AGREEMENT } else { AGREEMENT_ON_NEW_SUBJECT };
        Some(Thread { turns, subject: subject.join("\n"), dependence, agreement })
    }

    pub fn pull(&self, scores: &mut Scores, corpus: &Corpus, relevance: &Relevance) {
        let on_subject = relevance.of(&self.subject);
        let top = best(&on_subject).max(f32::EPSILON);
        // Standard scores cannot exceed the root of the count, so a short document gets less.
        let scale = ((corpus.len() as f32).sqrt() / (SUBJECT + PLACE)).min(1.0);
        for (at, (on_subject, near)) in on_subject.iter().zip(self.nearness(corpus)).enumerate() {
            let pull = SUBJECT * on_subject.max(0.0) / top + PLACE * near;
            let (own, added) = (scores.values[at], self.dependence * scale * pull);
            if added > own {
                scores.reasons[at] = Why::FollowUp;
            }
            scores.values[at] += added + self.agreement * own.max(0.0) * pull / (SUBJECT + PLACE);
        }
    }

    /// From 1 at the passages that the last answer drew on, down to 0 far from them.
    fn nearness(&self, corpus: &Corpus) -> Vec<f32> {
        let mut drawn = vec![0.0f32; corpus.len()];
        for turn in self.turns {
            drawn.iter_mut().for_each(|weight| *weight *= AGEING);
            for (nth, (source, span)) in turn.drew_on.iter().enumerate() {
                let part = corpus.parts().find(|part| part.number == *source);
                for at in part.map_or(0..0, |part| part.shift(part.index().passages_in(span))) {
                    drawn[at] += 1.0 / (1.0 + nth as f32);
                }
            }
        }
        let [before, after] = corpus.spread(&drawn, |bond| match bond {
            Bond::Sentence | Bond::Clause | Bond::Section => NEAR_IN_SECTION,
            Bond::Parent => NEAR_IN_PARENT,
            Bond::Nothing => NEAR_OTHERWISE,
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
    if stands_alone { 0.0 } else { IN_DOUBT }
}
