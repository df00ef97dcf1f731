//! Finds the sentences of the documents that each statement of an answer rests on.

use std::collections::HashSet;
use std::ops::Range;

use proviso_context::Excerpt;
use proviso_library::Open;
use proviso_search::terms;
use proviso_text::{FigureKind, figures, sentences};

use super::{Answer, Cited};
use crate::coverage::{overlap, span, touches};
use crate::scope::Scope;

/// Beside a word that a sentence shares with the answer, which counts as 1.
const SHARED_FIGURE: f32 = 3.0;
const QUESTION_WORD: f32 = 0.5;

/// The sentences that a model was given.
pub(super) struct Sources<'a> {
    sentences: Vec<Sentence<'a>>,
    asked: Words,
}

struct Sentence<'a> {
    open: &'a Open,
    place: Range<usize>,
    words: Words,
}

struct Words {
    terms: HashSet<String>,
    amounts: HashSet<String>,
}

impl Words {
    fn of(text: &str) -> Words {
        let amounts = figures(text).into_iter().filter(|it| it.kind == FigureKind::Amount);
        Words {
            terms: terms(text).into_iter().collect(),
            amounts: amounts.map(|it| it.value).collect(),
        }
    }

    fn shared_with(&self, other: &Words) -> (usize, usize) {
        (
            self.terms.intersection(&other.terms).count(),
            self.amounts.intersection(&other.amounts).count(),
        )
    }
}

impl<'a> Sources<'a> {
    pub fn new(scope: &'a Scope, given: &[Excerpt]) -> Sources<'a> {
        let given = given.iter().filter_map(|it| Some((scope.document(it.attachment)?, span(it))));
        let sentences = given.flat_map(|(open, span)| {
            let text = &open.document().text[span.clone()];
            sentences(text).into_iter().map(move |sentence| Sentence {
                open,
                place: span.start + sentence.start..span.start + sentence.end,
                words: Words::of(&text[sentence]),
            })
        });
        Sources { sentences: sentences.collect(), asked: Words::of(&scope.ask.question) }
    }

    /// The passage that shares most with an answer, if any shares a word or a figure.
    pub fn nearest<'e>(&self, answer: &str, passages: &'e [Excerpt]) -> Option<&'e Excerpt> {
        let claim = Words::of(answer);
        let best = self.best(&claim, self.sentences.iter())?;
        let holder = passages.iter().find(|it| touches(it, best.open, &best.place));
        holder.filter(|_| claim.shared_with(&best.words) != (0, 0))
    }

    /// Cuts the quote for a label that stood at `at`, from the passages that it names.
    pub fn cite_labelled(&self, answer: &mut Answer<'a>, at: usize, passages: &[&Excerpt]) {
        let holds = |open: &Open, place: &_| passages.iter().any(|it| touches(it, open, place));
        let is_quoted = |cited: &Cited| {
            !cited.span.is_empty()
                && cited.found.as_ref().is_some_and(|(open, place)| holds(open, place))
        };
        if answer.citations.iter().any(is_quoted) {
            return;
        }
        // A label that opens the reply speaks for all of it.
        let at = if at == 0 { answer.text.len() } else { at };
        let since = answer.citations.iter().map(|it| it.span.end).filter(|&end| end < at).max();
        let claim = Words::of(&answer.text[since.unwrap_or(0)..at]);
        let within: Vec<_> = self.sentences.iter().filter(|it| holds(it.open, &it.place)).collect();
        let Some(best) = self.best(&claim, within.iter().copied()) else { return };
        // Across languages no words may be shared, and then the whole passage is the quote.
        let is_blind = claim.shared_with(&best.words) == (0, 0);
        let adds_a_figure = |sentence: &Sentence| {
            let mut shared = sentence.words.amounts.intersection(&claim.amounts);
            shared.any(|amount| !best.words.amounts.contains(amount))
        };
        let also = within.iter().filter(|it| is_blind || adds_a_figure(it));
        let place = also.fold(best.place.clone(), |all, it| {
            all.start.min(it.place.start)..all.end.max(it.place.end)
        });
        answer.cite(at, best.open, place);
    }

    /// Cites each statement that plainly has a source, if the answer cites nothing or the
    /// statement has a figure that nothing cited holds.
    pub fn cite_unlabelled(&self, answer: &mut Answer<'a>) {
        let cites_nothing = answer.citations.is_empty();
        for statement in sentences(&answer.text) {
            if !answer.is_claim(&statement) {
                continue;
            }
            let is_cited = |sentence: &&Sentence| {
                let mut places = answer.places();
                places
                    .any(|(open, it)| open.id == sentence.open.id && overlap(&it, &sentence.place))
            };
            let held: HashSet<_> =
                self.sentences.iter().filter(is_cited).flat_map(|it| &it.words.amounts).collect();
            let claim = Words::of(&answer.text[statement.clone()]);
            let would_help = |sentence: &&Sentence| {
                let mut shared = sentence.words.amounts.intersection(&claim.amounts);
                cites_nothing || shared.any(|amount| !held.contains(amount))
            };
            let source = self.best(&claim, self.sentences.iter().filter(would_help));
            if let Some(source) = source.filter(|source| self.plainly_backs(source, &claim)) {
                answer.cite(statement.end, source.open, source.place.clone());
            }
        }
    }

    fn best<'s>(
        &self,
        claim: &Words,
        among: impl DoubleEndedIterator<Item = &'s Sentence<'a>>,
    ) -> Option<&'s Sentence<'a>> {
        let score = |sentence: &Sentence| {
            let (words, figures) = claim.shared_with(&sentence.words);
            let asked = self.asked.shared_with(&sentence.words).0;
            words as f32 + SHARED_FIGURE * figures as f32 + QUESTION_WORD * asked as f32
        };
        among.rev().max_by(|a, b| score(a).total_cmp(&score(b)))
    }

    fn plainly_backs(&self, source: &Sentence, claim: &Words) -> bool {
        let (words, figures) = claim.shared_with(&source.words);
        let on_the_subject = words + self.asked.shared_with(&source.words).0 >= 2;
        on_the_subject && (figures > 0 || 2 * words >= claim.terms.len().max(3))
    }
}
