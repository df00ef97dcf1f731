//! Sends one request, assembling it again if the endpoint cannot take it whole.

use std::time::Duration;

use proviso_context::{Assembly, Request, Restorer, View};
use proviso_endpoint::{Completion, Delta, Error as Fault};
use tokio::task::block_in_place;

use super::Run;
use crate::ask::OnProgress;
use crate::store::ModelFacts;
use crate::view::{Notice, Progress, Purpose, TurnState};
use crate::{Error, Result};

const MOST_REASSEMBLIES: usize = 4;
/// How often to look for a clear from another process.
const POLL: Duration = Duration::from_millis(200);

/// With its placeholders restored.
pub(in crate::ask) struct Reply {
    pub text: String,
    pub cut_short: bool,
}

impl Reply {
    pub fn state(&self) -> TurnState {
        if self.cut_short { TurnState::CutShort } else { TurnState::Complete }
    }
}

impl<'a> Run<'a> {
    /// The reply to a request for the answer also becomes the turn's text, even if it breaks off.
    pub async fn send(
        &mut self,
        purpose: Purpose,
        instructions: &str,
        view: impl Fn() -> View<'a>,
        on: OnProgress<'_>,
    ) -> Result<Reply> {
        let mut overflows = Vec::new();
        loop {
            let assembled = block_in_place(|| {
                self.materials.assemble(view(), instructions, self.target.budget(), &mut self.vault)
            });
            let Assembly { request, manifest } = match (assembled, overflows.pop()) {
                // The endpoint's limit is the cause, not the user's budget.
                (Err(Error::Refused(_)), Some(fault)) => return Err(Error::Endpoint(fault)),
                (assembled, last) => {
                    overflows.extend(last);
                    assembled?
                }
            };
            block_in_place(|| self.record(purpose, manifest, on))?;

            let mut arrived = String::new();
            let shown = purpose == Purpose::Answer;
            let outcome = self.stream(&request, &mut arrived, shown, on).await;
            match outcome {
                Err(Error::Endpoint(
                    fault @ (Fault::Overflow { .. } | Fault::Truncated { .. }),
                )) => {
                    // Whatever came back answered a prompt that had been cut.
                    on(Progress::Restart);
                    if overflows.len() == MOST_REASSEMBLIES {
                        return Err(fault.into());
                    }
                    let window = match fault {
                        Fault::Overflow { window } => window
                            .inspect(|&window| self.learn(|facts| facts.window = Some(window))),
                        Fault::Truncated { received } => Some(received),
                        _ => None,
                    };
                    self.target.shrink(request.tokens(), window);
                    self.notices.retain(|notice| !matches!(notice, Notice::BudgetLowered { .. }));
                    self.notices
                        .push(Notice::BudgetLowered { budget: self.target.budget().tokens });
                    overflows.push(fault);
                }
                outcome => {
                    let text = self
                        .vault
                        .restore(outcome.as_ref().map_or(&arrived, |done| &done.text).trim());
                    if shown {
                        self.written.text.clone_from(&text);
                    }
                    let Completion { cut_short, prompt_tokens, .. } = outcome?;
                    let tokenizer = self.target.tokenizer;
                    if let Some(reported) = prompt_tokens.filter(|_| !tokenizer.is_exact()) {
                        self.learn(|facts| {
                            facts.tokenizer = Some(tokenizer.corrected(request.tokens(), reported))
                        });
                    }
                    return Ok(Reply { text, cut_short });
                }
            }
        }
    }

    async fn stream(
        &self,
        request: &Request,
        arrived: &mut String,
        shown: bool,
        on: OnProgress<'_>,
    ) -> Result<Completion> {
        let (endpoint, to) =
            self.endpoint.as_ref().zip(self.target.destination.as_ref()).ok_or(Error::NoModel)?;
        let (mut answer, mut reasoning) = (Restorer::new(&self.vault), Restorer::new(&self.vault));
        let mut forward = |delta| match delta {
            Delta::Retrying { attempt, wait_ms } => on(Progress::Retrying { attempt, wait_ms }),
            _ if !shown => {}
            Delta::Text(text) => {
                arrived.push_str(&text);
                on(Progress::Text { text: answer.push(&text) });
            }
            Delta::Reasoning(text) => on(Progress::Reasoning { text: reasoning.push(&text) }),
            Delta::TextWasReasoning => {
                answer.flush();
                on(Progress::Restart);
                on(Progress::Reasoning { text: reasoning.push(&std::mem::take(arrived)) });
            }
        };
        let call = self.target.call(&to.model);
        let outcome = tokio::select! {
            biased;
            () = self.claim.cancel.cancelled() => Err(Error::Stopped),
            () = self.cleared() => Err(Error::Cleared),
            outcome = endpoint.answer(request, &call, &mut forward) => outcome.map_err(Error::from),
        };
        if shown {
            on(Progress::Text { text: answer.flush() });
        }
        outcome
    }

    async fn cleared(&self) {
        let session = &self.materials.session;
        loop {
            tokio::time::sleep(POLL).await;
            let checked = block_in_place(|| {
                self.engine.0.store.read(|db| db.check_epoch(session.id, session.epoch))
            });
            if matches!(checked, Err(Error::Cleared)) {
                return;
            }
        }
    }

    /// For later questions. Failing to note it is no reason to lose an answer.
    fn learn(&self, update: impl FnOnce(&mut ModelFacts)) {
        if let Some(to) = &self.target.destination {
            let _ = block_in_place(|| {
                self.engine.0.store.write(|db| db.update_model_facts(to, update))
            });
        }
    }
}
