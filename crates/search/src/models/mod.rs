//! Which model serves what, and loading each when it is first needed.

pub(crate) mod model;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use proviso_models::bert::{self, CrossEncoder, Encoder};
use proviso_models::hub::{self, Download, Hub, Watch};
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
    #[error("The search model failed: {0}.")]
    Failed(bert::Error),
    #[error("Cancelled.")]
    Cancelled,
}

impl From<bert::Error> for ModelError {
    fn from(cause: bert::Error) -> ModelError {
        match cause {
            bert::Error::Cancelled => ModelError::Cancelled,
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

    /// What the hub offers for each model that is missing or damaged.
    pub fn wanted(&self) -> Result<Vec<(Model, Download)>, hub::Error> {
        let works = |model: &Model| {
            self.hub.folder(&model.source()).is_some_and(|folder| model.check(&folder).is_ok())
        };
        let wanted = Model::ALL.into_iter().filter(|model| !works(model));
        wanted.map(|model| Ok((model, self.hub.describe(&model.source())?))).collect()
    }

    /// Downloads what is [wanted](Models::wanted), reporting on all of it as one download.
    pub fn install(&self, wanted: &[(Model, Download)], watch: Watch) -> Result<(), hub::Error> {
        let (mut before, total) = (0, wanted.iter().map(|(_, download)| download.bytes()).sum());
        for (model, download) in wanted {
            let progress = &|stage, done, _| (watch.progress)(stage, before + done, total);
            download.install(Watch { progress, ..watch }, |folder| model.check(folder))?;
            before += download.bytes();
        }
        Ok(())
    }

    /// Gives `index` its vectors, using every core.
    pub fn embed(
        &self,
        index: &Index,
        model: Embedder,
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<(), ModelError> {
        if !index.has_vectors(model) {
            let texts: Vec<_> = index.texts_to_embed().collect();
            index.set_vectors(model, self.encode(model, &texts, cancelled)?);
        }
        Ok(())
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
        let loaded = load(&folder).map_err(|cause| ModelError::Damaged { folder, cause })?;
        Ok(kept.insert(Arc::new(loaded)).clone())
    }
}
