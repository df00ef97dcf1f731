//! `review`, and the checklists that it can take its questions from.

use std::path::{Path, PathBuf};

use crate::out::Force;
use proviso_engine::formats::is_supported;
use proviso_engine::view::{
    AttachmentId, CellState, Cost, ReviewProgress, ReviewRun, SessionId, Skipped,
};
use proviso_engine::{Engine, TableFormat, review_session_name};

use crate::attach::{password_for, remark_keyword_only, why_locked};
use crate::inspect::name;
use crate::output::worded;
use crate::{Fault, Place, Result, block_on, identify, output, place};

#[derive(clap::Args)]
pub struct Review {
    /// A column of the table
    #[arg(
        long = "question",
        value_name = "Q",
        required_unless_present = "checklist",
        allow_hyphen_values = true
    )]
    questions: Vec<String>,
    /// Start with the questions of this checklist
    #[arg(long, value_name = "NAME")]
    checklist: Option<String>,
    /// The table to write: .xlsx or .csv
    #[arg(long, value_name = "FILE", value_parser = table_path)]
    out: PathBuf,
    #[command(flatten)]
    force: Force,
    /// Read every document whole for every question, so that a cell can say "absent"
    #[arg(long)]
    thorough: bool,
    /// Ask finished cells again too
    #[arg(long)]
    again: bool,
    /// The most prompt tokens in any request
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    budget: Option<u32>,
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(clap::Subcommand)]
pub enum Checklists {
    /// List the checklists
    List,
    /// Print a checklist's questions
    Show { name: String },
    /// Save a checklist, over any of that name
    Save {
        name: String,
        #[arg(long = "question", value_name = "Q", required = true)]
        questions: Vec<String>,
    },
    /// Delete a checklist of your own, or your edits to a shipped one
    Delete { name: String },
}

fn table_path(given: &str) -> proviso_engine::Result<PathBuf> {
    TableFormat::of(Path::new(given)).map(|_| given.into())
}

impl Review {
    pub fn run(self, place: &Place) -> Result {
        let folder =
            std::path::absolute(&self.out)?.parent().map(Path::to_owned).unwrap_or_default();
        if !folder.is_dir() {
            return Err(Fault::Other(format!(
                "There is no folder {}. Create it, or choose another --out.",
                folder.display()
            )));
        }
        let (engine, project) = place.project()?;
        let mut questions = self
            .checklist
            .as_ref()
            .map(|name| engine.checklists().get(name))
            .transpose()?
            .map_or(Vec::new(), |list| list.questions);
        questions.extend(self.questions.iter().cloned());

        let session_name =
            place.session.clone().unwrap_or_else(|| review_session_name(&self.paths));
        let session = engine.sessions().named(project, &session_name)?;
        let columns = Some(engine.reviews().add_questions(session, &questions)?);
        let Rows { attached, unreadable, passed_over } =
            Rows::attach(&engine, session, &self.paths)?;
        let out = self.force.output(&engine, &self.out, &passed_over)?;
        let run = ReviewRun {
            attachments: Some(attached),
            columns,
            thorough: self.thorough,
            again: self.again,
            budget: self.budget,
            ..ReviewRun::new(session)
        };
        remark_cost(&engine, &run)?;
        let outcome = block_on(follow(async |on| engine.reviews().run(run.clone(), on).await));
        engine.exports().review(&run, &unreadable, output::language(), &out)?;
        output::line(format!("Wrote {}.", self.out.display()))?;
        // A session that the user named may hold much else, so deleting it is no way to tidy up.
        if place.session.is_none() {
            let project = place
                .project
                .as_ref()
                .map_or(String::new(), |project| format!(" --project {project:?}"));
            output::remark(format!(
                "The answers are kept for the next run. Remove them with `proviso delete --session {session_name:?}{project}`."
            ));
        }

        let mut failures = outcome?;
        for file in unreadable {
            failures.extend(std::iter::repeat_n(worded(&file.failure.words), questions.len()));
        }
        let count = failures.len();
        failures.sort();
        failures.dedup();
        match count {
            0 => Ok(()),
            _ => Err(Fault::Other(format!(
                "Cells that failed: {count}. Run this again to retry only those.\n{}",
                failures.join("\n")
            ))),
        }
    }
}

/// The files named, as a table's rows.
pub struct Rows {
    pub attached: Vec<AttachmentId>,
    pub unreadable: Vec<Skipped>,
    /// Named or found, and not attached. No output may replace these either.
    pub passed_over: Vec<PathBuf>,
}

impl Rows {
    pub fn attach(engine: &Engine, session: SessionId, paths: &[PathBuf]) -> Result<Rows> {
        output::status("Reading the files…");
        let mut report = engine.library().attach(session, paths)?;
        output::status("");
        identify::ask_about_versions(engine, session)?;
        let mut attachments = engine.library().attachments(session)?;
        let passed_over = report.failed.iter().chain(&report.skipped);
        let passed_over = passed_over.map(|file| (&file.path).into()).collect();
        attachments.retain(|file| report.attached.contains(&file.id));

        for (locked, error) in engine.library().unlock_all(session, password_for)? {
            output::remark(why_locked(&locked.name, &error));
        }
        for file in report.skipped {
            if is_supported(Path::new(&file.path)) {
                report.failed.push(file);
            } else {
                output::remark(format!("Skipped: {}", worded(&file.failure.words)));
            }
        }
        remark_keyword_only(&attachments);
        if attachments.is_empty() && report.failed.is_empty() {
            return Err(Fault::Other("None of those files could be read.".into()));
        }
        let attached = attachments.iter().map(|file| file.id).collect();
        Ok(Rows { attached, unreadable: report.failed, passed_over })
    }
}

pub fn remark_cost(engine: &Engine, run: &ReviewRun) -> Result {
    let Cost { requests, tokens } = engine.reviews().plan(run)?;
    if requests > 0 {
        output::remark(format!(
            "This takes about {requests} requests and at most {tokens} tokens."
        ));
    }
    Ok(())
}

/// Shows how far a run of cells has got, and gives the cause of each that failed.
pub async fn follow(
    run: impl AsyncFnOnce(&mut (dyn FnMut(ReviewProgress) + Send)) -> proviso_engine::Result<()>,
) -> Result<Vec<String>> {
    let mut failures = Vec::new();
    let mut on = |progress| match progress {
        ReviewProgress::Queued { cells } if !cells.is_empty() => {
            output::status("Indexing the files…")
        }
        ReviewProgress::Answered { answer, done, total, .. } => {
            output::status(format!("{done} of {total} cells"));
            if let CellState::Failed { failure } = answer.state {
                failures.push(worded(&failure.words));
            }
        }
        _ => {}
    };
    let outcome = tokio::select! {
        finished = run(&mut on) => finished.map_err(Fault::from),
        Ok(()) = tokio::signal::ctrl_c() => Err(Fault::Other("Stopped. Run this again to ask the cells that remain.".into())),
    };
    output::status("");
    outcome.map(|()| failures)
}

impl Checklists {
    pub fn run(self) -> Result {
        let engine = place::engine()?;
        match self {
            Checklists::List => engine.checklists().list()?.iter().try_for_each(|list| {
                output::line(format!(
                    "{} ({}, {} questions)",
                    list.name,
                    name(&list.origin),
                    list.questions.len()
                ))
            }),
            Checklists::Show { name } => {
                engine.checklists().get(&name)?.questions.iter().try_for_each(output::line)
            }
            Checklists::Save { name, questions } => {
                engine.checklists().save(&name, &questions)?;
                output::line(format!("Saved {name}."))
            }
            Checklists::Delete { name } => {
                engine.checklists().delete(&name)?;
                output::line(format!("Deleted your {name}."))
            }
        }
    }
}
