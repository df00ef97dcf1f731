//! Computes documents' embeddings, behind the window or before the command line returns.

use std::sync::atomic::Ordering;

use proviso_search::{Model, model_for};

use super::{Cache, Check, Library, Loaded, Open};
use crate::view::{Event, SearchState, SessionId};
use crate::{Engine, Result};

const MB: u64 = 1_000_000;

impl Library {
    pub(super) fn search_state(&self, loaded: Option<&Loaded>) -> SearchState {
        let model = loaded.map_or(Model::English, |loaded| model_for(&loaded.index, None));
        match loaded {
            _ if !self.models.is_installed(model) => SearchState::Keyword,
            Some(loaded) if loaded.index.has_vectors(model) => SearchState::Semantic,
            _ => SearchState::Indexing,
        }
    }

    fn lacks(&self, open: &Open, model: Model) -> bool {
        !open.index().has_vectors(model) && self.models.is_installed(model)
    }
}

impl Engine {
    pub fn models_installed(&self) -> bool {
        Model::ALL.into_iter().all(|model| self.0.library.models.is_installed(model))
    }

    pub fn fetch_models(&self) -> Result<()> {
        let last = parking_lot::Mutex::new(None);
        Ok(self.0.library.models.fetch(&|done, total| {
            if last.lock().replace(done / MB) != Some(done / MB) {
                self.emit(Event::Models {
                    done_mb: (done / MB) as u32,
                    total_mb: (total / MB) as u32,
                });
            }
        })?)
    }

    /// Returns once the session's documents are fully searchable.
    pub fn finish_indexing(&self, session: SessionId) -> Result<()> {
        let shelf = self.refreshed(session, Check::Stamp, None)?;
        shelf.open.iter().try_for_each(|open| self.embed(open, model_for(open.index(), None)))
    }

    pub(crate) fn index_behind(&self, session: SessionId, mut documents: Vec<Open>) {
        documents.retain(|open| {
            self.0.library.lacks(open, model_for(open.index(), None))
                && !open.loaded.queued.swap(true, Ordering::Relaxed)
        });
        if documents.is_empty() {
            return;
        }
        let engine = self.clone();
        std::thread::spawn(move || {
            for open in documents {
                // Keyword search serves meanwhile, and goes on serving if this fails.
                if engine.embed(&open, model_for(open.index(), None)).is_ok() {
                    engine.emit(Event::Attachments { session });
                }
            }
        });
    }

    /// A question in another language than a document's finds little by keyword, so it waits.
    pub(crate) fn index_for(&self, question: &str, documents: &[Open]) -> Result<()> {
        documents.iter().try_for_each(|open| match model_for(open.index(), Some(question)) {
            model if model == model_for(open.index(), None) => Ok(()),
            model => self.embed(open, model),
        })
    }

    fn embed(&self, open: &Open, model: Model) -> Result<()> {
        let library = &self.0.library;
        if !library.lacks(open, model) {
            return Ok(());
        }
        let _turn = library.embedding.lock();
        if library.lacks(open, model) {
            library
                .models
                .embed(open.index(), model, &|| open.loaded.dropped.load(Ordering::Relaxed))?;
            if let Some(vectors) =
                open.index().save_vectors(model).filter(|_| Cache::takes(open.document()))
            {
                library.cache.put_vectors(open.hash(), model, &vectors);
                self.sweep()?;
            }
        }
        Ok(())
    }
}
