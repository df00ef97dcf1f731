//! Sessions: listing, showing, inspecting, clearing and deleting them.

use proviso_context::{Layer, Masked, Mode, WORKING_SET};

use crate::view::{
    Choices, Inspection, LayerSize, Project, ProjectId, Session, SessionEntry, SessionId, Snapshot,
    Table, TurnId,
};
use crate::{Engine, Result, filled};

const NOTICE_ENTRIES: u32 = 100;
const NOTICE_BYTES: u32 = 1_000_000;

/// A chat's mode, unless the user has chosen one.
pub(crate) fn mode_of(choices: Choices, project: &Project) -> Mode {
    let has_notes = project.notes.iter().any(|note| note.task.is_none());
    choices.mode.unwrap_or(if has_notes { Mode::PersistentAware } else { Mode::SessionAware })
}

impl Engine {
    /// Newest first. `search` looks in titles, file names, questions and answers.
    pub fn sessions(&self, search: &str) -> Result<Vec<SessionEntry>> {
        self.0.store.read(|db| db.sessions(search.trim()))
    }

    pub fn new_session(&self, project: ProjectId) -> Result<SessionId> {
        self.0.store.write(|db| db.new_session(project, None))
    }

    /// Creates it on first use.
    pub fn session_named(&self, project: ProjectId, name: &str) -> Result<SessionId> {
        let name = filled(name, "session's name")?;
        self.0.store.write(|db| match db.find_session(project, name)? {
            Some(id) => Ok(id),
            None => db.new_session(project, Some(name)),
        })
    }

    pub fn session(&self, id: SessionId) -> Result<Session> {
        let (row, project, turns) = self.0.store.read(|db| {
            let row = db.session(id)?;
            let project = db.project(row.project)?;
            Ok((row, project, db.turns(id)?))
        })?;
        let attachments = self.attachments(id)?;
        let turns = turns.into_iter().map(|(stored, _)| {
            let mut turn = self.0.unsaved.fill_in(id, row.epoch, stored);
            for found in turn.citations.iter_mut().filter_map(|citation| citation.found.as_mut()) {
                let same = attachments.iter().find(|a| a.version.as_ref() == Some(&found.version));
                found.earlier_version = same.is_none();
                found.attachment = same.map_or(found.attachment, |attachment| attachment.id);
            }
            turn
        });
        Ok(Session {
            id,
            project: row.project,
            title: row.title,
            choices: row.choices,
            mode: mode_of(row.choices, &project),
            draft: row.draft,
            turns: turns.collect(),
            pins: self.pins(id)?,
            attachments,
        })
    }

    pub fn rename_session(&self, id: SessionId, name: &str) -> Result<()> {
        self.0.store.write(|db| db.rename_session(id, filled(name, "session's name")?))
    }

    pub fn choices(&self, id: SessionId) -> Result<Choices> {
        Ok(self.0.store.read(|db| db.session(id))?.choices)
    }

    pub fn choose(&self, id: SessionId, choices: Choices) -> Result<()> {
        self.0.store.write(|db| db.set_choices(id, choices))
    }

    pub fn save_draft(&self, id: SessionId, draft: &str) -> Result<()> {
        self.0.store.write(|db| db.set_draft(id, draft))
    }

    /// Erases the conversation and all that was made from it. Attachments and notes stay.
    pub fn clear(&self, id: SessionId, table: Table) -> Result<()> {
        let erased = self.0.store.erase(|db| db.clear_session(id, table));
        self.forget(id);
        erased
    }

    pub fn delete_session(&self, id: SessionId) -> Result<()> {
        let erased = self.0.store.erase(|db| db.delete_session(id));
        self.forget(id);
        erased.and(self.sweep())
    }

    /// Drops what this process holds of a session, and stops its work.
    pub(crate) fn forget(&self, id: SessionId) {
        let in_flight = self.0.in_flight.lock();
        in_flight
            .iter()
            .filter(|((session, _), _)| *session == id)
            .for_each(|(_, work)| work.cancel());
        self.0.unsaved.forget(id);
        self.0.reviews.forget(id);
        self.0.recollection.lock().take();
    }

    /// Every request that a turn made, in order.
    pub fn snapshots(&self, session: SessionId, turn: &TurnId) -> Result<Vec<Snapshot>> {
        self.0.store.read(|db| {
            let mut snapshots = db.snapshots(session, turn)?;
            snapshots.extend(self.0.unsaved.snapshots(session, db.session(session)?.epoch, turn));
            Ok(snapshots)
        })
    }

    pub fn masked(&self, session: SessionId) -> Result<Vec<Masked>> {
        self.0.store.read(|db| db.placeholders(session))
    }

    pub fn inspect(&self, id: SessionId) -> Result<Inspection> {
        let shelf = self.shelved(id)?;
        let (recollection, project, pins) = self.0.store.read(|db| {
            let row = db.session(id)?;
            Ok((
                self.recollect(db, &row, &shelf.open, None)?,
                db.project(row.project)?,
                db.pins(id)?,
            ))
        })?;
        let memory = &recollection.memory;
        let size = |layer, sizes: Vec<usize>| LayerSize {
            layer,
            entries: sizes.len() as u32,
            bytes: sizes.iter().sum::<usize>() as u32,
        };
        let notes = |preferences: bool| {
            let notes = project.notes.iter().filter(|note| note.task.is_some() == preferences);
            notes.map(|note| note.text.len()).collect()
        };
        let said = memory
            .exchanges()
            .iter()
            .map(|exchange| exchange.question.len() + exchange.answer.len());
        let kept = pins
            .iter()
            .map(|pin| &pin.text)
            .chain(memory.summary().lines.iter().map(|line| &line.text));
        let layers = vec![
            size(Layer::Task, notes(true)),
            size(Layer::Turn, shelf.open.iter().map(|open| open.document().text.len()).collect()),
            size(Layer::Session, said.chain(kept.map(String::len)).collect()),
            size(Layer::Project, notes(false)),
        ];
        // Documents are loaded on demand, so their size weighs on no request.
        let mut standing = layers.iter().filter(|size| size.layer != Layer::Turn);
        Ok(Inspection {
            oversized: standing
                .any(|size| size.entries > NOTICE_ENTRIES || size.bytes > NOTICE_BYTES),
            summary: memory.summary().clone(),
            retired: memory.exchanges().len().saturating_sub(WORKING_SET) as u32,
            layers,
        })
    }
}
