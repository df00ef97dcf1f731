use crate::db::{Db, Json};
use crate::error::Result;
use crate::id::ColumnId;
use crate::record::{Stance, Suggestion};
use crate::reviews::Cell;

impl Db<'_> {
    /// A column's cells go with the stance that they were answered under.
    pub fn set_stance(&self, column: ColumnId, stance: &Stance) -> Result<()> {
        let sql = "UPDATE review_columns SET stance = ?2 WHERE id = ?1 AND stance != ?2";
        if self.run(sql, (column, Json(stance)))? > 0 {
            self.run("DELETE FROM review_cells WHERE review_column = ?", [column])?;
        }
        Ok(())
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
