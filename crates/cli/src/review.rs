//! `review`, and the checklists that it can take its questions from.

use std::path::{Path, PathBuf};

use proviso_engine::documents::is_supported;
use proviso_engine::view::{CellState, ReviewProgress, ReviewRun, Skipped};
use proviso_engine::{Engine, Output, TableFormat, is_same_file, review_session_name};

use crate::attach::{password_for, remark_keyword_only, why_locked};
use crate::inspect::name;
use crate::output::worded;
use crate::{Fault, Place, Result, block_on, output, place};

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
        let mut run = ReviewRun {
            columns,
            thorough: self.thorough,
            again: self.again,
            budget: self.budget,
            ..ReviewRun::new(session)
        };
        let (unreadable, out) = self.attach(&engine, &mut run)?;

        let plan = engine.reviews().plan(&run)?;
        if plan.requests > 0 {
            output::remark(format!(
                "This takes about {} requests and at most {} tokens.",
                plan.requests, plan.tokens
            ));
        }
        let outcome = block_on(follow(async |on| engine.reviews().run(run.clone(), on).await));
        engine.exports().review(&run, &unreadable, output::language(), &out)?;
        output::line(format!("Wrote {}.", self.out.display()))?;
        let project = place
            .project
            .as_ref()
            .map_or(String::new(), |project| format!(" --project {project:?}"));
        output::remark(format!(
            "The answers are kept for the next run. Remove them with `proviso delete --session {session_name:?}{project}`."
        ));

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

    /// Narrows the run to the files named, and gives those that could not be read.
    fn attach(&self, engine: &Engine, run: &mut ReviewRun) -> Result<(Vec<Skipped>, Output)> {
        output::status("Reading the files…");
        let mut report = engine.library().attach(run.session, &self.paths)?;
        output::status("");
        // An earlier run may have written its table into the folder under review.
        let mut attachments = engine.library().attachments(run.session)?;
        let earlier = attachments.iter().position(|file| {
            is_same_file(Path::new(&file.path), &self.out)
                && !self.paths.iter().any(|named| is_same_file(named, &self.out))
                && engine.exports().is_review_table(file.id)
        });
        earlier.map(|at| engine.library().detach(attachments.remove(at).id)).transpose()?;
        let unread = report.failed.iter().chain(&report.skipped).map(|file| (&file.path).into());
        let out = engine.exports().output(&self.out, &unread.collect::<Vec<_>>())?;
        attachments.retain(|file| report.attached.contains(&file.id));

        for (locked, error) in engine.library().unlock_all(run.session, password_for)? {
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
        run.attachments = Some(attachments.iter().map(|file| file.id).collect());
        Ok((report.failed, out))
    }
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
