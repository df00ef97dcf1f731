//! A contract's terms as they stand on a given day: amended, corrected, and with the dates worked out.

mod amended;
mod deadline;

use std::collections::BTreeMap;

use proviso_text::{Certainty, Date, Period};

pub use self::deadline::{Deadline, Standing};
use crate::read::{Counting, LastDay, Moment};
use crate::{
    Assumption, Kind, Language, Origin, Renewal, Shown, Source, Stated, Step, Term, Value, calendar,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct KeyTerms {
    pub renewal: Option<Renewal>,
    pub standing: Standing,
    pub question: Option<Question>,
    /// Each term ends a day sooner than is given, if the contract counts its first day.
    pub is_end_in_doubt: bool,
    terms: BTreeMap<Kind, Term>,
    shown: BTreeMap<Kind, Shown>,
    today: Date,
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
    /// These count only for terms that have no value.
    shown: BTreeMap<Kind, Shown>,
    corrections: &'a [Correction],
    language: Language,
    is_end_in_doubt: bool,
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
            shown: contract.shown.clone(),
            corrections,
            language: contract.facts.language,
            is_end_in_doubt: false,
            renewal: contract.renewal,
            question: None,
            first_term: None,
        };
        draft.correct(Kind::Signed);
        draft.settle_start(contract.start.as_ref());
        draft.correct(Kind::Starts);
        let stated_end = draft.terms.remove(&Kind::Ends);
        draft.settle_end(stated_end, &contract.counting, contract);
        for amendment in amendments {
            draft.amend(amendment, contract);
        }
        if let Some(end) = draft.correction(Kind::Ends) {
            let counting = Counting { last_day: LastDay::InDoubt, ..contract.counting.clone() };
            draft.settle_end(end, &counting, contract);
        }
        for kind in Kind::all().filter(|kind| *kind > Kind::Ends && *kind != Kind::LastDayForNotice)
        {
            draft.correct(kind);
        }
        if let Some(corrected) = draft.correction(Kind::RenewsFor) {
            let stated = draft.renewal.filter(|renewal| renewal.is_automatic());
            draft.renewal = corrected.map(|_| stated.unwrap_or(Renewal::Default { times: None }));
        }
        // A term that the user struck out has no clause to read.
        let struck = corrections.iter().filter(|correction| correction.value.is_none());
        struck.for_each(|correction| drop(draft.shown.remove(&correction.kind)));
        let standing = draft.settle_deadline(today);
        let Draft { terms, shown, renewal, question, is_end_in_doubt, .. } = draft;
        KeyTerms { renewal, standing, question, is_end_in_doubt, terms, shown, today }
    }

    /// A term that is stated.
    pub fn get(&self, kind: Kind) -> Option<&Term> {
        self.terms.get(&kind)
    }

    pub fn certainty(&self, kind: Kind) -> Certainty<&Term, &Shown> {
        Certainty::of(self.terms.get(&kind), self.shown.get(&kind))
    }
}

impl Draft<'_> {
    /// `Some(None)` if the user has struck the term out.
    fn correction(&self, kind: Kind) -> Option<Option<Term>> {
        let correction = self.corrections.iter().rfind(|correction| correction.kind == kind)?;
        // A figure that the user picked out of a shown clause keeps that clause.
        let source = |value: &Value| {
            let shown = self.shown.get(&kind)?;
            shown.figures.iter().any(|(_, it)| it == value).then(|| shown.source.clone())
        };
        let term = |value: &Value| Term::new(value.clone(), source(value), Origin::Corrected);
        Some(correction.value.as_ref().map(term))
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
                Term { working, ..Term::new(signed.value.clone(), source, Origin::Computed) }
            }),
            Some(Moment::Event | Moment::EarlierEnd) | None => None,
        };
        if let Some(Moment::Signing(source)) = start {
            self.shown.insert(Kind::Starts, Shown { source: source.clone(), figures: Vec::new() });
        }
        self.terms.extend(term.map(|term| (Kind::Starts, term)));
    }

    /// Makes `end` the end of the first term. A period becomes a date, or else a question.
    fn settle_end(&mut self, end: Option<Term>, counting: &Counting, contract: &Stated) {
        let Some((period, mut term)) = end.clone().and_then(|end| Some((end.value.period()?, end)))
        else {
            (self.question, self.first_term, self.is_end_in_doubt) = (None, None, false);
            return self.replace(Kind::Ends, end);
        };
        let extends = matches!(counting.from, Some(Moment::EarlierEnd));
        let sum =
            self.count_from(counting.from.as_ref(), contract).and_then(|(from, mut working)| {
                let (mut to, steps) = calendar::add(from, period)?;
                working.extend(steps);
                if counting.last_day == LastDay::DayBeforeAnniversary {
                    to = to.pred_opt()?;
                    working.push(Step::DayBefore { to });
                }
                Some((from, to, working))
            });
        let Some((from, to, mut working)) = sum else {
            let shown = term.source.clone().map(|source| Shown { source, figures: Vec::new() });
            self.shown.extend(shown.map(|shown| (Kind::Ends, shown)));
            if !extends {
                self.question = Some(Question::Start { period, source: term.source });
            }
            return self.replace(Kind::Ends, None);
        };
        if !extends {
            self.is_end_in_doubt = counting.last_day == LastDay::InDoubt;
            working.extend(
                self.is_end_in_doubt.then_some(Step::Assumed(Assumption::FirstDayNotCounted)),
            );
        }
        working.append(&mut term.working);
        let is_their_sum = !extends && counting.last_day != LastDay::DayBeforeAnniversary;
        (self.question, self.first_term) = (None, is_their_sum.then_some((from, period)));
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
}

/// A term as the input of a sum, with what was assumed to reach it.
fn given(kind: Kind, term: &Term) -> Vec<Step> {
    let (value, source) = (term.value.clone(), term.source.clone());
    let assumed = term.working.iter().filter(|step| matches!(step, Step::Assumed(_))).cloned();
    [Step::Given { kind, value, origin: term.origin, source }].into_iter().chain(assumed).collect()
}
