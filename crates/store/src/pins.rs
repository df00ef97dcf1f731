use proviso_context::Time;

use crate::db::{Db, Json, json, now};
use crate::error::{Error, Result, Thing};
use crate::id::{PinId, SessionId};
use crate::record::PinOrigin;

pub struct PinRow {
    pub id: PinId,
    pub text: String,
    pub origin: PinOrigin,
    pub at: Time,
}

impl Db<'_> {
    pub fn add_pin(&self, session: SessionId, text: &str, origin: &PinOrigin) -> Result<PinId> {
        self.session(session)?;
        self.insert(
            "INSERT INTO pins (session, text, origin, at) VALUES (?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET origin = excluded.origin RETURNING id",
            (session, text, Json(origin), now()),
        )
    }

    pub fn pins(&self, session: SessionId) -> Result<Vec<PinRow>> {
        self.all("SELECT * FROM pins WHERE session = ? ORDER BY id", [session], |row| {
            Ok(PinRow {
                id: row.get("id")?,
                text: row.get("text")?,
                origin: json(row, "origin")?,
                at: row.get("at")?,
            })
        })
    }

    pub fn session_of_pin(&self, id: PinId) -> Result<SessionId> {
        self.one("SELECT session FROM pins WHERE id = ?", [id], |row| row.get(0))?
            .ok_or(Error::Gone(Thing::Pin))
    }

    pub fn edit_pin(&self, id: PinId, text: &str, origin: &PinOrigin) -> Result<()> {
        let sql = "UPDATE OR REPLACE pins SET text = ?, origin = ?, at = ?, annotation = NULL
                   WHERE id = ?";
        self.run(sql, (text, Json(origin), now(), id)).map(drop)
    }

    pub fn delete_pin(&self, id: PinId) -> Result<()> {
        self.run("DELETE FROM pins WHERE id = ?", [id]).map(drop)
    }
}
