//! Deleting so that no trace stays in the file, in time that does not grow with other sessions.
//!
//! `secure_delete` overwrites a deleted row, but SQLite moves rows between a table's pages, and
//! leaves copies behind that it does not know of. So the small tables are written anew after each
//! erase. The large ones have a page of padding before their text, which puts all of the text on
//! overflow pages. Those are never moved, and are overwritten when they are freed.

use crate::db::Db;
use crate::error::{Error, Result};
use crate::store::Store;

const PADDED: [&str; 3] = ["turns", "snapshots", "review_cells"];
/// These grow with the number of files, and hold nothing of a conversation.
const OF_FILES: [&str; 3] = ["attachments", "contracts", "left_out"];

impl Store {
    /// For deleting what was said or written.
    pub fn erase<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let value = self.write(work)?;
        self.rewrite_tables(&[PADDED, OF_FILES].concat()).map(|()| value)
    }

    /// The same where files' names and cards go too.
    pub fn erase_with_files<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let value = self.write(work)?;
        self.rewrite_tables(&PADDED).map(|()| value)
    }

    fn rewrite_tables(&self, but: &[&str]) -> Result<()> {
        let rewritten = self.write_without_cascades(|db| {
            let sql =
                "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'";
            let tables: Vec<String> = db.all(sql, [], |row| row.get(0))?;
            tables.iter().filter(|table| !but.contains(&table.as_str())).try_for_each(|table| {
                db.run_script(&format!(
                    "CREATE TEMP TABLE kept AS SELECT * FROM {table}; DELETE FROM {table};
                     INSERT INTO {table} SELECT * FROM kept; DROP TABLE kept;"
                ))
            })
        });
        rewritten.map_err(
            |error| if matches!(error, Error::DiskFull) { Error::TracesLeft } else { error },
        )
    }
}
