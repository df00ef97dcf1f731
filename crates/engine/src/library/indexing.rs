//! Computes documents' embeddings, behind the window or before the command line returns.

use std::sync::atomic::Ordering;

use proviso_search::{Embedder, ModelError, model_for};
use proviso_store::SessionId;
use tokio_util::sync::CancellationToken;

use super::Library;
use super::cache::Cache;
use super::documents::{Documents, Loaded};
use super::open::Open;
use super::reading::Check;
use crate::error::{Error, Result};
use crate::view::{Event, SearchState};

impl Documents {
    pub(super) fn search_state(&self, loaded: Option<&Loaded>) -> SearchState {
        let model = loaded.map_or(Embedder::English, |loaded| model_for(&loaded.index, None));
        match loaded {
            _ if !self.models.is_installed(model) => SearchState::Keyword,
            Some(loaded) if loaded.index.has_vectors(model) => SearchState::Semantic,
            _ => SearchState::Indexing,
        }
    }

    fn lacks(&self, open: &Open, model: Embedder) -> bool {
        !open.index().has_vectors(model) && self.models.is_installed(model)
    }
}

impl Library<'_> {
    /// Returns once the session's documents are fully searchable.
    pub fn finish_indexing(self, session: SessionId) -> Result<()> {
        self.index_all(session, &CancellationToken::new())
    }

    pub(crate) fn index_all(self, session: SessionId, stop: &CancellationToken) -> Result<()> {
        let shelf = self.shelf(session, Check::Stamp, None)?;
        shelf.open.iter().try_for_each(|open| self.embed(open, model_for(open.index(), None), stop))
    }

    pub(crate) fn index_behind(self, session: SessionId, mut documents: Vec<Open>) {
        documents.retain(|open| {
            self.0.documents.lacks(open, model_for(open.index(), None))
                && !open.loaded.queued.swap(true, Ordering::Relaxed)
        });
        if documents.is_empty() {
            return;
        }
        let (shared, never) = (self.0.clone(), CancellationToken::new());
        std::thread::spawn(move || {
            for open in documents {
                // Keyword search serves meanwhile, and goes on serving if this fails.
                if Library(&shared).embed(&open, model_for(open.index(), None), &never).is_ok() {
                    shared.emit(Event::Attachments { session });
                }
            }
        });
    }

    /// A question in another language than a document's finds little by keyword, so it waits.
    pub(crate) fn index_for(
        self,
        question: &str,
        documents: &[Open],
        stop: &CancellationToken,
    ) -> Result<()> {
        documents.iter().try_for_each(|open| match model_for(open.index(), Some(question)) {
            model if model == model_for(open.index(), None) => Ok(()),
            model => self.embed(open, model, stop),
        })
    }

    fn embed(self, open: &Open, model: Embedder, stop: &CancellationToken) -> Result<()> {
        let documents = &self.0.documents;
        if !documents.lacks(open, model) {
            return Ok(());
        }
        let _turn = documents.embedding.lock();
        if !documents.lacks(open, model) {
            return Ok(());
        }
        let ended = || stop.is_cancelled() || open.loaded.dropped.load(Ordering::Relaxed);
        match documents.models.embed(open.index(), model, &ended) {
            Err(ModelError::Cancelled) if stop.is_cancelled() => return Err(Error::Stopped),
            embedded => embedded?,
        }
        if let Some(vectors) =
            open.index().save_vectors(model).filter(|_| Cache::takes(open.document()))
        {
            documents.cache.put_vectors(open.hash(), model, &vectors);
            self.0.sweep()?;
        }
        Ok(())
    }
}
