use serde::{Deserialize, Serialize};
use specta::Type;

use crate::db::{Db, Json, json};
use crate::error::Result;
use crate::id::{AttachmentId, ColumnId, SessionId};
use crate::record::{CellAnswer, Snapshot};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Column {
    pub id: ColumnId,
    pub question: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
pub struct Cell {
    pub attachment: AttachmentId,
    pub column: ColumnId,
}

impl Db<'_> {
    pub fn review_columns(&self, session: SessionId) -> Result<Vec<Column>> {
        let sql = "SELECT id, question FROM review_columns WHERE session = ? ORDER BY position";
        self.all(sql, [session], |row| Ok(Column { id: row.get(0)?, question: row.get(1)? }))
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

    pub fn delete_review_column(&self, id: ColumnId) -> Result<()> {
        self.run("DELETE FROM review_columns WHERE id = ?", [id]).map(drop)
    }

    /// `None` too when the file has changed since the cell was answered.
    pub fn cell_answer(&self, cell: Cell) -> Result<Option<CellAnswer>> {
        let sql = "SELECT answer FROM review_cells c JOIN attachments a ON a.id = c.attachment
                   WHERE c.attachment = ? AND review_column = ? AND version IS a.hash";
        self.one(sql, (cell.attachment, cell.column), |row| json(row, "answer"))
    }

    pub fn cell_snapshot(&self, cell: Cell) -> Result<Option<Snapshot>> {
        let sql = "SELECT snapshot FROM review_cells WHERE attachment = ? AND review_column = ?";
        Ok(self.one(sql, (cell.attachment, cell.column), |row| json(row, "snapshot"))?.flatten())
    }

    /// Writes nothing if the cell's row or column has gone meanwhile.
    pub fn put_cell(
        &self,
        cell: Cell,
        version: Option<&str>,
        answer: &CellAnswer,
        snapshot: Option<&Snapshot>,
    ) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO review_cells (attachment, review_column, version, answer, snapshot)
                   SELECT a.id, c.id, ?3, ?4, ?5 FROM attachments a, review_columns c WHERE a.id = ?1 AND c.id = ?2";
        self.run(sql, (cell.attachment, cell.column, version, Json(answer), Json(snapshot)))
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
