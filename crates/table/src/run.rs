//! Asks a table's open cells, a few at a time.

use std::sync::Arc;

use proviso_library::Library;
use proviso_store::record::{
    CellAnswer, CellState, Citation, Code, Cost, Failure, Notice, TurnState,
};
use proviso_store::{Cell, ColumnId, Db, SessionRow, TurnId};
use tokio::task::{JoinSet, block_in_place};

use crate::position::{Checking, Drafts};
use crate::queue::{Batch, OpenCell, Queue};
use crate::shared::HeldCell;
use crate::{Reviews, cell};
use proviso_answering::{Answering, Form, Scope};
use proviso_answering::{Claim, Job};
use proviso_library::Freshness;
use proviso_view::error::{Error, Result};
use proviso_view::{Ask, ReviewProgress, ReviewRun};

const AT_ONCE: usize = 4;
/// A model on this computer answers one request after another, so more would only wait.
const AT_ONCE_LOCALLY: usize = 2;

/// Faults of the endpoint, not of one request. After a few in a row, the cells that remain fail
/// with the same cause unasked, rather than each waiting out its retries.
const FAULTS_OF_ALL: [Code; 10] = {
    use Code::*;
    [Address, Dns, Refused, Unreachable, Tls, Proxy, NoApi, Key, Model, Quota]
};
const MOST_IN_A_ROW: usize = 4;

/// `None` when the cell is no longer this run's to answer.
type Asked = Result<Option<(CellAnswer, Cost)>>;

impl Reviews<'_> {
    /// A cell that fails says so itself. `Err` means that the run was stopped, or could not go on.
    pub async fn run(self, run: ReviewRun, on: impl FnMut(ReviewProgress) + Send) -> Result<()> {
        let claim = self.0.answering.work.claim(run.session, Job::Review)?;
        let queue = block_in_place(|| self.queue(&self.batch(&run)?, Freshness::Content))?;
        self.run_queue(queue, &claim, on).await
    }

    /// Adds those of the batch's questions that are no columns yet, and gives the column of each.
    pub fn add_columns(self, batch: &Batch, session: &SessionRow) -> Result<Vec<ColumnId>> {
        Ok(self.0.store.write(|db| {
            db.check_epoch(session.id, session.epoch)?;
            let columns = db.review_columns(session.id)?;
            let ids = batch.questions.iter().map(|(question, _)| {
                let known = columns.iter().find(|column| column.question == *question);
                known.map_or_else(|| db.append_review_column(session.id, question), |it| Ok(it.id))
            });
            ids.collect()
        })?)
    }

    pub async fn run_queue(
        self,
        queue: Queue,
        claim: &Claim,
        mut on: impl FnMut(ReviewProgress) + Send,
    ) -> Result<()> {
        let mut in_flight = JoinSet::new();
        let asking = self.ask_cells(queue, claim, &mut in_flight, &mut on);
        let asked = claim.run_until_cancelled(asking).await;
        // A cell that is being stored cannot be dropped, and must not land after the run has ended.
        in_flight.shutdown().await;
        asked.unwrap_or(Err(Error::Stopped))
    }

    async fn ask_cells(
        self,
        Queue { cells, session, target, turn }: Queue,
        claim: &Claim,
        in_flight: &mut JoinSet<(Cell, Asked)>,
        on: &mut (impl FnMut(ReviewProgress) + Send),
    ) -> Result<()> {
        let cells: Vec<_> = cells.into_iter().filter_map(|open| Some((open.cell?, open))).collect();
        on(ReviewProgress::Queued { cells: cells.iter().map(|(cell, _)| *cell).collect() });

        let at_once = match &target.destination {
            _ if target.is_built_in() => 1,
            Some(to) if !to.local => AT_ONCE,
            _ => AT_ONCE_LOCALLY,
        };
        let drafts = Arc::new(Drafts::default());
        let (mut done, total) = (0, cells.len() as u32);
        let (mut cells, mut faults) = (cells.into_iter(), Vec::<Failure>::new());
        loop {
            while in_flight.len() < at_once
                && let Some((cell, open)) = cells.next()
            {
                // While answers are ready this loop never waits, and so would not notice a stop.
                if claim.is_cancelled() {
                    return Err(Error::Stopped);
                }
                let (shared, given_up) = (self.0.clone(), faults.get(MOST_IN_A_ROW - 1).cloned());
                on(ReviewProgress::Asking { cell });
                let (session, turn, drafts) = (session.clone(), turn.clone(), drafts.clone());
                in_flight.spawn(async move {
                    (
                        cell,
                        Reviews(&shared)
                            .ask_cell(cell, open, &session, &drafts, turn, given_up)
                            .await,
                    )
                });
            }
            let Some(joined) = in_flight.join_next().await else { return Ok(()) };
            let (cell, answer) = joined.map_err(|_| Error::Internal)?;
            done += 1;
            let Some((answer, cost)) = answer? else { continue };
            match &answer.state {
                CellState::Failed { failure } if FAULTS_OF_ALL.contains(&failure.code) => {
                    faults.push(failure.clone())
                }
                _ => faults.clear(),
            }
            let answer = Box::new(answer.into());
            on(ReviewProgress::Answered { cell, answer, cost, done, total });
        }
    }

    /// Unlike a chat, a cell has nothing to say without its file.
    fn scope(self, ask: &Ask, form: Form, claim: &Claim) -> Result<Scope> {
        let scope = Answering(&self.0.answering).resolve(ask, form, claim)?;
        match scope.notices.first() {
            Some(Notice::FileUnavailable { failure, .. }) => Err(Error::Again(failure.clone())),
            _ => Ok(scope),
        }
    }

    /// Asks a cell and keeps its answer.
    async fn ask_cell(
        self,
        cell: Cell,
        OpenCell { mut ask, stance, .. }: OpenCell,
        row @ &SessionRow { id: session, epoch, .. }: &SessionRow,
        drafts: &Drafts,
        turn: Option<TurnId>,
        given_up: Option<Failure>,
    ) -> Asked {
        let (question, thorough) = (ask.question.clone(), ask.thorough);
        let inputs = |db: &Db| db.check_epoch(session, epoch).and_then(|()| db.inputs(cell));
        let Some(inputs) = block_in_place(|| self.0.store.read(inputs))? else { return Ok(None) };
        let asking = async {
            let checking = stance.as_deref().map(|stance| {
                block_in_place(|| {
                    let amended = drafts.get(self.0, row, cell.attachment)?;
                    Checking::new(self.0, cell.attachment, &question, stance, amended)
                })
            });
            let checking = checking.transpose()?;
            if let Some(checking) = &checking {
                if let Some(answer) = checking.by_code() {
                    return Ok((answer, None, Cost::default(), checking.open.document().locked));
                }
                (ask.question, ask.only) = (checking.statement(), Some(checking.files()));
            }
            given_up.map_or(Ok(()), |failure| Err(Error::Again(failure)))?;
            let claim = self.0.answering.work.claim(session, Job::Turn(ask.turn.clone()))?;
            let form = checking.as_ref().map_or(Form::Cell, Checking::form);
            let scope = block_in_place(|| self.scope(&ask, form, &claim))?;
            if scope.session.epoch != epoch {
                return Err(Error::Cleared);
            }
            let (outcome, snapshot) =
                Answering(&self.0.answering).aside(&scope, claim, turn).await?;
            if outcome.state == TurnState::Stopped {
                return Err(Error::Stopped);
            }
            let cost = outcome.cost;
            let answer = match &checking {
                Some(checking) => checking.by_model(outcome, scope.nearest_clauses(), thorough),
                None => cell::from_outcome(&question, outcome, thorough),
            };
            Ok((answer, snapshot, cost, scope.has_locked()))
        };
        let (answer, snapshot, cost, is_locked) = match asking.await {
            Ok(answered) => answered,
            Err(Error::AlreadyAsking) => return Ok(None),
            Err(error @ (Error::Stopped | Error::Cleared)) => return Err(error),
            Err(error) => {
                (CellAnswer::failed(error.failure(), thorough), None, Cost::default(), false)
            }
        };
        let held = HeldCell { session, inputs, answer, snapshot };
        let kept = block_in_place(|| {
            self.find_chosen_clause(cell)?;
            self.keep(cell, held, epoch, is_locked)
        })?;
        Ok(kept.map(|answer| (answer, cost)))
    }

    /// Gives the answer as the user is to see it. `None` if the user has settled the cell meanwhile.
    fn keep(
        self,
        cell: Cell,
        held: HeldCell,
        epoch: u32,
        is_locked: bool,
    ) -> Result<Option<CellAnswer>> {
        Ok(self.0.store.write(|db| {
            db.check_epoch(held.session, epoch)?;
            let before = self.cell(db, cell)?;
            if before.is_settled() {
                return Ok(None);
            }
            // A failure is reported, and never takes the place of a result.
            if held.answer.is_failure() && before.answer.is_some_and(|it| !it.is_failure()) {
                return Ok(Some(held.answer));
            }
            db.outdate_mark(cell)?;
            if is_locked {
                self.0.unsaved.lock().cells.insert(cell, held);
            } else {
                self.0.unsaved.lock().cells.remove(&cell);
                db.put_cell(cell, &held.inputs, &held.answer, held.snapshot.as_ref())?;
            }
            Ok(self.cell(db, cell)?.answer)
        })?)
    }

    /// Finds the clause that the user pointed a finding at in the file as it is now, by its words.
    fn find_chosen_clause(self, cell: Cell) -> Result<()> {
        let decision = self.0.store.read(|db| db.decision(cell))?;
        let Some(clause) = decision.and_then(|row| row.decision.clause) else { return Ok(()) };
        let Ok(open) = Library(&self.0.library).open(cell.attachment, Freshness::Stamp, None)
        else {
            return Ok(());
        };
        let Some(place) = open.place_of_citation(&clause) else { return Ok(()) };
        let clause = Citation { found: Some(open.found(&clause.quote, &place)), ..clause };
        Ok(self.0.store.write(|db| db.move_chosen_clause(cell, &clause))?)
    }
}
