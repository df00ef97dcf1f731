use crate::db::{Db, Json, json};
use crate::error::Result;
use crate::id::{SessionId, TurnId};
use crate::record::{Provenance, Snapshot, Turn};

impl Db<'_> {
    /// Leaves out any that is damaged.
    pub fn turns(&self, session: SessionId) -> Result<Vec<(Turn, Provenance)>> {
        Ok(self.turns_or_damaged(session)?.into_iter().flatten().collect())
    }

    /// A turn that cannot be read is given by its id.
    pub fn turns_or_damaged(
        &self,
        session: SessionId,
    ) -> Result<Vec<Result<(Turn, Provenance), TurnId>>> {
        let sql = "SELECT id, turn, provenance FROM turns WHERE session = ? ORDER BY position";
        self.all(sql, [session], |row| {
            let id = TurnId(row.get("id")?);
            Ok(json(row, "turn").ok().zip(json(row, "provenance").ok()).ok_or(id))
        })
    }

    /// `None` for a damaged one too.
    pub fn turn(&self, session: SessionId, id: &TurnId) -> Result<Option<Turn>> {
        let sql = "SELECT turn FROM turns WHERE session = ? AND id = ?";
        Ok(self.one(sql, (session, &id.0), |row| Ok(json(row, "turn").ok()))?.flatten())
    }

    /// Writes a turn over an unfinished one with its id. An answered one is never overwritten.
    pub fn put_turn(&self, session: SessionId, turn: &Turn, provenance: &Provenance) -> Result<()> {
        if self.turn(session, &turn.id)?.is_some_and(|stored| stored.outcome.state.is_answered()) {
            return Ok(());
        }
        self.run(
            "INSERT INTO turns (session, id, turn, provenance) VALUES (?, ?, ?, ?)
             ON CONFLICT (session, id) DO UPDATE SET turn = excluded.turn, provenance = excluded.provenance",
            (session, &turn.id.0, Json(turn), Json(provenance)),
        )?;
        self.run("UPDATE sessions SET revision = revision + 1 WHERE id = ?", [session]).map(drop)
    }

    pub fn mark_replaced(&self, session: SessionId, id: &TurnId) -> Result<()> {
        let sql = "UPDATE turns SET turn = json_set(turn, '$.replaced', json('true'))
                   WHERE session = ? AND id = ? AND json_valid(turn)";
        self.run(sql, (session, &id.0)).map(drop)
    }

    pub fn add_snapshot(
        &self,
        session: SessionId,
        turn: &TurnId,
        snapshot: &Snapshot,
    ) -> Result<()> {
        let sql = "INSERT INTO snapshots (session, turn, snapshot) VALUES (?, ?, ?)";
        self.run(sql, (session, &turn.0, Json(snapshot))).map(drop)
    }

    pub fn snapshots(&self, session: SessionId, turn: &TurnId) -> Result<Vec<Snapshot>> {
        let sql = "SELECT snapshot FROM snapshots WHERE session = ? AND turn = ? ORDER BY position";
        self.all(sql, (session, &turn.0), |row| json(row, "snapshot"))
    }
}
