//! Everything that one question may draw on, loaded once, and the view that its mode gets.

use std::sync::Arc;

use proviso_context::{
    Assembly, Budget, Candidate, Item, Job, Manifest, Mode, Payload, ProjectLayer, Reason,
    SessionLayer, Task, TurnLayer, Typed, Vault, View, assemble, fingerprint, prompts,
};
use proviso_search::{Query, Ranking, Why, rank};

use super::coverage::{excerpts, measure};
use crate::library::{Open, Shelf};
use crate::pins::is_stale;
use crate::recollection::Recollection;
use crate::sessions::mode_of;
use crate::store::{PinRow, SessionRow};
use crate::target::Target;
use crate::view::{Ask, Notice, Preview, Project};
use crate::{Engine, Result};

/// No text packs more bytes than this into a token, so a larger document cannot fit.
pub(super) const MOST_BYTES_A_TOKEN: usize = 8;

pub(super) struct Materials {
    pub ask: Ask,
    pub session: SessionRow,
    pub mode: Mode,
    pub task: Task,
    pub target: Target,
    pub vault: Vault,
    /// The session's documents. An isolated question is sent none of them.
    pub documents: Vec<Open>,
    pub ranking: Ranking,
    pub recollection: Arc<Recollection>,
    pub notices: Vec<Notice>,
    /// The differences asked about, and the two versions.
    pub changes: Option<(Vec<Candidate>, [Open; 2])>,
    project: Project,
    pins: Vec<PinRow>,
}

impl Engine {
    pub(super) fn materials(&self, ask: Ask, shelf: Shelf) -> Result<Materials> {
        let Shelf { open: documents, notices } = shelf;
        let changes = ask
            .changes
            .map(|versions| self.changes_as_evidence(ask.session, versions, &ask.question))
            .transpose()?;
        let mut materials = self.0.store.read(|db| {
            let session = db.session(ask.session)?;
            let project = db.project(session.project)?;
            Ok(Materials {
                mode: ask.mode.unwrap_or(mode_of(session.choices, &project)),
                task: ask.task.unwrap_or(session.choices.task),
                target: self.target(db, &ask)?,
                vault: Vault::new(db.placeholders(session.id)?, &project.masked_names)
                    .revealing(&ask.reveal),
                recollection: self.recollect(db, &session, &documents, ask.replaces.as_ref())?,
                pins: db.pins(session.id)?,
                ranking: Ranking::default(),
                documents,
                notices,
                changes,
                project,
                session,
                ask,
            })
        })?;
        if materials.mode == Mode::Isolated {
            materials.notices.clear();
        } else if materials.changes.is_none() && !materials.documents.is_empty() {
            let sources: Vec<_> = materials.documents.iter().map(Open::source).collect();
            materials.ranking =
                materials.with_query(|query| rank(query, &sources, &self.0.library.models));
            if !materials.ranking.semantic && !self.models_installed() {
                materials.notices.push(Notice::KeywordSearchOnly);
            }
        }
        Ok(materials)
    }
}

impl Materials {
    pub fn with_query<T>(&self, search: impl FnOnce(&Query) -> T) -> T {
        let earlier = if self.mode.has_session() {
            self.recollection.earlier(&self.documents)
        } else {
            Vec::new()
        };
        let selection = self.ask.selection.as_ref();
        let viewing = selection.and_then(|selection| selection.attachment).or(self.ask.viewing);
        search(&Query {
            question: &self.ask.question,
            selection: selection.map(|selection| selection.text.as_str()),
            earlier: &earlier,
            viewing: self.documents.iter().position(|open| Some(open.id) == viewing),
            is_exhaustive: self.ask.thorough,
        })
    }

    /// The documents that the question is about.
    pub fn in_scope(&self) -> impl Iterator<Item = &Open> {
        self.ranking.scope.iter().filter_map(|&source| self.documents.get(source))
    }

    pub fn document(&self, attachment: u32) -> Option<&Open> {
        self.documents.iter().find(|open| open.id.0 == attachment)
    }

    /// Every text that an answer could quote.
    pub fn quotable(&self) -> impl Iterator<Item = &Open> + Clone {
        self.documents.iter().chain(self.changes.iter().flat_map(|(_, versions)| versions))
    }

    pub fn has_locked(&self) -> bool {
        self.quotable().any(|open| open.document().locked)
    }

    pub fn typed(&self) -> Typed {
        let selection = self.ask.selection.as_ref().and_then(|selection| {
            let from = match selection.attachment {
                None => None,
                // Words selected before their file was changed or detached are stale.
                Some(id) => {
                    let open = self.document(id.0)?;
                    let changed = Notice::FileChanged { file: open.name.clone() };
                    if self.notices.contains(&changed)
                        && open.quotes().find(&selection.text).is_empty()
                    {
                        return None;
                    }
                    (self.mode != Mode::Isolated).then(|| open.source_of(selection))
                }
            };
            Some(Item::new(Payload::Selection { from }, &selection.text))
        });
        Typed { question: self.ask.question.trim().to_owned(), selection }
    }

    fn notes(&self, task: Option<Task>, payload: Payload) -> Vec<Item> {
        let notes = self.project.notes.iter().filter(|note| note.task == task);
        notes.map(|note| Item::new(payload.clone(), &note.text)).collect()
    }

    pub fn turn_layer(&self, evidence: Vec<Candidate>) -> TurnLayer {
        TurnLayer {
            preferences: self.notes(Some(self.task), Payload::ModePreference),
            evidence,
            whole: Vec::new(),
        }
    }

    /// The turn layer of an ordinary question: what search found, or the documents whole.
    pub fn searched(&self) -> TurnLayer {
        if let Some((changes, _)) = &self.changes {
            return self.turn_layer(changes.clone());
        }
        let hits = self.ranking.hits.iter().map(|hit| Candidate {
            item: self.documents[hit.source].passage(hit.span.clone()),
            reason: reason(hit.why),
        });
        let size: usize = self.in_scope().map(|open| open.document().text.len()).sum();
        let may_fit = size / MOST_BYTES_A_TOKEN <= self.target.budget().tokens as usize;
        let whole = self.in_scope().filter(|_| may_fit).flat_map(Open::passages).collect();
        TurnLayer { whole, ..self.turn_layer(hits.collect()) }
    }

    pub fn view(&self, turn: TurnLayer) -> View<'_> {
        let project = || ProjectLayer { notes: self.notes(None, Payload::ProjectNote) };
        match self.mode {
            Mode::Isolated => View::Isolated(self.typed()),
            Mode::TurnOnly => View::TurnOnly(self.typed(), turn),
            Mode::SessionAware => View::SessionAware(self.typed(), turn, self.session_layer()),
            Mode::PersistentAware => {
                View::PersistentAware(self.typed(), turn, self.session_layer(), project())
            }
        }
    }

    fn session_layer(&self) -> SessionLayer<'_> {
        let pins = self.pins.iter().map(|pin| {
            let payload = Payload::Pin { id: pin.id.0, from: pin.origin.from.clone() };
            let reason =
                if is_stale(pin, &self.documents) { Reason::SourceChanged } else { Reason::Pinned };
            Candidate { item: Item { at: Some(pin.at), ..Item::new(payload, &pin.text) }, reason }
        });
        let cards = self.documents.iter().map(Open::card).collect();
        SessionLayer { pins: pins.collect(), cards, memory: &self.recollection.memory }
    }

    pub fn instructions(&self) -> &'static str {
        if self.mode == Mode::Isolated { prompts::ISOLATED } else { prompts::ANSWER }
    }

    pub fn assemble(
        &self,
        view: View,
        instructions: &str,
        budget: Budget,
        vault: &mut Vault,
    ) -> Result<Assembly> {
        let hashes = self.documents.iter().map(Open::hash);
        let fingerprint =
            fingerprint(self.project.id.0, self.session.id.0, view.mode(), self.task, hashes);
        Ok(assemble(view, &Job { instructions, task: self.task, fingerprint, budget }, vault)?)
    }

    pub fn preview(&self) -> Result<Preview> {
        let mut vault = self.vault.clone();
        let view = self.view(self.searched());
        let Assembly { manifest, .. } =
            self.assemble(view, self.instructions(), self.target.budget(), &mut vault)?;
        Ok(Preview {
            masked: vault
                .entries()
                .iter()
                .filter(|m| manifest.masked.contains(&m.placeholder))
                .cloned()
                .collect(),
            coverage: measure(self, &excerpts(&manifest)),
            destination: self.target.destination.clone(),
            notices: self.notices.clone(),
            manifest,
        })
    }

    /// Asked for, or implied by a task that is about all of a document too long to send.
    pub fn wants_whole_read(&self) -> Result<bool> {
        let about_a_part = self.ask.selection.is_some()
            || self.ranking.hits.iter().any(|hit| hit.why == Why::AskedByNumber);
        let implied = matches!(self.task, Task::Summarize | Task::Review)
            && !about_a_part
            && !self.ranking.scope.is_empty();
        let goes_whole = |manifest: Manifest| {
            manifest.entries.iter().any(|entry| entry.reason == Reason::WholeDocument)
        };
        Ok(self.ask.thorough || (implied && !goes_whole(self.preview()?.manifest)))
    }
}

fn reason(why: Why) -> Reason {
    match why {
        Why::Match => Reason::Match,
        Why::AskedByNumber => Reason::AskedByNumber,
        Why::LeadIn => Reason::LeadIn,
        Why::Continuation => Reason::Continuation,
        Why::Definition => Reason::Definition,
        Why::CrossReference => Reason::CrossReference,
        Why::Amendment => Reason::Amendment,
        Why::FollowUp => Reason::FollowUp,
    }
}
