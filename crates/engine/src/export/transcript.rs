//! A session as a document: each question, its answer, and the source of each quote.

use std::path::Path;

use super::{Output, caveat, extension, markdown, printable, save, word};
use crate::view::{Citation, Session, SessionId, Turn, TurnState, Verdict};
use crate::{Engine, Error, Result};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TranscriptFormat {
    Markdown,
    Word,
}

impl TranscriptFormat {
    pub fn of(path: &Path) -> Result<TranscriptFormat> {
        match extension(path).as_str() {
            "md" | "markdown" => Ok(TranscriptFormat::Markdown),
            "docx" => Ok(TranscriptFormat::Word),
            _ => Err(Error::Setting(
                "A session is saved as .md or .docx. End the file's name with one of these",
            )),
        }
    }
}

impl Engine {
    pub fn export_session(&self, session: SessionId, to: &Output) -> Result<()> {
        let format = TranscriptFormat::of(to.path())?;
        let text = printable(&transcript(&self.session(session)?));
        let bytes = match format {
            TranscriptFormat::Markdown => Ok(text.into_bytes()),
            TranscriptFormat::Word => word::from_markdown(&text),
        };
        save(to, bytes)
    }
}

fn transcript(session: &Session) -> String {
    let mut blocks =
        vec![format!("# {}", markdown::literal(session.title.as_deref().unwrap_or("Session")))];
    let files: Vec<_> =
        session.attachments.iter().map(|attachment| attachment.name.as_str()).collect();
    blocks.extend(
        (!files.is_empty()).then(|| format!("Documents: {}", markdown::literal(&files.join(", ")))),
    );
    blocks
        .extend(session.pins.iter().map(|pin| format!("Pinned: {}", markdown::literal(&pin.text))));
    blocks.extend(session.turns.iter().filter(|turn| !turn.replaced).flat_map(exchange));
    blocks.join("\n\n") + "\n"
}

fn exchange(turn: &Turn) -> Vec<String> {
    let mut blocks = vec![format!("## {}", markdown::literal(&turn.question))];
    blocks.extend(
        turn.selection
            .iter()
            .map(|selection| format!("Selected text: {}", markdown::literal(&selection.text))),
    );
    blocks.extend((!turn.answer.is_empty()).then(|| markdown::inert(&with_marks(turn))));
    blocks.extend((1..).zip(&turn.citations).map(|(number, citation)| {
        format!("\\[{number}\\] {}", markdown::literal(&source(citation)))
    }));
    blocks.push(format!("*{}*", markdown::literal(&remarks(turn).join(" "))));
    blocks
}

/// The answer with `[1]` after its first quote, and so on.
fn with_marks(turn: &Turn) -> String {
    let mut ends = (1..)
        .zip(&turn.citations)
        .map(|(number, citation)| (number, citation.in_answer.end))
        .peekable();
    let (mut marked, mut units) = (String::new(), 0);
    for c in turn.answer.chars() {
        marked.push(c);
        units += c.len_utf16() as u32;
        while let Some((number, _)) = ends.next_if(|(_, end)| *end <= units) {
            marked += &format!(" \\[{number}\\]");
        }
    }
    marked
}

fn source(citation: &Citation) -> String {
    let place = citation.found.iter().flat_map(|found| {
        [
            Some(found.file.clone()),
            found.clause.clone(),
            found.page.map(|page| format!("p. {page}")),
        ]
    });
    let parts: Vec<String> = place.chain([caveat(citation).map(str::to_owned)]).flatten().collect();
    format!("“{}”: {}", citation.quote, parts.join(", "))
}

/// Who answered, from how much, and whether the answer is whole.
fn remarks(turn: &Turn) -> Vec<String> {
    let by = turn.destination.as_ref().map(|to| format!("Answered by {}.", to.model));
    let mut remarks =
        vec![by.unwrap_or("No model was asked: these are the best-matching clauses.".into())];
    remarks.extend(turn.coverage.iter().map(|coverage| {
        let unread: Vec<_> = coverage.unread_pages.iter().map(u32::to_string).collect();
        let gaps = if unread.is_empty() {
            String::new()
        } else {
            format!(" (p. {} could not be read)", unread.join(", "))
        };
        format!("Read {}% of {}{gaps}.", (coverage.read * 100.0) as u32, coverage.file)
    }));
    remarks.extend(turn.verdict.map(|verdict| match verdict {
        Verdict::Found => "Verdict: found.".into(),
        Verdict::Absent => "Verdict: absent.".into(),
        Verdict::Incomplete => "Verdict: incomplete.".into(),
    }));
    remarks.extend(match &turn.state {
        TurnState::Complete => None,
        TurnState::CutShort => Some("The answer was cut short by the model's output limit.".into()),
        TurnState::Stopped | TurnState::Unfinished => Some("The answer is incomplete.".into()),
        TurnState::Failed { failure } => Some(format!("The answer failed. {}", failure.message)),
    });
    remarks
}
