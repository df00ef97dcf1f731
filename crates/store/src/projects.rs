use proviso_context::Task;
use serde::Serialize;
use specta::Type;

use crate::db::{Db, Json, json, named};
use crate::error::{Error, Result, Thing};
use crate::id::{NoteId, ProjectId};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Project {
    pub id: ProjectId,
    pub name: String,
    pub notes: Vec<Note>,
    /// Masked in every request from this project.
    pub masked_names: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Note {
    pub id: NoteId,
    /// Set for a preference, which is sent only with that task.
    pub task: Option<Task>,
    pub text: String,
}

impl Db<'_> {
    pub fn project_named(&self, name: &str) -> Result<ProjectId> {
        match self.find_project(name)? {
            Some(id) => Ok(id),
            None => self.insert("INSERT INTO projects (name) VALUES (?) RETURNING id", [name]),
        }
    }

    pub fn find_project(&self, name: &str) -> Result<Option<ProjectId>> {
        self.one("SELECT id FROM projects WHERE name = ?", [name], |row| row.get(0))
    }

    pub fn projects(&self) -> Result<Vec<Project>> {
        let ids = self.all("SELECT id FROM projects ORDER BY id", [], |row| row.get(0))?;
        ids.into_iter().map(|id| self.project(id)).collect()
    }

    pub fn project(&self, id: ProjectId) -> Result<Project> {
        let notes = self.all("SELECT * FROM notes WHERE project = ? ORDER BY id", [id], |row| {
            Ok(Note { id: row.get("id")?, task: json(row, "task")?, text: row.get("text")? })
        })?;
        let found = self.one("SELECT * FROM projects WHERE id = ?", [id], |row| {
            Ok((row.get("name")?, json(row, "masked_names")?))
        })?;
        let (name, masked_names) = found.ok_or(Error::Gone(Thing::Project))?;
        Ok(Project { id, name, notes, masked_names })
    }

    pub fn rename_project(&self, id: ProjectId, name: &str) -> Result<()> {
        named(self.run("UPDATE projects SET name = ? WHERE id = ?", (name, id)), name).map(drop)
    }

    pub fn delete_project(&self, id: ProjectId) -> Result<()> {
        self.run("DELETE FROM projects WHERE id = ?", [id]).map(drop)
    }

    pub fn set_masked_names(&self, id: ProjectId, names: &[String]) -> Result<()> {
        self.run("UPDATE projects SET masked_names = ? WHERE id = ?", (Json(names), id)).map(drop)
    }

    pub fn add_note(&self, project: ProjectId, task: Option<Task>, text: &str) -> Result<NoteId> {
        self.insert(
            "INSERT INTO notes (project, task, text) VALUES (?, ?, ?)
             ON CONFLICT DO UPDATE SET text = text RETURNING id",
            (project, Json(task), text),
        )
    }

    pub fn edit_note(&self, id: NoteId, text: &str) -> Result<()> {
        self.run("UPDATE OR REPLACE notes SET text = ? WHERE id = ?", (text, id)).map(drop)
    }

    pub fn delete_note(&self, id: NoteId) -> Result<()> {
        self.run("DELETE FROM notes WHERE id = ?", [id]).map(drop)
    }
}
