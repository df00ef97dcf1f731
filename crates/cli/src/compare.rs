//! `compare`: what changed between two versions, or within one Word file. It stores nothing.

use std::path::{Path, PathBuf};

use crate::out::Force;
use proviso_engine::catalogue::{self, changes as words};
use proviso_engine::documents::{
    ChangeKind, ClauseVersion, Comment, ComparedClause, Document, Format, Revisions, Signature,
    TrackedChange, compare, not_compared,
};
use proviso_engine::formats::read_revisions;
use proviso_engine::{Config, DEFAULT_PROJECT, Engine, check_redline_name};
use serde_json::{Value, json};

use crate::output::worded;
use crate::read::{omissions, read, read_with, unread_report};
use crate::sending::SendingOptions;
use crate::{Fault, Result, output};

#[derive(clap::Args)]
pub struct Compare {
    #[arg(long)]
    json: bool,
    /// Also write a Word file in which the changes are tracked: a copy of OLD, if that is a .docx
    #[arg(long, value_name = "FILE.docx", requires = "new", value_parser = redline_path)]
    out: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    sending: SendingOptions,
    /// The earlier version; or, alone, a Word file whose tracked changes and comments are listed
    old: PathBuf,
    new: Option<PathBuf>,
}

pub fn redline_path(given: &str) -> proviso_engine::Result<PathBuf> {
    check_redline_name(Path::new(given)).map(|()| given.into())
}

impl Compare {
    pub fn run(self) -> Result {
        match &self.new {
            Some(new) => self.versions(new),
            None => self.tracked(),
        }
    }

    fn versions(&self, new_path: &Path) -> Result {
        let (old, new) = (read(&self.old)?, read(new_path)?);
        // First, so that it is written even if a reader such as `head` stops listening.
        if let Some(out) = &self.out {
            let (engine, _) = Engine::one_off(Config::from_env()?, DEFAULT_PROJECT)?;
            let to = self.force.output(&engine, out, &[self.old.clone(), new_path.into()])?;
            let files = [(&*self.old, &old), (new_path, &new)];
            let choices =
                self.sending.choose(&engine, engine.redlines().comments_of_file(files[0])?)?;
            let notices = engine.redlines().of_files(files, &choices, &to)?;
            output::remark(worded(&words::written(&out.to_string_lossy())));
            notices.iter().map(worded).for_each(output::remark);
        }
        let comparison = compare(&old, &new);
        let changes: Vec<_> = comparison.changes().collect();
        let untracked = if new.tracked_changes && new.format == Format::Docx {
            let ours = match old.format {
                Format::Docx => read_with(&self.old, read_revisions)?,
                _ => Revisions::none(old.clone()),
            };
            Some(read_with(new_path, read_revisions)?.untracked_since(&ours))
        } else {
            None
        };
        if self.json {
            output::json(&json!({
                "changes": changes.into_iter().map(report).collect::<Value>(),
                "untracked": untracked.map(|changes| changes.iter().map(report).collect::<Value>()),
                "not_compared": not_compared(&old, &new),
                "old_unread_pages": old.unread_pages(),
                "new_unread_pages": new.unread_pages(),
                "old_unread": unread_report(&old.unread()),
                "new_unread": unread_report(&new.unread()),
            }))?;
        } else {
            changes.iter().try_for_each(|change| output::line(describe(change, &[])))?;
            if let Some(untracked @ [_, ..]) = untracked.as_deref() {
                output::line(worded(&words::untracked()) + "\n")?;
                untracked.iter().try_for_each(|change| output::line(describe(change, &[])))?;
            }
            let has_gaps = !words::gaps([("", &old), ("", &new)]).is_empty();
            output::line(worded(&match changes.len() {
                0 if has_gaps => words::none_in_what_was_compared(),
                count => words::total(count),
            }))?;
        }
        words::passed_over(&old, &new).iter().map(worded).for_each(output::remark);
        for (path, file) in [(&*self.old, &old), (new_path, &new)] {
            warn(path, file);
            if file.tracked_changes {
                output::remark(worded(&words::read_as_accepted(&path.to_string_lossy())));
            }
        }
        Ok(())
    }

    fn tracked(&self) -> Result {
        let revisions = read_with(&self.old, read_revisions)?;
        if revisions.accepted().format != Format::Docx {
            return Err(Fault::Other(worded(&words::not_docx(&self.old.to_string_lossy()))));
        }
        let (changes, comments) = (revisions.changes(), revisions.comments());
        if self.json {
            let change = |TrackedChange { change, by, .. }: &TrackedChange| {
                let mut report = report(change);
                let latest = by.iter().max_by_key(|it| &it.date);
                report["author"] = json!(latest.map(|it| &it.author));
                report["date"] = json!(latest.map(|it| &it.date));
                report["by"] = json!(by);
                report
            };
            let comment = |Comment { by, text, clause, .. }: &Comment| json!({ "author": by.author, "date": by.date, "clause": clause, "text": text });
            output::json(&json!({
                "changes": changes.iter().map(change).collect::<Value>(),
                "comments": comments.iter().map(comment).collect::<Value>(),
                "unread": unread_report(&revisions.accepted().unread()),
            }))?;
        } else {
            changes.iter().try_for_each(|it| output::line(describe(&it.change, &it.by)))?;
            for Comment { by, text, clause, .. } in &comments {
                let clause = clause.as_ref().map(|number| format!(" {number}")).unwrap_or_default();
                output::line(format!(
                    "{}{clause}{}\n{text}\n",
                    worded(&words::comment()),
                    signed(std::slice::from_ref(by))
                ))?;
            }
            output::line(worded(&words::tracked_total(changes.len(), comments.len())))?;
        }
        warn(&self.old, revisions.accepted());
        Ok(())
    }
}

fn signed(by: &[Signature]) -> String {
    if by.is_empty() {
        String::new()
    } else {
        format!("  {}", worded(&words::by(&Signature::list(by))))
    }
}

fn warn(path: &Path, file: &Document) {
    let (name, unread, scanned) =
        (path.to_string_lossy(), file.unread_pages(), file.scanned_pages());
    if !unread.is_empty() {
        output::remark(worded(&words::not_compared(&name, &unread)));
    }
    omissions(file).for_each(|sentence| output::remark(format!("{name}: {sentence}")));
    if !scanned.is_empty() {
        output::remark(worded(&words::scanned(&name, &scanned)));
    }
}

fn report(change: &ComparedClause) -> Value {
    let (old, new) = (change.old.as_ref(), change.new.as_ref());
    let changed = |side: Option<&ClauseVersion>| -> Value {
        side.iter()
            .flat_map(|side| side.runs())
            .filter(|(_, changed)| *changed)
            .map(|(text, _)| text)
            .collect()
    };
    json!({
        "kind": change.kind,
        "old": old.map(ClauseVersion::text),
        "new": new.map(ClauseVersion::text),
        "old_clause": old.map(|side| &side.number),
        "new_clause": new.map(|side| &side.number),
        "old_page": old.map(|side| side.page),
        "new_page": new.map(|side| side.page),
        "deleted": changed(old),
        "inserted": changed(new),
        "flags": change.flags,
        "links": change.links,
    })
}

/// A line that names the change, then each version with its changed words marked as `wdiff` does.
fn describe(change: &ComparedClause, by: &[Signature]) -> String {
    let mut places: Vec<String> =
        change.old.iter().chain(&change.new).map(place).filter(|place| !place.is_empty()).collect();
    places.dedup();
    let flags: Vec<_> = change.flags.iter().map(|flag| worded(&words::flag(*flag))).collect();
    let flags = if flags.is_empty() { String::new() } else { format!("  ! {}", flags.join(", ")) };
    let mut text = format!("{} {}", worded(&words::kind(change.kind)), places.join(" -> "))
        .trim_end()
        .to_owned()
        + &signed(by)
        + &flags
        + "\n";
    let whole = matches!(change.kind, ChangeKind::Added | ChangeKind::Removed);
    for (side, sign, open, close) in
        [(&change.old, '-', "[-", "-]"), (&change.new, '+', "{+", "+}")]
    {
        if let Some(side) = side {
            let mark = |(text, changed)| {
                if changed && !whole { format!("{open}{text}{close}") } else { text }
            };
            let marked: String = side.runs().map(mark).collect();
            text.extend(marked.lines().map(|line| format!("{sign} {line}\n")));
        }
    }
    text.extend(change.links.iter().map(|link| format!("! {}\n", worded(&words::link(link)))));
    text
}

fn place(side: &ClauseVersion) -> String {
    let page = side.page.map(|page| format!("({})", worded(&catalogue::pages(&[page]))));
    [side.number.clone(), side.heading.clone(), page]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}
