//! Writes a Word document, a paragraph or a table at a time.

mod markdown;
mod styles;

use std::io::{self, Cursor};
use std::mem::take;

use docx_rs::{
    AbstractNumbering, BreakType, Docx, Footer, HeightRule, IndentLevel, Numbering, NumberingId,
    PageNum, Paragraph, Run, Shading, Table, TableBorder, TableBorderPosition, TableBorders,
    TableCell, TableCellMargins, TableLayoutType, TableRow, WidthType,
};

pub(crate) use styles::Style;

use proviso_view::catalogue::Language;
use proviso_view::markdown::printable;

/// docx-rs cannot mark a row to repeat on each page. Heading rows are given this height, which
/// changes nothing, and the mark is put after it.
const HEADING_ROW: &str = r#"<w:trHeight w:val="1" w:hRule="atLeast" />"#;
/// In bytes. A longer row may break across pages, as Word would cut off one that fills a page.
const LONGEST_UNBROKEN: usize = 900;

pub(crate) type Cell = Vec<Paragraph>;

pub(crate) struct Word {
    docx: Docx,
    headings: usize,
}

impl Word {
    /// Each page's foot has the title and the page's number.
    pub fn new(title: &str, language: Language) -> Word {
        let foot = paragraph(Style::Footer, &format!("{title}  |  ")).add_page_num(PageNum::new());
        let docx = styles::blank_document(language).footer(Footer::new().add_paragraph(foot));
        let now = chrono::Utc::now().format("%Y-%m-%dT%H:%M:%SZ").to_string();
        let mut word = Word { docx: docx.created_at(&now).updated_at(&now), headings: 0 };
        word.headings = word.numbering(styles::heading_numbers);
        word
    }

    pub fn add(&mut self, paragraph: Paragraph) {
        self.docx = take(&mut self.docx).add_paragraph(paragraph);
    }

    pub fn text(&mut self, style: Style, text: &str) {
        self.add(paragraph(style, text));
    }

    pub fn section(&mut self, heading: &str) {
        self.add(numbered(paragraph(Style::Heading1, heading), self.headings, 0));
    }

    pub fn subsection(&mut self, heading: &str) {
        self.add(numbered(paragraph(Style::Heading2, heading), self.headings, 1));
    }

    /// Each column has its heading, and its share of the page's width.
    pub fn table(&mut self, columns: Vec<(Cell, usize)>, rows: Vec<Vec<Cell>>) {
        let (headings, shares): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let whole: usize = shares.iter().sum();
        let widths: Vec<_> =
            shares.iter().map(|share| styles::TEXT_WIDTH * share / whole).collect();
        let row = |cells: Vec<Cell>, empty: TableCell| {
            let cells = cells.into_iter().zip(&widths).map(|(paragraphs, &width)| {
                let cell = empty.clone().width(width, WidthType::Dxa);
                paragraphs.into_iter().fold(cell, TableCell::add_paragraph)
            });
            TableRow::new(cells.collect())
        };
        let head = row(headings, TableCell::new().shading(Shading::new().fill(styles::WASH)));
        let head = head.row_height(1.0).height_rule(HeightRule::AtLeast);
        let body = rows.into_iter().map(|cells| {
            let length: usize = cells.iter().flatten().map(|it| it.raw_text().len()).sum();
            let row = row(cells, TableCell::new());
            if length <= LONGEST_UNBROKEN { row.cant_split() } else { row }
        });
        let rules =
            [TableBorderPosition::Top, TableBorderPosition::InsideH, TableBorderPosition::Bottom]
                .map(|side| TableBorder::new(side).size(4).color(styles::RULE));
        let table = Table::new([head].into_iter().chain(body).collect())
            .set_borders(rules.into_iter().fold(TableBorders::with_empty(), TableBorders::set))
            .margins(TableCellMargins::new().margin(40, 100, 40, 100))
            .width(styles::TEXT_WIDTH, WidthType::Dxa)
            .layout(TableLayoutType::Fixed)
            .set_grid(widths);
        self.docx = take(&mut self.docx).add_table(table);
    }

    pub fn bytes(self) -> io::Result<Vec<u8>> {
        let mut parts = self.docx.build();
        let repeating = format!("{HEADING_ROW}<w:tblHeader />");
        parts.document =
            String::from_utf8_lossy(&parts.document).replace(HEADING_ROW, &repeating).into();
        let mut bytes = Cursor::new(Vec::new());
        parts.pack(&mut bytes).map_err(io::Error::other)?;
        Ok(bytes.into_inner())
    }

    /// Adds a numbering that counts on its own, and gives its id.
    fn numbering(&mut self, with_id: impl FnOnce(usize) -> AbstractNumbering) -> usize {
        // docx-rs keeps the first for itself.
        let id = self.docx.numberings.numberings.len() + 2;
        let docx = take(&mut self.docx).add_abstract_numbering(with_id(id));
        self.docx = docx.add_numbering(Numbering::new(id, id));
        id
    }
}

/// The text is shown as it is: nothing in it is read as markup.
pub(crate) fn paragraph(style: Style, text: &str) -> Paragraph {
    Paragraph::new().style(&style.id()).add_run(run(text))
}

/// `label` is in bold, and has its own colon or tab.
pub(crate) fn labelled(style: Style, label: &str, text: &str) -> Paragraph {
    stressed(style, ["", label, text])
}

/// The middle part is in bold.
pub(crate) fn stressed(style: Style, [before, bold, after]: [&str; 3]) -> Paragraph {
    paragraph(style, before).add_run(run(bold).bold()).add_run(run(after))
}

fn run(text: &str) -> Run {
    printable(text).split_inclusive(['\n', '\t']).fold(Run::new(), |run, piece| {
        match (piece.strip_suffix('\n'), piece.strip_suffix('\t')) {
            (Some(line), _) => run.add_text(line).add_break(BreakType::TextWrapping),
            (_, Some(field)) => run.add_text(field).add_tab(),
            _ => run.add_text(piece),
        }
    })
}

fn numbered(paragraph: Paragraph, numbering: usize, depth: usize) -> Paragraph {
    paragraph.numbering(NumberingId::new(numbering), IndentLevel::new(depth))
}
