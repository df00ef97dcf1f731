//! A table's cells: the answers, which are derived, and the user's marks and decisions on them.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::db::{Db, Json, json};
use crate::error::Result;
use crate::id::{AttachmentId, ColumnId, ProjectId};
use crate::record::{CellAnswer, Citation, Decision, Snapshot};

/// A digest of what the cell of attachment `a` and column `q` is made from: the file, and for a
/// position its party and fallback, the user's own party, and the corrected key terms.
const INPUTS: &str = "digest(json_array(a.hash, q.stance, iif(q.stance = 'null', NULL, (
    SELECT json_group_array(json_array(term, value) ORDER BY term) FROM corrections WHERE contract = a.contract
)) || ifnull((SELECT party FROM contracts WHERE id = a.contract), '')))";
/// The cell `?1`, `?2`, as `a` and `q`.
const CELL: &str = "attachments a JOIN review_columns q ON a.id = ?1 AND q.id = ?2";
/// The cell `c` was made from the text that `a` is read as now, as far as is known.
const SAME_READING: &str = "ifnull(c.reading = a.reading, true)";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
pub struct Cell {
    pub attachment: AttachmentId,
    pub column: ColumnId,
}

/// Everything that a cell's answer follows from. One that was made from others is never shown.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Inputs {
    digest: String,
    reading: Option<String>,
}

/// Says that the user has reviewed a cell.
#[derive(Debug, Clone, PartialEq)]
pub struct MarkRow {
    /// The user's own answer, which stands in place of the cell's.
    pub correction: Option<String>,
    /// The cell's inputs have changed since.
    pub outdated: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct DecisionRow {
    pub decision: Decision,
    /// The cell's inputs have changed since.
    pub outdated: bool,
}

impl Cell {
    fn key(self) -> (AttachmentId, ColumnId) {
        (self.attachment, self.column)
    }
}

impl Db<'_> {
    /// `None` once the cell's row or column has gone.
    pub fn inputs(&self, cell: Cell) -> Result<Option<Inputs>> {
        self.one(&format!("SELECT {INPUTS}, a.reading FROM {CELL}"), cell.key(), |row| {
            Ok(Inputs { digest: row.get(0)?, reading: row.get(1)? })
        })
    }

    /// A damaged answer counts as none, and so is asked again.
    pub fn cell_answer(&self, cell: Cell) -> Result<Option<CellAnswer>> {
        let sql = format!(
            "SELECT answer FROM {CELL} JOIN review_cells c ON attachment = a.id AND review_column = q.id
             WHERE inputs = {INPUTS} AND {SAME_READING}"
        );
        Ok(self.one(&sql, cell.key(), |row| Ok(json(row, "answer").ok()))?.flatten())
    }

    /// The project's answers to either question, unless they are outdated or the user disagrees.
    pub fn cells_asking(
        &self,
        project: ProjectId,
        [one, other]: [&str; 2],
    ) -> Result<Vec<(AttachmentId, CellAnswer)>> {
        let sql = format!(
            "SELECT a.id, c.answer FROM review_columns q
             JOIN sessions s ON s.id = q.session
             JOIN review_cells c ON c.review_column = q.id
             JOIN attachments a ON a.id = c.attachment
             LEFT JOIN marks m ON m.contract = a.contract AND m.review_column = q.id
             WHERE s.project = ? AND q.question IN (?, ?) AND m.correction IS NULL
             AND c.inputs = {INPUTS} AND {SAME_READING}"
        );
        let rows = self
            .all(&sql, (project, one, other), |row| Ok((row.get(0)?, json(row, "answer").ok())))?;
        Ok(rows.into_iter().filter_map(|(file, answer)| Some((file, answer?))).collect())
    }

    pub fn cell_snapshot(&self, cell: Cell) -> Result<Option<Snapshot>> {
        let sql = "SELECT snapshot FROM review_cells WHERE attachment = ? AND review_column = ?";
        Ok(self.one(sql, cell.key(), |row| json(row, "snapshot"))?.flatten())
    }

    /// Writes nothing if the cell's row or column has gone meanwhile.
    pub fn put_cell(
        &self,
        cell: Cell,
        inputs: &Inputs,
        answer: &CellAnswer,
        snapshot: Option<&Snapshot>,
    ) -> Result<()> {
        let sql = format!(
            "INSERT OR REPLACE INTO review_cells (attachment, review_column, inputs, reading, answer, snapshot)
             SELECT a.id, q.id, ?3, ?4, ?5, ?6 FROM {CELL}"
        );
        let (Cell { attachment, column }, Inputs { digest, reading }) = (cell, inputs);
        self.run(&sql, (attachment, column, digest, reading, Json(answer), Json(snapshot)))
            .map(drop)
    }

    pub fn mark(&self, cell: Cell) -> Result<Option<MarkRow>> {
        self.one(&own_row("marks", "correction"), cell.key(), |row| {
            Ok(MarkRow { correction: row.get(0)?, outdated: row.get(1)? })
        })
    }

    /// For the cell's inputs as they are now. Writes nothing if its row or column has gone meanwhile.
    pub fn put_mark(&self, cell: Cell, correction: Option<&str>) -> Result<()> {
        self.run(&put_own_row("marks", "?3"), (cell.attachment, cell.column, correction)).map(drop)
    }

    /// For a mark on an answer that is gone, which must not pass to the next.
    pub fn outdate_mark(&self, cell: Cell) -> Result<()> {
        self.run(&format!("UPDATE marks SET inputs = NULL WHERE {IS_OF_CELL}"), cell.key())
            .map(drop)
    }

    pub fn delete_mark(&self, cell: Cell) -> Result<()> {
        self.run(&format!("DELETE FROM marks WHERE {IS_OF_CELL}"), cell.key()).map(drop)
    }

    pub fn decision(&self, cell: Cell) -> Result<Option<DecisionRow>> {
        self.one(&own_row("decisions", "decision"), cell.key(), |row| {
            Ok(DecisionRow { decision: json(row, "decision")?, outdated: row.get(1)? })
        })
    }

    /// For the cell's inputs as they are now.
    pub fn put_decision(&self, cell: Cell, decision: &Decision) -> Result<()> {
        if decision.suggestion.is_none() && !decision.is_own() {
            let sql = format!("DELETE FROM decisions WHERE {IS_OF_CELL}");
            return self.run(&sql, (cell.attachment, cell.column)).map(drop);
        }
        let values = (cell.attachment, cell.column, decision.is_own(), Json(decision));
        self.run(&put_own_row("decisions", "?3, ?4"), values).map(drop)
    }

    /// Moves the clause that the user chose to its place in another version, and changes no more.
    pub fn move_chosen_clause(&self, cell: Cell, clause: &Citation) -> Result<()> {
        let sql = format!(
            "UPDATE decisions SET decision = json_set(decision, '$.clause', json(?3)) WHERE {IS_OF_CELL}"
        );
        self.run(&sql, (cell.attachment, cell.column, Json(clause))).map(drop)
    }
}

const IS_OF_CELL: &str =
    "contract = (SELECT contract FROM attachments WHERE id = ?1) AND review_column = ?2";

/// Selects `column` of the user's row for a cell, and whether that is outdated.
fn own_row(table: &str, column: &str) -> String {
    format!(
        "SELECT {column}, inputs IS NOT {INPUTS} FROM {CELL}
         JOIN {table} own ON own.contract = a.contract AND review_column = q.id"
    )
}

fn put_own_row(table: &str, values: &str) -> String {
    format!(
        "INSERT OR REPLACE INTO {table} SELECT a.session, a.contract, q.id, {INPUTS}, {values} FROM {CELL}
         WHERE a.contract IS NOT NULL"
    )
}
