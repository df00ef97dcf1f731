use proviso_store::record::Versions;
use proviso_store::{AnnotationId, AttachmentId, Cell, ColumnId, TurnId};
use serde::{Deserialize, Serialize};
use specta::Type;

/// What the user wrote and chose for a memo. Any of the texts may be empty.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Type)]
pub struct Memo {
    pub title: String,
    pub to: String,
    pub from: String,
    /// The user's own opening paragraphs.
    pub summary: String,
    pub items: Vec<MemoItem>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum MemoItem {
    Terms(AttachmentId),
    Finding(Cell),
    Changes(Versions),
    Slip {
        file: AttachmentId,
        version: String,
        nth: u32,
    },
    Answer(TurnId),
    Annotation(AnnotationId),
    /// One of the review table's questions.
    Column(ColumnId),
}

/// All that a session could put in one section of a memo.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct MemoGroup {
    pub section: MemoSection,
    pub heading: String,
    /// Says what it leaves out.
    pub remark: Option<String>,
    pub entries: Vec<MemoEntry>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct MemoEntry {
    pub item: MemoItem,
    pub label: String,
    pub detail: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum MemoSection {
    Terms,
    Findings,
    Changes,
    Slips,
    Answers,
    Comments,
    Table,
}

impl MemoSection {
    /// In a memo's order, which has first what calls for a decision, each with its name on the command line.
    pub const ALL: [(&str, MemoSection); 7] = [
        ("findings", MemoSection::Findings),
        ("changes", MemoSection::Changes),
        ("terms", MemoSection::Terms),
        ("answers", MemoSection::Answers),
        ("comments", MemoSection::Comments),
        ("table", MemoSection::Table),
        ("slips", MemoSection::Slips),
    ];
}
