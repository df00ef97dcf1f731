//! Asks a table's open cells, a few at a time.

use std::collections::VecDeque;

use tokio::task::{JoinSet, block_in_place};

use super::Unsaved;
use crate::library::Check;
use crate::view::{
    Answered, Ask, Cell, CellAnswer, CellState, Citation, Destination, Failure, Notice, Purpose,
    ReadPlan, ReviewProgress, ReviewRun, Snapshot, Span, Turn, TurnId, TurnState, Verdict,
};
use crate::{Engine, Error, Result};

const AT_ONCE: usize = 4;
/// A model on this computer answers one request after another, so more would only wait.
const AT_ONCE_LOCALLY: usize = 2;

/// Faults of the endpoint, not of one request. After a few in a row, the cells that remain fail
/// with the same cause unasked, rather than each waiting out its retries.
const FAULTS_OF_ALL: [&str; 10] =
    ["address", "dns", "refused", "unreachable", "tls", "proxy", "no_api", "key", "model", "quota"];
const MOST_IN_A_ROW: usize = 4;

type Queue = VecDeque<(Cell, Ask)>;

/// What became of a cell, and the version of the file that it was asked of.
struct Outcome {
    answer: CellAnswer,
    snapshot: Option<Snapshot>,
    version: Option<String>,
    locked: bool,
}

impl Engine {
    /// The requests and tokens that `run_review` would spend, at most.
    pub fn plan_review(&self, run: &ReviewRun) -> Result<ReadPlan> {
        let mut plan = ReadPlan { requests: 0, tokens: 0 };
        for (cell, ask) in self.open_cells(run)?.0 {
            // A cell whose file cannot be read fails without a request.
            let cost =
                self.plan_cell(ask, cell.attachment).unwrap_or(ReadPlan { requests: 0, tokens: 0 });
            plan.requests += cost.requests;
            plan.tokens = plan.tokens.saturating_add(cost.tokens);
        }
        Ok(plan)
    }

    /// A cell that fails says so itself. `Err` means that the run was stopped, or could not go on.
    pub async fn run_review(
        &self,
        run: ReviewRun,
        mut on: impl FnMut(ReviewProgress) + Send,
    ) -> Result<()> {
        let stop = self.0.reviews.join(run.session);
        stop.run_until_cancelled(self.ask_cells(&run, &mut on)).await.unwrap_or(Err(Error::Stopped))
    }

    async fn ask_cells(
        &self,
        run: &ReviewRun,
        on: &mut (impl FnMut(ReviewProgress) + Send),
    ) -> Result<()> {
        let epoch = block_in_place(|| self.0.store.read(|db| db.session(run.session)))?.epoch;
        let (mut queue, destination) = block_in_place(|| self.open_cells(run))?;
        on(ReviewProgress::Queued { cells: queue.iter().map(|(cell, _)| *cell).collect() });
        if !queue.is_empty() {
            // Keyword search serves if the embeddings cannot be made.
            let (engine, session) = (self.clone(), run.session);
            let _ = tokio::task::spawn_blocking(move || engine.finish_indexing(session)).await;
        }

        let at_once =
            if destination.is_some_and(|to| !to.local) { AT_ONCE } else { AT_ONCE_LOCALLY };
        let (mut done, total) = (0, queue.len() as u32);
        let mut faults: Vec<Failure> = Vec::new();
        let mut in_flight = JoinSet::new();
        loop {
            while in_flight.len() < at_once
                && let Some((cell, ask)) = queue.pop_front()
            {
                let (engine, given_up) = (self.clone(), faults.get(MOST_IN_A_ROW - 1).cloned());
                on(ReviewProgress::Asking { cell });
                in_flight.spawn(async move { (cell, engine.ask_cell(cell, ask, given_up).await) });
            }
            let Some(joined) = in_flight.join_next().await else { return Ok(()) };
            let (cell, outcome) = joined.map_err(|_| Error::Stopped)?;
            done += 1;
            let Some(outcome) = outcome? else { continue };
            match &outcome.answer.state {
                CellState::Failed { failure } if FAULTS_OF_ALL.contains(&failure.code.as_str()) => {
                    faults.push(failure.clone())
                }
                _ => faults.clear(),
            }
            let answer = Box::new(outcome.answer.clone());
            block_in_place(|| self.keep_cell(run, epoch, cell, outcome))?;
            on(ReviewProgress::Answered { cell, answer, done, total });
        }
    }

    /// The cells that `run` has to ask, row by row, and where their requests go.
    fn open_cells(&self, run: &ReviewRun) -> Result<(Queue, Option<Destination>)> {
        // A file that has changed opens its cells again.
        let wanted = |id| run.attachments.as_ref().is_none_or(|wanted| wanted.contains(id));
        let rows = self.0.store.read(|db| db.attachments(run.session))?;
        for row in rows.iter().filter(|row| wanted(&row.id)) {
            let _ = self.open_attachment(row.id, Check::Content, None);
        }

        self.0.store.read(|db| {
            let destination = self.target(db, &Ask::new(run.session, ""))?.destination;
            if run.thorough && destination.is_none() {
                return Err(Error::Setting(
                    "Reading everything needs a model. Connect an endpoint first",
                ));
            }
            let mut columns = db.review_columns(run.session)?;
            columns.retain(|column| {
                run.columns.as_ref().is_none_or(|wanted| wanted.contains(&column.id))
            });
            let mut open = VecDeque::new();
            for row in rows.iter().filter(|row| wanted(&row.id)) {
                for column in &columns {
                    let cell = Cell { attachment: row.id, column: column.id };
                    let before = self.cell_answer(db, cell)?;
                    if run.again
                        || !before
                            .as_ref()
                            .is_some_and(|before| stands(before, run, destination.as_ref()))
                    {
                        // The same id for the same cell, so that two runs never ask it at once.
                        let turn = TurnId(format!("cell {} {}", row.id.0, column.id.0));
                        let thorough = destination.is_some()
                            && (run.thorough
                                || before.is_some_and(|before| before.thorough && !run.again));
                        open.push_back((
                            cell,
                            Ask {
                                turn,
                                thorough,
                                budget: run.budget,
                                ..Ask::new(run.session, &column.question)
                            },
                        ));
                    }
                }
            }
            Ok((open, destination))
        })
    }

    /// `None` when the cell is no longer this run's to answer.
    async fn ask_cell(
        &self,
        cell: Cell,
        ask: Ask,
        given_up: Option<Failure>,
    ) -> Result<Option<Outcome>> {
        let thorough = ask.thorough;
        let answered = match given_up {
            Some(failure) => Err(Error::Unavailable(failure)),
            None => self.answer_cell(ask, cell.attachment).await,
        };
        match answered {
            Ok((Answered { turn, manifest }, open)) => Ok(Some(Outcome {
                snapshot: manifest.map(|manifest| Snapshot {
                    purpose: Purpose::Answer,
                    destination: turn.destination.clone(),
                    manifest,
                }),
                answer: cell_answer(turn, thorough),
                version: Some(open.hash().to_owned()),
                locked: open.document().locked,
            })),
            Err(Error::AlreadyAsking) => Ok(None),
            Err(error @ (Error::Stopped | Error::Cleared)) => Err(error),
            Err(error) => {
                let Ok(row) =
                    block_in_place(|| self.0.store.read(|db| db.attachment(cell.attachment)))
                else {
                    return Ok(None);
                };
                let answer = CellAnswer { thorough, ..CellAnswer::failed((&error).into()) };
                Ok(Some(Outcome { answer, snapshot: None, version: row.hash, locked: false }))
            }
        }
    }

    fn keep_cell(&self, run: &ReviewRun, epoch: u32, cell: Cell, outcome: Outcome) -> Result<()> {
        let Outcome { answer, snapshot, version, locked } = outcome;
        self.0.store.write(|db| {
            db.check_epoch(run.session, epoch)?;
            let mut unsaved = self.0.reviews.unsaved.lock();
            if locked {
                unsaved.insert(cell, Unsaved { session: run.session, version, answer, snapshot });
                return Ok(());
            }
            unsaved.remove(&cell);
            db.put_cell(cell, version.as_deref(), &answer, snapshot.as_ref())
        })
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

impl CellAnswer {
    pub(crate) fn failed(failure: Failure) -> CellAnswer {
        let state = CellState::Failed { failure };
        CellAnswer {
            state,
            answer: String::new(),
            citations: Vec::new(),
            coverage: None,
            thorough: false,
            destination: None,
        }
    }
}

fn cell_answer(turn: Turn, thorough: bool) -> CellAnswer {
    let verified = turn.citations.iter().any(|citation| citation.found.is_some());
    let state = match (turn.state, turn.verdict) {
        (TurnState::Failed { failure }, _) => CellState::Failed { failure },
        (_, Some(Verdict::Absent)) => CellState::Absent,
        (_, Some(Verdict::Incomplete)) => CellState::Failed { failure: incomplete(&turn.notices) },
        _ if !verified => CellState::NotFound,
        _ if turn.destination.is_none() => CellState::BestMatch,
        _ => CellState::Found,
    };
    let (answer, citations) = match state {
        CellState::BestMatch => best_clause(turn.citations),
        _ => (turn.answer, turn.citations),
    };
    CellAnswer {
        state,
        answer,
        citations,
        coverage: turn.coverage.into_iter().next(),
        thorough,
        destination: turn.destination,
    }
}

/// An answer made of quotes leads with the best sentence, and goes on to its clause and to others.
fn best_clause(citations: Vec<Citation>) -> (String, Vec<Citation>) {
    let mut citations = citations.into_iter();
    let Some(best) = citations.next() else { return Default::default() };
    let answer = format!("“{}”", best.quote);
    let clause = citations.next().map(|next| next.quote).filter(|next| next.contains(&best.quote));
    let in_answer = Span::of(&answer, &(0..answer.len()));
    (answer, vec![Citation { quote: clause.unwrap_or(best.quote), in_answer, found: best.found }])
}

fn incomplete(notices: &[Notice]) -> Failure {
    let gap = notices.iter().find_map(|notice| match notice {
        Notice::NotRead { place, cause } => Some(format!(" Not read: {place}: {cause}")),
        _ => None,
    });
    Failure {
        code: "incomplete".into(),
        message: format!(
            "The read is incomplete, so this is not settled.{}",
            gap.unwrap_or_default()
        ),
    }
}
