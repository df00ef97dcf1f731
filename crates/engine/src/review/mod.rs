//! The review table: a session's documents by a list of questions, each cell a `turn-only`
//! question on one document. A cell is stored as soon as it is answered, so any run resumes.

mod checklists;
mod run;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use crate::store::Db;
use crate::view::{Cell, CellAnswer, ColumnId, ReviewRow, ReviewTable, SessionId, Snapshot};
use crate::{Engine, Result, filled};

/// What this process knows of review tables beyond the store.
#[derive(Default)]
pub(crate) struct Reviews {
    /// A session's runs share one token, which lives as long as any of them.
    running: Mutex<HashMap<SessionId, Weak<CancellationToken>>>,
    /// The cells of locked files, whose text stays off the disk.
    unsaved: Mutex<HashMap<Cell, Unsaved>>,
}

struct Unsaved {
    session: SessionId,
    version: Option<String>,
    answer: CellAnswer,
    snapshot: Option<Snapshot>,
}

impl Reviews {
    fn token(&self, session: SessionId) -> Option<Arc<CancellationToken>> {
        self.running.lock().get(&session)?.upgrade().filter(|token| !token.is_cancelled())
    }

    fn join(&self, session: SessionId) -> Arc<CancellationToken> {
        let mut running = self.running.lock();
        let shared = running.entry(session).or_default();
        let token = shared.upgrade().filter(|token| !token.is_cancelled()).unwrap_or_default();
        *shared = Arc::downgrade(&token);
        token
    }

    /// For a session that was cleared or deleted.
    pub fn forget(&self, session: SessionId) {
        self.token(session).inspect(|token| token.cancel());
        self.unsaved.lock().retain(|_, cell| cell.session != session);
    }
}

impl Engine {
    pub fn review_table(&self, session: SessionId) -> Result<ReviewTable> {
        self.0.store.read(|db| {
            db.session(session)?;
            let (columns, attachments) = (db.review_columns(session)?, db.attachments(session)?);
            let paths: Vec<&Path> = attachments.iter().map(|row| row.path.as_path()).collect();
            let rows = attachments.iter().map(|row| {
                let cells = columns.iter().map(|column| {
                    self.cell_answer(db, Cell { attachment: row.id, column: column.id })
                });
                Ok(ReviewRow {
                    attachment: row.id,
                    file: distinct_name(&row.path, &paths),
                    cells: cells.collect::<Result<_>>()?,
                })
            });
            let rows = rows.collect::<Result<_>>()?;
            Ok(ReviewTable { columns, rows, running: self.0.reviews.token(session).is_some() })
        })
    }

    /// Makes these the table's last columns, in order. A question that is already there keeps its cells.
    pub fn add_review_questions(
        &self,
        session: SessionId,
        questions: &[String],
    ) -> Result<Vec<ColumnId>> {
        self.0.store.write(|db| append(db, session, questions))
    }

    /// Makes these the table's only columns: so a column is reworded, moved or removed.
    pub fn set_review_questions(&self, session: SessionId, questions: &[String]) -> Result<()> {
        self.0.store.write(|db| {
            let kept = append(db, session, questions)?;
            let gone =
                db.review_columns(session)?.into_iter().filter(|column| !kept.contains(&column.id));
            gone.into_iter().try_for_each(|column| db.delete_review_column(column.id))
        })
    }

    /// The request behind a cell's answer; of a whole read, the last one.
    pub fn cell_snapshot(&self, cell: Cell) -> Result<Option<Snapshot>> {
        let unsaved =
            self.0.reviews.unsaved.lock().get(&cell).map(|unsaved| unsaved.snapshot.clone());
        unsaved.map_or_else(|| self.0.store.read(|db| db.cell_snapshot(cell)), Ok)
    }

    /// Cells in flight are dropped, and finished ones stay.
    pub fn stop_review(&self, session: SessionId) {
        self.0.reviews.token(session).inspect(|token| token.cancel());
    }

    fn cell_answer(&self, db: &Db, cell: Cell) -> Result<Option<CellAnswer>> {
        match self.0.reviews.unsaved.lock().get(&cell) {
            Some(unsaved) if unsaved.version == db.attachment(cell.attachment)?.hash => {
                Ok(Some(unsaved.answer.clone()))
            }
            _ => db.cell_answer(cell),
        }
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

fn append(db: &Db, session: SessionId, questions: &[String]) -> Result<Vec<ColumnId>> {
    db.session(session)?;
    questions
        .iter()
        .map(|question| db.append_review_column(session, filled(question, "question")?))
        .collect()
}

/// The shortest end of `path` that no other path has.
fn distinct_name(path: &Path, all: &[&Path]) -> String {
    let parts: Vec<_> = path.components().collect();
    let mut ends = (0..parts.len()).rev().map(|from| parts[from..].iter().collect::<PathBuf>());
    let name = path.file_name();
    let namesakes: Vec<_> = all.iter().filter(|other| other.file_name() == name).collect();
    let end = ends.find(|end| namesakes.iter().filter(|other| other.ends_with(end)).count() == 1);
    end.as_deref().unwrap_or(path).display().to_string()
}
