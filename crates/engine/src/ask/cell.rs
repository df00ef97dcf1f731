//! A review table's cell: a `turn-only` question on one document, answered briefly, that leaves
//! nothing in the transcript.

use proviso_context::{Mode, Task};
use tokio::task::block_in_place;

use super::coverage::excerpts;
use super::materials::Materials;
use super::parts;
use super::run::{Keep, Run};
use crate::library::Open;
use crate::view::{Answered, Ask, AttachmentId, Notice, Purpose, ReadPlan, TurnState};
use crate::{Engine, Error, Result};

const INSTRUCTIONS: &str = include_str!("../../../../assets/prompts/review-cell.md");

impl Engine {
    /// Also gives the document as it was when asked.
    pub(crate) async fn answer_cell(
        &self,
        ask: Ask,
        attachment: AttachmentId,
    ) -> Result<(Answered, Open)> {
        let claim = self.claim(ask.session, &ask.turn)?;
        let (materials, open) = block_in_place(|| self.cell_materials(ask, attachment))?;
        let mut run = Run::new(self, &materials, claim, Keep::Nothing);
        let brief = materials.target.destination.is_some() && !materials.ask.thorough;
        let outcome =
            if brief { answer_briefly(&mut run).await } else { run.answer(&mut |_| {}).await };
        let state = match outcome {
            Ok(state) => state,
            Err(error @ (Error::Cleared | Error::Stopped)) => return Err(error),
            Err(error) => TurnState::Failed { failure: (&error).into() },
        };
        Ok((block_in_place(|| run.commit(state))?, open))
    }

    pub(crate) fn plan_cell(&self, ask: Ask, attachment: AttachmentId) -> Result<ReadPlan> {
        if ask.thorough {
            return parts::plan(&self.cell_materials(ask, attachment)?.0);
        }
        let target = self.0.store.read(|db| self.target(db, &ask))?;
        let requests = u32::from(target.destination.is_some());
        Ok(ReadPlan { requests, tokens: requests * target.budget().tokens })
    }

    fn cell_materials(&self, ask: Ask, attachment: AttachmentId) -> Result<(Materials, Open)> {
        let ask = Ask { mode: Some(Mode::TurnOnly), task: Some(Task::Ask), ..ask };
        let materials = self.prepare(ask, Some(attachment))?;
        let open = materials.documents.first().cloned().ok_or_else(|| {
            match materials.notices.first() {
                Some(Notice::FileUnavailable { failure, .. }) => {
                    Error::Unavailable(failure.clone())
                }
                _ => Error::Gone("attachment"),
            }
        })?;
        Ok((materials, open))
    }
}

async fn answer_briefly(run: &mut Run<'_>) -> Result<TurnState> {
    let materials = run.materials;
    run.connect().await?;
    let reply = run
        .send(Purpose::Answer, INSTRUCTIONS, || materials.view(materials.searched()), &mut |_| {})
        .await;
    run.given = run.manifest.as_ref().map(excerpts).unwrap_or_default();
    block_in_place(|| run.check_quotes());
    Ok(reply?.state())
}
