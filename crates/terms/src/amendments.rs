//! Which of the documents that were given together amend which.

use std::collections::{HashMap, HashSet};

use aho_corasick::AhoCorasick;
use proviso_text::Date;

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
    let (contracts, mut said) = (Contracts::new(documents), HashSet::new());
    let mut joined = vec![false; documents.len()];
    for amendment in amendments {
        if let Some(contract) = contracts.amended_by(documents[amendment]) {
            // The Word file and the signed PDF of one extension must not extend the term twice.
            if documents[amendment].extension().is_some_and(|it| !said.insert((contract, it))) {
                families[contract].copies.push(amendment);
            } else {
                families[contract].amendments.push(amendment);
            }
            joined[amendment] = true;
        }
    }
    families.retain(|family| !joined[family.contract]);
    families
}

/// Words by which an amendment can point to a contract, as places in [`Contracts::names`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Handle {
    /// Two of its parties, or its only one twice.
    Parties(usize, usize),
    Title(usize),
    /// The same, of a contract that names no party.
    BareTitle(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Dated {
    On(Date),
    Never,
    Whenever,
}

/// The contracts by their names and dates, so that an amendment is compared with only a few.
struct Contracts<'a> {
    documents: &'a [&'a Stated],
    /// Every party's name and every title.
    names: Option<AhoCorasick>,
    index: HashMap<(Handle, Dated), Vec<usize>>,
}

impl<'a> Contracts<'a> {
    fn new(documents: &'a [&'a Stated]) -> Contracts<'a> {
        let (mut names, mut numbers, mut index) =
            (Vec::new(), HashMap::new(), HashMap::<_, Vec<_>>::new());
        let mut number = |name: &str| {
            *numbers.entry(Amends::letters(name)).or_insert_with_key(|name| {
                names.push(name.clone());
                names.len() - 1
            })
        };
        let has_amendments = documents.iter().any(|it| it.facts.is_amendment());
        let contracts = documents
            .iter()
            .enumerate()
            .filter(|(_, it)| has_amendments && !it.facts.is_amendment());
        for (at, contract) in contracts {
            let parties: Vec<_> =
                contract.facts.parties.iter().map(|it| number(&it.name)).collect();
            let title = contract.facts.title.as_deref().map(&mut number);
            let mut handles = pairs(&parties, parties.len() == 1);
            handles.extend(title.map(Handle::Title));
            handles.extend(title.filter(|_| parties.is_empty()).map(Handle::BareTitle));
            let undated = contract.signed().is_none().then_some(Dated::Never);
            for dated in contract.own_dates().map(Dated::On).chain(undated).chain([Dated::Whenever])
            {
                handles
                    .iter()
                    .for_each(|handle| index.entry((*handle, dated)).or_default().push(at));
            }
        }
        Contracts { documents, names: AhoCorasick::new(names).ok(), index }
    }

    fn amended_by(&self, amendment: &Stated) -> Option<usize> {
        let amends = amendment.facts.amends.as_ref()?;
        let named = self.names.as_ref()?.find_overlapping_iter(&amends.opening);
        let named: HashSet<_> = named.map(|name| name.pattern().as_usize()).collect();
        let named = Vec::from_iter(named);
        let by_title =
            if amendment.facts.parties.is_empty() { Handle::Title } else { Handle::BareTitle };
        let mut handles = pairs(&named, true);
        handles.extend(named.into_iter().map(by_title));
        // A contract whose date it names fits better than any other.
        let rest = if amends.names_a_date { Dated::Never } else { Dated::Whenever };
        let rounds = [amends.dates.iter().copied().map(Dated::On).collect(), vec![rest]];
        let fits = rounds.into_iter().map(|dates: Vec<_>| {
            let keys =
                dates.iter().flat_map(|dated| handles.iter().map(|handle| (*handle, *dated)));
            let candidates: HashSet<_> =
                keys.filter_map(|key| self.index.get(&key)).flatten().collect();
            let fit = |&at: &usize| Some((fit(amendment, amends, self.documents[at])?, at));
            candidates.into_iter().filter_map(fit).collect::<Vec<_>>()
        });
        let fits = fits.into_iter().find(|fits| !fits.is_empty())?;
        let (best, at) = fits.iter().max()?;
        (fits.iter().filter(|(fit, _)| fit == best).count() == 1).then_some(*at)
    }
}

/// Each two of these names, and `with_singles` each one twice.
fn pairs(names: &[usize], with_singles: bool) -> Vec<Handle> {
    let all = names.iter().flat_map(|a| names.iter().map(move |b| (*a, *b)));
    all.filter(|(a, b)| a < b || with_singles && a == b)
        .map(|(a, b)| Handle::Parties(a, b))
        .collect()
}

/// How many of the contract's parties, date and title the amendment names, if it can be its own.
fn fit(amendment: &Stated, amends: &Amends, contract: &Stated) -> Option<usize> {
    let named = contract.facts.parties.iter().filter(|party| amends.mentions(&party.name)).count();
    let parties = named > 0 && named >= contract.facts.parties.len().min(2);
    let other_parties =
        !parties && !contract.facts.parties.is_empty() && !amendment.facts.parties.is_empty();
    let date = contract.own_dates().any(|date| amends.dates.contains(&date));
    let title = contract.facts.title.as_deref().is_some_and(|title| amends.mentions(title));
    let too_early = amendment.signed().zip(contract.signed()).is_some_and(|(own, its)| own < its);
    // It dates the contract that it changes, and this one bears another date.
    let other_date = !date && contract.signed().is_some() && amends.names_a_date;
    let fit = 2 * usize::from(date) + usize::from(parties) + usize::from(title);
    (!(other_parties || too_early || other_date) && (parties || title)).then_some(fit)
}

impl Stated {
    /// All the values of a dated amendment that moves the end, by which a copy of it is known.
    fn extension(&self) -> Option<Vec<(Kind, String)>> {
        let values = self.terms.iter().map(|(kind, term)| (*kind, term.value.to_string()));
        (self.terms.contains_key(&Kind::Ends) && self.signed().is_some()).then(|| values.collect())
    }

    fn signed(&self) -> Option<Date> {
        self.terms.get(&Kind::Signed)?.value.date()
    }

    fn own_dates(&self) -> impl Iterator<Item = Date> {
        self.signed().into_iter().chain(self.start.as_ref().and_then(|start| start.date()))
    }
}
