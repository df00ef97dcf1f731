//! `comments`: the user's highlights and comments.

use std::path::PathBuf;

use crate::memory::check_owner;
use proviso_engine::catalogue::annotations::was;
use proviso_engine::view::{Annotation, AnnotationId, Marking, Placement, SessionId};
use proviso_engine::{Engine, Error};
use serde_json::{Value, json};

use crate::attach::password_for;
use crate::output::worded;
use crate::{Place, Result, output};

#[derive(clap::Args)]
pub struct Comments {
    #[command(subcommand)]
    change: Option<Change>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Change {
    /// Highlight words in an attached file, where they first stand
    Add {
        file: PathBuf,
        words: String,
        comment: Option<String>,
        /// Look on this page only
        #[arg(long, value_name = "N")]
        page: Option<u32>,
    },
    /// Replace a comment. An empty one leaves the highlight
    Edit { id: u32, comment: String },
    /// Pin one, so that it is sent with every request
    Pin { id: u32 },
    /// Erase one, and its pin
    Remove { id: u32 },
}

impl Comments {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.existing_session()?;
        engine.library().unlock_all(session, password_for)?;
        if let Some(change) = self.change {
            return output::line(change.make(&engine, session)?);
        }
        let all = engine.annotations().in_session(session)?;
        crate::identify::ask_about_versions(&engine, session)?;
        if self.json {
            return output::json(&json!({ "comments": Vec::from_iter(all.iter().map(as_json)) }));
        }
        output::text(&all.iter().map(as_text).collect::<Vec<_>>().join("\n"))
    }
}

impl Change {
    fn make(self, engine: &Engine, session: SessionId) -> Result<String> {
        let annotations = engine.annotations();
        if let Change::Edit { id, .. } | Change::Pin { id } | Change::Remove { id } = self {
            check_owner(annotations.session_of(AnnotationId(id))? == session, "comment", id)?;
        }
        Ok(match self {
            Change::Add { file, words, comment, page } => {
                let [attachment] = engine.library().attachments_at(session, &file)?[..] else {
                    return Err(Error::NotAttached(file).into());
                };
                let marking = Marking { words, page, ..Marking::default() };
                let id = match comment {
                    Some(comment) => annotations.add_comment(attachment, &marking, &comment)?,
                    None => annotations.add(attachment, &marking)?,
                };
                format!("Highlighted as {}.", id.0)
            }
            Change::Edit { id, comment } => {
                annotations.comment(AnnotationId(id), &comment)?;
                "Saved.".to_owned()
            }
            Change::Pin { id } => format!("Pinned as {}.", annotations.pin(AnnotationId(id))?.0),
            Change::Remove { id } => {
                annotations.remove(AnnotationId(id))?;
                "Removed.".to_owned()
            }
        })
    }
}

fn as_text(it: &Annotation) -> String {
    let mut heading = vec![format!("{}  {}", it.id.0, worded(&it.source()))];
    heading.extend(it.pin.map(|pin| format!("pinned as {}", pin.0)));
    let mut lines = vec![heading.join(", ")];
    lines.extend(it.placement.now().map(|(words, _)| format!("“{words}”")));
    lines.extend(it.placement.was().map(|words| worded(&was(words))));
    lines.extend((!it.comment.is_empty()).then(|| it.comment.clone()));
    lines.join("\n").replace('\n', "\n    ") + "\n"
}

fn as_json(it: &Annotation) -> Value {
    let (quote, found) = it.placement.now().unzip();
    json!({
        "id": it.id,
        "file": it.file,
        "comment": it.comment,
        "state": match it.placement {
            Placement::Kept { .. } => "kept",
            Placement::Reworded { .. } => "reworded",
            Placement::Gone { .. } => "gone",
            Placement::Unread { .. } => "unread",
        },
        "quote": quote,
        "was": it.placement.was(),
        "clause": found.and_then(|found| found.clause.as_ref()),
        "page": found.and_then(|found| found.page),
        "pin": it.pin,
    })
}
