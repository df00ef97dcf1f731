//! What one document states, and the clause to show for each term that it does not.

mod amendment;
mod contract;
mod first_term;
mod reading;
mod renewal;
mod sentence;
mod shown;
mod start;
mod suggestion;
pub(crate) mod words;

use std::collections::BTreeMap;

use proviso_documents::Document;
use serde::{Deserialize, Serialize};

pub(crate) use self::amendment::{Amends, Swap, amends};
pub(crate) use self::contract::Contract;
pub(crate) use self::first_term::{Counting, LastDay};
use self::reading::Readings;
pub use self::renewal::Renewal;
pub(crate) use self::sentence::{Figure, Sentence, Slot};
pub(crate) use self::start::Moment;
pub use self::suggestion::Suggestion;
pub(crate) use self::words::{CONTRACT, wording};
use crate::{Assumption, Facts, Kind, Shown, Source, Step, Term};

/// The terms that a document states, with nothing worked out. It is small, and outlives the text.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Stated {
    pub facts: Facts,
    /// The end may still be a period.
    pub(crate) terms: BTreeMap<Kind, Term>,
    pub(crate) shown: BTreeMap<Kind, Shown>,
    pub(crate) start: Option<Moment>,
    pub(crate) counting: Counting,
    #[serde(with = "crate::saved::renewal")]
    pub(crate) renewal: Option<Renewal>,
}

impl Stated {
    /// Every stretch of the document that a term or a party is read from, or that is shown.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let moments = [&self.start, &self.counting.from].into_iter().flatten();
        let moments = moments.filter_map(|moment| match moment {
            Moment::On(term) => term.source.as_ref(),
            Moment::Signing(source) => Some(source),
            Moment::Event | Moment::EarlierEnd => None,
        });
        let terms = self.terms.values().filter_map(|term| term.source.as_ref());
        terms
            .chain(moments)
            .chain(self.shown.values().map(|shown| &shown.source))
            .chain(self.facts.amends.iter().flat_map(Amends::sources))
            .chain(self.facts.parties.iter().map(|party| &party.source))
    }

    /// `id` comes back in each [`Source`], to tell a contract's words from its amendments'.
    pub fn read(document: &Document, id: &str) -> Stated {
        let contract = Contract::new(document, id);
        let mut facts = Facts::of(&contract);
        let mut readings = Readings::of(&contract, facts.kind);
        let mut terms: BTreeMap<_, _> = readings.stated().collect();
        terms.extend(signed(&contract).map(|term| (Kind::Signed, term)));

        let extension = facts.amends.as_ref().and_then(|_| amendment::extension(&contract));
        // "Extended for a further year" puts off the end once, and leaves the renewals as they are.
        if let Some(extension) = &extension {
            readings.forget(extension.sentence);
        }
        let end = extension.or_else(|| first_term::read(&contract, &readings));
        let (renewal, renews_for) = renewal::read(&contract, &readings, end.as_ref()).unzip();
        terms.extend(renews_for.map(|term| (Kind::RenewsFor, term)));
        terms.extend(end.as_ref().map(|end| (Kind::Ends, end.term.clone())));
        // Notice to take up an option starts a renewal, and stops none.
        if renewal == Some(Renewal::Choice) {
            terms.remove(&Kind::NoticeToStopRenewal);
        }
        facts.amends = facts.amends.map(|amends| amends.with_changes(&contract, &mut terms));

        let first_term = end.as_ref().map(|end| end.sentence).or(readings.sentence(Kind::Ends));
        let mut stated = Stated {
            start: start::read(&contract, first_term),
            counting: end.map(|end| end.counting).unwrap_or_default(),
            shown: BTreeMap::new(),
            facts,
            terms,
            renewal,
        };
        stated.shown = shown::find(&contract, &readings, &stated);
        stated
    }
}

/// "The Credit Agreement between them dated…" is not this contract's date.
fn dates_another_document(slot: Slot) -> bool {
    let before = wording!(r"\([^()]*\)").replace_all(slot.before, "");
    let named = wording!(
        r"\b(this|the|that certain|an?) (?:[a-z,&-]+ ){{1,8}}?(?:{CONTRACT}|letter|order)\b"
    );
    let last = named.captures_iter(&before).last();
    let is_another = |name: regex::Captures| &name[1] != "this" && name.get_match().start() > 0;
    last.is_some_and(is_another) && slot.follows(wording!(r"\bdated(?: as of)?$"))
}

fn signed(contract: &Contract) -> Option<Term> {
    let written = contract.document.date()?;
    let sentence = contract.sentences_in(written.span.clone()).next();
    let slot =
        sentence.and_then(|it| it.slots().find(|slot| slot.figure().end > written.span.start));
    if slot.is_some_and(dates_another_document) {
        return None;
    }
    let mut term = Term::stated(written.date.into(), contract.source(written.span));
    if let Some((read, other)) = written.date.filled().zip(written.swapped) {
        term.working.push(Step::Assumed(Assumption::DateOrder { read, other }));
    }
    Some(term)
}
