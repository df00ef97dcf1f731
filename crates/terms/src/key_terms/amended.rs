//! Lays an amendment over the terms of its contract.

use super::Draft;
use crate::read::{Counting, Moment, Swap};
use crate::{Kind, Shown, Source, Stated, Term, Value};

impl Draft<'_> {
    /// An amendment's own date and start are not those of the contract.
    pub(super) fn amend(&mut self, amendment: &Stated, contract: &Stated) {
        let amends = amendment.facts.amends.iter();
        for (number, source) in amends.clone().flat_map(|amends| &amends.rewrites) {
            let rewritten = self.terms.iter().filter(|(kind, term)| {
                **kind >= Kind::Ends && is_in_clause(term, number) == Some(true)
            });
            for kind in rewritten.map(|(kind, _)| *kind).collect::<Vec<_>>() {
                self.unsettle(
                    kind,
                    Shown { source: source.clone(), figures: Vec::new() },
                    amendment,
                );
            }
        }
        let is_read = |shown: &Shown| {
            let swaps = amends.clone().flat_map(|amends| &amends.swaps).map(|swap| &swap.new);
            let mut sources =
                swaps.chain(amendment.terms.values()).filter_map(|it| it.source.as_ref());
            sources.any(|source: &Source| shown.source.span.contains(&source.span.start))
        };
        // An amendment's choice of law is most often for itself alone.
        let changes = |kind: Kind| kind >= Kind::Ends && kind != Kind::GoverningLaw;
        for (kind, shown) in &amendment.shown {
            if changes(*kind) && !shown.figures.is_empty() && !is_read(shown) {
                self.unsettle(*kind, shown.clone(), amendment);
            }
        }
        for (kind, term) in amendment.terms.iter().filter(|(kind, _)| **kind >= Kind::Ends) {
            match kind {
                Kind::Ends => {
                    self.settle_end(Some(term.clone()), &counting(amendment, contract), contract)
                }
                _ => self.replace(*kind, Some(term.clone())),
            }
        }
        self.renewal = amendment.renewal.or(self.renewal);
        for swap in amends.flat_map(|amends| &amends.swaps) {
            match self.swapped(swap)[..] {
                [Kind::Ends] => {
                    self.settle_end(Some(swap.new.clone()), &contract.counting, contract)
                }
                [kind] => self.replace(kind, Some(swap.new.clone())),
                ref several => {
                    let shown =
                        swap.new.source.clone().map(|source| Shown { source, figures: Vec::new() });
                    for (kind, shown) in several.iter().zip(shown.iter().cycle()) {
                        self.unsettle(*kind, shown.clone(), amendment);
                    }
                }
            }
        }
    }

    /// The amendment seems to change a term in words that no rule read, so the old value cannot stand.
    fn unsettle(&mut self, kind: Kind, shown: Shown, amendment: &Stated) {
        if amendment.terms.contains_key(&kind) {
            return;
        }
        self.terms.remove(&kind);
        self.shown.insert(kind, shown);
        match kind {
            Kind::RenewsFor => self.renewal = None,
            Kind::Ends => (self.question, self.first_term) = (None, None),
            _ => {}
        }
    }

    /// The terms that have the old value, in the clause named.
    fn swapped(&self, swap: &Swap) -> Vec<Kind> {
        let length = self.first_term.map(|(_, period)| Value::Period(period));
        let kinds = self.terms.iter().filter(|(kind, term)| {
            let in_clause = swap.clause.as_deref().and_then(|number| is_in_clause(term, number));
            let same = term.value.agrees_with(&swap.old)
                || **kind == Kind::Ends && length.as_ref() == Some(&swap.old);
            **kind >= Kind::Ends && in_clause != Some(false) && same
        });
        kinds.map(|(kind, _)| *kind).collect()
    }
}

/// Whether the contract states the term in the clause of this number. `None` if it has no number.
fn is_in_clause(term: &Term, number: &str) -> Option<bool> {
    let its = term.replaces.first().unwrap_or(term).source.as_ref()?.clause.as_deref()?;
    let rest =
        its.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == ' ').strip_prefix(number);
    Some(rest.is_some_and(|rest| !rest.starts_with(|c: char| c.is_ascii_digit())))
}

/// In an amendment, "from the Effective Date" means the contract's and not its own.
fn counting(amendment: &Stated, contract: &Stated) -> Counting {
    let signed = amendment.terms.get(&Kind::Signed).and_then(|term| term.value.date());
    let own = amendment.counting.from.as_ref().filter(|moment| match moment {
        Moment::On(_) => moment.date() != signed,
        Moment::EarlierEnd => true,
        Moment::Signing(_) | Moment::Event => false,
    });
    Counting { from: own.or(contract.counting.from.as_ref()).cloned(), ..amendment.counting }
}
