//! Walks paragraphs, tables, text boxes and notes in reading order.

use std::collections::HashMap;
use std::mem::take;

use roxmltree::Node;

use super::numbering::Numbering;
use super::numerals;
use super::styles::Styles;
use super::xml::Element;
use crate::read::blocks::{self, Cell, Inline, Label, WIDEST_SPAN};

use crate::read::symbols;
use crate::{Block, BlockKind};

type Xml<'a> = Node<'a, 'a>;

/// Longer text in a heading's style is a clause that was styled for its number.
const LONGEST_HEADING: usize = 200;

pub struct Body<'a> {
    styles: &'a Styles<'a>,
    numbering: Numbering<'a>,
    /// By element name and id. Each is taken out when it is first referred to.
    notes: HashMap<(&'a str, &'a str), Xml<'a>>,
    imports: HashMap<String, Vec<Block>>,
    footnotes: u32,
    endnotes: u32,
    /// For each open field, whether its code is still being read, as against its result.
    fields: Vec<bool>,
}

/// A paragraph as it shows, which may take in several of the file's.
#[derive(Default)]
struct Draft {
    text: Inline,
    opening: Option<(BlockKind, Option<Label>)>,
    /// Its text boxes and notes.
    attached: Vec<Block>,
}

impl Draft {
    fn finish(&mut self) -> Vec<Block> {
        let Draft { mut text, opening, attached } = take(self);
        let (text, (kind, label)) = (text.take(), opening.unwrap_or((BlockKind::Paragraph, None)));
        let too_long = matches!(kind, BlockKind::Heading { .. }) && text.len() > LONGEST_HEADING;
        let mut blocks =
            blocks::paragraph(&text, if too_long { BlockKind::Paragraph } else { kind }, label);
        blocks.extend(attached);
        blocks
    }
}

impl<'a> Body<'a> {
    pub fn new(
        styles: &'a Styles<'a>,
        numbering: Numbering<'a>,
        notes: impl Iterator<Item = Xml<'a>>,
        imports: HashMap<String, Vec<Block>>,
    ) -> Self {
        let notes = notes.filter_map(|note| Some(((note.name(), note.get("id")?), note))).collect();
        Body { styles, numbering, notes, imports, footnotes: 0, endnotes: 0, fields: Vec::new() }
    }

    pub fn blocks(&mut self, container: Xml<'a>) -> Vec<Block> {
        let (mut blocks, mut draft) = (Vec::new(), Draft::default());
        for node in found(container, &["p", "tbl", "altChunk"]) {
            if node.name() == "p" {
                blocks.extend(self.paragraph(node, &mut draft));
                continue;
            }
            blocks.extend(draft.finish());
            blocks.extend(match node.name() {
                "tbl" => self.table(node),
                _ => node.get("id").and_then(|id| self.imports.remove(id)).unwrap_or_default(),
            });
        }
        blocks.extend(draft.finish());
        blocks
    }

    /// Nothing, if the paragraph's end is deleted or hidden, so that it runs into the next.
    fn paragraph(&mut self, paragraph: Xml<'a>, draft: &mut Draft) -> Vec<Block> {
        let properties = paragraph.child("pPr");
        let mark = properties.and_then(|it| it.child("rPr"));
        let runs = found(paragraph, &["r"]);
        let is_gone = |name| mark.is_some_and(|mark| mark.child(name).is_some());
        let deleted = is_gone("del") || is_gone("moveFrom");
        let only_break = properties.is_some_and(|it| it.child("sectPr").is_some())
            && draft.text.is_blank()
            && runs.iter().all(|run| run.child("t").is_none());
        // Counted before its text boxes, which may be in the same list.
        let label =
            if deleted || only_break { None } else { self.numbering.next(paragraph, self.styles) };
        runs.into_iter().for_each(|run| self.run(run, draft));
        if deleted {
            return Vec::new();
        }
        let hidden = mark.is_some_and(|mark| mark.switch("vanish") == Some(true));
        if !(hidden && draft.text.is_blank()) {
            draft.opening.get_or_insert((self.styles.kind(paragraph), label));
        }
        if hidden { Vec::new() } else { draft.finish() }
    }

    fn run(&mut self, run: Xml<'a>, draft: &mut Draft) {
        let hidden = self.styles.run_has(run, "vanish");
        let struck = ["strike", "dstrike"].into_iter().any(|it| self.styles.run_has(run, it));
        let position = run.child("rPr").and_then(|it| it.child("vertAlign")?.get("val"));
        for node in run.children() {
            match node.name() {
                "fldChar" => self.field(node, draft),
                _ if hidden || self.fields.contains(&true) => {}
                "t" if position == Some("superscript") => draft
                    .text
                    .push_styled(&symbols::raised(node.text().unwrap_or_default()), struck),
                "t" => draft
                    .text
                    .push_styled(&node.text().unwrap_or_default().replace('\n', " "), struck),
                "tab" | "ptab" => draft.text.push_styled(" ", struck),
                "br" | "cr" => draft.text.push("\n"),
                "noBreakHyphen" => draft.text.push_styled("-", struck),
                "sym" => {
                    let code = node.get("char").and_then(|it| u32::from_str_radix(it, 16).ok());
                    draft.text.push(&String::from_iter(
                        code.and_then(|it| {
                            char::from_u32(if it < 0x100 { it + 0xf000 } else { it })
                        }),
                    ));
                }
                "ruby" => {
                    let base = node.all("rubyBase").flat_map(|base| found(base, &["r"]));
                    base.for_each(|run| self.run(run, draft));
                }
                "footnoteReference" | "endnoteReference" => self.note(node, draft),
                _ => {
                    for text_box in found(node, &["txbxContent"]) {
                        draft.attached.extend(self.blocks(text_box));
                    }
                }
            }
        }
    }

    fn field(&mut self, node: Xml<'a>, draft: &mut Draft) {
        match node.get("fldCharType") {
            Some("begin") => self.fields.push(true),
            Some("separate") => self.fields.last_mut().into_iter().for_each(|code| *code = false),
            _ => drop(self.fields.pop()),
        }
        let control = |name| node.child("ffData")?.child(name);
        if let Some(tick) = control("checkBox") {
            let ticked = tick.switch("checked").or(tick.switch("default"));
            draft.text.push(if ticked == Some(true) { "☒" } else { "☐" });
        } else if let Some(list) = control("ddList") {
            let choice = list.all("listEntry").nth(list.number("result").unwrap_or(0));
            draft.text.push(choice.and_then(|it| it.get("val")).unwrap_or_default());
        }
    }

    /// A note follows the paragraph that refers to it, so that it is read with its clause.
    fn note(&mut self, reference: Xml<'a>, draft: &mut Draft) {
        let kind = reference.name().trim_end_matches("Reference");
        let Some(note) = reference.get("id").and_then(|id| self.notes.remove(&(kind, id))) else {
            return;
        };
        let (count, format) = match kind {
            "footnote" => (&mut self.footnotes, "decimal"),
            _ => (&mut self.endnotes, "lowerRoman"),
        };
        *count += 1;
        let mark = format!("[{}]", numerals::show(format, *count));
        draft.text.push(&mark);
        draft.attached.push(blocks::footnote(&mark, &self.blocks(note)));
    }

    fn table(&mut self, table: Xml<'a>) -> Vec<Block> {
        let mut rows = Vec::new();
        for row in found(table, &["tr"]) {
            let properties = row.child("trPr").unwrap_or(row);
            if properties.child("del").is_some() {
                continue;
            }
            let mut cells =
                vec![Cell::BLANK; properties.number("gridBefore").unwrap_or(0).min(WIDEST_SPAN)];
            for cell in found(row, &["tc"]) {
                let properties = cell.child("tcPr").unwrap_or(cell);
                let span = properties.number("gridSpan").unwrap_or(1).clamp(1, WIDEST_SPAN);
                cells.push(match properties.child("vMerge") {
                    _ if properties.child("cellDel").is_some() => Cell::BLANK,
                    Some(merge) if merge.get("val") != Some("restart") => Cell::AsAbove,
                    _ => Cell::Content(self.blocks(cell)),
                });
                cells.resize(cells.len() + span - 1, Cell::BLANK);
            }
            rows.push(cells);
        }
        blocks::table(rows)
    }
}

/// The nearest elements with one of `names` under `node`, through wrappers such as content
/// controls, links and insertions, but not through deletions or a second rendering of the same thing.
fn found<'a>(node: Xml<'a>, names: &[&str]) -> Vec<Xml<'a>> {
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(node.children().rev()));
    while let Some(node) = pending.pop() {
        match node.name() {
            name if names.contains(&name) => found.push(node),
            "del" | "moveFrom" | "pPr" | "rPr" | "sdtPr" => {}
            "Choice" | "Fallback" if node.prev_sibling_element().is_some() => {}
            _ => pending.extend(node.children().rev()),
        }
    }
    found
}
