//! Asks a small model about the best clauses, one at a time. Its sentence is shown only once it has
//! passed every check. Otherwise the clause is the answer.

use proviso_search::Hit;
use proviso_store::record::{Notice, TurnState};
use proviso_view::error::Result;
use proviso_view::{Citation, Progress};
use tokio::task::block_in_place;

use super::Run;
use crate::answer::Answer;
use crate::one_clause::{ClauseSteps, OneClause};
use crate::step::Step;
use crate::{OnProgress, quotes};

/// How sure a model was. `None` where it was not asked, or gives no probabilities.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Chances {
    /// That a clause answers: the highest, of those that it read.
    pub answers: Option<f32>,
    /// Of its yes or its no.
    pub decides: Option<f32>,
}

impl<'a> Run<'a> {
    pub(super) async fn ask_of_one_clause(
        &mut self,
        plan: &OneClause,
        on: OnProgress<'_>,
    ) -> Result<TurnState> {
        let (scope, mut best) = (self.scope, quotes::best(self.scope));
        let clauses = Answer::of_clauses(scope, &best);
        let clauses =
            clauses.citations().map(|it| Citation::new(it, false).picking_out(&scope.ask.question));
        on(Progress::Clauses { clauses: clauses.collect() });

        let chosen = self.first_that_answers(plan, on).await?;
        if let Some((nth, steps)) = chosen {
            best[..=nth].rotate_right(1);
            if let Some(answer) = self.write(plan, steps, on).await? {
                self.nearest = Answer::of_clauses(scope, &best[1..]).citations().collect();
                self.answer = answer;
                return Ok(TurnState::Complete);
            }
        }
        self.show(&best);
        if self.chances.answers.is_some_and(|chance| chance < plan.least.silent) {
            self.answer.declined = true;
            self.notices.push(Notice::NotAnswered);
        }
        Ok(TurnState::Complete)
    }

    pub(super) fn show(&mut self, clauses: &[Hit]) {
        let (answer, notices) = quotes::answer(self.scope, clauses);
        self.answer = answer;
        self.notices.extend(notices);
    }

    async fn first_that_answers<'p>(
        &mut self,
        plan: &'p OneClause,
        on: OnProgress<'_>,
    ) -> Result<Option<(usize, &'p ClauseSteps)>> {
        for (nth, steps) in [&plan.first].into_iter().chain(&plan.others).enumerate() {
            let chance = self.chance_of_yes(&steps.check, on).await?;
            let sent = self.last_sent();
            // A budget that leaves out the clause leaves nothing to be sure of.
            if sent.is_empty() {
                continue;
            }
            self.given.extend(sent);
            self.chances.answers = Some(self.chances.answers.map_or(chance, |it| it.max(chance)));
            if chance >= plan.least.answers {
                return Ok(Some((nth, steps)));
            }
        }
        Ok(None)
    }

    /// `None` if the sentence fails a check, or the model is not sure of its yes or no.
    async fn write(
        &mut self,
        plan: &OneClause,
        steps: &ClauseSteps,
        on: OnProgress<'_>,
    ) -> Result<Option<Answer<'a>>> {
        let (scope, reply) = (self.scope, self.send(&steps.write, on).await?);
        let Some(sentence) = plan.sentence(&reply.text).filter(|_| !reply.cut_short) else {
            return Ok(None);
        };
        let checked = |opening: &str| {
            block_in_place(|| Answer::from_clause(scope, (opening, &sentence), &steps.clauses))
        };
        let Some(answer) = checked("") else { return Ok(None) };
        if !plan.is_yes_or_no {
            return Ok(Some(answer).filter(|answer| answer.gives_what_was_asked(scope)));
        }
        let yes = self.chance_of_yes(&plan.decide(steps, &sentence), on).await?;
        let chance = *self.chances.decides.insert(yes.max(1.0 - yes));
        Ok(checked(plan.opening(yes > 0.5)).filter(|_| chance >= plan.least.decides))
    }

    pub(super) async fn chance_of_yes(&mut self, step: &Step, on: OnProgress<'_>) -> Result<f32> {
        let chance = self.send(step, on).await?.chance_of("Yes");
        tracing::debug!(chance, "checked");
        Ok(chance)
    }
}
