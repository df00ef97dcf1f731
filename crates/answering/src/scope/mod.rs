//! All that one question may draw on, and nothing else. A layer that its mode does not have is
//! never loaded, and no later step can reach the store's contents.

mod approach;
mod load;
mod request;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use proviso_context::{Files, Item, Mode, Task, Vault};
use proviso_search::{Query, Ranking};
use proviso_store::record::{self, Notice};
use proviso_store::{AttachmentId, PinRow, SessionRow, TurnId};

use crate::Shared;
use crate::documents::{self, is_singled_out};
use crate::history::History;
use crate::target::Target;
use proviso_library::{Changes, Closed, Open};
use proviso_view::error::Result;

pub(crate) use approach::Approach;

/// Where the answer will stand.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Chat,
    Cell,
    /// A cell whose question is a house position.
    Position,
}

pub struct Scope {
    pub(crate) turn: TurnId,
    pub(crate) replaces: Option<TurnId>,
    pub(crate) ask: record::Ask,
    pub(crate) form: Form,
    pub(crate) approach: Approach,
    /// Which party the user is, in each contract for which they have said.
    pub(crate) sides: HashMap<AttachmentId, String>,
    /// As it was before any file was read, so that a clear since then wins.
    pub session: SessionRow,
    pub(crate) target: Target,
    pub(crate) vault: Vault,
    /// An isolated question is sent none of them, and they only check its quotes.
    pub documents: Vec<Open>,
    /// The rest of a large set, which the question has no need to load.
    pub(crate) closed: Vec<Closed>,
    /// Of both.
    hashes: HashSet<String>,
    unavailable: u32,
    pub notices: Vec<Notice>,
    pub(crate) ranking: Ranking,
    pub(crate) changes: Option<Changes>,
    pub(crate) deadlines: Vec<Item>,
    preferences: Vec<Item>,
    conversation: Option<Conversation>,
    project_notes: Option<Vec<Item>>,
    masked_names: Vec<String>,
    revealed: Vec<String>,
}

pub(crate) struct Conversation {
    pub pins: Vec<PinRow>,
    pub history: Arc<History>,
}

impl Scope {
    /// With the placeholders that the session has given out by now.
    pub(crate) fn stored_vault(&self, shared: &Shared) -> Result<Vault> {
        let placeholders = shared.store.read(|db| db.placeholders(self.session.id))?;
        let vault = Vault::new(placeholders, &self.masked_names).revealing(&self.revealed);
        let register = shared.library.documents.register(self.quotable(), &self.closed)?;
        Ok(vault.knowing(register).showing_people(self.target.is_built_in()))
    }

    /// Whether its evidence is passages of the documents.
    pub(crate) fn searches(&self) -> bool {
        self.ask.mode != Mode::Isolated && self.changes.is_none() && self.approach.searches()
    }

    /// Whether it is a question that clauses answer, and no task on them.
    pub(crate) fn is_plain_question(&self) -> bool {
        let record::Ask { task, selection, thorough, .. } = &self.ask;
        let is_plain = *task == Task::Ask && selection.is_none() && !thorough;
        is_plain
            && self.searches()
            && self.to_pin().is_none()
            && matches!(self.approach, Approach::Answer)
    }

    pub(crate) fn history(&self) -> Option<&History> {
        self.conversation.as_ref().map(|conversation| &*conversation.history)
    }

    pub fn pins(&self) -> &[PinRow] {
        self.conversation.as_ref().map_or(&[], |conversation| &conversation.pins)
    }

    pub(crate) fn with_query<T>(&self, search: impl FnOnce(&Query) -> T) -> T {
        let subject = matches!(self.approach, Approach::Draft | Approach::Letter)
            .then(|| crate::letter::subject(self));
        let ask = subject.flatten().map(|question| record::Ask { question, ..self.ask.clone() });
        documents::with_query(
            ask.as_ref().unwrap_or(&self.ask),
            self.history(),
            &self.documents,
            search,
        )
    }

    /// The documents that the question is about.
    pub(crate) fn in_question(&self) -> impl Iterator<Item = &Open> {
        self.ranking.scope.iter().filter_map(|&source| self.documents.get(source))
    }

    /// How many closed documents the question may be about too.
    pub(crate) fn closed_in_question(&self) -> u32 {
        if is_singled_out(&self.ranking.scope) { 0 } else { self.closed.len() as u32 }
    }

    pub fn files(&self) -> Files {
        Files {
            attached: (self.documents.len() + self.closed.len()) as u32 + self.unavailable,
            in_question: self.ranking.scope.len() as u32
                + self.closed_in_question()
                + self.unavailable,
            are_legible: self.in_question().all(|open| open.document().unread().is_empty()),
        }
    }

    pub fn document(&self, attachment: u32) -> Option<&Open> {
        self.documents.iter().find(|open| open.id.0 == attachment)
    }

    /// The same hash, if a document has it, loaded or not.
    pub(crate) fn version(&self, hash: &str) -> Option<&str> {
        self.hashes.get(hash).map(String::as_str)
    }

    pub(crate) fn version_of(&self, attachment: u32) -> Option<&str> {
        let closed = || self.closed.iter().find(|file| file.id.0 == attachment);
        self.document(attachment).map(Open::hash).or_else(|| Some(&closed()?.hash))
    }

    /// Every text that an answer could quote.
    pub(crate) fn quotable(&self) -> impl Iterator<Item = &Open> + Clone {
        self.documents.iter().chain(self.changes.iter().flat_map(|changes| &changes.versions))
    }

    pub fn has_locked(&self) -> bool {
        self.quotable().any(|open| open.document().locked)
    }
}
