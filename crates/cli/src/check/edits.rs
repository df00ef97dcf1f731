//! The user's own verdicts and clauses, given as options.

use proviso_engine::view::{AttachmentId, Cell, ColumnId, FindingEdit, Judgement};

use super::mark_up::numbered;
use crate::{Fault, Result};

#[derive(clap::Args)]
pub struct Edits {
    /// Point the Nth finding at another clause, by its number or its words
    #[arg(long, value_name = "N=CLAUSE", value_parser = numbered)]
    clause: Vec<(usize, String)>,
    /// Your own verdict on the Nth position: meets, conflicts, silent or unclear
    #[arg(long, value_name = "N=VERDICT", value_parser = verdict)]
    verdict: Vec<(usize, Judgement)>,
    /// Suggest the playbook's fallback for the Nth position, whatever its verdict
    #[arg(long, value_name = "N")]
    fallback: Vec<usize>,
    /// Take back your verdict and clause for the Nth position
    #[arg(long, value_name = "N")]
    undo: Vec<usize>,
}

fn verdict(given: &str) -> std::result::Result<(usize, Judgement), &'static str> {
    let (number, name) = numbered(given)?;
    let verdict = serde_json::from_value(name.to_lowercase().into());
    Ok((number, verdict.map_err(|_| "the verdicts are meets, conflicts, silent and unclear")?))
}

impl Edits {
    /// In the order in which to make them: a verdict is about a clause.
    pub fn of(
        &self,
        drafts: &[AttachmentId],
        columns: &[ColumnId],
    ) -> Result<Vec<(Cell, FindingEdit)>> {
        let edits = (self.undo.iter().map(|number| (*number, FindingEdit::Undo)))
            .chain(
                self.clause.iter().map(|(number, it)| (*number, FindingEdit::Clause(it.clone()))),
            )
            .chain(self.verdict.iter().map(|(number, it)| (*number, FindingEdit::Verdict(*it))))
            .chain(self.fallback.iter().map(|number| (*number, FindingEdit::Fallback)));
        let placed = edits.map(|(number, edit)| {
            let &[attachment] = drafts else {
                return Err(Fault::Other("A finding is of one draft. Name one file.".into()));
            };
            let column = number.checked_sub(1).and_then(|at| columns.get(at));
            let missing = || Fault::Other(format!("There is no position {number}."));
            Ok((Cell { attachment, column: *column.ok_or_else(missing)? }, edit))
        });
        placed.collect()
    }
}
