use std::sync::Arc;

use proviso_context::{Layer, Masked, Mode, Task, Time, WORKING_SET};
use proviso_store::record::{self, Choices, Outcome, Snapshot, TurnState};
use proviso_store::{ProjectId, SessionId, SessionLine, Table, TurnId};
use proviso_view::Attached;

use proviso_library::paths::file_name;
use proviso_library::pins::Pins;
use proviso_library::{Freshness, Library};
use proviso_table::Shared;
use proviso_view::error::{Error, Field, Result, filled};
use proviso_view::{Inspection, LayerSize, Session, SessionEntry, Turn};

const NOTICE_ENTRIES: u32 = 100;
const NOTICE_BYTES: u32 = 1_000_000;

/// Listing, showing, inspecting, clearing and deleting sessions.
#[derive(Clone, Copy)]
pub struct Sessions<'a>(pub &'a Arc<Shared>);

impl Sessions<'_> {
    /// Newest first. `search` looks in titles, file names, questions and answers.
    pub fn list(self, search: &str) -> Result<Vec<SessionEntry>> {
        let entry = |SessionLine { id, project, title, updated, turns, paths }| {
            let files = paths.iter().map(|path| file_name(path)).collect();
            SessionEntry { id, project, title, updated, turns, files }
        };
        Ok(self.0.store.read(|db| db.sessions(search.trim()))?.into_iter().map(entry).collect())
    }

    pub fn create(self, project: ProjectId) -> Result<SessionId> {
        Ok(self.0.store.write(|db| db.new_session(project, None))?)
    }

    /// Creates it on first use.
    pub fn named(self, project: ProjectId, name: &str) -> Result<SessionId> {
        let name = filled(name, Field::Name)?;
        Ok(self.0.store.write(|db| match db.find_session(project, name)? {
            Some(id) => Ok(id),
            None => db.new_session(project, Some(name)),
        })?)
    }

    /// For erasing, where a mistyped name must not pass for success.
    pub fn existing(self, project: &str, name: &str) -> Result<SessionId> {
        let found = self.0.store.read(|db| {
            db.find_project(project)?.map_or(Ok(None), |id| db.find_session(id, name.trim()))
        })?;
        found.ok_or_else(|| Error::NoSession { name: name.to_owned() })
    }

    pub fn get(self, id: SessionId) -> Result<Session> {
        let (row, mode, turns) = self.0.store.read(|db| {
            let row = db.session(id)?;
            let mode = db.mode(&row)?;
            Ok((row, mode, db.turns_or_damaged(id)?))
        })?;
        let attachments = Library(&self.0.library).attachments(id)?;
        let holder = |version: &str| {
            attachments.iter().find(|it| it.version.as_deref() == Some(version)).map(|it| it.id)
        };
        let turns = turns.into_iter().map(|stored| match stored {
            Ok((stored, _)) => self.0.answering.unsaved.fill_in(&row, stored),
            Err(id) => damaged(id, mode, row.choices.task),
        });
        let turns = turns.map(|turn| Turn::new(id, turn, holder)).collect();
        Ok(Session {
            id,
            project: row.project,
            title: row.title,
            choices: row.choices,
            mode,
            draft: row.draft,
            turns,
            pins: Pins(&self.0.library).list(id)?,
            attachments,
        })
    }

    pub fn rename(self, id: SessionId, name: &str) -> Result<()> {
        let name = filled(name, Field::Name)?;
        Ok(self.0.store.write(|db| db.rename_session(id, name))?)
    }

    pub fn choices(self, id: SessionId) -> Result<Choices> {
        Ok(self.0.store.read(|db| db.session(id))?.choices)
    }

    pub fn choose(self, id: SessionId, choices: Choices) -> Result<()> {
        Ok(self.0.store.write(|db| db.set_choices(id, choices))?)
    }

    pub fn save_draft(self, id: SessionId, draft: &str) -> Result<()> {
        Ok(self.0.store.write(|db| db.set_draft(id, draft))?)
    }

    /// Erases the conversation and all that was made from it. Attachments, notes and what the user
    /// wrote by hand stay.
    pub fn clear(self, id: SessionId, table: Table) -> Result<()> {
        let erased = self.0.store.erase(|db| db.clear_session(id, table));
        self.forget(id, table);
        Ok(erased?)
    }

    pub fn delete(self, id: SessionId) -> Result<()> {
        let erased = self.0.library.erase(|db| db.delete_session(id));
        self.forget(id, Table::Erase);
        erased
    }

    /// Keeps the session on show true to the disk. Meant to be called every few seconds. Gives what
    /// its folders picked up.
    pub fn watch(self, id: SessionId) -> Result<Attached> {
        let library = Library(&self.0.library);
        if library.notice_other_writers()? {
            // The write may have been a clear.
            self.0.answering.forget_prompts();
        }
        library.refresh(id)
    }

    /// Drops what this process holds of a session, and stops its work.
    pub(crate) fn forget(self, id: SessionId, table: Table) {
        tracing::info!(session = id.0, "erased");
        self.0.forget(id, table);
    }

    /// Every request that a turn made, in order.
    pub fn snapshots(self, session: SessionId, turn: &TurnId) -> Result<Vec<Snapshot>> {
        Ok(self.0.store.read(|db| {
            let unsaved = self.0.answering.unsaved.snapshots(&db.session(session)?, turn);
            Ok([db.snapshots(session, turn)?, unsaved].concat())
        })?)
    }

    pub fn masked(self, session: SessionId) -> Result<Vec<Masked>> {
        Ok(self.0.store.read(|db| db.placeholders(session))?)
    }

    pub fn inspect(self, id: SessionId) -> Result<Inspection> {
        let set =
            Library(&self.0.library).listing(id, Freshness::Ready, None, &Default::default())?;
        let (history, project, pins) = self.0.store.read(|db| {
            let row = db.session(id)?;
            let history = self.0.answering.history.of(db, &row, &set.hashes(), None)?;
            Ok((history, db.project(row.project)?, db.pins(id)?))
        })?;
        let memory = &history.memory;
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
            size(Layer::Turn, set.lengths().collect()),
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

/// Stands in the transcript for a turn that cannot be read, and says so.
fn damaged(id: TurnId, mode: Mode, task: Task) -> record::Turn {
    let state = TurnState::Failed { failure: Error::DamagedTurn(id.0.clone()).failure() };
    let ask = record::Ask::new("…", mode, task);
    record::Turn::new(id, Time::default(), ask, Outcome { state, ..Outcome::default() })
}
