//! Row ids, one type each so that they cannot be mixed up.

use rusqlite::types::{Assign, FromSql, FromSqlResult, ToSql, ValueRef};
use serde::{Deserialize, Serialize};
use specta::Type;

macro_rules! ids {
    ($($name:ident),*) => {$(
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
        pub struct $name(pub u32);

        impl ToSql for $name {
            fn to_sql(&self, to: Assign) -> rusqlite::Result<()> {
                self.0.to_sql(to)
            }
        }

        impl FromSql for $name {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                u32::column_result(value).map($name)
            }
        }
    )*};
}

ids!(
    ProjectId,
    SessionId,
    AttachmentId,
    ContractId,
    AnnotationId,
    PinId,
    NoteId,
    ProfileId,
    ColumnId,
    FolderId
);

/// Made by the caller, so that a retry or a double click writes once.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
pub struct TurnId(pub String);

impl TurnId {
    pub fn random() -> TurnId {
        TurnId(uuid::Uuid::new_v4().to_string())
    }
}
