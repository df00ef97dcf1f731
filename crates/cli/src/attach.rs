//! `attach`, `detach` and `relink`.

use std::io::IsTerminal;
use std::path::PathBuf;

use proviso_engine::Engine;
use proviso_engine::view::{Attachment, AttachmentState, Event, SearchState, SessionId};

use crate::{Fault, Place, Result, output};

#[derive(clap::Args)]
pub struct Attach {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
}

#[derive(clap::Args)]
pub struct Detach {
    path: PathBuf,
}

#[derive(clap::Args)]
pub struct Relink {
    old: PathBuf,
    new: PathBuf,
}

impl Attach {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        let outcome = attach(&engine, session, &self.paths);
        let attachments = engine.attachments(session)?;
        attachments.iter().try_for_each(|attachment| output::line(describe(attachment)))?;
        if attachments.iter().any(|attachment| attachment.search == SearchState::Keyword) {
            output::remark(KEYWORD_ONLY);
        }
        if place.session.is_none() && outcome.is_ok() {
            output::remark(format!("Ask about these with --session {}.", place.session_name()));
        }
        outcome
    }
}

impl Detach {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        let attachments = engine.attachments_at(session, &self.path)?;
        attachments.iter().try_for_each(|&id| engine.detach(id))?;
        output::line(format!("Detached {}.", self.path.display()))
    }
}

impl Relink {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        match engine.attachments_at(session, &self.old)?[..] {
            [id] => engine.relink(id, &self.new)?,
            _ => {
                return Err(Fault::Other(format!(
                    "{} holds several attachments. Name one file.",
                    self.old.display()
                )));
            }
        }
        output::line(format!("Relinked to {}.", self.new.display()))
    }
}

pub const KEYWORD_ONLY: &str =
    "Searching by keyword only. Run `proviso models fetch` to search by meaning too.";

/// Attaches what it can, and fails if a file that was named could not be read. Returns once
/// everything in the session is unlocked and searchable.
pub fn attach(engine: &Engine, session: SessionId, paths: &[PathBuf]) -> Result {
    show_reading(engine, session);
    let report = engine.attach(session, paths)?;
    output::status("");
    report
        .skipped
        .iter()
        .for_each(|skipped| output::remark(format!("Skipped: {}", skipped.failure.message)));
    let mut failures: Vec<_> =
        report.failed.into_iter().map(|failed| failed.failure.message).collect();
    if failures.is_empty() && report.attached.is_empty() && !paths.is_empty() {
        failures.push("None of those files could be read.".into());
    }

    for locked in engine.attachments(session)?.iter().filter(|a| a.state == AttachmentState::Locked)
    {
        let unlocked = match password_for(&locked.name)? {
            Some(password) => {
                engine.unlock(locked.id, &password).map_err(|error| error.to_string())
            }
            None => Err(needs_password(&locked.name)),
        };
        if let Err(message) = unlocked
            && report.attached.contains(&locked.id)
        {
            if locked.version.is_none() {
                engine.detach(locked.id)?;
            }
            if paths.iter().any(|path| path.ends_with(&locked.name)) {
                failures.push(message);
            } else {
                output::remark(format!("Skipped: {message}"));
            }
        }
    }
    if let Err(error) = engine.finish_indexing(session) {
        output::remark(format!("Searching by keyword only. {error}"));
    }
    if failures.is_empty() { Ok(()) } else { Err(Fault::Other(failures.join("\n"))) }
}

/// `None` when there is nobody to ask, or the environment already gives it.
pub fn password_for(name: &str) -> Result<Option<String>> {
    let asks =
        std::io::stdin().is_terminal() && std::env::var_os("PROVISO_DOCUMENT_PASSWORD").is_none();
    Ok(asks.then(|| rpassword::prompt_password(format!("Password for {name:?}: "))).transpose()?)
}

pub fn needs_password(name: &str) -> String {
    format!(
        "{name} is locked. Put its password in PROVISO_DOCUMENT_PASSWORD, or run this in a terminal to be asked for it."
    )
}

fn show_reading(engine: &Engine, session: SessionId) {
    let (engine, mut events) = (engine.clone(), engine.subscribe());
    std::thread::spawn(move || {
        while let Ok(event) = events.blocking_recv() {
            let reading =
                matches!(event, Event::Attachments { .. }) && std::io::stderr().is_terminal();
            for attachment in
                reading.then(|| engine.attachments(session).ok()).flatten().unwrap_or_default()
            {
                if let AttachmentState::Reading { done, total: total @ 1.. } = attachment.state {
                    output::status(format!("{}: scanned page {done} of {total}", attachment.name));
                }
            }
        }
    });
}

pub fn describe(attachment: &Attachment) -> String {
    let mut parts = Vec::new();
    if let Some(facts) = &attachment.facts {
        parts.extend(facts.card.title.clone());
        parts.extend((facts.pages > 0).then(|| format!("pages: {}", facts.pages)));
        parts.extend(
            (!facts.scanned_pages.is_empty())
                .then(|| format!("from a scan: {}", pages(&facts.scanned_pages))),
        );
        parts.extend(
            (!facts.unread_pages.is_empty())
                .then(|| format!("not read: {}", pages(&facts.unread_pages))),
        );
        parts.extend(
            facts.tracked_changes.then(|| "has tracked changes, read as accepted".to_owned()),
        );
    }
    parts.extend(attachment.changed.then(|| "changed since it was attached".to_owned()));
    parts.extend(match &attachment.state {
        AttachmentState::Ready | AttachmentState::Reading { .. } => None,
        AttachmentState::Locked => Some("locked".to_owned()),
        AttachmentState::Missing => Some(format!("missing from {}", attachment.path)),
        AttachmentState::Failed { failure } => Some(failure.message.clone()),
    });
    if parts.is_empty() {
        attachment.name.clone()
    } else {
        format!("{} ({})", attachment.name, parts.join("; "))
    }
}

/// Such as `p. 2-4, 9`.
pub fn pages(pages: &[u32]) -> String {
    let runs = pages.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    format!("p. {}", runs.collect::<Vec<_>>().join(", "))
}
