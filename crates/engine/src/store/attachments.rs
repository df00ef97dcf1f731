use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::{Db, Json, json, named};
use crate::view::{AttachmentId, Facts, SessionId};
use crate::{Error, Result};

#[derive(Debug, Clone)]
pub(crate) struct AttachmentRow {
    pub id: AttachmentId,
    pub session: SessionId,
    pub path: PathBuf,
    /// `None` until the file has been read.
    pub hash: Option<String>,
    /// What the hash was before the file last changed.
    pub previous: Option<String>,
    pub stamp: Option<Stamp>,
    /// `None` for a locked file too, since a card is made of its text.
    pub facts: Option<Facts>,
}

/// Tells cheaply whether a file may have changed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub size: u64,
    modified_ms: u64,
}

impl Stamp {
    pub fn of(path: &Path) -> Option<Stamp> {
        let metadata = path.metadata().ok()?;
        let modified =
            metadata.modified().ok().and_then(|at| at.duration_since(SystemTime::UNIX_EPOCH).ok());
        Some(Stamp {
            size: metadata.len(),
            modified_ms: modified.map_or(0, |at| at.as_millis() as u64),
        })
    }
}

fn attachment(row: &Row) -> rusqlite::Result<AttachmentRow> {
    Ok(AttachmentRow {
        id: row.get("id")?,
        session: row.get("session")?,
        path: row.get::<_, String>("path")?.into(),
        hash: row.get("hash")?,
        previous: row.get("previous")?,
        stamp: json(row, "stamp")?,
        facts: json(row, "facts")?,
    })
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::PathNotText(path.to_owned()))
}

impl Db<'_> {
    pub fn add_attachment(&self, session: SessionId, path: &Path) -> Result<AttachmentId> {
        self.session(session)?;
        self.insert(
            "INSERT INTO attachments (session, path) VALUES (?, ?)
             ON CONFLICT DO UPDATE SET path = path RETURNING id",
            (session, text(path)?),
        )
    }

    pub fn attachment(&self, id: AttachmentId) -> Result<AttachmentRow> {
        self.one("SELECT * FROM attachments WHERE id = ?", [id], attachment)?
            .ok_or(Error::Gone("attachment"))
    }

    pub fn attachments(&self, session: SessionId) -> Result<Vec<AttachmentRow>> {
        self.all("SELECT * FROM attachments WHERE session = ? ORDER BY id", [session], attachment)
    }

    pub fn set_reading(
        &self,
        id: AttachmentId,
        hash: &str,
        stamp: Option<Stamp>,
        facts: Option<&Facts>,
    ) -> Result<()> {
        let sql = "UPDATE attachments SET previous = iif(hash = ?1, previous, hash),
                   hash = ?1, stamp = ?2, facts = ?3 WHERE id = ?4";
        match self.run(sql, (hash, Json(stamp), Json(facts), id))? {
            0 => Err(Error::Gone("attachment")),
            _ => Ok(()),
        }
    }

    pub fn set_path(&self, id: AttachmentId, path: &Path) -> Result<()> {
        let moved = self.run("UPDATE attachments SET path = ? WHERE id = ?", (text(path)?, id));
        named(moved, &crate::file_name(path)).map(drop)
    }

    pub fn delete_attachment(&self, id: AttachmentId) -> Result<()> {
        self.run("DELETE FROM attachments WHERE id = ?", [id]).map(drop)
    }

    pub fn attached_paths(&self) -> Result<Vec<PathBuf>> {
        self.all("SELECT DISTINCT path FROM attachments", [], |row| {
            row.get::<_, String>(0).map(PathBuf::from)
        })
    }

    /// Every version of a document that some session still holds.
    pub fn held_hashes(&self) -> Result<HashSet<String>> {
        let sql = "SELECT hash FROM attachments UNION SELECT previous FROM attachments";
        Ok(self
            .all(sql, [], |row| row.get::<_, Option<String>>(0))?
            .into_iter()
            .flatten()
            .collect())
    }
}
