//! What tables work on: the layers below, and the cells that may not be stored.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use proviso_store::record::{CellAnswer, Snapshot};
use proviso_store::{Cell, ColumnId, SessionId, Store, Table};

pub struct Shared {
    pub library: Arc<proviso_library::Shared>,
    pub answering: Arc<proviso_answering::Shared>,
    pub store: Arc<Store>,
    /// Cells that hold a locked file's text. They last for this run, in memory.
    pub unsaved_cells: Mutex<HashMap<Cell, HeldCell>>,
}

pub struct HeldCell {
    pub session: SessionId,
    /// The hash of the file that was asked.
    pub version: Option<String>,
    pub answer: CellAnswer,
    pub snapshot: Option<Snapshot>,
}

impl Shared {
    pub fn new(answering: Arc<proviso_answering::Shared>) -> Shared {
        let (library, store) = (answering.library.clone(), answering.store.clone());
        Shared { library, answering, store, unsaved_cells: Mutex::default() }
    }

    /// Its cells are then of no version, and so are asked again.
    pub fn outdate(&self, column: ColumnId) {
        for (_, held) in
            self.unsaved_cells.lock().iter_mut().filter(|(cell, _)| cell.column == column)
        {
            held.version = Some(String::new());
        }
    }

    /// Stops a session's work, and drops what this process holds of it.
    pub fn forget(&self, session: SessionId, table: Table) {
        self.answering.forget(session);
        self.unsaved_cells.lock().retain(|_, cell| cell.session != session || table == Table::Keep);
    }
}
