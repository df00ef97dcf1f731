use std::collections::HashSet;
use std::path::{Path, PathBuf};

use crate::names::distinct_names;
use rusqlite::{Row, ToSql};

use crate::db::{Db, Json, json, named};
use crate::error::{Error, Result, Thing};
use crate::id::{AttachmentId, ContractId, ProjectId, SessionId};
use crate::record::{Facts, Stamp};

#[derive(Debug, Clone)]
pub struct AttachmentRow {
    pub id: AttachmentId,
    pub session: SessionId,
    pub path: PathBuf,
    /// With as much of its folder as tells it from the other files.
    pub name: String,
    /// `None` until the file has been read.
    pub contract: Option<ContractId>,
    /// The contract has what is needed to know its next version.
    pub has_likeness: bool,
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
    /// With as much of its folder as tells it from the other files.
    pub name: String,
    pub hash: Option<String>,
    pub has_changed: bool,
    pub stamp: Option<Stamp>,
}

const FILES: &str = "SELECT id, session, path, hash, previous IS NOT NULL, stamp FROM attachments";

const ATTACHMENTS: &str = "SELECT *, (SELECT likeness FROM contracts WHERE id = contract) IS NOT NULL AS has_likeness FROM attachments";

fn file(row: &Row) -> rusqlite::Result<FileRow> {
    Ok(FileRow {
        id: row.get(0)?,
        session: row.get(1)?,
        path: row.get::<_, String>(2)?.into(),
        name: String::new(),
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
        name: String::new(),
        contract: row.get("contract")?,
        has_likeness: row.get("has_likeness")?,
        hash: row.get("hash")?,
        previous: row.get("previous")?,
        stamp: json(row, "stamp")?,
        // Damaged facts are found again from the file.
        facts: json(row, "facts").unwrap_or_default(),
    })
}

fn with_names<R>(
    mut rows: Vec<R>,
    path: fn(&R) -> &PathBuf,
    name: fn(&mut R) -> &mut String,
) -> Vec<R> {
    let names = distinct_names(&Vec::from_iter(rows.iter().map(|row| path(row).as_path())));
    rows.iter_mut().zip(names).for_each(|(row, distinct)| *name(row) = distinct);
    rows
}

pub(crate) fn text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| Error::PathNotText(path.to_owned()))
}

impl Db<'_> {
    pub fn add_attachment(&self, session: SessionId, path: &Path) -> Result<AttachmentId> {
        self.session(session)?;
        self.insert(
            "INSERT INTO attachments (session, path, reversed) VALUES (?1, ?2, reversed(?2))
             ON CONFLICT DO UPDATE SET path = path RETURNING id",
            (session, text(path)?),
        )
    }

    pub fn attachment(&self, id: AttachmentId) -> Result<AttachmentRow> {
        let row = self.one(&format!("{ATTACHMENTS} WHERE id = ?"), [id], attachment)?;
        let row = row.ok_or(Error::Gone(Thing::Attachment))?;
        Ok(AttachmentRow { name: self.name_of(row.session, &row.path)?, ..row })
    }

    pub fn attachments(&self, session: SessionId) -> Result<Vec<AttachmentRow>> {
        let sql = format!("{ATTACHMENTS} WHERE session = ? ORDER BY id");
        Ok(with_names(self.all(&sql, [session], attachment)?, |row| &row.path, |row| &mut row.name))
    }

    pub fn file(&self, id: AttachmentId) -> Result<FileRow> {
        let row = self.one(&format!("{FILES} WHERE id = ?"), [id], file)?;
        let row = row.ok_or(Error::Gone(Thing::Attachment))?;
        Ok(FileRow { name: self.name_of(row.session, &row.path)?, ..row })
    }

    pub fn files(&self, session: SessionId) -> Result<Vec<FileRow>> {
        self.files_where("session = ?", session)
    }

    pub fn project_files(&self, project: ProjectId) -> Result<Vec<FileRow>> {
        self.files_where("session IN (SELECT id FROM sessions WHERE project = ?)", project)
    }

    /// Of every session.
    pub fn all_files(&self) -> Result<Vec<FileRow>> {
        self.files_where("?", true)
    }

    fn files_where(&self, condition: &str, value: impl ToSql) -> Result<Vec<FileRow>> {
        let rows = self.all(&format!("{FILES} WHERE {condition} ORDER BY id"), [value], file)?;
        Ok(with_names(rows, |row| &row.path, |row| &mut row.name))
    }

    pub fn attachment_at(&self, session: SessionId, path: &Path) -> Result<Option<AttachmentId>> {
        let sql = "SELECT id FROM attachments WHERE session = ? AND path = ?";
        self.one(sql, (session, text(path)?), |row| row.get(0))
    }

    /// Reads only the two paths that end most like it, however many files there are.
    fn name_of(&self, session: SessionId, path: &Path) -> Result<String> {
        let sql = "
            SELECT * FROM (SELECT path FROM attachments WHERE session = ?1 AND reversed < reversed(?2)
                ORDER BY reversed DESC LIMIT 1)
            UNION ALL SELECT * FROM (SELECT path FROM attachments WHERE session = ?1 AND reversed > reversed(?2)
                ORDER BY reversed LIMIT 1)";
        let nearest: Vec<String> = self.all(sql, (session, text(path)?), |row| row.get(0))?;
        let paths: Vec<_> = [path].into_iter().chain(nearest.iter().map(Path::new)).collect();
        Ok(distinct_names(&paths).swap_remove(0))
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
        let sql = "SELECT hash, stamp, facts, reading FROM attachments WHERE path = ? AND stamp = ? LIMIT 1";
        let known = from.one(sql, (text(path)?, Json(Stamp::of(path))), |row| row.try_into())?;
        let Some::<(String, String, String, Option<String>)>((hash, stamp, facts, reading)) = known
        else {
            return Ok(());
        };
        let project = self.session(self.file(id)?.session)?.project;
        self.copy_contracts(project, path, &hash, from)?;
        let sql = "UPDATE attachments SET hash = ?1, stamp = ?2, facts = ?3, reading = ?4,
                   contract = (SELECT c.id FROM contracts c WHERE c.path = attachments.path AND version = ?1)
                   WHERE id = ?5";
        self.run(sql, (hash, stamp, facts, reading, id)).map(drop)
    }

    /// `hash` is of the file, and `reading` of the text that it was read as.
    pub fn set_reading(
        &self,
        id: AttachmentId,
        (hash, reading): (&str, &str),
        stamp: Option<Stamp>,
        facts: Option<&Facts>,
    ) -> Result<()> {
        let sql =
            "UPDATE attachments SET previous = iif(hash = ?1 OR hash IS NULL, previous, hash),
                   hash = ?1, reading = ?2, stamp = ?3, facts = ?4 WHERE id = ?5";
        match self.run(sql, (hash, reading, Json(stamp), Json(facts), id))? {
            0 => Err(Error::Gone(Thing::Attachment)),
            _ => Ok(()),
        }
    }

    pub fn set_path(&self, id: AttachmentId, path: &Path) -> Result<()> {
        let sql = "UPDATE attachments SET path = ?1, reversed = reversed(?1) WHERE id = ?2";
        named(self.run(sql, (text(path)?, id)), &path.display().to_string()).map(drop)
    }

    /// Any of the user's work on it that has not been erased is set aside.
    pub fn delete_attachment(&self, id: AttachmentId) -> Result<()> {
        self.let_go(id)?;
        self.run("DELETE FROM attachments WHERE id = ?", [id]).map(drop)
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
