//! What the user has Proviso keep or forget: pins, notes, masked names, clear and delete.

use proviso_engine::Engine;
use proviso_engine::context::Task;
use proviso_engine::view::{NoteId, PinId, Selection, Session, SessionId, Table};

use crate::place::tasks;
use crate::{Fault, Place, Result, output};

#[derive(clap::Args)]
pub struct Pin {
    /// Replace the text of this pin
    #[arg(long, value_name = "ID")]
    edit: Option<u32>,
    text: String,
}

#[derive(clap::Args)]
pub struct Unpin {
    /// As `proviso show` lists it
    id: u32,
}

#[derive(clap::Args)]
pub struct Note {
    /// Make it a preference, sent only with this task
    #[arg(long, value_name = "T", value_parser = tasks())]
    task: Option<Task>,
    /// Remove this note instead, as `proviso show` lists it
    #[arg(long, value_name = "ID", conflicts_with_all = ["text", "task"])]
    remove: Option<u32>,
    #[arg(required_unless_present = "remove")]
    text: Option<String>,
}

#[derive(clap::Args)]
pub struct Mask {
    /// Take these names off the list instead
    #[arg(long)]
    remove: bool,
    #[arg(value_name = "NAME")]
    names: Vec<String>,
}

impl Pin {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        let id = match self.edit.map(PinId) {
            Some(id) => engine.edit_pin(id, &self.text).map(|()| id)?,
            None => engine.pin(session, &Selection::typed(self.text))?,
        };
        output::line(format!("Pinned as {}.", id.0))
    }
}

impl Unpin {
    pub fn run(self) -> Result {
        crate::place::engine()?.unpin(PinId(self.id))?;
        output::line("Unpinned.")
    }
}

impl Note {
    pub fn run(self, place: &Place) -> Result {
        let (engine, project) = place.project()?;
        let Some(id) = self.remove.map(NoteId) else {
            let id = engine.add_note(project, self.task, &self.text.unwrap_or_default())?;
            return output::line(format!("Noted as {}.", id.0));
        };
        if !engine.project(project)?.notes.iter().any(|note| note.id == id) {
            return Err(Fault::Other(format!(
                "This project has no note {}. `proviso show` lists them.",
                id.0
            )));
        }
        engine.delete_note(id)?;
        output::line("Removed.")
    }
}

impl Mask {
    pub fn run(self, place: &Place) -> Result {
        let (engine, project) = place.project()?;
        let mut names = engine.project(project)?.masked_names;
        if self.remove {
            names.retain(|name| !self.names.contains(name));
        } else {
            names.extend(self.names);
        }
        engine.set_masked_names(project, &names)?;
        engine.project(project)?.masked_names.iter().try_for_each(output::line)
    }
}

/// A mistyped name makes a new session, and the user must not think that theirs is gone.
fn warn_if_blank(engine: &Engine, session: SessionId) -> Result {
    let Session { turns, pins, attachments, .. } = engine.session(session)?;
    if turns.is_empty() && pins.is_empty() && attachments.is_empty() {
        output::remark("That session held nothing. `proviso sessions` lists the others.");
    }
    Ok(())
}

pub fn clear(place: &Place) -> Result {
    let (engine, session) = place.session()?;
    warn_if_blank(&engine, session)?;
    engine.clear(session, Table::Erase)?;
    output::line(format!(
        "Cleared session {}. Its attachments and the project's notes stay.",
        place.session_name()
    ))
}

pub fn delete(place: &Place) -> Result {
    let (engine, session) = place.session()?;
    warn_if_blank(&engine, session)?;
    engine.delete_session(session)?;
    output::line(format!(
        "Deleted session {}. The files themselves were not touched.",
        place.session_name()
    ))
}
