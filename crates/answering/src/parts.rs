//! Divides what must be read into parts that each fit one request.

use std::collections::VecDeque;

use proviso_context::{Budget, Candidate, Item, Manifest, Payload, Reason, Task, Vault, prompts};
use proviso_endpoint::Shape;
use proviso_search::Why;
use proviso_store::record::Purpose;

use crate::coverage::touches;
use crate::scope::{Approach, Scope};
use crate::step::Step;
use proviso_library::Open;
use proviso_view::error::{Error, Result};

/// No text packs more bytes than this into a token, so a larger document cannot fit.
pub(crate) const MOST_BYTES_A_TOKEN: usize = 8;

pub(crate) struct Part {
    pub items: Vec<Item>,
    pub tokens: u32,
}

/// Summaries and reviews take notes on each part. Other questions look for something in it.
pub(crate) fn takes_notes(scope: &Scope) -> bool {
    matches!(scope.ask.task, Task::Summarize | Task::Review)
        || matches!(scope.approach, Approach::WholeRead)
}

pub(crate) fn as_evidence(items: &[Item]) -> Vec<Candidate> {
    items.iter().map(|item| Candidate { item: item.clone(), reason: Reason::WholeRead }).collect()
}

pub(crate) fn step(scope: &Scope, items: &[Item]) -> Step {
    let mut typed = scope.typed();
    // A part is read without the history, so a follow-up brings the question that it follows.
    if typed.selection.is_none()
        && scope.ranking.hits.iter().any(|hit| hit.why == Why::FollowUp)
        && let Some(before) = scope.history().and_then(|it| it.memory.exchanges().last())
    {
        typed.question = format!("{}\n{}", before.question, typed.question);
    }
    let step = |instructions| Step::new(Purpose::Part, instructions, typed, as_evidence(items));
    if takes_notes(scope) {
        return step(prompts::NOTE_PART);
    }
    let grammar = Some(r#"root ::= "NO" | "YES" (" [#" [1-9] [0-9]? "]"){1,4}"#.to_owned());
    Step { shape: Shape { grammar, ..Shape::default() }, ..step(prompts::FIND_IN_PART) }
}

/// Whether the request holds this passage or note.
pub(crate) fn holds(manifest: &Manifest, item: &Item) -> bool {
    manifest.included().any(|sent| match (sent.excerpt(), item.excerpt()) {
        (Some(a), Some(b)) => a.attachment == b.attachment && a.start <= b.start && b.end <= a.end,
        _ => matches!(item.payload, Payload::PartNote { .. }) && sent.payload == item.payload,
    })
}

/// Parts keep the items' order, so that a clause is read with its neighbours.
pub(crate) fn divide(
    scope: &Scope,
    items: Vec<Item>,
    budget: Budget,
    vault: &Vault,
) -> Result<Vec<Part>> {
    let (mut parts, mut rest, mut vault) = (Vec::new(), &items[..], vault.clone());
    while !rest.is_empty() {
        let mut room = budget.tokens as usize * MOST_BYTES_A_TOKEN;
        let offered = rest
            .iter()
            .take_while(|item| room.checked_sub(item.text.len()).map(|left| room = left).is_some())
            .count();
        let assembly = scope.assemble(&step(scope, &rest[..offered]), budget, &mut vault)?;
        let fitted = rest.iter().take_while(|item| holds(&assembly.manifest, item)).count();
        if fitted == 0 {
            return Err(Error::BudgetTooSmall(budget.tokens));
        }
        parts.push(Part { items: rest[..fitted].to_vec(), tokens: assembly.manifest.tokens });
        rest = &rest[fitted..];
    }
    Ok(parts)
}

/// Every passage of the documents in question, the most promising part first.
pub(crate) fn of_documents(scope: &Scope, budget: Budget) -> Result<VecDeque<Part>> {
    let passages = scope.in_question().flat_map(Open::passages).collect();
    let mut parts = divide(scope, passages, budget, &scope.vault)?;
    parts.sort_by_cached_key(|part| {
        let best = scope.ranking.hits.iter().position(|hit| {
            let mut excerpts = part.items.iter().filter_map(Item::excerpt);
            excerpts.any(|it| touches(it, &scope.documents[hit.source], &hit.span))
        });
        best.unwrap_or(usize::MAX)
    });
    Ok(parts.into())
}
