//! Documents that have been read, by content hash: in memory, and cached on disk.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use proviso_context::{Findings, Register};
use proviso_documents::{Document, Isolation, QuoteIndex};
use proviso_search::{Embedder, Index, Models};
use proviso_store::AttachmentId;
use proviso_store::record::{Failure, Stamp};
use tokio_util::sync::CancellationToken;

use super::Open;
use super::cache::Cache;
use crate::error::Result;

/// Past this much text, documents that nothing is using leave memory, the longest unused first.
const TEXT_IN_MEMORY: usize = 24 << 20;

pub(crate) struct Documents {
    pub(super) cache: Cache,
    pub(super) isolation: Isolation,
    pub models: Models,
    /// The most recently used is last.
    loaded: Mutex<Vec<Arc<Loaded>>>,
    readers: Mutex<HashMap<AttachmentId, Arc<Reader>>>,
    last_register: Mutex<Option<Registered>>,
    /// Embedding uses every core, so documents take turns.
    pub(super) embedding: Mutex<()>,
}

/// The meter asks for the same one at every keystroke.
struct Registered {
    documents: Vec<(AttachmentId, String)>,
    register: Arc<Register>,
}

pub(crate) struct Loaded {
    pub(super) hash: String,
    pub(super) index: Index,
    pub(super) findings: Findings,
    pub(super) quotes: OnceLock<QuoteIndex>,
    pub(super) stated: OnceLock<proviso_terms::Stated>,
    /// Embeddings are being computed behind, or have been tried.
    pub(super) queued: AtomicBool,
    /// No session holds it any more.
    pub(super) dropped: AtomicBool,
}

/// What this process knows of one attachment beyond its row.
#[derive(Default)]
pub(super) struct Reader {
    pub busy: Mutex<()>,
    pub cancel: CancellationToken,
    pub progress: Mutex<Option<(u32, u32)>>,
    pub trouble: Mutex<Option<(Option<Stamp>, Failure)>>,
}

impl Documents {
    pub fn new(cache: Cache, isolation: Isolation, models: Models) -> Documents {
        let (loaded, readers, last_register, embedding) = Default::default();
        Documents { cache, isolation, models, loaded, readers, last_register, embedding }
    }

    pub(super) fn reader(&self, id: AttachmentId) -> Arc<Reader> {
        self.readers.lock().entry(id).or_default().clone()
    }

    pub(super) fn stop_reading(&self, id: AttachmentId) {
        self.readers.lock().remove(&id).inspect(|reader| reader.cancel.cancel());
    }

    pub fn get(&self, hash: &str) -> Option<Arc<Loaded>> {
        self.in_memory(hash).or_else(|| {
            let (document, findings) = self.cache.document(hash)?;
            Some(self.keep(hash, document, findings))
        })
    }

    /// The private values that these documents hold.
    pub fn register<'a>(&self, open: impl Iterator<Item = &'a Open> + Clone) -> Arc<Register> {
        let documents: Vec<_> = open.clone().map(|it| (it.id, it.hash().to_owned())).collect();
        let mut last = self.last_register.lock();
        last.take_if(|last| last.documents != documents);
        let build = || Arc::new(Register::new(open.map(|it| (it.id.0, &it.loaded.findings))));
        last.get_or_insert_with(|| Registered { documents, register: build() }).register.clone()
    }

    pub(super) fn in_memory(&self, hash: &str) -> Option<Arc<Loaded>> {
        let mut loaded = self.loaded.lock();
        let at = loaded.iter().position(|loaded| loaded.hash == hash)?;
        loaded[at..].rotate_left(1);
        loaded.last().cloned()
    }

    pub(super) fn keep(&self, hash: &str, document: Document, findings: Findings) -> Arc<Loaded> {
        let index = Index::new(Arc::new(document));
        for model in Embedder::ALL {
            if let Some(vectors) = self.cache.vectors(hash, model) {
                index.load_vectors(model, &vectors);
            }
        }
        let (quotes, stated, queued, dropped) = Default::default();
        let new = Arc::new(Loaded {
            hash: hash.to_owned(),
            index,
            findings,
            quotes,
            stated,
            queued,
            dropped,
        });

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

    pub fn keep_only(&self, held: &HashSet<String>) -> Result<()> {
        self.loaded.lock().retain(|loaded| {
            let stays = held.contains(&loaded.hash);
            loaded.dropped.store(!stays, Ordering::Relaxed);
            stays
        });
        let is_gone = |(_, hash): &(_, String)| !held.contains(hash);
        self.last_register.lock().take_if(|last| last.documents.iter().any(is_gone));
        self.cache.keep_only(held)
    }
}
