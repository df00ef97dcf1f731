use rusqlite::Row;

use crate::db::Db;
use crate::error::Result;
use crate::id::{AttachmentId, ProjectId};

/// What the user says a key term of a file is.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CorrectionRow {
    pub path: String,
    pub term: String,
    /// As typed. `None` says that the contract has no such term.
    pub value: Option<String>,
}

fn correction(row: &Row) -> rusqlite::Result<CorrectionRow> {
    Ok(CorrectionRow { path: row.get("path")?, term: row.get("term")?, value: row.get("value")? })
}

impl Db<'_> {
    pub fn correct(&self, id: AttachmentId, term: &str, value: Option<&str>) -> Result<()> {
        let (project, path) = self.corrected_file(id)?;
        self.put_correction(
            project,
            &CorrectionRow { path, term: term.into(), value: value.map(Into::into) },
        )
    }

    pub fn undo_correction(&self, id: AttachmentId, term: &str) -> Result<()> {
        let (project, path) = self.corrected_file(id)?;
        let sql = "DELETE FROM corrections WHERE project = ? AND path = ? AND term = ?";
        self.run(sql, (project, path, term)).map(drop)
    }

    fn corrected_file(&self, id: AttachmentId) -> Result<(ProjectId, String)> {
        let attachment = self.attachment(id)?;
        Ok((
            self.session(attachment.session)?.project,
            attachment.path.to_string_lossy().into_owned(),
        ))
    }

    pub fn put_correction(&self, project: ProjectId, row: &CorrectionRow) -> Result<()> {
        let sql =
            "INSERT OR REPLACE INTO corrections (project, path, term, value) VALUES (?, ?, ?, ?)";
        self.run(sql, (project, &row.path, &row.term, &row.value)).map(drop)
    }

    pub fn corrections(&self, project: ProjectId) -> Result<Vec<CorrectionRow>> {
        self.all("SELECT * FROM corrections WHERE project = ?", [project], correction)
    }

    /// Each correction, once for every attachment of its file.
    pub fn attached_corrections(
        &self,
        project: ProjectId,
    ) -> Result<Vec<(AttachmentId, CorrectionRow)>> {
        let sql = "SELECT a.id, c.* FROM corrections c JOIN attachments a USING (path) WHERE c.project = ?";
        self.all(sql, [project], |row| Ok((row.get("id")?, correction(row)?)))
    }
}
