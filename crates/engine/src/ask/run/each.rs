//! Answers with a row for each file, from its key terms or from its cell of the review table.

use std::collections::{HashMap, HashSet};

use futures::FutureExt;
use futures::future::BoxFuture;
use proviso_store::record::{
    Coverage, Notice, Outcome, Reach, Row, RowState, TurnState, Verdict, Words,
};
use proviso_store::{AttachmentId, Cell, ColumnId};
use tokio::task::block_in_place;

use super::{OnProgress, Run};
use crate::ask::each::{Each, Source};
use crate::catalogue;
use crate::error::{Error, Result};
use crate::library::Check;
use crate::review::{Batch, Reviews, distinct_names};
use crate::terms::Terms;
use crate::view::{self, CellState, Citation, Progress, ReviewProgress};

/// What a question about every file has come to.
#[derive(Default)]
pub(super) struct Listing {
    about: Option<Words>,
    rows: Vec<Row>,
    coverage: Vec<Coverage>,
    /// The hashes of the files.
    pub versions: Vec<String>,
    /// Nothing that these files say may be stored.
    pub locked: HashSet<AttachmentId>,
}

type Names = HashMap<AttachmentId, String>;

impl Run<'_> {
    /// Boxed, because each cell is a run too.
    pub(super) fn list<'b>(
        &'b mut self,
        each: &'b Each,
        on: OnProgress<'b>,
    ) -> BoxFuture<'b, Result<TurnState>> {
        async move {
            block_in_place(|| self.commit(TurnState::Unfinished))?;
            on(Progress::Started);
            let (store, session) = (&self.shared.store, self.scope.session.id);
            let files = || block_in_place(|| store.read(|db| db.files(session)));
            let attached = files()?;
            let names = attached.iter().map(|row| row.id).zip(distinct_names(&attached)).collect();
            let state = match &each.source {
                Source::KeyTerm(question) => {
                    let (rows, locked) = block_in_place(|| {
                        Terms(self.shared).rows(&self.scope.session, question, &each.files, &names)
                    })?;
                    (self.listing.rows, self.listing.locked) = (rows, locked);
                    self.listing.about = Some(catalogue::rows::about_term(question.kind));
                    self.notices.push(Notice::FromKeyTerms);
                    Ok(TurnState::Complete)
                }
                Source::Cells(batch) => self.ask_cells(batch, &each.files, &names, on).await,
            };

            // Any that had changed has been read again by now.
            let asked: HashSet<_> = each.files.iter().collect();
            let versions = files()?.into_iter().filter(|row| asked.contains(&row.id));
            self.listing.versions = versions.filter_map(|row| row.hash).collect();
            self.listing.rows.sort_by_key(|row| {
                let lacks =
                    matches!(row.state, RowState::No | RowState::Absent | RowState::NotFound);
                (each.seeks_absence && !lacks, row.state)
            });
            state
        }
        .boxed()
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
            let columns = reviews.add_columns(batch, &self.scope.session)?;
            Ok::<_, Error>((columns, reviews.queue(batch, Check::Content)?))
        })?;
        let (Some(&column), Some((question, _))) = (columns.first(), batch.questions.first())
        else {
            return Err(Error::Internal);
        };
        self.listing.about = Some(Words { en: question.clone(), zh: question.clone() });
        self.notices.push(Notice::AskedOfEach);
        let plan = block_in_place(|| reviews.cost(&queue, Check::Content));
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
        let asking =
            reviews.run_queue(queue.recorded_under(&self.scope.turn), &claim, |progress| {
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
        let held = self.shared.unsaved.cells.lock();
        let locked =
            files.iter().filter(|&&attachment| held.contains_key(&Cell { attachment, column }));
        self.listing.locked = locked.copied().collect();
        self.listing.coverage = coverage.into_iter().flatten().collect();
        self.listing.rows = rows;
        fault.and(asked)?;
        let all_failed = self.listing.rows.iter().all(|row| row.state == RowState::Failed);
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
}

impl Listing {
    /// Makes the rows the outcome's answer, if there are any.
    pub fn complete(&self, mut outcome: Outcome) -> Outcome {
        use RowState::*;
        let Some(about) = self.about.clone().filter(|_| !self.rows.is_empty()) else {
            return outcome;
        };
        let counts = self.rows.chunk_by(|a, b| a.state == b.state);
        let counts = counts.map(|rows| (rows[0].state, rows.len() as u32)).collect();
        outcome.notices.insert(0, Notice::Rows { about, counts });
        let count = |states: &[RowState]| {
            self.rows.iter().filter(|row| states.contains(&row.state)).count() as u32
        };
        let (files, found) = (self.rows.len() as u32, count(&[Yes, No, Found, BestMatch]));
        Outcome {
            answered: outcome.state.is_answered() && found > 0,
            verdict: outcome.verdict.map(|_| match found {
                1.. => Verdict::Found,
                0 if count(&[Absent]) == files => Verdict::Absent,
                0 => Verdict::Incomplete,
            }),
            reach: Reach { files, read: files - count(&[Failed, NotAsked]) },
            coverage: self.coverage.clone(),
            rows: self.rows.clone(),
            ..outcome
        }
    }

    /// Takes out of `rows` all that locked files said.
    pub fn withhold(&self, rows: &mut [Row]) {
        for row in rows.iter_mut().filter(|row| self.locked.contains(&row.attachment)) {
            let note = Some(catalogue::rows::locked());
            *row = Row { note, ..Row::new(row.attachment, &row.file, row.state) };
        }
    }
}
