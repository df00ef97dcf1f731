use serde::{Deserialize, Serialize};
use specta::Type;

use crate::db::{Db, Json, json};
use crate::error::Result;
use crate::id::{AttachmentId, ColumnId, ProjectId, SessionId};
use crate::record::{CellAnswer, Snapshot, Stance};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Column {
    pub id: ColumnId,
    pub question: String,
    /// Set where the question is a house position.
    pub stance: Option<Stance>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
pub struct Cell {
    pub attachment: AttachmentId,
    pub column: ColumnId,
}

/// Says that the user has reviewed a cell.
#[derive(Debug, Clone, PartialEq)]
pub struct MarkRow {
    /// The user's own answer, which stands in place of the cell's.
    pub correction: Option<String>,
    /// The file has changed since.
    pub outdated: bool,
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

    pub fn delete_review_column(&self, id: ColumnId) -> Result<()> {
        self.run("DELETE FROM review_columns WHERE id = ?", [id]).map(drop)
    }

    /// `None` too when the file has changed since the cell was answered.
    pub fn cell_answer(&self, cell: Cell) -> Result<Option<CellAnswer>> {
        let sql = "SELECT answer FROM review_cells c JOIN attachments a ON a.id = c.attachment
                   WHERE c.attachment = ? AND review_column = ? AND version IS a.hash";
        self.one(sql, (cell.attachment, cell.column), |row| json(row, "answer"))
    }

    /// The project's answers to either question, unless the file has changed or the user disagrees.
    pub fn cells_asking(
        &self,
        project: ProjectId,
        [one, other]: [&str; 2],
    ) -> Result<Vec<(AttachmentId, CellAnswer)>> {
        let sql = "SELECT a.id, c.answer FROM review_columns q
                   JOIN sessions s ON s.id = q.session
                   JOIN attachments a ON a.session = s.id
                   JOIN review_cells c ON c.attachment = a.id AND c.review_column = q.id
                   LEFT JOIN review_marks m ON m.attachment = a.id AND m.review_column = q.id
                   WHERE s.project = ? AND q.question IN (?, ?) AND c.version IS a.hash
                   AND m.correction IS NULL";
        self.all(sql, (project, one, other), |row| Ok((row.get(0)?, json(row, "answer")?)))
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

    pub fn mark(&self, cell: Cell) -> Result<Option<MarkRow>> {
        let sql = "SELECT correction, version IS NOT a.hash FROM review_marks m
                   JOIN attachments a ON a.id = m.attachment
                   WHERE m.attachment = ? AND review_column = ?";
        self.one(sql, (cell.attachment, cell.column), |row| {
            Ok(MarkRow { correction: row.get(0)?, outdated: row.get(1)? })
        })
    }

    /// For the file as it is now. Writes nothing if the cell's row or column has gone meanwhile.
    pub fn put_mark(&self, cell: Cell, correction: Option<&str>) -> Result<()> {
        let sql = "INSERT OR REPLACE INTO review_marks (attachment, review_column, version, correction)
                   SELECT a.id, c.id, a.hash, ?3 FROM attachments a, review_columns c WHERE a.id = ?1 AND c.id = ?2";
        self.run(sql, (cell.attachment, cell.column, correction)).map(drop)
    }

    pub fn delete_mark(&self, cell: Cell) -> Result<()> {
        let sql = "DELETE FROM review_marks WHERE attachment = ? AND review_column = ?";
        self.run(sql, (cell.attachment, cell.column)).map(drop)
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
