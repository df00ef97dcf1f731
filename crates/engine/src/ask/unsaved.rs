//! Turns and requests that hold a locked file's text. They last for this run, in memory.

use std::collections::HashMap;

use parking_lot::Mutex;

use crate::view::{SessionId, Snapshot, Turn, TurnId};

/// Keyed by epoch too, so that a clear from another process hides them.
#[derive(Default)]
pub(crate) struct Unsaved(Mutex<HashMap<(SessionId, u32, TurnId), Held>>);

#[derive(Default)]
struct Held {
    turn: Option<Turn>,
    snapshots: Vec<Snapshot>,
}

impl Unsaved {
    pub(super) fn put_turn(&self, session: SessionId, epoch: u32, turn: &Turn) {
        self.0.lock().entry((session, epoch, turn.id.clone())).or_default().turn =
            Some(turn.clone());
    }

    pub(super) fn add_snapshot(
        &self,
        session: SessionId,
        epoch: u32,
        turn: &TurnId,
        snapshot: Snapshot,
    ) {
        self.0.lock().entry((session, epoch, turn.clone())).or_default().snapshots.push(snapshot);
    }

    /// The stored turn with its locked text back in it, if this run still has that.
    pub fn fill_in(&self, session: SessionId, epoch: u32, stored: Turn) -> Turn {
        let held = self
            .0
            .lock()
            .get(&(session, epoch, stored.id.clone()))
            .and_then(|held| held.turn.clone());
        Turn { replaced: stored.replaced, ..held.unwrap_or(stored) }
    }

    pub fn snapshots(&self, session: SessionId, epoch: u32, turn: &TurnId) -> Vec<Snapshot> {
        self.0
            .lock()
            .get(&(session, epoch, turn.clone()))
            .map(|held| held.snapshots.clone())
            .unwrap_or_default()
    }

    pub fn forget(&self, session: SessionId) {
        self.0.lock().retain(|(held, ..), _| *held != session);
    }
}
