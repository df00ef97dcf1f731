//! A session's stored turns, made into the history that a request may draw on.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;
use std::sync::Arc;

use parking_lot::Mutex;
use proviso_context::{Exchange, Memory, WORKING_SET, prompts};
use proviso_search::Earlier;
use proviso_store::record::{Genre, Outcome, Provenance, Row, RowState, Turn};
use proviso_store::{Db, Result, SessionId, SessionRow, TurnId};

use crate::provenance::{is_stale, with_references};

/// How many of its sources stand in for an answer that is withheld.
const MOST_REFERENCES: usize = 3;

pub struct History {
    pub memory: Memory,
    /// As it was shown, unless it is empty or a document behind it has changed.
    pub last_reply: Option<String>,
    /// One for each of the memory's exchanges.
    provenance: Vec<Provenance>,
    made_for: MadeFor,
}

/// Everything that a history depends on.
#[derive(PartialEq)]
struct MadeFor {
    session: SessionId,
    revision: u32,
    window: u32,
    hashes: HashSet<String>,
    without: Option<TurnId>,
}

/// Kept between calls, so that the meter does not go through every turn at each keystroke.
#[derive(Default)]
pub struct LastHistory(Mutex<Option<Arc<History>>>);

impl LastHistory {
    pub fn of(
        &self,
        db: &Db,
        session: &SessionRow,
        hashes: &HashSet<String>,
        without: Option<&TurnId>,
    ) -> Result<Arc<History>> {
        let made_for = MadeFor {
            session: session.id,
            revision: session.revision,
            window: db.settings()?.recent_exchanges,
            hashes: hashes.clone(),
            without: without.cloned(),
        };
        let mut kept = self.0.lock();
        if let Some(kept) = kept.as_ref().filter(|kept| kept.made_for == made_for) {
            return Ok(kept.clone());
        }
        let mut turns = db.turns(session.id)?;
        turns.retain(|(turn, _)| {
            turn.ask.mode.has_session()
                && turn.outcome.state.is_answered()
                && turn.outcome.genre != Genre::Greeting
                && !turn.replaced
                && Some(&turn.id) != without
        });
        let exchanges = turns.iter().map(|(turn, from)| exchange(turn, from, hashes)).collect();
        let (window, summary) = (made_for.window as usize, db.summary(session.id)?);
        let memory = Memory::new(exchanges, window, summary, proviso_search::terms);
        let last = turns
            .last()
            .filter(|(turn, from)| !turn.outcome.answer.is_empty() && !is_stale(from, hashes));
        let last_reply = last.map(|(turn, _)| turn.outcome.answer.clone());
        let provenance = turns.into_iter().map(|(_, provenance)| provenance).collect();
        Ok(kept.insert(Arc::new(History { memory, last_reply, provenance, made_for })).clone())
    }

    pub fn forget(&self) {
        self.0.lock().take();
    }
}

fn exchange(turn: &Turn, from: &Provenance, hashes: &HashSet<String>) -> Exchange {
    let (asked, outcome) = (&turn.ask.question, &turn.outcome);
    let is_stale = is_stale(from, hashes);
    let question = if is_stale { with_references(asked, &from.in_question) } else { asked.clone() };
    let answer = match &outcome.destination {
        // An empty message is refused by some endpoints.
        _ if outcome.answer.is_empty() && outcome.rows.is_empty() => prompts::NOT_FOUND.to_owned(),
        // A paraphrase cannot be told from the answer's other words, so none of them goes.
        _ if is_stale => references(turn, from),
        _ if !outcome.rows.is_empty() => listed(&outcome.rows),
        // Passages belong to one turn, and an answer of quotes is nothing else.
        _ if outcome.is_quotes() || outcome.genre == Genre::Brief => {
            with_references(&outcome.answer, &from.in_answer)
        }
        Some(to) if to.is_built_in() => outcome.answer.clone(),
        _ => with_labels(outcome),
    };
    let of_rows = outcome.rows.iter().flat_map(|row| &row.citation);
    let open = outcome.genre == Genre::Answer
        && !outcome.citations.iter().chain(of_rows).any(|citation| citation.is_verified());
    Exchange { id: turn.id.0.clone(), at: turn.at, question, answer, open }
}

/// A model that sees its earlier answers with no labels stops giving any. Their passages belonged to
/// another request, so each becomes `[#0]`, which names no passage of this one.
fn with_labels(outcome: &Outcome) -> String {
    let mut answer = outcome.answer.clone();
    let cut = outcome.citations.iter().filter(|it| it.in_answer.start == it.in_answer.end);
    let places: BTreeSet<_> = cut.map(|it| it.in_answer.bytes(&outcome.answer).end).collect();
    places.into_iter().rev().for_each(|at| answer.insert_str(at, " [#0]"));
    answer
}

/// Without their quotes, which belong to one turn.
fn listed(rows: &[Row]) -> String {
    let lines = rows.iter().map(|Row { file, state, value, .. }| match state {
        RowState::NotFound | RowState::Absent => format!("- {file}: {}", prompts::NOT_FOUND),
        _ if value.is_empty() => format!("- {file}"),
        _ => format!("- {file}: {value}"),
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn references(turn: &Turn, from: &Provenance) -> String {
    let read = turn.outcome.coverage.iter().filter(|coverage| coverage.read > 0.0);
    let mut sources: Vec<_> = from.in_answer.iter().map(|it| it.reference.as_str()).collect();
    if sources.is_empty() {
        sources.extend(read.map(|coverage| coverage.file.as_str()));
    }
    let mut seen = HashSet::new();
    sources.retain(|source| seen.len() < MOST_REFERENCES && seen.insert(*source));
    format!("[see {}]", if sources.is_empty() { "the document".into() } else { sources.join("; ") })
}

impl History {
    pub fn provenance_of_last(&self) -> Option<&Provenance> {
        self.provenance.last()
    }

    pub fn provenance_of(&self, turn: &str) -> Option<&Provenance> {
        self.provenance.get(self.memory.exchanges().iter().rposition(|it| it.id == turn)?)
    }

    /// The working set, as search reads it to follow the conversation. `source` gives the number of
    /// the document with a hash, if it has that span.
    pub fn earlier(
        &self,
        source: impl Fn(&str, &Range<usize>) -> Option<usize>,
    ) -> Vec<Earlier<'_>> {
        let exchanges = self.memory.exchanges().iter().zip(&self.provenance);
        let working = exchanges.skip(self.provenance.len().saturating_sub(WORKING_SET));
        let earlier = working.map(|(Exchange { question, answer, .. }, from)| {
            let drew_on = from
                .focus
                .iter()
                .filter_map(|(hash, span)| Some((source(hash, span)?, span.clone())));
            Earlier { question, answer, drew_on: drew_on.collect() }
        });
        earlier.collect()
    }
}
