//! What the user wrote or chose by hand: counting it, joining it, and the one way to erase it in
//! bulk short of deleting its session.

use serde::Deserialize;
use specta::Type;

use crate::db::Db;
use crate::error::{Error, Result, Thing};
use crate::id::{AttachmentId, ColumnId, ContractId, SessionId};

/// Whether the session `?1` has work on the contract `c`.
pub(crate) const HAS_WORK: &str = "(
    EXISTS (SELECT 1 FROM corrections WHERE contract = c.id)
    OR EXISTS (SELECT 1 FROM annotations WHERE contract = c.id AND session = ?1)
    OR EXISTS (SELECT 1 FROM marks WHERE contract = c.id AND session = ?1)
    OR EXISTS (SELECT 1 FROM decisions WHERE contract = c.id AND session = ?1)
    OR EXISTS (SELECT 1 FROM dismissals WHERE contract = c.id AND session = ?1))";

/// Whether the user has been told what would go, and has agreed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Consent {
    NotAsked,
    Given,
}

#[derive(Clone, Copy)]
pub enum WorkOn<'a> {
    Files(&'a [AttachmentId]),
    Columns(&'a [ColumnId]),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct WorkCount {
    /// Highlights, with or without a comment.
    pub comments: usize,
    pub corrected_terms: usize,
    /// Cells that were reviewed or corrected.
    pub marks: usize,
    /// Wording, verdicts and accepted suggestions on findings, and dismissed slips.
    pub decisions: usize,
}

impl Db<'_> {
    /// Without consent it fails if there is any, so that the transaction erases nothing.
    pub fn erase_work(&self, on: WorkOn, consent: Consent) -> Result<()> {
        let mut gone = WorkCount::default();
        match on {
            WorkOn::Columns(columns) => {
                for column in columns {
                    gone.marks +=
                        self.run("DELETE FROM marks WHERE review_column = ?", [column])?;
                    gone.decisions +=
                        self.run("DELETE FROM decisions WHERE review_column = ?", [column])?;
                }
            }
            WorkOn::Files(files) => {
                for &file in files {
                    let Ok(own) = self.owner_of_work(file) else { continue };
                    let delete = |table| {
                        self.run(
                            &format!("DELETE FROM {table} WHERE session = ? AND contract = ?"),
                            own,
                        )
                    };
                    gone.comments += delete("annotations")?;
                    gone.marks += delete("marks")?;
                    gone.decisions += delete("decisions")? + delete("dismissals")?;
                    // Corrections serve every session of the project, and go with the last.
                    let sql = "DELETE FROM corrections WHERE contract = ?2
                        AND NOT EXISTS (SELECT 1 FROM attachments WHERE contract = ?2 AND session != ?1)
                        AND NOT EXISTS (SELECT 1 FROM set_aside WHERE contract = ?2 AND session != ?1)";
                    gone.corrected_terms += self.run(sql, own)?;
                }
            }
        }
        let is_agreed = consent == Consent::Given || gone == WorkCount::default();
        if is_agreed { Ok(()) } else { Err(Error::WouldErase(gone)) }
    }

    pub fn count_work(&self, session: SessionId, contract: ContractId) -> Result<WorkCount> {
        let count = |table| -> Result<usize> {
            let sql = format!("SELECT count(*) FROM {table} WHERE session = ? AND contract = ?");
            Ok(self.one::<u32>(&sql, (session, contract), |row| row.get(0))?.unwrap_or(0) as usize)
        };
        Ok(WorkCount {
            comments: count("annotations")?,
            corrected_terms: self.corrections(contract)?.len(),
            marks: count("marks")?,
            decisions: count("decisions")? + count("dismissals")?,
        })
    }

    /// Makes two contracts one, with all the work on both. It changes nothing if some would be lost.
    pub fn merge_contracts(&self, from: ContractId, into: ContractId) -> Result<()> {
        let clashes = "
            SELECT 1 FROM corrections a JOIN corrections b USING (term)
                WHERE a.contract = ?1 AND b.contract = ?2 AND a.value IS NOT b.value
            UNION SELECT 1 FROM marks a JOIN marks b USING (review_column)
                WHERE a.contract = ?1 AND b.contract = ?2 AND a.correction != b.correction
            UNION SELECT 1 FROM decisions a JOIN decisions b USING (review_column)
                WHERE a.contract = ?1 AND b.contract = ?2 AND a.is_own AND b.is_own";
        if self.one(clashes, (from, into), |_| Ok(()))?.is_some() {
            return Err(Error::WorkClashes);
        }
        // Of two rows on one thing, the hand-written one stays.
        for (table, is_written) in [
            ("annotations", "true"),
            ("corrections", "true"),
            ("dismissals", "true"),
            ("marks", "correction IS NOT NULL"),
            ("decisions", "is_own"),
        ] {
            let moved = format!("{table} SET contract = ?2 WHERE contract = ?1");
            self.run(&format!("UPDATE OR REPLACE {moved} AND {is_written}"), (from, into))?;
            self.run(&format!("UPDATE OR IGNORE {moved}"), (from, into))?;
            self.run(&format!("DELETE FROM {table} WHERE contract = ?"), [from])?;
        }
        for table in ["attachments", "set_aside"] {
            self.run(
                &format!("UPDATE OR IGNORE {table} SET contract = ?2 WHERE contract = ?1"),
                (from, into),
            )?;
        }
        self.run("DELETE FROM contracts WHERE id = ?", [from]).map(drop)
    }

    /// What work on a file is kept under. A file that has not been read has no contract yet.
    pub(crate) fn owner_of_work(&self, file: AttachmentId) -> Result<(SessionId, ContractId)> {
        let sql = "SELECT session, contract FROM attachments WHERE id = ? AND contract IS NOT NULL";
        self.one(sql, [file], |row| row.try_into())?.ok_or(Error::Gone(Thing::Attachment))
    }
}
