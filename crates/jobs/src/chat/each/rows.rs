//! Answers with a row for each file, from its key terms or from its cell of the review table.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use proviso_answering::{Claim, OnProgress, Setup};
use proviso_context::{Manifest, Time};
use proviso_library::Freshness;
use proviso_library::terms::Terms;
use proviso_store::record::{
    Cost, Coverage, Notice, Outcome, Provenance, Reach, Row, RowState, Turn, TurnState, Verdict,
    Words,
};
use proviso_store::{AttachmentId, Cell, ColumnId, TurnId};
use proviso_table::{Batch, Reviews, Shared};
use proviso_view::error::{Error, Result};
use proviso_view::{self as view, CellState, Citation, Progress, ReviewProgress, catalogue};
use tokio::task::block_in_place;

use super::{Each, Rest, Source};

/// A question about every file, and what it has come to so far.
struct Listing<'a> {
    shared: &'a Arc<Shared>,
    turn: &'a TurnId,
    at: Time,
    setup: Setup,
    claim: Claim,
    about: Option<Words>,
    rows: Vec<Row>,
    coverage: Vec<Coverage>,
    notices: Vec<Notice>,
    cost: Cost,
    /// Of the latest request.
    manifest: Option<Manifest>,
    /// The hashes of the files.
    versions: Vec<String>,
    /// Nothing that these files say may be stored.
    locked: HashSet<AttachmentId>,
}

type Names = HashMap<AttachmentId, String>;

impl Each {
    /// Answers as a turn of the session. `Err` means that there is no turn.
    pub async fn ask(
        &self,
        shared: &Arc<Shared>,
        turn: &TurnId,
        setup: Setup,
        claim: Claim,
        on: OnProgress<'_>,
    ) -> Result<(Turn, Option<Manifest>)> {
        let (about, rows, coverage, notices, cost, manifest, versions, locked) = Default::default();
        let at = proviso_store::now();
        let mut listing = Listing {
            shared,
            turn,
            at,
            setup,
            claim,
            about,
            rows,
            coverage,
            notices,
            cost,
            manifest,
            versions,
            locked,
        };
        let state = proviso_answering::ending(listing.list(self, on).await)?;
        Ok((block_in_place(|| listing.commit(state))?, listing.manifest))
    }
}

impl Listing<'_> {
    async fn list(&mut self, each: &Each, on: OnProgress<'_>) -> Result<TurnState> {
        let (store, session) = (&self.shared.store, self.setup.session.id);
        let files = || block_in_place(|| store.read(|db| db.files(session)));
        let names = files()?.into_iter().map(|row| (row.id, row.name)).collect();
        let mut rest = None;
        if let Source::KeyTerm(question, how) = &each.source {
            let terms = Terms(&self.shared.library);
            (self.rows, self.locked) =
                block_in_place(|| terms.rows(&self.setup.session, question, &each.files, &names))?;
            rest = how.as_ref().map(|how| (how, how.batch(session, &self.rows)));
            rest = rest.filter(|(_, batch)| !batch.is_empty());
            if rest.is_none() {
                self.setup.target = self.setup.target.clone().without_model();
            }
        }
        let connecting = self.setup.target.connect(&self.shared.answering);
        self.claim.run_until_cancelled(connecting).await.ok_or(Error::Stopped)??;
        block_in_place(|| self.commit(TurnState::Unfinished))?;
        on(Progress::Started);
        let state = match &each.source {
            Source::KeyTerm(question, _) => {
                self.notices.push(Notice::FromKeyTerms);
                let state = match rest {
                    Some((how, batch)) => self.ask_about_rest(how, &batch, &names, on).await,
                    None => Ok(TurnState::Complete),
                };
                self.about = Some(catalogue::rows::about_term(question.kind));
                state
            }
            Source::Cells(batch) => self.ask_cells(batch, &each.files, &names, on).await,
        };

        // Any that had changed has been read again by now.
        let asked: HashSet<_> = each.files.iter().collect();
        let versions = files()?.into_iter().filter(|row| asked.contains(&row.id));
        self.versions = versions.filter_map(|row| row.hash).collect();
        self.rows.sort_by_key(|row| {
            let lacks = matches!(row.state, RowState::No | RowState::Absent | RowState::NotFound);
            (each.seeks_absence && !lacks, row.state)
        });
        state
    }

    /// Puts the model's answers in place of the rows that are not stated. A clause that was shown
    /// stays where the model found nothing.
    async fn ask_about_rest(
        &mut self,
        how: &Rest,
        batch: &Batch,
        names: &Names,
        on: OnProgress<'_>,
    ) -> Result<TurnState> {
        let (mut rows, locked) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.locked));
        let files: Vec<_> = batch.questions.iter().flat_map(|(_, files)| files).copied().collect();
        // The rows are shown together, once the stated ones are among them.
        let mut without_rows = |progress| {
            if !matches!(progress, Progress::Row { .. }) {
                on(progress);
            }
        };
        let state = self.ask_cells(batch, &files, names, &mut without_rows).await;
        let mut answers: HashMap<_, _> =
            self.rows.drain(..).map(|it| (it.attachment, it)).collect();
        for row in &mut rows {
            let Some(answer) = answers.remove(&row.attachment) else { continue };
            match answer.state {
                RowState::Yes | RowState::No if how.is_turned => {
                    let state = RowState::from(answer.state == RowState::No);
                    *row = Row { state, value: String::new(), ..answer };
                }
                RowState::Yes | RowState::No | RowState::Found => *row = answer,
                RowState::Failed => row.note = answer.note,
                _ => {}
            }
        }
        self.rows = rows;
        self.locked.extend(locked);
        state
    }

    /// Asks only the cells that are open, so a question that was stopped resumes.
    async fn ask_cells(
        &mut self,
        batch: &Batch,
        files: &[AttachmentId],
        names: &Names,
        on: OnProgress<'_>,
    ) -> Result<TurnState> {
        let (reviews, total) = (Reviews(self.shared), files.len() as u32);
        let (columns, queue) = block_in_place(|| {
            let columns = reviews.add_columns(batch, &self.setup.session)?;
            Ok::<_, Error>((columns, reviews.queue(batch, Freshness::Content)?))
        })?;
        let (Some(&column), Some((question, _))) = (columns.first(), batch.questions.first())
        else {
            return Err(Error::Internal);
        };
        self.about = Some(Words { en: question.clone(), zh: question.clone() });
        self.notices.push(Notice::AskedOfEach);
        let plan = block_in_place(|| reviews.cost(&queue, Freshness::Content));
        if plan.requests > 0 {
            on(Progress::Planned { plan });
        }

        let show = |row: Row, on: OnProgress| {
            let row = Box::new(view::Row::new(row, |it| Citation::new(it, false)));
            on(Progress::Row { row, total });
        };
        let open: HashSet<_> = queue.cells.iter().filter_map(|open| open.cell).collect();
        let mut done = files.to_vec();
        done.retain(|&attachment| !open.contains(&Cell { attachment, column }));
        self.cells(column, &done, names)?.into_iter().for_each(|(row, _)| show(row, on));

        let (claim, mut fault, mut failure, mut last) = (self.claim.clone(), Ok(()), None, None);
        let asking = reviews.run_queue(queue.recorded_under(self.turn), &claim, |progress| {
            let ReviewProgress::Answered { cell, answer, cost, .. } = progress else { return };
            if let CellState::Failed { failure: cause } = answer.state {
                failure = Some(cause);
            }
            (self.cost, last) = (self.cost + cost, Some(cell));
            match self.cells(column, &[cell.attachment], names) {
                Ok(rows) => rows.into_iter().for_each(|(row, _)| show(row, on)),
                Err(error) => {
                    fault = Err(error);
                    claim.cancel();
                }
            }
        });
        let asked = asking.await;
        if let Some(cell) = last {
            self.manifest = block_in_place(|| reviews.cell_snapshot(cell))?.map(|it| it.manifest);
        }

        let (rows, coverage): (Vec<_>, Vec<_>) =
            self.cells(column, files, names)?.into_iter().unzip();

        let locked =
            files.iter().filter(|&&attachment| self.shared.is_unsaved(Cell { attachment, column }));
        self.locked = locked.copied().collect();
        self.coverage = coverage.into_iter().flatten().collect();
        self.rows = rows;
        fault.and(asked)?;
        let all_failed = self.rows.iter().all(|row| row.state == RowState::Failed);
        failure.filter(|_| all_failed).map_or(Ok(TurnState::Complete), |it| Err(Error::Again(it)))
    }

    fn cells(
        &self,
        column: ColumnId,
        files: &[AttachmentId],
        names: &Names,
    ) -> Result<Vec<(Row, Option<Coverage>)>> {
        let read = |db: &proviso_store::Db| {
            let named = files.iter().filter_map(|id| Some((*id, names.get(id)?)));
            let rows = named.map(|(attachment, name)| {
                let kept = Reviews(self.shared).cell(db, Cell { attachment, column })?;
                let coverage = kept.answer.as_ref().and_then(|answer| answer.coverage.clone());
                Ok((kept.into_row(attachment, name), coverage))
            });
            rows.collect()
        };
        Ok(block_in_place(|| self.shared.store.read(read))?)
    }

    fn commit(&self, state: TurnState) -> Result<Turn> {
        let shown =
            Turn::new(self.turn.clone(), self.at, self.setup.ask.clone(), self.outcome(state));
        let mut stored = shown.clone();
        for row in
            stored.outcome.rows.iter_mut().filter(|row| self.locked.contains(&row.attachment))
        {
            let note = Some(catalogue::rows::locked());
            *row = Row { note, ..Row::new(row.attachment, &row.file, row.state) };
        }
        let from = Provenance { documents: self.versions.clone(), ..Provenance::default() };
        self.setup.keep(&self.shared.answering, &shown, &stored, &from)?;
        Ok(shown)
    }

    fn outcome(&self, state: TurnState) -> Outcome {
        use RowState::*;
        let counts = self.rows.chunk_by(|a, b| a.state == b.state);
        let counts: Vec<_> = counts.map(|rows| (rows[0].state, rows.len() as u32)).collect();
        let about = self.about.clone().filter(|_| !counts.is_empty());
        let summary = about.map(|about| Notice::Rows { about, counts });
        let count = |states: &[RowState]| {
            self.rows.iter().filter(|row| states.contains(&row.state)).count() as u32
        };
        let (files, found) = (self.rows.len() as u32, count(&[Yes, No, Found, BestMatch]));
        Outcome {
            answered: state.is_answered() && found > 0,
            destination: self.setup.target.destination.clone(),
            verdict: self.setup.ask.thorough.then_some(match found {
                1.. => Verdict::Found,
                0 if files > 0 && count(&[Absent]) == files => Verdict::Absent,
                0 => Verdict::Incomplete,
            }),
            reach: Reach { files, read: files - count(&[Failed, NotAsked]) },
            coverage: self.coverage.clone(),
            cost: self.cost,
            notices: summary.into_iter().chain(self.notices.clone()).collect(),
            rows: self.rows.clone(),
            state,
            ..Outcome::default()
        }
    }
}
