//! One question's path: resolve its scope, plan its requests, run the plan, and keep the outcome.

mod answer;
mod compact;
mod coverage;
mod documents;
mod endpoints;
mod history;
mod letter;
mod models;
mod one_clause;
mod parts;
mod plan;
mod position;
mod provenance;
mod quotes;
mod run;
mod scope;
mod settings;
mod setup;
mod shared;
mod step;
mod summary;
mod target;
mod unsaved;
mod work;

use std::sync::Arc;

use proviso_context::{Manifest, Message, Mode};
use proviso_library::Freshness;
use proviso_store::TurnId;
use proviso_store::record::{Cost, Outcome, Purpose, Snapshot, Turn};
use proviso_view::error::{Error, Result};
use proviso_view::{Ask, Preview, Progress};
use tokio::task::block_in_place;

pub use coverage::whole_coverage;
pub use endpoints::Endpoints;
pub use models::LocalModels;
pub use run::ending;
pub use scope::{Form, Scope};
pub use settings::SharedSettings;
pub use setup::Setup;
pub use shared::{Overrides, Shared};
pub use target::Target;
pub use work::{Claim, Job};

use plan::Plan;
use run::{Keep, Run};

pub type OnProgress<'a> = &'a mut (dyn FnMut(Progress) + Send);

/// Answers one question from the passages that it finds, for a chat or for a table's cell.
#[derive(Clone, Copy)]
pub struct Answering<'a>(pub &'a Arc<Shared>);

impl Answering<'_> {
    /// The requests that answering would make.
    pub fn preview(self, ask: &Ask, form: Form, check: Freshness) -> Result<Preview> {
        let scope = Scope::resolve(self.0, ask, form, check, &Claim::default())?;
        Plan::of(&scope, &scope.target)?.preview(&scope)
    }

    pub fn cost(self, ask: &Ask, form: Form, check: Freshness) -> Result<Cost> {
        let scope = Scope::resolve(self.0, ask, form, check, &Claim::default())?;
        Plan::of(&scope, &scope.target)?.cost(&scope)
    }

    /// Reads any file that needs it, and searches.
    pub fn resolve(self, ask: &Ask, form: Form, claim: &Claim) -> Result<Scope> {
        let resolve = || Scope::resolve(self.0, ask, form, Freshness::Content, claim);
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(resolve))
            .unwrap_or(Err(Error::Internal))
    }

    /// Answers as a turn of the session, and gives the last request too. A fault after the turn is
    /// recorded comes back as that turn's state. `Err` means that there is no turn.
    pub async fn turn(
        self,
        ask: &Ask,
        claim: Claim,
        on: OnProgress<'_>,
    ) -> Result<(Turn, Option<Manifest>)> {
        let scope = block_in_place(|| self.resolve(ask, Form::Chat, &claim))?;
        let keep = if scope.ask.mode == Mode::Isolated { Keep::Nothing } else { Keep::Turn };
        Run::new(self.0, &scope, claim, keep).finish(on).await
    }

    /// Loads the built-in model, and has it read the clause that `ask` is likeliest to need while
    /// the user is still typing. Nothing is stored, and nothing goes to an endpoint.
    pub async fn read_ahead(self, ask: &Ask) -> Result<()> {
        let target = block_in_place(|| Setup::of(self.0, ask))?.target;
        let Some((model, runner)) = target.built_in().zip(self.0.chat.as_ref()) else {
            return Ok(());
        };
        if ask.question.trim().is_empty() || runner.is_busy() {
            return Ok(runner.load(&model.file).await?);
        }
        let claim = self.0.work.claim(ask.session, Job::Turn(TurnId::random()))?;
        let scope = block_in_place(|| self.resolve(ask, Form::Chat, &claim))?;
        Run::new(self.0, &scope, claim, Keep::Nothing).read_ahead().await
    }

    /// Has the session's summary improved behind, if this turn makes that due.
    pub fn summarise_after(self, ask: &Ask, turn: &Turn) {
        summary::follow(self.0, ask, turn);
    }

    /// Runs a question that leaves nothing in the transcript, and gives its last request too.
    pub async fn aside(
        self,
        scope: &Scope,
        claim: Claim,
        part_of: Option<TurnId>,
    ) -> Result<(Outcome, Option<Snapshot>)> {
        let run =
            Run::new(self.0, scope, claim, part_of.map_or(Keep::Nothing, Keep::RequestsUnder));
        let (turn, manifest) = run.finish(&mut |_| {}).await?;
        let (purpose, destination) = (Purpose::Answer, turn.outcome.destination.clone());
        Ok((turn.outcome, manifest.map(|manifest| Snapshot { purpose, destination, manifest })))
    }
}

/// Builds an exported snapshot's request again from its items.
pub fn replay(json: &str) -> Result<Vec<Message>> {
    let snapshot: Snapshot = serde_json::from_str(json).map_err(Error::NotASnapshot)?;
    Ok(snapshot.manifest.replay()?)
}
