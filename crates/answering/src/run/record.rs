//! A run's writes. Each checks the session's epoch inside its own transaction, so clear wins.

use crate::setup::put_turn;
use proviso_context::{Assembly, Manifest, Request};
use proviso_store::record::{
    Ask, Cost, Genre, Notice, Outcome, PinOrigin, Provenance, Purpose, Selection, Snapshot, Span,
    Turn, TurnState,
};
use proviso_store::{Db, Error as StoreError};

use super::{Keep, OnProgress, Run};
use crate::coverage::Reading;
use crate::provenance::with_references;
use crate::step::Step;
use proviso_library::pins;
use proviso_view::Progress;
use proviso_view::error::{Error, Result};

impl Run<'_> {
    /// Assembles a request and records it, so that nothing leaves without a record.
    pub(super) fn prepare(&mut self, step: &Step, on: OnProgress) -> Result<Request> {
        loop {
            let Assembly { request, manifest } =
                self.scope.assemble(step, self.target.budget(), &mut self.vault)?;
            match self.record(step.purpose, &manifest) {
                Err(Error::Store(StoreError::PlaceholderTaken)) => {
                    self.vault = self.scope.stored_vault(self.shared)?;
                    continue;
                }
                recorded => self.notices.extend(recorded?),
            }
            if self.target.destination.is_some() {
                self.cost = self.cost + Cost::of_one(manifest.tokens);
            }
            if self.manifest.replace(manifest).is_none() {
                on(Progress::Started);
            }
            return Ok(request);
        }
    }

    fn record(&self, purpose: Purpose, manifest: &Manifest) -> Result<Option<Notice>> {
        let (scope, session) = (self.scope, &self.scope.session);
        let held = self.shared.store.read(|db| {
            db.check_epoch(session.id, session.epoch)?;
            db.hashes_in(session.id)
        })?;
        let open = scope.documents.iter().map(|open| (&open.name, open.hash()));
        let mut all = open.chain(scope.closed.iter().map(|file| (&file.name, file.hash.as_str())));
        if let Some((gone, _)) = all.find(|(_, hash)| !held.contains(*hash)) {
            return Err(Error::ChangedMeanwhile { file: gone.clone() });
        }
        let destination = self.target.destination.clone();
        let (turn, placeholders) = match &self.keep {
            Keep::Turn | Keep::Requests => (&scope.turn, self.vault.entries()),
            Keep::RequestsUnder(turn) if destination.is_some() => (turn, &[][..]),
            Keep::RequestsUnder(_) | Keep::Nothing => return Ok(None),
        };
        let snapshot = Snapshot { purpose, destination, manifest: manifest.clone() };
        let is_first = self.manifest.is_none() && self.keep == Keep::Turn;
        let pin = if is_first { self.pin_asked_for()? } else { None };
        Ok(self.shared.store.write(|db| {
            db.check_epoch(session.id, session.epoch)?;
            db.check_placeholders(session.id, placeholders)?;
            if is_first {
                self.write_turn(db, &self.turn(TurnState::Unfinished), self.provenance())?;
            }
            if scope.has_locked() {
                self.shared.unsaved.hold(session, turn, |held| held.snapshots.push(snapshot));
            } else {
                db.add_placeholders(session.id, placeholders)?;
                db.add_snapshot(session.id, turn, &snapshot)?;
            }
            let Some((text, origin)) = pin else { return Ok(None) };
            Ok(Some(Notice::Pinned {
                pin: db.add_pin(session.id, text, &origin)?,
                text: text.to_owned(),
            }))
        })?)
    }

    fn pin_asked_for(&self) -> Result<Option<(&str, PinOrigin)>> {
        let text = self.scope.to_pin();
        let with_origin =
            |text| Ok((text, pins::origin(&Selection::typed(text), &self.scope.documents)?));
        text.map(with_origin).transpose()
    }

    pub(super) fn commit(&self, state: TurnState) -> Result<Turn> {
        let (session, turn) = (&self.scope.session, self.turn(state));
        let provenance = (self.keep == Keep::Turn).then(|| self.provenance());
        self.shared.store.write(|db| {
            db.check_epoch(session.id, session.epoch)?;
            let Some(provenance) = provenance else { return Ok(()) };
            self.write_turn(db, &turn, provenance)
        })?;
        Ok(turn)
    }

    fn write_turn(&self, db: &Db, turn: &Turn, mut from: Provenance) -> proviso_store::Result<()> {
        let (session, mut stored) = (&self.scope.session, turn.clone());
        if self.scope.has_locked() {
            self.shared.unsaved.hold(session, &turn.id, |held| held.turn = Some(turn.clone()));
            let Turn { ask, outcome, question_withheld, .. } = &mut stored;
            *question_withheld = !from.in_question.is_empty();
            let question = with_references(&ask.question, &std::mem::take(&mut from.in_question));
            *ask = Ask { question, selection: None, ..ask.clone() };
            outcome.answer = with_references(&outcome.answer, &std::mem::take(&mut from.in_answer));
            (outcome.citations, outcome.nearest, outcome.unsupported, outcome.proposals) =
                Default::default();
            outcome.notices.retain(|notice| {
                !matches!(notice, Notice::Unsupported { .. } | Notice::Worked { .. })
            });
            let said = format!("{}\n{}", ask.question, outcome.answer);
            db.add_placeholders(session.id, &self.vault.found_in(&said))?;
        }
        put_turn(db, session, &turn.ask.question, &stored, &from, self.scope.replaces.as_ref())
    }

    fn turn(&self, state: TurnState) -> Turn {
        let (answer, reading) = (&self.answer, Reading::of(self.scope, &self.given));
        let spans = |spans: &[_]| spans.iter().map(|span| Span::of(&answer.text, span)).collect();
        let figures: Vec<_> =
            answer.unsupported.iter().map(|span| answer.text[span.clone()].to_owned()).collect();
        let mut notices = self.notices.clone();
        notices.extend((!figures.is_empty()).then_some(Notice::Unsupported { figures }));
        notices.extend(
            (!answer.sums.is_empty()).then(|| Notice::Worked { sums: answer.sums.clone() }),
        );
        notices.extend(reading.notices(self.kind).into_iter().filter(|_| state.is_answered()));
        let outcome = Outcome {
            answered: state.is_answered() && !answer.declined,
            genre: if answer.shows_clauses { Genre::Answer } else { self.scope.approach.genre() },
            state,
            destination: self.target.destination.clone(),
            answer: answer.text.clone(),
            citations: answer.citations().collect(),
            unsupported: spans(&answer.unsupported),
            proposals: spans(&answer.proposals),
            coverage: reading.coverage,
            reach: reading.reach,
            cost: self.cost,
            verdict: self.verdict,
            judgement: self.judgement,
            notices,
            rows: Vec::new(),
            nearest: self.nearest.clone(),
        };
        let (id, ask) = (self.scope.turn.clone(), self.scope.ask.clone());
        Turn::new(id, self.at, ask, outcome)
    }
}
