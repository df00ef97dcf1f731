//! Documents that have been read, by content hash: in memory, and cached on disk.

mod cache;
mod indexing;
mod open;
mod reading;

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use proviso_documents::{Document, Isolation, QuoteIndex};
use proviso_search::{Index, Model, Models};

pub(crate) use cache::Cache;
pub(crate) use open::Open;
pub(crate) use reading::{Check, Shelf};

use crate::view::AttachmentId;
use crate::{Engine, Result};

/// Past this much text, documents that nothing is using leave memory, the longest unused first.
const TEXT_IN_MEMORY: usize = 24 << 20;

pub(crate) struct Library {
    cache: Cache,
    isolation: Isolation,
    pub models: Models,
    /// The most recently used is last.
    loaded: Mutex<Vec<Arc<Loaded>>>,
    readers: Mutex<HashMap<AttachmentId, Arc<reading::Reader>>>,
    /// Embedding uses every core, so documents take turns.
    embedding: Mutex<()>,
}

pub(crate) struct Loaded {
    hash: String,
    index: Index,
    quotes: OnceLock<QuoteIndex>,
    /// Embeddings are being computed behind, or have been tried.
    queued: AtomicBool,
    /// No session holds it any more.
    dropped: AtomicBool,
}

impl Library {
    pub fn new(cache: Cache, isolation: Isolation, models: Models) -> Library {
        let (loaded, readers, embedding) = Default::default();
        Library { cache, isolation, models, loaded, readers, embedding }
    }

    pub fn get(&self, hash: &str) -> Option<Arc<Loaded>> {
        self.in_memory(hash).or_else(|| Some(self.keep(hash, self.cache.document(hash)?)))
    }

    fn in_memory(&self, hash: &str) -> Option<Arc<Loaded>> {
        let mut loaded = self.loaded.lock();
        let at = loaded.iter().position(|loaded| loaded.hash == hash)?;
        loaded[at..].rotate_left(1);
        loaded.last().cloned()
    }

    fn keep(&self, hash: &str, document: Document) -> Arc<Loaded> {
        let index = Index::new(Arc::new(document));
        for model in Model::ALL {
            if let Some(vectors) = self.cache.vectors(hash, model) {
                index.load_vectors(model, &vectors);
            }
        }
        let (quotes, queued, dropped) = Default::default();
        let new = Arc::new(Loaded { hash: hash.to_owned(), index, quotes, queued, dropped });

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

    fn keep_only(&self, held: &HashSet<String>) -> Result<()> {
        self.loaded.lock().retain(|loaded| {
            let stays = held.contains(&loaded.hash);
            loaded.dropped.store(!stays, Ordering::Relaxed);
            stays
        });
        self.cache.keep_only(held)
    }
}

impl Engine {
    /// Deletes the text and indexes of every document that no session holds. It also follows
    /// each write to the cache, in case the attachment went while that was being prepared.
    pub(crate) fn sweep(&self) -> Result<()> {
        self.0.store.read(|db| self.0.library.keep_only(&db.held_hashes()?))
    }
}
