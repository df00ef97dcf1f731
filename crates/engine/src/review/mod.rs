//! The review table: a session's documents by a list of questions, each cell a `turn-only`
//! question on one document. A cell is stored as soon as it is answered, so any run resumes.

mod cell;
mod checklists;
mod gist;
mod marks;
mod queue;
mod run;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use proviso_store::record::Snapshot;
use proviso_store::{Cell, ColumnId, Db, FileRow, SessionId};

pub use checklists::Checklists;
pub(crate) use queue::Batch;

use crate::error::{Field, Result, filled};
use crate::shared::Shared;
use crate::view::{ReviewRow, ReviewTable};
use crate::work::Job;

/// Review tables, and the runs that fill them.
#[derive(Clone, Copy)]
pub struct Reviews<'a>(pub(crate) &'a Arc<Shared>);

impl Reviews<'_> {
    pub fn table(self, session: SessionId) -> Result<ReviewTable> {
        Ok(self.0.store.read(|db| {
            db.session(session)?;
            let (columns, attachments) = (db.review_columns(session)?, db.files(session)?);
            let mut rows = Vec::new();
            for (row, file) in attachments.iter().zip(distinct_names(&attachments)) {
                let cells = columns.iter().map(|column| {
                    let cell = self.cell(db, Cell { attachment: row.id, column: column.id })?;
                    Ok((cell.answer.map(Into::into), cell.mark.map(Into::into)))
                });
                let (cells, marks) = cells.collect::<proviso_store::Result<_>>()?;
                rows.push(ReviewRow { attachment: row.id, file, cells, marks });
            }
            Ok(ReviewTable { columns, rows, running: self.0.work.is_running(session, Job::Review) })
        })?)
    }

    /// Makes these the table's last columns, in order. A question that is already there keeps its cells.
    pub fn add_questions(self, session: SessionId, questions: &[String]) -> Result<Vec<ColumnId>> {
        let questions = trimmed(questions)?;
        Ok(self.0.store.write(|db| append(db, session, &questions))?)
    }

    /// Makes these the table's only columns: so a column is reworded, moved or removed.
    pub fn set_questions(self, session: SessionId, questions: &[String]) -> Result<()> {
        let questions = trimmed(questions)?;
        Ok(self.0.store.write(|db| {
            let kept = append(db, session, &questions)?;
            let mut gone =
                db.review_columns(session)?.into_iter().filter(|it| !kept.contains(&it.id));
            gone.try_for_each(|column| db.delete_review_column(column.id))
        })?)
    }

    /// The request behind a cell's answer; of a whole read, the last one.
    pub fn cell_snapshot(self, cell: Cell) -> Result<Option<Snapshot>> {
        let held = self.0.unsaved.cells.lock().get(&cell).map(|held| held.snapshot.clone());
        Ok(held.map_or_else(|| self.0.store.read(|db| db.cell_snapshot(cell)), Ok)?)
    }

    /// Cells in flight are dropped, and finished ones stay.
    pub fn stop(self, session: SessionId) {
        self.0.work.stop(session, Some(Job::Review));
    }
}

/// The session that keeps a command-line review of these files, so that running it again resumes.
pub fn review_session_name(paths: &[PathBuf]) -> String {
    let full = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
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

/// For each file, the shortest end of its path that no other has.
pub(crate) fn distinct_names(files: &[FileRow]) -> Vec<String> {
    let mut sharing = HashMap::<_, u32>::new();
    for end in files.iter().flat_map(|file| ends(&file.path)) {
        *sharing.entry(end).or_default() += 1;
    }
    let name = |file: &FileRow| {
        let end = ends(&file.path).find(|end| sharing.get(end) == Some(&1));
        end.as_ref().unwrap_or(&file.path).display().to_string()
    };
    files.iter().map(name).collect()
}

/// Shortest first.
fn ends(path: &Path) -> impl Iterator<Item = PathBuf> {
    let parts: Vec<_> = path.components().collect();
    (0..parts.len()).rev().map(move |from| parts[from..].iter().collect())
}
