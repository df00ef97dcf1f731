use crate::db::{Db, Json, json};
use crate::error::Result;
use crate::id::ColumnId;
use crate::record::{CellAnswer, Stance, Suggestion};
use crate::reviews::Cell;

impl Db<'_> {
    /// Whether it changed. The column's cells are then of no version, and so are asked again.
    pub fn set_stance(&self, column: ColumnId, stance: &Stance) -> Result<bool> {
        let sql = "UPDATE review_columns SET stance = ?2 WHERE id = ?1 AND stance != ?2";
        let changed = self.run(sql, (column, Json(stance)))? > 0;
        if changed {
            self.run("UPDATE review_cells SET version = '' WHERE review_column = ?", [column])?;
        }
        Ok(changed)
    }

    /// The cell's last answer, even if its file or its stance has changed since.
    pub fn last_finding(&self, cell: Cell) -> Result<Option<CellAnswer>> {
        let sql = "SELECT answer FROM review_cells WHERE attachment = ? AND review_column = ?";
        self.one(sql, (cell.attachment, cell.column), |row| json(row, "answer"))
    }

    /// Whether the cell is still there.
    pub fn set_suggestion(&self, cell: Cell, suggestion: &Suggestion) -> Result<bool> {
        let sql = "UPDATE review_cells SET answer = json_set(answer, '$.suggestion', json(?))
                   WHERE attachment = ? AND review_column = ?";
        Ok(self.run(sql, (Json(suggestion), cell.attachment, cell.column))? > 0)
    }

    pub fn playbooks(&self) -> Result<Vec<String>> {
        self.all("SELECT text FROM playbooks ORDER BY key", [], |row| row.get(0))
    }

    pub fn put_playbook(&self, key: &str, text: &str) -> Result<()> {
        self.run("INSERT OR REPLACE INTO playbooks VALUES (?, ?)", (key, text)).map(drop)
    }

    /// Whether there was one.
    pub fn delete_playbook(&self, key: &str) -> Result<bool> {
        Ok(self.run("DELETE FROM playbooks WHERE key = ?", [key])? > 0)
    }
}
