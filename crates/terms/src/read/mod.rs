//! What one document states. Each kind of term has a file, and a reader that gives it or nothing.

mod amendment;
mod amount;
mod contract;
mod convenience;
mod duty;
mod end;
mod law;
mod liability;
mod notice;
mod payment;
mod places;
mod price;
mod renewal;
mod sentence;
mod start;
mod suggestion;
pub(crate) mod words;

use std::collections::BTreeMap;

use proviso_documents::Document;
use serde::{Deserialize, Serialize};

pub(crate) use self::amendment::{Amends, Swap};
pub(crate) use self::amount::amounts;
use self::contract::Contract;
pub use self::duty::Duty;
pub(crate) use self::duty::duties;
pub use self::places::Place;
pub use self::renewal::Renewal;
pub(crate) use self::sentence::Sentence;
pub(crate) use self::start::Moment;
pub use self::suggestion::Suggestion;
pub(crate) use self::words::{CONTRACT, wording};
use crate::{Assumption, Kind, Source, Step, Term};

/// The terms that a document states, with nothing worked out. It is small, and outlives the text.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stated {
    pub title: Option<String>,
    pub parties: Vec<Party>,
    /// The end may still be a period.
    pub(crate) terms: BTreeMap<Kind, Term>,
    pub(crate) start: Option<Moment>,
    /// What a period of the end is counted from, if not the start.
    pub(crate) counted_from: Option<Moment>,
    #[serde(with = "crate::saved::renewal")]
    pub(crate) renewal: Option<Renewal>,
    pub(crate) amends: Option<Amends>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    pub name: String,
    pub role: Option<String>,
    pub source: Source,
}

impl Stated {
    pub fn is_amendment(&self) -> bool {
        self.amends.is_some()
    }

    /// Every stretch of the document that a term or a party is read from.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let moments = [&self.start, &self.counted_from].into_iter().flatten();
        let moments = moments.filter_map(|moment| match moment {
            Moment::On(term) => term.source.as_ref(),
            Moment::Signing(source) => Some(source),
            Moment::Event | Moment::EarlierEnd => None,
        });
        let swapped = self.amends.iter().flat_map(|amends| &amends.swaps).map(|swap| &swap.new);
        let terms = self.terms.values().chain(swapped).filter_map(|term| term.source.as_ref());
        terms.chain(moments).chain(self.parties.iter().map(|party| &party.source))
    }

    /// `id` comes back in each [`Source`], to tell a contract's words from its amendments'.
    pub fn read(document: &Document, id: &str) -> Stated {
        let contract = Contract::new(document, id);
        let amends = amendment::amends(&contract);
        let renewal = renewal::read(&contract);
        let extension = amends.as_ref().and_then(|_| amendment::extension(&contract));
        // "Extended for a further year" puts off the end once, and leaves the renewals as they are.
        let extended_in = extension.as_ref().map(|end| end.sentence.index);
        let renewal = renewal.filter(|found| Some(found.sentence.index) != extended_in);
        let end = extension.or_else(|| end::read(&contract));
        let start = start::read(&contract, end.as_ref().map(|end| end.sentence));
        let mut terms = BTreeMap::new();
        let found = [
            (Kind::Signed, signed(&contract)),
            (Kind::NoticeToStopRenewal, notice::read(&contract, renewal.as_ref())),
            (Kind::RenewsFor, renewal.as_ref().and_then(|found| found.period(end.as_ref()))),
            (Kind::Ends, end.as_ref().map(|end| end.term.clone())),
            (Kind::TerminationForConvenience, convenience::read(&contract)),
            (Kind::PaymentTerm, payment::read(&contract)),
            (Kind::Price, price::read(&contract)),
            (Kind::LiabilityCap, liability::read(&contract)),
            (Kind::GoverningLaw, law::read(&contract, amends.is_some())),
        ];
        terms.extend(found.into_iter().filter_map(|(kind, term)| Some((kind, term?))));
        let amends = amends.map(|amends| amends.with_changes(&contract, &mut terms));
        let parties = document.parties().into_iter().map(|party| Party {
            name: party.name,
            role: party.role,
            source: contract.source(party.span),
        });
        Stated {
            title: document.card.title.clone(),
            parties: parties.collect(),
            terms,
            start,
            counted_from: end.and_then(|end| end.counted_from),
            renewal: renewal.map(|found| found.renewal),
            amends,
        }
    }
}

fn signed(contract: &Contract) -> Option<Term> {
    let written = contract.document.date()?;
    let mut term = Term::stated(written.date.into(), contract.source(written.span));
    if let Some((read, other)) = written.date.filled().zip(written.swapped) {
        term.working.push(Step::Assumed(Assumption::DateOrder { read, other }));
    }
    Some(term)
}

/// The first of the candidates that rank highest.
fn best<T>(candidates: impl Iterator<Item = (i32, T)>) -> Option<T> {
    candidates.min_by_key(|(rank, _)| -rank).map(|(_, found)| found)
}
