//! A model's answer for a term that no rule states. It counts only if its quote holds the value.

use std::ops::Range;

use proviso_documents::Document;

use super::contract::Contract;
use super::sentence::Sentence;
use super::{Moment, Renewal, Stated, renewal};
use crate::{Kind, Origin, Place, Term, Value};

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
            let shown = contract.shown(*kind, quote.clone());
            let said = Sentence::new(0, answer, 0, contract.order);
            let value = held(&said, answer, shown.figures.into_iter().map(|(_, value)| value));
            let Some(value) = value.filter(|_| !self.states(*kind)) else { continue };
            let term = Term {
                origin: Origin::Suggested,
                ..Term::stated(value, contract.exactly(quote.clone()))
            };
            stated.shown.remove(kind);
            match kind {
                Kind::Starts => stated.start = Some(Moment::On(term)),
                _ => drop(stated.terms.insert(*kind, term)),
            }
            let sentence = || Sentence::new(0, words, quote.start, contract.order);
            if *kind == Kind::RenewsFor && renewal::says_automatic(&sentence()) {
                stated.renewal = Some(Renewal::Default { times: None });
            }
        }
        stated
    }

    /// Whether a rule states the term, or a blank for it.
    pub fn states(&self, kind: Kind) -> bool {
        match kind {
            Kind::Starts => matches!(self.start, Some(Moment::On(_) | Moment::Signing(_))),
            _ => self.terms.contains_key(&kind),
        }
    }
}

/// The one figure of the quote that the answer holds too.
fn held(said: &Sentence, answer: &str, quoted: impl Iterator<Item = Value>) -> Option<Value> {
    let said = said
        .slots()
        .map(|slot| slot.value().unwrap_or_else(|| Value::of_words(&answer[slot.figure()])));
    let places = Place::all_in(answer).0.into_iter().map(|it| Value::Text(it.name.to_owned()));
    let said: Vec<_> = said.chain(places).collect();
    let is_said = |value: &Value| {
        let is_rate =
            |it: &Value| matches!(it, Value::Text(rate) if value.to_string().starts_with(rate));
        said.iter().any(|it| it.agrees_with(value) || is_rate(it))
    };
    let mut both: Vec<_> = quoted.filter(is_said).collect();
    both.dedup();
    both.pop().filter(|_| both.is_empty())
}
