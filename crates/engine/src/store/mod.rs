//! The SQLite store: one file of queries for each entity, and the rules for opening it.

mod attachments;
mod pins;
mod projects;
mod reviews;
mod sessions;
mod settings;
mod turns;

use std::path::{Path, PathBuf};
use std::time::Duration;

use parking_lot::Mutex;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ErrorCode, Params, Row, ToSql, TransactionBehavior};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use attachments::{AttachmentRow, Stamp};
pub(crate) use pins::{PinOrigin, PinRow};
pub(crate) use sessions::SessionRow;
pub(crate) use settings::ModelFacts;

use crate::{Error, Result};

/// The store's version is the number of these that it has had.
const MIGRATIONS: &[&str] =
    &[include_str!("migrations/001_sessions.sql"), include_str!("migrations/002_reviews.sql")];

pub(crate) struct Store {
    connection: Mutex<Connection>,
    path: PathBuf,
}

/// The store, inside a transaction.
pub(crate) struct Db<'a>(&'a Connection);

impl Store {
    pub fn open(path: &Path) -> Result<Store> {
        Store::prepare(Connection::open(path)?, path)
    }

    pub fn in_memory() -> Result<Store> {
        Store::prepare(Connection::open_in_memory()?, Path::new(""))
    }

    fn prepare(connection: Connection, path: &Path) -> Result<Store> {
        let store = Store { connection: Mutex::new(connection), path: path.to_owned() };
        // The rollback journal is kept over WAL: it is gone at each commit, so deleted text
        // cannot linger in a second file that another process holds open.
        store.outside_transaction(|connection| {
            connection.busy_timeout(Duration::from_secs(30))?;
            connection.execute_batch(
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;",
            )
        })?;
        let applied = store.read(|db| {
            let applied = db.applied(path)?;
            match db.one::<String>("PRAGMA quick_check(1)", [], |row| row.get(0))? {
                Some(report) if report == "ok" => Ok(applied),
                _ => Err(Error::DamagedStore(path.to_owned())),
            }
        })?;
        for (done, migration) in MIGRATIONS.iter().enumerate().skip(applied) {
            store.write(|db| {
                // Another process may have got here first.
                if db.applied(path)? == done {
                    db.0.execute_batch(migration)?;
                    db.0.pragma_update(None, "user_version", done as u32 + 1)?;
                }
                Ok(())
            })?;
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
    pub fn erase(&self, work: impl FnOnce(&Db) -> Result<()>) -> Result<()> {
        self.write(work)?;
        self.outside_transaction(|connection| connection.execute_batch("VACUUM"))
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
        let run = || {
            let mut connection = self.connection.lock();
            let transaction = connection.transaction_with_behavior(behavior)?;
            let value = work(&Db(&transaction))?;
            transaction.commit()?;
            Ok(value)
        };
        run().map_err(|error| self.explain(error))
    }

    fn outside_transaction<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T> {
        work(&self.connection.lock()).map_err(|error| self.explain(error.into()))
    }

    fn explain(&self, error: Error) -> Error {
        let Error::Store(cause) = &error else { return error };
        match cause.sqlite_error_code() {
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => {
                Error::DamagedStore(self.path.clone())
            }
            Some(ErrorCode::DiskFull) => Error::DiskFull,
            _ => error,
        }
    }
}

impl Db<'_> {
    fn applied(&self, path: &Path) -> Result<usize> {
        let version = self.one("PRAGMA user_version", [], |row| row.get::<_, i64>(0))?.unwrap_or(0);
        let known = usize::try_from(version).ok().filter(|&version| version <= MIGRATIONS.len());
        known.ok_or_else(|| Error::NewerStore(path.to_owned()))
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(params)?)
    }

    fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        row: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, row)?.collect::<Result<_, _>>()?)
    }

    fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        row: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(sql, params, row)?.pop())
    }

    /// For a statement that ends in `RETURNING id`.
    fn insert<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        Ok(self.0.prepare_cached(sql)?.query_row(params, |row| row.get(0))?)
    }
}

/// A column that holds JSON.
struct Json<T>(T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
        let text = serde_json::to_string(&self.0);
        text.map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?.to_sql(to)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let text = value.as_str_or_null()?.unwrap_or("null");
        serde_json::from_str(text).map(Json).map_err(FromSqlError::other)
    }
}

fn json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    row.get::<_, Json<T>>(column).map(|json| json.0)
}

/// A clash on a unique name is the user's to fix, so it gets its own error.
fn named<T>(result: Result<T>, name: &str) -> Result<T> {
    result.map_err(|error| match &error {
        Error::Store(cause)
            if cause.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) =>
        {
            Error::NameTaken(name.to_owned())
        }
        _ => error,
    })
}
