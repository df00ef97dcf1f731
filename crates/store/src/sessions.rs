use std::collections::HashMap;
use std::path::PathBuf;

use proviso_context::{Masked, Mode, Summary, Task, Time};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::db::{Db, Json, json, named, now};
use crate::error::{Error, Result, Thing};
use crate::id::{ProjectId, SessionId};
use crate::record::Choices;

/// What a clear does with the session's review table.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Table {
    Keep,
    Erase,
}

/// A session as it is listed.
pub struct SessionLine {
    pub id: SessionId,
    pub project: ProjectId,
    pub title: Option<String>,
    pub updated: Time,
    pub turns: u32,
    pub paths: Vec<PathBuf>,
}

#[derive(Clone)]
pub struct SessionRow {
    pub id: SessionId,
    pub project: ProjectId,
    pub title: Option<String>,
    pub choices: Choices,
    pub draft: String,
    pub epoch: u32,
    pub revision: u32,
}

impl Db<'_> {
    pub fn new_session(&self, project: ProjectId, name: Option<&str>) -> Result<SessionId> {
        self.project(project)?;
        let choices = Choices { mode: None, task: Task::Ask, profile: None };
        self.insert(
            "INSERT INTO sessions (project, name, choices, updated) VALUES (?, ?, ?, ?) RETURNING id",
            (project, name, Json(choices), now()),
        )
    }

    pub fn find_session(&self, project: ProjectId, name: &str) -> Result<Option<SessionId>> {
        self.one("SELECT id FROM sessions WHERE project = ? AND name = ?", (project, name), |row| {
            row.get(0)
        })
    }

    pub fn session(&self, id: SessionId) -> Result<SessionRow> {
        let sql = "SELECT *, coalesce(name, title) AS shown FROM sessions WHERE id = ?";
        let found = self.one(sql, [id], |row| {
            Ok(SessionRow {
                id,
                project: row.get("project")?,
                title: row.get("shown")?,
                choices: json(row, "choices")?,
                draft: row.get("draft")?,
                epoch: row.get("epoch")?,
                revision: row.get("revision")?,
            })
        })?;
        found.ok_or(Error::Gone(Thing::Session))
    }

    /// The one that the user chose, or else the one that suits the project.
    pub fn mode(&self, session: &SessionRow) -> Result<Mode> {
        let has_notes = self.project(session.project)?.notes.iter().any(|note| note.task.is_none());
        let suited = if has_notes { Mode::PersistentAware } else { Mode::SessionAware };
        Ok(session.choices.mode.unwrap_or(suited))
    }

    /// Refuses work that began before the session was last cleared, or deleted.
    pub fn check_epoch(&self, id: SessionId, epoch: u32) -> Result<()> {
        let sql = "SELECT 1 FROM sessions WHERE id = ? AND epoch = ?";
        self.one(sql, (id, epoch), |_| Ok(()))?.ok_or(Error::Cleared)
    }

    pub fn sessions(&self, search: &str) -> Result<Vec<SessionLine>> {
        let sql = "
            SELECT s.id, s.project, coalesce(s.name, s.title) AS shown, s.updated,
                (SELECT count(*) FROM turns WHERE session = s.id) AS turns,
                (SELECT json_group_array(path) FROM attachments WHERE session = s.id) AS paths
            FROM sessions s
            WHERE ?1 = '' OR instr(lower(shown), lower(?1)) OR instr(lower(paths), lower(?1))
                OR EXISTS (SELECT 1 FROM turns WHERE session = s.id AND json_valid(turn)
                    AND instr(lower((turn ->> '$.ask.question') || ' ' || (turn ->> '$.outcome.answer')), lower(?1)))
            ORDER BY s.updated DESC, s.id DESC";
        self.all(sql, [search], |row| {
            Ok(SessionLine {
                id: row.get("id")?,
                project: row.get("project")?,
                title: row.get("shown")?,
                updated: row.get("updated")?,
                turns: row.get("turns")?,
                paths: json(row, "paths")?,
            })
        })
    }

    pub fn rename_session(&self, id: SessionId, name: &str) -> Result<()> {
        named(self.run("UPDATE sessions SET name = ? WHERE id = ?", (name, id)), name).map(drop)
    }

    pub fn set_choices(&self, id: SessionId, choices: Choices) -> Result<()> {
        self.run("UPDATE sessions SET choices = ? WHERE id = ?", (Json(choices), id)).map(drop)
    }

    pub fn set_draft(&self, id: SessionId, draft: &str) -> Result<()> {
        self.run("UPDATE sessions SET draft = ? WHERE id = ?", (draft, id)).map(drop)
    }

    /// The draft goes once it is safe in a turn, and the first question names the session.
    pub fn note_question(&self, id: SessionId, question: &str, title: &str) -> Result<()> {
        let sql = "UPDATE sessions SET title = coalesce(title, ?), updated = ?,
                   draft = iif(trim(draft, char(32, 9, 10, 13)) = ?, '', draft) WHERE id = ?";
        self.run(sql, (title, now(), question.trim(), id)).map(drop)
    }

    pub fn summary(&self, id: SessionId) -> Result<Option<Summary>> {
        // A damaged one is made again from the turns.
        let summary = |row: &rusqlite::Row| Ok(json(row, "summary").unwrap_or_default());
        Ok(self.one("SELECT summary FROM sessions WHERE id = ?", [id], summary)?.flatten())
    }

    pub fn set_summary(&self, id: SessionId, summary: &Summary) -> Result<()> {
        let sql = "UPDATE sessions SET summary = ?, revision = revision + 1 WHERE id = ?";
        self.run(sql, (Json(summary), id)).map(drop)
    }

    pub fn placeholders(&self, id: SessionId) -> Result<Vec<Masked>> {
        self.all("SELECT * FROM placeholders WHERE session = ? ORDER BY rowid", [id], |row| {
            Ok(Masked {
                placeholder: row.get("placeholder")?,
                kind: json(row, "kind")?,
                value: row.get("value")?,
            })
        })
    }

    /// Refuses placeholders that were given out from an older copy of the session's.
    pub fn check_placeholders(&self, id: SessionId, masked: &[Masked]) -> Result<()> {
        let stored = self.placeholders(id)?;
        let values: HashMap<_, _> = stored.iter().map(|m| (&m.placeholder, &m.value)).collect();
        let clashes = |m: &Masked| values.get(&m.placeholder).is_some_and(|it| **it != m.value);
        if masked.iter().any(clashes) { Err(Error::PlaceholderTaken) } else { Ok(()) }
    }

    pub fn add_placeholders(&self, id: SessionId, masked: &[Masked]) -> Result<()> {
        masked.iter().try_for_each(|m| {
            let sql = "INSERT OR IGNORE INTO placeholders VALUES (?, ?, ?, ?)";
            self.run(sql, (id, &m.placeholder, Json(m.kind), &m.value)).map(drop)
        })
    }

    /// What the user wrote by hand stays, with the columns of the table that it is in.
    pub fn clear_session(&self, id: SessionId, table: Table) -> Result<()> {
        let conversation =
            ["turns", "pins", "placeholders"].map(|it| format!("{it} WHERE session = ?1"));
        let derived = [
            "review_cells WHERE review_column IN (SELECT id FROM review_columns WHERE session = ?1)",
            "marks WHERE session = ?1 AND correction IS NULL",
            "decisions WHERE session = ?1 AND NOT is_own",
            "review_columns WHERE session = ?1
             AND id NOT IN (SELECT review_column FROM marks UNION SELECT review_column FROM decisions)",
        ];
        let derived = derived.into_iter().filter(|_| table == Table::Erase);
        for rows in conversation.iter().map(String::as_str).chain(derived) {
            self.run(&format!("DELETE FROM {rows}"), [id])?;
        }
        let sql = "UPDATE sessions SET title = NULL, summary = NULL, draft = '',
                   epoch = epoch + 1, revision = revision + 1 WHERE id = ?";
        self.run(sql, [id]).map(drop)
    }

    pub fn delete_session(&self, id: SessionId) -> Result<()> {
        self.run("DELETE FROM sessions WHERE id = ?", [id])?;
        self.delete_unheld_contracts()
    }
}
