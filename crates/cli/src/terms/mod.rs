//! `terms`: key terms and deadlines.

mod json;
mod text;

use std::path::{Path, PathBuf};

use crate::out::Force;
use proviso_engine::formats::is_supported;
use proviso_engine::view::{
    AttachmentId, Register, RegisterOf, SessionId, Skipped, TermEdit, TermKind,
};
use proviso_engine::{Date, Engine, Output, RegisterFormat, catalogue, today};

use crate::attach::password_for;
use crate::output::worded;
use crate::{Fault, Place, Result, block_on, identify, output, review};

#[derive(clap::Args)]
pub struct Terms {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Work deadlines out as of this day, such as 2026-03-04
    #[arg(long, value_name = "DATE", value_parser = date)]
    today: Option<Date>,
    /// Ask no chat model. That is the default
    #[arg(long)]
    quotes: bool,
    /// Ask a model for each term that is not stated
    #[arg(long, conflicts_with = "quotes", requires = "paths")]
    fill: bool,
    /// Write the register: .xlsx, .csv or .ics
    #[arg(long, value_name = "FILE", value_parser = register_path)]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    /// Correct a term of one file, such as starts=2026-03-04. The value `none` strikes it out
    #[arg(long, value_name = "TERM=VALUE", value_parser = correction, requires = "paths")]
    set: Vec<(TermKind, TermEdit)>,
    /// Take back the correction of a term
    #[arg(long, value_name = "TERM", value_parser = kind, requires = "paths")]
    unset: Vec<TermKind>,
    /// Files or folders. With none, what the session or the whole project has attached
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
}

fn date(typed: &str) -> std::result::Result<Date, String> {
    let date = TermKind::Starts.parse(typed).and_then(|value| value.date());
    date.ok_or_else(|| "write a day of the calendar as 2026-03-04".into())
}

fn kind(name: &str) -> std::result::Result<TermKind, String> {
    TermKind::named(name.trim()).ok_or_else(|| {
        format!(
            "the terms are {}",
            TermKind::all().map(TermKind::name).collect::<Vec<_>>().join(", ")
        )
    })
}

fn correction(given: &str) -> std::result::Result<(TermKind, TermEdit), String> {
    let (name, value) = given.split_once('=').ok_or("write it as TERM=VALUE")?;
    let kind = kind(name)?;
    if value.trim().eq_ignore_ascii_case("none") {
        return Ok((kind, TermEdit::Strike));
    }
    kind.parse(value).ok_or_else(|| proviso_engine::Error::TermValue(kind).to_string())?;
    Ok((kind, TermEdit::Set(value.to_owned())))
}

fn register_path(given: &str) -> proviso_engine::Result<PathBuf> {
    RegisterFormat::of(Path::new(given)).map(|_| given.into())
}

impl Terms {
    pub fn run(self, place: &Place) -> Result {
        let (engine, register, mut failures) = match (&self.paths[..], &place.session) {
            ([], Some(_)) => {
                let (engine, session) = place.existing_session()?;
                crate::attach::attach(&engine, session, &[])?;
                (engine.clone(), self.register(&engine, RegisterOf::Session(session))?, Vec::new())
            }
            ([], None) => {
                let (engine, project) = place.project()?;
                (engine.clone(), self.register(&engine, RegisterOf::Project(project))?, Vec::new())
            }
            _ => self.of_paths(place)?,
        };
        if register.contracts.is_empty() && register.unread.is_empty() {
            return Err(Fault::Other(
                "There is no contract to read. Name a file or a folder.".into(),
            ));
        }
        if self.json {
            output::json(&json::Report::of(&register))?;
        } else if self.out.is_none() {
            output::text(&text::of(&register))?;
        }
        if let Some(out) =
            self.output(&engine, &register)?.filter(|_| !register.contracts.is_empty())
        {
            engine.exports().register(&register, output::language(), &out)?;
            output::remark(format!("Wrote {}.", out.path().display()));
        }
        failures.extend(register.unread.iter().map(|file| worded(&file.failure.words)));
        if failures.is_empty() { Ok(()) } else { Err(Fault::Other(failures.join("\n"))) }
    }

    fn register(&self, engine: &Engine, of: RegisterOf) -> Result<Register> {
        Ok(engine.terms().register(of, self.today.unwrap_or_else(today))?)
    }

    fn output(&self, engine: &Engine, register: &Register) -> Result<Option<Output>> {
        let unread = register.unread.iter().map(|file| PathBuf::from(&file.path));
        let sources: Vec<_> = unread.chain(self.paths.iter().cloned()).collect();
        self.out.as_ref().map(|out| self.force.output(engine, out, &sources)).transpose()
    }

    /// Only corrections need a session, in which they are kept. Also gives why a model failed.
    fn of_paths(&self, place: &Place) -> Result<(Engine, Register, Vec<String>)> {
        let undone = self.unset.iter().map(|kind| (*kind, TermEdit::Undo));
        let edits: Vec<_> = undone.chain(self.set.iter().cloned()).collect();
        if !edits.is_empty() && !matches!(&self.paths[..], [one] if !one.is_dir()) {
            return Err(Fault::Other("A correction is to one contract. Name one file.".into()));
        }
        let (engine, session) =
            if edits.is_empty() { place.session_or_one_off()? } else { place.session()? };
        let (attached, unread) = self.attach(&engine, session)?;
        for (id, (kind, edit)) in
            attached.iter().flat_map(|id| edits.iter().map(move |edit| (*id, edit)))
        {
            engine.terms().correct(id, *kind, edit)?;
        }
        if !self.set.is_empty() && !attached.is_empty() {
            let name = place.session_name();
            output::remark(format!(
                "The file is attached to the session {name:?}, which keeps the correction."
            ));
        }

        let unasked = if self.fill { fill(&engine, session, &attached)? } else { Vec::new() };

        // Amendments that the session already holds still count.
        let mut register = self.register(&engine, RegisterOf::Session(session))?;
        let named: std::collections::HashSet<_> = attached.into_iter().collect();
        register.contracts.retain(|contract| named.contains(&contract.attachment));
        let files = engine.library().attachments(session)?;
        register
            .unread
            .retain(|file| files.iter().any(|it| it.path == file.path && named.contains(&it.id)));
        register.unread.extend(unread);
        Ok((engine, register, unasked))
    }

    /// Gives the files attached, and those that could not be read.
    fn attach(
        &self,
        engine: &Engine,
        session: SessionId,
    ) -> Result<(Vec<AttachmentId>, Vec<Skipped>)> {
        output::status("Reading the files…");
        let mut report = engine.library().attach_unindexed(session, &self.paths)?;
        output::status("");
        engine.library().unlock_all(session, password_for)?;
        identify::ask_about_versions(engine, session)?;
        for file in report.skipped {
            if is_supported(file.path.as_ref()) {
                report.failed.push(file);
            } else {
                output::remark(format!("Skipped: {}", worded(&file.failure.words)));
            }
        }
        Ok((report.attached, report.failed))
    }
}

/// Says what it will cost, and gives each cause of a request that failed.
fn fill(engine: &Engine, session: SessionId, files: &[AttachmentId]) -> Result<Vec<String>> {
    let cost = engine.missing_terms().plan(session, Some(files))?;
    if cost.requests > 0 {
        output::remark(worded(&catalogue::cost(cost)));
    }
    let filling =
        review::follow(async |on| engine.missing_terms().fill(session, Some(files), on).await);
    let mut failures = block_on(filling)?;
    failures.sort();
    failures.dedup();
    Ok(failures)
}
