//! Contracts, and which attachment stands for each in a session.

use std::path::{Path, PathBuf};

use rusqlite::{Params, Row};

use crate::attachments::text;
use crate::db::{Db, Json, digest, json};
use crate::error::{Error, Result, Thing};
use crate::id::{AttachmentId, ContractId, ProjectId, SessionId};
use crate::record::{Likeness, Stamp};
use crate::work::HAS_WORK;

/// A contract as it was last seen.
#[derive(Debug, Clone)]
pub struct ContractRow {
    pub id: ContractId,
    pub path: PathBuf,
    /// The file's hash. `None` takes whatever is next read at `path` for this contract.
    pub version: Option<String>,
    pub stamp: Option<Stamp>,
    pub likeness: Option<Likeness>,
    /// Some session has a file for it.
    pub is_attached: bool,
}

/// A file as it has just been read.
pub struct Sighting<'a> {
    pub path: &'a Path,
    pub version: &'a str,
    pub stamp: Option<Stamp>,
    pub likeness: &'a Likeness,
}

fn contract(row: &Row) -> rusqlite::Result<ContractRow> {
    Ok(ContractRow {
        id: row.get("id")?,
        path: row.get::<_, String>("path")?.into(),
        version: row.get("version")?,
        stamp: json(row, "stamp")?,
        likeness: json(row, "likeness").unwrap_or_default(),
        is_attached: row.get("is_attached")?,
    })
}

impl Db<'_> {
    pub fn contract(&self, id: ContractId) -> Result<ContractRow> {
        self.contracts_where("id = ?", [id])?.pop().ok_or(Error::Gone(Thing::Attachment))
    }

    /// Those last seen at `path`, or as `version`. The newest is first.
    pub fn contracts_like(
        &self,
        project: ProjectId,
        path: &Path,
        version: &str,
    ) -> Result<Vec<ContractRow>> {
        self.contracts_where(
            "+project = ? AND (path = ? OR version = ?)",
            (project, text(path)?, version),
        )
    }

    /// Those that the session has work on, its project's corrections included.
    pub fn contracts_with_work(&self, session: SessionId) -> Result<Vec<ContractRow>> {
        let of_project = "project = (SELECT project FROM sessions WHERE id = ?1)";
        self.contracts_where(&format!("{of_project} AND {HAS_WORK}"), [session])
    }

    fn contracts_where(&self, condition: &str, params: impl Params) -> Result<Vec<ContractRow>> {
        let is_attached = "EXISTS (SELECT 1 FROM attachments WHERE contract = c.id) AS is_attached";
        let sql =
            format!("SELECT *, {is_attached} FROM contracts c WHERE {condition} ORDER BY id DESC");
        self.all(&sql, params, contract)
    }

    /// Its uid is the hash of its `reading`, so that a run which stores nothing gives the same one.
    pub fn new_contract(
        &self,
        project: ProjectId,
        path: &Path,
        reading: &str,
    ) -> Result<ContractId> {
        let sql =
            "INSERT OR IGNORE INTO contracts (project, uid, path) VALUES (?, ?, ?) RETURNING id";
        let (path, mut uid) = (text(path)?, reading.to_owned());
        loop {
            match self.one(sql, (project, &uid, path), |row| row.get(0))? {
                Some(id) => return Ok(id),
                // A copy of a contract may go on to become another.
                None => uid = digest(&(uid + path)),
            }
        }
    }

    pub fn note_sighting(&self, id: ContractId, seen: &Sighting) -> Result<()> {
        let sql =
            "UPDATE contracts SET path = ?, version = ?, stamp = ?, likeness = ? WHERE id = ?";
        self.run(sql, (text(seen.path)?, seen.version, Json(seen.stamp), Json(seen.likeness), id))
            .map(drop)
    }

    /// The user says that the file at `path` is this contract, whatever it holds.
    pub fn expect_at(&self, id: ContractId, path: &Path) -> Result<()> {
        let sql = "UPDATE contracts SET path = ?, version = NULL, likeness = NULL WHERE id = ?";
        self.run(sql, (text(path)?, id)).map(drop)
    }

    /// Which party to the file's contract the user is.
    pub fn party(&self, file: AttachmentId) -> Result<Option<String>> {
        let sql =
            "SELECT party FROM contracts c JOIN attachments a ON contract = c.id WHERE a.id = ?";
        Ok(self.one(sql, [file], |row| row.get(0))?.flatten())
    }

    pub fn set_party(&self, file: AttachmentId, party: Option<&str>) -> Result<()> {
        self.run(
            "UPDATE contracts SET party = ? WHERE id = ?",
            (party, self.owner_of_work(file)?.1),
        )
        .map(drop)
    }

    /// What names each attached file's contract in a calendar.
    pub fn uids(&self, project: ProjectId) -> Result<Vec<(AttachmentId, String)>> {
        let sql = "SELECT a.id, uid FROM contracts c JOIN attachments a ON contract = c.id WHERE project = ?";
        self.all(sql, [project], |row| row.try_into())
    }

    /// Makes `file` stand for the contract in its session. If another attachment did, and its own
    /// file is gone, `file` takes its place and its cells.
    pub fn stand_for(&self, file: AttachmentId, contract: ContractId) -> Result<()> {
        let row = self.attachment(file)?;
        if row.contract != Some(contract) {
            self.let_go(file)?;
            let sql = "UPDATE attachments SET contract = NULL WHERE session = ? AND contract = ?
                       RETURNING id, path, hash";
            let before = self.one(sql, (row.session, contract), |row| row.try_into())?;
            if let Some::<(AttachmentId, String, Option<String>)>((id, path, hash)) = before {
                self.run(
                    "UPDATE OR REPLACE review_cells SET attachment = ? WHERE attachment = ?",
                    (file, id),
                )?;
                if !Path::new(&path).exists() {
                    self.run(
                        "UPDATE attachments SET hash = ifnull(hash, ?) WHERE id = ?",
                        (hash, file),
                    )?;
                    self.delete_attachment(id)?;
                }
            }
            self.run("UPDATE attachments SET contract = ? WHERE id = ?", (contract, file))?;
        }
        let sql = "DELETE FROM set_aside WHERE session = ? AND contract = ?";
        self.run(sql, (row.session, contract)).map(drop)
    }

    /// Parts a file from its contract, which is set aside if there is work on it.
    pub(crate) fn let_go(&self, file: AttachmentId) -> Result<()> {
        let sql = "SELECT session, contract FROM attachments WHERE id = ? AND contract IS NOT NULL";
        let Some((session, contract)) = self.one(sql, [file], |row| row.try_into())? else {
            return Ok(());
        };
        self.run("UPDATE attachments SET contract = NULL WHERE id = ?", [file])?;
        self.set_aside(session, contract, None)?;
        self.run(&format!("DELETE FROM contracts AS c WHERE id = ? AND {IS_UNHELD}"), [contract])
            .map(drop)
    }

    /// Keeps a contract for the session's work on it, if there is any. `maybe` is a file that may
    /// be its new version.
    pub fn set_aside(
        &self,
        session: SessionId,
        contract: ContractId,
        maybe: Option<AttachmentId>,
    ) -> Result<()> {
        let sql = format!(
            "INSERT OR REPLACE INTO set_aside SELECT ?1, id, ?3 FROM contracts c WHERE id = ?2 AND {HAS_WORK}"
        );
        self.run(&sql, (session, contract, maybe)).map(drop)
    }

    /// Each file that the user has yet to be asked about, with the contract that it may continue.
    pub fn in_doubt(&self, session: SessionId) -> Result<Vec<(AttachmentId, ContractId)>> {
        let sql = "SELECT maybe, max(contract) FROM set_aside WHERE session = ? AND maybe IS NOT NULL GROUP BY maybe";
        self.all(sql, [session], |row| row.try_into())
    }

    pub fn end_doubt(&self, file: AttachmentId) -> Result<()> {
        self.run("UPDATE set_aside SET maybe = NULL WHERE maybe = ?", [file]).map(drop)
    }

    pub(crate) fn delete_unheld_contracts(&self) -> Result<()> {
        self.run(&format!("DELETE FROM contracts AS c WHERE {IS_UNHELD}"), []).map(drop)
    }

    /// Takes over the contracts of another store that a file may be, with their corrections.
    pub fn copy_contracts(
        &self,
        project: ProjectId,
        path: &Path,
        version: &str,
        from: &Db,
    ) -> Result<()> {
        let Some(theirs) = from.find_project(&self.project(project)?.name)? else { return Ok(()) };
        for row in from.contracts_like(theirs, path, version)?.into_iter().rev() {
            let own =
                from.one("SELECT uid, party FROM contracts WHERE id = ?", [row.id], |it| {
                    it.try_into()
                })?;
            let (uid, party): (String, Option<String>) = own.unwrap_or_default();
            let sql =
                "INSERT OR IGNORE INTO contracts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id";
            let likeness = row.likeness.as_ref().map(Json);
            let values =
                (project, uid, text(&row.path)?, &row.version, Json(row.stamp), likeness, party);
            if let Some(copy) = self.one(sql, values, |it| it.get(0))? {
                for correction in from.corrections(row.id)? {
                    self.put_correction(copy, &correction.term, correction.value.as_deref())?;
                }
            }
        }
        Ok(())
    }
}

const IS_UNHELD: &str = "NOT EXISTS (SELECT 1 FROM attachments WHERE contract = c.id)
    AND NOT EXISTS (SELECT 1 FROM set_aside WHERE contract = c.id)";
