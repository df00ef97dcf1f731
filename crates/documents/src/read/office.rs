//! DOC, RTF, ODT and spreadsheets, through anydoc.

use anydoc::ConvertError;
use anydoc::model::{self, CellSlot, List, Table};

use super::blocks::{self, Cell, Inline, Label};

use super::{Limit, ReadFault, preparation, text};
use crate::{Block, BlockKind, Extract, Format};

pub fn extract(bytes: &[u8], source: anydoc::Format, format: Format) -> Result<Extract, ReadFault> {
    let (bytes, tracked_changes) = preparation::prepare(bytes, format)?;
    let document = anydoc::to_document(&bytes, source).map_err(|error| match error {
        ConvertError::Encrypted => ReadFault::Encrypted,
        ConvertError::ResourceLimit { detail, .. } => ReadFault::TooLarge(Limit::Structure(detail)),
        ConvertError::Malformed { detail, .. } => ReadFault::broken(detail),
        other => ReadFault::broken(other),
    })?;
    let walk = Walk { notes: &document.notes, is_sheet: format == Format::Spreadsheet };
    let mut blocks = walk.blocks(&document.blocks, 0);
    for (n, note) in (1..).zip(&document.notes) {
        blocks.push(blocks::footnote(&format!("[{n}]"), &walk.blocks(&note.blocks, 0)));
    }
    Ok(Extract { tracked_changes, ..Extract::of(format, blocks) })
}

/// Decoded here, as anydoc knows no Chinese encodings.
pub fn delimited(bytes: &[u8]) -> Result<Extract, ReadFault> {
    extract(text::decode(bytes)?.as_bytes(), anydoc::Format::Csv, Format::Spreadsheet)
}

struct Walk<'a> {
    notes: &'a [model::Note],
    is_sheet: bool,
}

impl Walk<'_> {
    fn blocks(&self, source: &[model::Block], depth: u8) -> Vec<Block> {
        let convert = |block: &model::Block| match block {
            model::Block::Heading { level, content, .. } => {
                blocks::paragraph(&self.text(content), BlockKind::Heading { level: *level }, None)
            }
            model::Block::Paragraph(content) => {
                blocks::paragraph(&self.text(content), BlockKind::Paragraph, None)
            }
            model::Block::List(list) => self.list(list, depth),
            model::Block::Table(table) => self.table(table),
            model::Block::BlockQuote(quoted) => self.blocks(quoted, depth),
            model::Block::CodeBlock { text, .. } | model::Block::Math(text) => {
                Extract::from_text(text).blocks
            }
            model::Block::Rule => Vec::new(),
        };
        source.iter().flat_map(convert).collect()
    }

    fn list(&self, list: &List, depth: u8) -> Vec<Block> {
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

    fn table(&self, table: &Table) -> Vec<Block> {
        let row = |(n, slots): (usize, &Vec<CellSlot>)| {
            let cell = |slot: &CellSlot| match slot {
                CellSlot::Origin(cell) => Cell::Content(self.blocks(&cell.blocks, 0)),
                CellSlot::Covered { origin_row, .. } if *origin_row < n => Cell::AsAbove,
                CellSlot::Covered { .. } => Cell::BLANK,
            };
            slots.iter().map(cell).collect()
        };
        let rows = table.grid.iter().enumerate().map(row).collect();
        if self.is_sheet { blocks::sheet(rows) } else { blocks::table(rows) }
    }

    fn text(&self, content: &[model::Inline]) -> String {
        let mut text = Inline::default();
        self.gather(content, &mut text);
        text.take()
    }

    fn gather(&self, content: &[model::Inline], into: &mut Inline) {
        for inline in content {
            match inline {
                model::Inline::Text { text, style } => into.push_styled(text, style.strike),
                model::Inline::Link { content, .. } => self.gather(content, into),
                model::Inline::NoteRef(id) => {
                    let n = self.notes.iter().position(|note| note.id == *id);
                    into.push(&n.map(|n| format!("[{}]", n + 1)).unwrap_or_default());
                }
                model::Inline::LineBreak => into.push("\n"),
                model::Inline::Math(formula) => into.push(formula),
                model::Inline::Checkbox(ticked) => into.push(if *ticked { "☒" } else { "☐" }),
                model::Inline::Image { .. } | model::Inline::Anchor(_) => {}
            }
        }
    }
}
