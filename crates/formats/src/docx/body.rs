//! Walks paragraphs and tables in reading order.

use std::collections::HashMap;
use std::mem::{replace, take};

use proviso_documents::{Aside, Block, BlockKind, HiddenKind, Merge, UnreadKind};

use super::appearance::{self, Backdrop};
use super::fields::{Counters, Place};
use super::numbering::Numbering;
use super::revisions::{self, Marks};
use super::run::Field;
use super::styles::Styles;
use super::trace::Trace;
use super::{File, Xml};
use crate::blocks::{self, Cell, Inline, Label, WIDEST_SPAN};
use crate::package::Package;
use crate::parts::Parts;
use crate::xml::{self, Element};

/// Longer text in a heading's style is a clause that was styled for its number.
const LONGEST_HEADING: usize = 200;
/// For about a page after a floating picture, white text may be lying over it.
const PARAGRAPHS_OVER_ART: usize = 25;

pub struct Body<'a, 'r> {
    pub file: &'a File<'a>,
    pub styles: &'a Styles<'a>,
    pub package: Package<'a>,
    pub parts: Parts<'r>,
    pub numbering: Numbering<'a>,
    pub counters: Counters,
    /// Notes and comments, by element name and id. Each is taken out when it is first referred to.
    pub notes: HashMap<(&'a str, &'a str), Xml<'a>>,
    pub footnotes: u32,
    pub endnotes: u32,
    /// Those that are open, outermost first.
    pub fields: Vec<Field>,
    pub in_margin: bool,
    /// Kept only when the changes and comments are to be listed.
    pub marks: Option<Marks>,
    /// Kept only when the file is to be edited.
    pub trace: Option<Trace>,
    /// What was met that a person does not see.
    pub hidden: Vec<(Xml<'a>, HiddenKind)>,
    pub page: Backdrop,
    pub behind: Backdrop,
    over_art: usize,
}

/// A paragraph as it shows, which may take in several of the file's.
#[derive(Default)]
pub struct Draft {
    pub text: Inline,
    /// Its text boxes, pictures, notes and comments.
    pub attached: Vec<Block>,
    pub place: Place,
    /// For its [`Marks`].
    pub signs: String,
    opening: Option<(BlockKind, Option<Label>)>,
}

impl Draft {
    fn finish(&mut self) -> Vec<Block> {
        let Draft { mut text, opening, attached, signs, .. } = take(self);
        let (text, (kind, label)) = (text.take(), opening.unwrap_or((BlockKind::Paragraph, None)));
        let too_long = matches!(kind, BlockKind::Heading { .. }) && text.len() > LONGEST_HEADING;
        let mut blocks =
            blocks::paragraph(&text, if too_long { BlockKind::Paragraph } else { kind }, label);
        revisions::put_signs(&mut blocks, &signs);
        blocks.extend(attached);
        blocks
    }
}

impl<'a, 'r> Body<'a, 'r> {
    pub fn new(
        file: &'a File<'a>,
        styles: &'a Styles<'a>,
        package: Package<'a>,
        parts: Parts<'r>,
    ) -> Self {
        let document = file.main.xml.root_element();
        let notes =
            ["footnotes", "endnotes", "comments"].into_iter().filter_map(|it| file.root(it));
        let notes = notes.flat_map(|part| part.children());
        let page = appearance::page(document);
        Body {
            file,
            styles,
            package,
            parts,
            numbering: Numbering::new(file.root("numbering").unwrap_or(document), styles),
            counters: Counters::default(),
            notes: notes.filter_map(|note| Some(((note.name(), note.get("id")?), note))).collect(),
            footnotes: 0,
            endnotes: 0,
            fields: Vec::new(),
            in_margin: false,
            marks: None,
            trace: None,
            hidden: Vec::new(),
            page,
            behind: page,
            over_art: 0,
        }
    }

    /// With the comments whose place is gone, such as those on deleted text, at the end.
    pub fn document(&mut self, document: Xml<'a>) -> Vec<Block> {
        let mut blocks = self.story(document.child("body").unwrap_or(document), self.page);
        let comments = self.file.root("comments").into_iter().flat_map(|it| it.children());
        let mut rest = Draft::default();
        comments.filter_map(|it| it.get("id")).for_each(|id| self.comment(id, &mut rest));
        blocks.extend(rest.attached);
        blocks
    }

    pub fn margin(&mut self, margin: Xml<'a>, aside: Aside) {
        self.in_margin = true;
        let text = blocks::joined(&self.story(margin, self.page));
        self.parts.margin(aside, &text);
    }

    /// Text that runs on its own, such as a note or a text box, and shares no field with the rest.
    pub fn story(&mut self, container: Xml<'a>, behind: Backdrop) -> Vec<Block> {
        let outer = take(&mut self.fields);
        let blocks = self.over(behind, |body| body.blocks(container));
        // A field's code that never ends has swallowed the text after it.
        if replace(&mut self.fields, outer).iter().any(|field| !field.in_result) {
            self.parts.unread(UnreadKind::Form);
        }
        blocks
    }

    fn over<T>(&mut self, behind: Backdrop, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = replace(&mut self.behind, behind);
        let result = read(self);
        self.behind = outer;
        result
    }

    /// The nearest elements with one of `names`, through wrappers such as content controls and
    /// links. Any other element on the way that holds text or brings in a part is named as unread.
    fn found(&mut self, node: Xml<'a>, names: &[&str]) -> Vec<Xml<'a>> {
        let shows = |it: Xml| {
            let has_words =
                it.is_element() && it.text().is_some_and(|text| !text.trim().is_empty());
            let is_link = it
                .attributes()
                .any(|it| it.namespace().is_some_and(|it| it.ends_with("/relationships")));
            (has_words || is_link) && !matches!(it.name(), "fldData" | "hyperlink")
        };
        let mut found = xml::nearest(node, |it| names.contains(&it.name()) || shows(it));
        for other in found.extract_if(.., |it| !names.contains(&it.name())) {
            self.parts.unread_named(UnreadKind::Other, other.name());
        }
        found
    }

    fn blocks(&mut self, container: Xml<'a>) -> Vec<Block> {
        let (mut blocks, mut draft) = (Vec::new(), Draft::default());
        for node in self.found(container, &["p", "tbl", "altChunk", "oMath"]) {
            match node.name() {
                "p" => blocks.extend(self.paragraph(node, &mut draft)),
                "tbl" => blocks.extend([draft.finish(), self.table(node)].concat()),
                "altChunk" => blocks.extend([draft.finish(), self.import(node)].concat()),
                _ => {
                    self.inline(node, &mut draft);
                    blocks.extend(draft.finish());
                }
            }
        }
        blocks.extend(draft.finish());
        blocks
    }

    pub fn inlines(&mut self, container: Xml<'a>, draft: &mut Draft) {
        for node in self.found(container, &["r", "oMath", "fldSimple", "hyperlink"]) {
            self.inline(node, draft);
        }
    }

    /// Document generators embed whole files, which Word converts when it opens the document.
    fn import(&mut self, chunk: Xml<'a>) -> Vec<Block> {
        let link = chunk.get("id").and_then(|id| self.file.links(chunk).by_id(id));
        let name = link.map_or("", |link| &link.part);
        let bytes = self.package.part(name).ok().flatten().unwrap_or_default();
        self.parts.embedded(name, &bytes)
    }

    /// Nothing, if the paragraph's end is deleted or hidden, so that it runs into the next.
    fn paragraph(&mut self, paragraph: Xml<'a>, draft: &mut Draft) -> Vec<Block> {
        let properties = paragraph.child("pPr");
        let mark = properties.and_then(|it| it.child("rPr"));
        let is_gone = |name| mark.is_some_and(|mark| mark.child(name).is_some());
        let deleted = is_gone("del") || is_gone("moveFrom");
        let only_break = properties.is_some_and(|it| it.child("sectPr").is_some())
            && draft.text.is_blank()
            && xml::nearest(paragraph, |it| it.name() == "t").is_empty();
        // Counted before its text boxes, which may be in the same list.
        let mut label =
            if deleted || only_break { None } else { self.numbering.next(paragraph, self.styles) };
        if let Some((label, trace)) = label.as_mut().zip(self.trace.as_mut()) {
            label.text += &trace.sign(self.file, paragraph, &label.text);
            trace.join_list(self.file, paragraph, &self.numbering);
        }
        let kind = self.styles.kind(paragraph);
        let heading =
            if let BlockKind::Heading { level } = kind { level.checked_sub(1) } else { None };
        draft.place = Place { heading: heading.map(usize::from), is_numbered: label.is_some() };

        let art = appearance::anchors_art(paragraph);
        self.over_art = if art { PARAGRAPHS_OVER_ART } else { self.over_art.saturating_sub(1) };
        let behind = self.behind.filter(|&it| self.over_art == 0 || Some(it) != self.page);
        let behind = appearance::in_paragraph(paragraph, self.styles, behind);
        self.over(behind, |body| body.inlines(paragraph, draft));
        draft.signs.extend(self.marks.as_mut().map(|marks| marks.changes(paragraph)));
        if deleted {
            return Vec::new();
        }
        self.parts.pass(" ");
        let hidden = mark.is_some_and(|mark| mark.switch("vanish") == Some(true));
        if !(hidden && draft.text.is_blank()) {
            draft.opening.get_or_insert((kind, label));
        }
        if hidden { Vec::new() } else { draft.finish() }
    }

    fn table(&mut self, table: Xml<'a>) -> Vec<Block> {
        let behind = appearance::in_table(table, self.styles, self.behind);
        let mut rows = Vec::new();
        for row in self.found(table, &["tr"]) {
            let properties = row.child("trPr").unwrap_or(row);
            if properties.child("del").is_some() {
                continue;
            }
            let behind = appearance::within(row.child("tblPrEx"), behind);
            let mut cells =
                vec![Cell::BLANK; properties.number("gridBefore").unwrap_or(0).min(WIDEST_SPAN)];
            for cell in self.found(row, &["tc"]) {
                let properties = cell.child("tcPr").unwrap_or(cell);
                let span = properties.number("gridSpan").unwrap_or(1).clamp(1, WIDEST_SPAN);
                let behind = appearance::within(Some(properties), behind);
                cells.push(match properties.child("vMerge") {
                    _ if properties.child("cellDel").is_some() => Cell::BLANK,
                    Some(merge) if merge.get("val") != Some("restart") => {
                        Cell::Merged(Merge::Above)
                    }
                    _ => Cell::Content(self.over(behind, |body| body.blocks(cell))),
                });
                cells.resize(cells.len() + span - 1, Cell::Merged(Merge::Left));
            }
            rows.push(cells);
        }
        blocks::table(rows)
    }
}
