//! The requests that a question will make. Pure: the meter shows a plan, and asking runs it.

use std::collections::VecDeque;

use proviso_context::{Budget, Candidate, Mode, Payload, Reason, prompts};
use proviso_search::{Hit, Why};
use proviso_store::record::{Cost, Notice, Purpose};

use crate::coverage::{Reading, excerpts};
use crate::one_clause::OneClause;
use crate::parts::{self, MOST_BYTES_A_TOKEN, Part};
use crate::position::{self, Look};
use crate::scope::{Approach, Form, Scope};
use crate::step::Step;
use crate::target::Target;
use proviso_library::Open;
use proviso_view::error::{Error, Result};
use proviso_view::{PlanKind, Preview, Remark};

/// What one part's findings are expected to add to the request for the answer, in tokens.
const FINDINGS: u32 = 400;
/// Few budgets hold more passages than this, so the meter does not look for the lead-ins of others.
const MOST_SENT: usize = 100;

pub(crate) enum Plan {
    /// Sends nothing. The step is assembled so that the user can see what a model would get.
    Quotes(Step),
    Single(Step),
    /// The step asks for its request, if there is a model.
    Letter(Step),
    /// For a small model: one clause at a time, until one answers.
    OneClause(Box<OneClause>),
    /// Each part, the most promising first, and then one request for the answer.
    WholeRead(VecDeque<Part>),
    /// A position against the best passages, and for a thorough check against the rest.
    Position(Box<Look>, Vec<Look>),
}

impl Plan {
    pub fn of(scope: &Scope, target: &Target) -> Result<Plan> {
        let (budget, step) = (target.budget(), searched(scope, target.budget()));
        if matches!(scope.approach, Approach::Letter) && !scope.ranking.asks_for_what_is_missing() {
            return Ok(Plan::Letter(crate::letter::step(scope)));
        }
        if target.destination.is_none() {
            return Ok(Plan::Quotes(step));
        }
        if scope.form == Form::Position {
            let (first, rest) = position::looks(scope, target, step)?;
            return Ok(Plan::Position(Box::new(first), rest));
        }
        if scope.is_plain_question() && !scope.documents.is_empty() {
            match target.thresholds(&scope.ask.question) {
                None => return Ok(Plan::Quotes(step)),
                Some(least) if target.gives_probabilities() => {
                    let plan = OneClause::of(scope, least).map(Box::new);
                    return Ok(plan.map_or(Plan::Quotes(step), Plan::OneClause));
                }
                Some(_) => {}
            }
        }
        let about_a_part = scope.ask.selection.is_some()
            || scope.ranking.hits.iter().any(|hit| hit.why == Why::AskedByNumber);
        let about_all =
            parts::takes_notes(scope) && !about_a_part && !scope.ranking.scope.is_empty();
        if !scope.ask.thorough && (!about_all || goes_whole(scope, &step, budget)?) {
            return Ok(Plan::Single(step));
        }
        if scope.files().in_question == 0 {
            return Err(Error::NothingToRead);
        }
        parts::of_documents(scope, budget).map(Plan::WholeRead)
    }

    pub fn kind(&self, scope: &Scope) -> PlanKind {
        match self {
            Plan::Quotes(_) => PlanKind::Quotes,
            Plan::Letter(_) if scope.target.destination.is_none() => PlanKind::Quotes,
            Plan::Letter(_) | Plan::Single(_) | Plan::OneClause(_) | Plan::Position(..) => {
                PlanKind::Single
            }
            Plan::WholeRead(_) => PlanKind::WholeRead,
        }
    }

    /// What the plan will send. Of a small model's clauses, only the first is counted.
    pub fn cost(&self, scope: &Scope) -> Result<Cost> {
        match self {
            Plan::Quotes(_) => Ok(Cost::default()),
            Plan::Letter(_) if scope.target.destination.is_none() => Ok(Cost::default()),
            Plan::Single(step) | Plan::Letter(step) => cost_of(scope, [step]),
            Plan::OneClause(plan) => cost_of(scope, [&plan.first.check, &plan.first.write]),
            Plan::Position(first, rest) => {
                cost_of(scope, rest.iter().chain([&**first]).flat_map(Look::steps))
            }
            Plan::WholeRead(parts) => cost_of_all(scope, parts, scope.target.budget()),
        }
    }

    pub fn preview(&self, scope: &Scope) -> Result<Preview> {
        let (budget, mut vault) = (scope.target.budget(), scope.vault.clone());
        let first = match self {
            Plan::Quotes(step) | Plan::Single(step) | Plan::Letter(step) => step.clone(),
            Plan::OneClause(plan) => plan.first.write.clone(),
            Plan::Position(look, _) => look.first().clone(),
            Plan::WholeRead(parts) => parts::step(scope, parts.front().map_or(&[], |it| &it.items)),
        };
        let manifest = scope.assemble(&first, budget, &mut vault)?.manifest;
        // The meter runs at each keystroke, so the first request is not assembled again.
        let plan = match self {
            Plan::Single(_) => Cost::of_one(manifest.tokens),
            Plan::OneClause(it) => {
                Cost::of_one(manifest.tokens) + cost_of(scope, [&it.first.check])?
            }
            _ => self.cost(scope)?,
        };
        let given = match self {
            Plan::WholeRead(parts) => excerpts(parts.iter().flat_map(|it| &it.items)),
            _ => excerpts(manifest.included()),
        };
        let reading = Reading::of(scope, &given);
        let notices: Vec<Notice> =
            [scope.notices.clone(), reading.notices(self.kind(scope))].concat();
        let masked = vault.entries().iter().filter(|it| manifest.masked.contains(&it.placeholder));
        Ok(Preview {
            intent: scope.ask.intent,
            kind: self.kind(scope),
            plan,
            masked: masked.cloned().collect(),
            manifest,
            coverage: reading.coverage,
            scope: reading.reach,
            destination: scope.target.destination.clone(),
            notices: notices.into_iter().map(Remark::from).collect(),
        })
    }
}

fn cost_of<'s>(scope: &Scope, steps: impl IntoIterator<Item = &'s Step>) -> Result<Cost> {
    let (budget, mut vault) = (scope.target.budget(), scope.vault.clone());
    steps.into_iter().try_fold(Cost::default(), |cost, step| {
        Ok(cost + Cost::of_one(scope.assemble(step, budget, &mut vault)?.manifest.tokens))
    })
}

/// The parts are counted, and the request for the answer is estimated.
pub(crate) fn cost_of_all(scope: &Scope, parts: &VecDeque<Part>, budget: Budget) -> Result<Cost> {
    let bare = scope.assemble(&answering(scope, Vec::new()), budget, &mut scope.vault.clone())?;
    let last = (bare.manifest.tokens + FINDINGS * parts.len() as u32).min(budget.tokens);
    Ok(parts.iter().fold(Cost::of_one(last), |cost, part| cost + Cost::of_one(part.tokens)))
}

/// The request for the answer.
pub(crate) fn answering(scope: &Scope, evidence: Vec<Candidate>) -> Step {
    let instructions = match (scope.form, scope.ask.mode) {
        (Form::Cell, _) => prompts::CELL,
        (Form::Position, _) => prompts::POSITION,
        (Form::Chat, _) if matches!(scope.approach, Approach::Draft) => prompts::DRAFT,
        (Form::Chat, _) if matches!(scope.approach, Approach::Rework(_)) => prompts::REWORK,
        (Form::Chat, Mode::Isolated) => prompts::ISOLATED,
        (Form::Chat, _) => prompts::ANSWER,
    };
    Step::new(Purpose::Answer, instructions, scope.typed(), evidence)
}

/// From what search found, or from the documents whole.
fn searched(scope: &Scope, budget: Budget) -> Step {
    if let Some(changes) = &scope.changes {
        return answering(scope, changes.evidence.clone());
    }
    if scope.approach.asks_no_model() || !scope.approach.searches() {
        return answering(scope, Vec::new());
    }
    let hits = scope.ranking.hits.iter().enumerate().map(|(nth, hit)| match nth < MOST_SENT {
        true => candidate(scope, hit),
        false => bare_candidate(scope, hit),
    });
    let size: usize = scope.in_question().map(|open| open.document().text.len()).sum();
    let may_fit = size / MOST_BYTES_A_TOKEN <= budget.tokens as usize;
    let whole = scope.in_question().filter(|_| may_fit).flat_map(Open::passages).collect();
    Step { whole, ..answering(scope, hits.collect()) }
}

/// A passage, under its list's lead-in or its table's headings.
pub(crate) fn candidate(scope: &Scope, hit: &Hit) -> Candidate {
    let mut found = bare_candidate(scope, hit);
    if let Payload::DocumentPassage { excerpt } = &mut found.item.payload {
        excerpt.under = lead_in(&scope.documents[hit.source], hit.span.start);
    }
    found
}

/// On one line, and never cut inside a private value.
pub(crate) fn lead_in(open: &Open, start: usize) -> Option<String> {
    let parts: Vec<_> =
        open.index().lead_ins(start).into_iter().map(|it| open.passage(it).text).collect();
    let words: Vec<_> = parts.iter().flat_map(|part| part.split_whitespace()).collect();
    (!words.is_empty()).then(|| words.join(" "))
}

fn bare_candidate(scope: &Scope, hit: &Hit) -> Candidate {
    let item = scope.documents[hit.source].passage(hit.span.clone());
    Candidate { item, reason: reason(hit.why) }
}

fn goes_whole(scope: &Scope, step: &Step, budget: Budget) -> Result<bool> {
    let manifest = scope.assemble(step, budget, &mut scope.vault.clone())?.manifest;
    Ok(manifest.entries.iter().any(|entry| entry.reason == Reason::WholeDocument))
}

fn reason(why: Why) -> Reason {
    match why {
        Why::Match => Reason::Match,
        Why::AskedByNumber => Reason::AskedByNumber,
        Why::LeadIn => Reason::LeadIn,
        Why::Continuation => Reason::Continuation,
        Why::Exception => Reason::Exception,
        Why::Definition => Reason::Definition,
        Why::CrossReference => Reason::CrossReference,
        Why::Amendment => Reason::Amendment,
        Why::FollowUp => Reason::FollowUp,
    }
}
