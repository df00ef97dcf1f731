//! A session's stored turns, made into the history that a request may draw on.

use std::sync::Arc;

use proviso_context::{Exchange, Memory, WORKING_SET};
use proviso_search::Earlier;

use crate::library::Open;
use crate::provenance::{Provenance, with_references};
use crate::store::{Db, SessionRow};
use crate::view::{SessionId, Turn, TurnId};
use crate::{Engine, Result};

const OUTDATED: &str = "[This answer drew on a document that has since changed or been removed.]";

pub(crate) struct Recollection {
    pub memory: Memory,
    /// One for each of the memory's exchanges.
    provenance: Vec<Provenance>,
    made_for: MadeFor,
}

/// Everything that a recollection depends on.
#[derive(PartialEq)]
struct MadeFor {
    session: SessionId,
    revision: u32,
    window: u32,
    hashes: Vec<String>,
    without: Option<TurnId>,
}

impl Engine {
    /// Kept between calls, so that the meter does not go through every turn at each keystroke.
    pub(crate) fn recollect(
        &self,
        db: &Db,
        session: &SessionRow,
        documents: &[Open],
        without: Option<&TurnId>,
    ) -> Result<Arc<Recollection>> {
        let made_for = MadeFor {
            session: session.id,
            revision: session.revision,
            window: db.settings()?.recent_exchanges,
            hashes: documents.iter().map(|open| open.hash().to_owned()).collect(),
            without: without.cloned(),
        };
        let mut kept = self.0.recollection.lock();
        if let Some(kept) = kept.as_ref().filter(|kept| kept.made_for == made_for) {
            return Ok(kept.clone());
        }
        let mut turns = db.turns(session.id)?;
        turns.retain(|(turn, _)| {
            turn.mode.has_session()
                && turn.state.is_answered()
                && !turn.replaced
                && Some(&turn.id) != without
        });
        let exchanges = turns.iter().map(|(turn, from)| exchange(turn, from, documents)).collect();
        let memory = Memory::new(
            exchanges,
            made_for.window as usize,
            db.summary(session.id)?,
            proviso_search::terms,
        );
        let provenance = turns.into_iter().map(|(_, provenance)| provenance).collect();
        Ok(kept.insert(Arc::new(Recollection { memory, provenance, made_for })).clone())
    }
}

fn exchange(turn: &Turn, from: &Provenance, documents: &[Open]) -> Exchange {
    let referenced = || with_references(&turn.answer, &from.in_answer);
    let (question, answer) = match (from.is_stale(documents), &turn.destination) {
        (true, _) => (
            with_references(&turn.question, &from.in_question),
            format!("{OUTDATED} {}", referenced()),
        ),
        // Passages belong to one turn, and an answer of quotes is nothing else.
        (false, None) => (turn.question.clone(), referenced()),
        (false, Some(_)) => (turn.question.clone(), turn.answer.clone()),
    };
    let open = !turn.citations.iter().any(|citation| citation.found.is_some());
    Exchange { id: turn.id.0.clone(), at: turn.at, question, answer, open }
}

impl Recollection {
    /// The working set, as search reads it to follow the conversation.
    pub fn earlier(&self, documents: &[Open]) -> Vec<Earlier<'_>> {
        let exchanges = self.memory.exchanges().iter().zip(&self.provenance);
        let working = exchanges.skip(self.provenance.len().saturating_sub(WORKING_SET));
        working
            .map(|(exchange, from)| {
                let drew_on = from.focus.iter().filter_map(|(hash, span)| {
                    let source = documents.iter().position(|open| open.hash() == hash)?;
                    documents[source]
                        .document()
                        .text
                        .get(span.clone())
                        .map(|_| (source, span.clone()))
                });
                Earlier {
                    question: &exchange.question,
                    answer: &exchange.answer,
                    drew_on: drew_on.collect(),
                }
            })
            .collect()
    }
}
