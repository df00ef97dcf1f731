//! What a reader meets beside the running text: pictures, other files, headers and hidden words.
//! Each is either read or put on record.

use std::collections::HashMap;
use std::sync::LazyLock;

use proviso_documents::{
    Aside, Block, BlockKind, Extract, Format, HiddenKind, NonText, NonTextKind, Omitted,
    Uncertainty, UnreadKind,
};
use proviso_text::{pattern, tail};
use regex::Regex;

use super::blocks::{self, Inline};
use super::look::Look;
use super::ocr::picture::{self, Inset};
use super::{Reading, contained, embedded};

/// Stands for a page's number in a header or footer, until that is put in its final form.
pub const PAGE_NUMBER: &str = "\u{fffc}";

static PAGING: LazyLock<Regex> = LazyLock::new(|| {
    let n = PAGE_NUMBER;
    pattern(&format!(
        r"(?i)[第共]\s*{n}\s*[页頁]|(?:\bpage|\bp\.|[页頁][面码碼][:：]?)?[\s|\-–—]*{n}(?:\s*(?:of|/)\s*(?:{n}|\d+))?[\s\-–—]*"
    ))
});

/// In bytes: enough of the words before a picture to find its place again.
const LAST_WORDS: usize = 60;

/// As a picture is shown on the page, in points.
#[derive(Debug, Clone, Copy)]
pub struct Size {
    pub width: f32,
    pub height: f32,
}

impl Size {
    /// No larger than a logo or a signature.
    pub fn is_small(self) -> bool {
        self.width * self.height < 16_000.0 && self.width < 240.0 || self.height < 5.0
    }
}

pub struct Parts<'r> {
    pub reading: &'r Reading<'r>,
    pub tracked_changes: bool,
    locked: bool,
    omitted: Omitted,
    margins: Vec<Block>,
    last_words: String,
    /// A document may show one picture many times, and OCR is slow.
    pictures: HashMap<Vec<u8>, Option<Vec<Block>>>,
}

impl<'r> Parts<'r> {
    pub fn new(reading: &'r Reading<'r>) -> Self {
        Parts {
            reading,
            tracked_changes: false,
            locked: false,
            omitted: Omitted::default(),
            margins: Vec::new(),
            last_words: String::new(),
            pictures: HashMap::new(),
        }
    }

    /// Headers and footers come last, where they cannot be taken for the title.
    pub fn finish(self, format: Format, mut blocks: Vec<Block>) -> Extract {
        let Parts { tracked_changes, locked, omitted, margins, .. } = self;
        blocks.extend(margins);
        Extract { tracked_changes, locked, omitted, ..Extract::of(format, blocks) }
    }

    pub fn unread(&mut self, what: UnreadKind) {
        self.omitted.add_unread(None, what);
    }

    pub fn uncertain(&mut self, what: Uncertainty) {
        self.omitted.add_uncertainty(what);
    }

    /// Recorded once for each name.
    pub fn unread_named(&mut self, what: UnreadKind, name: &str) {
        if !self.omitted.unread.iter().any(|it| it.name.as_deref() == Some(name)) {
            self.omitted.add_named(None, what, name);
        }
    }

    /// Leaves `text` out. Hidden spaces and rules are only layout, and not worth a word.
    pub fn hide(&mut self, what: HiddenKind, text: &str) {
        if text.contains(char::is_alphanumeric) {
            self.omitted.add_hidden(None, what);
        }
    }

    pub fn write(&mut self, into: &mut Inline, text: &str, look: Look) {
        match look.hidden {
            None => {
                into.push_styled(&look.characters(text), look.struck);
                self.pass(text);
            }
            Some(what) => {
                self.hide(what, text);
                // Invisible text still takes up room.
                into.push(if what == HiddenKind::Concealed { "" } else { " " });
            }
        }
    }

    /// Takes note of words that were read, to tell where the next picture stands.
    pub fn pass(&mut self, words: &str) {
        self.last_words.push_str(tail(words, LAST_WORDS));
        let excess = self.last_words.len().saturating_sub(LAST_WORDS);
        self.last_words.drain(..self.last_words.floor_char_boundary(excess));
    }

    /// A link out of the document, on the words that were read last unless `words` are given.
    pub fn link(&mut self, address: &str, words: Option<String>) {
        if !address.is_empty() && !address.starts_with('#') {
            let near = words.unwrap_or_else(|| self.last_words.clone());
            let (what, value) = (NonTextKind::Link, Some(address.into()));
            self.omitted.non_text.push(NonText { what, value, page: None, near });
        }
    }

    /// Something that is seen and not read, by what it is made of.
    pub fn artwork(&mut self, content: Option<&[u8]>) {
        let value = content.map(|content| blake3::hash(content).to_hex()[..32].to_owned());
        let (what, near) = (NonTextKind::Picture, self.last_words.clone());
        self.omitted.non_text.push(NonText { what, value, page: None, near });
    }

    /// A header, footer or watermark: once, however many pages show it, and without page numbers.
    pub fn margin(&mut self, aside: Aside, text: &str) {
        let text = PAGING.replace_all(text, " ");
        let text = text.trim_matches(|c: char| c.is_whitespace() || "|/,，".contains(c));
        let block = aside.block(text, None);
        if text.contains(char::is_alphanumeric) && !self.margins.contains(&block) {
            self.margins.push(block);
        }
    }

    /// The text in a picture. `None` stands for one that the file only links to.
    pub fn picture(&mut self, bytes: Option<&[u8]>, size: Option<Size>) -> Vec<Block> {
        self.artwork(bytes);
        let text = bytes.and_then(|bytes| self.recognise(bytes));
        if text.is_none() && !size.is_some_and(Size::is_small) {
            self.unread(UnreadKind::Picture);
        }
        blocks::scanned(text.unwrap_or_default())
    }

    fn recognise(&mut self, bytes: &[u8]) -> Option<Vec<Block>> {
        self.reading.carry_on().ok()?;
        let read = || match contained(|| picture::inset(bytes, self.reading))? {
            Inset::Text(blocks) => Some(blocks),
            Inset::Wordless => Some(Vec::new()),
            Inset::Unread => None,
            Inset::Failed => {
                self.omitted.ocr_failed = true;
                None
            }
        };
        self.pictures.entry(bytes.to_vec()).or_insert_with(read).clone()
    }

    /// The text of a file that is shown in place, such as a workbook in a schedule.
    pub fn embedded(&mut self, name: &str, bytes: &[u8]) -> Vec<Block> {
        let blocks = self.file(name, bytes);
        if blocks.is_none() {
            self.unread(UnreadKind::Object);
        }
        blocks.unwrap_or_default()
    }

    /// The text of an attached file, under its name.
    pub fn attachment(&mut self, name: &str, bytes: &[u8]) -> Vec<Block> {
        let Some(blocks) = self.file(name, bytes) else {
            self.omitted.add_named(None, UnreadKind::Attachment, name);
            return Vec::new();
        };
        // As a heading, it closes the clauses of the file before it.
        let kind = BlockKind::Heading { level: 1 };
        let title = Block { kind, ..Aside::Attachment.block(name, None) };
        std::iter::once(title).chain(blocks).collect()
    }

    fn file(&mut self, name: &str, bytes: &[u8]) -> Option<Vec<Block>> {
        let inner = embedded::read(name, bytes, self.reading)?;
        self.tracked_changes |= inner.tracked_changes;
        self.locked |= inner.locked;
        self.omitted.absorb(None, inner.omitted);
        Some(inner.blocks)
    }
}
