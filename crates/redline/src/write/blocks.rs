//! Paragraphs and rows that are added or removed. Word tracks a paragraph by the mark that ends it.

use proviso_formats::ooxml::Element;

use super::runs::inherited;
use super::{Writer, joined, xml};
use crate::Xml;
use crate::atom::Side;
use crate::marks::{Block, Numbering, Paragraph, Point};

/// The properties that the schema puts before `numPr`.
const BEFORE_NUMBER: &[&str] = &["pStyle", "keepNext", "keepLines", "widowControl"];
/// What is not a paragraph's formatting, and what holds only for the paragraph that has it.
const MARK_AND_SECTION: &[&str] = &["rPr", "sectPr"];
const OWN: &[&str] = &["rPr", "sectPr", "pageBreakBefore", "framePr"];

/// Whether the paragraph's mark ends a section, a cell or the document, and so has to stay last.
fn is_closing(paragraph: Xml) -> bool {
    let properties = paragraph.child("pPr");
    let is_last =
        paragraph.next_siblings().skip(1).all(|it| !matches!(it.name(), "p" | "tbl" | "sdt"));
    (is_last || properties.is_some_and(|it| it.child("sectPr").is_some()))
        && !properties.is_some_and(xml::is_tracked)
}

fn formatting(new: &Paragraph) -> String {
    let properties = new.model.and_then(|it| it.child("pPr"));
    // A list's level brings its own indent.
    let (list, level, replaced): (_, _, &[_]) = match new.number {
        Numbering::AsModel => return xml::properties(properties, OWN),
        Numbering::Off => ("0", 0, &["numPr"]),
        Numbering::Level { list, level } => (list, level, &["numPr", "ind"]),
    };
    let number = format!(
        r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{}"/></w:numPr>"#,
        xml::text(list)
    );
    let own = xml::untracked(properties)
        .filter(|it| !OWN.contains(&it.name()) && !replaced.contains(&it.name()));
    xml::with_property(own, BEFORE_NUMBER, &number)
}

impl<'a> Writer<'_, 'a> {
    /// With the paragraphs that are added after it.
    pub(super) fn paragraph(&mut self, node: Xml<'a>) -> String {
        let properties = node.child("pPr");
        let added = self.marks.added.get(&(node, Side::After)).map_or(&[][..], Vec::as_slice);
        // As when one presses Enter: this paragraph gets a new mark, and the last new one its old.
        let (added, heir) = match added {
            [above @ .., Block::Paragraph(last)] if is_closing(node) => (above, Some(last)),
            all => (all, None),
        };
        let mut revisions = heir.map(|_| self.revision("ins", "")).unwrap_or_default();
        let mark = properties.and_then(|it| it.child("rPr"));
        let is_gone = mark.is_some_and(|it| it.child("del").or(it.child("moveFrom")).is_some());
        if self.marks.removed.contains(&node) && !is_gone {
            revisions += &self.revision("del", "");
        }
        // A paragraph can record only one change of its properties.
        let is_free =
            revisions.is_empty() && properties.is_none_or(|it| it.child("pPrChange").is_none());
        let mut content = match &*revisions {
            _ if let Some(like) = self.marks.relevelled.get(&node).filter(|_| is_free) => {
                xml::element("pPr", &self.reformatted(like, properties))
            }
            "" => properties.map_or("", xml::source).to_owned(),
            _ => {
                let is_late = |it: &Xml| matches!(it.name(), "sectPr" | "pPrChange");
                let formatting = xml::sources(properties, |it| !is_late(it) && it.name() != "rPr");
                let theirs = xml::sources(mark, |it| it.name() == "ins");
                let rest = xml::sources(mark, |it| it.name() != "ins");
                let late = xml::sources(properties, |it| is_late(it) && heir.is_none());
                format!("<w:pPr>{formatting}<w:rPr>{theirs}{revisions}{rest}</w:rPr>{late}</w:pPr>")
            }
        };
        for child in node.children().filter(|it| it.is_element() && Some(*it) != properties) {
            content += &joined(&self.node(child));
        }
        content += &joined(&self.inserted(Point::EndOf(node)));
        let mut written = xml::around(node, &content);
        written.extend(added.iter().map(|block| self.block(block)));
        written.extend(heir.map(|last| self.closing_paragraph(last, properties)));
        written
    }

    pub(super) fn row(&mut self, node: Xml<'a>) -> String {
        if !self.marks.removed.contains(&node) {
            return xml::around(node, &joined(&self.children(node)));
        }
        let properties = node.child("trPr");
        let mut content = format!(
            "{}<w:trPr>{}{}{}</w:trPr>",
            node.child("tblPrEx").map_or("", xml::source),
            xml::sources(properties, |it| it.name() != "trPrChange"),
            self.revision("del", ""),
            xml::sources(properties, |it| it.name() == "trPrChange"),
        );
        for child in
            node.children().filter(|it| it.is_element() && !matches!(it.name(), "tblPrEx" | "trPr"))
        {
            content += &joined(&self.node(child));
        }
        xml::around(node, &content)
    }

    pub(super) fn added(&mut self, node: Xml<'a>, side: Side) -> String {
        let blocks = self.marks.added.get(&(node, side)).into_iter().flatten();
        blocks.map(|block| self.block(block)).collect()
    }

    fn block(&mut self, block: &Block) -> String {
        let (model, cells) = match block {
            Block::Paragraph(paragraph) => return self.new_paragraph(paragraph),
            Block::Table(rows) => return self.new_table(rows),
            Block::Row { model, cells } => (model, cells),
        };
        let borders = xml::element("tblPrEx", &xml::properties(model.child("tblPrEx"), &[]));
        let properties =
            xml::properties(model.child("trPr"), &["tblHeader"]) + &self.revision("ins", "");
        let cell = |(model, paragraph): &(Xml, Paragraph)| {
            let properties =
                xml::element("tcPr", &xml::properties(model.child("tcPr"), &["vMerge"]));
            format!("<w:tc>{properties}{}</w:tc>", self.new_paragraph(paragraph))
        };
        let cells: String = cells.iter().map(cell).collect();
        format!("<w:tr>{borders}<w:trPr>{properties}</w:trPr>{cells}</w:tr>")
    }

    fn new_table(&mut self, rows: &[Vec<Paragraph>]) -> String {
        let row = |cells: &Vec<Paragraph>| {
            let cell = |cell| xml::element("tc", &self.new_paragraph(cell));
            let cells: String = cells.iter().map(cell).collect();
            format!("<w:tr><w:trPr>{}</w:trPr>{cells}</w:tr>", self.revision("ins", ""))
        };
        xml::table(rows.first().map_or(1, Vec::len), &rows.iter().map(row).collect::<String>())
    }

    fn new_paragraph(&mut self, new: &Paragraph) -> String {
        let look = inherited(new.model.and_then(|it| it.child("pPr")?.child("rPr")));
        let look: String = look.map(xml::source).collect();
        let properties =
            format!("{}<w:rPr>{}{look}</w:rPr>", formatting(new), self.revision("ins", ""));
        self.with_content(new, &properties)
    }

    /// A new paragraph that ends in an old mark, whose properties come back if it is rejected.
    fn closing_paragraph(&mut self, new: &Paragraph, old: Option<Xml>) -> String {
        let properties = self.reformatted(new, old);
        self.with_content(new, &properties)
    }

    /// The formatting of `new` in the place of the `old` properties, as a tracked change.
    fn reformatted(&mut self, new: &Paragraph, old: Option<Xml>) -> String {
        let before = xml::sources(old, |it| !MARK_AND_SECTION.contains(&it.name()));
        let mut properties = formatting(new);
        let differs = properties != before;
        properties += &xml::sources(old, |it| MARK_AND_SECTION.contains(&it.name()));
        if differs {
            properties += &self.revision("pPrChange", &format!("<w:pPr>{before}</w:pPr>"));
        }
        properties
    }

    fn with_content(&mut self, new: &Paragraph, properties: &str) -> String {
        let content: String = new.content.iter().map(|inline| self.inline(inline, true)).collect();
        format!("<w:p>{}{content}</w:p>", xml::element("pPr", properties))
    }
}
