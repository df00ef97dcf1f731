//! The models that run inside Proviso: listing, fetching, choosing and removing them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering;

use parking_lot::Mutex;
use proviso_models::chat::{self, Fetch, GRANITE, Runner};
use proviso_models::hub::{Hub, Stage, Watch};
use proviso_search::Model;
use proviso_store::record::Settings;

use crate::Shared;
use proviso_library::paths::{file_name, resolved};
use proviso_view::error::{Error, Result};
use proviso_view::{Event, LocalModel, ModelPurpose};

/// The chat model that answers when no endpoint is chosen.
#[derive(Debug, Clone)]
pub(crate) struct ChatModel {
    pub name: String,
    pub file: PathBuf,
    pub runner: Runner,
}

impl ChatModel {
    /// The user's own file, or else the default model if it has been fetched.
    pub fn of(shared: &Shared) -> Result<Option<ChatModel>> {
        let own = shared.store.read(|db| db.own_model())?.map(|file| (file_name(&file), file));
        let fetched = || Some((GRANITE.name.to_owned(), GRANITE.path(hub(shared))?));
        let found = own.or_else(fetched).zip(shared.chat.clone());
        Ok(found.map(|((name, file), runner)| ChatModel { name, file, runner }))
    }
}

#[derive(Clone, Copy)]
pub struct LocalModels<'a>(pub &'a Arc<Shared>);

impl LocalModels<'_> {
    /// Whether the search models are all here.
    pub fn installed(self) -> bool {
        Model::ALL.into_iter().all(|model| self.0.library.documents.models.is_installed(model))
    }

    pub fn list(self) -> Result<Vec<LocalModel>> {
        let hub = hub(self.0);
        let search = Model::ALL.into_iter().map(|model| LocalModel {
            name: model.name().to_owned(),
            purpose: ModelPurpose::Search,
            size_mb: megabytes(hub.size(&model.source()).unwrap_or(model.bytes())),
            path: hub.folder(&model.source()).map(|folder| folder.display().to_string()),
            answers: false,
        });
        let own = self.0.store.read(|db| db.own_model())?;
        let chat = |name, file: Option<PathBuf>, usual, is_chosen: bool| LocalModel {
            name,
            purpose: ModelPurpose::Chat,
            size_mb: megabytes(
                file.iter().flat_map(|it| it.metadata()).fold(usual, |_, it| it.len()),
            ),
            answers: is_chosen && file.is_some(),
            path: file.map(|file| file.display().to_string()),
        };
        let default =
            chat(GRANITE.name.to_owned(), GRANITE.path(hub), GRANITE.bytes, own.is_none());
        let own = own.map(|file| chat(file_name(&file), Some(file), 0, true));
        Ok(search.chain([default]).chain(own).collect())
    }

    /// Downloads the search models, and with `chat` the default chat model, if they are missing
    /// or damaged. A failure of one kind does not hold up the other.
    pub fn fetch(self, chat: bool) -> Result<()> {
        self.0.stop_fetching.store(false, Ordering::Relaxed);
        let models = &self.0.library.documents.models;
        let (search, chat) = (models.wanted(), if chat { self.wanted_chat() } else { Ok(None) });
        let first: u64 = search.iter().flatten().map(|(_, download)| download.bytes()).sum();
        let all = first + chat.iter().flatten().map(Fetch::bytes).sum::<u64>();

        let last = Mutex::new(None);
        let report = |stage, done, total| {
            let converting = stage == Stage::Converting;
            let (done_mb, total_mb) = (megabytes(done), megabytes(total));
            if last.lock().replace(done_mb) != Some(done_mb) {
                self.0.library.emit(Event::Models { done_mb, total_mb, converting });
            }
        };
        let cancelled = &|| self.0.stop_fetching.load(Ordering::Relaxed);
        let progress = &|stage, done, _| report(stage, done, all);
        let search = search.and_then(|it| models.install(&it, Watch { progress, cancelled }));
        let progress = &|stage, done, total| match stage {
            Stage::Downloading => report(stage, first + done, all),
            Stage::Converting => report(stage, done, total),
        };
        if let Some(fetch) = chat? {
            self.check(&fetch.run(Watch { progress, cancelled })?)?;
        }
        Ok(search?)
    }

    /// What has arrived is kept for the next fetch.
    pub fn stop_fetching(self) {
        self.0.stop_fetching.store(true, Ordering::Relaxed);
    }

    /// Makes a GGUF answer in place of the default model and the default endpoint, once it has
    /// shown that it can. The default model's name goes back to that.
    pub fn choose(self, file: &Path) -> Result<()> {
        let own = (file != Path::new(GRANITE.name)).then(|| resolved(file));
        self.check(&own.clone().or_else(|| GRANITE.path(hub(self.0))).unwrap_or(file.into()))?;
        Ok(self.0.store.write(|db| {
            db.set_settings(Settings { profile: None, ..db.settings()? })?;
            db.set_own_model(own.as_deref())
        })?)
    }

    /// Deletes a fetched model. The user's own file is only no longer used.
    pub fn remove(self, name: &str) -> Result<()> {
        let is = |known: &str| known.eq_ignore_ascii_case(name.trim());
        if let Some(model) = Model::ALL.into_iter().find(|model| is(model.name())) {
            return Ok(hub(self.0).remove(&model.source())?);
        }
        let own = self.0.store.read(|db| db.own_model())?;
        self.0.forget_prompts();
        if is(GRANITE.name) {
            Ok(GRANITE.remove(hub(self.0))?)
        } else if own.is_some_and(|own| is(&file_name(&own)) || own == resolved(Path::new(name))) {
            Ok(self.0.store.write(|db| db.set_own_model(None))?)
        } else {
            let known = self.list()?.into_iter().map(|model| model.name).collect();
            Err(Error::NoLocalModel { name: name.to_owned(), known })
        }
    }

    /// Whether the chat model is in memory, with what it last read.
    pub fn is_loaded(self) -> bool {
        self.0.chat.as_ref().and_then(Runner::resting_process).is_some()
    }

    fn wanted_chat(self) -> Result<Option<Fetch>> {
        match GRANITE.path(hub(self.0)).map(|file| self.check(&file)) {
            None | Some(Err(chat::Error::Unusable { .. })) => {
                Ok(Some(GRANITE.describe(hub(self.0))?))
            }
            Some(checked) => Ok(checked.map(|()| None)?),
        }
    }

    fn check(self, file: &Path) -> Result<(), chat::Error> {
        self.0.chat.iter().try_for_each(|runner| futures::executor::block_on(runner.check(file)))
    }
}

fn hub(shared: &Shared) -> &Hub {
    shared.library.documents.models.hub()
}

fn megabytes(bytes: u64) -> u32 {
    bytes.div_ceil(1_000_000) as u32
}
