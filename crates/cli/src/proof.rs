//! `proof`: a draft's slips. It opens no store.

use std::path::PathBuf;

use proviso_engine::catalogue::{self, slips::none_found};
use proviso_engine::view::{Proof as Report, Slip};
use serde_json::{Value, json};

use crate::output::worded;
use crate::read::read;
use crate::{Result, output};

#[derive(clap::Args)]
pub struct Proof {
    /// Print JSON
    #[arg(long)]
    json: bool,
    file: PathBuf,
}

impl Proof {
    pub fn run(self) -> Result {
        let Report { slips, warnings } = proviso_engine::proof(&read(&self.file)?);
        let warnings: Vec<_> = warnings.iter().map(worded).collect();
        if self.json {
            let findings: Value = slips.iter().map(finding).collect();
            return output::json(&json!({ "findings": findings, "warnings": warnings }));
        }
        if slips.is_empty() {
            output::line(worded(&none_found()))?;
        }
        output::text(&slips.iter().map(lines).collect::<String>())?;
        warnings.into_iter().for_each(output::remark);
        Ok(())
    }
}

fn finding(Slip { kind, message, quote, clause, page, .. }: &Slip) -> Value {
    json!({ "kind": kind, "message": worded(message), "quote": quote, "clause": clause, "page": page })
}

fn lines(Slip { message, quote, clause, page, .. }: &Slip) -> String {
    let page = page.map(|page| worded(&catalogue::pages(&[page])));
    let place = clause.iter().cloned().chain(page).collect::<Vec<_>>().join(", ");
    let colon = if place.is_empty() { "" } else { ": " };
    format!("{place}{colon}{}\n    {quote}\n", worded(message))
}
