//! Every few turns a model is asked to improve the summary. If that fails in any way, the summary
//! made of extracts stands.

use std::sync::Arc;
use std::time::Duration;

use proviso_context::{Mode, Task, Typed, prompts};
use proviso_store::record::{Purpose, Turn};
use proviso_store::{SessionId, TurnId};
use tokio::task::block_in_place;

use crate::Shared;
use crate::run::{Keep, Run};
use crate::scope::{Form, Scope};
use crate::step::Step;
use crate::work::Job;
use proviso_library::Freshness;
use proviso_view::Ask;
use proviso_view::error::Result;

const LONGEST_WAIT: Duration = Duration::from_secs(90);

pub(crate) fn follow(shared: &Arc<Shared>, ask: &Ask, Turn { ask: asked, outcome, .. }: &Turn) {
    // The built-in model does one thing at a time, so the next question would wait for this.
    let has_server = outcome.destination.as_ref().is_some_and(|to| !to.is_built_in());
    if !(asked.mode.has_session() && outcome.state.is_answered() && has_server) {
        return;
    }
    // Its request is recorded under the turn that it follows.
    let ask = Ask {
        turn: ask.turn.clone(),
        budget: ask.budget,
        mode: Some(Mode::SessionAware),
        task: Some(Task::Ask),
        ..Ask::new(ask.session, "")
    };
    let own = shared.clone();
    shared.work.spawn_behind(async move {
        if let Ok(Err(error)) = tokio::time::timeout(LONGEST_WAIT, improve(&own, &ask)).await {
            tracing::warn!(code = ?error.failure().code, "the summary was not improved");
        }
    });
}

async fn improve(shared: &Arc<Shared>, ask: &Ask) -> Result<()> {
    if !block_in_place(|| is_due(shared, ask.session))? {
        return Ok(());
    }
    let claim = shared.work.claim(ask.session, Job::Turn(TurnId::random()))?;
    let scope =
        block_in_place(|| Scope::resolve(shared, ask, Form::Chat, Freshness::Ready, &claim))?;
    let memory = scope.history().map(|history| &history.memory).filter(|_| !scope.has_locked());
    let Some((memory, source)) = memory.and_then(|it| Some((it, it.to_summarise()?))) else {
        return Ok(());
    };
    let typed = Typed { question: source.clone(), selection: None };
    let step = Step::new(Purpose::Summary, prompts::SUMMARISE, typed, Vec::new());
    let mut run = Run::new(shared, &scope, claim, Keep::Requests);
    run.connect().await?;
    let reply = run.send(&step, &mut |_| {}).await?;
    let summary = memory.accept(&source, &reply.text).ok().filter(|_| !reply.cut_short);
    let write = |db: &proviso_store::Db| {
        db.check_epoch(ask.session, scope.session.epoch)?;
        summary.map_or(Ok(()), |summary| db.set_summary(ask.session, &summary))
    };
    Ok(block_in_place(|| shared.store.write(write))?)
}

/// Most turns need none, and this opens no document to find that out.
fn is_due(shared: &Shared, session: SessionId) -> Result<bool> {
    let history = shared
        .store
        .read(|db| shared.history.of(db, &db.session(session)?, &db.hashes_in(session)?, None))?;
    Ok(history.memory.to_summarise().is_some())
}
