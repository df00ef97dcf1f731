//! The store inside a transaction, and the few ways in which it is queried.

use std::path::Path;
use std::time::SystemTime;

use proviso_context::Time;
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, ErrorCode, Params, Row, ToSql};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::error::{Error, Result};

pub struct Db<'a> {
    pub(crate) connection: &'a Connection,
    pub(crate) path: &'a Path,
}

impl Db<'_> {
    pub(crate) fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        let run = || self.connection.prepare_cached(sql)?.execute(params);
        run().map_err(explain(self.path))
    }

    pub(crate) fn run_script(&self, sql: &str) -> Result<()> {
        self.connection.execute_batch(sql).map_err(explain(self.path))
    }

    pub(crate) fn all<T>(
        &self,
        sql: &str,
        params: impl Params,
        row: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let all = || self.connection.prepare_cached(sql)?.query_map(params, row)?.collect();
        Result::map_err(all(), explain(self.path))
    }

    pub(crate) fn one<T>(
        &self,
        sql: &str,
        params: impl Params,
        row: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.all(sql, params, row)?.pop())
    }

    /// For a statement that ends in `RETURNING id`.
    pub(crate) fn insert<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<T> {
        let insert = || self.connection.prepare_cached(sql)?.query_row(params, |row| row.get(0));
        insert().map_err(explain(self.path))
    }
}

pub(crate) fn explain(path: &Path) -> impl Fn(rusqlite::Error) -> Error {
    move |cause| match cause.sqlite_error_code() {
        Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Error::Damaged(path.into()),
        Some(ErrorCode::DiskFull) => Error::DiskFull,
        _ => Error::Sql(cause),
    }
}

/// A clash on a unique name is the user's to fix, so it gets its own error.
pub(crate) fn named<T>(result: Result<T>, name: &str) -> Result<T> {
    result.map_err(|error| match &error {
        Error::Sql(cause) if cause.sqlite_error_code() == Some(ErrorCode::ConstraintViolation) => {
            Error::NameTaken(name.to_owned())
        }
        _ => error,
    })
}

/// A column that holds JSON.
pub(crate) struct Json<T>(pub T);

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

pub(crate) fn json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    row.get::<_, Json<T>>(column).map(|json| json.0)
}

pub fn now() -> Time {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs() as Time)
}

/// Stands for a text in comparisons, without holding any of it.
pub fn digest(text: &str) -> String {
    blake3::hash(text.as_bytes()).to_hex()[..32].to_owned()
}
