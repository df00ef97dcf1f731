//! Opening and migrating the store, and its transactions.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::db::digest;
use crate::names::reversed;
use parking_lot::Mutex;
use rusqlite::functions::FunctionFlags;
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
    include_str!("migrations/009_contracts.sql"),
];

/// A store up to this size is checked whole when it is opened. Checking a larger one would slow
/// every command, so its damage is found when the damaged page is read.
const CHECKED_BYTES: u64 = 16 << 20;

pub struct Store {
    connection: Mutex<Connection>,
    path: PathBuf,
}

impl Store {
    /// Creates it, for this user alone, if there is none.
    pub fn open(path: &Path) -> Result<Store> {
        if !path.exists() {
            create(path)?;
        }
        let bytes = path.metadata().map_err(Error::at(path))?.len();
        let store = Store::connect(Connection::open(path), path)?;
        let applied = store.read(applied)?;
        // A store is never seen half made, so one with no tables has lost them.
        if applied == 0
            || (bytes <= CHECKED_BYTES || applied < MIGRATIONS.len()) && !store.is_sound()?
        {
            return Err(Error::Damaged(path.to_owned()));
        }
        store.migrated(applied)
    }

    pub fn in_memory() -> Result<Store> {
        Store::connect(Connection::open_in_memory(), Path::new(""))?.migrated(0)
    }

    /// With the settings that erasing needs, and no schema.
    pub(crate) fn connect(connection: rusqlite::Result<Connection>, path: &Path) -> Result<Store> {
        let connection = Mutex::new(connection.map_err(explain(path))?);
        let store = Store { connection, path: path.to_owned() };
        // The rollback journal is kept over WAL: it is gone at each commit, so deleted text
        // cannot linger in a second file that another process holds open.
        store.outside_transaction(|connection| {
            connection.busy_timeout(Duration::from_secs(30))?;
            add_functions(connection)?;
            connection.execute_batch(
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;",
            )
        })?;
        Ok(store)
    }

    fn is_sound(&self) -> Result<bool> {
        let report =
            self.read(|db| db.one::<String>("PRAGMA quick_check(1)", [], |row| row.get(0)))?;
        Ok(report.as_deref() == Some("ok"))
    }

    /// Applies the migrations that it lacks, all or none.
    fn migrated(self, applied_before: usize) -> Result<Store> {
        if applied_before < MIGRATIONS.len() {
            self.write_without_cascades(|db| {
                // Another process may have got here first.
                MIGRATIONS[applied(db)?..].iter().try_for_each(|sql| db.run_script(sql))?;
                db.run_script(&format!("PRAGMA user_version = {}", MIGRATIONS.len()))
            })?;
        }
        Ok(self)
    }

    pub fn read<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        transaction(&mut self.connection.lock(), &self.path, TransactionBehavior::Deferred, work)
    }

    pub fn write<T>(&self, work: impl FnOnce(&Db) -> Result<T>) -> Result<T> {
        transaction(&mut self.connection.lock(), &self.path, TransactionBehavior::Immediate, work)
    }

    /// For writing a table anew, which must not delete the rows that refer to it.
    pub(crate) fn write_without_cascades(
        &self,
        work: impl FnOnce(&Db) -> Result<()>,
    ) -> Result<()> {
        let mut connection = self.connection.lock();
        let enforce = |connection: &Connection, on: bool| {
            connection.pragma_update(None, "foreign_keys", on).map_err(explain(&self.path))
        };
        enforce(&connection, false)?;
        let written =
            transaction(&mut connection, &self.path, TransactionBehavior::Immediate, work);
        enforce(&connection, true).and(written)
    }

    /// Changes whenever another process commits.
    pub fn data_version(&self) -> Result<u32> {
        self.outside_transaction(|c| c.pragma_query_value(None, "data_version", |row| row.get(0)))
    }

    pub(crate) fn outside_transaction<T>(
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

/// Makes the store beside `path`, and then gives it that name unless another process has.
fn create(path: &Path) -> Result<()> {
    let folder = path.parent().unwrap_or(path);
    let new = tempfile::NamedTempFile::new_in(folder).map_err(Error::at(folder))?.into_temp_path();
    drop(Store::connect(Connection::open(&new), path)?.migrated(0)?);
    match new.persist_noclobber(path) {
        Err(failed) if !path.exists() => Err(Error::at(path)(failed.error)),
        _ => Ok(()),
    }
}

fn add_functions(connection: &Connection) -> rusqlite::Result<()> {
    let add = |name: &str, function: fn(&str) -> String| {
        connection.create_scalar_function(
            name,
            1,
            FunctionFlags::SQLITE_DETERMINISTIC,
            move |call| Ok(function(&call.get::<String>(0)?)),
        )
    };
    add("digest", digest)?;
    add("reversed", reversed)
}

fn transaction<T>(
    connection: &mut Connection,
    path: &Path,
    behavior: TransactionBehavior,
    work: impl FnOnce(&Db) -> Result<T>,
) -> Result<T> {
    let transaction = connection.transaction_with_behavior(behavior).map_err(explain(path))?;
    let value = work(&Db { connection: &transaction, path })?;
    transaction.commit().map_err(explain(path))?;
    Ok(value)
}
