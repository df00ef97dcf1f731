//! Sets Markdown as a Word document.

use std::io::{self, Cursor};
use std::mem::take;

use docx_rs::{
    BreakType, Docx, LineSpacing, Paragraph, Run, RunFonts, Style, StyleType, Table, TableCell,
    TableRow,
};
use pulldown_cmark::{Event, Tag, TagEnd};

use super::markdown;

/// In twentieths of a point.
const INDENT: i32 = 420;

#[derive(Default)]
struct Setter {
    docx: Docx,
    runs: Vec<Run>,
    heading: Option<usize>,
    bold: u32,
    italic: u32,
    struck: u32,
    quotes: usize,
    /// For each open list, its next number, if it has numbers.
    lists: Vec<Option<u64>>,
    cells: Vec<TableCell>,
    rows: Vec<TableRow>,
}

pub(super) fn from_markdown(text: &str) -> io::Result<Vec<u8>> {
    let fonts = RunFonts::new().ascii("Calibri").hi_ansi("Calibri").east_asia("DengXian");
    let mut docx = Docx::new().default_fonts(fonts).default_size(22);
    for (level, size) in [(1, 32), (2, 26), (3, 22)] {
        let style = Style::new(format!("Heading{level}"), StyleType::Paragraph)
            .name(format!("heading {level}"));
        docx = docx.add_style(style.bold().size(size).outline_lvl(level - 1));
    }
    let mut setter = Setter { docx, ..Setter::default() };
    markdown::parse(text).for_each(|event| setter.set(event));
    let mut bytes = Cursor::new(Vec::new());
    setter.docx.build().pack(&mut bytes).map_err(io::Error::other)?;
    Ok(bytes.into_inner())
}

impl Setter {
    fn set(&mut self, event: Event) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.write(&text)
            }
            Event::SoftBreak | Event::HardBreak => self.write("\n"),
            Event::Start(tag) => self.open(tag),
            Event::End(tag) => self.close(tag),
            _ => {}
        }
    }

    fn open(&mut self, tag: Tag) {
        match tag {
            Tag::Heading { level, .. } => self.heading = Some((level as usize).min(3)),
            Tag::Strong | Tag::TableHead => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::Strikethrough => self.struck += 1,
            Tag::BlockQuote(_) => {
                self.end_paragraph();
                self.quotes += 1;
            }
            Tag::List(first) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Tag::Item => {
                let number = self
                    .lists
                    .last_mut()
                    .and_then(Option::as_mut)
                    .map(|next| std::mem::replace(next, *next + 1));
                self.write(&number.map_or("• ".to_owned(), |number| format!("{number}. ")));
            }
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::Strikethrough => self.struck -= 1,
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::TableCell => {
                let paragraph = self.paragraph();
                self.cells.push(TableCell::new().add_paragraph(paragraph));
            }
            TagEnd::TableHead | TagEnd::TableRow => {
                self.bold -= u32::from(tag == TagEnd::TableHead);
                self.rows.push(TableRow::new(take(&mut self.cells)));
            }
            TagEnd::Table => {
                self.docx = take(&mut self.docx).add_table(Table::new(take(&mut self.rows)))
            }
            TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::Item | TagEnd::CodeBlock => {
                self.end_paragraph()
            }
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        let mut run = Run::new();
        for (nth, line) in text.split('\n').enumerate() {
            run = if nth > 0 { run.add_break(BreakType::TextWrapping) } else { run }.add_text(line);
        }
        run = if self.bold > 0 { run.bold() } else { run };
        run = if self.italic > 0 { run.italic() } else { run };
        self.runs.push(if self.struck > 0 { run.strike() } else { run });
    }

    fn paragraph(&mut self) -> Paragraph {
        self.runs.drain(..).fold(Paragraph::new().style("Normal"), Paragraph::add_run)
    }

    fn end_paragraph(&mut self) {
        let heading = self.heading.take();
        if self.runs.is_empty() {
            return;
        }
        let indent = (self.quotes + self.lists.len()) as i32 * INDENT;
        let spacing = LineSpacing::new().before(if heading.is_some() { 280 } else { 0 }).after(120);
        let mut paragraph =
            self.paragraph().indent(Some(indent), None, None, None).line_spacing(spacing);
        if let Some(level) = heading {
            paragraph = paragraph.style(&format!("Heading{level}")).keep_next(true);
        }
        self.docx = take(&mut self.docx).add_paragraph(paragraph);
    }
}
