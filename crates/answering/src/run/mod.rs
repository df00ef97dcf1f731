//! A plan being run: the requests that it makes, and what may end it early.

mod one_clause;
mod position;
mod record;
mod send;
mod trace;
mod whole;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::OnProgress;
use futures::FutureExt;
use proviso_context::{Excerpt, Manifest, Time, Vault};
use proviso_endpoint::{Endpoint, Error as Fault};
use proviso_store::TurnId;
use proviso_store::record::{Citation, Cost, Genre, Judgement, Notice, Turn, TurnState, Verdict};
use tokio::task::block_in_place;

use crate::Shared;
use crate::answer::Answer;
use crate::coverage::excerpts;
use crate::plan::Plan;
use crate::scope::{Approach, Scope};
use crate::step::Step;
use crate::target::Target;
use crate::work::Claim;
use crate::{letter, quotes};
pub(crate) use one_clause::Chances;
use proviso_view::PlanKind;
use proviso_view::catalogue::{Language, drafts};
use proviso_view::error::{Error, Gap, Result};

/// What a run writes to the session.
#[derive(PartialEq)]
pub enum Keep {
    Turn,
    /// Only the record of its requests, under a turn that is already stored.
    Requests,
    /// The same under this turn, of which it is one cell. Its placeholders stay its own.
    RequestsUnder(TurnId),
    Nothing,
}

pub(crate) struct Run<'a> {
    shared: &'a Arc<Shared>,
    scope: &'a Scope,
    claim: Claim,
    keep: Keep,
    endpoint: Option<Endpoint>,
    target: Target,
    vault: Vault,
    at: Time,
    kind: PlanKind,
    /// What has arrived of the reply to the request for the answer.
    reply: String,
    answer: Answer<'a>,
    nearest: Vec<Citation>,
    pub chances: Chances,
    /// The passages that a model has read.
    given: Vec<Excerpt>,
    notices: Vec<Notice>,
    verdict: Option<Verdict>,
    judgement: Option<Judgement>,
    cost: Cost,
    /// Of the latest request.
    manifest: Option<Manifest>,
}

impl<'a> Run<'a> {
    pub fn new(shared: &'a Arc<Shared>, scope: &'a Scope, claim: Claim, keep: Keep) -> Run<'a> {
        Run {
            shared,
            scope,
            claim,
            keep,
            endpoint: None,
            target: scope.target.clone(),
            vault: scope.vault.clone(),
            at: proviso_store::now(),
            kind: PlanKind::Single,
            reply: String::new(),
            answer: Answer::default(),
            nearest: Vec::new(),
            chances: Chances::default(),
            given: Vec::new(),
            notices: scope.notices.clone(),
            verdict: scope.ask.thorough.then_some(Verdict::Incomplete),
            judgement: None,
            cost: Cost::default(),
            manifest: None,
        }
    }

    /// Runs the plan and commits the turn. `Err` means that there is no turn.
    pub async fn finish(mut self, on: OnProgress<'_>) -> Result<(Turn, Option<Manifest>)> {
        Ok((self.complete(on).await?, self.manifest))
    }

    pub async fn complete(&mut self, on: OnProgress<'_>) -> Result<Turn> {
        let ran = AssertUnwindSafe(self.run(on)).catch_unwind().await;
        let state =
            match ran.unwrap_or(Err(Error::Internal)) {
                Err(
                    error @ (Error::Refused(_) | Error::NothingToRead | Error::BudgetTooSmall(_)),
                ) if self.manifest.is_none() => return Err(error),
                ran => ending(ran)?,
            };
        tracing::info!(plan = ?self.kind, cost = ?self.cost, whole = state.is_answered(), "answered");
        block_in_place(|| self.commit(state))
    }

    /// Sends a small model its first request, so that it need not read the clause again.
    pub async fn read_ahead(mut self) -> Result<()> {
        let Plan::OneClause(plan) = block_in_place(|| Plan::of(self.scope, &self.target))? else {
            return Ok(());
        };
        self.connect().await?;
        self.chance_of_yes(&plan.first.check, &mut |_| {}).await.map(drop)
    }

    pub async fn connect(&mut self) -> Result<()> {
        let connecting = self.claim.run_until_cancelled(self.target.connect(self.shared));
        self.endpoint = connecting.await.ok_or(Error::Stopped)??;
        Ok(())
    }

    async fn run(&mut self, on: OnProgress<'_>) -> Result<TurnState> {
        // The endpoint may report a smaller window than the meter knew of.
        self.connect().await?;
        let plan = block_in_place(|| Plan::of(self.scope, &self.target))?;
        self.kind = plan.kind(self.scope);
        let (asked, step) = match plan {
            Plan::Quotes(step) => return block_in_place(|| self.quote(&step, on)),
            Plan::WholeRead(parts) => return self.read_whole(parts, on).await,
            Plan::Position(first, rest) => {
                return self.check_position(std::iter::once(*first).chain(rest), on).await;
            }
            Plan::Letter(step) => (self.write_letter(&step, on).await, step),
            Plan::Single(step) => (self.ask_for_answer(&step, on).await, step),
            Plan::OneClause(plan) => (self.ask_of_one_clause(&plan, on).await, plan.first.write),
        };
        match asked {
            Err(cause @ Error::Endpoint(Fault::BuiltIn(_))) if self.reply.is_empty() => {
                self.notices.push(Notice::QuotedInstead { failure: cause.failure() });
                block_in_place(|| self.quote(&step, on))
            }
            outcome => outcome,
        }
    }

    /// What arrives becomes the turn's answer, even if it breaks off.
    async fn ask_for_answer(&mut self, step: &Step, on: OnProgress<'_>) -> Result<TurnState> {
        let reply = self.send(step, on).await;
        let labelled = self.last_sent();
        let (is_single, scope) = (self.kind == PlanKind::Single, self.scope);
        let sources = if is_single { &labelled } else { &self.given };
        self.answer = block_in_place(|| match scope.approach.genre() {
            Genre::Draft => Answer::of_draft(scope, &self.reply),
            _ => Answer::read(scope, &self.reply, &labelled, sources, None),
        });
        self.given.extend(labelled.into_iter().filter(|_| is_single));
        self.notices.extend(self.answer.declined.then_some(Notice::NotAnswered));
        Ok(if reply?.cut_short { TurnState::CutShort } else { TurnState::Complete })
    }

    async fn write_letter(&mut self, step: &Step, on: OnProgress<'_>) -> Result<TurnState> {
        let request = match self.target.destination {
            Some(_) => {
                Some(self.send(step, on).await?).filter(|it| !it.cut_short).map(|it| it.text)
            }
            None => block_in_place(|| self.prepare(step, on)).map(|_| None)?,
        };
        self.given = self.last_sent();
        self.answer =
            block_in_place(|| Answer::of_draft(self.scope, &letter::laid_out(self.scope, request)));
        Ok(TurnState::Complete)
    }

    fn last_sent(&self) -> Vec<Excerpt> {
        excerpts(self.manifest.iter().flat_map(Manifest::included))
    }

    fn quote(&mut self, step: &Step, on: OnProgress) -> Result<TurnState> {
        (self.target, self.kind) = (self.target.clone().without_model(), PlanKind::Quotes);
        self.prepare(step, on)?;
        self.given = self.last_sent();
        match &self.scope.approach {
            Approach::Brief(briefs, part) => {
                let passages: Vec<_> =
                    self.scope.in_question().flat_map(|open| open.passages()).collect();
                (self.given, self.answer) =
                    (excerpts(passages.iter()), Answer::of_briefs(self.scope, briefs, *part));
            }
            Approach::Greeting => {
                self.answer.text = Language::of(&self.scope.ask.question).pick(&drafts::greeting())
            }
            Approach::Pin => {}
            _ => self.show(&quotes::best(self.scope)),
        }
        if self.scope.ask.thorough {
            let names: Vec<_> = self.scope.in_question().map(|open| open.name.as_str()).collect();
            self.not_read(names.join(", "), &Gap::NoModel.into());
        }
        Ok(TurnState::Complete)
    }

    fn not_read(&mut self, place: String, cause: &Error) {
        self.notices.push(Notice::NotRead { place, failure: cause.failure() });
    }
}

/// The state that a turn is kept in after its work has ended. A clear leaves no turn.
pub fn ending(ran: Result<TurnState>) -> Result<TurnState> {
    match ran {
        Ok(_) | Err(Error::Cleared) => ran,
        Err(Error::Stopped) => Ok(TurnState::Stopped),
        Err(error) => {
            let failure = error.failure();
            tracing::warn!(code = ?failure.code, "a question failed");
            Ok(TurnState::Failed { failure })
        }
    }
}
