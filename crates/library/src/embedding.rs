//! Computes documents' embeddings, one document at a time. Each is saved as it is done, so work that
//! was interrupted goes on where it stopped.

use std::collections::HashSet;
use std::sync::atomic::Ordering;

use proviso_search::{Embedder, ModelError, model_for};
use proviso_store::{AttachmentId, SessionId};
use tokio_util::sync::CancellationToken;

use crate::Library;
use crate::cache::Cache;
use crate::document_set::{DocumentSet, is_large};
use crate::documents::{Documents, Loaded};
use crate::open::Open;
use crate::reading::Freshness;
use proviso_view::error::{Error, Result};
use proviso_view::{Event, SearchState, Stage};

/// Which models are installed, and which documents have embeddings on disk.
pub(crate) struct Embedded {
    installed: Vec<Embedder>,
    saved: HashSet<String>,
}

impl Embedded {
    pub fn state(&self, hash: Option<&str>, loaded: Option<&Loaded>) -> SearchState {
        let model = loaded.map_or(Embedder::English, |loaded| model_for(&loaded.index, None));
        match loaded {
            _ if !self.installed.contains(&model) => SearchState::Keyword,
            Some(loaded) if loaded.index.has_vectors(model) => SearchState::Semantic,
            None if hash.is_some_and(|hash| self.saved.contains(hash)) => SearchState::Semantic,
            _ => SearchState::Indexing,
        }
    }
}

impl Documents {
    pub(crate) fn embedded(&self) -> Embedded {
        let installed = Embedder::ALL.into_iter().filter(|&model| self.models.is_installed(model));
        Embedded { installed: installed.collect(), saved: self.cache.with_vectors() }
    }

    fn lacks(&self, open: &Open, model: Embedder) -> bool {
        !open.index().has_vectors(model) && self.models.is_installed(model)
    }

    pub fn awaits_embedding(&self, open: &Open) -> bool {
        self.lacks(open, model_for(open.index(), None))
    }

    /// With its hash, each of the documents that have no embeddings yet.
    fn waiting<'a>(&self, set: &'a DocumentSet) -> Vec<(AttachmentId, &'a str)> {
        let open = set.open.iter().filter(|open| self.awaits_embedding(open));
        let mut waiting: Vec<_> = open.map(|open| (open.id, open.hash())).collect();
        // Those of a closed document would be lost at once, with nowhere to save them.
        if !set.closed.is_empty() && self.cache.is_writable() {
            let embedded = self.embedded();
            let closed = set.closed.iter().filter(|file| {
                let loaded = self.in_memory(&file.hash);
                embedded.state(Some(&file.hash), loaded.as_deref()) == SearchState::Indexing
            });
            waiting.extend(closed.map(|file| (file.id, file.hash.as_str())));
        }
        waiting
    }
}

impl Library<'_> {
    /// Returns once the session's documents are fully searchable.
    pub fn finish_indexing(self, session: SessionId) -> Result<()> {
        let set = self.listing(session, Freshness::Stamp, None, &CancellationToken::new())?;
        let waiting: Vec<_> = self.0.documents.waiting(&set).iter().map(|(id, _)| *id).collect();
        self.embed_each(session, &waiting, set.versions().count())
    }

    /// The same for a session of few files. A large one is searched by keyword meanwhile.
    pub fn finish_indexing_if_few(self, session: SessionId) -> Result<()> {
        let files = self.0.store.read(|db| db.count_files(session))?;
        if is_large(files) { Ok(()) } else { self.finish_indexing(session) }
    }

    /// For a question on this document alone. Keyword search serves if the embeddings cannot be made.
    pub fn embed_now(self, open: &Open, stop: &CancellationToken) -> Result<()> {
        self.embed_if_able(open, model_for(open.index(), None), stop)
    }

    fn embed_if_able(self, open: &Open, model: Embedder, stop: &CancellationToken) -> Result<()> {
        match self.embed(open, model, stop) {
            Err(Error::Models(_)) => Ok(()),
            embedded => embedded,
        }
    }

    /// First reads any of the files that need it.
    pub(crate) fn embed_behind(self, session: SessionId, ids: &[AttachmentId]) -> Result<()> {
        let (documents, never) = (&self.0.documents, CancellationToken::new());
        let set = self.listing(session, Freshness::Stamp, Some(ids), &never)?;
        let waiting = documents.waiting(&set).into_iter();
        let new = waiting.filter(|(_, hash)| documents.queued.lock().insert((*hash).to_owned()));
        let new: Vec<_> = new.map(|(id, _)| id).collect();
        if !new.is_empty() {
            let (shared, total) = (self.0.clone(), set.versions().count());
            // Keyword search serves meanwhile, and goes on serving if this fails.
            std::thread::spawn(move || Library(&shared).embed_each(session, &new, total));
        }
        Ok(())
    }

    fn embed_each(self, session: SessionId, waiting: &[AttachmentId], total: usize) -> Result<()> {
        if waiting.is_empty() {
            return Ok(());
        }
        let report = |left: usize| {
            let (done, total) = ((total - left) as u32, total as u32);
            self.0.emit(Event::Progress { session, stage: Stage::Embedding, done, total });
        };
        let embedded = waiting.iter().enumerate().try_for_each(|(done, &id)| {
            report(waiting.len() - done);
            // It may have been detached or gone missing while it waited.
            let Ok(open) = self.open(id, Freshness::Stamp, None) else { return Ok(()) };
            match self.embed(&open, model_for(open.index(), None), &CancellationToken::new()) {
                Err(Error::Models(ModelError::Cancelled)) => Ok(()),
                embedded => embedded,
            }
        });
        report(0);
        self.0.emit(Event::Attachments { session });
        embedded
    }

    /// A question in another language than a document's finds little by keyword, so it waits.
    pub fn index_for<'a>(
        self,
        question: &str,
        documents: impl IntoIterator<Item = &'a Open>,
        stop: &CancellationToken,
    ) -> Result<()> {
        documents.into_iter().try_for_each(|open| match model_for(open.index(), Some(question)) {
            model if model == model_for(open.index(), None) => Ok(()),
            model => self.embed_if_able(open, model, stop),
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
        let previous =
            self.0.store.read(|db| db.attachment(open.id)).ok().and_then(|row| row.previous);
        let saved =
            previous.and_then(|hash| documents.cache.vectors(&hash, model)).unwrap_or_default();
        match documents.models.embed_changes(open.index(), model, &saved, &ended) {
            Err(ModelError::Cancelled) if stop.is_cancelled() => return Err(Error::Stopped),
            embedded => embedded?,
        }
        if let Some(vectors) =
            open.index().save_vectors(model).filter(|_| Cache::takes(open.document()))
        {
            documents.cache.put_vectors(open.hash(), model, &vectors);
            self.0.sweep_unless_held(open.id, open.hash())?;
        }
        Ok(())
    }
}
