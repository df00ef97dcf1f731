//! `attach`, `detach` and `relink`.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::PathBuf;

use proviso_engine::view::{
    Attachment, AttachmentState, Code, Consent, Event, Failure, Notice, SearchState, SessionId,
    Stage,
};
use proviso_engine::{Engine, Error, catalogue};
use tokio::sync::broadcast::error::RecvError;

use crate::output::worded;
use crate::{Fault, Place, Result, output};

/// With more files than this to embed, the user is told that there is no need to wait.
const LONG_WAIT: u32 = 64;

#[derive(clap::Args)]
pub struct Attach {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Return once the files can be searched by keyword. Attaching them again does the rest
    #[arg(long)]
    no_wait: bool,
}

#[derive(clap::Args)]
pub struct Detach {
    path: PathBuf,
    /// Erase your comments, corrections and wording on it too. Without this, a file that has any stays
    #[arg(long, visible_alias = "erase-comments")]
    erase_work: bool,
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
        if !self.no_wait {
            keyword_only_on(engine.library().finish_indexing(session));
        }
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
        let consent = if self.erase_work { Consent::Given } else { Consent::NotAsked };
        engine.library().detach_at(session, &self.path, consent).map_err(|error| {
            match error.failure() {
                Failure { code: Code::Annotated, words } => {
                    Fault::Other(format!("{} Add --erase-work to go ahead.", worded(&words)))
                }
                failure => Fault::Engine(failure),
            }
        })?;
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

/// Attaches what it can, with any new files of the session's folders, and fails if a file that was
/// named could not be read. Returns once everything in the session is unlocked.
pub fn attach(engine: &Engine, session: SessionId, paths: &[PathBuf]) -> Result {
    show_progress(engine, session);
    let new = engine.library().pick_up(session)?;
    let report = engine.library().attach_unindexed(session, paths)?;
    output::status("");
    if !new.attached.is_empty() {
        output::remark(worded(&catalogue::picked_up(new.attached.len() as u32)));
    }
    let mut said = HashSet::new();
    for skipped in new.skipped.iter().chain(&report.skipped).filter(|it| said.insert(&it.path)) {
        output::remark(format!("Skipped: {}", worded(&skipped.failure.words)));
    }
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
            engine.library().detach(locked.id, Consent::NotAsked)?;
        }
        let message = why_locked(&locked.name, &error);
        if paths.iter().any(|path| path.ends_with(&locked.name)) {
            failures.push(message);
        } else {
            output::remark(format!("Skipped: {message}"));
        }
    }
    crate::identify::ask_about_versions(engine, session)?;
    if failures.is_empty() { Ok(()) } else { Err(Fault::Other(failures.join("\n"))) }
}

/// Returns once the session is as searchable as a question waits for.
pub fn index(engine: &Engine, session: SessionId) {
    keyword_only_on(engine.library().finish_indexing_if_few(session));
}

fn keyword_only_on(indexed: proviso_engine::Result<()>) {
    output::status("");
    if let Err(error) = indexed {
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

fn show_progress(engine: &Engine, session: SessionId) {
    let (engine, mut events) = (engine.clone(), engine.subscribe());
    let (mut is_counting, mut has_advised) = (false, false);
    std::thread::spawn(move || {
        loop {
            match events.blocking_recv() {
                Ok(Event::Progress { stage, done, total, .. }) if done < total => {
                    is_counting = true;
                    if stage == Stage::Embedding && total - done > LONG_WAIT && !has_advised {
                        has_advised = true;
                        output::status("");
                        output::remark(worded(&catalogue::can_be_asked(done, total)));
                    }
                    output::status(worded(&catalogue::progress(stage, done, total)));
                }
                // Listing the files at each page would be slow where there are enough to count.
                Ok(Event::Attachments { .. }) if !is_counting => show_scanning(&engine, session),
                Err(RecvError::Closed) => break,
                _ => {}
            }
        }
    });
}

fn show_scanning(engine: &Engine, session: SessionId) {
    let files = std::io::stderr().is_terminal().then(|| engine.library().attachments(session));
    for file in files.into_iter().flatten().flatten() {
        if let AttachmentState::Reading { done, total: total @ 1.. } = file.state {
            output::status(format!("{}: scanned page {done} of {total}", file.name));
        }
    }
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
        AttachmentState::Missing => Some(format!("missing from {:?}", attachment.path)),
        AttachmentState::Failed { failure } => Some(worded(&failure.words)),
    });
    let details = if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) };
    let omissions = attachment.unread.iter().chain(&attachment.hidden).chain(&attachment.uncertain);
    let omissions: String = omissions.map(|words| format!(" {}", worded(words))).collect();
    format!("{}{details}{omissions}", attachment.name)
}

/// Such as `p. 2-4, 9`.
pub fn pages(pages: &[u32]) -> String {
    catalogue::pages(pages).en
}
