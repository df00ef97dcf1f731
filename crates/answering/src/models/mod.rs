//! The models that run inside Proviso: listing, choosing and removing them.

mod fetch;
mod fit;
mod questions;
mod trial;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use proviso_library::paths::{file_name, resolved};
use proviso_models::chat::{self, CATALOGUE, Machine, Profile, Published, Runner};
use proviso_models::hub::Hub;
use proviso_search::Model;
use proviso_store::record::{ChatChoice, Destination, Settings};
use proviso_view::error::{Error, Result};
use proviso_view::{LocalModel, ModelPurpose, Writing};

use crate::Shared;

/// A chat model on this computer.
#[derive(Debug, Clone)]
pub(crate) struct ChatModel {
    pub name: String,
    pub file: PathBuf,
    /// As measured for the catalogue, or else as tested here. `None` until then.
    pub profile: Option<Profile>,
}

impl ChatModel {
    /// The one that answers when no endpoint is chosen: the user's choice, or else the best that
    /// has been fetched, and of those one that may write.
    pub fn in_use(shared: &Shared) -> Result<Option<ChatModel>> {
        let chosen = shared.store.read(|db| db.chat_choice())?;
        if let Some(chosen) = chosen.map(|it| ChatModel::of(shared, it)).transpose()?.flatten() {
            return Ok(Some(chosen));
        }
        let all = CATALOGUE.into_iter().filter_map(|model| fetched(shared, model).transpose());
        let all = all.collect::<Result<Vec<_>>>()?;
        Ok(all.into_iter().min_by_key(|it| !it.profile.is_some_and(|it| it.writes())))
    }

    /// `None` for a model of the catalogue that is not fetched.
    fn of(shared: &Shared, choice: ChatChoice) -> Result<Option<ChatModel>> {
        match choice {
            ChatChoice::File(file) => ChatModel::at(shared, file_name(&file), file, None).map(Some),
            ChatChoice::Published { name } => {
                Published::named(&name).map_or(Ok(None), |model| fetched(shared, model))
            }
        }
    }

    fn at(shared: &Shared, name: String, file: PathBuf, measured: Option<Profile>) -> Result<Self> {
        let to = Destination::built_in(name.clone());
        let facts = shared.library.lasting_store().read(|db| db.model_facts(&to))?;
        // Another file may have been saved under the name of one that was tested.
        let tested = facts.tested.filter(|it| it.file_bytes == file_bytes(&file));
        Ok(ChatModel { name, file, profile: measured.or(tested.map(|it| it.profile)) })
    }
}

#[derive(Clone, Copy)]
pub struct LocalModels<'a>(pub &'a Arc<Shared>);

impl LocalModels<'_> {
    /// Whether the search models are all here.
    pub fn installed(self) -> bool {
        Model::ALL.into_iter().all(|model| self.0.library.documents.models.is_installed(model))
    }

    /// The search models, the whole catalogue, and the user's own file.
    pub fn list(self) -> Result<Vec<LocalModel>> {
        let (hub, in_use) = (hub(self.0), ChatModel::in_use(self.0)?);
        let search = Model::ALL.into_iter().map(|model| LocalModel {
            name: model.name().to_owned(),
            purpose: ModelPurpose::Search,
            size_mb: megabytes(model.source().bytes()),
            path: hub.folder(&model.source()).map(|folder| folder.display().to_string()),
            answers: false,
            recommended: true,
            writing: None,
        });
        let chat =
            |name: &str, bytes, here: Option<&ChatModel>, profile: Option<Profile>| LocalModel {
                name: name.to_owned(),
                purpose: ModelPurpose::Chat,
                size_mb: megabytes(here.and_then(|it| file_bytes(&it.file)).unwrap_or(bytes)),
                path: here.map(|it| it.file.display().to_string()),
                answers: here.zip(in_use.as_ref()).is_some_and(|(a, b)| a.file == b.file),
                recommended: name == recommended().name,
                writing: here.map_or(profile, |it| it.profile).map(Writing::from),
            };
        let mut all: Vec<_> = search.collect();
        for model in CATALOGUE {
            let here = fetched(self.0, model)?;
            all.push(chat(model.name, model.bytes, here.as_ref(), model.profile));
        }
        let own = in_use.as_ref().filter(|_| !all.iter().any(|it| it.answers));
        all.extend(own.map(|own| chat(&own.name, 0, Some(own), None)));
        Ok(all)
    }

    /// Makes a model of the catalogue or a GGUF file answer, in place of the default endpoint too,
    /// once it has shown that it loads. Gives its name if it has yet to pass a test.
    pub fn choose(self, name_or_file: &Path) -> Result<Option<String>> {
        let (choice, model) = self.find(name_or_file)?;
        self.check(&model.file)?;
        self.0.store.write(|db| {
            db.set_settings(Settings { profile: None, ..db.settings()? })?;
            db.set_chat_choice(Some(&choice))
        })?;
        Ok(model.profile.is_none().then_some(model.name))
    }

    /// Deletes a fetched model. The user's own file is only no longer used.
    pub fn remove(self, name: &str) -> Result<()> {
        if let Some(model) =
            Model::ALL.iter().find(|it| it.name().eq_ignore_ascii_case(name.trim()))
        {
            return Ok(hub(self.0).remove(&model.source())?);
        }
        self.0.forget_prompts();
        if let Some(model) = Published::named(name) {
            return Ok(model.remove(hub(self.0))?);
        }
        self.own_file(Path::new(name))?.ok_or_else(|| self.unknown(name))?;
        Ok(self.0.store.write(|db| db.set_chat_choice(None))?)
    }

    /// Whether the chat model is in memory, with what it last read.
    pub fn is_loaded(self) -> bool {
        self.0.chat.as_ref().and_then(Runner::resting_process).is_some()
    }

    fn find(self, name_or_file: &Path) -> Result<(ChatChoice, ChatModel)> {
        let typed = name_or_file.to_string_lossy();
        let choice = match Published::named(&typed) {
            Some(model) => ChatChoice::Published { name: model.name.to_owned() },
            None => {
                ChatChoice::File(self.own_file(name_or_file)?.unwrap_or(resolved(name_or_file)))
            }
        };
        let model = ChatModel::of(self.0, choice.clone())?;
        Ok((choice, model.ok_or(Error::NotFetched { name: typed.into_owned() })?))
    }

    /// The file that the user chose, if this is its path, or its name and no other file's.
    fn own_file(self, named: &Path) -> Result<Option<PathBuf>> {
        let Some(ChatChoice::File(own)) = self.0.store.read(|db| db.chat_choice())? else {
            return Ok(None);
        };
        let has_name = file_name(&own).eq_ignore_ascii_case(named.to_string_lossy().trim());
        Ok((own == resolved(named) || has_name && !named.exists()).then_some(own))
    }

    fn unknown(self, name: &str) -> Error {
        let known = self.list().into_iter().flatten().map(|model| model.name).collect();
        Error::NoLocalModel { name: name.to_owned(), known }
    }

    fn check(self, file: &Path) -> Result<(), chat::Error> {
        self.0.chat.iter().try_for_each(|runner| futures::executor::block_on(runner.check(file)))
    }
}

/// The model that a first download fetches.
fn recommended() -> &'static Published {
    static SUITED: LazyLock<&Published> =
        LazyLock::new(|| Published::suited_to(&Machine::measure()));
    &SUITED
}

fn fetched(shared: &Shared, model: &Published) -> Result<Option<ChatModel>> {
    let at = |file| ChatModel::at(shared, model.name.to_owned(), file, model.profile);
    model.path(hub(shared)).map(at).transpose()
}

fn hub(shared: &Shared) -> &Hub {
    shared.library.documents.models.hub()
}

fn file_bytes(file: &Path) -> Option<u64> {
    file.metadata().ok().map(|it| it.len())
}

fn megabytes(bytes: u64) -> u32 {
    bytes.div_ceil(1_000_000) as u32
}
