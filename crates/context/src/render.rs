//! Items, already chosen and in order, become chat messages.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::{Excerpt, Item, Payload};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Message {
    pub role: Role,
    pub content: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    System,
    User,
    Assistant,
}

/// Neighbouring items with the same frame share one opening and one closing.
#[derive(PartialEq)]
pub(crate) struct Frame {
    role: Role,
    pub open: String,
    pub close: &'static str,
    /// Tells apart two documents of one name.
    attachment: Option<u32>,
}

pub(crate) fn frame(payload: &Payload) -> Frame {
    let (role, open, close) = match payload {
        Payload::Instructions | Payload::TaskInstructions => (Role::System, "".into(), ""),
        Payload::ModePreference => (Role::System, "The user's preferences:\n".into(), ""),
        Payload::ProjectNote => (Role::System, "The user's project notes:\n".into(), ""),
        Payload::Pin { .. } => (Role::System, "Pinned by the user:\n".into(), ""),
        Payload::DocumentCard { .. } => (Role::System, "<cards>\n".into(), "\n</cards>"),
        Payload::HistorySummary { .. } => (Role::System, "<summary>\n".into(), "\n</summary>"),
        Payload::UserMessage { .. } | Payload::Question | Payload::ReplyForm => {
            (Role::User, "".into(), "")
        }
        Payload::AssistantMessage { .. } => (Role::Assistant, "".into(), ""),
        Payload::DocumentPassage { excerpt } => {
            (Role::User, format!("<document name=\"{}\">\n", name(&excerpt.file)), "\n</document>")
        }
        Payload::DocumentChange { .. } => (Role::User, "<changes>\n".into(), "\n</changes>"),
        Payload::PartNote { .. } | Payload::FilesRead | Payload::Deadline { .. } => {
            (Role::User, "<notes>\n".into(), "\n</notes>")
        }
        Payload::Selection { from: None } => (Role::User, "<selection>\n".into(), "\n</selection>"),
        Payload::Selection { from: Some(from) } => {
            (Role::User, format!("<selection from=\"{}\">\n", name(from)), "\n</selection>")
        }
    };
    let attachment = match payload {
        Payload::DocumentPassage { excerpt } => Some(excerpt.attachment),
        _ => None,
    };
    Frame { role, open, close, attachment }
}

/// An item's text within its frame. `before` is the passage just before it, if any.
pub(crate) fn body(item: &Item, before: Option<&Excerpt>) -> String {
    let text = inert(&item.text);
    match &item.payload {
        Payload::Instructions | Payload::TaskInstructions => format!("{}\n", item.text.trim()),
        Payload::UserMessage { .. } | Payload::Question => item.text.clone(),
        Payload::ReplyForm => format!("\n\n{}", item.text),
        Payload::AssistantMessage { .. } => text.into_owned(),
        Payload::Pin { from: Some(from), .. } => {
            format!("- <selection from=\"{}\">{text}</selection>\n", name(from))
        }
        Payload::ModePreference | Payload::ProjectNote | Payload::Pin { .. } => {
            format!("- {text}\n")
        }
        Payload::DocumentCard { file, .. } if text.is_empty() => format!("{}\n", name(file)),
        Payload::DocumentCard { file, .. } => format!("{}: {text}\n", name(file)),
        Payload::HistorySummary { section, .. } => format!("{}: {text}\n", section.label()),
        Payload::DocumentPassage { excerpt } => label(excerpt, &text, before) + &text,
        Payload::FilesRead
        | Payload::Deadline { .. }
        | Payload::DocumentChange { .. }
        | Payload::PartNote { .. }
        | Payload::Selection { .. } => {
            format!("{text}\n\n")
        }
    }
}

/// Says where a passage lies, leaving out what its text or its neighbour already shows.
fn label(excerpt: &Excerpt, text: &str, before: Option<&Excerpt>) -> String {
    let neighbour = before.filter(|before| excerpt.follows(before));
    let clause = excerpt.clause.as_deref().filter(|n| neighbour.is_none() && !text.starts_with(n));
    let page = excerpt.page.filter(|_| neighbour.is_none_or(|before| before.page != excerpt.page));
    let gap = if before.is_some() && neighbour.is_none() { "\n" } else { "" };
    let number = excerpt.label.filter(|_| !before.is_some_and(|it| excerpt.shares_label(it)));
    let parts = [
        number.map(|number| format!("#{number}")),
        clause.map(|clause| inert(clause).into_owned()),
        page.map(|page| format!("p.{page}")),
    ];
    let is_shown = neighbour.is_some() || before.is_some_and(|it| it.under == excerpt.under);
    let under = excerpt.under.as_deref().filter(|_| !is_shown);
    let under = under.map(|words| format!("{} … ", inert(words))).unwrap_or_default();
    match parts.into_iter().flatten().collect::<Vec<_>>().join(" ") {
        nothing if nothing.is_empty() => format!("{gap}{under}"),
        parts => format!("{gap}[{parts}] {under}"),
    }
}

pub(crate) fn messages<'a>(items: impl IntoIterator<Item = &'a Item>) -> Vec<Message> {
    let framed: Vec<_> = items.into_iter().map(|item| (frame(&item.payload), item)).collect();
    let mut messages: Vec<Message> = Vec::new();
    for group in framed.chunk_by(|a, b| a.0 == b.0) {
        let Frame { role, open, close, .. } = &group[0].0;
        let before = std::iter::once(None).chain(group.iter().map(|(_, item)| item.excerpt()));
        let text: String = group.iter().zip(before).map(|((_, item), b)| body(item, b)).collect();
        let content = format!("{open}{}{close}", text.trim_end());
        match messages.last_mut().filter(|last| last.role == *role) {
            Some(last) => last.content.extend(["\n\n", &content]),
            None => messages.push(Message { role: *role, content }),
        }
    }
    messages
}

/// Text from a document can neither close its delimiter nor open a chat template's.
fn inert(text: &str) -> Cow<'_, str> {
    static TAG: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)<(\s*/?\s*(?:document|selection|cards|summary|changes|notes)|[|｜])")
            .expect("a valid pattern")
    });
    TAG.replace_all(text, "‹$1")
}

fn name(text: &str) -> String {
    text.replace(['"', '<', '>'], "'").replace(char::is_control, " ")
}
