//! What a format's reader hands to the clause parser: blocks of text in reading order.

use serde::{Deserialize, Serialize};

use crate::{Omitted, ScannedLine};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Extract {
    pub format: Format,
    pub blocks: Vec<Block>,
    /// One entry a page. Empty for formats that have no fixed pages.
    pub pages: Vec<PageReading>,
    /// Where OCR found words, page by page. It may be shorter than `pages`.
    pub scanned: Vec<Vec<ScannedLine>>,
    pub tracked_changes: bool,
    /// The file opened only with a password, so its text must stay off the disk.
    pub locked: bool,
    pub omitted: Omitted,
}

impl Extract {
    /// With no pages, and nothing left out.
    pub fn of(format: Format, blocks: Vec<Block>) -> Extract {
        let (pages, scanned, omitted) = (Vec::new(), Vec::new(), Omitted::default());
        Extract { format, blocks, pages, scanned, tracked_changes: false, locked: false, omitted }
    }
}

/// A paragraph, heading or table row. One that runs over a page break is two blocks.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Block {
    /// As a reader sees it, with any automatic number in front and wrapped lines joined.
    pub text: String,
    /// Counted from 1.
    pub page: Option<u32>,
    pub kind: BlockKind,
    /// In a row: the columns that are only part of a merged cell.
    pub merged: Vec<(u32, Merge)>,
}

impl Block {
    /// On no page.
    pub fn new(text: String, kind: BlockKind) -> Block {
        Block { text, page: None, kind, merged: Vec::new() }
    }
}

/// Where the merged cell that covers a place in a table starts.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Merge {
    Left,
    Above,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlockKind {
    Paragraph,
    /// The rest of the previous block, on the next page or in the next column.
    Continuation,
    /// A heading by its style or markup; level 0 is the document's title.
    Heading {
        level: u8,
    },
    /// The first `label_len` bytes are an automatic number at this list level, counted from 0.
    Numbered {
        level: u8,
        label_len: usize,
    },
    /// Cells joined by ` | `.
    Row,
    /// A footnote, or an [`Aside`](crate::Aside).
    Footnote,
    /// A line that the file itself marks as part of a table of contents.
    Contents,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Format {
    Pdf,
    Image,
    Docx,
    Doc,
    Rtf,
    Odt,
    Markdown,
    Html,
    Spreadsheet,
    Email,
    Text,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum PageReading {
    Text,
    /// Recognised from an image, by us or by the scanner, so characters may be wrong.
    Scan,
    Blank,
    Unread {
        cause: String,
    },
}
