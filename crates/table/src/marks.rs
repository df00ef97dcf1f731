//! The user's word on a cell: that it is right, or what it should say.

use proviso_store::record::CellAnswer;
use proviso_store::{Cell, Db, MarkRow};

use crate::Reviews;
use proviso_view::error::{Field, Result, filled};
use proviso_view::{CellEdit, Mark};

/// All that is kept of a cell.
#[derive(Default)]
pub struct Kept {
    pub answer: Option<CellAnswer>,
    pub mark: Option<MarkRow>,
}

impl Kept {
    /// No run asks it, or writes over it.
    pub(crate) fn is_settled(&self) -> bool {
        self.mark.as_ref().is_some_and(|mark| !mark.outdated)
    }
}

impl Reviews<'_> {
    /// Gives the cell's mark as it then is.
    pub fn edit(self, cell: Cell, edit: &CellEdit) -> Result<Option<Mark>> {
        let store = &self.0.store;
        let before = store.read(|db| db.mark(cell))?.and_then(|mark| mark.correction);
        let correction = match edit {
            CellEdit::Correct(typed) => Some(filled(typed, Field::Correction)?),
            CellEdit::Review | CellEdit::Undo => before.as_deref(),
        };
        match edit {
            CellEdit::Undo if correction.is_some() => store.erase(|db| db.delete_mark(cell))?,
            CellEdit::Undo => store.write(|db| db.delete_mark(cell))?,
            _ => store.write(|db| db.put_mark(cell, correction))?,
        }
        Ok(store.read(|db| self.cell(db, cell))?.mark.map(Mark::from))
    }

    pub fn cell(self, db: &Db, cell: Cell) -> proviso_store::Result<Kept> {
        let answer = match self.0.unsaved_cells.lock().get(&cell) {
            Some(held) if held.version == db.attachment(cell.attachment)?.hash => {
                Some(held.answer.clone())
            }
            _ => db.cell_answer(cell)?,
        };
        // A locked file's answer is gone after a restart, and with it what was accepted.
        let applies =
            |mark: &MarkRow| answer.is_some() || mark.correction.is_some() || mark.outdated;
        Ok(Kept { mark: db.mark(cell)?.filter(applies), answer })
    }
}
