//! The user's word on a cell: that it is right, what it should say, or what to do about a finding.

use crate::decision::{apply, described, point};
use crate::shared::HeldDecision;
use proviso_store::record::{CellAnswer, Decision};
use proviso_store::{Cell, Db, DecisionRow, Error as StoreError, MarkRow, Thing};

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

    /// Changes what the user has decided on a finding. The result is about the finding as it is now.
    pub fn decide(self, cell: Cell, change: impl FnOnce(&mut Decision)) -> Result<()> {
        Ok(self.0.store.write(|db| {
            let (mut finding, inputs) = (self.answer(db, cell)?)
                .zip(db.inputs(cell)?)
                .ok_or(StoreError::Gone(Thing::Finding))?;
            let (file, stance) = (db.file(cell.attachment)?, db.stance(cell.column)?);
            // Only what still holds is carried on, with the user's own wording.
            let shown = self.cell(db, cell)?.answer.unwrap_or_else(|| finding.clone());
            let mut decision = self.decision(db, cell)?.map(|row| row.decision).unwrap_or_default();
            decision.verdict = decision.verdict.filter(|_| shown.own_verdict);
            decision.suggestion = decision.suggestion.and(shown.suggestion);
            change(&mut decision);
            point(&mut finding, &decision, file.hash.as_deref());
            decision.about = described(&finding, stance.as_ref());
            if !self.0.is_unsaved(cell) {
                return db.put_decision(cell, &decision);
            }
            let held = HeldDecision { session: file.session, inputs, decision };
            self.0.unsaved.lock().decisions.insert(cell, held);
            Ok(())
        })?)
    }

    /// As Proviso made it, from the cell's inputs as they are now.
    pub(crate) fn answer(self, db: &Db, cell: Cell) -> proviso_store::Result<Option<CellAnswer>> {
        match self.0.unsaved.lock().cells.get(&cell) {
            Some(held) if db.inputs(cell)?.as_ref() == Some(&held.inputs) => {
                Ok(Some(held.answer.clone()))
            }
            _ => db.cell_answer(cell),
        }
    }

    pub(crate) fn decision(
        self,
        db: &Db,
        cell: Cell,
    ) -> proviso_store::Result<Option<DecisionRow>> {
        match self.0.unsaved.lock().decisions.get(&cell) {
            Some(HeldDecision { decision, inputs, .. }) => {
                let outdated = db.inputs(cell)?.as_ref() != Some(inputs);
                Ok(Some(DecisionRow { decision: decision.clone(), outdated }))
            }
            None => db.decision(cell),
        }
    }

    /// With the user's decision laid over its answer.
    pub fn cell(self, db: &Db, cell: Cell) -> proviso_store::Result<Kept> {
        let mut answer = self.answer(db, cell)?;
        if let Some(finding) = answer.as_mut().filter(|it| !it.is_failure())
            && let Some(row) = self.decision(db, cell)?
        {
            point(finding, &row.decision, db.file(cell.attachment)?.hash.as_deref());
            apply(finding, &row, db.stance(cell.column)?.as_ref());
        }
        // A locked file's answer is gone after a restart, and with it what was accepted.
        let applies =
            |mark: &MarkRow| answer.is_some() || mark.correction.is_some() || mark.outdated;
        Ok(Kept { mark: db.mark(cell)?.filter(applies), answer })
    }
}
