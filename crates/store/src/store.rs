//! Opening and migrating the store, and its transactions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::{Connection, TransactionBehavior};

use crate::db::{Db, explain};
use crate::error::{Error, Result};

/// The store's version, and so that of every record, is the number of these that it has had.
const MIGRATIONS: &[&str] = &[
    include_str!("migrations/001_sessions.sql"),
    include_str!("migrations/002_reviews.sql"),
    include_str!("migrations/003_outcomes.sql"),
    include_str!("migrations/004_corrections.sql"),
    include_str!("migrations/005_marks.sql"),
    include_str!("migrations/006_folders.sql"),
    include_str!("migrations/007_positions.sql"),
    include_str!("migrations/008_annotations.sql"),
];

pub struct Store {
    connection: Mutex<Connection>,
    path: PathBuf,
}

impl Store {
    pub fn open(path: &Path) -> Result<Store> {
        Store::prepare(Connection::open(path), path)
    }

    pub fn in_memory() -> Result<Store> {
        Store::prepare(Connection::open_in_memory(), Path::new(""))
    }

    /// With the settings that erasing needs, and no schema.
    pub(crate) fn connect(connection: rusqlite::Result<Connection>, path: &Path) -> Result<Store> {
        let connection = Mutex::new(connection.map_err(explain(path))?);
        let store = Store { connection, path: path.to_owned() };
        // The rollback journal is kept over WAL: it is gone at each commit, so deleted text
        // cannot linger in a second file that another process holds open.
        store.outside_transaction(|connection| {
            connection.busy_timeout(Duration::from_secs(30))?;
            connection.execute_batch(
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;",
            )
        })?;
        Ok(store)
    }

    fn prepare(connection: rusqlite::Result<Connection>, path: &Path) -> Result<Store> {
        let store = Store::connect(connection, path)?;
        let applied = store.read(|db| {
            let applied = applied(db)?;
            match db.one::<String>("PRAGMA quick_check(1)", [], |row| row.get(0))? {
                Some(report) if report == "ok" => Ok(applied),
                _ => Err(Error::Damaged(path.to_owned())),
            }
        })?;
        for (done, migration) in MIGRATIONS.iter().enumerate().skip(applied) {
            store.write(|db| migrate(db, done, migration))?;
        }
        Ok(store)
    }

    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Deferred, work)
    }

    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        self.transaction(TransactionBehavior::Immediate, work)
    }

    /// Deletes, then rebuilds the file: moving rows between pages can leave copies that
    /// `secure_delete` does not know of.
    pub fn erase<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        let value = self.write(work)?;
        self.outside_transaction(|connection| connection.execute_batch("VACUUM"))?;
        Ok(value)
    }

    /// Changes whenever another process commits.
    pub fn data_version(&self) -> Result<u32> {
        self.outside_transaction(|c| c.pragma_query_value(None, "data_version", |row| row.get(0)))
    }

    fn transaction<T>(
        &self,
        behavior: TransactionBehavior,
        work: impl FnOnce(&Db) -> Result<T>,
    ) -> Result<T> {
        let (mut connection, path) = (self.connection.lock(), &self.path);
        let transaction = connection.transaction_with_behavior(behavior).map_err(explain(path))?;
        let value = work(&Db { connection: &transaction, path })?;
        transaction.commit().map_err(explain(path))?;
        Ok(value)
    }

    fn outside_transaction<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        work(&self.connection.lock()).map_err(explain(&self.path))
    }
}

fn applied(db: &Db) -> Result<usize> {
    let version = db.one("PRAGMA user_version", [], |row| row.get::<_, i64>(0))?.unwrap_or(0);
    let known = usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len());
    known.ok_or_else(|| Error::Newer(db.path.to_owned()))
}

fn migrate(db: &Db, done: usize, migration: &str) -> Result<()> {
    // Another process may have got here first.
    if applied(db)? != done {
        return Ok(());
    }
    let migration = format!("{migration}\nPRAGMA user_version = {};", done + 1);
    db.connection.execute_batch(&migration).map_err(explain(db.path))
}
