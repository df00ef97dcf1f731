//! `proof`: a draft's slips. It opens a store only for a session, which keeps what was dismissed.

use std::path::PathBuf;

use proviso_engine::catalogue::{self, slips::none_found};
use proviso_engine::view::{Proof as Report, Slip};
use serde_json::{Value, json};

use crate::output::worded;
use crate::read::read;
use crate::review::Rows;
use crate::{Fault, Place, Result, output};

#[derive(clap::Args)]
pub struct Proof {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Say that the Nth slip listed is none. The session keeps that
    #[arg(long, value_name = "N")]
    dismiss: Vec<usize>,
    /// List the dismissed slips again
    #[arg(long, conflicts_with = "dismiss")]
    restore: bool,
    file: PathBuf,
}

impl Proof {
    pub fn run(self, place: &Place) -> Result {
        let Report { slips, dismissed, warnings } = match place.session {
            None if self.dismiss.is_empty() && !self.restore => {
                proviso_engine::proof(&read(&self.file)?)
            }
            _ => self.in_session(place)?,
        };
        let warnings: Vec<_> = warnings.iter().map(worded).collect();
        if self.json {
            let findings: Value = slips.iter().map(finding).collect();
            return output::json(
                &json!({ "findings": findings, "dismissed": dismissed.len(), "warnings": warnings }),
            );
        }
        if slips.is_empty() {
            output::line(worded(&none_found()))?;
        }
        output::text(&slips.iter().zip(1..).map(lines).collect::<String>())?;
        if !dismissed.is_empty() {
            output::remark(format!("Dismissed: {}. --restore lists them again.", dismissed.len()));
        }
        warnings.into_iter().for_each(output::remark);
        Ok(())
    }

    fn in_session(&self, place: &Place) -> Result<Report> {
        let (engine, session) = place.session()?;
        let Rows { attached, unreadable, .. } =
            Rows::attach(&engine, session, std::slice::from_ref(&self.file))?;
        let &[file] = &attached[..] else {
            let cause = unreadable.first().map(|file| worded(&file.failure.words));
            return Err(Fault::Other(cause.unwrap_or("Name one file.".into())));
        };
        let before = engine.slips().of(file)?.proof;
        let numbered = |number: &usize| {
            let slip = number.checked_sub(1).and_then(|at| before.slips.get(at));
            slip.ok_or_else(|| Fault::Other(format!("There is no slip {number}.")))
        };
        for slip in self.dismiss.iter().map(numbered).collect::<Result<Vec<_>>>()? {
            engine.slips().dismiss(file, &slip.key, true)?;
        }
        for slip in before.dismissed.iter().filter(|_| self.restore) {
            engine.slips().dismiss(file, &slip.key, false)?;
        }
        Ok(engine.slips().of(file)?.proof)
    }
}

fn finding(Slip { kind, message, quote, clause, page, .. }: &Slip) -> Value {
    json!({ "kind": kind, "message": worded(message), "quote": quote, "clause": clause, "page": page })
}

fn lines((Slip { message, quote, clause, page, .. }, number): (&Slip, usize)) -> String {
    let page = page.map(|page| worded(&catalogue::pages(&[page])));
    let place = clause.iter().cloned().chain(page).collect::<Vec<_>>().join(", ");
    let colon = if place.is_empty() { "" } else { ": " };
    format!("[{number}] {place}{colon}{}\n    {quote}\n", worded(message))
}
