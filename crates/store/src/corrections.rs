use rusqlite::Row;

use crate::db::Db;
use crate::error::Result;
use crate::id::{AttachmentId, ContractId, ProjectId};

/// What the user says a key term of a contract is. All sessions of its project share it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CorrectionRow {
    pub term: String,
    /// As typed. `None` says that the contract has no such term.
    pub value: Option<String>,
}

fn correction(row: &Row) -> rusqlite::Result<CorrectionRow> {
    Ok(CorrectionRow { term: row.get("term")?, value: row.get("value")? })
}

impl Db<'_> {
    pub fn correct(&self, id: AttachmentId, term: &str, value: Option<&str>) -> Result<()> {
        self.put_correction(self.owner_of_work(id)?.1, term, value)
    }

    pub fn undo_correction(&self, id: AttachmentId, term: &str) -> Result<()> {
        let sql = "DELETE FROM corrections WHERE contract = ? AND term = ?";
        self.run(sql, (self.owner_of_work(id)?.1, term)).map(drop)
    }

    pub(crate) fn put_correction(
        &self,
        contract: ContractId,
        term: &str,
        value: Option<&str>,
    ) -> Result<()> {
        self.run("INSERT OR REPLACE INTO corrections VALUES (?, ?, ?)", (contract, term, value))
            .map(drop)
    }

    pub(crate) fn corrections(&self, contract: ContractId) -> Result<Vec<CorrectionRow>> {
        self.all("SELECT * FROM corrections WHERE contract = ?", [contract], correction)
    }

    /// Each correction, once for every attachment of its contract.
    pub fn attached_corrections(
        &self,
        project: ProjectId,
    ) -> Result<Vec<(AttachmentId, CorrectionRow)>> {
        let sql = "SELECT a.id, term, value FROM corrections JOIN attachments a USING (contract)
                   JOIN contracts c ON c.id = contract WHERE project = ?";
        self.all(sql, [project], |row| Ok((row.get("id")?, correction(row)?)))
    }
}
