//! A contract's terms as they stand on a given day: amended, corrected, and with the dates worked out.

mod deadline;

use std::collections::BTreeMap;

use proviso_text::{Date, Period};

pub use self::deadline::{Deadline, Standing};
use crate::read::{Moment, Swap};
use crate::{
    Assumption, Kind, Origin, Party, Renewal, Source, Stated, Step, Term, Value, calendar,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KeyTerms {
    pub parties: Vec<Party>,
    pub renewal: Option<Renewal>,
    pub standing: Standing,
    pub question: Option<Question>,
    terms: BTreeMap<Kind, Term>,
}

/// What the user must say before the end can be worked out. Correcting the start answers it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Question {
    /// The term lasts `period`, from a day that the contract does not give.
    Start { period: Period, source: Option<Source> },
}

/// The user's word on a term. `None` says that the contract has no such term.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Correction {
    pub kind: Kind,
    pub value: Option<Value>,
}

/// The terms while they are being worked out.
struct Draft<'a> {
    terms: BTreeMap<Kind, Term>,
    corrections: &'a [Correction],
    renewal: Option<Renewal>,
    question: Option<Question>,
    /// The start and the length of the first term, while its end is their sum.
    first_term: Option<(Date, Period)>,
}

impl KeyTerms {
    /// `amendments` are in the order in which they were made.
    pub fn work_out(
        contract: &Stated,
        amendments: &[&Stated],
        corrections: &[Correction],
        today: Date,
    ) -> KeyTerms {
        let mut draft = Draft {
            terms: contract.terms.clone(),
            corrections,
            renewal: contract.renewal,
            question: None,
            first_term: None,
        };
        draft.correct(Kind::Signed);
        draft.settle_start(contract.start.as_ref());
        draft.correct(Kind::Starts);
        let stated_end = draft.terms.remove(&Kind::Ends);
        draft.settle_end(stated_end, contract.counted_from.as_ref(), contract);
        for amendment in amendments {
            draft.amend(amendment, contract);
        }
        if let Some(end) = draft.correction(Kind::Ends) {
            draft.settle_end(end, contract.counted_from.as_ref(), contract);
        }
        for kind in Kind::ALL.into_iter().filter(|kind| *kind > Kind::Ends) {
            if kind != Kind::LastDayForNotice {
                draft.correct(kind);
            }
        }
        if let Some(corrected) = draft.correction(Kind::RenewsFor) {
            let stated = draft.renewal.filter(|renewal| renewal.is_automatic());
            draft.renewal = corrected.map(|_| stated.unwrap_or(Renewal::Default { times: None }));
        }
        let standing = draft.settle_deadline(today);
        let Draft { terms, renewal, question, .. } = draft;
        KeyTerms { parties: contract.parties.clone(), renewal, standing, question, terms }
    }

    pub fn get(&self, kind: Kind) -> Option<&Term> {
        self.terms.get(&kind)
    }
}

impl Draft<'_> {
    /// `Some(None)` if the user has struck the term out.
    fn correction(&self, kind: Kind) -> Option<Option<Term>> {
        let correction = self.corrections.iter().rfind(|correction| correction.kind == kind)?;
        Some(correction.value.clone().map(|value| Term {
            value,
            source: None,
            origin: Origin::Corrected,
            working: Vec::new(),
            replaces: Vec::new(),
        }))
    }

    fn correct(&mut self, kind: Kind) {
        if let Some(corrected) = self.correction(kind) {
            self.replace(kind, corrected);
        }
    }

    fn replace(&mut self, kind: Kind, term: Option<Term>) {
        let earlier = self.terms.remove(&kind);
        self.terms.extend(term.map(|term| (kind, term.overriding(earlier))));
    }

    fn settle_start(&mut self, start: Option<&Moment>) {
        let term = match start {
            Some(Moment::On(term)) => Some(term.clone()),
            Some(Moment::Signing(source)) => self.terms.get(&Kind::Signed).map(|signed| {
                let mut working = vec![Step::StartsOnSigning { source: source.clone() }];
                working.extend(given(Kind::Signed, signed));
                let source = signed.source.clone().or(Some(source.clone()));
                let (value, replaces) = (signed.value.clone(), Vec::new());
                Term { value, source, origin: Origin::Computed, working, replaces }
            }),
            Some(Moment::Event | Moment::EarlierEnd) | None => None,
        };
        self.terms.extend(term.map(|term| (Kind::Starts, term)));
    }

    /// Makes `end` the end of the first term. A period becomes a date, or else a question.
    fn settle_end(&mut self, end: Option<Term>, counted_from: Option<&Moment>, contract: &Stated) {
        let Some((period, mut term)) = end.clone().and_then(|end| Some((end.value.period()?, end)))
        else {
            (self.question, self.first_term) = (None, None);
            return self.replace(Kind::Ends, end);
        };
        let extends = matches!(counted_from, Some(Moment::EarlierEnd));
        let sum = self.count_from(counted_from, contract).and_then(|(from, mut working)| {
            let (to, steps) = calendar::add(from, period)?;
            working.extend(steps);
            Some((from, to, working))
        });
        let Some((from, to, mut working)) = sum else {
            if !extends {
                self.question = Some(Question::Start { period, source: term.source });
            }
            return self.replace(Kind::Ends, None);
        };
        if !extends {
            working.push(Step::Assumed(Assumption::FirstDayNotCounted));
        }
        working.append(&mut term.working);
        (self.question, self.first_term) = (None, Some((from, period)).filter(|_| !extends));
        let origin = if term.origin == Origin::Stated { Origin::Computed } else { term.origin };
        self.replace(Kind::Ends, Some(Term { value: Value::Date(to), origin, working, ..term }));
    }

    fn count_from(&self, moment: Option<&Moment>, contract: &Stated) -> Option<(Date, Vec<Step>)> {
        let of = |kind, term: &Term| Some((term.value.date()?, given(kind, term)));
        let known = |kind| of(kind, self.terms.get(&kind)?);
        match moment {
            Some(Moment::EarlierEnd) => known(Kind::Ends),
            _ if self.correction(Kind::Starts).is_some() => known(Kind::Starts),
            Some(Moment::On(term)) => of(Kind::Starts, term),
            Some(Moment::Signing(_)) => known(Kind::Signed),
            Some(Moment::Event) => None,
            None if contract.start.is_some() => known(Kind::Starts),
            None => known(Kind::Signed).map(|(date, mut working)| {
                working.push(Step::Assumed(Assumption::CountedFromSigning));
                (date, working)
            }),
        }
    }

    /// An amendment's own date and start are not those of the contract.
    fn amend(&mut self, amendment: &Stated, contract: &Stated) {
        for (kind, term) in amendment.terms.iter().filter(|(kind, _)| **kind >= Kind::Ends) {
            if *kind == Kind::Ends {
                // "from the Effective Date" means the contract's, not the amendment's.
                let own = amendment.counted_from.as_ref().filter(|moment| match moment {
                    Moment::On(_) => {
                        moment.date()
                            != amendment.terms.get(&Kind::Signed).and_then(|t| t.value.date())
                    }
                    Moment::EarlierEnd => true,
                    Moment::Signing(_) | Moment::Event => false,
                });
                self.settle_end(
                    Some(term.clone()),
                    own.or(contract.counted_from.as_ref()),
                    contract,
                );
            } else {
                self.replace(*kind, Some(term.clone()));
            }
        }
        self.renewal = amendment.renewal.or(self.renewal);
        for swap in amendment.amends.iter().flat_map(|amends| &amends.swaps) {
            match self.swapped(swap) {
                Some(Kind::Ends) => self.settle_end(
                    Some(swap.new.clone()),
                    contract.counted_from.as_ref(),
                    contract,
                ),
                Some(kind) => self.replace(kind, Some(swap.new.clone())),
                None => {}
            }
        }
    }

    /// The one term that has the old value, in the clause named.
    fn swapped(&self, swap: &Swap) -> Option<Kind> {
        let length = self.first_term.map(|(_, period)| Value::Period(period));
        let mut kinds = self.terms.iter().filter(|(kind, term)| {
            let clause = term
                .replaces
                .first()
                .unwrap_or(term)
                .source
                .as_ref()
                .and_then(|s| s.clause.as_deref());
            let in_clause = swap.clause.as_deref().zip(clause).is_none_or(|(named, its)| {
                its.strip_prefix(named)
                    .is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit()))
            });
            let same = term.value == swap.old
                || **kind == Kind::Ends && length.as_ref() == Some(&swap.old);
            **kind >= Kind::Ends && in_clause && same
        });
        kinds.next().filter(|_| kinds.next().is_none()).map(|(kind, _)| *kind)
    }
}

/// A term as the input of a sum, with what was assumed to reach it.
fn given(kind: Kind, term: &Term) -> Vec<Step> {
    let (value, source) = (term.value.clone(), term.source.clone());
    let assumed = term.working.iter().filter(|step| matches!(step, Step::Assumed(_))).cloned();
    [Step::Given { kind, value, origin: term.origin, source }].into_iter().chain(assumed).collect()
}
