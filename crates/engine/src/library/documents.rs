//! Documents that have been read, by content hash: in memory, and cached on disk.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use proviso_documents::{Document, Isolation, QuoteIndex};
use proviso_search::{Index, Model, Models};
use proviso_store::AttachmentId;
use proviso_store::record::{Failure, Stamp};
use tokio_util::sync::CancellationToken;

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
    /// Embedding uses every core, so documents take turns.
    pub(super) embedding: Mutex<()>,
}

pub(crate) struct Loaded {
    pub(super) hash: String,
    pub(super) index: Index,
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
        let (loaded, readers, embedding) = Default::default();
        Documents { cache, isolation, models, loaded, readers, embedding }
    }

    pub(super) fn reader(&self, id: AttachmentId) -> Arc<Reader> {
        self.readers.lock().entry(id).or_default().clone()
    }

    pub(super) fn stop_reading(&self, id: AttachmentId) {
        self.readers.lock().remove(&id).inspect(|reader| reader.cancel.cancel());
    }

    pub fn get(&self, hash: &str) -> Option<Arc<Loaded>> {
        self.in_memory(hash).or_else(|| Some(self.keep(hash, self.cache.document(hash)?)))
    }

    pub(super) fn in_memory(&self, hash: &str) -> Option<Arc<Loaded>> {
        let mut loaded = self.loaded.lock();
        let at = loaded.iter().position(|loaded| loaded.hash == hash)?;
        loaded[at..].rotate_left(1);
        loaded.last().cloned()
    }

    pub(super) fn keep(&self, hash: &str, document: Document) -> Arc<Loaded> {
        let index = Index::new(Arc::new(document));
        for model in Model::ALL {
            if let Some(vectors) = self.cache.vectors(hash, model) {
                index.load_vectors(model, &vectors);
            }
        }
        let (quotes, stated, queued, dropped) = Default::default();
        let new =
            Arc::new(Loaded { hash: hash.to_owned(), index, quotes, stated, queued, dropped });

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
        self.cache.keep_only(held)
    }
}
