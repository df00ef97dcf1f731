//! A model's answer for a term that the patterns missed. It counts only if its quote holds the value.

use std::ops::Range;

use proviso_documents::Document;
use proviso_text::{DateOrder, Entry, dates, periods};

use super::amount::amounts;
use super::contract::Contract;
use super::places::Place;
use super::sentence::Sentence;
use super::{Moment, Renewal, Stated, renewal};
use crate::{Kind, Origin, Term, Value};

#[derive(Debug, Clone)]
pub struct Suggestion {
    pub kind: Kind,
    pub answer: String,
    /// The words of the document that the answer cites.
    pub quote: Range<usize>,
}

impl Stated {
    /// What the contract states, and then each suggestion for a term that it lacks.
    pub fn with(&self, suggestions: &[Suggestion], document: &Document, id: &str) -> Stated {
        let (mut stated, contract) = (self.clone(), Contract::new(document, id));
        for Suggestion { kind, answer, quote } in suggestions {
            let Some(words) = contract.in_force(quote.clone()) else { continue };
            let value = held(*kind, answer, words, contract.order);
            let Some(value) = value.filter(|_| !self.states(*kind)) else { continue };
            let term = Term {
                origin: Origin::Suggested,
                ..Term::stated(value, contract.exactly(quote.clone()))
            };
            match kind {
                Kind::Starts => stated.start = Some(Moment::On(term)),
                _ => drop(stated.terms.insert(*kind, term)),
            }
            if *kind == Kind::RenewsFor && stated.renewal.is_none() {
                let is_automatic =
                    renewal::is_automatic(&Sentence::new(0, words, quote.start, contract.order));
                stated.renewal = Some(if is_automatic {
                    Renewal::Default { times: None }
                } else {
                    Renewal::Choice
                });
            }
        }
        stated
    }

    /// Whether the patterns found the term, or a blank for it.
    pub fn states(&self, kind: Kind) -> bool {
        match kind {
            Kind::Starts => matches!(self.start, Some(Moment::On(_) | Moment::Signing(_))),
            _ => self.terms.contains_key(&kind),
        }
    }
}

/// The one value of the right kind that both the answer and the quote hold.
fn held(kind: Kind, answer: &str, quote: &str, order: DateOrder) -> Option<Value> {
    let days = |text: &str| {
        dates(text, order).into_iter().filter_map(|it| it.date.filled().map(Value::Date)).collect()
    };
    let lengths = |text: &str| {
        periods(text).into_iter().filter_map(|it| it.period.filled().map(Value::Period)).collect()
    };
    let sums = |text: &str| {
        let filled = amounts(text).filter(|(_, amount)| *amount == Entry::Filled(()));
        filled.map(|(span, _)| Value::Text(text[span].to_owned())).collect()
    };
    let shared = |values: &dyn Fn(&str) -> Vec<Value>| {
        let (mut said, quoted) = (values(answer), values(quote));
        said.retain(|value| quoted.contains(value));
        said.dedup();
        said.pop().filter(|_| said.is_empty())
    };
    match kind {
        Kind::Signed | Kind::Starts => shared(&days),
        Kind::Ends => shared(&lengths).or_else(|| shared(&days)),
        Kind::RenewsFor
        | Kind::NoticeToStopRenewal
        | Kind::TerminationForConvenience
        | Kind::PaymentTerm => shared(&lengths),
        Kind::Price | Kind::LiabilityCap => shared(&sums),
        Kind::GoverningLaw => {
            let (said, quoted) = (Place::all_in(answer).0, Place::all_in(quote).0);
            let law = said.first()?.name;
            Place::any_covers(&quoted, law)?.then(|| Value::Text(law.to_owned()))
        }
        Kind::LastDayForNotice => None,
    }
}
