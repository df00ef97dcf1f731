//! What tables work on: the layers below, and the cells that may not be stored.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use proviso_store::record::{CellAnswer, Decision, Snapshot};
use proviso_store::{Cell, Inputs, SessionId, Store, Table};

pub struct Shared {
    pub library: Arc<proviso_library::Shared>,
    pub answering: Arc<proviso_answering::Shared>,
    pub store: Arc<Store>,
    pub(crate) unsaved: Mutex<Unsaved>,
}

/// What holds a locked file's text. It lasts for this run, in memory.
#[derive(Default)]
pub(crate) struct Unsaved {
    pub cells: HashMap<Cell, HeldCell>,
    pub decisions: HashMap<Cell, HeldDecision>,
}

pub(crate) struct HeldCell {
    pub session: SessionId,
    pub inputs: Inputs,
    pub answer: CellAnswer,
    pub snapshot: Option<Snapshot>,
}

pub(crate) struct HeldDecision {
    pub session: SessionId,
    pub inputs: Inputs,
    pub decision: Decision,
}

impl Shared {
    pub fn new(answering: Arc<proviso_answering::Shared>) -> Shared {
        let (library, store) = (answering.library.clone(), answering.store.clone());
        Shared { library, answering, store, unsaved: Mutex::default() }
    }

    /// Stops a session's work, and drops from memory what a clear drops from the disk.
    pub fn forget(&self, session: SessionId, table: Table) {
        self.answering.forget(session);
        if table == Table::Erase {
            let mut unsaved = self.unsaved.lock();
            unsaved.cells.retain(|_, held| held.session != session);
            unsaved.decisions.retain(|_, held| held.session != session || held.decision.is_own());
        }
    }

    /// Whether the cell's answer is of a locked file.
    pub fn is_unsaved(&self, cell: Cell) -> bool {
        self.unsaved.lock().cells.contains_key(&cell)
    }
}
