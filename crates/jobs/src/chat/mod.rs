//! A message in a session: what it asks for, and the turn that answers it.

mod each;

use std::collections::HashMap;
use std::sync::Arc;

use proviso_answering::{Answering, Form, Job, Setup};
use proviso_context::{Intent, Manifest, remembered};
use proviso_intent::intent_of;
use proviso_library::Freshness;
use proviso_store::record::{self, Purpose};
use proviso_store::{SessionId, TurnId};
use proviso_table::Shared;
use proviso_view::error::{Error, Field, Result, filled};
use proviso_view::{Answered, Ask, Preview, Progress, Turn};
use tokio::task::block_in_place;

use crate::Sessions;
use each::Each;

/// Previewing, asking and stopping questions.
#[derive(Clone, Copy)]
pub struct Chat<'a>(pub &'a Arc<Shared>);

impl Chat<'_> {
    /// What `ask` would do with the documents that are ready now. Quick enough for each keystroke.
    pub fn preview(self, ask: &Ask) -> Result<Preview> {
        self.plan(ask, Freshness::Ready)
    }

    /// What `ask` would do, after reading any file that needs it.
    pub fn dry_run(self, ask: &Ask) -> Result<Preview> {
        filled(&ask.question, Field::Question)?;
        self.plan(ask, Freshness::Content)
    }

    /// The message with what it means, and how to ask it of each file if it means that. Wording that
    /// can be taken apart is certain, and the rest is judged from examples.
    fn understand(self, ask: &Ask) -> Result<(Ask, Option<Each>)> {
        let (message, models) = (ask.question.trim(), &self.0.library.documents.models);
        let may_be_each = ask.intent.is_none_or(|it| it == Intent::Each);
        let each = if may_be_each {
            Each::of(self.0, ask, &Setup::of(&self.0.answering, ask)?)?
        } else {
            None
        };
        let intent = ask.intent.unwrap_or_else(|| match message {
            _ if each.is_some() => Intent::Each,
            _ if ask.changes.is_some() => Intent::Changes,
            _ if remembered(message).is_some() => Intent::Remember,
            "" => Intent::Question,
            _ => match intent_of(message, || models.meaning(message).ok()) {
                // A question is never pinned.
                Intent::Remember if message.contains(['?', '？']) => Intent::Question,
                Intent::Chat if ask.selection.is_some() => Intent::Question,
                intent => intent,
            },
        });
        Ok((Ask { intent: Some(intent), ..ask.clone() }, each))
    }

    fn plan(self, ask: &Ask, check: Freshness) -> Result<Preview> {
        let (ask, each) = &self.understand(ask)?;
        match each {
            Some(each) => each.preview(self.0, ask, check),
            None => Answering(&self.0.answering).preview(ask, Form::Chat, check),
        }
    }

    /// A fault after the turn is recorded comes back as that turn's state. `Err` means that
    /// there is no turn.
    pub async fn ask(self, ask: Ask, mut on: impl FnMut(Progress) + Send) -> Result<Answered> {
        let answering = Answering(&self.0.answering);
        let claim = answering.0.work.claim(ask.session, Job::Turn(ask.turn.clone()))?;
        if let Some(answered) = block_in_place(|| self.answered_before(&ask))? {
            return Ok(answered);
        }
        filled(&ask.question, Field::Question)?;
        let (ask, each) = block_in_place(|| self.understand(&ask))?;
        let setup = block_in_place(|| Setup::of(answering.0, &ask))?;
        let (turn, manifest) = match each {
            Some(each) => each.ask(self.0, &ask.turn, setup, claim, &mut on).await?,
            None => answering.turn(&ask, claim, &mut on).await?,
        };
        answering.summarise_after(&ask, &turn);
        block_in_place(|| self.answered(ask.session, turn, manifest))
    }

    /// Gets the built-in model ready for a question that is still being typed.
    pub async fn read_ahead(self, ask: &Ask) -> Result<()> {
        let (ask, _) = block_in_place(|| self.understand(ask))?;
        Answering(&self.0.answering).read_ahead(&ask).await
    }

    pub fn stop(self, session: SessionId, turn: &TurnId) {
        self.0.answering.work.stop(session, Some(Job::Turn(turn.clone())));
    }

    /// Waits for what follows the answers so far. A program that is about to exit calls this.
    pub async fn finish(self) {
        self.0.answering.work.finish().await;
    }

    fn answered_before(self, ask: &Ask) -> Result<Option<Answered>> {
        let (session, stored) = self
            .0
            .store
            .read(|db| Ok((db.session(ask.session)?, db.turn(ask.session, &ask.turn)?)))?;
        let Some(stored) = stored.filter(|turn| turn.outcome.state.is_answered()) else {
            return Ok(None);
        };
        let turn = self.0.answering.unsaved.fill_in(&session, stored);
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
