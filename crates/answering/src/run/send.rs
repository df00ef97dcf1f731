//! Sends one request, assembling it again if the endpoint cannot take it whole.

use std::time::{Duration, Instant};

use proviso_context::{Request, Restorer};
use proviso_endpoint::{Choice, Completion, Delta, Error as Fault};
use proviso_store::record::{ModelFacts, Notice};
use tokio::task::block_in_place;

use super::{OnProgress, Run};
use crate::answer::Unlabeller;
use crate::step::Step;
use proviso_view::Progress;
use proviso_view::error::{Error, Result};

const MOST_REASSEMBLIES: usize = 4;
/// How often to look for a clear from another process.
const POLL: Duration = Duration::from_millis(200);

/// With its placeholders restored.
pub(crate) struct Reply {
    pub text: String,
    pub cut_short: bool,
    /// The likeliest first tokens, for a step whose shape asks for them.
    pub choices: Vec<Choice>,
}

impl Reply {
    /// That the reply would have been this word.
    pub fn chance_of(&self, word: &str) -> f32 {
        let starts =
            self.choices.iter().filter(|it| !it.text.is_empty() && word.starts_with(&it.text));
        let share: f32 = starts.map(|it| it.probability).sum();
        // A model whose tokens are pieces of characters reports none that can be read.
        if share == 0.0 && self.text == word { 1.0 } else { share }
    }
}

impl Run<'_> {
    pub async fn send(&mut self, step: &Step, on: OnProgress<'_>) -> Result<Reply> {
        let mut overflows = Vec::new();
        loop {
            let request = match (block_in_place(|| self.prepare(step, on)), overflows.last()) {
                // The endpoint's limit is the cause, not the user's budget.
                (Err(Error::Refused(_)), Some(fault)) => return Err(Fault::clone(fault).into()),
                (prepared, _) => prepared?,
            };
            let (mut arrived, started) = (String::new(), Instant::now());
            let shown = step.is_shown_as_it_comes();
            let outcome = self.stream(step, &request, &mut arrived, on).await;
            tracing::debug!(purpose = ?step.purpose, tokens = request.tokens(), took = ?started.elapsed(), "sent");
            match outcome {
                Err(Error::Endpoint(
                    fault @ (Fault::Overflow { .. }
                    | Fault::Truncated { .. }
                    | Fault::OverRate { .. }),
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
                        Fault::OverRate { limit } => Some(limit),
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
                        self.reply.clone_from(&text);
                    }
                    let Completion { cut_short, prompt_tokens, choices, .. } = outcome?;
                    let tokenizer = self.target.tokenizer;
                    if let Some(reported) = prompt_tokens.filter(|_| !tokenizer.is_exact()) {
                        self.learn(|facts| {
                            facts.tokenizer = Some(tokenizer.corrected(request.tokens(), reported))
                        });
                    }
                    return Ok(Reply { text, cut_short, choices });
                }
            }
        }
    }

    async fn stream(
        &self,
        step: &Step,
        request: &Request,
        arrived: &mut String,
        on: OnProgress<'_>,
    ) -> Result<Completion> {
        let (endpoint, to) =
            self.endpoint.as_ref().zip(self.target.destination.as_ref()).ok_or(Error::NoModel)?;
        let (mut answer, mut reasoning) = (Restorer::new(&self.vault), Restorer::new(&self.vault));
        let (mut words, shown) = (Unlabeller::default(), step.is_shown_as_it_comes());
        let mut forward = |delta| match delta {
            Delta::Retrying { attempt, wait_ms } => on(Progress::Retrying { attempt, wait_ms }),
            _ if !shown => {}
            Delta::Text(text) => {
                arrived.push_str(&text);
                on(Progress::Text { text: words.push(&answer.push(&text)) });
            }
            Delta::Reasoning(text) => on(Progress::Reasoning { text: reasoning.push(&text) }),
            Delta::TextWasReasoning => {
                answer.flush();
                words = Unlabeller::default();
                on(Progress::Restart);
                on(Progress::Reasoning { text: reasoning.push(&std::mem::take(arrived)) });
            }
        };
        let call = self.target.call(&to.model, step.purpose);
        let outcome = tokio::select! {
            biased;
            () = self.claim.cancelled() => Err(Error::Stopped),
            () = self.cleared() => Err(Error::Cleared),
            outcome = endpoint.answer_in(&step.shape, request, &call, &mut forward) => outcome.map_err(Error::from),
        };
        if shown {
            on(Progress::Text { text: words.push(&answer.flush()) + &words.flush() });
        }
        outcome
    }

    async fn cleared(&self) {
        let session = &self.scope.session;
        loop {
            tokio::time::sleep(POLL).await;
            let checked = block_in_place(|| {
                self.shared.store.read(|db| db.check_epoch(session.id, session.epoch))
            });
            if matches!(checked, Err(proviso_store::Error::Cleared)) {
                return;
            }
        }
    }

    /// For later questions. Failing to note it is no reason to lose an answer.
    fn learn(&self, update: impl FnOnce(&mut ModelFacts)) {
        if let Some(to) = &self.target.destination {
            let _ =
                block_in_place(|| self.shared.store.write(|db| db.update_model_facts(to, update)));
        }
    }
}
