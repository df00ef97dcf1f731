//! Which cells a run has to ask, and what that costs.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use proviso_context::{Mode, Task};
use proviso_store::record::{CellAnswer, CellState, Cost, Destination, Stance};
use proviso_store::{AttachmentId, Cell, SessionId, SessionRow, TurnId};

use crate::Reviews;
use crate::marks::Kept;
use proviso_answering::Target;
use proviso_answering::{Answering, Form};
use proviso_library::{Freshness, Library};
use proviso_view::error::{Gap, Result};
use proviso_view::{Ask, ReviewRun};

/// Cells to ask: those of a review, of a question about every file, or of missing key terms.
pub struct Batch {
    pub session: SessionId,
    /// Each with the files to ask it of. One that is no column yet can be costed all the same.
    pub questions: Vec<(String, HashSet<AttachmentId>)>,
    pub thorough: bool,
    pub again: bool,
    pub quotes: bool,
    pub budget: Option<u32>,
}

impl Batch {
    pub fn new(session: SessionId, questions: Vec<(String, HashSet<AttachmentId>)>) -> Batch {
        Batch { session, questions, thorough: false, again: false, quotes: false, budget: None }
    }

    pub fn is_empty(&self) -> bool {
        self.questions.iter().all(|(_, files)| files.is_empty())
    }

    pub fn ask(&self, file: AttachmentId, question: &str) -> Ask {
        Ask {
            // The same id for the same cell, so that two runs never ask it at once.
            turn: TurnId(format!("cell {} {question}", file.0)),
            mode: Some(Mode::TurnOnly),
            task: Some(Task::Ask),
            budget: self.budget,
            thorough: self.thorough,
            quotes: self.quotes,
            only: Some(vec![file]),
            ..Ask::new(self.session, question)
        }
    }
}

/// A batch's open cells, row by row, and where their requests go.
pub struct Queue {
    pub cells: Vec<OpenCell>,
    /// As it was when the run began, so that a clear since then wins.
    pub(crate) session: SessionRow,
    pub(crate) target: Target,
    pub(crate) turn: Option<TurnId>,
}

impl Queue {
    /// A cell keeps only its last request. This stored turn gets each one, before it is sent.
    pub fn recorded_under(self, turn: &TurnId) -> Queue {
        Queue { turn: Some(turn.clone()), ..self }
    }
}

pub struct OpenCell {
    /// `None` where the question is no column.
    pub cell: Option<Cell>,
    pub ask: Ask,
    pub(crate) stance: Option<Arc<Stance>>,
}

impl Reviews<'_> {
    /// The requests that `run` would make, and their tokens at most.
    pub fn plan(self, run: &ReviewRun) -> Result<Cost> {
        self.plan_batch(&self.batch(run)?)
    }

    pub fn plan_batch(self, batch: &Batch) -> Result<Cost> {
        Ok(self.cost(&self.queue(batch, Freshness::Content)?, Freshness::Content))
    }

    pub(crate) fn batch(self, run: &ReviewRun) -> Result<Batch> {
        let ReviewRun { session, thorough, again, quotes, budget, .. } = *run;
        let (mut columns, rows) =
            self.0.store.read(|db| Ok((db.review_columns(session)?, db.files(session)?)))?;
        columns.retain(|it| run.columns.as_ref().is_none_or(|wanted| wanted.contains(&it.id)));
        let files = run.attachments.clone().unwrap_or(rows.iter().map(|row| row.id).collect());
        let files = HashSet::from_iter(files);
        let questions = columns.into_iter().map(|column| (column.question, files.clone()));
        Ok(Batch { thorough, again, quotes, budget, ..Batch::new(session, questions.collect()) })
    }

    pub fn queue(self, batch: &Batch, check: Freshness) -> Result<Queue> {
        let (session, mut rows) =
            (self.0.store).read(|db| Ok((db.session(batch.session)?, db.files(batch.session)?)))?;
        let target = Target::of(&self.0.answering, &session, batch.budget)?;
        let target = if batch.quotes { target.without_model() } else { target };
        let destination = target.destination.as_ref();
        if batch.thorough && destination.is_none() {
            return Err(Gap::NoModel.into());
        }
        rows.retain(|row| batch.questions.iter().any(|(_, files)| files.contains(&row.id)));
        if check != Freshness::Ready {
            // A file that has changed opens its cells again.
            Library(&self.0.library).list(&rows, check, &Default::default())?;
        }

        let mut cells = Vec::new();
        self.0.store.read(|db| {
            let columns = db.review_columns(batch.session)?.into_iter();
            let columns: HashMap<_, _> =
                columns.map(|it| (it.question, (it.id, it.stance.map(Arc::new)))).collect();
            for row in &rows {
                for (question, _) in batch.questions.iter().filter(|it| it.1.contains(&row.id)) {
                    let column = columns.get(question);
                    let cell = column.map(|&(column, _)| Cell { attachment: row.id, column });
                    let kept = cell.map_or(Ok(Kept::default()), |cell| self.cell(db, cell))?;
                    let before = kept.answer.as_ref().filter(|_| !batch.again);
                    // What code decides costs nothing, and may follow from other files too.
                    let is_by_code = |it: &&CellAnswer| {
                        it.destination.is_none() && matches!(it.state, CellState::Judged { .. })
                    };
                    let before = before.filter(|it| !is_by_code(it));
                    if kept.is_settled() || before.is_some_and(|it| stands(it, batch, destination))
                    {
                        continue;
                    }
                    let mut ask = batch.ask(row.id, question);
                    ask.thorough |= destination.is_some() && before.is_some_and(|it| it.thorough);
                    let stance = column.and_then(|(_, stance)| stance.clone());
                    cells.push(OpenCell { cell, ask, stance });
                }
            }
            Ok(())
        })?;
        Ok(Queue { cells, session, target, turn: None })
    }

    pub fn cost(self, Queue { cells, target, .. }: &Queue, check: Freshness) -> Cost {
        let cost = |OpenCell { ask, stance, .. }: &OpenCell| {
            let form = if stance.is_some() { Form::Position } else { Form::Cell };
            let requests = if target.is_built_in() { 2 } else { 1 };
            match (ask.thorough, &target.destination) {
                (_, None) => Cost::default(),
                (false, Some(_)) => Cost { requests, tokens: target.budget().tokens },
                // A cell whose file cannot be read fails without a request.
                (true, Some(_)) => {
                    Answering(&self.0.answering).cost(ask, form, check).unwrap_or_default()
                }
            }
        };
        cells.iter().map(cost).fold(Cost::default(), |all, one| all + one)
    }
}

/// Whether an earlier answer is as good as this run would give.
fn stands(answer: &CellAnswer, batch: &Batch, now: Option<&Destination>) -> bool {
    let same_model = now.is_none_or(|now| {
        answer
            .destination
            .as_ref()
            .is_some_and(|then| now.model.is_empty() || then.model == now.model)
    });
    same_model && (answer.thorough || !batch.thorough) && !answer.is_failure()
}
