//! A session's documents. A few are all loaded. Of a large set, only those that a question needs are,
//! and the index stands for the rest.

use std::collections::{HashMap, HashSet};

use proviso_search::{Listed, MOST_SINGLED_OUT, MOST_SOURCES, Query, shortlist, terms};
use proviso_store::record::Notice;
use proviso_store::{AttachmentId, DocumentNumber, FileRow, SessionId, TermIndex};
use tokio_util::sync::CancellationToken;

use crate::Library;
use crate::nearby::Nearby;
use crate::open::{Open, label_of};
use crate::reading::Freshness;
use crate::term_index::{self, Entry, Key, for_index};
use proviso_view::error::{Error, Result};

/// Files that cannot be used are named up to this many, and then counted.
const MOST_NAMED: usize = 10;

/// Whether so many files are too many to load for each question.
pub(crate) fn is_large(files: usize) -> bool {
    files > MOST_SOURCES
}

/// A document that is in the index, and not loaded.
#[derive(Clone)]
pub struct Closed {
    pub id: AttachmentId,
    pub name: String,
    pub label: String,
    pub hash: String,
}

impl Closed {
    pub(crate) fn new(id: AttachmentId, name: String, hash: String) -> Closed {
        Closed { id, label: label_of(&name), name, hash }
    }
}

/// A file that is missing, locked, unreadable or not read yet.
pub struct Unavailable {
    pub id: AttachmentId,
    name: String,
    pub cause: Error,
}

/// A document that can be used.
pub enum Ready {
    Open(Open),
    Closed(Closed),
}

/// Both lists are in the order of attaching.
#[derive(Default)]
pub struct DocumentSet {
    pub open: Vec<Open>,
    pub closed: Vec<Closed>,
    /// Those that are not what they were when they were attached.
    pub changed: Vec<AttachmentId>,
    pub unavailable: Vec<Unavailable>,
    /// The names of those that have changed since they were last read.
    read_again: Vec<String>,
    labels: HashSet<String>,
    index: term_index::Reader,
    entries: HashMap<String, Entry>,
}

impl DocumentSet {
    /// Which files were read again, and which could not be used.
    pub fn notices(&self) -> Vec<Notice> {
        let changed = self.read_again.iter().cloned().map(|file| Notice::FileChanged { file });
        let named = self.unavailable.iter().take(MOST_NAMED);
        let named = named.map(|it| Notice::FileUnavailable {
            file: it.name.clone(),
            failure: it.cause.failure(),
        });
        let files = self.unavailable.len().saturating_sub(MOST_NAMED) as u32;
        let more = (files > 0).then_some(Notice::MoreFilesUnavailable { files });
        changed.chain(named).chain(more).collect()
    }

    /// In place of its own.
    pub fn take_notices_of(&mut self, other: DocumentSet) {
        (self.read_again, self.unavailable) = (other.read_again, other.unavailable);
    }

    /// Each document's attachment and hash.
    pub fn versions(&self) -> impl Iterator<Item = (AttachmentId, &str)> {
        let open = self.open.iter().map(|open| (open.id, open.hash()));
        open.chain(self.closed.iter().map(|file| (file.id, file.hash.as_str())))
    }

    pub fn hashes(&self) -> HashSet<String> {
        self.versions().map(|(_, hash)| hash.to_owned()).collect()
    }

    /// Of each document's text, in bytes.
    pub fn lengths(&self) -> impl Iterator<Item = usize> {
        let open = self.open.iter().map(|open| open.document().text.len());
        open.chain(self.closed.iter().map(|file| self.entry(file).profile.length))
    }

    /// The closed documents that are worth loading for a query whose sources they are.
    pub fn shortlist(&self, query: &Query) -> Result<HashSet<AttachmentId>> {
        if self.closed.is_empty() {
            return Ok(HashSet::new());
        }
        let listed = self.closed.iter().map(|file| (&file.name, &self.entry(file).profile));
        let listed: Vec<_> = listed.map(|(name, profile)| Listed { name, profile }).collect();
        let mut places: Vec<(Key, usize)> =
            self.closed.iter().enumerate().map(|(at, file)| (self.entry(file).key, at)).collect();
        places.sort_unstable();
        let lookup = |terms: &[String], between| {
            let keys = self.index.matching(|index| index.holding(terms, between))?;
            // Copies of a file share an entry.
            let holders = keys.into_iter().flat_map(|key| {
                let from = places.partition_point(|(other, _)| *other < key);
                places[from..].iter().take_while(move |(other, _)| *other == key).map(|(_, at)| *at)
            });
            Ok::<_, Error>(holders.collect())
        };
        Ok(shortlist(query, &listed, &lookup)?.into_iter().map(|at| self.closed[at].id).collect())
    }

    /// A few of the closed documents that hold `text`'s terms in its order.
    pub fn holding(&self, text: &str) -> Result<impl Iterator<Item = AttachmentId>> {
        let terms = terms(text);
        let files = self.matching(|index| index.holding(&terms, 0))?;
        Ok(files.into_iter().take(MOST_SINGLED_OUT).map(|file| file.id))
    }

    /// The closed documents that have a word for each of `beginnings`.
    pub(crate) fn with_words(&self, beginnings: &HashSet<String>) -> Result<Vec<&Closed>> {
        if beginnings.is_empty() {
            return Ok(self.closed.iter().collect());
        }
        self.matching(|index| index.with_words(beginnings))
    }

    fn matching(
        &self,
        search: impl Fn(&TermIndex) -> proviso_store::Result<Vec<DocumentNumber>>,
    ) -> Result<Vec<&Closed>> {
        let keys = HashSet::<_>::from_iter(self.index.matching(search)?);
        Ok(self.closed.iter().filter(|file| keys.contains(&self.entry(file).key)).collect())
    }

    fn entry(&self, file: &Closed) -> &Entry {
        &self.entries[&file.hash]
    }

    fn add(&mut self, row: &FileRow, ready: Result<Ready>) {
        let mut ready = match ready {
            // Another process may have erased it since it was put there.
            Ok(Ready::Closed(file)) if !self.entries.contains_key(&file.hash) => {
                return self.leave_out(
                    row.id,
                    file.name.clone(),
                    Error::BeingRead { file: file.name },
                );
            }
            Ok(ready) => ready,
            Err(error) => return self.leave_out(row.id, row.name.clone(), error),
        };
        let (is_same, label) = match &mut ready {
            Ready::Open(it) => (row.hash.as_ref().is_none_or(|h| h == it.hash()), &mut it.label),
            Ready::Closed(it) => (row.hash.as_ref().is_none_or(|h| *h == it.hash), &mut it.label),
        };
        if !self.labels.insert(label.clone()) {
            *label = format!("{label} ({})", self.open.len() + self.closed.len() + 1);
        }
        self.read_again.extend((!is_same).then(|| row.name.clone()));
        self.changed.extend((row.has_changed || !is_same).then_some(row.id));
        match ready {
            Ready::Open(open) => self.open.push(open),
            Ready::Closed(file) => self.closed.push(file),
        }
    }

    fn leave_out(&mut self, id: AttachmentId, name: String, cause: Error) {
        self.unavailable.push(Unavailable { id, name, cause });
    }
}

impl Library<'_> {
    /// The documents that are ready now, with those loaded that `text` may be copied from.
    pub(crate) fn ready_for(
        self,
        session: SessionId,
        text: &str,
        also: Option<AttachmentId>,
    ) -> Result<DocumentSet> {
        let stop = CancellationToken::new();
        let mut set = self.listing(session, Freshness::Ready, None, &stop)?;
        let mut wanted = set.shortlist(&Query { question: text, ..Query::default() })?;
        wanted.extend(also);
        self.load(&mut set, Freshness::Ready, &stop, |file| wanted.contains(&file.id))?;
        Ok(set)
    }

    /// A large set's documents are left closed, and so are checked only by size and time. `only`
    /// leaves the session's other files out.
    pub fn listing(
        self,
        session: SessionId,
        check: Freshness,
        only: Option<&[AttachmentId]>,
        stop: &CancellationToken,
    ) -> Result<DocumentSet> {
        let mut rows = match only {
            Some(&[]) => Vec::new(),
            Some(&[id]) => vec![self.0.store.read(|db| db.file(id))?],
            _ => self.0.store.read(|db| db.files(session))?,
        };
        if let Some(stranger) = rows.first().filter(|row| row.session != session) {
            return Err(Error::NotAttached(stranger.path.clone()));
        }
        let only = only.map(HashSet::<_>::from_iter);
        rows.retain(|row| only.as_ref().is_none_or(|only| only.contains(&row.id)));
        self.list(&rows, check, stop)
    }

    pub fn list(
        self,
        rows: &[FileRow],
        check: Freshness,
        stop: &CancellationToken,
    ) -> Result<DocumentSet> {
        let mut set = DocumentSet::default();
        if !is_large(rows.len()) {
            let nearby = Nearby::default();
            for row in rows {
                set.add(row, self.checked(row.id, check, &nearby).map(Ready::Open));
            }
            return Ok(set);
        }

        (set.index, set.entries) = self.0.documents.indexes.read()?;
        let (indexed, others) = self.sort_out(rows, &set.entries);
        let read = self.catch_up(&others, check, stop)?;
        if read.iter().any(|it| matches!(it, Ok(Ready::Closed(_)))) {
            (set.index, set.entries) = self.0.documents.indexes.read()?;
        }
        let mut read = read.into_iter();
        for (row, file) in rows.iter().zip(indexed) {
            if let Some(ready) = file.map(|file| Ok(Ready::Closed(file))).or_else(|| read.next()) {
                set.add(row, ready);
            }
        }
        Ok(set)
    }

    /// Opens the closed documents that are `wanted`.
    pub fn load(
        self,
        set: &mut DocumentSet,
        check: Freshness,
        stop: &CancellationToken,
        wanted: impl Fn(&Closed) -> bool,
    ) -> Result<()> {
        let nearby = Nearby::default();
        for file in set.closed.extract_if(.., |file| wanted(file)).collect::<Vec<_>>() {
            if stop.is_cancelled() {
                return Err(Error::Stopped);
            }
            match self.checked(file.id, check, &nearby) {
                Ok(open) if open.hash() == file.hash => {
                    // A scan that could not be read before may have been read now.
                    if open.document().text.len() != set.entry(&file).profile.length {
                        self.put_in_index(for_index(&open).map(|it| (open.id, it)))?;
                    }
                    set.open.push(Open { label: file.label, ..open });
                }
                Ok(open) => {
                    set.read_again.push(file.name);
                    set.changed.push(file.id);
                    set.open.push(Open { label: file.label, ..open });
                }
                Err(error) => set.leave_out(file.id, file.name, error),
            }
        }
        set.open.sort_by_key(|open| open.id.0);
        Ok(())
    }
}
