//! All that one question may draw on, and nothing else. A layer that its mode does not have is
//! never loaded, and no later step can reach the store's contents.

use std::collections::HashSet;
use std::sync::Arc;

use proviso_context::{
    Assembly, Budget, Candidate, Files, Item, Job, Mode, Payload, ProjectLayer, Reason,
    SessionLayer, Shares, Task, TurnLayer, Typed, Vault, View, assemble, fingerprint,
};
use proviso_search::{ModelError, Query, Ranking, rank, rerank};
use proviso_store::record::{self, Notice, Purpose};
use proviso_store::{Note, PinRow, SessionRow, TurnId};
use tokio_util::sync::CancellationToken;

use super::brief;
use super::documents::{self, Loading, is_singled_out};
use super::each::{Each, Source};
use super::step::{Brief, Step};
use crate::error::{Error, Result};
use crate::history::History;
use crate::library::{Changes, Check, Closed, Library, Open, Shelf};
use crate::models::LocalModels;
use crate::pins::is_stale;
use crate::shared::Shared;
use crate::target::Target;
use crate::terms::Deadlines;
use crate::view::Ask;
use crate::work::Claim;

/// In a brief step the parties' names matter more, and the conversation less.
const BRIEF_SHARES: Shares = Shares { notes: 25, deadlines: 20, cards: 11, history: 25 };
const MOST_BRIEF_CARDS: usize = 3;
/// What the longest form of reply takes, in tokens.
const REPLY_FORM: u32 = 60;

/// Where the answer will stand.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Chat,
    Cell,
    /// A cell whose question is a house position.
    Position,
}

pub(crate) struct Scope {
    pub(super) turn: TurnId,
    pub(super) replaces: Option<TurnId>,
    pub(super) ask: record::Ask,
    pub(super) form: Form,
    /// As it was before any file was read, so that a clear since then wins.
    pub session: SessionRow,
    pub(super) target: Target,
    pub(super) vault: Vault,
    /// An isolated question is sent none of them, and they only check its quotes.
    pub documents: Vec<Open>,
    /// The rest of a large set, which the question has no need to load.
    pub(super) closed: Vec<Closed>,
    /// Of both.
    hashes: HashSet<String>,
    unavailable: u32,
    pub notices: Vec<Notice>,
    pub(super) ranking: Ranking,
    pub(super) changes: Option<Changes>,
    pub(super) deadlines: Vec<Item>,
    pub(super) each: Option<Each>,
    preferences: Vec<Item>,
    conversation: Option<Conversation>,
    project_notes: Option<Vec<Item>>,
    masked_names: Vec<String>,
    revealed: Vec<String>,
}

pub(super) struct Conversation {
    pub pins: Vec<PinRow>,
    pub history: Arc<History>,
}

impl Scope {
    pub(super) fn resolve(
        shared: &Arc<Shared>,
        ask: &Ask,
        form: Form,
        check: Check,
        stop: &Claim,
    ) -> Result<Scope> {
        shared.documents.with_sound_index(|| Scope::load(shared, ask, form, check, stop))
    }

    fn load(
        shared: &Arc<Shared>,
        ask: &Ask,
        form: Form,
        check: Check,
        stop: &Claim,
    ) -> Result<Scope> {
        let (session, usual_mode, project) = shared.store.read(|db| {
            let session = db.session(ask.session)?;
            let (mode, project) = (db.mode(&session)?, db.project(session.project)?);
            Ok((session, mode, project))
        })?;
        let (mode, task) =
            (ask.mode.unwrap_or(usual_mode), ask.task.unwrap_or(session.choices.task));
        let target = Target::of(shared, &session, ask.budget)?;
        let target = if ask.quotes { target.without_model() } else { target };
        let each = Each::of(shared, ask, (mode, task), &session, &target)?;
        // Each row reads its own file.
        let only = if each.is_some() { Some(&[][..]) } else { ask.only.as_deref() };
        let library = Library(shared);
        let asked = record::Ask {
            question: ask.question.trim().to_owned(),
            selection: ask.selection.clone(),
            mode,
            task,
            budget: ask.budget,
            thorough: ask.thorough,
            quotes: ask.quotes,
            viewing: ask.viewing,
            only: ask.only.clone(),
            changes: ask.changes,
        };
        let conversation = |hashes: &HashSet<String>| {
            let conversation = mode.has_session().then(|| {
                shared.store.read(|db| {
                    let (now, without) = (db.session(session.id)?, ask.replaces.as_ref());
                    let history = shared.history.of(db, &now, hashes, without)?;
                    Ok(Conversation { pins: db.pins(session.id)?, history })
                })
            });
            Ok(conversation.transpose()?)
        };
        let loading = Loading { library, session: session.id, ask: &asked, check, stop };
        let shelf = loading.shelf(only, conversation)?;
        let changes = match mode {
            Mode::Isolated => None,
            _ => library.changes(session.id, &ask.question, ask.changes, &shelf)?,
        };
        let (hashes, notices) = (shelf.hashes(), shelf.notices());
        let Shelf { open: documents, closed, unavailable, .. } = shelf;
        if form != Form::Chat && check == Check::Content {
            documents.iter().try_for_each(|open| library.embed_now(open, stop))?;
        }
        let conversation = conversation(&hashes)?;
        let mut scope = Scope {
            turn: ask.turn.clone(),
            replaces: ask.replaces.clone(),
            ask: asked,
            form,
            target: match each {
                Some(Each { source: Source::KeyTerm(_), .. }) => target.without_model(),
                _ => target,
            },
            each,
            vault: Vault::default(),
            ranking: Ranking::default(),
            deadlines: Vec::new(),
            preferences: match mode {
                Mode::Isolated => Vec::new(),
                _ => notes(&project.notes, Some(task), Payload::ModePreference),
            },
            conversation,
            project_notes: (mode == Mode::PersistentAware)
                .then(|| notes(&project.notes, None, Payload::ProjectNote)),
            masked_names: project.masked_names,
            revealed: ask.reveal.clone(),
            session,
            documents,
            closed,
            hashes,
            unavailable: unavailable.len() as u32,
            notices,
            changes,
        };
        scope.vault = scope.stored_vault(shared)?;
        if scope.searches() && !scope.documents.is_empty() {
            scope.search(shared, check, stop)?;
            if form == Form::Chat {
                let meant: HashSet<_> = scope.in_question().map(|open| open.id).collect();
                // If it leaves out none of the shortlist, it leaves out none of the rest.
                let is_all = scope.closed_in_question() > 0 && meant.len() == scope.documents.len();
                let closed = if is_all { &scope.closed[..] } else { &[] };
                let found = Deadlines::for_question(
                    shared,
                    scope.session.project,
                    &ask.question,
                    || library.contracts(&scope.documents, closed),
                    |id| is_all || meant.contains(&id),
                )?;
                scope.deadlines = found.items;
                scope.notices.extend(found.notices);
            }
        }
        Ok(scope)
    }

    fn search(&mut self, shared: &Arc<Shared>, check: Check, stop: &Claim) -> Result<()> {
        let sources: Vec<_> = self.documents.iter().map(Open::source).collect();
        let models = &shared.documents.models;
        // The order matters most where only the first few passages are used. The meter cannot wait.
        let uses_few = self.target.destination.as_ref().is_none_or(|to| to.is_built_in());
        let stop: &CancellationToken = stop;
        let ranking = self.with_query(|query| match uses_few && check == Check::Content {
            true => rerank(query, &sources, models, &|| stop.is_cancelled()),
            false => Ok(rank(query, &sources, models)),
        });
        self.ranking = match ranking {
            Err(ModelError::Cancelled) => return Err(Error::Stopped),
            ranking => ranking?,
        };

        let Ranking { semantic, unknown_documents, unknown_numbers, .. } = &self.ranking;
        let is_basic = !semantic && !LocalModels(shared).installed();
        self.notices.extend(is_basic.then_some(Notice::KeywordSearchOnly));
        let is_waiting = |open| !self.closed.is_empty() && shared.documents.awaits_embedding(open);
        let is_waiting = self.in_question().any(is_waiting);
        self.notices.extend(is_waiting.then_some(Notice::StillEmbedding));
        if self.closed_in_question() > 0 {
            let (searched, files) = (self.documents.len() as u32, self.files().attached);
            self.notices.push(Notice::Shortlisted { searched, files });
        }
        let contracts =
            unknown_documents.iter().cloned().map(|name| Notice::NoSuchContract { name });
        let clauses = unknown_numbers.iter().cloned().map(|number| Notice::NoSuchClause { number });
        self.notices.extend(contracts.chain(clauses));
        // A model would answer from another contract, or from a neighbouring clause.
        if self.form == Form::Chat && self.ranking.asks_for_what_is_missing() {
            self.target = self.target.clone().without_model();
        }
        Ok(())
    }

    /// With the placeholders that the session has given out by now.
    pub(super) fn stored_vault(&self, shared: &Shared) -> Result<Vault> {
        let placeholders = shared.store.read(|db| db.placeholders(self.session.id))?;
        let vault = Vault::new(placeholders, &self.masked_names).revealing(&self.revealed);
        let register = shared.documents.register(self.quotable(), &self.closed)?;
        Ok(vault.knowing(register).showing_people(self.target.is_built_in()))
    }

    /// Whether its evidence is passages of the documents.
    pub(super) fn searches(&self) -> bool {
        self.ask.mode != Mode::Isolated && self.changes.is_none()
    }

    pub(super) fn history(&self) -> Option<&History> {
        self.conversation.as_ref().map(|conversation| &*conversation.history)
    }

    pub(super) fn pins(&self) -> &[PinRow] {
        self.conversation.as_ref().map_or(&[], |conversation| &conversation.pins)
    }

    pub(super) fn with_query<T>(&self, search: impl FnOnce(&Query) -> T) -> T {
        documents::with_query(&self.ask, self.history(), &self.documents, search)
    }

    /// The documents that the question is about.
    pub(super) fn in_question(&self) -> impl Iterator<Item = &Open> {
        self.ranking.scope.iter().filter_map(|&source| self.documents.get(source))
    }

    /// How many closed documents the question may be about too.
    pub(super) fn closed_in_question(&self) -> u32 {
        if is_singled_out(&self.ranking.scope) { 0 } else { self.closed.len() as u32 }
    }

    pub(super) fn files(&self) -> Files {
        Files {
            attached: (self.documents.len() + self.closed.len()) as u32 + self.unavailable,
            in_question: self.ranking.scope.len() as u32
                + self.closed_in_question()
                + self.unavailable,
        }
    }

    pub(super) fn document(&self, attachment: u32) -> Option<&Open> {
        self.documents.iter().find(|open| open.id.0 == attachment)
    }

    /// The same hash, if a document has it, loaded or not.
    pub(super) fn version(&self, hash: &str) -> Option<&str> {
        self.hashes.get(hash).map(String::as_str)
    }

    pub(super) fn version_of(&self, attachment: u32) -> Option<&str> {
        let closed = || self.closed.iter().find(|file| file.id.0 == attachment);
        self.document(attachment).map(Open::hash).or_else(|| Some(&closed()?.hash))
    }

    /// Every text that an answer could quote.
    pub(super) fn quotable(&self) -> impl Iterator<Item = &Open> + Clone {
        self.documents.iter().chain(self.changes.iter().flat_map(|changes| &changes.versions))
    }

    pub fn has_locked(&self) -> bool {
        self.quotable().any(|open| open.document().locked)
    }

    pub(super) fn typed(&self) -> Typed {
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
                    (self.ask.mode != Mode::Isolated).then(|| open.source_of(selection))
                }
            };
            Some(Item::new(Payload::Selection { from }, &selection.text))
        });
        Typed { question: self.ask.question.clone(), selection }
    }

    /// The one way from a step to a request, for the meter and for sending alike.
    pub(super) fn assemble(
        &self,
        step: &Step,
        budget: Budget,
        vault: &mut Vault,
    ) -> Result<Assembly> {
        let view = self.view(step.clone());
        let (session, task) = (&self.session, self.ask.task);
        let closed = self.closed.iter().map(|file| file.hash.as_str());
        let hashes = self.documents.iter().map(Open::hash).chain(closed);
        let fingerprint = fingerprint(session.project.0, session.id.0, view.mode(), task, hashes);
        let reply_form = step.brief.map(|brief| brief.reply_form.trim());
        let tokens = step.brief.map_or(budget.tokens, |Brief { reply_form, room }| {
            let before = room.min(budget.tokens.saturating_sub(REPLY_FORM));
            budget.tokens.min(before + budget.tokenizer.count(reply_form))
        });
        let job = Job {
            instructions: step.instructions,
            task,
            states_task: step.purpose == Purpose::Answer
                && self.form == Form::Chat
                && reply_form.is_none(),
            reply_form,
            shares: if reply_form.is_some() { BRIEF_SHARES } else { Shares::USUAL },
            fingerprint,
            budget: Budget { tokens, ..budget },
        };
        Ok(assemble(view, &job, vault)?)
    }

    /// Only the request for the answer sees the session and the project.
    fn view(&self, Step { purpose, typed, evidence, whole, brief, .. }: Step) -> View<'_> {
        if self.ask.mode == Mode::Isolated || purpose == Purpose::Summary {
            return View::Isolated(typed);
        }
        let is_for_answer = matches!(purpose, Purpose::Answer | Purpose::Check);
        // A whole read has been through every file by the time it asks for the answer.
        let is_selection =
            is_for_answer && !evidence.iter().any(|it| it.reason == Reason::WholeRead);
        let files = if is_selection && self.searches() { self.files() } else { Files::default() };
        let deadlines = if is_for_answer { self.deadlines.clone() } else { Vec::new() };
        let turn =
            TurnLayer { preferences: self.preferences.clone(), evidence, whole, files, deadlines };
        let conversation = self.conversation.as_ref().filter(|_| is_for_answer);
        match (conversation.map(|it| self.session_layer(it, brief)), self.project_notes.clone()) {
            (None, _) => View::TurnOnly(typed, turn),
            (Some(session), None) => View::SessionAware(typed, turn, session),
            (Some(session), Some(notes)) => {
                View::PersistentAware(typed, turn, session, ProjectLayer { notes })
            }
        }
    }

    fn session_layer<'a>(
        &'a self,
        conversation: &'a Conversation,
        brief: Option<Brief>,
    ) -> SessionLayer<'a> {
        let pins = conversation.pins.iter().map(|pin| {
            let payload = Payload::Pin { id: pin.id.0, from: pin.origin.from.clone() };
            let reason = if is_stale(pin, &self.hashes, &self.documents) {
                Reason::SourceChanged
            } else {
                Reason::Pinned
            };
            Candidate { item: Item { at: Some(pin.at), ..Item::new(payload, &pin.text) }, reason }
        });
        let cards = match brief {
            None => self.documents.iter().map(Open::card).collect(),
            Some(_) => self
                .in_question()
                .take(MOST_BRIEF_CARDS)
                .filter_map(|open| brief::card(open, &self.documents))
                .collect(),
        };
        SessionLayer { pins: pins.collect(), cards, memory: &conversation.history.memory }
    }
}

fn notes(all: &[Note], task: Option<Task>, payload: Payload) -> Vec<Item> {
    let notes = all.iter().filter(|note| note.task == task);
    notes.map(|note| Item::new(payload.clone(), &note.text)).collect()
}
