//! Finds the sentences that an answer rests on, and the figures in it that they do not hold.

use std::collections::HashSet;
use std::ops::Range;

use proviso_context::Excerpt;
use proviso_search::terms;
use proviso_text::{Figure, FigureKind, figures, sentences};

use super::Answer;
use crate::coverage::{overlap, span, touches};
use crate::scope::Scope;
use proviso_library::Open;

/// Beside a word that a sentence shares with the answer, which counts as 1.
const SHARED_FIGURE: f32 = 3.0;
const QUESTION_WORD: f32 = 0.5;

/// The sentences that a model was given.
pub(super) struct Sources<'a> {
    sentences: Vec<Sentence<'a>>,
    given: Vec<(&'a Open, Range<usize>)>,
    asked: Words,
    /// The figures that the user stated or that code worked out, which need no source.
    stated: HashSet<String>,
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
        let given: Vec<_> = given.collect();
        let sentences = given.iter().flat_map(|(open, span)| {
            let text = &open.document().text[span.clone()];
            sentences(text).into_iter().map(move |sentence| Sentence {
                open,
                place: span.start + sentence.start..span.start + sentence.end,
                words: Words::of(&text[sentence]),
            })
        });
        let exchanges = scope.history().map_or(&[][..], |history| history.memory.exchanges());
        let said = exchanges.iter().map(|it| &it.question).chain([&scope.ask.question]);
        let said = said
            .chain(scope.pins().iter().map(|pin| &pin.text))
            .chain(scope.deadlines.iter().map(|it| &it.text))
            .chain(scope.ask.selection.iter().map(|it| &it.text));
        Sources {
            sentences: sentences.collect(),
            asked: Words::of(&scope.ask.question),
            stated: said.flat_map(|text| figures(text)).map(|figure| figure.value).collect(),
            given,
        }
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
        let is_quoted = |cited: &super::Cited| {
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
        let also = within.iter().filter(|it| {
            is_blind
                || it
                    .words
                    .amounts
                    .iter()
                    .any(|it| claim.amounts.contains(it) && !best.words.amounts.contains(it))
        });
        let place = also.fold(best.place.clone(), |all, it| {
            all.start.min(it.place.start)..all.end.max(it.place.end)
        });
        answer.cite(at, best.open, place);
    }

    /// Cites each statement that needs it and plainly has a source, and marks the figures left.
    pub fn check_figures(&self, answer: &mut Answer<'a>) {
        let cites_nothing = answer.citations.is_empty();
        let quoted = answer.citations.iter().map(|cited| cited.span.clone());
        let not_claims: Vec<_> = quoted.chain(answer.proposals.clone()).collect();
        let is_claim = |span: &Range<usize>| !not_claims.iter().any(|it| overlap(it, span));
        let mut claimed = figures(&answer.text);
        claimed.retain(|it| it.is_plain && is_claim(&it.span) && !self.stated.contains(&it.value));
        let mut held = self.held(answer);
        for statement in sentences(&answer.text).into_iter().filter(is_claim) {
            let lacking = claimed.iter().filter(|it| {
                it.kind == FigureKind::Amount
                    && overlap(&it.span, &statement)
                    && !is_held(it, &held)
            });
            let lacking: Vec<_> = lacking.collect();
            let claim = Words::of(&answer.text[statement.clone()]);
            let would_help = |it: &&Sentence| {
                cites_nothing
                    || lacking.iter().any(|figure| it.words.amounts.contains(&figure.value))
            };
            let source = self.best(&claim, self.sentences.iter().filter(would_help));
            if let Some(source) = source.filter(|source| self.plainly_backs(source, &claim)) {
                answer.cite(statement.end, source.open, source.place.clone());
                held = self.held(answer);
            }
        }
        let unsupported = claimed.into_iter().filter(|figure| !is_held(figure, &held));
        answer.unsupported = unsupported.map(|figure| figure.span).collect();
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

    /// The figures of the cited passages, with their own clause numbers and pages.
    fn held(&self, answer: &Answer) -> HashSet<(FigureKind, String)> {
        let mut held = HashSet::new();
        for (open, place) in answer.places() {
            let document = open.document();
            let passages = self
                .given
                .iter()
                .filter(|(other, span)| other.id == open.id && overlap(span, &place));
            let text = passages
                .map(|(_, span)| span)
                .chain([&place])
                .map(|span| &document.text[span.clone()]);
            held.extend(text.flat_map(figures).map(|figure| (figure.kind, figure.value)));
            for offset in [place.start, place.end.saturating_sub(1)] {
                let clauses =
                    document.clause_at(offset).into_iter().flat_map(|at| document.lineage(at));
                let numbers =
                    clauses.filter_map(|clause| clause.number.as_deref()).flat_map(figures);
                held.extend(numbers.map(|number| (FigureKind::Clause, number.value)));
                held.extend(
                    document.page_at(offset).map(|page| (FigureKind::Page, page.to_string())),
                );
            }
        }
        held
    }
}

fn is_held(figure: &Figure, held: &HashSet<(FigureKind, String)>) -> bool {
    let has = |kind| held.contains(&(kind, figure.value.clone()));
    // A bare "12.3" may well be a clause's number.
    has(figure.kind) || (figure.kind == FigureKind::Amount && has(FigureKind::Clause))
}
