use serde::Serialize;
use specta::Type;

use crate::db::{Db, Json, json};
use crate::error::Result;
use crate::id::{ColumnId, SessionId};
use crate::record::Stance;
use crate::work::{Consent, WorkOn};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Column {
    pub id: ColumnId,
    pub question: String,
    /// Set where the question is a house position.
    pub stance: Option<Stance>,
}

impl Db<'_> {
    pub fn review_columns(&self, session: SessionId) -> Result<Vec<Column>> {
        let sql = "SELECT * FROM review_columns WHERE session = ? ORDER BY position";
        self.all(sql, [session], |row| {
            Ok(Column {
                id: row.get("id")?,
                question: row.get("question")?,
                stance: json(row, "stance")?,
            })
        })
    }

    /// Makes the question the last column. One that is already there keeps its cells.
    pub fn append_review_column(&self, session: SessionId, question: &str) -> Result<ColumnId> {
        self.insert(
            "INSERT INTO review_columns (session, question, position)
             VALUES (?1, ?2, (SELECT coalesce(max(position), 0) + 1 FROM review_columns WHERE session = ?1))
             ON CONFLICT DO UPDATE SET position = excluded.position RETURNING id",
            (session, question),
        )
    }

    /// With their cells, and with the user's work in them if they have agreed.
    pub fn delete_review_columns(&self, ids: &[ColumnId], consent: Consent) -> Result<()> {
        self.erase_work(WorkOn::Columns(ids), consent)?;
        ids.iter()
            .try_for_each(|id| self.run("DELETE FROM review_columns WHERE id = ?", [id]).map(drop))
    }

    pub fn stance(&self, column: ColumnId) -> Result<Option<Stance>> {
        let sql = "SELECT stance FROM review_columns WHERE id = ?";
        Ok(self.one(sql, [column], |row| json(row, "stance"))?.flatten())
    }

    /// Makes the column a house position.
    pub fn set_stance(&self, column: ColumnId, stance: &Stance) -> Result<()> {
        self.run("UPDATE review_columns SET stance = ? WHERE id = ?", (Json(stance), column))
            .map(drop)
    }

    pub fn checklists(&self) -> Result<Vec<(String, Vec<String>)>> {
        self.all("SELECT * FROM checklists ORDER BY name", [], |row| {
            Ok((row.get("name")?, json(row, "questions")?))
        })
    }

    pub fn put_checklist(&self, name: &str, questions: &[String]) -> Result<()> {
        self.run("INSERT OR REPLACE INTO checklists VALUES (?, ?)", (name, Json(questions)))
            .map(drop)
    }

    /// Whether there was one.
    pub fn delete_checklist(&self, name: &str) -> Result<bool> {
        Ok(self.run("DELETE FROM checklists WHERE name = ?", [name])? > 0)
    }
}
