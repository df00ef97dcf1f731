//! Which contract a file is. The user's work follows a contract through renames and saves, and
//! never passes to another that takes its name. Where that is not plain, the user is asked.

use std::path::{Path, PathBuf};

use proviso_documents::Document;
use proviso_store::record::{Facts, Stamp, Words};
use proviso_store::{
    AttachmentId, AttachmentRow, ContractId, ContractRow, Db, Error as StoreError, SessionId,
    Sighting, Thing, WorkCount, digest,
};
use proviso_view::error::Result;
use proviso_view::{Event, Relation, catalogue};

use crate::likeness::Candidate;
use crate::nearby::Nearby;
use crate::paths::resolved;
use crate::reading::content_hash;
use crate::{Freshness, Library};

enum Identity {
    Known(ContractId),
    /// It may yet be a new version of this one.
    New {
        maybe: Option<ContractId>,
    },
}

impl Library<'_> {
    /// Stores what a file has been read as, and ties it to its contract.
    pub(crate) fn record_reading(
        self,
        row: &AttachmentRow,
        version: &str,
        stamp: Option<Stamp>,
        document: &Document,
        nearby: &Nearby,
    ) -> Result<()> {
        let (candidate, reading) = (Candidate::of(document), digest(&document.text));
        let seen = Sighting { path: &row.path, version, stamp, likeness: &candidate.likeness };
        let facts = (!document.locked).then(|| Facts::from(document));
        Ok(self.0.store.write(|db| {
            let project = db.session(row.session)?.project;
            self.0.with_stored(|stored| {
                stored.map_or(Ok(()), |from| db.copy_contracts(project, &row.path, version, from))
            })?;
            let (contract, maybe) =
                match identify(db, &db.attachment(row.id)?, &seen, &candidate, nearby)? {
                    Identity::Known(contract) => (contract, None),
                    Identity::New { maybe } => {
                        (db.new_contract(project, &row.path, &reading)?, maybe)
                    }
                };
            db.note_sighting(contract, &seen)?;
            db.stand_for(row.id, contract)?;
            maybe.map_or(Ok(()), |earlier| db.set_aside(row.session, earlier, Some(row.id)))?;
            db.set_reading(row.id, (version, &reading), stamp, facts.as_ref())
        })?)
    }

    /// Where a missing file is now: where another session has seen it since, or else close by.
    pub(crate) fn moved_to(self, row: &AttachmentRow, nearby: &Nearby) -> Option<PathBuf> {
        let hash = row.hash.as_ref().filter(|_| !row.path.exists())?;
        let seen = row.contract.and_then(|id| self.0.store.read(|db| db.contract(id)).ok());
        let seen = seen.map(|contract| contract.path).filter(|path| path.exists());
        seen.or_else(|| nearby.find(&row.path, row.stamp?, hash))
    }

    /// For each file that may be a new version of a contract with work on it, the question to ask.
    pub fn doubts(self, session: SessionId) -> Result<Vec<(AttachmentId, Words)>> {
        Ok(self.0.store.read(|db| {
            let questions = db.in_doubt(session)?.into_iter().map(|(file, earlier)| {
                let (name, work) = (db.file(file)?.name, db.count_work(session, earlier)?);
                Ok((
                    file,
                    catalogue::work::version_or_other(&name, &db.contract(earlier)?.path, work),
                ))
            });
            questions.collect()
        })?)
    }

    /// Answers that question. Work that is not taken over stays aside, until its own file is
    /// attached again or the session is deleted.
    pub fn identify(self, id: AttachmentId, relation: Relation) -> Result<()> {
        let row = self.0.store.read(|db| db.attachment(id))?;
        self.0.store.read(|db| {
            earlier_in_doubt(db, &row)?.ok_or(StoreError::Gone(Thing::EarlierVersion))
        })?;
        match relation {
            Relation::NewVersion => self.relink(id, &row.path)?,
            Relation::OtherContract => self.0.store.write(|db| db.end_doubt(id))?,
        }
        self.0.emit(Event::Attachments { session: row.session });
        Ok(())
    }

    /// Takes the user's word that an attachment's contract is now the file at `path`. Any work
    /// that was done on that file meanwhile joins it.
    pub fn relink(self, id: AttachmentId, path: &Path) -> Result<()> {
        let (version, path) = (content_hash(path, &proviso_formats::load(path)?), resolved(path));
        self.0.store.write(|db| {
            let row = db.attachment(id)?;
            let twin = db.attachment_at(row.session, &path)?;
            let twins_contract =
                twin.map(|twin| db.attachment(twin)).transpose()?.and_then(|it| it.contract);
            if let Some(twin) = twin.filter(|twin| *twin != id) {
                db.delete_attachment(twin)?;
            }
            db.set_path(id, &path)?;
            let Some(contract) = earlier_in_doubt(db, &row)?.or(row.contract) else {
                return Ok(());
            };
            db.stand_for(id, contract)?;
            let there = db.contracts_like(db.session(row.session)?.project, &path, &version)?;
            let is_it = |other: &ContractRow| {
                other.path == path && other.version.as_ref() == Some(&version)
            };
            for other in there.iter().filter(|other| other.id != contract && is_it(other)) {
                match db.merge_contracts(other.id, contract) {
                    // Each session then keeps its own.
                    Err(StoreError::WorkClashes) if twins_contract != Some(other.id) => {}
                    merged => merged?,
                }
            }
            db.expect_at(contract, &path)
        })?;
        self.open(id, Freshness::Content, None).map(drop)
    }
}

fn earlier_in_doubt(db: &Db, row: &AttachmentRow) -> proviso_store::Result<Option<ContractId>> {
    Ok(db.in_doubt(row.session)?.into_iter().find(|(file, _)| *file == row.id).map(|it| it.1))
}

fn identify(
    db: &Db,
    row: &AttachmentRow,
    seen: &Sighting,
    candidate: &Candidate,
    nearby: &Nearby,
) -> proviso_store::Result<Identity> {
    let has_these_bytes = |it: &ContractRow| it.version.as_deref() == Some(seen.version);
    let held = row.contract.map(|id| db.contract(id)).transpose()?;
    if let Some(held) = &held
        && (row.hash.as_deref() == Some(seen.version)
            || held.version.is_none()
            || has_these_bytes(held))
    {
        return Ok(Identity::Known(held.id));
    }

    // The same bytes are the same contract, unless they are a copy of a file that is still there.
    let known = db.contracts_like(db.session(row.session)?.project, seen.path, seen.version)?;
    let has_left = |it: &ContractRow| match Stamp::of(&it.path) {
        None => true,
        now => now != it.stamp && (it.stamp == seen.stamp || !it.is_attached),
    };
    let same_bytes = || known.iter().filter(|it| has_these_bytes(it));
    let here = same_bytes().find(|it| it.path == seen.path);
    if let Some(same) = here.or_else(|| same_bytes().find(|it| has_left(it))) {
        return Ok(Identity::Known(same.id));
    }

    // Other bytes under the same name.
    if let Some(before) = held.or_else(|| known.into_iter().find(|it| it.path == seen.path)) {
        let is_version = before.likeness.as_ref().is_some_and(|it| candidate.is_version_of(it));
        // If the old file lives on under another name, the work may be meant for either.
        let lives_on = || {
            let found = before.stamp.zip(before.version.as_ref());
            found.and_then(|(stamp, version)| nearby.find(&before.path, stamp, version)).is_some()
        };
        let has_work = db.count_work(row.session, before.id)? != WorkCount::default();
        let is_elsewhere = before.path != seen.path && before.path.exists();
        return Ok(match is_version && !is_elsewhere && !(has_work && lives_on()) {
            true => Identity::Known(before.id),
            false => Identity::New { maybe: Some(before.id) },
        });
    }

    // Other bytes under another name, while a contract with work on it has lost its file.
    let lost = nearby.lost(|| db.contracts_with_work(row.session))?;
    let alike = lost.iter().filter_map(|it| Some((it.id, it.likeness.as_ref()?)));
    let mut alike: Vec<_> = alike.filter(|(_, it)| candidate.is_version_of(it)).collect();
    // Another file of this batch may have been taken for it meanwhile.
    alike.retain(|(id, _)| db.contract(*id).is_ok_and(|it| !it.path.exists()));
    Ok(match alike[..] {
        [(only, likeness)] if candidate.has_dates_of(likeness) => Identity::Known(only),
        _ => Identity::New { maybe: alike.first().map(|(id, _)| *id) },
    })
}
