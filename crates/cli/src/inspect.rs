//! Looking at what is stored: `sessions`, `show`, `snapshot` and `replay`.

use std::path::PathBuf;

use proviso_engine::view::Purpose;
use serde::Serialize;
use serde_json::json;

use crate::output::{self, line};
use crate::{Fault, Place, Result, attach, place};

#[derive(clap::Args)]
pub struct Sessions {
    /// Only those whose title, files or turns hold this text
    search: Option<String>,
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Show {
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Snapshot {
    /// The turn's number, as `proviso show` lists it [default: the last]
    turn: Option<usize>,
    /// Print a list of every request that the turn made, parts and summaries too
    #[arg(long)]
    all: bool,
}

#[derive(clap::Args)]
pub struct Replay {
    file: PathBuf,
}

/// The name that a plain enum has in JSON.
pub fn name(value: &impl Serialize) -> String {
    json!(value).as_str().unwrap_or_default().to_owned()
}

impl Sessions {
    pub fn run(self, place: &Place) -> Result {
        let engine = place::engine()?;
        let mut projects = engine.projects().list()?;
        projects.retain(|project| place.project.is_none() || project.name == place.project_name());
        let sessions = engine.sessions().list(&self.search.unwrap_or_default())?;
        let listed = sessions.iter().filter_map(|session| {
            Some((&projects.iter().find(|p| p.id == session.project)?.name, session))
        });
        if self.json {
            let entries = listed.map(|(project, s)| json!({ "project": project, "session": s.title, "turns": s.turns, "files": s.files }));
            return output::json(&json!({ "sessions": entries.collect::<Vec<_>>() }));
        }
        listed.into_iter().try_for_each(|(project, session)| {
            let title = session.title.as_deref().unwrap_or("(untitled)");
            line(format!(
                "{project}\t{title}\tturns: {}\t{}",
                session.turns,
                session.files.join(", ")
            ))
        })
    }
}

impl Show {
    pub fn run(self, place: &Place) -> Result {
        let (engine, id) = place.session()?;
        engine.library().pick_up(id)?;
        engine.library().finish_indexing_if_few(id)?;
        let (session, inspection) = (engine.sessions().get(id)?, engine.sessions().inspect(id)?);
        let project = engine.projects().get(session.project)?;
        if self.json {
            return output::json(
                &json!({ "session": session, "project": project, "inspection": inspection }),
            );
        }
        line(format!("Mode {}, task {}.", session.mode.name(), session.choices.task.name()))?;
        section("Attachments", session.attachments.iter().map(attach::describe))?;
        section(
            "Pins",
            session.pins.iter().map(|pin| {
                format!(
                    "{}. {}{}",
                    pin.id.0,
                    pin.text,
                    if pin.stale {
                        " (not sent: its document was changed or detached)"
                    } else {
                        ""
                    }
                )
            }),
        )?;
        section(
            "Project notes",
            project.notes.iter().map(|note| {
                format!(
                    "{}. {}{}",
                    note.id.0,
                    note.text,
                    note.task
                        .map(|task| format!(" (only for {})", task.name()))
                        .unwrap_or_default()
                )
            }),
        )?;
        section(
            "Summary",
            inspection
                .summary
                .lines
                .iter()
                .map(|line| format!("{}: {}", line.section.label(), line.text)),
        )?;
        section(
            "Turns",
            (1..).zip(&session.turns).map(|(number, turn)| {
                let incomplete = if turn.state.is_answered() { "" } else { ", incomplete" };
                let answer = turn.answer.replace('\n', "\n     ");
                format!(
                    "{number}. [{}, {}{incomplete}] {}\n     {answer}",
                    turn.mode.name(),
                    turn.task.name(),
                    turn.question
                )
            }),
        )?;
        section(
            "Layers",
            inspection.layers.iter().map(|size| {
                format!("{}: {} entries, {} bytes", name(&size.layer), size.entries, size.bytes)
            }),
        )?;
        if inspection.oversized {
            line("\nThis session is past 100 entries or 1 MB. Clear it, or start another.")?;
        }
        Ok(())
    }
}

fn section(title: &str, lines: impl Iterator<Item = String>) -> Result {
    let lines: Vec<_> = lines.collect();
    if lines.is_empty() { Ok(()) } else { line(format!("\n{title}\n  {}", lines.join("\n  "))) }
}

impl Snapshot {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        let turns = engine.sessions().get(session)?.turns;
        let turn =
            self.turn.unwrap_or(turns.len()).checked_sub(1).and_then(|index| turns.get(index));
        let turn = turn.ok_or_else(|| {
            Fault::Other("There is no such turn. `proviso show` lists them.".into())
        })?;
        let snapshots = engine.sessions().snapshots(session, &turn.id)?;
        if self.all {
            return output::json(&json!({ "snapshots": snapshots }));
        }
        let last = snapshots.iter().rfind(|snapshot| snapshot.purpose != Purpose::Summary);
        output::json(last.ok_or_else(|| {
            Fault::Other(
                "That turn has no stored request: it sent none, or drew on a locked file.".into(),
            )
        })?)
    }
}

impl Replay {
    pub fn run(self) -> Result {
        let snapshot = std::fs::read_to_string(&self.file)
            .map_err(|error| Fault::Other(format!("{}: {error}", self.file.display())))?;
        output::json(&json!({ "messages": proviso_engine::replay(&snapshot)? }))
    }
}
