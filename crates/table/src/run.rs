//! Asks a table's open cells, a few at a time.

use proviso_store::record::{CellAnswer, CellState, Code, Cost, Failure, Notice, TurnState};
use proviso_store::{Cell, ColumnId, SessionRow, TurnId};
use tokio::task::{JoinSet, block_in_place};

use crate::decision::{carry_over, is_decided};
use crate::position::Checking;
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
        let asking = self.ask_cells(queue, &mut in_flight, &mut on);
        let asked = claim.run_until_cancelled(asking).await;
        // A cell that is being stored cannot be dropped, and must not land after the run has ended.
        in_flight.shutdown().await;
        asked.unwrap_or(Err(Error::Stopped))
    }

    async fn ask_cells(
        self,
        Queue { cells, session, target, turn }: Queue,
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
        let (mut done, total) = (0, cells.len() as u32);
        let (mut cells, mut faults) = (cells.into_iter(), Vec::<Failure>::new());
        loop {
            while in_flight.len() < at_once
                && let Some((cell, open)) = cells.next()
            {
                let (shared, given_up) = (self.0.clone(), faults.get(MOST_IN_A_ROW - 1).cloned());
                on(ReviewProgress::Asking { cell });
                let (session, turn) = (session.clone(), turn.clone());
                in_flight.spawn(async move {
                    (cell, Reviews(&shared).ask_cell(cell, open, &session, turn, given_up).await)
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
        &SessionRow { id: session, project, epoch, .. }: &SessionRow,
        turn: Option<TurnId>,
        given_up: Option<Failure>,
    ) -> Asked {
        let (question, thorough) = (ask.question.clone(), ask.thorough);
        let asking = async {
            let checking = stance.as_deref().map(|stance| {
                block_in_place(|| Checking::new(self.0, cell.attachment, &question, stance))
            });
            let checking = checking.transpose()?;
            if let Some(checking) = &checking {
                if let Some(answer) = block_in_place(|| checking.by_code(self.0, project))? {
                    let version = Some(checking.open.hash().to_owned());
                    let held = HeldCell { session, version, answer, snapshot: None };
                    return Ok((held, Cost::default(), checking.open.document().locked));
                }
                ask.question = checking.statement();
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
            let version = scope.documents.first().map(|open| open.hash().to_owned());
            let cost = outcome.cost;
            let answer = match &checking {
                Some(checking) => checking.by_model(outcome, thorough),
                None => cell::from_outcome(&question, outcome, thorough),
            };
            Ok((HeldCell { session, version, answer, snapshot }, cost, scope.has_locked()))
        };
        let (mut held, cost, is_locked) = match asking.await {
            Ok(answered) => answered,
            Err(Error::AlreadyAsking) => return Ok(None),
            Err(error @ (Error::Stopped | Error::Cleared)) => return Err(error),
            Err(error) => {
                let row = block_in_place(|| self.0.store.read(|db| db.attachment(cell.attachment)));
                let Ok(row) = row else { return Ok(None) };
                let answer = CellAnswer::failed(error.failure(), thorough);
                let held = HeldCell { session, version: row.hash, answer, snapshot: None };
                (held, Cost::default(), false)
            }
        };
        let keep = |db: &proviso_store::Db| {
            db.check_epoch(session, epoch)?;
            let kept = self.cell(db, cell)?;
            if kept.is_settled() {
                return Ok(None);
            } else if kept.mark.is_none() {
                // One that accepted an answer which is gone must not pass to this one.
                db.delete_mark(cell)?;
            }
            let mut unsaved = self.0.unsaved_cells.lock();
            let is_outdated = kept.answer.is_none();
            let before = kept.answer.or_else(|| Some(unsaved.get(&cell)?.answer.clone()));
            if let Some(before) = before.map_or_else(|| db.last_finding(cell), |it| Ok(Some(it)))? {
                // A failure is reported, and does not take the place of a finding that was acted on.
                if is_decided(&before) && matches!(held.answer.state, CellState::Failed { .. }) {
                    return Ok(Some((held.answer, cost)));
                }
                carry_over(&before, is_outdated, &mut held.answer);
            }
            let answer = held.answer.clone();
            if is_locked {
                unsaved.insert(cell, held);
            } else {
                unsaved.remove(&cell);
                db.put_cell(cell, held.version.as_deref(), &held.answer, held.snapshot.as_ref())?;
            }
            Ok(Some((answer, cost)))
        };
        Ok(block_in_place(|| self.0.store.write(keep))?)
    }
}
