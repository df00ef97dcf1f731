//! The review table: a session's documents by a list of questions, each cell a `turn-only`
//! question on one document. A cell is stored as soon as it is answered, so any run resumes.

mod cell;
mod checklists;
mod decision;
mod marks;
mod position;
mod queue;
mod run;
mod shared;

use std::path::PathBuf;
use std::sync::Arc;

use proviso_store::record::Snapshot;
use proviso_store::{Cell, ColumnId, Consent, Db, SessionId};

pub use checklists::Checklists;
pub use position::Checking;
pub use queue::Batch;
pub use shared::Shared;

use proviso_answering::Job;
use proviso_view::error::{Field, Result, filled};
use proviso_view::{ReviewRow, ReviewTable};

/// Review tables, and the runs that fill them.
#[derive(Clone, Copy)]
pub struct Reviews<'a>(pub &'a Arc<Shared>);

impl Reviews<'_> {
    pub fn table(self, session: SessionId) -> Result<ReviewTable> {
        Ok(self.0.store.read(|db| {
            db.session(session)?;
            let (columns, attachments) = (db.review_columns(session)?, db.files(session)?);
            let mut rows = Vec::new();
            for row in attachments {
                let cells = columns.iter().map(|column| {
                    let cell = self.cell(db, Cell { attachment: row.id, column: column.id })?;
                    Ok((cell.answer.map(Into::into), cell.mark.map(Into::into)))
                });
                let (cells, marks) = cells.collect::<proviso_store::Result<_>>()?;
                rows.push(ReviewRow { attachment: row.id, file: row.name, cells, marks });
            }
            Ok(ReviewTable {
                columns,
                rows,
                running: self.0.answering.work.is_running(session, Job::Review),
            })
        })?)
    }

    /// Makes these the table's last columns, in order. A question that is already there keeps its cells.
    pub fn add_questions(self, session: SessionId, questions: &[String]) -> Result<Vec<ColumnId>> {
        let questions = trimmed(questions)?;
        Ok(self.0.store.write(|db| append(db, session, &questions))?)
    }

    /// Makes these the table's only columns: so a column is reworded, moved or removed.
    pub fn set_questions(
        self,
        session: SessionId,
        questions: &[String],
        consent: Consent,
    ) -> Result<()> {
        let questions = trimmed(questions)?;
        Ok(self.0.store.erase(|db| {
            let kept = append(db, session, &questions)?;
            let columns = db.review_columns(session)?.into_iter().map(|column| column.id);
            db.delete_review_columns(
                &Vec::from_iter(columns.filter(|id| !kept.contains(id))),
                consent,
            )
        })?)
    }

    /// The request behind a cell's answer; of a whole read, the last one.
    pub fn cell_snapshot(self, cell: Cell) -> Result<Option<Snapshot>> {
        let held = self.0.unsaved.lock().cells.get(&cell).map(|held| held.snapshot.clone());
        Ok(held.map_or_else(|| self.0.store.read(|db| db.cell_snapshot(cell)), Ok)?)
    }

    /// Cells in flight are dropped, and finished ones stay.
    pub fn stop(self, session: SessionId) {
        self.0.answering.work.stop(session, Some(Job::Review));
    }
}

/// The session that keeps a command-line review of these files, so that running it again resumes.
pub fn review_session_name(paths: &[PathBuf]) -> String {
    let full = |path: &PathBuf| proviso_library::paths::real(path);
    let mut paths: Vec<PathBuf> = paths.iter().map(full).collect();
    paths.sort();
    let mut hasher = blake3::Hasher::new();
    for path in &paths {
        hasher.update(path.as_os_str().as_encoded_bytes()).update(&[0]);
    }
    format!("review-{}", &hasher.finalize().to_hex()[..8])
}

fn trimmed(questions: &[String]) -> Result<Vec<&str>> {
    questions.iter().map(|question| filled(question, Field::Question)).collect()
}

fn append(db: &Db, session: SessionId, questions: &[&str]) -> proviso_store::Result<Vec<ColumnId>> {
    db.session(session)?;
    questions.iter().map(|question| db.append_review_column(session, question)).collect()
}
