//! ODT and ODS, with their content rewritten so that anydoc reads what a person sees.

mod styles;

use std::collections::HashMap;
use std::ops::Range;

use proviso_documents::{Aside, Block, BlockKind, Extract, HiddenKind, UnreadKind};
use roxmltree::Node;

use self::styles::{Style, Styles};
use crate::blocks::{self, Cell, Inline};
use crate::look::Look;
use crate::package::Package;
use crate::parts::{PAGE_NUMBER, Parts};
use crate::xml::{self, Element};
use crate::{ReadFault, Reading};

type Xml<'a> = Node<'a, 'a>;

const CONTENT: &str = "content.xml";
const TEXT: &str = "urn:oasis:names:tc:opendocument:xmlns:text:1.0";
const DRAWING: &str = "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0";
const MOST_COLUMNS: usize = 16_384;

pub fn extract(
    bytes: &[u8],
    source: anydoc::Format,
    reading: &Reading,
) -> Result<Extract, ReadFault> {
    let mut package = Package::open(bytes)?;
    let (content, shared) = (package.xml(CONTENT)?.unwrap_or_default(), package.xml("styles.xml")?);
    let shared = shared.unwrap_or_else(|| "<none/>".into());
    let (Ok(document), Ok(shared)) = (xml::parse(&content), xml::parse(&shared)) else {
        // anydoc tells a file with a password from a damaged one.
        let fault = super::convert(bytes, source).err();
        return Err(fault.unwrap_or_else(|| ReadFault::broken("its XML is invalid")));
    };
    let (root, shared) = (document.root_element(), shared.root_element());
    let controls =
        root.descendants().filter(|it| it.parent().is_some_and(|it| it.name() == "form"));
    let mut editor = Editor {
        source: &content,
        styles: Styles::new(&[shared]),
        controls: controls.filter_map(|it| Some((it.get("id")?, it))).collect(),
        package,
        parts: Parts::new(reading),
        edits: Vec::new(),
        more: Vec::new(),
    };
    editor.margins(shared, root);
    editor.styles = Styles::new(&[shared, root]);
    root.all("body").for_each(|body| editor.element(body, Style::plain()));

    let Editor { package, parts, mut edits, more, .. } = editor;
    edits.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut edited, mut at) = (String::new(), 0);
    for (range, replacement) in edits {
        edited.extend([content.get(at..range.start).unwrap_or_default(), &replacement]);
        at = at.max(range.end);
    }
    edited.push_str(&content[at..]);
    super::read(&package.with(&HashMap::from([(CONTENT.into(), edited)]))?, source, parts, more)
}

struct Editor<'a, 'r> {
    source: &'a str,
    styles: Styles<'a>,
    /// A form's controls, by id.
    controls: HashMap<&'a str, Xml<'a>>,
    package: Package<'a>,
    parts: Parts<'r>,
    edits: Vec<(Range<usize>, String)>,
    more: Vec<Block>,
}

impl<'a> Editor<'a, '_> {
    /// A spreadsheet carries page styles that no sheet uses, with the sheet's name for a header.
    fn margins(&mut self, shared: Xml<'a>, content: Xml<'a>) {
        let is_text = content.all("body").any(|body| body.child("text").is_some());
        let used: Vec<&str> = content
            .all("automatic-styles")
            .flat_map(|it| it.children())
            .filter_map(|it| it.get("master-page-name"))
            .collect();
        let pages = shared.all("master-styles").flat_map(|it| it.children());
        let pages =
            pages.filter(|it| is_text || it.get("name").is_some_and(|it| used.contains(&it)));
        for margin in
            pages.flat_map(|it| it.children()).filter(|it| it.get("display") != Some("false"))
        {
            let aside =
                if margin.name().starts_with("header") { Aside::Header } else { Aside::Footer };
            let text = self.words(margin);
            self.parts.margin(aside, &text);
        }
    }

    /// On one line, for what anydoc does not read.
    fn words(&mut self, node: Xml<'a>) -> String {
        let mut text = Inline::default();
        self.gather(node, Style::plain(), &mut text);
        text.take()
    }

    fn gather(&mut self, node: Xml<'a>, style: Style, into: &mut Inline) {
        match node.name() {
            "" => self.parts.write(into, node.text().unwrap_or_default(), style.look()),
            "page-number" | "page-count" => into.push(PAGE_NUMBER),
            "sheet-name" | "creator" | "creator-initials" | "title" | "desc" | "binary-data" => {}
            "date" if node.parent().is_some_and(|it| it.name() == "annotation") => {}
            name => {
                let style = self.styles.apply(node.get("style-name"), style);
                node.children().for_each(|child| self.gather(child, style, into));
                into.push(if matches!(name, "p" | "h" | "s" | "tab" | "line-break") {
                    " "
                } else {
                    ""
                });
            }
        }
    }

    fn element(&mut self, node: Xml<'a>, outer: Style) {
        let mut style = self.styles.apply(node.get("style-name"), outer);
        let is_drawing = node.tag_name().namespace() == Some(DRAWING);
        style.behind = style.behind.filter(|_| !is_drawing);
        if node.get("display") == Some("none") && node.name() == "section"
            || matches!(node.get("visibility"), Some("collapse" | "filter"))
            || xml::is_true(node.get("is-hidden"))
        {
            style.conceal();
        }
        match node.name() {
            "" if node.is_text() => return self.text(node, style),
            "tracked-changes" => {
                return self.parts.tracked_changes |= node.first_element_child().is_some();
            }
            "annotation" => return self.comment(node),
            "table" if style.look().hidden.is_none() => return self.table(node, style),
            "table" => {
                self.edits.push((node.range(), String::new()));
                return self.parts.hide(HiddenKind::Concealed, &xml::text(node));
            }
            "shapes" => {
                let text = self.words(node);
                self.more.extend(blocks::paragraph(&text, BlockKind::Paragraph, None));
                let pictures = node
                    .descendants()
                    .filter(|it| it.name() == "frame")
                    .filter_map(|it| it.children().find(|it| it.get("href").is_some()));
                return pictures.for_each(|it| self.object(it));
            }
            "frame"
                if node
                    .children()
                    .any(|it| it.name().starts_with("object") && !self.is_equation(it)) =>
            {
                self.edits.push((node.range(), String::new()));
                return node
                    .children()
                    .filter(|it| it.name().starts_with("object"))
                    .for_each(|it| self.object(it));
            }
            "control" => return self.control(node),
            "numbered-paragraph" | "plugin" | "applet" | "floating-frame" => {
                self.parts.unread_named(UnreadKind::Other, node.name())
            }
            // anydoc reads a drawing only where it stands in a paragraph.
            _ if is_drawing
                && node.parent().is_some_and(|it| matches!(it.name(), "text" | "table-cell")) =>
            {
                let Range { start, end } = node.range();
                self.edits.extend([
                    (start..start, format!(r#"<p xmlns="{TEXT}">"#)),
                    (end..end, "</p>".into()),
                ]);
            }
            _ => {}
        }
        node.children().for_each(|child| self.element(child, style));
    }

    /// anydoc marks what a paragraph's or a span's style strikes through, but not a cell's.
    fn text(&mut self, node: Xml<'a>, style: Style) {
        let mut inline = node.ancestors().take_while(|it| it.name() != "table-cell");
        let is_marked =
            |it: Xml| self.styles.apply(it.get("style-name"), Style::plain()).look().struck;
        let look = Look { struck: style.look().struck && !inline.any(is_marked), ..style.look() };
        if look != Look::default() {
            let mut text = Inline::default();
            self.parts.write(&mut text, node.text().unwrap_or_default(), look);
            // With no text at all, anydoc would fall back on a cell's stored value.
            let filler = if look.hidden.is_some() { super::walk::NOTHING } else { "" };
            self.edits.push((node.range(), xml::escape(&text.take()) + filler));
        }
    }

    /// A cell without a style has its column's, and is hidden with its column.
    fn table(&mut self, table: Xml<'a>, style: Style) {
        let repeats = |node: Xml| {
            node.get("number-columns-repeated")
                .and_then(|it| it.parse().ok())
                .unwrap_or(1_usize)
                .min(MOST_COLUMNS)
        };
        let parts =
            xml::nearest(table, |it| matches!(it.name(), "table-column" | "table-row" | "shapes"));
        let columns = parts.iter().filter(|it| it.name() == "table-column");
        let columns: Vec<Xml> = columns
            .flat_map(|&it| std::iter::repeat_n(it, repeats(it)))
            .take(MOST_COLUMNS)
            .collect();
        for &row in &parts {
            if row.name() == "shapes" {
                self.element(row, style);
                continue;
            }
            let mut at = 0;
            for cell in row.children().filter(Xml::is_element) {
                let mut lines = [Some(row), columns.get(at).copied()].into_iter().flatten();
                let default = lines.clone().find_map(|it| it.get("default-cell-style-name"));
                let mut style =
                    self.styles.apply(default.filter(|_| cell.get("style-name").is_none()), style);
                if lines.any(|it| matches!(it.get("visibility"), Some("collapse" | "filter"))) {
                    style.conceal();
                }
                self.formula(cell);
                self.element(cell, style);
                at += repeats(cell);
            }
        }
    }

    /// One with no stored result shows as it was written.
    fn formula(&mut self, cell: Xml<'a>) {
        let is_empty = !cell.has_children()
            && !cell.attributes().any(|it| it.name().ends_with("value") || it.value() == "string");
        let Some(formula) = cell.get("formula").filter(|_| is_empty) else { return };
        let formula =
            formula.trim_start_matches("of:").replace("[.", "").replace(":.", ":").replace(']', "");
        let tag = &self.source[cell.range()];
        let name = tag[1..].split_whitespace().next().unwrap_or_default();
        let opening =
            tag.strip_suffix("/>").or_else(|| tag.rsplit_once("></").map(|it| it.0)).unwrap_or(tag);
        self.edits.push((cell.range(), format!("{opening}>{}</{name}>", paragraph(&formula))));
    }

    /// It follows its paragraph, or its cell's value.
    fn comment(&mut self, comment: Xml<'a>) {
        let author = comment.child("creator").map(xml::text).unwrap_or_default();
        let text = blocks::comment(&author, &self.words(comment)).text;
        let paragraph_end = comment.ancestors().find(|it| matches!(it.name(), "p" | "h"));
        let end =
            paragraph_end.or_else(|| comment.parent()?.last_child()).unwrap_or(comment).range().end;
        self.edits.extend([(comment.range(), String::new()), (end..end, paragraph(&text))]);
    }

    fn control(&mut self, place: Xml<'a>) {
        let Some(control) = place.get("control").and_then(|id| self.controls.get(id)) else {
            return;
        };
        let is_chosen = control.get("current-state") == Some("checked")
            || xml::is_true(control.get("current-selected"));
        let text = match control.name() {
            "checkbox" | "radio" => format!(
                "{} {}",
                if is_chosen { "☒" } else { "☐" },
                control.get("label").unwrap_or_default()
            ),
            _ => match ["current-value", "value", "label"]
                .into_iter()
                .find_map(|it| control.get(it))
            {
                Some(value) => value.into(),
                None if control.name() == "listbox" => return self.parts.unread(UnreadKind::Form),
                None => String::new(),
            },
        };
        let is_inline = place.ancestors().any(|it| it.name() == "p");
        self.edits
            .push((place.range(), if is_inline { xml::escape(&text) } else { paragraph(&text) }));
    }

    fn content_of(&mut self, object: Xml) -> Option<String> {
        let folder = object.get("href")?.trim_start_matches("./").trim_end_matches('/');
        self.package.xml(&format!("{folder}/{CONTENT}")).ok()?
    }

    fn is_equation(&mut self, object: Xml) -> bool {
        object.child("math").is_some()
            || self.content_of(object).is_some_and(|it| {
                xml::parse(&it).is_ok_and(|it| it.root_element().name() == "math")
            })
    }

    /// A picture, a file of another program, or a sheet or a chart, which both keep a table.
    fn object(&mut self, object: Xml<'a>) {
        let name = object.get("href").unwrap_or_default().trim_start_matches("./");
        let bytes = self.package.part(name).ok().flatten();
        let blocks = match self.content_of(object).and_then(|content| tables(&content)) {
            Some(blocks) => blocks,
            None if object.name() == "image" => self.parts.picture(bytes.as_deref(), None),
            None => self.parts.embedded(name, &bytes.unwrap_or_default()),
        };
        self.more.extend(blocks);
    }
}

fn paragraph(text: &str) -> String {
    format!(r#"<p xmlns="{TEXT}">{}</p>"#, xml::escape(text))
}

fn tables(content: &str) -> Option<Vec<Block>> {
    let content = xml::parse(content).ok()?;
    let cells = |cell: Xml| {
        let text = cell.all("p").map(xml::text).collect::<Vec<_>>().join(" ");
        let repeats =
            cell.get("number-columns-repeated").and_then(|it| it.parse().ok()).unwrap_or(1);
        vec![
            Cell::Content(blocks::paragraph(&text, BlockKind::Paragraph, None));
            blocks::WIDEST_SPAN.min(repeats)
        ]
    };
    let rows = content.descendants().filter(|it| it.name() == "table-row");
    let rows = rows.map(|row| row.children().filter(Xml::is_element).flat_map(cells).collect());
    Some(blocks::sheet(rows.collect())).filter(|it| !it.is_empty())
}
