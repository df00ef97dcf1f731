//! Runs each rule over a contract, and settles which of the values that it finds may be stated.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use proviso_text::{Entry, regex};

use super::contract::Contract;
use super::sentence::Sentence;
use super::start::{self, Moment};
use crate::rules::{Given, Match, Rules};
use crate::{Assumption, ContractKind, Holder, Kind, Language, Step, Term, Value};

/// A longer formula is not read at a glance, so its clause is shown.
const LONGEST_FORMULA: usize = 420;

/// A value that a rule found in a sentence that speaks for the whole contract.
pub(super) struct Reading<'a> {
    pub found: Match<'a>,
    /// For "a like period" it has no value of its own, and is [`Value::Allowed`].
    pub term: Term,
    /// The rule accounted for the whole sentence.
    pub is_certain: bool,
}

pub(super) struct Readings<'a>(BTreeMap<Kind, Vec<Reading<'a>>>);

impl<'a> Readings<'a> {
    pub fn of(contract: &'a Contract, kind: ContractKind) -> Readings<'a> {
        let mut matches = Vec::new();
        for term in Kind::all() {
            for language in contract.languages() {
                let Some(rule) = Rules::of(language).get(kind.topic(term)) else { continue };
                let sentences = contract.about(&rule.keywords).filter(|it| it.language == language);
                matches
                    .extend(sentences.flat_map(|it| rule.matches(it)).map(|found| (term, found)));
            }
        }
        let mut claimed = HashMap::<_, Vec<_>>::new();
        for (term, found) in &matches {
            let claimed = claimed.entry(found.sentence.index).or_default();
            claimed.push(contract.with_unit(found.sentence, found.at.clone()).0);
            claimed.extend(
                (*term == Kind::Ends).then(|| start_in(contract, found.sentence)).flatten(),
            );
        }
        let mut readings = BTreeMap::<_, Vec<_>>::new();
        for (kind, found) in matches {
            if found.rule.is_narrowed(found.sentence) {
                continue;
            }
            let Some(term) = term_of(contract, &found) else { continue };
            let is_certain = found.accounts_for_sentence(&claimed[&found.sentence.index])
                && !figures_disagree(contract, found.sentence)
                && term.value.to_string().len() <= LONGEST_FORMULA;
            readings.entry(kind).or_default().push(Reading { found, term, is_certain });
        }
        Readings(readings)
    }

    pub fn forget(&mut self, sentence: &Sentence) {
        self.0
            .values_mut()
            .for_each(|all| all.retain(|it| it.found.sentence.index != sentence.index));
    }

    pub fn all(&self, kind: Kind) -> &[Reading<'a>] {
        self.0.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// The first sentence that a rule read for this term, certain or not.
    pub fn sentence(&self, kind: Kind) -> Option<&'a Sentence> {
        self.all(kind).first().map(|reading| reading.found.sentence)
    }

    /// The terms that need nothing but their own rule.
    pub fn stated(&self) -> impl Iterator<Item = (Kind, Term)> {
        self.0.iter().filter_map(|(&kind, readings)| {
            let term = match kind {
                Kind::Ends | Kind::RenewsFor => return None,
                Kind::NoticeToStopRenewal => longest_notice(readings),
                _ => None,
            };
            Some((kind, term.or_else(|| Some(agreed(readings)?.term.clone()))?))
        })
    }
}

/// The first certain reading, unless another gives a different value.
pub(super) fn agreed<'r, 'a>(
    readings: impl IntoIterator<Item = &'r Reading<'a>, IntoIter: Clone>,
) -> Option<&'r Reading<'a>> {
    let mut readings = readings.into_iter();
    let first = readings.clone().find(|reading| reading.is_certain)?;
    readings.all(|other| other.term.value.agrees_with(&first.term.value)).then_some(first)
}

/// Where one sentence gives each party its own notice, the longest is safe for both.
fn longest_notice(readings: &[Reading]) -> Option<Term> {
    let [a, b] = readings else { return None };
    let order = a.term.value.period()?.compare(b.term.value.period()?);
    let is_one_sentence = a.found.sentence.index == b.found.sentence.index;
    (is_one_sentence && a.is_certain && b.is_certain && order.is_ne()).then(|| {
        let longest = if order.is_gt() { a } else { b };
        Term { working: vec![Step::Assumed(Assumption::LongerNotice)], ..longest.term.clone() }
    })
}

/// Whether the sentence has a slip such as "sixty (90) days".
fn figures_disagree(contract: &Contract, sentence: &Sentence) -> bool {
    contract.in_force(sentence.span.clone()).is_some_and(crate::slips::figures_disagree)
}

/// The date that a sentence on the first term starts it on.
fn start_in(contract: &Contract, sentence: &Sentence) -> Option<Range<usize>> {
    let Moment::On(start) = start::beginning(contract, sentence)? else { return None };
    sentence.slots().find(|slot| slot.value() == Some(start.value.clone())).map(|it| it.range())
}

fn term_of(contract: &Contract, found: &Match) -> Option<Term> {
    let (sentence, at) = (found.sentence, found.at.clone());
    let term = |value| contract.term(value, sentence, at.clone());
    let slot = sentence.slot_at(at.start);
    let mut term = match found.given {
        Given::Figure => contract.term_in(slot?),
        Given::Words => match slot.and_then(|slot| slot.amount()) {
            Some(Entry::Gap(gap)) => term(Value::Gap(gap)),
            _ if slot.is_some_and(|slot| slot.range() == at) => contract.term_in(slot?),
            _ => term(Value::Text(contract.words(sentence, at.clone()))),
        },
        Given::Length(period) => term(Value::Period(period)),
        Given::Perpetual => term(Value::Perpetual),
        Given::Allowed | Given::AsFirstTerm => term(Value::Allowed),
    };
    term.holder = found.party.clone().map(|party| holder(contract, sentence, party));
    Some(term)
}

fn holder(contract: &Contract, sentence: &Sentence, party: Range<usize>) -> Holder {
    let both = match sentence.language {
        Language::English => regex!("^(?:either|each|any|both|neither|the parties)(?: |$)| or "),
        Language::Chinese => regex!("一方|双方"),
    };
    match both.is_match(&sentence.text[party.clone()]) {
        true => Holder::Both,
        false => {
            Holder::One(regex!("(?i)^the ").replace(&contract.words(sentence, party), "").into())
        }
    }
}
