//! Sets Markdown in a Word document. HTML, links and images stay text.

use std::mem::take;

use docx_rs::{Paragraph, Run};
use pulldown_cmark::{Event, Tag, TagEnd};

use super::styles::{INDENT, list_marks};
use super::{Cell, Style, Word, numbered, run};
use proviso_view::markdown::parse;

#[derive(Default)]
struct Setter {
    runs: Vec<Run>,
    heading: Option<Style>,
    bold: u32,
    italic: u32,
    struck: u32,
    quotes: usize,
    /// The numbering of each open list.
    lists: Vec<usize>,
    /// The next paragraph is an item's first, and takes its bullet or number.
    opens_item: bool,
    cells: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
}

impl Word {
    /// `headings` has a style for each level. Deeper ones get the third heading's.
    pub fn markdown(&mut self, text: &str, headings: &[Style]) {
        let mut setter = Setter::default();
        for event in parse(text) {
            match event {
                Event::Text(text)
                | Event::Code(text)
                | Event::Html(text)
                | Event::InlineHtml(text) => setter.write(&text),
                Event::SoftBreak | Event::HardBreak => setter.write("\n"),
                Event::Start(tag) => setter.open(tag, headings, self),
                Event::End(tag) => setter.close(tag, self),
                _ => {}
            }
        }
    }
}

impl Setter {
    fn open(&mut self, tag: Tag, headings: &[Style], word: &mut Word) {
        match tag {
            Tag::Heading { level, .. } => {
                self.heading = Some(*headings.get(level as usize - 1).unwrap_or(&Style::Heading3));
            }
            Tag::Strong => self.bold += 1,
            Tag::Emphasis => self.italic += 1,
            Tag::Strikethrough => self.struck += 1,
            Tag::BlockQuote(_) => {
                self.end_paragraph(word);
                self.quotes += 1;
            }
            Tag::List(first) => {
                self.end_paragraph(word);
                let depth = self.quotes + self.lists.len();
                self.lists.push(word.numbering(|id| list_marks(id, depth, first)));
            }
            Tag::Item => self.opens_item = true,
            Tag::Table(_) | Tag::CodeBlock(_) => self.end_paragraph(word),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, word: &mut Word) {
        match tag {
            TagEnd::Strong => self.bold -= 1,
            TagEnd::Emphasis => self.italic -= 1,
            TagEnd::Strikethrough => self.struck -= 1,
            TagEnd::BlockQuote(_) => self.quotes -= 1,
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::TableCell => {
                let style =
                    if self.rows.is_empty() { Style::TableHeading } else { Style::TableText };
                let paragraph = self.paragraph(style);
                self.cells.push(vec![paragraph]);
            }
            TagEnd::TableHead | TagEnd::TableRow => self.rows.push(take(&mut self.cells)),
            TagEnd::Table => {
                let mut rows = take(&mut self.rows).into_iter();
                let columns = rows.next().into_iter().flatten().map(|heading| (heading, 1));
                word.table(columns.collect(), rows.collect());
            }
            TagEnd::Paragraph
            | TagEnd::Heading(_)
            | TagEnd::Item
            | TagEnd::CodeBlock
            | TagEnd::HtmlBlock => self.end_paragraph(word),
            _ => {}
        }
    }

    fn write(&mut self, text: &str) {
        let mut run = run(text);
        run = if self.bold > 0 { run.bold() } else { run };
        run = if self.italic > 0 { run.italic() } else { run };
        self.runs.push(if self.struck > 0 { run.strike() } else { run });
    }

    fn paragraph(&mut self, style: Style) -> Paragraph {
        self.runs.drain(..).fold(Paragraph::new().style(&style.id()), Paragraph::add_run)
    }

    fn end_paragraph(&mut self, word: &mut Word) {
        let plain = if self.quotes > 0 { Style::Quote } else { Style::Body };
        let style = self.heading.take().unwrap_or(plain);
        if self.runs.is_empty() {
            return;
        }
        let paragraph = self.paragraph(style);
        let indent = (self.quotes + self.lists.len()) as i32 * INDENT;
        word.add(match (self.lists.last(), take(&mut self.opens_item)) {
            (Some(&list), true) => numbered(paragraph, list, 0),
            (Some(_), false) => paragraph.indent(Some(indent), None, None, None),
            (None, _) => paragraph,
        });
    }
}
