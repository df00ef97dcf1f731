//! Slips that the user has said are none. Each is kept as a digest of the words that name it.

use std::collections::HashSet;

use crate::db::{Db, digest};
use crate::error::Result;
use crate::id::AttachmentId;

pub struct Dismissed(HashSet<String>);

impl Dismissed {
    pub fn has(&self, slip: &str) -> bool {
        self.0.contains(&digest(slip))
    }
}

impl Db<'_> {
    /// `slip` must name it in the next version too, so it holds words and no offset.
    pub fn set_dismissed(&self, file: AttachmentId, slip: &str, is_dismissed: bool) -> Result<()> {
        let (session, contract) = self.owner_of_work(file)?;
        let sql = match is_dismissed {
            true => "INSERT OR IGNORE INTO dismissals VALUES (?, ?, ?)",
            false => "DELETE FROM dismissals WHERE session = ? AND contract = ? AND slip = ?",
        };
        self.run(sql, (session, contract, digest(slip))).map(drop)
    }

    pub fn dismissed(&self, file: AttachmentId) -> Result<Dismissed> {
        let sql = "SELECT slip FROM dismissals JOIN attachments a USING (session, contract) WHERE a.id = ?";
        Ok(Dismissed(self.all(sql, [file], |row| row.get(0))?.into_iter().collect()))
    }
}
