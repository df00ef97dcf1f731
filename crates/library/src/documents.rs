//! Documents that have been read, by content hash: in memory, and cached on disk.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak};

use parking_lot::Mutex;
use proviso_context::{Findings, Register};
use proviso_documents::{Document, QuoteIndex};
use proviso_formats::Isolation;
use proviso_search::{Embedder, Index, Models};
use proviso_store::record::{Failure, Stamp};
use proviso_store::{AttachmentId, SessionId};
use tokio_util::sync::CancellationToken;

use crate::cache::{Cache, Derived};
use crate::revisions::Tracked;
use crate::term_index::{Indexes, Record};
use crate::{Closed, Digest, Open};
use proviso_view::error::Result;

/// Past this much text, documents that nothing is using leave memory, the longest unused first.
const TEXT_IN_MEMORY: usize = 10 << 20;

pub struct Documents {
    pub(crate) cache: Cache,
    pub(crate) indexes: Indexes,
    pub isolation: Isolation,
    pub models: Models,
    /// The most recently used is last.
    loaded: Mutex<Vec<Arc<Loaded>>>,
    readers: Mutex<HashMap<AttachmentId, Arc<Reader>>>,
    last_register: Mutex<Option<Registered>>,
    /// Embedding uses every core, so documents take turns.
    pub(crate) embedding: Mutex<()>,
    /// Those whose embeddings are being computed behind, or have been tried.
    pub(crate) queued: Mutex<HashSet<String>>,
    read_in_bulk: Mutex<Vec<Weak<SessionId>>>,
}

/// The meter asks for the same one at every keystroke.
struct Registered {
    documents: Vec<(AttachmentId, String)>,
    register: Arc<Register>,
}

pub struct Loaded {
    pub(crate) hash: String,
    pub(crate) index: Index,
    pub(crate) findings: OnceLock<Findings>,
    pub(crate) quotes: OnceLock<QuoteIndex>,
    pub(crate) digest: OnceLock<Arc<Digest>>,
    pub(crate) tracked: OnceLock<Tracked>,
    /// No session holds it any more.
    pub(crate) dropped: AtomicBool,
}

impl Loaded {
    pub(crate) fn new(hash: String, index: Index, findings: Option<Findings>) -> Loaded {
        let (quotes, digest, tracked, dropped) = Default::default();
        let findings = findings.map(OnceLock::from).unwrap_or_default();
        Loaded { hash, index, findings, quotes, digest, tracked, dropped }
    }

    /// The private values in it.
    pub(crate) fn findings(&self) -> &Findings {
        self.findings.get_or_init(|| Findings::of(&self.index.document().text))
    }
}

/// What this process knows of one attachment beyond its row.
#[derive(Default)]
pub(crate) struct Reader {
    pub busy: Mutex<()>,
    pub cancel: CancellationToken,
    pub progress: Mutex<Option<(u32, u32)>>,
    pub trouble: Mutex<Option<(Option<Stamp>, Failure)>>,
}

impl Documents {
    pub(crate) fn new(cache: Cache, isolation: Isolation, models: Models) -> Documents {
        Documents {
            indexes: Indexes::new(cache.clone()),
            cache,
            isolation,
            models,
            loaded: Mutex::default(),
            readers: Mutex::default(),
            last_register: Mutex::default(),
            embedding: Mutex::default(),
            queued: Mutex::default(),
            read_in_bulk: Mutex::default(),
        }
    }

    pub(crate) fn reader(&self, id: AttachmentId) -> Arc<Reader> {
        self.readers.lock().entry(id).or_default().clone()
    }

    /// The attachments that could not be read when they were last tried.
    pub(crate) fn troubled(&self) -> HashSet<AttachmentId> {
        self.those(|reader| reader.trouble.lock().is_some())
    }

    pub(crate) fn busy(&self) -> HashSet<AttachmentId> {
        self.those(|reader| reader.busy.is_locked())
    }

    fn those(&self, fits: impl Fn(&Reader) -> bool) -> HashSet<AttachmentId> {
        self.readers.lock().iter().filter(|(_, reader)| fits(reader)).map(|(id, _)| *id).collect()
    }

    /// What a file that could not be read was like then.
    pub(crate) fn stamp_tried(&self, id: AttachmentId) -> Option<Stamp> {
        self.reader(id).trouble.lock().as_ref()?.0
    }

    /// That is so for as long as the result is held.
    pub(crate) fn read_in_bulk(&self, session: SessionId) -> Arc<SessionId> {
        let (held, mut all) = (Arc::new(session), self.read_in_bulk.lock());
        all.retain(|it| it.strong_count() > 0);
        all.push(Arc::downgrade(&held));
        held
    }

    pub(crate) fn is_read_in_bulk(&self, session: SessionId) -> bool {
        self.read_in_bulk.lock().iter().filter_map(Weak::upgrade).any(|it| *it == session)
    }

    /// If `work` meets a damaged index, that is discarded, and built again as `work` starts over.
    pub fn with_sound_index<T>(&self, work: impl Fn() -> Result<T>) -> Result<T> {
        self.indexes.retrying(work)
    }

    pub(crate) fn stop_reading(&self, id: AttachmentId) {
        self.readers.lock().remove(&id).inspect(|reader| reader.cancel.cancel());
    }

    pub fn get(&self, hash: &str) -> Option<Arc<Loaded>> {
        self.in_memory(hash).or_else(|| {
            let loaded = self.keep(hash, self.cache.document(hash)?);
            if let Some(findings) = self.cache.derived(hash, Derived::Findings) {
                loaded.findings.get_or_init(|| findings);
            }
            if let Some(digest) = self.cache.derived(hash, Derived::Digest) {
                loaded.digest.get_or_init(|| digest);
            }
            Some(loaded)
        })
    }

    /// The private values that these documents hold. One that a closed document gives away is masked
    /// in all the others too.
    pub fn register<'a>(
        &self,
        open: impl Iterator<Item = &'a Open> + Clone,
        closed: &'a [Closed],
    ) -> Result<Arc<Register>> {
        let versions = open.clone().map(|it| (it.id, it.hash()));
        let versions = versions.chain(closed.iter().map(|it| (it.id, it.hash.as_str())));
        let mut documents: Vec<_> = versions.map(|(id, hash)| (id, hash.to_owned())).collect();
        documents.sort_by_key(|(id, _)| id.0);
        let mut last = self.last_register.lock();
        if let Some(last) = last.as_ref().filter(|last| last.documents == documents) {
            return Ok(last.register.clone());
        }
        let stored: Vec<Findings> = self.indexes.records(Record::Findings, closed)?;
        let stored = closed.iter().map(|it| it.id.0).zip(&stored);
        let mut all: Vec<_> =
            open.map(|it| (it.id.0, it.loaded.findings())).chain(stored).collect();
        all.sort_by_key(|(id, _)| *id);
        let register = Arc::new(Register::new(all));
        Ok(last.insert(Registered { documents, register }).register.clone())
    }

    pub(crate) fn in_memory(&self, hash: &str) -> Option<Arc<Loaded>> {
        let mut loaded = self.loaded.lock();
        let at = loaded.iter().position(|loaded| loaded.hash == hash)?;
        loaded[at..].rotate_left(1);
        loaded.last().cloned()
    }

    pub fn keep(&self, hash: &str, document: Document) -> Arc<Loaded> {
        let index = Index::new(Arc::new(document));
        for model in Embedder::ALL {
            if let Some(vectors) = self.cache.vectors(hash, model) {
                index.load_vectors(model, &vectors);
            }
        }
        let new = Arc::new(Loaded::new(hash.to_owned(), index, None));

        let mut loaded = self.loaded.lock();
        if let Some(first) = loaded.iter().find(|loaded| loaded.hash == hash) {
            return first.clone();
        }
        let mut size: usize = loaded.iter().map(|loaded| loaded.index.document().text.len()).sum();
        loaded.retain(|old| {
            let document = old.index.document();
            let stays =
                size <= TEXT_IN_MEMORY || Arc::strong_count(old) > 1 || !Cache::takes(document);
            size -= if stays { 0 } else { document.text.len() };
            stays
        });
        loaded.push(new.clone());
        new
    }

    /// Lets a document leave memory now, unless it is in use or the cache would not take it.
    pub(crate) fn release(&self, hash: &str) {
        self.loaded.lock().retain(|it| {
            it.hash != hash || Arc::strong_count(it) > 1 || !Cache::takes(it.index.document())
        });
    }

    pub fn keep_only(&self, held: &HashSet<String>) -> Result<()> {
        self.loaded.lock().retain(|loaded| {
            let stays = held.contains(&loaded.hash);
            loaded.dropped.store(!stays, Ordering::Relaxed);
            stays
        });
        let is_gone = |(_, hash): &(_, String)| !held.contains(hash);
        self.last_register.lock().take_if(|last| last.documents.iter().any(is_gone));
        self.queued.lock().retain(|hash| held.contains(hash));
        self.cache.keep_only(held)?;
        self.indexes.keep_only(held)
    }
}
