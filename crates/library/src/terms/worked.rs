//! Works out each document's terms, with the amendments among them and the user's corrections.

use std::collections::HashMap;
use std::sync::Arc;

use proviso_store::{AttachmentId, ProjectId};
use proviso_terms::{Correction, Facts, KeyTerms, Kind, Source, families};
use proviso_text::Date;

use super::suggested::{answers, filled};
use crate::Contract;
use crate::Shared;
use proviso_view::error::Result;

pub struct Worked<'a> {
    /// With what models have suggested.
    pub contract: Contract,
    pub terms: KeyTerms,
    pub amends: Option<&'a Contract>,
    pub amended_by: Vec<&'a Contract>,
    pub corrections: Vec<Correction>,
}

/// A contract's terms, kept beyond the list that they were worked out from.
pub struct AmendedTerms {
    pub terms: KeyTerms,
    /// The contract, and then its amendments.
    pub family: Vec<Contract>,
}

impl From<Worked<'_>> for AmendedTerms {
    fn from(Worked { contract, terms, amended_by, .. }: Worked) -> AmendedTerms {
        let family = [contract].into_iter().chain(amended_by.into_iter().cloned());
        AmendedTerms { terms, family: family.collect() }
    }
}

impl Worked<'_> {
    pub fn facts(&self) -> &Facts {
        &self.contract.digest.stated.facts
    }

    pub fn is_corrected(&self, kind: Kind) -> bool {
        self.corrections.iter().any(|correction| correction.kind == kind)
    }

    /// Its amendments, and then the contract.
    pub fn family(&self) -> impl Iterator<Item = &Contract> {
        self.amended_by.iter().copied().chain([&self.contract])
    }

    /// The contract or the amendment that the words are from.
    pub fn holder(&self, source: &Source) -> Option<&Contract> {
        self.family().find(|member| member.hash == *source.document)
    }

    pub fn is_locked(&self) -> bool {
        self.family().any(|member| member.digest.is_locked)
    }
}

/// One for each of `documents`, in order.
pub fn all<'a>(
    shared: &Arc<Shared>,
    project: ProjectId,
    documents: &'a [Contract],
    today: Date,
) -> Result<Vec<Worked<'a>>> {
    // Two copies of a contract are one contract to an amendment.
    let mut distinct: Vec<&Contract> = documents.iter().collect();
    distinct.sort_by_key(|it| &it.hash);
    distinct.dedup_by_key(|it| &it.hash);
    distinct.sort_by_key(|it| &it.name);
    let (mut amends, mut amended_by) = (HashMap::new(), HashMap::new());
    for family in families(&distinct.iter().map(|it| &it.digest.stated).collect::<Vec<_>>()) {
        let contract = distinct[family.contract];
        let members = family.amendments.iter().chain(&family.copies);
        amends.extend(members.map(|index| (&distinct[*index].hash, contract)));
        let amendments: Vec<_> = family.amendments.iter().map(|index| distinct[*index]).collect();
        amended_by.insert(&contract.hash, amendments);
    }

    let mut corrections = corrections(shared, project)?;
    let mut answers = answers(shared, project)?;
    let worked = documents.iter().map(|contract| {
        let amended_by = amended_by.get(&contract.hash).cloned().unwrap_or_default();
        let amendments: Vec<_> = amended_by.iter().map(|it| &it.digest.stated).collect();
        let corrections = corrections.remove(&contract.id).unwrap_or_default();
        let amends = amends.get(&contract.hash).copied();
        let filled = answers.remove(&contract.id).and_then(|it| filled(shared, contract, it));
        let contract = filled.unwrap_or_else(|| contract.clone());
        let terms = KeyTerms::work_out(&contract.digest.stated, &amendments, &corrections, today);
        Worked { contract, terms, amends, amended_by, corrections }
    });
    Ok(worked.collect())
}

fn corrections(
    shared: &Shared,
    project: ProjectId,
) -> Result<HashMap<AttachmentId, Vec<Correction>>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    for (attachment, row) in shared.store.read(|db| db.attached_corrections(project))? {
        let Some(kind) = Kind::named(&row.term) else { continue };
        let value = row.value.and_then(|typed| kind.parse(&typed));
        all.entry(attachment).or_default().push(Correction { kind, value });
    }
    Ok(all)
}
