//! House positions that code can decide: a limit on a period or a sum, a choice of law, and a few
//! clauses that are wanted or not. Only a stated term gives a verdict.

mod limit;
mod rule;
mod side;

use proviso_text::{Certainty, Period};

pub use self::limit::{Limit, Written};
pub use self::side::{Side, lettered_roles};
use crate::{
    ContractKind, Holder, KeyTerms, Kind, Origin, Place, Question, Renewal, Source, Step, Term,
    Topic, Value,
};

/// A position as data. [`Rule::read`] proposes one from free text.
#[derive(Debug, Clone)]
pub struct Rule {
    /// [`Kind::Ends`] stands for the length of the first term.
    pub subject: &'static Topic,
    pub test: Test,
    pub party: Whose,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Test {
    Within(Limit),
    Law { places: Vec<Place>, allowed: bool },
    Present(bool),
}

/// Whose right, duty or cap the position is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Whose {
    Any,
    Ours,
    Each,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Comparison {
    pub value: Value,
    /// Only a value that the user typed has none.
    pub source: Option<Source>,
    pub is_corrected: bool,
    pub meets: bool,
    /// The source's words, with the nearest value that would meet the position.
    pub reworded: Option<String>,
}

/// The draft that positions are checked against, with its amendments.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub kind: ContractKind,
    pub terms: &'a KeyTerms,
    pub side: Option<&'a Side>,
}

impl Rule {
    /// A verdict, or else the clause to read. Code never finds a draft silent.
    pub fn decide(&self, draft: Draft) -> Certainty<Comparison, Source> {
        let kind = self.subject.term;
        // A position on the rent says nothing of a fee, though both are the price.
        if draft.kind.topic(kind).model().name != self.subject.name {
            return Certainty::NotFound;
        }
        let Some(term) = draft.terms.get(kind).cloned().or_else(|| unstarted(draft, kind)) else {
            let shown = draft.terms.certainty(kind).shown().map(|shown| shown.source.clone());
            return Certainty::of(None, shown);
        };
        Certainty::of(self.compare(&term, draft), term.source)
    }

    fn compare(&self, term: &Term, draft: Draft) -> Option<Comparison> {
        let kind = self.subject.term;
        if matches!(term.value, Value::Gap(_)) || !self.is_about(term.holder.as_ref(), draft.side) {
            return None;
        }
        let value = match kind {
            Kind::Ends => first_term(term, draft.terms)?,
            _ => term.value.clone(),
        };
        let words = term.source.as_ref().map_or("", |source| &source.quote);
        let (meets, reworded) = match &self.test {
            // An option to renew does not show that nothing else renews it.
            Test::Present(_)
                if kind == Kind::RenewsFor
                    && !draft.terms.renewal.is_some_and(Renewal::is_automatic) =>
            {
                return None;
            }
            Test::Present(wanted) => (*wanted, None),
            Test::Within(limit) => (limit.allows(&value)?, limit.reword(words, &value)),
            Test::Law { places, allowed } => {
                let is_listed = Place::any_covers(places, &value.to_string())?;
                let wanted = places.first().filter(|_| *allowed);
                (is_listed == *allowed, wanted.and_then(|place| place.reword(words)))
            }
        };
        let reworded = reworded.filter(|_| !meets);
        let is_corrected = term.origin == Origin::Corrected;
        Some(Comparison { value, source: term.source.clone(), is_corrected, meets, reworded })
    }

    /// Whether the clause is about the party that the position is.
    fn is_about(&self, holder: Option<&Holder>, side: Option<&Side>) -> bool {
        use Kind::{LiabilityCap, NonCompete, NonSolicit, TerminationForConvenience};
        let has_sides = [LiabilityCap, TerminationForConvenience, NonCompete, NonSolicit];
        match (self.party, holder) {
            _ if !has_sides.contains(&self.subject.term) => true,
            (Whose::Any, _) | (_, Some(Holder::Both)) => true,
            (Whose::Ours, Some(Holder::One(name))) => side.is_some_and(|side| side.is(name)),
            (Whose::Ours | Whose::Each, _) => false,
        }
    }
}

/// A draft often has no date yet, and its term is then a length with no end.
fn unstarted(draft: Draft, kind: Kind) -> Option<Term> {
    let Question::Start { period, source } = draft.terms.question.clone()?;
    Some(Term::stated(Value::Period(period), source?)).filter(|_| kind == Kind::Ends)
}

/// The length that the draft states, or else the time between its two dates.
fn first_term(end: &Term, terms: &KeyTerms) -> Option<Value> {
    let Some(last) = end.value.date() else { return Some(end.value.clone()) };
    let stated = end.working.iter().find_map(|step| match step {
        Step::Added { period, .. } if end.replaces.is_empty() => Some(*period),
        _ => None,
    });
    let first = || terms.get(Kind::Starts)?.value.date();
    stated.or_else(|| Period::between(first()?, last)).map(Value::Period)
}
