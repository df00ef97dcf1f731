//! Reads a large set's files into the index, several at once, and holds on to none of them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use parking_lot::Mutex;
use proviso_store::record::Stamp;
use proviso_store::{AttachmentId, FileRow, NewDocument};
use tokio_util::sync::CancellationToken;

use crate::Library;
use crate::document_set::{Closed, Ready, is_large};
use crate::nearby::Nearby;
use crate::reading::Freshness;
use crate::term_index::{Entry, for_index};
use proviso_view::error::{Error, Result};
use proviso_view::{Event, Stage};

/// So many files go into the index in one transaction.
const BATCH: usize = 48;
/// Each is a process, which may use much memory.
const MOST_READERS: usize = 4;

impl Library<'_> {
    /// For each row its document, if the index has the file as it is now. Then the other rows.
    pub(crate) fn sort_out<'a>(
        self,
        rows: &'a [FileRow],
        entries: &HashMap<String, Entry>,
    ) -> (Vec<Option<Closed>>, Vec<&'a FileRow>) {
        let (troubled, mut others) = (self.0.documents.troubled(), Vec::new());
        let indexed = rows.iter().map(|row| {
            let hash = row.hash.as_ref().filter(|hash| {
                entries.contains_key(*hash)
                    && !troubled.contains(&row.id)
                    && Stamp::of(&row.path) == row.stamp
            });
            others.extend(hash.is_none().then_some(row));
            Some(Closed::new(row.id, row.name.clone(), hash?.clone()))
        });
        (indexed.collect(), others)
    }

    /// What becomes of each of the files that the index lacks. While many are being read already,
    /// a question goes ahead without them.
    pub(crate) fn catch_up(
        self,
        rows: &[&FileRow],
        check: Freshness,
        stop: &CancellationToken,
    ) -> Result<Vec<Result<Ready>>> {
        let is_under_way =
            is_large(rows.len()) && self.0.documents.is_read_in_bulk(rows[0].session);
        if check != Freshness::Ready && !is_under_way {
            return self.read_into_index(rows, check, stop);
        }
        let mut loaded = 0;
        let ready = rows.iter().map(|row| {
            if is_large(loaded + 1) || row.hash.is_none() {
                return Err(self.why_not_ready(row.id, &row.name));
            }
            let open = self.checked(row.id, Freshness::Ready, &Nearby::default())?;
            loaded += 1;
            Ok(Ready::Open(open))
        });
        Ok(ready.collect())
    }

    /// A locked file stays open, and out of the index.
    pub(crate) fn read_into_index(
        self,
        rows: &[&FileRow],
        check: Freshness,
        stop: &CancellationToken,
    ) -> Result<Vec<Result<Ready>>> {
        let Some(session) = rows.first().map(|row| row.session) else { return Ok(Vec::new()) };
        let _under_way = self.0.documents.read_in_bulk(session);
        let (nearby, mut all) = (Nearby::default(), Vec::new());
        for batch in rows.chunks(BATCH) {
            let new = Mutex::new(Vec::new());
            all.extend(in_parallel(batch, |row| {
                if stop.is_cancelled() {
                    return Err(Error::Stopped);
                }
                let open = self.checked(row.id, check, &nearby)?;
                let Some(document) = for_index(&open) else { return Ok(Ready::Open(open)) };
                let file = Closed::new(open.id, open.name, document.hash.clone());
                drop(open.loaded);
                self.0.documents.release(&file.hash);
                new.lock().push((file.id, document));
                Ok(Ready::Closed(file))
            }));
            let new = new.into_inner();
            let has_read = !new.is_empty();
            self.put_in_index(new)?;
            let is_last = stop.is_cancelled() || all.len() == rows.len();
            // Files that stay missing are tried at every look, which is no progress.
            if rows.len() > BATCH && (has_read || is_last) {
                let total = rows.len() as u32;
                let done = if is_last { total } else { all.len() as u32 };
                self.0.emit(Event::Progress { session, stage: Stage::Reading, done, total });
            }
            if stop.is_cancelled() {
                return Err(Error::Stopped);
            }
        }
        Ok(all)
    }

    pub(crate) fn put_in_index(
        self,
        new: impl IntoIterator<Item = (AttachmentId, NewDocument)>,
    ) -> Result<()> {
        let (ids, documents): (Vec<_>, Vec<_>) = new.into_iter().unzip();
        self.0.documents.indexes.put(&documents)?;
        let mut written = ids.into_iter().zip(&documents);
        written.try_for_each(|(id, document)| self.0.sweep_unless_held(id, &document.hash))
    }
}

/// The results are in the order of `items`.
fn in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let (next, results) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let take_turns = || {
        while let at = next.fetch_add(1, Ordering::Relaxed)
            && let Some(item) = items.get(at)
        {
            let result = work(item);
            results.lock().push((at, result));
        }
    };
    let threads = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        (1..threads.min(MOST_READERS).min(items.len())).for_each(|_| drop(scope.spawn(take_turns)));
        take_turns();
    });
    let mut results = results.into_inner();
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
