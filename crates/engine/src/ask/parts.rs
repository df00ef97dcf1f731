//! Divides what must be read into parts that each fit one request.

use std::collections::VecDeque;

use proviso_context::{
    Budget, Candidate, Item, Manifest, Payload, Reason, Task, Vault, View, prompts,
};
use proviso_search::Why;

use super::coverage::{overlap, span};
use super::materials::{MOST_BYTES_A_TOKEN, Materials};
use crate::library::Open;
use crate::view::ReadPlan;
use crate::{Error, Result};

pub(super) struct Part {
    pub items: Vec<Item>,
    tokens: u32,
}

/// Summaries and reviews take notes on each part. Other questions look for something in it.
pub(super) fn takes_notes(materials: &Materials) -> bool {
    matches!(materials.task, Task::Summarize | Task::Review)
}

pub(super) fn instructions(materials: &Materials) -> &'static str {
    if takes_notes(materials) { prompts::NOTE_PART } else { prompts::FIND_IN_PART }
}

pub(super) fn as_evidence(items: &[Item]) -> Vec<Candidate> {
    items.iter().map(|item| Candidate { item: item.clone(), reason: Reason::WholeRead }).collect()
}

pub(super) fn view<'a>(materials: &'a Materials, items: &[Item]) -> View<'a> {
    let mut typed = materials.typed();
    // A part is read without the history, so a follow-up brings the question that it follows.
    if materials.ranking.hits.iter().any(|hit| hit.why == Why::FollowUp)
        && let Some(before) = materials.recollection.memory.exchanges().last()
    {
        typed.question = format!("{}\n{}", before.question, typed.question);
    }
    View::TurnOnly(typed, materials.turn_layer(as_evidence(items)))
}

/// Whether the request holds this passage or note.
pub(super) fn holds(manifest: &Manifest, item: &Item) -> bool {
    manifest.included().any(|sent| match (sent.excerpt(), item.excerpt()) {
        (Some(a), Some(b)) => a.attachment == b.attachment && a.start <= b.start && b.end <= a.end,
        _ => matches!(item.payload, Payload::PartNote { .. }) && sent.payload == item.payload,
    })
}

/// Parts keep the items' order, so that a clause is read with its neighbours.
pub(super) fn divide(
    materials: &Materials,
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
        let assembly = materials.assemble(
            view(materials, &rest[..offered]),
            instructions(materials),
            budget,
            &mut vault,
        )?;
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
pub(super) fn of_documents(materials: &Materials, budget: Budget) -> Result<VecDeque<Part>> {
    let passages = materials.in_scope().flat_map(Open::passages).collect();
    let mut parts = divide(materials, passages, budget, &materials.vault)?;
    parts.sort_by_cached_key(|part| {
        let best = materials.ranking.hits.iter().position(|hit| {
            let id = materials.documents[hit.source].id.0;
            part.items
                .iter()
                .filter_map(Item::excerpt)
                .any(|e| e.attachment == id && overlap(&span(e), &hit.span))
        });
        best.unwrap_or(usize::MAX)
    });
    Ok(parts.into())
}

pub(super) fn plan(materials: &Materials) -> Result<ReadPlan> {
    let budget = materials.target.budget();
    let parts = of_documents(materials, budget)?;
    let tokens = parts.iter().map(|part| part.tokens).fold(budget.tokens, u32::saturating_add);
    Ok(ReadPlan { requests: parts.len() as u32 + 1, tokens })
}
