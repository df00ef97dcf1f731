//! Projects and their notes. Only the user writes these: no question ever calls in here.

use proviso_context::Task;

use crate::view::{NoteId, Project, ProjectId};
use crate::{Engine, Result, filled};

pub const DEFAULT_PROJECT: &str = "default";

impl Engine {
    pub fn projects(&self) -> Result<Vec<Project>> {
        self.0.store.read(|db| db.projects())
    }

    pub fn project(&self, id: ProjectId) -> Result<Project> {
        self.0.store.read(|db| db.project(id))
    }

    /// Creates it on first use.
    pub fn project_named(&self, name: &str) -> Result<ProjectId> {
        self.0.store.write(|db| db.project_named(filled(name, "project's name")?))
    }

    pub fn default_project(&self) -> Result<ProjectId> {
        self.project_named(DEFAULT_PROJECT)
    }

    pub fn rename_project(&self, id: ProjectId, name: &str) -> Result<()> {
        self.0.store.write(|db| db.rename_project(id, filled(name, "project's name")?))
    }

    pub fn delete_project(&self, id: ProjectId) -> Result<()> {
        let sessions = self.sessions("")?.into_iter().filter(|session| session.project == id);
        self.0.store.erase(|db| db.delete_project(id))?;
        sessions.for_each(|session| self.forget(session.id));
        self.sweep()
    }

    /// With a task, the note is a preference that is sent only with that task.
    pub fn add_note(&self, project: ProjectId, task: Option<Task>, text: &str) -> Result<NoteId> {
        self.0.store.write(|db| db.add_note(project, task, filled(text, "note")?))
    }

    pub fn edit_note(&self, id: NoteId, text: &str) -> Result<()> {
        self.0.store.write(|db| db.edit_note(id, filled(text, "note")?))
    }

    pub fn delete_note(&self, id: NoteId) -> Result<()> {
        self.0.store.write(|db| db.delete_note(id))
    }

    pub fn set_masked_names(&self, project: ProjectId, names: &[String]) -> Result<()> {
        let mut names: Vec<_> = names.iter().map(|name| name.trim().to_owned()).collect();
        names.retain(|name| !name.is_empty());
        names.sort();
        names.dedup();
        self.0.store.write(|db| db.set_masked_names(project, &names))
    }
}
