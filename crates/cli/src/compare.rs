//! `compare`: what changed between two versions. It opens no store.

use std::path::{Path, PathBuf};

use proviso_engine::documents::{ChangeKind, ClauseVersion, ComparedClause, Document, compare};
use serde_json::{Value, json};

use crate::attach::pages;
use crate::inspect::name;
use crate::read::{omissions, read, unread_report};
use crate::{Result, output};

#[derive(clap::Args)]
pub struct Compare {
    #[arg(long)]
    json: bool,
    old: PathBuf,
    new: PathBuf,
}

impl Compare {
    pub fn run(self) -> Result {
        let (old, new) = (read(&self.old)?, read(&self.new)?);
        let comparison = compare(&old, &new);
        let changes: Vec<_> = comparison.changes().collect();
        if self.json {
            let changes: Value = changes.into_iter().map(report).collect();
            output::json(
                &json!({ "changes": changes, "old_unread_pages": old.unread_pages(), "new_unread_pages": new.unread_pages(),
 "old_unread": unread_report(&old.unread()), "new_unread": unread_report(&new.unread()) }),
            )?;
        } else {
            changes.iter().try_for_each(|change| output::line(describe(change)))?;
            output::line(match changes.len() {
                0 => "No changes.".to_owned(),
                1 => "1 change.".to_owned(),
                count => format!("{count} changes."),
            })?;
        }
        warn(&self.old, &old);
        warn(&self.new, &new);
        Ok(())
    }
}

fn warn(path: &Path, file: &Document) {
    let (name, unread, scanned) = (path.display(), file.unread_pages(), file.scanned_pages());
    if !unread.is_empty() {
        output::remark(format!(
            "{name}: {} could not be read, and so was not compared.",
            pages(&unread)
        ));
    }
    omissions(file).for_each(|sentence| output::remark(format!("{name}: {sentence}")));
    if !scanned.is_empty() {
        output::remark(format!(
            "{name}: {} is from a scan, so a change there may be a misreading.",
            pages(&scanned)
        ));
    }
    if file.tracked_changes {
        output::remark(format!("{name} has tracked changes, which were read as accepted."));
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
    })
}

/// A line that names the change, then each version with its changed words marked as `wdiff` does.
fn describe(change: &ComparedClause) -> String {
    let mut places: Vec<String> =
        change.old.iter().chain(&change.new).map(place).filter(|place| !place.is_empty()).collect();
    places.dedup();
    let flags: Vec<_> = change.flags.iter().map(name).collect();
    let flags = if flags.is_empty() { String::new() } else { format!("  ! {}", flags.join(", ")) };
    let mut text = format!("{} {}", name(&change.kind).to_uppercase(), places.join(" -> "))
        .trim_end()
        .to_owned()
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
    text
}

fn place(side: &ClauseVersion) -> String {
    let page = side.page.map(|page| format!("(p. {page})"));
    [side.number.clone(), side.heading.clone(), page]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join(" ")
}
