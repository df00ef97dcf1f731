//! Which model serves what, and loading each when it is first needed.

pub(crate) mod model;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use proviso_models::bert::{self, CrossEncoder, Encoder};
use proviso_models::hub::{Hub, Scrutiny};
use proviso_text::is_mostly_chinese;

use crate::Index;
use crate::index::Vectors;
pub use model::{Embedder, Model};

/// The model that searches `index` for `question`; with no question, the one to embed with first.
pub fn model_for(index: &Index, question: Option<&str>) -> Embedder {
    if index.is_chinese || question.is_some_and(is_mostly_chinese) {
        Embedder::Multilingual
    } else {
        Embedder::English
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("The search model {} is not downloaded. Run `proviso models fetch`.", .0.name())]
    NotInstalled(Model),
    #[error("The search model in {} is damaged ({cause}). Run `proviso models fetch`.", folder.display())]
    Damaged { folder: PathBuf, cause: bert::Error },
    #[error("There is too little memory for the search models. Close other programs.")]
    Memory,
    #[error("The search model failed: {0}.")]
    Failed(bert::Error),
    #[error("Cancelled.")]
    Cancelled,
}

impl From<bert::Error> for ModelError {
    fn from(cause: bert::Error) -> ModelError {
        match cause {
            bert::Error::Cancelled => ModelError::Cancelled,
            cause if cause.is_lack_of_memory() => ModelError::Memory,
            cause => ModelError::Failed(cause),
        }
    }
}

pub struct Models {
    hub: Hub,
    encoders: [Mutex<Option<Arc<Encoder>>>; Embedder::ALL.len()],
    reranker: Mutex<Option<Arc<CrossEncoder>>>,
}

impl Models {
    pub fn in_default_cache() -> Models {
        Models::on(Hub::from_env())
    }

    /// `cache` is laid out as a Hugging Face hub cache.
    pub fn at(cache: PathBuf) -> Models {
        Models::on(Hub { cache, ..Hub::from_env() })
    }

    pub fn on(hub: Hub) -> Models {
        Models { hub, encoders: Default::default(), reranker: Mutex::default() }
    }

    pub fn hub(&self) -> &Hub {
        &self.hub
    }

    pub fn is_installed(&self, model: impl Into<Model>) -> bool {
        self.hub.folder(&model.into().source()).is_some()
    }

    /// Whether a model's files are here, and differ from the pinned ones. Reads them all.
    pub fn is_damaged(&self, model: Model) -> bool {
        let source = model.source();
        let damage = |folder: PathBuf| self.hub.damaged_file(&source, &folder, Scrutiny::Always);
        self.hub.folder(&source).is_some_and(|folder| !matches!(damage(folder), Ok(None)))
    }

    /// Why an embedder that is installed cannot be used, if it cannot.
    pub fn fault_of(&self, model: Embedder) -> Option<ModelError> {
        let loaded = self.loaded(model.into(), &self.encoders[model as usize], Encoder::load);
        loaded.err().filter(|fault| !matches!(fault, ModelError::NotInstalled(_)))
    }

    /// Gives `index` its vectors, using every core.
    pub fn embed(
        &self,
        index: &Index,
        model: Embedder,
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), ModelError> {
        if index.has_vectors(model) {
            Ok(())
        } else {
            self.embed_changes(index, model, &[], cancelled)
        }
    }

    pub(crate) fn encode(
        &self,
        model: Embedder,
        texts: &[String],
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vectors, ModelError> {
        let encoder = self.loaded(model.into(), &self.encoders[model as usize], Encoder::load)?;
        Ok(Vectors::quantise(&encoder.encode(texts, cancelled)?, encoder.dimensions()))
    }

    /// The reranker's log odds that each passage answers its question.
    pub fn score(
        &self,
        pairs: &[(&str, &str)],
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<f32>, ModelError> {
        Ok(self
            .loaded(Model::Reranker, &self.reranker, CrossEncoder::load)?
            .score(pairs, cancelled)?)
    }

    fn loaded<T>(
        &self,
        model: Model,
        kept: &Mutex<Option<Arc<T>>>,
        load: fn(&Path) -> Result<T, bert::Error>,
    ) -> Result<Arc<T>, ModelError> {
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(loaded) = &*kept {
            return Ok(loaded.clone());
        }
        let folder = self.hub.folder(&model.source()).ok_or(ModelError::NotInstalled(model))?;
        // Altered weights load as well as sound ones, and their embeddings would be cached.
        let loaded = match self.hub.damaged_file(&model.source(), &folder, Scrutiny::IfChanged) {
            Ok(None) => load(&folder),
            Ok(Some(file)) => Err(bert::Error::Altered(file)),
            Err(unreadable) => Err(unreadable.into()),
        };
        let loaded = loaded.map_err(|cause| match cause.is_lack_of_memory() {
            true => ModelError::Memory,
            false => ModelError::Damaged { folder, cause },
        })?;
        Ok(kept.insert(Arc::new(loaded)).clone())
    }
}
