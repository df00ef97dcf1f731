use std::sync::Arc;

use proviso_context::{Budget, Tokenizer, Vault, isolated};
use proviso_endpoint::{Address, Call, Effort, Endpoint, Key, KeyStorage, Listed};
use proviso_store::record::{ProfileForm, Settings};
use proviso_store::{ProfileId, ProfileRow};
use tokio::task::block_in_place;

use crate::Shared;
use crate::settings::LEAST_BUDGET;
use crate::target::LONGEST_OUTPUT;
use proviso_view::error::{Field, Result, filled};
use proviso_view::{Connected, Profile, SavedProfile};

/// As for a question at the usual budget, so that Ollama need not load the model twice.
const TEST_WINDOW: u32 = 32_768;

/// The named endpoints that questions can be sent to, and their keys.
#[derive(Clone, Copy)]
pub struct Endpoints<'a>(pub &'a Arc<Shared>);

impl Endpoints<'_> {
    pub fn list(self) -> Result<Vec<Profile>> {
        Ok(self.0.store.read(|db| {
            let profile = |ProfileRow { id, form, has_key }| {
                let to = form.destination().ok();
                let facts = to.as_ref().map(|to| db.model_facts(to)).transpose()?;
                let to = to.zip(facts).map(|(to, facts)| to.passed_on_to(facts.remote_host));
                let (local, remote_host) =
                    to.map(|to| (to.local, to.remote_host)).unwrap_or_default();
                Ok(Profile { id, form, has_key, local, remote_host })
            };
            db.profiles()?.into_iter().map(profile).collect()
        })?)
    }

    /// With no `key`, the one saved for the same origin stays. The first profile becomes the default.
    pub fn save(
        self,
        id: Option<ProfileId>,
        form: &ProfileForm,
        key: Option<Key>,
    ) -> Result<SavedProfile> {
        let form = ProfileForm {
            name: filled(&form.name, Field::Name)?.to_owned(),
            model: filled(&form.model, Field::Model)?.to_owned(),
            ..form.clone()
        };
        form.address.origin()?;
        let before = self.list()?;
        if before.iter().any(|other| other.form.name == form.name && Some(other.id) != id) {
            return Err(proviso_store::Error::NameTaken(form.name).into());
        }
        let storage = key.map(|key| self.0.keys.save(&form.address, key)).transpose()?;
        let has_key = storage.is_some() || has_key(&before, &form.address);
        let saved = self.0.store.write(|db| {
            let saved = db.put_profile(id, &form, has_key)?;
            if before.is_empty() {
                db.set_settings(Settings { profile: Some(saved), ..db.settings()? })?;
            }
            Ok(saved)
        })?;
        self.forget_unused_keys(&before)?;
        Ok(SavedProfile {
            id: saved,
            key_for_this_run_only: matches!(storage, Some(KeyStorage::ThisRunOnly)),
        })
    }

    /// Sessions that chose it fall back to quotes, never to another endpoint.
    pub fn delete(self, id: ProfileId) -> Result<()> {
        let before = self.list()?;
        self.0.store.write(|db| {
            let settings = db.settings()?;
            db.set_settings(Settings {
                profile: settings.profile.filter(|&p| p != id),
                ..settings
            })?;
            db.delete_profile(id)
        })?;
        self.forget_unused_keys(&before)
    }

    fn forget_unused_keys(self, before: &[Profile]) -> Result<()> {
        let after = self.list()?;
        let mut unused =
            before.iter().filter(|old| old.has_key && !has_key(&after, &old.form.address));
        Ok(unused.try_for_each(|old| self.0.keys.forget(&old.form.address))?)
    }

    /// The keyring is left alone unless a key was saved, because a locked one prompts.
    pub(crate) fn key_for(self, address: &Address) -> Result<Option<Key>> {
        Ok(if has_key(&self.list()?, address) { self.0.keys.load(address)? } else { None })
    }

    /// Lists the models. With one chosen, also learns its window and asks it for a word.
    pub async fn test(self, form: &ProfileForm, key: Option<Key>) -> Result<Connected> {
        let key = match key {
            None => block_in_place(|| self.key_for(&form.address))?,
            typed => typed,
        };
        let endpoint = Endpoint::new(&form.address, key)?;
        let (models, model) = (endpoint.models().await, form.model.trim());
        if model.is_empty() {
            return Ok(connected(models?, None));
        }
        let window = endpoint.window(model).await.ok().flatten();
        let budget = Budget::new(LEAST_BUDGET, Tokenizer::for_model(model));
        let request =
            block_in_place(|| isolated("Reply with OK.", "Hello", budget, &mut Vault::default()))?;
        let call = Call {
            model: model.to_owned(),
            window: form.window.or(window).unwrap_or(u32::MAX).min(TEST_WINDOW),
            max_output: LONGEST_OUTPUT,
            effort: Some(Effort::Low),
        };
        endpoint.answer(&request, &call, &mut |_| {}).await?;
        let (to, host) = (form.destination()?, endpoint.remote_host(model).await.ok().flatten());
        block_in_place(|| {
            self.0.store.write(|db| {
                db.update_model_facts(&to, |facts| {
                    (facts.window, facts.remote_host) = (window, host)
                })
            })
        })?;
        // Some servers answer well, and list nothing.
        Ok(connected(models.unwrap_or_default(), window))
    }
}

fn connected(models: Vec<Listed>, window: Option<u32>) -> Connected {
    let remote = models.iter().filter(|model| model.remote_host.is_some());
    let remote = remote.map(|model| model.name.clone()).collect();
    Connected { models: models.into_iter().map(|model| model.name).collect(), remote, window }
}

fn has_key(profiles: &[Profile], address: &Address) -> bool {
    let origin = address.origin().ok();
    profiles.iter().any(|profile| profile.has_key && profile.form.address.origin().ok() == origin)
}
