//! A question's path: gather the mode's materials, search, assemble, send, check, commit.

mod absence;
mod cell;
mod citations;
mod coverage;
mod materials;
mod parts;
mod quotes;
mod run;
mod unsaved;
mod whole;
mod wording;

use std::time::Duration;

use proviso_context::{Message, Mode, Task, Typed, View, prompts};
use tokio::task::block_in_place;

pub(crate) use run::Keep;
pub(crate) use unsaved::Unsaved;

use crate::library::Check;
use crate::view::{
    Answered, Ask, AttachmentId, Notice, Preview, Progress, Purpose, ReadPlan, SessionId, Snapshot,
    TurnId, TurnState,
};
use crate::{Engine, Error, Result, filled};
use materials::Materials;
use run::Run;

/// Extracts stand in for a summary that takes longer than this.
const SUMMARY_WAIT: Duration = Duration::from_secs(90);

pub(crate) type OnProgress<'a> = &'a mut (dyn FnMut(Progress) + Send);

impl Engine {
    /// The request that `ask` would make with the documents that are ready now.
    pub fn preview(&self, ask: &Ask) -> Result<Preview> {
        self.materials(ask.clone(), self.shelved(ask.session)?)?.preview()
    }

    /// The request that `ask` would make, after reading any file that needs it.
    pub fn dry_run(&self, ask: &Ask) -> Result<Preview> {
        self.prepare(ask.clone(), None)?.preview()
    }

    /// `None` when the question would be answered by one request, or by quotes.
    pub fn plan_read(&self, ask: &Ask) -> Result<Option<ReadPlan>> {
        let materials = self.materials(ask.clone(), self.shelved(ask.session)?)?;
        if materials.target.destination.is_none() || !materials.wants_whole_read()? {
            return Ok(None);
        }
        parts::plan(&materials).map(Some)
    }

    /// A fault after the turn is recorded comes back as that turn's state. `Err` means that
    /// there is no turn.
    pub async fn ask(&self, ask: Ask, mut on: impl FnMut(Progress) + Send) -> Result<Answered> {
        self.answer(ask, None, Keep::Turn, &mut on).await
    }

    /// `only` narrows the session to one of its documents.
    pub(crate) async fn answer(
        &self,
        ask: Ask,
        only: Option<AttachmentId>,
        keep: Keep,
        on: OnProgress<'_>,
    ) -> Result<Answered> {
        let claim = self.claim(ask.session, &ask.turn)?;
        let stored = block_in_place(|| self.0.store.read(|db| db.turn(ask.session, &ask.turn)))?;
        if let Some(turn) = stored.filter(|turn| turn.state.is_answered()) {
            // A locked file's words are stored as references, so that question reads differently.
            if turn.question != ask.question.trim() && !turn.question.contains("[see ") {
                return Err(Error::TurnTaken(ask.turn.0));
            }
            let snapshots = block_in_place(|| self.snapshots(ask.session, &ask.turn))?;
            let last = snapshots.into_iter().rfind(|snapshot| snapshot.purpose != Purpose::Summary);
            return Ok(Answered { turn, manifest: last.map(|snapshot| snapshot.manifest) });
        }
        let materials = block_in_place(|| self.prepare(ask, only))?;
        let keep = if materials.mode == Mode::Isolated { Keep::Nothing } else { keep };
        let mut run = Run::new(self, &materials, claim, keep);
        let state =
            match run.answer(on).await {
                Ok(state) => state,
                Err(error @ Error::Cleared) => return Err(error),
                Err(
                    error @ (Error::Refused(_) | Error::NothingToRead | Error::BudgetTooSmall(_)),
                ) if !run.has_begun() => return Err(error),
                Err(Error::Stopped) => TurnState::Stopped,
                Err(error) => TurnState::Failed { failure: (&error).into() },
            };
        block_in_place(|| run.commit(state))
    }

    pub fn stop(&self, session: SessionId, turn: &TurnId) {
        self.0.in_flight.lock().get(&(session, turn.clone())).inspect(|work| work.cancel());
    }

    /// Follows an answer. Every few turns it asks the model to improve the summary; if that
    /// fails in any way, the summary made of extracts stands.
    pub async fn summarise(&self, ask: &Ask) -> Result<()> {
        let stored = block_in_place(|| self.0.store.read(|db| db.turn(ask.session, &ask.turn)))?;
        if !stored.is_some_and(|turn| {
            turn.mode.has_session() && turn.state.is_answered() && turn.destination.is_some()
        }) {
            return Ok(());
        }
        let blank = Ask {
            turn: ask.turn.clone(),
            budget: ask.budget,
            mode: Some(Mode::SessionAware),
            task: Some(Task::Ask),
            ..Ask::new(ask.session, "")
        };
        let materials = block_in_place(|| self.materials(blank, self.shelved(ask.session)?))?;
        let memory = &materials.recollection.memory;
        let Some(source) = memory.to_summarise().filter(|_| !materials.has_locked()) else {
            return Ok(());
        };

        let mut run =
            Run::new(self, &materials, self.claim(ask.session, &TurnId::random())?, Keep::Requests);
        let view = || View::Isolated(Typed { question: source.clone(), selection: None });
        let work = async {
            run.connect().await?;
            run.send(Purpose::Summary, prompts::SUMMARISE, view, &mut |_| {}).await
        };
        let Ok(Ok(reply)) = tokio::time::timeout(SUMMARY_WAIT, work).await else { return Ok(()) };
        let Some(summary) = memory.accept(&source, &reply.text).ok().filter(|_| !reply.cut_short)
        else {
            return Ok(());
        };
        let write = |db: &crate::store::Db| {
            db.check_epoch(ask.session, materials.session.epoch)?;
            db.set_summary(ask.session, &summary)
        };
        match block_in_place(|| self.0.store.write(write)) {
            Err(Error::Cleared) => Ok(()),
            written => written,
        }
    }

    fn prepare(&self, ask: Ask, only: Option<AttachmentId>) -> Result<Materials> {
        filled(&ask.question, "question")?;
        // Taken first, so that a clear while files are being read wins too.
        let epoch = self.0.store.read(|db| db.session(ask.session))?.epoch;
        let shelf = self.refreshed(ask.session, Check::Content, only)?;
        self.index_for(&ask.question, &shelf.open)?;
        let materials = self.materials(ask, shelf)?;
        if materials.session.epoch != epoch {
            return Err(Error::Cleared);
        }
        let unavailable = materials.notices.iter().find_map(|notice| match notice {
            Notice::FileUnavailable { failure, .. } => Some(failure.clone()),
            _ => None,
        });
        match unavailable {
            Some(failure) if materials.documents.is_empty() && !materials.ask.thorough => {
                Err(Error::Unavailable(failure))
            }
            _ => Ok(materials),
        }
    }
}

/// Builds an exported snapshot's request again from its items.
pub fn replay(json: &str) -> Result<Vec<Message>> {
    let snapshot: Snapshot = serde_json::from_str(json).map_err(Error::NotASnapshot)?;
    Ok(snapshot.manifest.replay()?)
}
