//! Works out each document's terms, with the amendments among them and the user's corrections.

use std::collections::HashMap;

use proviso_store::{AttachmentId, ProjectId};
use proviso_terms::{Correction, KeyTerms, Kind, Source, families};
use proviso_text::Date;

use super::fill::suggestions;
use crate::error::Result;
use crate::library::Open;
use crate::shared::Shared;

pub(super) struct Worked<'a> {
    pub open: &'a Open,
    pub terms: KeyTerms,
    pub amends: Option<&'a Open>,
    pub amended_by: Vec<&'a Open>,
    pub corrections: Vec<Correction>,
}

impl Worked<'_> {
    /// The contract or the amendment that the words are from.
    pub fn holder(&self, source: &Source) -> Option<&Open> {
        let mut family = self.amended_by.iter().copied().chain([self.open]);
        family.find(|open| open.hash() == &*source.document)
    }
}

/// Of one document by itself, with the user's corrections.
pub(crate) fn key_terms(shared: &Shared, project: ProjectId, open: &Open) -> Result<KeyTerms> {
    let corrections = corrections(shared, project)?.remove(&open.id).unwrap_or_default();
    Ok(KeyTerms::work_out(open.stated(), &[], &corrections, super::today()))
}

/// One for each of `documents`, in order.
pub(super) fn all<'a>(
    shared: &Shared,
    project: ProjectId,
    documents: &'a [Open],
    today: Date,
) -> Result<Vec<Worked<'a>>> {
    // Two copies of a contract are one contract to an amendment.
    let mut distinct: Vec<&Open> = documents.iter().collect();
    distinct.sort_by_key(|open| open.hash());
    distinct.dedup_by_key(|open| open.hash());
    distinct.sort_by_key(|open| &open.name);
    let (mut amends, mut amended_by) = (HashMap::new(), HashMap::new());
    for family in families(&distinct.iter().map(|open| open.stated()).collect::<Vec<_>>()) {
        let contract = distinct[family.contract];
        let members = family.amendments.iter().chain(&family.copies);
        amends.extend(members.map(|index| (distinct[*index].hash(), contract)));
        let amendments: Vec<_> = family.amendments.iter().map(|index| distinct[*index]).collect();
        amended_by.insert(contract.hash(), amendments);
    }

    let mut corrections = corrections(shared, project)?;
    let suggestions = suggestions(shared, project, documents)?;
    let worked = documents.iter().map(|open| {
        let amended_by = amended_by.get(open.hash()).cloned().unwrap_or_default();
        let amendments: Vec<_> = amended_by.iter().map(|open| open.stated()).collect();
        let corrections = corrections.remove(&open.id).unwrap_or_default();
        let filled = suggestions
            .get(&open.id)
            .map(|it| open.stated().with(it, open.document(), open.hash()));
        let terms = KeyTerms::work_out(
            filled.as_ref().unwrap_or(open.stated()),
            &amendments,
            &corrections,
            today,
        );
        Worked { open, terms, amends: amends.get(open.hash()).copied(), amended_by, corrections }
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
