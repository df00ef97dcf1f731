//! Loads a scope: the layers of its mode, the documents that rank, and their passages.

use std::collections::HashSet;
use std::sync::Arc;

use proviso_context::{Intent, Item, Mode, Payload, Task, Vault};
use proviso_search::{ModelError, Ranking, model_for, rank, rerank};
use proviso_store::Note;
use proviso_store::record::Notice;
use tokio_util::sync::CancellationToken;

use super::{Approach, Conversation, Form, Scope};
use crate::Setup;
use crate::Shared;
use crate::documents::Loading;
use crate::models::LocalModels;
use crate::work::Claim;
use proviso_library::terms::Deadlines;
use proviso_library::{DocumentSet, Freshness, Library, Open};
use proviso_view::Ask;
use proviso_view::error::{Error, Result};

impl Scope {
    pub fn resolve(
        shared: &Arc<Shared>,
        ask: &Ask,
        form: Form,
        check: Freshness,
        stop: &Claim,
    ) -> Result<Scope> {
        shared.library.documents.with_sound_index(|| Scope::load(shared, ask, form, check, stop))
    }

    fn load(
        shared: &Arc<Shared>,
        ask: &Ask,
        form: Form,
        check: Freshness,
        stop: &Claim,
    ) -> Result<Scope> {
        let Setup { session, ask: asked, replaces, target } = Setup::of(shared, ask)?;
        let project = shared.store.read(|db| db.project(session.project))?;
        let (mode, task, library) = (asked.mode, asked.task, Library(&shared.library));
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
        let set = loading.document_set(ask.only.as_deref(), conversation)?;
        let changes = match mode {
            Mode::Isolated => None,
            _ if asked.intent != Intent::Changes && ask.changes.is_none() => None,
            _ => library.changes(session.id, &ask.question, ask.changes, &set)?,
        };
        let (hashes, notices) = (set.hashes(), set.notices());
        let DocumentSet { open: documents, closed, unavailable, .. } = set;
        library.find_private_values(&documents)?;
        if form != Form::Chat && check == Freshness::Content {
            documents.iter().try_for_each(|open| library.embed_now(open, stop))?;
        }
        let conversation = conversation(&hashes)?;
        let sides = shared.store.read(|db| {
            let side = |open: &Open| {
                db.party(open.id).map(|party| party.map(|it| (open.id, it))).transpose()
            };
            documents.iter().filter_map(side).collect()
        })?;
        let mut scope = Scope {
            approach: Approach::Answer,
            sides,
            turn: ask.turn.clone(),
            replaces,
            ask: asked,
            form,
            target,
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
        scope.approach = scope.first_approach();
        if scope.searches() && !scope.documents.is_empty() {
            scope.search(shared, check, stop)?;
            if form == Form::Chat && scope.part_of_brief().is_none() {
                let meant: HashSet<_> = scope.in_question().map(|open| open.id).collect();
                // If it leaves out none of the shortlist, it leaves out none of the rest.
                let is_all = scope.closed_in_question() > 0 && meant.len() == scope.documents.len();
                let closed = if is_all { &scope.closed[..] } else { &[] };
                let found = Deadlines::for_question(
                    &shared.library,
                    scope.session.project,
                    &ask.question,
                    || library.contracts(&scope.documents, closed),
                    |id| is_all || meant.contains(&id),
                )?;
                scope.deadlines = found.items;
                scope.notices.extend(found.notices);
            }
        }
        scope.settle_approach(shared)?;
        let why_not = scope.target.why_not_write(&scope.ask.question);
        let is_unasked = scope.is_plain_question() || scope.target.destination.is_none();
        let needs_none = scope.ask.quotes || scope.approach.asks_no_model();
        scope.notices.extend(why_not.filter(|_| is_unasked && !needs_none));
        Ok(scope)
    }

    fn search(&mut self, shared: &Arc<Shared>, check: Freshness, stop: &Claim) -> Result<()> {
        let sources: Vec<_> = self.documents.iter().map(Open::source).collect();
        let models = &shared.library.documents.models;
        // The order matters most where only the first few passages are used. The meter cannot wait.
        let uses_few = !self.target.reads_much() && self.part_of_brief().is_none();
        let stop: &CancellationToken = stop;
        let ranking = self.with_query(|query| match uses_few && check == Freshness::Content {
            true => rerank(query, &sources, models, &|| stop.is_cancelled()),
            false => Ok(rank(query, &sources, models)),
        });
        let mut faults = Vec::new();
        self.ranking = match ranking {
            Err(ModelError::Cancelled) => return Err(Error::Stopped),
            Err(fault) => {
                faults.push(fault);
                self.with_query(|query| rank(query, &sources, models))
            }
            Ok(ranking) => ranking,
        };
        if !self.ranking.semantic && check == Freshness::Content {
            let embedder = |open: &Open| model_for(open.index(), Some(&self.ask.question));
            let embedders: HashSet<_> = self.in_question().map(embedder).collect();
            faults.extend(embedders.into_iter().filter_map(|model| models.fault_of(model)));
        }
        let failures = faults.into_iter().map(|fault| Error::from(fault).failure());
        self.notices.extend(failures.map(|failure| Notice::SearchedWithout { failure }));

        let Ranking { semantic, unknown_documents, unknown_numbers, .. } = &self.ranking;
        let is_basic = !semantic && !LocalModels(shared).installed();
        self.notices.extend(is_basic.then_some(Notice::KeywordSearchOnly));
        let is_waiting =
            |open| !self.closed.is_empty() && shared.library.documents.awaits_embedding(open);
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
}

fn notes(all: &[Note], task: Option<Task>, payload: Payload) -> Vec<Item> {
    let notes = all.iter().filter(|note| note.task == task);
    notes.map(|note| Item::new(payload.clone(), &note.text)).collect()
}
