//! From anydoc's model of a document to blocks.

use std::collections::HashSet;

use anydoc::model::{self, CellSlot, ImageSource, List, Table};
use proviso_documents::{Aside, Block, BlockKind, Extract, Format, Merge, Uncertainty};

use crate::blocks::{self, Cell, Inline, Label};
use crate::parts::Parts;

/// anydoc drops headers, footers and comments. It is handed them as notes that open with these.
pub const NOTE_SIGNS: [(char, Aside); 3] =
    [('\u{e001}', Aside::Header), ('\u{e002}', Aside::Footer), ('\u{e003}', Aside::Comment)];

/// Holds the place of text that was taken out.
pub const NOTHING: &str = "\u{e000}";

pub struct Walk<'a, 'r> {
    document: &'a model::Document,
    pub parts: &'a mut Parts<'r>,
    format: Format,
    /// The notes that were met, by their place in the document's list.
    met: HashSet<usize>,
    footnotes: Vec<Block>,
}

impl<'a, 'r> Walk<'a, 'r> {
    pub fn new(document: &'a model::Document, format: Format, parts: &'a mut Parts<'r>) -> Self {
        Walk { document, parts, format, met: HashSet::new(), footnotes: Vec::new() }
    }

    pub fn all(mut self) -> Vec<Block> {
        let mut blocks = self.blocks(&self.document.blocks, 0);
        for index in 0..self.document.notes.len() {
            self.note(index, &mut Inline::default(), &mut blocks);
        }
        blocks.extend(self.footnotes);
        blocks
    }

    fn blocks(&mut self, source: &[model::Block], depth: u8) -> Vec<Block> {
        let convert = |block: &model::Block| match block {
            model::Block::Heading { level, content, .. } => {
                self.paragraph(content, BlockKind::Heading { level: *level })
            }
            model::Block::Paragraph(content) => self.paragraph(content, BlockKind::Paragraph),
            model::Block::List(list) => self.list(list, depth),
            model::Block::Table(table) if self.format == Format::Spreadsheet => {
                blocks::sheet(self.rows(table))
            }
            model::Block::Table(table) => blocks::table(self.rows(table)),
            model::Block::BlockQuote(quoted) => self.blocks(quoted, depth),
            model::Block::CodeBlock { text, .. } | model::Block::Math(text) => {
                Extract::from_text(text).blocks
            }
            model::Block::Rule => Vec::new(),
        };
        source.iter().flat_map(convert).collect()
    }

    fn list(&mut self, list: &List, depth: u8) -> Vec<Block> {
        if list.ordered() && matches!(self.format, Format::Doc | Format::Odt) {
            self.parts.uncertain(Uncertainty::Numbers);
        }
        let item = |(n, item): (usize, &model::ListItem)| {
            let mut blocks = self.blocks(&item.blocks, depth.saturating_add(1));
            let text = match &item.marker_label {
                Some(label) if label != "o" && label.contains(char::is_alphanumeric) => {
                    label.clone()
                }
                _ if list.ordered() => list.marker.label(list.start.saturating_add(n as u64)),
                _ => "•".into(),
            };
            blocks::put_label(&mut blocks, Label { text, level: depth });
            blocks
        };
        list.items.iter().enumerate().flat_map(item).collect()
    }

    pub fn rows(&mut self, table: &Table) -> Vec<Vec<Cell>> {
        let row = |(n, slots): (usize, &Vec<CellSlot>)| {
            let cell = |slot: &CellSlot| match slot {
                CellSlot::Origin(cell) => Cell::Content(self.blocks(&cell.blocks, 0)),
                CellSlot::Covered { origin_row, .. } if *origin_row < n => {
                    Cell::Merged(Merge::Above)
                }
                CellSlot::Covered { .. } => Cell::Merged(Merge::Left),
            };
            slots.iter().map(cell).collect()
        };
        table.grid.iter().enumerate().map(row).collect()
    }

    fn paragraph(&mut self, content: &[model::Inline], kind: BlockKind) -> Vec<Block> {
        let (mut text, mut attached) = (Inline::default(), Vec::new());
        self.gather(content, &mut text, &mut attached);
        let text = text.take();
        let kind = if Aside::of(&text).is_some() { BlockKind::Footnote } else { kind };
        [blocks::paragraph(&text, kind, None), attached].concat()
    }

    fn gather(&mut self, content: &[model::Inline], into: &mut Inline, attached: &mut Vec<Block>) {
        for inline in content {
            match inline {
                model::Inline::Text { text, style } => {
                    into.push_styled(&text.replace(NOTHING, ""), style.strike);
                    self.parts.pass(text);
                }
                model::Inline::Link { content, target } => {
                    self.gather(content, into, attached);
                    if let model::LinkTarget::External(address) = target {
                        self.parts.link(address, None);
                    }
                }
                model::Inline::NoteRef(id) => {
                    if let Some(index) = self.document.notes.iter().position(|it| it.id == *id) {
                        self.note(index, into, attached);
                    }
                }
                model::Inline::LineBreak => into.push("\n"),
                model::Inline::Math(formula) => into.push(formula),
                model::Inline::Checkbox(ticked) => into.push(if *ticked { "☒" } else { "☐" }),
                model::Inline::Image { source, .. } => {
                    let asset = match source {
                        ImageSource::Asset(id) => self.document.assets.get(id.0),
                        ImageSource::External(_) | ImageSource::Unavailable => None,
                    };
                    attached.extend(self.parts.picture(asset.map(|it| &*it.bytes), None));
                }
                model::Inline::Anchor(_) => {}
            }
        }
    }

    fn note(&mut self, index: usize, into: &mut Inline, attached: &mut Vec<Block>) {
        if !self.met.insert(index) {
            return;
        }
        let note = self.blocks(&self.document.notes[index].blocks, 0);
        let text = blocks::joined(&note);
        match NOTE_SIGNS.iter().find_map(|(sign, aside)| Some((*aside, text.strip_prefix(*sign)?)))
        {
            Some((Aside::Comment, text)) => attached.push(Aside::Comment.block(text, None)),
            Some((aside, text)) => self.parts.margin(aside, text),
            None => {
                let mark = format!("[{}]", self.footnotes.len() + 1);
                into.push(&mark);
                self.footnotes.push(blocks::footnote(&mark, &note));
            }
        }
    }
}
