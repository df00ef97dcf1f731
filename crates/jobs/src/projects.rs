use std::sync::Arc;

use proviso_context::Task;
use proviso_store::{NoteId, Project, ProjectId, Table};

use crate::sessions::Sessions;
use proviso_table::Shared;
use proviso_view::error::{Field, Result, filled};

pub const DEFAULT_PROJECT: &str = "default";

/// Projects and their notes. Only the user writes these: no question ever calls in here.
#[derive(Clone, Copy)]
pub struct Projects<'a>(pub &'a Arc<Shared>);

impl Projects<'_> {
    pub fn list(self) -> Result<Vec<Project>> {
        Ok(self.0.store.read(|db| db.projects())?)
    }

    pub fn get(self, id: ProjectId) -> Result<Project> {
        Ok(self.0.store.read(|db| db.project(id))?)
    }

    /// Creates it on first use.
    pub fn named(self, name: &str) -> Result<ProjectId> {
        let name = filled(name, Field::Name)?;
        Ok(self.0.store.write(|db| db.project_named(name))?)
    }

    pub fn default(self) -> Result<ProjectId> {
        self.named(DEFAULT_PROJECT)
    }

    pub fn rename(self, id: ProjectId, name: &str) -> Result<()> {
        let name = filled(name, Field::Name)?;
        Ok(self.0.store.write(|db| db.rename_project(id, name))?)
    }

    pub fn delete(self, id: ProjectId) -> Result<()> {
        let sessions = Sessions(self.0);
        let own = sessions.list("")?.into_iter().filter(|session| session.project == id);
        let erased = self.0.library.erase(|db| db.delete_project(id));
        own.for_each(|session| sessions.forget(session.id, Table::Erase));
        erased
    }

    /// With a task, the note is a preference that is sent only with that task.
    pub fn add_note(self, project: ProjectId, task: Option<Task>, text: &str) -> Result<NoteId> {
        let text = filled(text, Field::Note)?;
        Ok(self.0.store.write(|db| db.add_note(project, task, text))?)
    }

    pub fn edit_note(self, id: NoteId, text: &str) -> Result<()> {
        let text = filled(text, Field::Note)?;
        Ok(self.0.store.write(|db| db.edit_note(id, text))?)
    }

    pub fn delete_note(self, id: NoteId) -> Result<()> {
        Ok(self.0.store.write(|db| db.delete_note(id))?)
    }

    pub fn set_masked_names(self, project: ProjectId, names: &[String]) -> Result<()> {
        let mut names: Vec<_> = names.iter().map(|name| name.trim().to_owned()).collect();
        names.retain(|name| !name.is_empty());
        names.sort();
        names.dedup();
        Ok(self.0.store.write(|db| db.set_masked_names(project, &names))?)
    }
}
