//! One question in flight: its turn, the requests that it makes, and what may end it early.

mod record;
mod send;

use std::collections::hash_map::Entry;

use proviso_context::{Excerpt, Manifest, Vault};
use proviso_endpoint::Endpoint;
use tokio::task::block_in_place;
use tokio_util::sync::CancellationToken;

use super::absence::claims_absence;
use super::citations::{Written, check};
use super::coverage::{excerpts, measure};
use super::materials::Materials;
use super::wording::Wording;
use super::{OnProgress, quotes};
use crate::target::Target;
use crate::view::{Notice, Purpose, SessionId, TurnId, TurnState, Verdict};
use crate::{Engine, Error, Result, now};

/// What a run writes to the session.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Keep {
    Turn,
    /// Only the record of its requests, under a turn that is already stored.
    Requests,
    Nothing,
}

/// The sole right to answer a turn in this process, until dropped.
pub(super) struct Claim {
    engine: Engine,
    key: (SessionId, TurnId),
    cancel: CancellationToken,
}

impl Engine {
    pub(super) fn claim(&self, session: SessionId, turn: &TurnId) -> Result<Claim> {
        let key = (session, turn.clone());
        match self.0.in_flight.lock().entry(key.clone()) {
            Entry::Occupied(_) => Err(Error::AlreadyAsking),
            Entry::Vacant(free) => Ok(Claim {
                engine: self.clone(),
                key,
                cancel: free.insert(CancellationToken::new()).clone(),
            }),
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.engine.0.in_flight.lock().remove(&self.key);
    }
}

pub(super) struct Run<'a> {
    engine: &'a Engine,
    pub materials: &'a Materials,
    claim: Claim,
    keep: Keep,
    endpoint: Option<Endpoint>,
    pub target: Target,
    pub vault: Vault,
    at: proviso_context::Time,
    /// The answer so far.
    pub written: Written<'a>,
    /// The passages that a model has read.
    pub given: Vec<Excerpt>,
    pub notices: Vec<Notice>,
    pub verdict: Option<Verdict>,
    /// Of the latest request.
    pub manifest: Option<Manifest>,
}

impl<'a> Run<'a> {
    pub fn new(engine: &'a Engine, materials: &'a Materials, claim: Claim, keep: Keep) -> Run<'a> {
        Run {
            engine,
            materials,
            claim,
            keep,
            endpoint: None,
            target: materials.target.clone(),
            vault: materials.vault.clone(),
            at: now(),
            written: Written::default(),
            given: Vec::new(),
            notices: materials.notices.clone(),
            verdict: materials.ask.thorough.then_some(Verdict::Incomplete),
            manifest: None,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.manifest.is_some()
    }

    pub async fn connect(&mut self) -> Result<()> {
        let connecting =
            self.claim.cancel.run_until_cancelled(self.engine.connect(&mut self.target));
        self.endpoint = connecting.await.ok_or(Error::Stopped)??;
        Ok(())
    }

    pub async fn answer(&mut self, on: OnProgress<'_>) -> Result<TurnState> {
        let materials = self.materials;
        self.connect().await?;
        if self.endpoint.is_none() {
            return block_in_place(|| self.answer_with_quotes(on));
        }
        if block_in_place(|| materials.wants_whole_read())? {
            return self.read_whole(on).await;
        }
        let view = || materials.view(materials.searched());
        let reply = self.send(Purpose::Answer, materials.instructions(), view, on).await;
        self.given = self.manifest.as_ref().map(excerpts).unwrap_or_default();
        block_in_place(|| self.check_quotes());
        let state = reply?.state();
        let partly_read =
            measure(materials, &self.given).iter().any(|coverage| coverage.read < 1.0);
        if partly_read && claims_absence(&self.written.text) {
            self.written.paragraph(Wording::of(&materials.ask.question).only_part_read);
        }
        Ok(state)
    }

    pub fn check_quotes(&mut self) {
        self.written.quotes = check(&self.written.text, self.materials.quotable(), &self.given);
    }

    /// The request is still assembled and recorded, so the user can see what a model would get.
    fn answer_with_quotes(&mut self, on: OnProgress) -> Result<TurnState> {
        let materials = self.materials;
        let view = materials.view(materials.searched());
        let assembly = materials.assemble(
            view,
            materials.instructions(),
            self.target.budget(),
            &mut self.vault,
        )?;
        self.given = excerpts(&assembly.manifest);
        self.record(Purpose::Answer, assembly.manifest, on)?;
        self.written = quotes::answer(materials, &self.engine.0.library.models);
        if materials.ask.thorough {
            let cause = "reading everything needs a model, and no endpoint is set".to_owned();
            self.notices.extend(
                materials
                    .in_scope()
                    .map(|open| Notice::NotRead { place: open.name.clone(), cause: cause.clone() }),
            );
        }
        Ok(TurnState::Complete)
    }
}
