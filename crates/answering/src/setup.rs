//! A question with the session's choices filled in, and the model that it would go to.

use std::path::Path;

use proviso_store::record::{self, Provenance, Turn};
use proviso_store::{Db, SessionRow, TurnId};
use proviso_view::Ask;
use proviso_view::error::Result;

use crate::{Shared, Target};

const TITLE_LENGTH: usize = 60;

pub struct Setup {
    /// As it was before any file was read, so that a clear since then wins.
    pub session: SessionRow,
    pub ask: record::Ask,
    pub replaces: Option<TurnId>,
    pub target: Target,
}

impl Setup {
    /// Reads no file, and sends nothing.
    pub fn of(shared: &Shared, ask: &Ask) -> Result<Setup> {
        let (usual_mode, session) = shared.store.read(|db| {
            let session = db.session(ask.session)?;
            Ok((db.mode(&session)?, session))
        })?;
        let target = Target::of(shared, &session, ask.budget)?;
        Ok(Setup {
            ask: record::Ask {
                question: ask.question.trim().to_owned(),
                intent: ask.intent.unwrap_or_default(),
                selection: ask.selection.clone(),
                mode: ask.mode.unwrap_or(usual_mode),
                task: ask.task.unwrap_or(session.choices.task),
                budget: ask.budget,
                thorough: ask.thorough,
                quotes: ask.quotes,
                viewing: ask.viewing,
                only: ask.only.clone(),
                changes: ask.changes,
            },
            session,
            replaces: ask.replaces.clone(),
            target: if ask.quotes { target.without_model() } else { target },
        })
    }

    /// Stores a turn that was put together outside a run. `stored` is `shown` without the words of
    /// locked files, which stay in memory.
    pub fn keep(
        &self,
        shared: &Shared,
        shown: &Turn,
        stored: &Turn,
        from: &Provenance,
    ) -> Result<()> {
        let session = &self.session;
        Ok(shared.store.write(|db| {
            db.check_epoch(session.id, session.epoch)?;
            if shown != stored {
                shared.unsaved.hold(session, &shown.id, |held| held.turn = Some(shown.clone()));
            }
            put_turn(db, session, &shown.ask.question, stored, from, self.replaces.as_ref())
        })?)
    }
}

/// Also empties the draft if it is `typed`, names the session after its one contract or else the
/// question, and retires the turn it `replaces`.
pub(crate) fn put_turn(
    db: &Db,
    session: &SessionRow,
    typed: &str,
    turn: &Turn,
    from: &Provenance,
    replaces: Option<&TurnId>,
) -> proviso_store::Result<()> {
    if let Some(earlier) = replaces.filter(|&id| *id != turn.id && turn.outcome.state.is_answered())
    {
        db.mark_replaced(session.id, earlier)?;
    }
    db.put_turn(session.id, turn, from)?;
    let title = match &db.files(session.id)?[..] {
        [contract] => Path::new(&contract.name).with_extension("").display().to_string(),
        _ => title(&turn.ask.question),
    };
    db.note_question(session.id, typed, &title)
}

fn title(question: &str) -> String {
    let line = question.lines().next().unwrap_or_default();
    match line.char_indices().nth(TITLE_LENGTH) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line.to_owned(),
    }
}
