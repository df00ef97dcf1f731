//! `attach`, `detach` and `relink`.

use std::io::IsTerminal;
use std::path::PathBuf;

use proviso_engine::view::{Attachment, AttachmentState, Event, Notice, SearchState, SessionId};
use proviso_engine::{Engine, Error, catalogue};

use crate::output::worded;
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
        index(&engine, session);
        let attachments = engine.library().attachments(session)?;
        attachments.iter().try_for_each(|attachment| output::line(describe(attachment)))?;
        remark_keyword_only(&attachments);
        if place.session.is_none() && outcome.is_ok() {
            output::remark(format!("Ask about these with --session {}.", place.session_name()));
        }
        outcome
    }
}

impl Detach {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        let attachments = engine.library().attachments_at(session, &self.path)?;
        attachments.iter().try_for_each(|&id| engine.library().detach(id))?;
        output::line(format!("Detached {}.", self.path.display()))
    }
}

impl Relink {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        match engine.library().attachments_at(session, &self.old)?[..] {
            [id] => engine.library().relink(id, &self.new)?,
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

pub fn remark_keyword_only(attachments: &[Attachment]) {
    if attachments.iter().any(|attachment| attachment.search == SearchState::Keyword) {
        output::remark(worded(&catalogue::notice(&Notice::KeywordSearchOnly)));
    }
}

/// Attaches what it can, and fails if a file that was named could not be read. Returns once
/// everything in the session is unlocked.
pub fn attach(engine: &Engine, session: SessionId, paths: &[PathBuf]) -> Result {
    show_reading(engine, session);
    let report = engine.library().attach(session, paths)?;
    output::status("");
    report
        .skipped
        .iter()
        .for_each(|skipped| output::remark(format!("Skipped: {}", worded(&skipped.failure.words))));
    let mut failures: Vec<_> =
        report.failed.into_iter().map(|failed| worded(&failed.failure.words)).collect();
    if failures.is_empty() && report.attached.is_empty() && !paths.is_empty() {
        failures.push("None of those files could be read.".into());
    }

    for (locked, error) in engine.library().unlock_all(session, password_for)? {
        if !report.attached.contains(&locked.id) {
            continue;
        }
        if locked.version.is_none() {
            engine.library().detach(locked.id)?;
        }
        let message = why_locked(&locked.name, &error);
        if paths.iter().any(|path| path.ends_with(&locked.name)) {
            failures.push(message);
        } else {
            output::remark(format!("Skipped: {message}"));
        }
    }
    if failures.is_empty() { Ok(()) } else { Err(Fault::Other(failures.join("\n"))) }
}

/// Returns once everything in the session is searchable.
pub fn index(engine: &Engine, session: SessionId) {
    if let Err(error) = engine.library().finish_indexing(session) {
        output::remark(format!("Searching by keyword only. {error}"));
    }
}

/// `None` when there is nobody to ask, or the environment already gives it.
pub fn password_for(name: &str) -> Option<String> {
    let asks =
        std::io::stdin().is_terminal() && std::env::var_os("PROVISO_DOCUMENT_PASSWORD").is_none();
    asks.then(|| rpassword::prompt_password(format!("Password for {name:?}: ")).ok()).flatten()
}

pub fn why_locked(name: &str, error: &Error) -> String {
    if !error.needs_password() {
        return worded(&error.failure().words);
    }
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
            for attachment in reading
                .then(|| engine.library().attachments(session).ok())
                .flatten()
                .unwrap_or_default()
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
        parts.extend(facts.scanned_parts.then(|| "partly from a scan".to_owned()));
        parts.extend(
            facts.tracked_changes.then(|| "has tracked changes, read as accepted".to_owned()),
        );
    }
    parts.extend(attachment.changed.then(|| "changed since it was attached".to_owned()));
    parts.extend(match &attachment.state {
        AttachmentState::Ready | AttachmentState::Reading { .. } => None,
        AttachmentState::Locked => Some("locked".to_owned()),
        AttachmentState::Missing => Some(format!("missing from {}", attachment.path)),
        AttachmentState::Failed { failure } => Some(worded(&failure.words)),
    });
    let details = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) };
    let omissions = attachment.unread.iter().chain(&attachment.hidden);
    let omissions: String = omissions.map(|words| format!(" {}", worded(words))).collect();
    format!("{}{details}{omissions}", attachment.name)
}

/// Such as `p. 2-4, 9`.
pub fn pages(pages: &[u32]) -> String {
    catalogue::pages(pages).en
}
