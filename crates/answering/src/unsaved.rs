//! Turns and requests that hold a locked file's text. They last for this run, in memory.

use std::collections::HashMap;

use parking_lot::Mutex;
use proviso_store::record::{Snapshot, Turn};
use proviso_store::{SessionId, SessionRow, TurnId};

#[derive(Default)]
pub struct Unsaved {
    /// Keyed by epoch too, so that a clear from another process hides them.
    turns: Mutex<HashMap<(SessionId, u32, TurnId), HeldTurn>>,
}

#[derive(Default)]
pub(crate) struct HeldTurn {
    pub turn: Option<Turn>,
    pub snapshots: Vec<Snapshot>,
}

impl Unsaved {
    pub(crate) fn hold(
        &self,
        session: &SessionRow,
        turn: &TurnId,
        put: impl FnOnce(&mut HeldTurn),
    ) {
        put(self.turns.lock().entry((session.id, session.epoch, turn.clone())).or_default());
    }

    /// The stored turn with its locked text back in it, if this run still has that.
    pub fn fill_in(&self, session: &SessionRow, stored: Turn) -> Turn {
        let key = (session.id, session.epoch, stored.id.clone());
        let held = self.turns.lock().get(&key).and_then(|held| held.turn.clone());
        Turn { replaced: stored.replaced, ..held.unwrap_or(stored) }
    }

    pub fn snapshots(&self, session: &SessionRow, turn: &TurnId) -> Vec<Snapshot> {
        let key = (session.id, session.epoch, turn.clone());
        self.turns.lock().get(&key).map(|held| held.snapshots.clone()).unwrap_or_default()
    }

    pub fn forget(&self, session: SessionId) {
        self.turns.lock().retain(|(held, ..), _| *held != session);
    }
}
