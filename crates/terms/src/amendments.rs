//! Which of the documents that were given together amend which.

use crate::read::Amends;
use crate::{Kind, Stated};

/// A contract with its amendments, oldest first, as indices of the documents given.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Family {
    pub contract: usize,
    pub amendments: Vec<usize>,
    /// Amendments that repeat one of those, and so change nothing more.
    pub copies: Vec<usize>,
}

/// An amendment that fits no contract, or two equally, stands alone.
pub fn families(documents: &[&Stated]) -> Vec<Family> {
    let mut families: Vec<Family> =
        (0..documents.len()).map(|contract| Family { contract, ..Family::default() }).collect();
    let mut amendments: Vec<usize> = (0..documents.len()).collect();
    amendments.sort_by_key(|index| {
        let signed = documents[*index].signed();
        (signed.is_none(), signed)
    });
    let mut joined = vec![false; documents.len()];
    for amendment in amendments {
        if let Some(contract) = amended_by(documents[amendment], documents) {
            // The Word file and the signed PDF of one extension must not extend the term twice.
            let earlier = &mut families[contract].amendments;
            if earlier.iter().any(|other| documents[*other].says_the_same(documents[amendment])) {
                families[contract].copies.push(amendment);
            } else {
                earlier.push(amendment);
            }
            joined[amendment] = true;
        }
    }
    families.retain(|family| !joined[family.contract]);
    families
}

fn amended_by(amendment: &Stated, documents: &[&Stated]) -> Option<usize> {
    let amends = amendment.amends.as_ref()?;
    let contracts = documents.iter().enumerate().filter(|(_, stated)| stated.amends.is_none());
    let fits: Vec<_> = contracts
        .filter_map(|(index, contract)| Some((fit(amendment, amends, contract)?, index)))
        .collect();
    let (best, index) = fits.iter().max()?;
    (fits.iter().filter(|(fit, _)| fit == best).count() == 1).then_some(*index)
}

/// How many of the contract's parties, date and title the amendment names, if it can be its own.
fn fit(amendment: &Stated, amends: &Amends, contract: &Stated) -> Option<usize> {
    let named = contract.parties.iter().filter(|party| amends.mentions(&party.name)).count();
    let parties = named > 0 && named >= contract.parties.len().min(2);
    let other_parties = !parties && !contract.parties.is_empty() && !amendment.parties.is_empty();
    let start = contract.start.as_ref().and_then(|start| start.date());
    let own_dates = [contract.signed(), start];
    let date = own_dates.iter().flatten().any(|date| amends.dates.contains(date));
    let title = contract.title.as_deref().is_some_and(|title| amends.mentions(title));
    let too_early = amendment.signed().zip(contract.signed()).is_some_and(|(own, its)| own < its);
    // It dates the contract that it changes, and this one bears another date.
    let other_date = !date && contract.signed().is_some() && amends.names_a_date;
    let fit = 2 * usize::from(date) + usize::from(parties) + usize::from(title);
    (!(other_parties || too_early || other_date) && (parties || title)).then_some(fit)
}

impl Stated {
    fn says_the_same(&self, other: &Stated) -> bool {
        let changes_end = self.terms.contains_key(&Kind::Ends) && self.signed().is_some();
        let same = |kind| {
            self.terms.get(&kind).map(|t| &t.value) == other.terms.get(&kind).map(|t| &t.value)
        };
        changes_end && Kind::ALL.into_iter().all(same)
    }

    fn signed(&self) -> Option<proviso_text::Date> {
        self.terms.get(&Kind::Signed)?.value.date()
    }
}
