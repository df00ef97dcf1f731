//! The index of a large set's terms: on disk in the cache, or in memory where that takes no writes.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use proviso_search::{Profile, terms};
use proviso_store::{DocumentNumber, Error as StoreError, NewDocument, TermIndex};
use serde::de::DeserializeOwned;

use crate::cache::Cache;
use crate::find::words;
use crate::paths::make_private;
use crate::{Closed, Open};
use proviso_view::error::{Error, Result};

/// What the index keeps of each document, so that none need be loaded for it.
#[derive(Clone, Copy)]
pub(crate) enum Record {
    Findings,
    Digest,
}

/// Which index holds a document, and its number there.
pub type Key = (usize, DocumentNumber);

pub(crate) struct Entry {
    pub key: Key,
    pub profile: Profile,
}

/// The file is opened for each use, since the cache may be deleted at any time.
pub(crate) struct Indexes {
    cache: Cache,
    in_memory: Mutex<Option<Arc<TermIndex>>>,
}

/// The indexes that there are now.
#[derive(Default)]
pub(crate) struct Reader(Vec<Arc<TermIndex>>);

impl Indexes {
    pub fn new(cache: Cache) -> Indexes {
        Indexes { cache, in_memory: Mutex::default() }
    }

    /// With each document's entry, by hash. A damaged file is discarded, and so is built again.
    pub fn read(&self) -> Result<(Reader, HashMap<String, Entry>)> {
        self.retrying(|| {
            let reader = self.reader()?;
            let entries = reader.entries()?;
            Ok((reader, entries))
        })
    }

    /// One for each of `files`.
    pub fn records<T: DeserializeOwned>(&self, kind: Record, files: &[Closed]) -> Result<Vec<T>> {
        if files.is_empty() {
            return Ok(Vec::new());
        }
        let hashes: Vec<_> = files.iter().map(|file| file.hash.as_str()).collect();
        let mut records: Vec<_> = files.iter().map(|_| None).collect();
        for index in &self.reader()?.0 {
            for (record, bytes) in records.iter_mut().zip(index.records(kind as u8, &hashes)?) {
                *record = bytes.and_then(|it| postcard::from_bytes(&it).ok()).or(record.take());
            }
        }
        let gone = |file: &Closed| Error::ChangedMeanwhile { file: file.name.clone() };
        records.into_iter().zip(files).map(|(it, file)| it.ok_or_else(|| gone(file))).collect()
    }

    fn reader(&self) -> Result<Reader> {
        let path = self.cache.index();
        let on_disk = path.exists().then(|| TermIndex::open(&path)).transpose()?;
        Ok(Reader(on_disk.map(Arc::new).into_iter().chain(self.in_memory.lock().clone()).collect()))
    }

    pub fn retrying<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        work().or_else(|error| match &error {
            Error::Store(StoreError::Damaged(path)) if *path == self.cache.index() => {
                std::fs::remove_file(path).map_err(Error::at(path))?;
                work()
            }
            _ => Err(error),
        })
    }

    /// A full disk need not fail a question.
    pub fn put(&self, documents: &[NewDocument]) -> Result<()> {
        let on_disk = |path: &Path| -> Result<()> {
            make_private(path.parent().unwrap_or(path))?;
            Ok(TermIndex::open(path)?.put(documents)?)
        };
        if documents.is_empty() || self.cache.is_writable() && on_disk(&self.cache.index()).is_ok()
        {
            return Ok(());
        }
        let mut in_memory = self.in_memory.lock();
        let index = match &*in_memory {
            Some(index) => index,
            None => in_memory.insert(Arc::new(TermIndex::in_memory()?)),
        };
        Ok(index.put(documents)?)
    }

    pub fn keep_only(&self, held: &HashSet<String>) -> Result<()> {
        self.in_memory.lock().iter().try_for_each(|index| index.keep_only(held))?;
        let path = self.cache.index();
        if !self.cache.is_writable() || !path.exists() {
            return Ok(());
        }
        // What cannot be erased from it, as when it is damaged or the disk is full, goes with it.
        TermIndex::open(&path)
            .and_then(|index| index.keep_only(held))
            .or_else(|_| std::fs::remove_file(&path).map_err(Error::at(&path)))
    }
}

impl Reader {
    fn entries(&self) -> Result<HashMap<String, Entry>> {
        let mut entries = HashMap::new();
        for (part, index) in self.0.iter().enumerate() {
            entries.extend(index.documents()?.into_iter().filter_map(|(number, hash, profile)| {
                let profile = postcard::from_bytes(&profile).ok()?;
                Some((hash, Entry { key: (part, number), profile }))
            }));
        }
        Ok(entries)
    }

    pub fn matching(
        &self,
        search: impl Fn(&TermIndex) -> proviso_store::Result<Vec<DocumentNumber>>,
    ) -> Result<Vec<Key>> {
        let mut keys = Vec::new();
        for (part, index) in self.0.iter().enumerate() {
            keys.extend(search(index)?.into_iter().map(|number| (part, number)));
        }
        Ok(keys)
    }
}

/// `None` for a locked file, of which nothing is written.
pub(crate) fn for_index(open: &Open) -> Option<NewDocument> {
    let document = Some(open.document()).filter(|document| !document.locked)?;
    Some(NewDocument {
        hash: open.hash().to_owned(),
        profile: postcard::to_stdvec(&Profile::of(document)).ok()?,
        records: vec![
            (Record::Findings as u8, postcard::to_stdvec(open.loaded.findings()).ok()?),
            (Record::Digest as u8, postcard::to_stdvec(open.digest()).ok()?),
        ],
        terms: terms(&document.text),
        words: words(&document.text),
    })
}
