//! A draft against house positions. Each position is a column of the review table, so a check is
//! run, kept, resumed and cleared as any other cell is, on one file or on a folder.

mod file;
mod findings;
mod playbooks;

use std::sync::Arc;

use proviso_store::record::{Stance, Suggestion};
use proviso_store::{AttachmentId, Cell, ColumnId, Consent, SessionId};
use proviso_table::Reviews;
use proviso_terms::position::Side;

pub use playbooks::Playbooks;

use proviso_library::{Freshness, Library};
use proviso_table::Shared;
use proviso_view::error::Result;
use proviso_view::{DraftParties, Playbook};

/// Setting a session's positions, and settling their findings.
#[derive(Clone, Copy)]
pub struct Checks<'a>(pub &'a Arc<Shared>);

impl Checks<'_> {
    /// Adds these to the table, and gives the column of each. One that is already there, for the
    /// same party and with the same fallback, keeps its findings.
    pub fn add_positions(
        self,
        session: SessionId,
        playbook: Playbook,
        party: Option<&str>,
    ) -> Result<Vec<ColumnId>> {
        let Playbook { roles, positions, .. } = playbooks::tidied(playbook)?;
        let party = party.map(str::trim).filter(|it| !it.is_empty()).map(str::to_owned);
        Ok(self.0.store.write(|db| {
            db.session(session)?;
            let mut columns = Vec::new();
            for position in positions {
                let (party, roles) = (party.clone(), roles.clone());
                let (fallback, may_be_silent) = (position.fallback, position.may_be_silent);
                let column = db.append_review_column(session, &position.text)?;
                db.set_stance(column, &Stance { party, roles, fallback, may_be_silent })?;
                columns.push(column);
            }
            Ok(columns)
        })?)
    }

    /// Makes these the table's only positions.
    pub fn set_positions(
        self,
        session: SessionId,
        playbook: Playbook,
        party: Option<&str>,
        consent: Consent,
    ) -> Result<()> {
        let playbook = playbooks::tidied(playbook)?;
        let stays = |text: &str| playbook.positions.iter().any(|position| position.text == text);
        self.0.store.erase(|db| {
            let columns = db.review_columns(session)?.into_iter();
            let gone =
                columns.filter(|it| it.stance.is_some() && !stays(&it.question)).map(|it| it.id);
            db.delete_review_columns(&Vec::from_iter(gone), consent)
        })?;
        self.add_positions(session, playbook, party).map(drop)
    }

    pub fn parties(self, attachment: AttachmentId) -> Result<DraftParties> {
        let open = Library(&self.0.library).open(attachment, Freshness::Stamp, None)?;
        let all = Side::all(open.document(), &open.stated().facts.parties);
        Ok(DraftParties { all, own: self.0.store.read(|db| db.party(attachment))? })
    }

    /// Keeps what the user made of a finding's suggestion, or one of their own.
    pub fn settle(self, cell: Cell, suggestion: Suggestion) -> Result<()> {
        Reviews(self.0).decide(cell, |decision| decision.suggestion = Some(suggestion))
    }
}
