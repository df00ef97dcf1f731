//! Asks a model for the terms that the patterns missed. Each is a cell of the review table, so it
//! is stored, resumed, and dropped when its file changes, as any other.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use proviso_store::record::{CellAnswer, CellState, Cost};
use proviso_store::{AttachmentId, ProjectId, SessionId, SessionRow};
use proviso_terms::{Kind, Suggestion};
use tokio::task::block_in_place;

use super::{Terms, today, worked};
use crate::catalogue::Language;
use crate::catalogue::terms::question;
use crate::error::{Error, Result};
use crate::library::{Check, Contract, Digest, Library};
use crate::review::{Batch, Reviews};
use crate::shared::Shared;
use crate::target::Target;
use crate::view::ReviewProgress;
use crate::work::Job;

impl Terms<'_> {
    /// What `fill` would spend.
    pub fn plan_fill(self, session: SessionId, only: Option<&[AttachmentId]>) -> Result<Cost> {
        let session = self.0.store.read(|db| db.session(session))?;
        Reviews(self.0).plan_batch(&self.missing(&session, only)?)
    }

    /// Asks for each term that a contract lacks. It is a review, and is stopped as one.
    pub async fn fill(
        self,
        session: SessionId,
        only: Option<&[AttachmentId]>,
        on: impl FnMut(ReviewProgress) + Send,
    ) -> Result<()> {
        let (reviews, claim) = (Reviews(self.0), self.0.work.claim(session, Job::Review)?);
        let queue = block_in_place(|| {
            let session = self.0.store.read(|db| db.session(session))?;
            let batch = self.missing(&session, only)?;
            reviews.add_columns(&batch, &session)?;
            reviews.queue(&batch, Check::Content)
        })?;
        reviews.run_queue(queue, &claim, on).await
    }

    fn missing(self, session: &SessionRow, only: Option<&[AttachmentId]>) -> Result<Batch> {
        Target::of(self.0, session, None)?.destination.ok_or(Error::NoModelToFill)?;
        let (documents, _) = self.contracts(session.id)?;
        let only: Option<HashSet<_>> = only.map(|only| only.iter().collect());
        let mut missing = BTreeMap::<_, HashSet<_>>::new();
        for worked in worked::all(self.0, session.project, &documents, today())? {
            let (id, digest) = (worked.contract.id, &worked.contract.digest);
            // A locked file's cells are not stored, so nothing would come of them.
            let is_left = digest.stated.is_amendment() || digest.is_locked;
            if is_left || only.as_ref().is_some_and(|only| !only.contains(&id)) {
                continue;
            }
            let language = if digest.is_chinese { Language::Zh } else { Language::En };
            for kind in Kind::ALL {
                let is_known = digest.stated.states(kind)
                    || worked.terms.get(kind).is_some()
                    || worked.corrections.iter().any(|correction| correction.kind == kind);
                if let Some(words) = question(kind).filter(|_| !is_known) {
                    missing.entry((kind, language.pick(&words))).or_default().insert(id);
                }
            }
        }
        let questions = missing.into_iter().map(|((_, question), files)| (question, files));
        Ok(Batch::new(session.id, questions.collect()))
    }
}

/// What models have answered to those questions, for each file.
pub(super) fn answers(
    shared: &Shared,
    project: ProjectId,
) -> Result<HashMap<AttachmentId, Vec<(Kind, CellAnswer)>>> {
    let mut all = HashMap::<_, Vec<_>>::new();
    for (kind, words) in Kind::ALL.into_iter().filter_map(|kind| Some((kind, question(kind)?))) {
        let cells = shared.store.read(|db| db.cells_asking(project, [&words.en, &words.zh]))?;
        for (id, cell) in cells.into_iter().filter(|(_, cell)| cell.state == CellState::Found) {
            all.entry(id).or_default().push((kind, cell));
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
    let open = Library(shared).open(contract.id, Check::Stamp, None).ok();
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
