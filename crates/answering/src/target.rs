//! Which endpoint a session's questions go to, and how many tokens it can take.

use std::sync::Arc;

use proviso_context::{Budget, Tokenizer};
use proviso_endpoint::{Address, Call, Effort, Endpoint, Protocol, cloud_host};
use proviso_models::chat::{self, Profile, Runner, Thresholds};
use proviso_store::record::{Destination, ModelFacts, Notice, ProfileForm, Purpose};
use proviso_store::{ProfileId, SessionRow};
use proviso_text::is_mostly_chinese;
use tokio::task::block_in_place;

use crate::Shared;
use crate::endpoints::Endpoints;
use crate::models::ChatModel;
use proviso_view::error::{Error, Result};

/// Reasoning counts as output, and OpenAI advises room for 25,000 tokens of it.
pub(crate) const LONGEST_OUTPUT: u32 = 26_000;

/// What a kind of model can do, whatever its name.
#[derive(Debug, Clone, Copy)]
struct Abilities {
    /// In tokens: the usual limit of a request, of a reply, and of both.
    budget: u32,
    output: u32,
    window: Option<u32>,
    /// It follows a grammar, and tells how likely each first word was.
    gives_probabilities: bool,
}

const SERVER: Abilities = Abilities {
    budget: u32::MAX,
    output: LONGEST_OUTPUT,
    window: None,
    gives_probabilities: false,
};
/// A longer request would take it minutes to read, and it would miss more in it.
const BUILT_IN: Abilities = Abilities {
    budget: 2_000,
    output: 4_096,
    window: Some(chat::WINDOW),
    gives_probabilities: true,
};

#[derive(Debug, Clone)]
pub struct Target {
    /// `None` answers with quotes.
    pub destination: Option<Destination>,
    route: Option<Route>,
    abilities: Abilities,
    /// The model that was chosen, and how it did when tested. `None` there if it has yet to be.
    chosen: Option<(String, Option<Profile>)>,
    connected: Option<Endpoint>,
    /// As the user set it, which overrides what the server says.
    fixed_window: Option<u32>,
    learned_window: Option<u32>,
    cap: u32,
    effort: Option<Effort>,
    pub tokenizer: Tokenizer,
}

#[derive(Debug, Clone)]
enum Route {
    Server(Address),
    BuiltIn(ChatModel, Runner),
}

impl Target {
    /// From what is already known: it touches neither the network nor the keyring.
    pub fn of(shared: &Shared, session: &SessionRow, budget: Option<u32>) -> Result<Target> {
        if let Some(on_trial) = &shared.on_trial {
            return Ok(on_trial.clone());
        }
        let target = Target::to(shared, session.choices.profile, None, budget)?;
        let may_write = target.chosen.iter().flat_map(|(_, profile)| profile).any(Profile::writes);
        Ok(if may_write { target } else { target.without_model() })
    }

    /// `model`, or else whatever answers by default, free to write in any language.
    pub(crate) fn on_trial(shared: &Shared, model: Option<ChatModel>) -> Result<Target> {
        let target = Target::to(shared, None, model, None)?;
        let chosen = target.chosen.map(|(name, _)| (name, Some(Profile::ON_TRIAL)));
        Ok(Target { chosen, ..target })
    }

    fn to(
        shared: &Shared,
        profile: Option<ProfileId>,
        model: Option<ChatModel>,
        budget: Option<u32>,
    ) -> Result<Target> {
        let overrides = &shared.overrides;
        let (settings, profiles) = shared.store.read(|db| Ok((db.settings()?, db.profiles()?)))?;
        let chosen = profile.or(settings.profile);
        let form = match &overrides.endpoint {
            Some(url) => Some(ProfileForm {
                name: String::new(),
                address: Address { protocol: Protocol::OpenAi, url: url.clone() },
                model: String::new(),
                window: None,
                effort: None,
            }),
            None => profiles.into_iter().find(|p| Some(p.id) == chosen).map(|p| p.form),
        };
        let form = form.filter(|_| model.is_none()).map(|form| ProfileForm {
            model: overrides.model.clone().unwrap_or(form.model),
            ..form
        });
        let built_in =
            if form.is_none() && model.is_none() { ChatModel::in_use(shared)? } else { model };
        let built_in = built_in.zip(shared.chat.clone());
        let abilities = if built_in.is_some() { BUILT_IN } else { SERVER };
        let destination = form.as_ref().map(ProfileForm::destination).transpose()?;
        let destination =
            destination.or(built_in.as_ref().map(|(it, _)| Destination::built_in(it.name.clone())));
        let facts =
            destination.as_ref().map(|to| model_facts(shared, to)).transpose()?.unwrap_or_default();
        let destination = destination.map(|to| to.passed_on_to(facts.remote_host));
        let model = destination.as_ref().map(|to| &to.model).or(overrides.model.as_ref());
        let tokenizer = model.map_or(Tokenizer::O200k, |model| Tokenizer::for_model(model));
        // A server's model is the user's own choice, so it writes unless it has failed a test.
        let profile = match &built_in {
            Some((model, _)) => model.profile,
            None => Some(facts.tested.map_or(Profile::ON_TRIAL, |tested| tested.profile)),
        };
        Ok(Target {
            chosen: destination.as_ref().map(|to| (to.model.clone(), profile)),
            destination,
            abilities,
            connected: None,
            fixed_window: overrides.window.or(form.as_ref().and_then(|form| form.window)),
            learned_window: facts.window.or(abilities.window),
            cap: budget.unwrap_or(abilities.budget.min(settings.budget_cap)),
            effort: overrides.effort.or(form.as_ref().and_then(|form| form.effort)),
            tokenizer: facts.tokenizer.unwrap_or(tokenizer),
            route: form
                .map(|form| Route::Server(form.address))
                .or(built_in.map(|(model, runner)| Route::BuiltIn(model, runner))),
        })
    }

    /// Answers with quotes, and still shows what the model would get.
    pub fn without_model(self) -> Target {
        Target { destination: None, route: None, connected: None, ..self }
    }

    pub fn is_built_in(&self) -> bool {
        self.built_in().is_some()
    }

    pub(crate) fn built_in(&self) -> Option<&ChatModel> {
        match &self.route {
            Some(Route::BuiltIn(model, _)) => Some(model),
            _ => None,
        }
    }

    pub fn gives_probabilities(&self) -> bool {
        self.route.is_some() && self.abilities.gives_probabilities
    }

    /// Whether a model will read more than the first few passages.
    pub(crate) fn reads_much(&self) -> bool {
        self.route.is_some() && self.abilities.budget > BUILT_IN.budget
    }

    /// `None` if the model writes no answers in the language of `question`.
    pub(crate) fn thresholds(&self, question: &str) -> Option<Thresholds> {
        self.chosen.as_ref()?.1?.in_language(is_mostly_chinese(question))
    }

    pub(crate) fn why_not_write(&self, question: &str) -> Option<Notice> {
        let (model, profile) =
            self.chosen.clone().filter(|_| self.thresholds(question).is_none())?;
        Some(if profile.is_some() {
            Notice::DoesNotWrite { model }
        } else {
            Notice::Untested { model }
        })
    }

    /// Connects once, for all the questions that go to copies of this target.
    pub(crate) async fn keep_connected(&mut self, shared: &Arc<Shared>) -> Result<()> {
        self.connected = self.connect(shared).await?;
        Ok(())
    }

    /// Fetches the key, and asks the server what the target still lacks.
    pub async fn connect(&mut self, shared: &Arc<Shared>) -> Result<Option<Endpoint>> {
        let (address, to) = match (&self.route, &mut self.destination) {
            _ if self.connected.is_some() => return Ok(self.connected.clone()),
            (Some(Route::Server(address)), Some(to)) => (address, to),
            (Some(Route::BuiltIn(model, runner)), _) => {
                return Ok(Some(Endpoint::built_in(runner.clone(), model.file.clone())));
            }
            _ => return Ok(None),
        };
        let key = match shared.overrides.key.clone() {
            None => block_in_place(|| Endpoints(shared).key_for(address))?,
            given => given,
        };
        let endpoint = Endpoint::new(address, key)?.with_experience(&shared.experience);
        if to.model.is_empty() {
            // A model in a cloud is never chosen for the user.
            let mut own =
                endpoint.models().await?.into_iter().filter(|it| it.remote_host.is_none());
            to.model = own.next().ok_or(Error::NoModel)?.name;
            self.tokenizer = Tokenizer::for_model(&to.model);
        }
        if let Ok(host) = endpoint.remote_host(&to.model).await
            && host.is_some() != to.remote_host.is_some()
        {
            block_in_place(|| {
                shared
                    .store
                    .write(|db| db.update_model_facts(to, |it| it.remote_host = host.clone()))
            })?;
            let direct = Destination { local: address.is_local(), remote_host: None, ..to.clone() };
            *to =
                direct.passed_on_to(host.or(cloud_host(&to.model).filter(|_| address.is_local())));
        }
        // A local server can be restarted with another window at any time. If it cannot be
        // reached, the request itself will say why.
        if self.fixed_window.is_none()
            && (address.is_local() || self.learned_window.is_none())
            && let Ok(Some(window)) = endpoint.window(&to.model).await
            && self.learned_window.replace(window) != Some(window)
        {
            block_in_place(|| {
                shared
                    .store
                    .write(|db| db.update_model_facts(to, |facts| facts.window = Some(window)))
            })?;
        }
        Ok(Some(endpoint))
    }

    fn window(&self) -> Option<u32> {
        self.fixed_window.or(self.learned_window)
    }

    pub fn budget(&self) -> Budget {
        let room = self.window().map_or(u32::MAX, |window| window - (window / 4).min(2_048));
        Budget::new(self.cap.min(room), self.tokenizer)
    }

    pub fn call(&self, model: &str, purpose: Purpose) -> Call {
        let (budget, window) = (self.budget().tokens, self.window().unwrap_or(u32::MAX));
        let max_output = match self.abilities.window {
            Some(_) => (window - budget).min(self.abilities.output),
            None => self.abilities.output,
        };
        // A server that allocates the window it is told of should not be told of more than is
        // needed, nor of a new size for each question.
        let needed = budget.saturating_add(max_output).checked_next_multiple_of(2_048);
        let effort = match purpose {
            Purpose::Answer => self.effort,
            Purpose::Check | Purpose::Part | Purpose::Summary => Some(Effort::Low),
        };
        Call {
            model: model.to_owned(),
            window: window.min(needed.unwrap_or(window)),
            max_output,
            effort,
        }
    }

    /// Makes the next budget smaller than a request of `sent` tokens that did not get through whole.
    pub fn shrink(&mut self, sent: u32, window: Option<u32>) {
        if let Some(window) = window {
            self.fixed_window = Some(self.window().map_or(window, |known| known.min(window)));
        }
        self.cap = self.budget().tokens.min(sent / 10 * 7);
    }
}

/// A one-off learns in a store of its own, and a model's test is in the one that lasts.
fn model_facts(shared: &Shared, to: &Destination) -> Result<ModelFacts> {
    let tested = shared.library.lasting_store().read(|db| db.model_facts(to))?.tested;
    Ok(ModelFacts { tested, ..shared.store.read(|db| db.model_facts(to))? })
}
