//! HTML, as a browser shows it. Nothing that a page links to is fetched.

use anydoc::model::MarkerKind;
use html2text::{Comment, Element, Handle};

use super::blocks::{self, Cell, Inline, Label, WIDEST_SPAN};
use super::symbols;
use crate::{Block, BlockKind, Extract, Format};

const UNSEEN: &[&str] =
    &["head", "script", "style", "template", "noscript", "svg", "nav", "button", "iframe", "rt"];
const BLOCKS: &[&str] = &[
    "p",
    "div",
    "section",
    "article",
    "main",
    "header",
    "footer",
    "aside",
    "address",
    "center",
    "blockquote",
    "figure",
    "figcaption",
    "caption",
    "dl",
    "dt",
    "dd",
    "li",
    "hr",
    "form",
    "fieldset",
    "details",
    "summary",
];

pub fn extract(html: &str) -> Extract {
    // Only the parse is used: html2text's own rendering draws tables for a terminal.
    let parsed = html2text::config::plain().parse_html(html.as_bytes());
    let root = parsed.unwrap_or_default().document;
    Extract {
        tracked_changes: has_revisions(&root),
        ..Extract::of(Format::Html, contents(&root, 0))
    }
}

fn has_revisions(node: &Handle) -> bool {
    matches!(name(node), "ins" | "del") || node.children.borrow().iter().any(has_revisions)
}

fn contents(node: &Handle, depth: u8) -> Vec<Block> {
    let mut flow = Flow { depth, ..Flow::default() };
    flow.children(node, false);
    flow.end_paragraph(BlockKind::Paragraph);
    flow.blocks
}

#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    text: Inline,
    /// How many lists are open.
    depth: u8,
}

impl Flow {
    fn end_paragraph(&mut self, kind: BlockKind) {
        self.blocks.extend(blocks::paragraph(&self.text.take(), kind, None));
    }

    fn add(&mut self, blocks: Vec<Block>) {
        self.end_paragraph(BlockKind::Paragraph);
        self.blocks.extend(blocks);
    }

    fn children(&mut self, node: &Handle, struck: bool) {
        children(node).for_each(|child| self.node(&child, struck));
    }

    fn node(&mut self, node: &Handle, struck: bool) {
        let (name, style) = (name(node), style(node));
        let struck = struck || style.contains("line-through");
        match name {
            "" => self.text.push_styled(&raw_text(node).replace('\n', " "), struck),
            "del" => {}
            "s" | "strike" => self.children(node, true),
            "sup" => self.text.push_styled(&symbols::raised(&raw_text(node)), struck),
            "br" => self.text.push("\n"),
            "input" => self.text.push(&input(node)),
            "pre" => self.add(Extract::from_text(&raw_text(node)).blocks),
            "ol" | "ul" => self.add(list(node, name == "ol", self.depth)),
            "table" => self.add(table(node)),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => {
                self.end_paragraph(BlockKind::Paragraph);
                self.children(node, struck);
                self.end_paragraph(BlockKind::Heading { level: name.as_bytes()[1] - b'0' });
            }
            name if BLOCKS.contains(&name) && !style.contains("display:inline") => {
                self.end_paragraph(BlockKind::Paragraph);
                self.children(node, struck);
                self.end_paragraph(BlockKind::Paragraph);
            }
            _ => self.children(node, struck),
        }
    }
}

/// Empty for what is not an element.
fn name(node: &Handle) -> &str {
    if let Element { name, .. } = &node.data { &name.local } else { "" }
}

fn attribute(node: &Handle, name: &str) -> Option<String> {
    let Element { attrs, .. } = &node.data else { return None };
    attrs.borrow().iter().find(|it| &*it.name.local == name).map(|it| it.value.to_string())
}

fn style(node: &Handle) -> String {
    attribute(node, "style").unwrap_or_default().to_ascii_lowercase().replace(' ', "")
}

/// Those that a browser shows.
fn children(node: &Handle) -> impl Iterator<Item = Handle> {
    node.children.borrow().clone().into_iter().filter(|child| {
        let hidden = attribute(child, "hidden").is_some() || style(child).contains("display:none");
        let is_text =
            !name(node).is_empty() && !matches!(child.data, Comment { .. } | Element { .. });
        is_text || !hidden && !name(child).is_empty() && !UNSEEN.contains(&name(child))
    })
}

fn raw_text(node: &Handle) -> String {
    match name(node) {
        // A text node gives up its text only as HTML, in which four characters are escaped.
        "" => {
            let mut html = Vec::new();
            let _ = node.serialize(&mut html);
            let text = String::from_utf8_lossy(&html).replace("&nbsp;", " ");
            text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
        }
        "br" => "\n".into(),
        _ => children(node).map(|child| raw_text(&child)).collect(),
    }
}

fn number(node: &Handle, name: &str) -> Option<usize> {
    attribute(node, name)?.trim().parse().ok()
}

fn input(node: &Handle) -> String {
    match attribute(node, "type").as_deref() {
        Some("checkbox" | "radio") => {
            if attribute(node, "checked").is_some() { "☒ " } else { "☐ " }.into()
        }
        Some("hidden" | "password" | "submit" | "button") => String::new(),
        _ => attribute(node, "value").unwrap_or_default(),
    }
}

fn list(list: &Handle, ordered: bool, depth: u8) -> Vec<Block> {
    let (style, kind) = (style(list), attribute(list, "type"));
    let is = |code: &str, names: &[&str]| {
        kind.as_deref() == Some(code) || names.iter().any(|it| style.contains(it))
    };
    let marker = [
        (is("a", &["lower-alpha", "lower-latin"]), MarkerKind::LowerAlpha),
        (is("A", &["upper-alpha", "upper-latin"]), MarkerKind::UpperAlpha),
        (is("i", &["lower-roman"]), MarkerKind::LowerRoman),
        (is("I", &["upper-roman"]), MarkerKind::UpperRoman),
        (ordered, MarkerKind::Decimal),
    ];
    let marker = marker.into_iter().find_map(|(applies, marker)| applies.then_some(marker));
    let unmarked = style.contains("list-style:none") || style.contains("list-style-type:none");

    let mut flow = Flow { depth: depth.saturating_add(1), ..Flow::default() };
    let mut count = number(list, "start").unwrap_or(1);
    for child in children(list) {
        if name(&child) != "li" {
            flow.node(&child, false);
            continue;
        }
        count = number(&child, "value").unwrap_or(count);
        let mut item = contents(&child, flow.depth);
        // A style sheet hides the list's own numbers where the items have theirs typed.
        let typed = item
            .first()
            .and_then(|it| it.text.split(' ').next())
            .is_some_and(blocks::is_only_label);
        if !(unmarked || typed && item[0].kind == BlockKind::Paragraph) {
            let text = marker.map_or_else(|| "•".into(), |marker| marker.label(count as u64));
            blocks::put_label(&mut item, Label { text, level: depth });
        }
        flow.add(item);
        count = count.saturating_add(1);
    }
    flow.add(Vec::new());
    flow.blocks
}

fn table(table: &Handle) -> Vec<Block> {
    let (captions, sections): (Vec<_>, Vec<_>) =
        children(table).partition(|it| name(it) == "caption");
    let mut rows = Vec::new();
    // For each column, how many more rows the cell above covers.
    let mut covered: Vec<usize> = Vec::new();
    for row in sections.iter().flat_map(children).filter(|it| name(it) == "tr") {
        let mut cells = Vec::new();
        let mut own = children(&row).filter(|it| matches!(name(it), "td" | "th"));
        loop {
            if let Some(left @ 1..) = covered.get_mut(cells.len()) {
                *left -= 1;
                cells.push(Cell::AsAbove);
                continue;
            }
            let Some(cell) = own.next() else { break };
            let columns = cells.len()
                ..cells.len() + number(&cell, "colspan").unwrap_or(1).clamp(1, WIDEST_SPAN);
            cells.push(Cell::Content(contents(&cell, 0)));
            cells.resize(columns.end, Cell::BLANK);
            covered.resize(covered.len().max(columns.end), 0);
            covered[columns].fill(number(&cell, "rowspan").unwrap_or(1).saturating_sub(1));
        }
        rows.push(cells);
    }
    captions
        .into_iter()
        .flat_map(|caption| contents(&caption, 0))
        .chain(blocks::table(rows))
        .collect()
}
