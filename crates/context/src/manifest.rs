//! The record of a request: what went in, what stayed out, and why. It holds only redacted text.

use serde::{Deserialize, Serialize};

use crate::{Item, Layer, Message, Mode, Source, Task, render};

pub(crate) const SCHEMA: u32 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Manifest {
    pub schema: u32,
    pub mode: Mode,
    pub task: Task,
    pub fingerprint: String,
    pub budget: u32,
    /// The included entries' tokens add up to this.
    pub tokens: u32,
    /// False where `tokens` is an estimate.
    pub exact: bool,
    /// The included ones first, in the request's order.
    pub entries: Vec<Entry>,
    /// The placeholders that the request holds.
    pub masked: Vec<String>,
    pub messages: Vec<Message>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Entry {
    pub source: Source,
    pub layer: Layer,
    pub pinned: bool,
    pub tokens: u32,
    pub included: bool,
    pub reason: Reason,
    /// An item that was left out keeps only its opening words.
    pub item: Item,
    /// How many more like it were left out for the same reason, and are not listed.
    pub more: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Required,
    Pinned,
    WrittenByUser,
    Attached,
    WholeDocument,
    WholeRead,
    Match,
    AskedByNumber,
    LeadIn,
    Continuation,
    Exception,
    Definition,
    CrossReference,
    Amendment,
    FollowUp,
    Changed,
    Recent,
    Shortened,
    Recalled,
    Correction,
    Summary,
    // The rest are reasons for leaving out.
    NoRoom,
    CorrectionDoesNotFit,
    Summarised,
    Retired,
    SourceChanged,
}

impl Reason {
    pub fn describe(self) -> &'static str {
        match self {
            Reason::Required => "always sent",
            Reason::Pinned => "pinned",
            Reason::WrittenByUser => "written by you for this project",
            Reason::Attached => "attached to this session",
            Reason::WholeDocument => "the whole document fits",
            Reason::WholeRead => "from reading everything",
            Reason::Match => "matches the question",
            Reason::AskedByNumber => "asked for by number",
            Reason::LeadIn => "leads into a chosen clause",
            Reason::Continuation => "continues a chosen clause",
            Reason::Exception => "makes an exception to a chosen clause",
            Reason::Definition => "defines a term in a chosen clause",
            Reason::CrossReference => "a chosen clause refers to it",
            Reason::Amendment => "amends a chosen clause",
            Reason::FollowUp => "the last answer drew on it",
            Reason::Changed => "differs between the versions",
            Reason::Recent => "a recent exchange",
            Reason::Shortened => "shortened to fit",
            Reason::Recalled => "an older exchange that bears on the question",
            Reason::Correction => "corrects something that is sent",
            Reason::Summary => "summarises older exchanges",
            Reason::NoRoom => "no room in the budget",
            Reason::CorrectionDoesNotFit => "its later correction does not fit",
            Reason::Summarised => "covered by the summary, and not about this question",
            Reason::Retired => "past the working set, and not about this question",
            Reason::SourceChanged => "its document was changed or detached",
        }
    }
}

#[derive(Debug, thiserror::Error, PartialEq)]
pub enum ReplayError {
    #[error("The snapshot has schema {0}, which is newer than this Proviso. Update Proviso.")]
    Newer(u32),
    #[error("The snapshot's items do not give its messages, so it was edited. Export it again.")]
    Differs,
}

impl Manifest {
    pub fn included(&self) -> impl Iterator<Item = &Item> {
        self.entries.iter().filter(|entry| entry.included).map(|entry| &entry.item)
    }

    /// Builds the request again from the items alone, and checks it against the record.
    pub fn replay(&self) -> Result<Vec<Message>, ReplayError> {
        if self.schema > SCHEMA {
            return Err(ReplayError::Newer(self.schema));
        }
        let messages = render::messages(self.included());
        (messages == self.messages).then_some(messages).ok_or(ReplayError::Differs)
    }
}

/// Identifies the setting that a request was made in.
pub fn fingerprint<'a>(
    project: u32,
    session: u32,
    mode: Mode,
    task: Task,
    document_hashes: impl IntoIterator<Item = &'a str>,
) -> String {
    let mut hashes: Vec<_> = document_hashes.into_iter().collect();
    hashes.sort_unstable();
    let setting =
        format!("{project} {session} {} {} {}", mode.name(), task.name(), hashes.join(" "));
    blake3::hash(setting.as_bytes()).to_hex()[..16].to_owned()
}
