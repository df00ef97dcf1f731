//! A run's writes. Each checks the session's epoch inside its own transaction, so clear wins.

use proviso_context::{Manifest, remembered};

use super::{Keep, Run};
use crate::ask::OnProgress;
use crate::ask::coverage::{measure, overlap, span};
use crate::provenance::{Borrowed, Provenance, values_from, with_references};
use crate::store::Db;
use crate::view::{
    Answered, Citation, Notice, Progress, Purpose, Selection, Snapshot, Span, Turn, TurnState,
};
use crate::{Error, Result, pins};

const TITLE_LENGTH: usize = 60;
const FOCUS: usize = 3;

impl Run<'_> {
    /// Comes before each request is sent, so that nothing leaves without a record.
    pub(super) fn record(
        &mut self,
        purpose: Purpose,
        manifest: Manifest,
        on: OnProgress,
    ) -> Result<()> {
        let (materials, first) = (self.materials, !self.has_begun());
        let (session, id) = (&materials.session, &materials.ask.turn);
        let snapshot = Snapshot {
            purpose,
            destination: self.target.destination.clone(),
            manifest: manifest.clone(),
        };
        let begun = (first && self.keep == Keep::Turn).then(|| self.turn(TurnState::Unfinished));
        let pinned = self.engine.0.store.write(|db| {
            db.check_epoch(session.id, session.epoch)?;
            let held = db.attachments(session.id)?;
            let is_held = |hash| held.iter().any(|row| row.hash.as_deref() == Some(hash));
            if let Some(gone) = materials.documents.iter().find(|open| !is_held(open.hash())) {
                return Err(Error::ChangedMeanwhile(gone.name.clone()));
            }
            if self.keep == Keep::Nothing {
                return Ok(None);
            }
            if let Some((turn, provenance)) = &begun {
                self.write_turn(db, turn, provenance)?;
            }
            if materials.has_locked() {
                self.engine.0.unsaved.add_snapshot(session.id, session.epoch, id, snapshot);
            } else {
                db.add_placeholders(session.id, self.vault.entries())?;
                db.add_snapshot(session.id, id, &snapshot)?;
            }
            if begun.is_some() { self.pin_what_was_asked(db) } else { Ok(None) }
        })?;
        self.notices.extend(pinned);
        self.manifest = Some(manifest);
        if first {
            on(Progress::Started);
        }
        Ok(())
    }

    /// Only what the user typed is looked at: no document or answer can make a pin.
    fn pin_what_was_asked(&self, db: &Db) -> Result<Option<Notice>> {
        let materials = self.materials;
        let Some(text) =
            remembered(&materials.ask.question).filter(|_| materials.mode.has_session())
        else {
            return Ok(None);
        };
        let origin = pins::origin(&Selection::typed(text), &materials.documents)?;
        let pin = db.add_pin(materials.session.id, text, &origin)?;
        Ok(Some(Notice::Pinned { pin, text: text.to_owned() }))
    }

    pub fn commit(self, state: TurnState) -> Result<Answered> {
        let (session, ask) = (&self.materials.session, &self.materials.ask);
        let (turn, provenance) = self.turn(state);
        self.engine.0.store.write(|db| {
            db.check_epoch(session.id, session.epoch)?;
            if self.keep != Keep::Turn {
                return Ok(());
            }
            if let Some(earlier) =
                ask.replaces.as_ref().filter(|&id| turn.state.is_answered() && *id != turn.id)
            {
                db.mark_replaced(session.id, earlier)?;
            }
            self.write_turn(db, &turn, &provenance)
        })?;
        Ok(Answered { turn, manifest: self.manifest })
    }

    fn write_turn(&self, db: &Db, turn: &Turn, provenance: &Provenance) -> Result<()> {
        let session = &self.materials.session;
        let without_locked_text = self.materials.has_locked().then(|| Turn {
            question: with_references(&turn.question, &provenance.in_question),
            answer: with_references(&turn.answer, &provenance.in_answer),
            selection: None,
            citations: Vec::new(),
            ..turn.clone()
        });
        let stored = without_locked_text.as_ref().unwrap_or(turn);
        if without_locked_text.is_some() {
            self.engine.0.unsaved.put_turn(session.id, session.epoch, turn);
            db.add_placeholders(
                session.id,
                &self.vault.found_in(&format!("{}\n{}", stored.question, stored.answer)),
            )?;
            let provenance =
                Provenance { in_question: Vec::new(), in_answer: Vec::new(), ..provenance.clone() };
            db.put_turn(session.id, stored, &provenance)?;
        } else {
            db.put_turn(session.id, stored, provenance)?;
        }
        db.note_question(session.id, &turn.question, &title(&stored.question))
    }

    fn turn(&self, state: TurnState) -> (Turn, Provenance) {
        let (materials, answer) = (self.materials, &self.written.text);
        let citations = self.written.quotes.iter().map(|quoted| Citation {
            quote: quoted.text.clone(),
            in_answer: Span::of(answer, &quoted.span),
            found: quoted.found.as_ref().map(|(open, place)| open.found(place)),
        });
        let turn = Turn {
            id: materials.ask.turn.clone(),
            at: self.at,
            mode: materials.mode,
            task: materials.task,
            question: materials.ask.question.trim().to_owned(),
            selection: materials.ask.selection.clone(),
            answer: answer.clone(),
            destination: self.target.destination.clone(),
            state,
            citations: citations.collect(),
            coverage: measure(materials, &self.given),
            verdict: self.verdict,
            notices: self.notices.clone(),
            replaced: false,
        };
        let provenance =
            if self.keep == Keep::Turn { self.provenance(&turn) } else { Provenance::default() };
        (turn, provenance)
    }

    fn provenance(&self, turn: &Turn) -> Provenance {
        let (materials, mut from) = (self.materials, Provenance::default());
        from.in_question = from.trace(&turn.question, materials.quotable());
        from.in_answer = from.trace(&turn.answer, materials.quotable());
        for quoted in &self.written.quotes {
            // A quote that failed its check may still be nearly the document's words.
            let reference = quoted
                .found
                .as_ref()
                .map_or("the document".to_owned(), |(open, place)| open.reference(place.start));
            from.in_answer.push(Borrowed { span: quoted.span.clone(), reference });
            if let Some((open, place)) = &quoted.found {
                from.add_document(open.hash());
                from.focus.push((open.hash().to_owned(), place.clone()));
            }
        }
        let given = self.given.iter().filter_map(|excerpt| materials.document(excerpt.attachment));
        given.for_each(|open| from.add_document(open.hash()));
        let compared = materials.changes.iter().flat_map(|(_, versions)| versions);
        compared.for_each(|open| from.add_document(open.hash()));
        if turn.destination.is_some() {
            let own_words = with_references(&turn.question, &from.in_question);
            let read = materials
                .quotable()
                .filter(|open| from.documents.iter().any(|it| it == open.hash()));
            let values: Vec<_> =
                read.flat_map(|open| values_from(open, &own_words, &turn.answer)).collect();
            from.in_answer.extend(values);
        }

        if from.focus.is_empty() {
            let hits = materials
                .ranking
                .hits
                .iter()
                .map(|hit| (&materials.documents[hit.source], &hit.span));
            let sent = hits.filter(|(open, hit)| {
                self.given.iter().any(|e| e.attachment == open.id.0 && overlap(&span(e), hit))
            });
            from.focus =
                sent.take(FOCUS).map(|(open, hit)| (open.hash().to_owned(), hit.clone())).collect();
        }
        from
    }
}

fn title(question: &str) -> String {
    let line = question.lines().next().unwrap_or_default();
    match line.char_indices().nth(TITLE_LENGTH) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line.to_owned(),
    }
}
