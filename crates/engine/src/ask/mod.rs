//! A question's path: resolve its scope, plan its requests, run the plan, and keep the outcome.

mod answer;
mod brief;
mod coverage;
mod documents;
mod each;
mod parts;
mod plan;
mod position;
mod quotes;
mod rounds;
mod run;
mod scope;
mod step;
mod summary;

use std::collections::HashMap;
use std::sync::Arc;

use proviso_context::{Manifest, Message, Mode};
use proviso_store::record::{self, Cost, Outcome, Purpose, Reach, Snapshot};
use proviso_store::{SessionId, TurnId};
use tokio::task::block_in_place;

pub(crate) use answer::yes_or_no;
pub(crate) use coverage::whole_coverage;
pub(crate) use scope::{Form, Scope};

use crate::error::{Error, Field, Result, filled};
use crate::library::Check;
use crate::review::Reviews;
use crate::sessions::Sessions;
use crate::shared::Shared;
use crate::view::{Answered, Ask, Preview, Progress, Turn};
use crate::work::{Claim, Job};
use each::Source;
use plan::Plan;
use run::{Keep, Run};

/// Previewing, asking and stopping questions.
#[derive(Clone, Copy)]
pub struct Asking<'a>(pub(crate) &'a Arc<Shared>);

impl Asking<'_> {
    /// What `ask` would do with the documents that are ready now. Quick enough for each keystroke.
    pub fn preview(self, ask: &Ask) -> Result<Preview> {
        let scope = Scope::resolve(self.0, ask, Form::Chat, Check::Ready, &Claim::default())?;
        self.preview_of(&scope, Check::Ready)
    }

    /// What `ask` would do, after reading any file that needs it.
    pub fn dry_run(self, ask: &Ask) -> Result<Preview> {
        let scope = self.resolve(ask, Form::Chat, &Claim::default())?;
        self.preview_of(&scope, Check::Content)
    }

    /// Of a question about every file, the first open cell's request stands for them all.
    fn preview_of(self, scope: &Scope, check: Check) -> Result<Preview> {
        let mut preview = Plan::of(scope, &scope.target)?.preview(scope)?;
        let Some(each) = &scope.each else { return Ok(preview) };
        let files = each.files.len() as u32;
        preview.scope = Reach { files, read: files };
        if let Source::Cells(batch) = &each.source {
            let queue = Reviews(self.0).queue(batch, check)?;
            preview.plan = Reviews(self.0).cost(&queue, check);
            if let Some(first) = queue.cells.first() {
                let first =
                    Scope::resolve(self.0, &first.ask, Form::Cell, check, &Claim::default())?;
                Preview { manifest: preview.manifest, masked: preview.masked, .. } =
                    self.preview_of(&first, check)?;
            }
        }
        Ok(preview)
    }

    /// A fault after the turn is recorded comes back as that turn's state. `Err` means that
    /// there is no turn.
    pub async fn ask(self, ask: Ask, mut on: impl FnMut(Progress) + Send) -> Result<Answered> {
        let claim = self.0.work.claim(ask.session, Job::Turn(ask.turn.clone()))?;
        if let Some(answered) = block_in_place(|| self.answered_before(&ask))? {
            return Ok(answered);
        }
        let scope = block_in_place(|| self.resolve(&ask, Form::Chat, &claim))?;
        let keep = if scope.ask.mode == Mode::Isolated { Keep::Nothing } else { Keep::Turn };
        let (turn, manifest) = Run::new(self.0, &scope, claim, keep).finish(&mut on).await?;
        summary::follow(self.0, &ask, &turn);
        block_in_place(|| self.answered(ask.session, turn, manifest))
    }

    pub fn stop(self, session: SessionId, turn: &TurnId) {
        self.0.work.stop(session, Some(Job::Turn(turn.clone())));
    }

    /// Waits for what follows the answers so far. A program that is about to exit calls this.
    pub async fn finish(self) {
        self.0.work.finish().await;
    }

    pub(crate) fn resolve(self, ask: &Ask, form: Form, claim: &Claim) -> Result<Scope> {
        filled(&ask.question, Field::Question)?;
        let resolve = || Scope::resolve(self.0, ask, form, Check::Content, claim);
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(resolve))
            .unwrap_or(Err(Error::Internal))
    }

    pub(crate) fn cost_of_cell(self, ask: &Ask, form: Form, check: Check) -> Result<Cost> {
        let scope = Scope::resolve(self.0, ask, form, check, &Claim::default())?;
        Plan::of(&scope, &scope.target)?.cost(&scope)
    }

    /// Runs a question that leaves nothing in the transcript, and gives its last request too.
    pub(crate) async fn aside(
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

    fn answered_before(self, ask: &Ask) -> Result<Option<Answered>> {
        let (session, stored) = self
            .0
            .store
            .read(|db| Ok((db.session(ask.session)?, db.turn(ask.session, &ask.turn)?)))?;
        let Some(stored) = stored.filter(|turn| turn.outcome.state.is_answered()) else {
            return Ok(None);
        };
        let turn = self.0.unsaved.fill_in(&session, stored);
        if turn.ask.question != ask.question.trim() && !turn.question_withheld {
            return Err(Error::TurnTaken(turn.id.0));
        }
        let snapshots = Sessions(self.0).snapshots(ask.session, &ask.turn)?;
        let last = snapshots.into_iter().rfind(|snapshot| snapshot.purpose != Purpose::Summary);
        self.answered(ask.session, turn, last.map(|snapshot| snapshot.manifest)).map(Some)
    }

    fn answered(
        self,
        session: SessionId,
        turn: record::Turn,
        manifest: Option<Manifest>,
    ) -> Result<Answered> {
        let files = self.0.store.read(|db| db.attachments(session))?;
        // Of two copies, the first holds the version.
        let holders: HashMap<_, _> =
            files.iter().rev().filter_map(|row| Some((row.hash.as_deref()?, row.id))).collect();
        let turn = Turn::new(session, turn, |version| holders.get(version).copied());
        Ok(Answered { turn, manifest })
    }
}

/// Builds an exported snapshot's request again from its items.
pub fn replay(json: &str) -> Result<Vec<Message>> {
    let snapshot: Snapshot = serde_json::from_str(json).map_err(Error::NotASnapshot)?;
    Ok(snapshot.manifest.replay()?)
}
