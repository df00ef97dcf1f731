//! What models have answered for the terms that no rule states.

use std::collections::HashMap;
use std::sync::Arc;

use proviso_store::record::{CellAnswer, CellState};
use proviso_store::{AttachmentId, ProjectId};
use proviso_terms::{Kind, Suggestion, Topic};
use proviso_view::error::Result;

use crate::{Contract, Digest, Freshness, Library, Shared};

/// What models have answered to the question for each term, for each file.
pub(super) fn answers(
    shared: &Shared,
    project: ProjectId,
) -> Result<HashMap<AttachmentId, Vec<(Kind, CellAnswer)>>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    for topic in Topic::all() {
        let Some(words) = &topic.question else { continue };
        let cells = shared.store.read(|db| db.cells_asking(project, [&words.en, &words.zh]))?;
        for (id, cell) in cells.into_iter().filter(|(_, cell)| cell.state == CellState::Found) {
            all.entry(id).or_default().push((topic.term, cell));
        }
    }
    Ok(all)
}

/// The contract with those of the answers that its words bear out, for which it is loaded.
pub(super) fn filled(
    shared: &Arc<Shared>,
    contract: &Contract,
    answers: Vec<(Kind, CellAnswer)>,
) -> Option<Contract> {
    let open = Library(shared).open(contract.id, Freshness::Stamp, None).ok();
    let open = open.filter(|open| open.hash() == contract.hash)?;
    let suggestions = answers.into_iter().filter_map(|(kind, cell)| {
        let cited = cell.citations.iter().find(|citation| citation.is_verified())?;
        let quote = open.quotes().find(&cited.quote).into_iter().next()?;
        Some(Suggestion { kind, answer: cell.answer, quote })
    });
    let suggestions: Vec<_> = suggestions.collect();
    let stated = contract.digest.stated.with(&suggestions, open.document(), open.hash());
    Some(Contract { digest: Arc::new(Digest::of(&open, stated)), ..contract.clone() })
}
