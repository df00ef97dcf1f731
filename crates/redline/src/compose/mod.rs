//! Writes a new Word document, such as a memo, a paragraph or a table at a time.

mod paragraph;
mod styles;

use proviso_formats::ReadFault;

pub use self::paragraph::{Emphasis, Paragraph};
pub use self::styles::Style;
use self::styles::{INDENT, MARGIN, RULE, TEXT_WIDTH, WASH};
use crate::write::new_file::NewFile;

/// In bytes. A longer row may break across pages, as Word would cut off one that fills a page.
const LONGEST_UNBROKEN: usize = 900;
/// In twentieths of a point.
const NUMBER_WIDTH: usize = 567;
const HEADINGS: List = List(1);
const PAGE_NUMBER: &str = r#"<w:fldSimple w:instr="PAGE"><w:r><w:t>1</w:t></w:r></w:fldSimple>"#;

pub type Cell = Vec<Paragraph>;

/// A list that counts on its own.
#[derive(Debug, Clone, Copy)]
pub struct List(usize);

pub struct Composer {
    body: String,
    footer: String,
    is_chinese: bool,
    /// The levels of each list.
    lists: Vec<String>,
}

impl Composer {
    /// Each page's foot has the title and the page's number.
    pub fn new(title: &str, is_chinese: bool) -> Composer {
        let foot = Paragraph::new(Style::Footer, &format!("{title}  |  "));
        let headings = [(0, "%1"), (1, "%1.%2")]
            .map(|(depth, text)| level(depth, 1, "decimal", text, [NUMBER_WIDTH; 2]));
        Composer {
            body: String::new(),
            footer: foot.xml(PAGE_NUMBER),
            is_chinese,
            lists: vec![headings.concat()],
        }
    }

    pub fn add(&mut self, paragraph: Paragraph) {
        self.body += &paragraph.xml("");
    }

    pub fn text(&mut self, style: Style, text: &str) {
        self.add(Paragraph::new(style, text));
    }

    pub fn section(&mut self, heading: &str) {
        self.add(Paragraph::new(Style::Heading1, heading).numbered(HEADINGS, 0));
    }

    pub fn subsection(&mut self, heading: &str) {
        self.add(Paragraph::new(Style::Heading2, heading).numbered(HEADINGS, 1));
    }

    /// A list inside `depth` others. It has bullets unless it has a `first` number.
    pub fn list(&mut self, depth: usize, first: Option<u64>) -> List {
        let (format, text) = if first.is_some() { ("decimal", "%1.") } else { ("bullet", "•") };
        self.lists.push(level(0, first.unwrap_or(1), format, text, [INDENT * (depth + 1), INDENT]));
        List(self.lists.len())
    }

    /// Each column has its heading, and its share of the page's width.
    pub fn table(&mut self, columns: Vec<(Cell, usize)>, rows: Vec<Vec<Cell>>) {
        let (headings, shares): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let whole: usize = shares.iter().sum();
        let widths: Vec<_> = shares.iter().map(|share| TEXT_WIDTH * share / whole).collect();
        let row = |cells: &[Cell], properties: &str, shading: &str| {
            let cell = |(paragraphs, width): (&Cell, &usize)| {
                // A cell must hold a paragraph.
                let content = paragraphs.iter().map(|it| it.xml("")).reduce(|a, b| a + &b);
                let content =
                    content.unwrap_or_else(|| Paragraph::new(Style::TableText, "").xml(""));
                format!(
                    r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shading}</w:tcPr>{content}</w:tc>"#
                )
            };
            let cells: String = cells.iter().zip(&widths).map(cell).collect();
            format!("<w:tr><w:trPr>{properties}</w:trPr>{cells}</w:tr>")
        };
        let head = row(
            &headings,
            "<w:tblHeader/>",
            &format!(r#"<w:shd w:val="clear" w:color="auto" w:fill="{WASH}"/>"#),
        );
        let rows = rows.iter().map(|cells| {
            let length: usize = cells.iter().flatten().map(Paragraph::length).sum();
            row(cells, if length <= LONGEST_UNBROKEN { "<w:cantSplit/>" } else { "" }, "")
        });
        let rules = ["top", "bottom", "insideH"]
            .map(|side| format!(r#"<w:{side} w:val="single" w:sz="4" w:color="{RULE}"/>"#))
            .concat();
        let margins = [("top", 40), ("left", 100), ("bottom", 40), ("right", 100)];
        let margins = margins
            .map(|(side, width)| format!(r#"<w:{side} w:w="{width}" w:type="dxa"/>"#))
            .concat();
        let grid: String =
            widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)).collect();
        // Word joins two tables that have nothing between them.
        if self.body.ends_with("</w:tbl>") {
            self.body += "<w:p/>";
        }
        self.body += &format!(
            r#"<w:tbl><w:tblPr><w:tblW w:w="{TEXT_WIDTH}" w:type="dxa"/><w:tblBorders>{rules}</w:tblBorders><w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{head}{}</w:tbl>"#,
            String::from_iter(rows)
        );
    }

    pub fn docx(self) -> Result<Vec<u8>, ReadFault> {
        let Composer { mut body, footer, is_chinese, lists } = self;
        if !body.ends_with("</w:p>") {
            body += "<w:p/>";
        }
        let definitions = (1..).zip(&lists).map(|(id, levels)| {
            format!(r#"<w:abstractNum w:abstractNumId="{id}">{levels}</w:abstractNum>"#)
        });
        let uses = (1..=lists.len())
            .map(|id| format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>"#));
        let (styles, numbering) = (styles::all(is_chinese), definitions.chain(uses).collect());
        NewFile { body, styles, numbering, footer, margin: MARGIN, ..NewFile::default() }.docx()
    }
}

fn level(
    depth: usize,
    first: u64,
    format: &str,
    text: &str,
    [left, hanging]: [usize; 2],
) -> String {
    format!(
        r#"<w:lvl w:ilvl="{depth}"><w:start w:val="{first}"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{text}"/><w:lvlJc w:val="left"/><w:pPr><w:ind w:left="{left}" w:hanging="{hanging}"/></w:pPr></w:lvl>"#
    )
}
