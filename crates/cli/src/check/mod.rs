//! `check`: a draft against house positions, or a folder of them as a table.

mod edits;
mod mark_up;
mod report;

use std::path::{Path, PathBuf};

use crate::out::Force;
use proviso_engine::view::{AttachmentId, HousePosition, Playbook, ReviewRun};
use proviso_engine::{Engine, TableFormat};

use crate::compare::redline_path;
use crate::output::worded;
use crate::review::{Rows, follow, remark_cost};
use crate::{Fault, Place, Result, block_on, output};
use report::Checked;

#[derive(clap::Args)]
pub struct Check {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// A position in plain words, such as "three years at most"
    #[arg(long = "position", value_name = "TEXT", allow_hyphen_values = true)]
    positions: Vec<String>,
    /// Start with the positions of this playbook, checklist or playbook file. With no positions at
    /// all, the one for the draft's kind and your side is used
    #[arg(long, value_name = "NAME")]
    playbook: Option<String>,
    /// Whom "we" means: a party's name or role
    #[arg(long = "for", value_name = "PARTY")]
    party: Option<String>,
    /// A .docx is a mark-up of the draft. In a terminal you are asked about each suggestion, and
    /// otherwise all go in but a model's. An .xlsx or .csv is a table of the findings
    #[arg(long, value_name = "FILE", value_parser = out_path)]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    edits: edits::Edits,
    #[command(flatten)]
    mark_up: mark_up::Choices,
    /// Ask no chat model. What code cannot decide is unclear
    #[arg(long)]
    quotes: bool,
    /// Give the model all of the draft for each position
    #[arg(long, conflicts_with = "quotes")]
    thorough: bool,
    /// The most prompt tokens in any request
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    budget: Option<u32>,
    /// The draft. Several, or a folder, give a row each
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
}

fn is_table(path: &Path) -> bool {
    TableFormat::of(path).is_ok()
}

fn out_path(given: &str) -> proviso_engine::Result<PathBuf> {
    if is_table(given.as_ref()) { Ok(given.into()) } else { redline_path(given) }
}

impl Check {
    pub fn run(self, place: &Place) -> Result {
        let is_one = matches!(&self.paths[..], [one] if !one.is_dir());
        if !is_one && self.out.as_deref().is_some_and(|out| !is_table(out)) {
            return Err(Fault::Other("A mark-up is of one draft. Name one file.".into()));
        }
        let (engine, session) = place.session_or_one_off()?;
        let named = self.playbook(&engine)?;
        let Rows { attached, unreadable, passed_over } =
            Rows::attach(&engine, session, &self.paths)?;
        let mut failures: Vec<_> = unreadable.iter().map(|it| worded(&it.failure.words)).collect();
        if attached.is_empty() {
            return Err(Fault::Other(failures.join("\n")));
        }
        let playbook = match named {
            Some(playbook) => playbook,
            None => self.suggested(&engine, attached[0])?,
        };
        self.mark_up.check_numbers(playbook.positions.len())?;
        let columns = engine.checks().add_positions(session, playbook, self.party.as_deref())?;
        let edits = self.edits.of(&attached, &columns)?;
        let out = self
            .out
            .as_ref()
            .map(|out| self.force.output(&engine, out, &passed_over))
            .transpose()?;

        let files = engine.library().attachments(session)?;
        let version = files.into_iter().find(|it| it.id == attached[0]).and_then(|it| it.version);

        let run = ReviewRun {
            attachments: Some(attached),
            columns: Some(columns.clone()),
            thorough: self.thorough,
            quotes: self.quotes,
            budget: self.budget,
            ..ReviewRun::new(session)
        };
        if !is_one || self.thorough {
            remark_cost(&engine, &run)?;
        }
        failures.extend(block_on(follow(async |on| engine.reviews().run(run.clone(), on).await))?);
        edits.iter().try_for_each(|(cell, edit)| engine.checks().edit(*cell, edit))?;
        let checked = Checked::all(&engine.reviews().table(session)?, &run, &columns);
        match (&checked[..], self.json) {
            ([one], true) if is_one => output::json(one)?,
            (all, true) => output::json(&serde_json::json!({ "documents": all }))?,
            ([one], false) if is_one => output::text(&one.text())?,
            (all, false) => output::text(&report::grid(all))?,
        }
        match (&out, checked.first()) {
            (Some(out), _) if is_table(out.path()) => {
                engine.exports().review(&run, &unreadable, output::language(), out)?;
                output::remark(format!("Wrote {}.", out.path().display()));
            }
            // A mark-up of half a check would pass for a whole one.
            (Some(out), Some(draft)) if failures.is_empty() => {
                self.mark_up.write(&engine, draft, &version.unwrap_or_default(), out)?
            }
            _ => {}
        }
        failures.sort();
        failures.dedup();
        if failures.is_empty() { Ok(()) } else { Err(Fault::Other(failures.join("\n"))) }
    }

    fn suggested(&self, engine: &Engine, draft: AttachmentId) -> Result<Playbook> {
        let suggested = engine.playbooks().suggested(draft, self.party.as_deref())?;
        let names: Vec<_> =
            suggested.iter().map(|it| format!("--playbook {:?}", it.name)).collect();
        match &suggested[..] {
            [only] => {
                output::remark(format!("Using the playbook {:?}.", only.name));
                Ok(only.clone())
            }
            [] => Err(Fault::Other("Give a --position or a --playbook.".into())),
            _ => Err(Fault::Other(format!("Say which side you are on: {}.", names.join(" or ")))),
        }
    }

    /// `None` if no position is given.
    fn playbook(&self, engine: &Engine) -> Result<Option<Playbook>> {
        let named = self.playbook.as_deref().map(|name| engine.playbooks().get(name));
        let mut playbook = named.transpose()?.unwrap_or_default();
        for position in self.positions.iter().map(|text| HousePosition::new(text)) {
            if position.text.is_empty() {
                return Err(Fault::Other("A position is empty.".into()));
            }
            playbook.positions.push(position);
        }
        Ok(Some(playbook).filter(|playbook| !playbook.positions.is_empty()))
    }
}
