use std::path::{Path, PathBuf};

use rusqlite::Row;

use crate::attachments::text;
use crate::db::{Db, Json, json};
use crate::error::{Error, Result, Thing};
use crate::id::{FolderId, SessionId};
use crate::record::Stamp;

/// A folder whose new files join its session.
#[derive(Debug, Clone, PartialEq)]
pub struct FolderRow {
    pub id: FolderId,
    pub session: SessionId,
    pub path: PathBuf,
}

/// A file or a folder inside an attached folder that does not join the session.
pub struct LeftOut {
    pub path: PathBuf,
    pub stamp: Option<Stamp>,
    /// Otherwise it could not be read, and is tried again when its stamp changes.
    pub for_good: bool,
}

fn folder(row: &Row) -> rusqlite::Result<FolderRow> {
    let path = row.get::<_, String>("path")?.into();
    Ok(FolderRow { id: row.get("id")?, session: row.get("session")?, path })
}

impl Db<'_> {
    /// Attaching a folder again takes in what was left out of it.
    pub fn add_folder(&self, session: SessionId, path: &Path) -> Result<()> {
        self.session(session)?;
        let sql = "INSERT OR IGNORE INTO folders (session, path) VALUES (?, ?)";
        self.run(sql, (session, text(path)?))?;
        self.forget_left_out(session, path)
    }

    pub fn folder(&self, id: FolderId) -> Result<FolderRow> {
        self.one("SELECT * FROM folders WHERE id = ?", [id], folder)?
            .ok_or(Error::Gone(Thing::Attachment))
    }

    pub fn folders(&self, session: SessionId) -> Result<Vec<FolderRow>> {
        self.all("SELECT * FROM folders WHERE session = ? ORDER BY id", [session], folder)
    }

    /// Deletes the folders at or under `path`, and what was noted of their files.
    pub fn delete_folders(&self, session: SessionId, path: &Path) -> Result<()> {
        for folder in self.folders(session)?.iter().filter(|it| it.path.starts_with(path)) {
            self.run("DELETE FROM folders WHERE id = ?", [folder.id])?;
        }
        self.forget_left_out(session, path)
    }

    /// Notes nothing of what is in none of the session's folders.
    pub fn leave_out(&self, session: SessionId, it: &LeftOut) -> Result<()> {
        if self.folders(session)?.iter().any(|folder| it.path.starts_with(&folder.path)) {
            // A name that is not text is never picked up.
            let Ok(path) = text(&it.path) else { return Ok(()) };
            let sql = "INSERT OR REPLACE INTO left_out VALUES (?, ?, ?, ?)";
            self.run(sql, (session, path, Json(it.stamp), it.for_good))?;
        }
        Ok(())
    }

    pub fn left_out(&self, session: SessionId) -> Result<Vec<LeftOut>> {
        self.all("SELECT * FROM left_out WHERE session = ?", [session], |row| {
            Ok(LeftOut {
                path: row.get::<_, String>("path")?.into(),
                stamp: json(row, "stamp")?,
                for_good: row.get("for_good")?,
            })
        })
    }

    fn forget_left_out(&self, session: SessionId, under: &Path) -> Result<()> {
        self.left_out(session)?.iter().filter(|it| it.path.starts_with(under)).try_for_each(|it| {
            let sql = "DELETE FROM left_out WHERE session = ? AND path = ?";
            self.run(sql, (session, text(&it.path)?)).map(drop)
        })
    }
}
