//! HTML, as a browser shows it. Nothing that a page links to is fetched.

mod controls;
mod dom;
mod style;

use std::mem::{replace, take};

use anydoc::model::MarkerKind;
use mail_parser::decoders::base64::base64_decode;
use proviso_documents::{Aside, Block, BlockKind, Extract, Format, HiddenKind, Merge, UnreadKind};
use simplecss::StyleSheet;

use self::dom::Node;
pub use self::style::points;
use self::style::{Declared, Style};
use super::Reading;
use super::blocks::{self, Cell, Inline, Label, WIDEST_SPAN};
use super::look::{Colour, Look};
use super::parts::{Parts, Size};

/// Not part of the page's content. Every other element is read, or named as unread.
const MACHINERY: &[&str] =
    &["head", "title", "script", "style", "template", "noscript", "nav", "button", "rt", "xml"];
const BLOCKS: &str = "p div section article main header footer aside address center blockquote figure \
    figcaption caption dl dt dd li hr form fieldset legend details summary";

/// The files that were saved with a page, by the address that it gives for them.
pub type Saved<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

pub fn extract(html: &str, reading: &Reading) -> Extract {
    let mut parts = Parts::new(reading);
    let blocks = read(html, &mut |_| None, &mut parts);
    parts.finish(Format::Html, blocks)
}

pub fn read(html: &str, saved: Saved, parts: &mut Parts) -> Vec<Block> {
    let root = Node::parse(html);
    let is_sheet =
        |link: &Node| link.attribute("rel").is_some_and(|it| it.eq_ignore_ascii_case("stylesheet"));
    let linked: Vec<_> = root
        .all("link")
        .into_iter()
        .filter(is_sheet)
        .map(|it| saved(&it.attribute("href")?))
        .collect();
    let behind = linked.iter().all(Option::is_some).then_some(Colour::WHITE);
    let linked = linked.iter().flatten().map(|it| String::from_utf8_lossy(it).into_owned());
    let own = root
        .all("style")
        .into_iter()
        .filter(|it| it.attribute("media").as_deref() != Some("print"));
    let sources: Vec<String> =
        linked.chain(own.map(|it| it.text())).map(|it| style::sheet_source(&it)).collect();
    let mut sheet = StyleSheet::new();
    sources.iter().for_each(|source| sheet.parse_more(source));

    for link in root.all("a") {
        parts.link(&link.attribute("href").unwrap_or_default(), Some(link.text()));
    }
    let mut page = Page { sheet, saved, parts, flow: Flow::default(), depth: 0 };
    page.contents(&root, Style::new(behind))
}

/// What one opening tag does to the text after it.
pub fn look_after(tag: &str) -> Look {
    let element = Node::parse(&format!("<body>{tag}"))
        .all("body")
        .first()
        .and_then(|it| it.elements().next());
    let style = |it: Node| {
        Style::new(Some(Colour::WHITE)).of(&it, &Declared::new(&it, &StyleSheet::new())).look()
    };
    element.map(style).unwrap_or_default()
}

/// The picture at `address`, if the page holds it. One that calls itself a logo is taken for one.
pub fn picture(
    address: &str,
    label: &str,
    size: Option<Size>,
    saved: Saved,
    parts: &mut Parts,
) -> Vec<Block> {
    let bytes = match address.strip_prefix("data:") {
        Some(data) => {
            data.split_once(";base64,").and_then(|(_, data)| base64_decode(data.as_bytes()))
        }
        None => saved(address),
    };
    let names = format!("{address} {label}").to_ascii_lowercase();
    if bytes.is_none() && ["logo", "icon", "spacer", "badge"].iter().any(|it| names.contains(it)) {
        return Vec::new();
    }
    parts.picture(bytes.as_deref(), size)
}

#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    text: Inline,
    /// Pictures, which follow the paragraph that they stand in.
    attached: Vec<Block>,
}

impl Flow {
    fn end_paragraph(&mut self, kind: BlockKind) {
        self.blocks.extend(blocks::paragraph(&self.text.take(), kind, None));
        self.blocks.append(&mut self.attached);
    }

    fn add(&mut self, blocks: Vec<Block>) {
        self.end_paragraph(BlockKind::Paragraph);
        self.blocks.extend(blocks);
    }
}

struct Page<'a, 's, 'r> {
    sheet: StyleSheet<'a>,
    saved: Saved<'s>,
    parts: &'a mut Parts<'r>,
    flow: Flow,
    /// How many lists are open.
    depth: u8,
}

impl Page<'_, '_, '_> {
    /// As blocks of their own, apart from the paragraph that is open.
    fn contents(&mut self, node: &Node, style: Style) -> Vec<Block> {
        let outer = take(&mut self.flow);
        self.children(node, style);
        self.flow.end_paragraph(BlockKind::Paragraph);
        replace(&mut self.flow, outer).blocks
    }

    fn children(&mut self, node: &Node, style: Style) {
        node.children().for_each(|child| self.node(&child, style));
    }

    /// `None` for an element that is not shown.
    fn enter(&mut self, node: &Node, outer: Style) -> Option<(Declared, Style)> {
        if MACHINERY.contains(&node.name()) {
            return None;
        }
        let own = Declared::new(node, &self.sheet);
        let style = outer.of(node, &own);
        if style.is_concealed() {
            self.parts.hide(HiddenKind::Concealed, &node.text());
            return None;
        }
        Some((own, style))
    }

    fn write(&mut self, text: &str, style: Style) {
        for (n, line) in text.split('\n').enumerate() {
            if n > 0 && style.keeps_lines {
                self.flow.text.push("\n");
            }
            let gap = if n > 0 { " " } else { "" };
            self.parts.write(&mut self.flow.text, &format!("{gap}{line}"), style.look());
        }
    }

    fn node(&mut self, node: &Node, outer: Style) {
        if node.name().is_empty() {
            return self.write(&node.text(), outer);
        }
        let Some((own, mut style)) = self.enter(node, outer) else { return };
        // Word marks its headers and comments when it saves a web page.
        let margin =
            [("header", Aside::Header), ("footer", Aside::Footer), ("comment", Aside::Comment)];
        if let Some((_, aside)) = margin.iter().find(|(name, _)| *name == own.get("mso-element")) {
            let text = blocks::joined(&self.contents(node, style));
            return self.parts.margin(*aside, &text);
        }
        self.parts.tracked_changes |= matches!(node.name(), "ins" | "del");
        let blocks = match node.name() {
            "del" => return,
            "br" => return self.flow.text.push("\n"),
            "input" | "select" => return self.write(&controls::value(node), style),
            "math" => return self.write(&controls::equation(node), style),
            "iframe" | "frame" | "object" | "embed" | "canvas" | "video" => {
                return self.parts.unread(UnreadKind::Object);
            }
            "img" => {
                let [width, height] = ["width", "height"].map(|side| own.points(side));
                let size = width.map(|width| Size { width, height: height.unwrap_or(width / 2.0) });
                let [address, label] =
                    ["src", "alt"].map(|it| node.attribute(it).unwrap_or_default());
                let blocks = picture(&address, &label, size, self.saved, self.parts);
                return self.flow.attached.extend(blocks);
            }
            "svg" => node.all("text").iter().flat_map(|it| self.contents(it, style)).collect(),
            "pre" => {
                style.keeps_lines = true;
                let outer = take(&mut self.flow.text);
                self.children(node, style);
                Extract::from_text(&replace(&mut self.flow.text, outer).take()).blocks
            }
            "ol" | "ul" => self.list(node, &own, style),
            "table" => self.table(node, style),
            name @ ("h1" | "h2" | "h3" | "h4" | "h5" | "h6") => {
                return self.block(
                    node,
                    style,
                    BlockKind::Heading { level: name.as_bytes()[1] - b'0' },
                );
            }
            name if own.get("display") == "block"
                || BLOCKS.split(' ').any(|it| it == name)
                    && !own.get("display").starts_with("inline") =>
            {
                return self.block(node, style, BlockKind::Paragraph);
            }
            _ => return self.children(node, style),
        };
        self.flow.add(blocks);
    }

    fn block(&mut self, node: &Node, style: Style, kind: BlockKind) {
        self.flow.end_paragraph(BlockKind::Paragraph);
        self.children(node, style);
        self.flow.end_paragraph(kind);
    }

    fn list(&mut self, list: &Node, own: &Declared, style: Style) -> Vec<Block> {
        let (kind, shown) =
            (list.attribute("type"), [own.get("list-style"), own.get("list-style-type")].concat());
        let is = |code: &str, names: &[&str]| {
            kind.as_deref() == Some(code) || names.iter().any(|it| shown.contains(it))
        };
        let marker = [
            (is("a", &["lower-alpha", "lower-latin"]), MarkerKind::LowerAlpha),
            (is("A", &["upper-alpha", "upper-latin"]), MarkerKind::UpperAlpha),
            (is("i", &["lower-roman"]), MarkerKind::LowerRoman),
            (is("I", &["upper-roman"]), MarkerKind::UpperRoman),
            (list.name() == "ol", MarkerKind::Decimal),
        ];
        let marker = marker.into_iter().find_map(|(applies, marker)| applies.then_some(marker));
        // A style sheet that takes the numbers away nearly always draws its own.
        let unmarked =
            shown.contains("none") && list.attribute("style").is_some_and(|it| it.contains("none"));

        let (outer, level) = (take(&mut self.flow), self.depth);
        self.depth = level.saturating_add(1);
        let mut count = list.number("start").unwrap_or(1);
        for child in list.children() {
            if child.name() != "li" {
                self.node(&child, style);
                continue;
            }
            let Some((_, style)) = self.enter(&child, style) else { continue };
            count = child.number("value").unwrap_or(count);
            let mut item = self.contents(&child, style);
            // A style sheet hides the list's own numbers where the items have theirs typed.
            let typed = item
                .first()
                .and_then(|it| it.text.split(' ').next())
                .is_some_and(blocks::is_only_label);
            if !(unmarked || typed && item[0].kind == BlockKind::Paragraph) {
                let text = marker.map_or_else(|| "•".into(), |marker| marker.label(count as u64));
                blocks::put_label(&mut item, Label { text, level });
            }
            self.flow.add(item);
            count = count.saturating_add(1);
        }
        self.depth = level;
        self.flow.end_paragraph(BlockKind::Paragraph);
        replace(&mut self.flow, outer).blocks
    }

    /// The elements in `node` that are shown.
    fn shown(&mut self, node: &Node, style: Style) -> Vec<(Node, Style)> {
        node.elements()
            .filter_map(|it| self.enter(&it, style).map(|(_, style)| (it, style)))
            .collect()
    }

    fn table(&mut self, table: &Node, style: Style) -> Vec<Block> {
        let depth = take(&mut self.depth);
        let (mut blocks, mut rows) = (Vec::new(), Vec::new());
        // For each column, how many more rows the cell above covers.
        let mut covered: Vec<usize> = Vec::new();
        for (section, style) in self.shown(table, style) {
            if section.name() == "caption" {
                blocks.extend(self.contents(&section, style));
                continue;
            }
            for (row, style) in self.shown(&section, style) {
                rows.push(self.row(&row, style, &mut covered));
            }
        }
        self.depth = depth;
        blocks.extend(blocks::table(rows));
        blocks
    }

    fn row(&mut self, row: &Node, style: Style, covered: &mut Vec<usize>) -> Vec<Cell> {
        let (mut cells, mut own) = (Vec::new(), self.shown(row, style).into_iter());
        loop {
            if let Some(left @ 1..) = covered.get_mut(cells.len()) {
                *left -= 1;
                cells.push(Cell::Merged(Merge::Above));
                continue;
            }
            let Some((cell, style)) = own.next() else { return cells };
            let columns = cells.len()
                ..cells.len() + cell.number("colspan").unwrap_or(1).clamp(1, WIDEST_SPAN);
            cells.push(Cell::Content(self.contents(&cell, style)));
            cells.resize(columns.end, Cell::Merged(Merge::Left));
            covered.resize(covered.len().max(columns.end), 0);
            covered[columns].fill(cell.number("rowspan").unwrap_or(1).saturating_sub(1));
        }
    }
}
