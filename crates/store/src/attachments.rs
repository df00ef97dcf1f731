use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rusqlite::Row;

use crate::db::{Db, Json, json, named};
use crate::error::{Error, Result, Thing};
use crate::id::{AttachmentId, ProjectId, SessionId};
use crate::record::{Facts, Stamp};

#[derive(Debug, Clone)]
pub struct AttachmentRow {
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

/// An attachment without its facts, which are most of the cost of listing thousands.
#[derive(Debug, Clone)]
pub struct FileRow {
    pub id: AttachmentId,
    pub session: SessionId,
    pub path: PathBuf,
    pub hash: Option<String>,
    pub has_changed: bool,
    pub stamp: Option<Stamp>,
}

const FILES: &str = "SELECT id, session, path, hash, previous IS NOT NULL, stamp FROM attachments";

fn file(row: &Row) -> rusqlite::Result<FileRow> {
    Ok(FileRow {
        id: row.get(0)?,
        session: row.get(1)?,
        path: row.get::<_, String>(2)?.into(),
        hash: row.get(3)?,
        has_changed: row.get(4)?,
        stamp: row.get::<_, Json<_>>(5)?.0,
    })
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

pub(crate) fn text(path: &Path) -> Result<&str> {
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
            .ok_or(Error::Gone(Thing::Attachment))
    }

    pub fn attachments(&self, session: SessionId) -> Result<Vec<AttachmentRow>> {
        self.all("SELECT * FROM attachments WHERE session = ? ORDER BY id", [session], attachment)
    }

    pub fn file(&self, id: AttachmentId) -> Result<FileRow> {
        self.one(&format!("{FILES} WHERE id = ?"), [id], file)?
            .ok_or(Error::Gone(Thing::Attachment))
    }

    pub fn files(&self, session: SessionId) -> Result<Vec<FileRow>> {
        self.all(&format!("{FILES} WHERE session = ? ORDER BY id"), [session], file)
    }

    pub fn count_files(&self, session: SessionId) -> Result<usize> {
        let sql = "SELECT count(*) FROM attachments WHERE session = ?";
        Ok(self.one::<u32>(sql, [session], |row| row.get(0))?.unwrap_or(0) as usize)
    }

    /// Those that are locked, or have not been read.
    pub fn without_facts(&self, session: SessionId) -> Result<Vec<AttachmentId>> {
        let sql = "SELECT id FROM attachments WHERE session = ? AND ifnull(facts, 'null') = 'null'";
        self.all(sql, [session], |row| row.get(0))
    }

    /// Takes over what another store knows of the file at `path`, if it has not changed since.
    pub fn copy_reading(&self, id: AttachmentId, path: &Path, from: &Db) -> Result<()> {
        let sql = "SELECT hash, stamp, facts FROM attachments WHERE path = ? AND stamp = ? LIMIT 1";
        let known = from.one(sql, (text(path)?, Json(Stamp::of(path))), |row| row.try_into())?;
        let Some::<(String, String, String)>((hash, stamp, facts)) = known else { return Ok(()) };
        let sql = "UPDATE attachments SET hash = ?, stamp = ?, facts = ? WHERE id = ?";
        self.run(sql, (hash, stamp, facts, id)).map(drop)
    }

    pub fn project_files(&self, project: ProjectId) -> Result<Vec<FileRow>> {
        let of_project = "session IN (SELECT id FROM sessions WHERE project = ?)";
        self.all(&format!("{FILES} WHERE {of_project} ORDER BY id"), [project], file)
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
            0 => Err(Error::Gone(Thing::Attachment)),
            _ => Ok(()),
        }
    }

    pub fn set_path(&self, id: AttachmentId, path: &Path) -> Result<()> {
        let moved = self.run("UPDATE attachments SET path = ? WHERE id = ?", (text(path)?, id));
        named(moved, &path.display().to_string()).map(drop)
    }

    pub fn delete_attachment(&self, id: AttachmentId) -> Result<()> {
        self.run("DELETE FROM attachments WHERE id = ?", [id]).map(drop)
    }

    pub fn attached_paths(&self) -> Result<Vec<PathBuf>> {
        self.all("SELECT DISTINCT path FROM attachments", [], |row| {
            row.get::<_, String>(0).map(PathBuf::from)
        })
    }

    pub fn hashes_in(&self, session: SessionId) -> Result<HashSet<String>> {
        let sql = "SELECT hash FROM attachments WHERE session = ? AND hash IS NOT NULL";
        Ok(self.all(sql, [session], |row| row.get(0))?.into_iter().collect())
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
