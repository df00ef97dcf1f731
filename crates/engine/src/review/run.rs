//! Asks a table's open cells, a few at a time.

use std::collections::VecDeque;

use proviso_context::{Mode, Task};
use proviso_store::record::{
    CellAnswer, CellState, Code, Cost, Destination, Failure, Notice, TurnState,
};
use proviso_store::{Cell, SessionRow, TurnId};
use tokio::task::{JoinSet, block_in_place};

use super::{Reviews, cell};
use crate::ask::{Asking, Form, Scope};
use crate::error::{Error, Gap, Result};
use crate::library::{Check, Library};
use crate::target::Target;
use crate::unsaved::HeldCell;
use crate::view::{Ask, ReviewProgress, ReviewRun};
use crate::work::{Claim, Job};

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

/// The cells that a run has to ask, row by row, and where their requests go.
struct Queue {
    cells: VecDeque<(Cell, Ask)>,
    /// As it was when the run began, so that a clear since then wins.
    session: SessionRow,
    target: Target,
}

impl Reviews<'_> {
    /// The requests and tokens that `run` would spend, at most.
    pub fn plan(self, run: &ReviewRun) -> Result<Cost> {
        let Queue { cells, target, .. } = self.open_cells(run)?;
        let cost = |(_, ask): (Cell, Ask)| match (ask.thorough, &target.destination) {
            (_, None) => Cost::default(),
            (false, Some(_)) => Cost::of_one(target.budget().tokens),
            // A cell whose file cannot be read fails without a request.
            (true, Some(_)) => {
                let scope = self.scope(&ask, &Claim::default());
                scope.and_then(|scope| Asking(self.0).cost(&scope)).unwrap_or_default()
            }
        };
        Ok(cells.into_iter().map(cost).fold(Cost::default(), |all, one| all + one))
    }

    /// A cell that fails says so itself. `Err` means that the run was stopped, or could not go on.
    pub async fn run(
        self,
        run: ReviewRun,
        mut on: impl FnMut(ReviewProgress) + Send,
    ) -> Result<()> {
        let claim = self.0.work.claim(run.session, Job::Review)?;
        let mut in_flight = JoinSet::new();
        let asking = self.ask_cells(&run, &claim, &mut in_flight, &mut on);
        let asked = claim.run_until_cancelled(asking).await;
        // A cell that is being stored cannot be dropped, and must not land after the run has ended.
        in_flight.shutdown().await;
        asked.unwrap_or(Err(Error::Stopped))
    }

    async fn ask_cells(
        self,
        run: &ReviewRun,
        claim: &Claim,
        in_flight: &mut JoinSet<(Cell, Result<Option<CellAnswer>>)>,
        on: &mut (impl FnMut(ReviewProgress) + Send),
    ) -> Result<()> {
        let Queue { mut cells, session, target } = block_in_place(|| self.open_cells(run))?;
        on(ReviewProgress::Queued { cells: cells.iter().map(|(cell, _)| *cell).collect() });
        if !cells.is_empty() {
            let (shared, stop) = (self.0.clone(), claim.child_token());
            let index = move || Library(&shared).index_all(session.id, &stop);
            // Keyword search serves if the embeddings cannot be made.
            let _ = tokio::task::spawn_blocking(index).await.map_err(|_| Error::Internal)?;
        }

        let at_once = match &target.destination {
            _ if target.is_built_in() => 1,
            Some(to) if !to.local => AT_ONCE,
            _ => AT_ONCE_LOCALLY,
        };
        let (mut done, total) = (0, cells.len() as u32);
        let mut faults = Vec::<Failure>::new();
        loop {
            while in_flight.len() < at_once
                && let Some((cell, ask)) = cells.pop_front()
            {
                let (shared, given_up) = (self.0.clone(), faults.get(MOST_IN_A_ROW - 1).cloned());
                on(ReviewProgress::Asking { cell });
                in_flight.spawn(async move {
                    (cell, Reviews(&shared).ask_cell(cell, ask, session.epoch, given_up).await)
                });
            }
            let Some(joined) = in_flight.join_next().await else { return Ok(()) };
            let (cell, answer) = joined.map_err(|_| Error::Internal)?;
            done += 1;
            let Some(answer) = answer? else { continue };
            match &answer.state {
                CellState::Failed { failure } if FAULTS_OF_ALL.contains(&failure.code) => {
                    faults.push(failure.clone())
                }
                _ => faults.clear(),
            }
            on(ReviewProgress::Answered { cell, answer: Box::new(answer.into()), done, total });
        }
    }

    fn open_cells(self, run: &ReviewRun) -> Result<Queue> {
        let session = self.0.store.read(|db| db.session(run.session))?;
        let target = Target::of(self.0, &session, run.budget)?;
        let destination = target.destination.as_ref();
        if run.thorough && destination.is_none() {
            return Err(Gap::NoModel.into());
        }
        let mut rows = self.0.store.read(|db| db.attachments(run.session))?;
        rows.retain(|row| run.attachments.as_ref().is_none_or(|wanted| wanted.contains(&row.id)));
        // A file that has changed opens its cells again.
        rows.iter().for_each(|row| drop(Library(self.0).open(row.id, Check::Content, None)));

        let mut cells = VecDeque::new();
        self.0.store.read(|db| {
            let mut columns = db.review_columns(run.session)?;
            columns.retain(|it| run.columns.as_ref().is_none_or(|wanted| wanted.contains(&it.id)));
            for (row, column) in rows.iter().flat_map(|row| columns.iter().map(move |it| (row, it)))
            {
                let cell = Cell { attachment: row.id, column: column.id };
                let before = self.cell(db, cell)?.filter(|_| !run.again);
                if before.as_ref().is_some_and(|before| stands(before, run, destination)) {
                    continue;
                }
                let ask = Ask {
                    // The same id for the same cell, so that two runs never ask it at once.
                    turn: TurnId(format!("cell {} {}", row.id.0, column.id.0)),
                    mode: Some(Mode::TurnOnly),
                    task: Some(Task::Ask),
                    budget: run.budget,
                    thorough: destination.is_some()
                        && (run.thorough || before.is_some_and(|it| it.thorough)),
                    only: Some(vec![row.id]),
                    ..Ask::new(run.session, &column.question)
                };
                cells.push_back((cell, ask));
            }
            Ok(())
        })?;
        Ok(Queue { cells, session, target })
    }

    /// Unlike a chat, a cell has nothing to say without its file.
    fn scope(self, ask: &Ask, claim: &Claim) -> Result<Scope> {
        let scope = Asking(self.0).resolve(ask, Form::Cell, claim)?;
        match scope.notices.first() {
            Some(Notice::FileUnavailable { failure, .. }) => Err(Error::Again(failure.clone())),
            _ => Ok(scope),
        }
    }

    /// Asks a cell and keeps its answer. `None` when it is no longer this run's to answer.
    async fn ask_cell(
        self,
        cell: Cell,
        ask: Ask,
        epoch: u32,
        given_up: Option<Failure>,
    ) -> Result<Option<CellAnswer>> {
        let (session, thorough) = (ask.session, ask.thorough);
        let asking = async {
            given_up.map_or(Ok(()), |failure| Err(Error::Again(failure)))?;
            let claim = self.0.work.claim(session, Job::Turn(ask.turn.clone()))?;
            let scope = block_in_place(|| self.scope(&ask, &claim))?;
            if scope.session.epoch != epoch {
                return Err(Error::Cleared);
            }
            let (outcome, snapshot) = Asking(self.0).aside(&scope, claim).await?;
            if outcome.state == TurnState::Stopped {
                return Err(Error::Stopped);
            }
            let version = scope.documents.first().map(|open| open.hash().to_owned());
            let answer = cell::from_outcome(outcome, thorough);
            Ok((HeldCell { session, version, answer, snapshot }, scope.has_locked()))
        };
        let (held, is_locked) = match asking.await {
            Ok(answered) => answered,
            Err(Error::AlreadyAsking) => return Ok(None),
            Err(error @ (Error::Stopped | Error::Cleared)) => return Err(error),
            Err(error) => {
                let row = block_in_place(|| self.0.store.read(|db| db.attachment(cell.attachment)));
                let Ok(row) = row else { return Ok(None) };
                let answer = CellAnswer::failed(error.failure(), thorough);
                (HeldCell { session, version: row.hash, answer, snapshot: None }, false)
            }
        };
        let answer = held.answer.clone();
        let keep = |db: &proviso_store::Db| {
            db.check_epoch(session, epoch)?;
            let mut unsaved = self.0.unsaved.cells.lock();
            if is_locked {
                unsaved.insert(cell, held);
                return Ok(());
            }
            unsaved.remove(&cell);
            db.put_cell(cell, held.version.as_deref(), &held.answer, held.snapshot.as_ref())
        };
        block_in_place(|| self.0.store.write(keep))?;
        Ok(Some(answer))
    }
}

/// Whether an earlier answer is as good as this run would give.
fn stands(answer: &CellAnswer, run: &ReviewRun, now: Option<&Destination>) -> bool {
    let same_model = now.is_none_or(|now| {
        answer
            .destination
            .as_ref()
            .is_some_and(|then| now.model.is_empty() || then.model == now.model)
    });
    same_model
        && (answer.thorough || !run.thorough)
        && !matches!(answer.state, CellState::Failed { .. })
}
