//! Finds the clause to show for a term that no rule could state, by the cues of its topic.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Stated;
use super::contract::Contract;
use super::reading::Readings;
use super::sentence::{Sentence, Slot};
use crate::rules::Rules;
use crate::{Kind, Shown, Topic, Value};

/// A clause of up to so many bytes is shown whole, with its exceptions.
const LONGEST_CLAUSE: usize = 900;

/// What speaks for a sentence, or against it. Each further cue that it matches counts 2.
const READ_BY_RULE: i32 = 6;
const HAS_FIGURE: i32 = 4;
const UNDER_HEADING: i32 = 3;
const AGAINST: i32 = -5;
const NARROWED: i32 = -3;
/// Below this a sentence only mentions the topic in passing.
const LEAST: i32 = 4;
/// The same, for a topic that this kind of contract seldom has.
const LEAST_IF_UNUSUAL: i32 = 7;

pub(super) fn find(
    contract: &Contract,
    readings: &Readings,
    stated: &Stated,
) -> BTreeMap<Kind, Shown> {
    let kind = stated.facts.kind;
    let is_read_for = |term: Kind| kind.topics().any(|topic| topic.term == term);
    let is_wanted = |term: &Kind| {
        !stated.states(*term)
            && (is_read_for(*term)
                || Kind::COMMON.contains(term)
                || !readings.all(*term).is_empty())
    };
    let shown = Kind::all().filter(is_wanted).filter_map(|term| {
        let least = if is_read_for(term) { LEAST } else { LEAST_IF_UNUSUAL };
        let (_, sentence) =
            best(contract, readings, kind.topic(term)).filter(|it| it.0 >= least)?;
        Some((term, contract.shown(term, around(contract, sentence))))
    });
    shown.collect()
}

fn best<'a>(
    contract: &'a Contract,
    readings: &Readings<'a>,
    topic: &'static Topic,
) -> Option<(i32, &'a Sentence)> {
    let cues = topic.cues();
    let (first, others) = cues.all.split_first()?;
    let read: Vec<_> = readings.all(topic.term).iter().map(|it| it.found.sentence).collect();
    let score = |sentence: &Sentence| {
        let words = contract.lower_case(sentence);
        let rule = Rules::of(sentence.language).get(topic);
        let has_figure = sentence.slots().any(|slot| can_be(topic.term, slot));
        let signs = [
            (read.iter().any(|it| it.index == sentence.index), READ_BY_RULE),
            (has_figure, HAS_FIGURE),
            (rule.is_some_and(|rule| rule.is_heading_of(sentence)), UNDER_HEADING),
            (cues.against.as_ref().is_some_and(|it| it.is_match(words)), AGAINST),
            (rule.is_some_and(|rule| rule.is_narrowed(sentence)), NARROWED),
        ];
        let signs = signs.into_iter().chain(others.iter().map(|cue| (cue.is_match(words), 2)));
        signs.filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<i32>()
    };
    let headed = contract.document.clauses.iter().filter(|clause| {
        clause.heading.as_ref().is_some_and(|heading| first.is_match(&heading.to_lowercase()))
    });
    let headed = headed.flat_map(|clause| contract.sentences_in(clause.span.clone()));
    let sentences = read.iter().copied().chain(contract.about(first)).chain(headed);
    let scored = sentences.filter(|it| !it.is_heading).map(|sentence| (score(sentence), sentence));
    scored.min_by_key(|(score, _)| -score)
}

fn can_be(term: Kind, slot: Slot) -> bool {
    term.figures().iter().any(|figure| slot.is(*figure))
}

/// The sentence's clause if that is short, and otherwise the sentence.
fn around(contract: &Contract, sentence: &Sentence) -> Range<usize> {
    let document = contract.document;
    let clause = document.clause_at(sentence.span.start).map(|at| &document.clauses[at]);
    let whole = clause.and_then(|clause| {
        let first =
            contract.sentences_in(clause.body..clause.span.end).find(|it| !it.is_heading)?;
        Some(first.span.start.min(sentence.span.start)..clause.span.end.max(sentence.span.end))
    });
    whole.filter(|whole| whole.len() <= LONGEST_CLAUSE).unwrap_or(sentence.span.clone())
}

impl Contract<'_> {
    /// These words, with each figure in them that could be the term's value.
    pub(super) fn shown(&self, term: Kind, span: Range<usize>) -> Shown {
        let slots = self.sentences_in(span.clone()).flat_map(Sentence::slots);
        let figures = slots.filter(|slot| can_be(term, *slot)).filter_map(|slot| {
            let at = slot.sentence.origin(slot.range());
            let value = self.term_in(slot).value;
            let is_usable =
                !matches!(value, Value::Gap(_)) && span.start <= at.start && at.end <= span.end;
            is_usable.then(|| (at.start - span.start..at.end - span.start, value))
        });
        Shown { figures: figures.collect(), source: self.exactly(span) }
    }
}
