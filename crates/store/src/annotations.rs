use rusqlite::Row;

use crate::db::{Db, Json, json};
use crate::error::{Error, Result, Thing};
use crate::id::{AnnotationId, AttachmentId, PinId, SessionId};
use crate::record::{Anchor, PinOrigin};

#[derive(Debug, Clone)]
pub struct AnnotationRow {
    pub id: AnnotationId,
    pub attachment: AttachmentId,
    pub anchor: Anchor,
    pub comment: String,
    pub pin: Option<PinId>,
}

const SELECT: &str = "SELECT n.*, a.id AS attachment, p.id AS pin FROM annotations n
    JOIN attachments a USING (session, contract) LEFT JOIN pins p ON p.annotation = n.id";

fn annotation(row: &Row) -> rusqlite::Result<AnnotationRow> {
    Ok(AnnotationRow {
        id: row.get("id")?,
        attachment: row.get("attachment")?,
        anchor: json(row, "anchor")?,
        comment: row.get("comment")?,
        pin: row.get("pin")?,
    })
}

impl Db<'_> {
    pub fn add_annotation(&self, file: AttachmentId, anchor: &Anchor) -> Result<AnnotationId> {
        let (session, contract) = self.owner_of_work(file)?;
        self.insert(
            "INSERT INTO annotations (session, contract, anchor, comment) VALUES (?, ?, ?, '') RETURNING id",
            (session, contract, Json(anchor)),
        )
    }

    pub fn annotation(&self, id: AnnotationId) -> Result<AnnotationRow> {
        self.one(&format!("{SELECT} WHERE n.id = ?"), [id], annotation)?
            .ok_or(Error::Gone(Thing::Annotation))
    }

    pub fn annotations(&self, file: AttachmentId) -> Result<Vec<AnnotationRow>> {
        self.all(&format!("{SELECT} WHERE a.id = ? ORDER BY n.id"), [file], annotation)
    }

    pub fn annotated_files(&self, session: SessionId) -> Result<Vec<AttachmentId>> {
        let sql =
            "SELECT DISTINCT a.id FROM annotations JOIN attachments a USING (session, contract)
                   WHERE session = ? ORDER BY a.id";
        self.all(sql, [session], |row| row.get(0))
    }

    pub fn set_comment(&self, id: AnnotationId, comment: &str) -> Result<()> {
        self.run("UPDATE annotations SET comment = ? WHERE id = ?", (comment, id)).map(drop)
    }

    /// In place of the pin that it has.
    pub fn pin_annotation(
        &self,
        id: AnnotationId,
        text: &str,
        origin: &PinOrigin,
    ) -> Result<PinId> {
        let row = self.annotation(id)?;
        row.pin.map(|pin| self.delete_pin(pin)).transpose()?;
        let pin = self.add_pin(self.attachment(row.attachment)?.session, text, origin)?;
        self.run("UPDATE pins SET annotation = ? WHERE id = ?", (id, pin))?;
        Ok(pin)
    }

    pub fn delete_annotation(&self, id: AnnotationId) -> Result<()> {
        self.annotation(id)?;
        self.run("DELETE FROM annotations WHERE id = ?", [id]).map(drop)
    }
}
