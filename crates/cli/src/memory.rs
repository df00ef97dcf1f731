//! What the user has Proviso keep or forget: pins, notes, masked names, clear and delete.

use proviso_engine::context::Task;
use proviso_engine::view::{NoteId, PinId, Selection, Table};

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
            Some(id) => {
                check_owner(engine.pins().session_of(id)? == session, "pin", id.0)?;
                engine.pins().edit(id, &self.text).map(|()| id)?
            }
            None => engine.pins().add(session, &Selection::typed(self.text))?,
        };
        output::line(format!("Pinned as {}.", id.0))
    }
}

impl Unpin {
    /// With no session named, the pin may be in any of the project's.
    pub fn run(self, place: &Place) -> Result {
        let ((engine, project), id) = (place.project()?, PinId(self.id));
        let owner = engine.pins().session_of(id)?;
        let is_here = match place.session {
            Some(_) => place.existing_session()?.1 == owner,
            None => {
                engine.sessions().list("")?.iter().any(|it| it.id == owner && it.project == project)
            }
        };
        check_owner(is_here, "pin", self.id)?;
        engine.pins().remove(id)?;
        output::line("Unpinned.")
    }
}

impl Note {
    pub fn run(self, place: &Place) -> Result {
        let (engine, project) = place.project()?;
        let Some(id) = self.remove.map(NoteId) else {
            let id =
                engine.projects().add_note(project, self.task, &self.text.unwrap_or_default())?;
            return output::line(format!("Noted as {}.", id.0));
        };
        if !engine.projects().get(project)?.notes.iter().any(|note| note.id == id) {
            return Err(Fault::Other(format!(
                "This project has no note {}. `proviso show` lists them.",
                id.0
            )));
        }
        engine.projects().delete_note(id)?;
        output::line("Removed.")
    }
}

impl Mask {
    pub fn run(self, place: &Place) -> Result {
        let (engine, project) = place.project()?;
        let mut names = engine.projects().get(project)?.masked_names;
        if self.remove {
            names.retain(|name| !self.names.contains(name));
        } else {
            names.extend(self.names);
        }
        engine.projects().set_masked_names(project, &names)?;
        engine.projects().get(project)?.masked_names.iter().try_for_each(output::line)
    }
}

/// Ids are counted over all sessions, so a mistyped one may be another matter's.
pub fn check_owner(is_here: bool, thing: &str, id: u32) -> Result {
    let refusal = || {
        Fault::Other(format!("There is no {thing} {id} in this session, so nothing was changed."))
    };
    is_here.then_some(()).ok_or_else(refusal)
}

pub fn clear(place: &Place) -> Result {
    let (engine, session) = place.existing_session()?;
    engine.sessions().clear(session, Table::Erase)?;
    output::line(format!(
        "Cleared session {}. Its attachments and the project's notes stay, and so does what you wrote by hand: comments, corrections, verdicts and wording.",
        place.session_name()
    ))
}

pub fn delete(place: &Place) -> Result {
    let (engine, session) = place.existing_session()?;
    engine.sessions().delete(session)?;
    output::line(format!(
        "Deleted session {}. The files themselves were not touched.",
        place.session_name()
    ))
}
