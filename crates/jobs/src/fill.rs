//! Asks a model for the terms that no rule states. Each is a cell of the review table, so it
//! is stored, resumed, and dropped when its file changes, as any other.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use proviso_answering::{Job, Target};
use proviso_library::Freshness;
use proviso_library::terms::{Terms, today, worked};
use proviso_store::record::Cost;
use proviso_store::{AttachmentId, SessionId, SessionRow};
use proviso_table::{Batch, Reviews, Shared};
use proviso_terms::Language;
use proviso_view::ReviewProgress;
use proviso_view::error::{Error, Result};
use tokio::task::block_in_place;

#[derive(Clone, Copy)]
pub struct MissingTerms<'a>(pub &'a Arc<Shared>);

impl MissingTerms<'_> {
    /// What `fill` would spend.
    pub fn plan(self, session: SessionId, only: Option<&[AttachmentId]>) -> Result<Cost> {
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
        let (reviews, claim) =
            (Reviews(self.0), self.0.answering.work.claim(session, Job::Review)?);
        let queue = block_in_place(|| {
            let session = self.0.store.read(|db| db.session(session))?;
            let batch = self.missing(&session, only)?;
            reviews.add_columns(&batch, &session)?;
            reviews.queue(&batch, Freshness::Content)
        })?;
        reviews.run_queue(queue, &claim, on).await
    }

    fn missing(self, session: &SessionRow, only: Option<&[AttachmentId]>) -> Result<Batch> {
        Target::of(&self.0.answering, session, None)?.destination.ok_or(Error::NoModelToFill)?;
        let (documents, _) = Terms(&self.0.library).contracts(session.id)?;
        let only: Option<HashSet<_>> = only.map(|only| only.iter().collect());
        let mut missing = BTreeMap::<_, HashSet<_>>::new();
        for worked in worked::all(&self.0.library, session.project, &documents, today())? {
            let (id, digest) = (worked.contract.id, &worked.contract.digest);
            // A locked file's cells are not stored, so nothing would come of them.
            let is_left = worked.facts().is_amendment() || digest.is_locked;
            if is_left || only.as_ref().is_some_and(|only| !only.contains(&id)) {
                continue;
            }
            for topic in worked.facts().kind.topics() {
                let is_known = digest.stated.states(topic.term)
                    || worked.terms.get(topic.term).is_some()
                    || worked.is_corrected(topic.term);
                let Some(question) = topic.question.as_ref().filter(|_| !is_known) else {
                    continue;
                };
                let question = match worked.facts().language {
                    Language::English => &question.en,
                    Language::Chinese => &question.zh,
                };
                missing.entry((topic.term, question.clone())).or_default().insert(id);
            }
        }
        let questions = missing.into_iter().map(|((_, question), files)| (question, files));
        Ok(Batch::new(session.id, questions.collect()))
    }
}
