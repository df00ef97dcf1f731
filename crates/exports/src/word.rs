//! Proviso's own Word documents, and Markdown set in one. HTML, links and images stay text.

use std::mem::take;

use proviso_formats::ReadError;
use proviso_redline::compose::{Cell, Composer, Emphasis, List, Paragraph, Style};
use proviso_view::catalogue::Language;
use proviso_view::error::Result;
use proviso_view::markdown::parse;
use pulldown_cmark::{Event, Tag, TagEnd};

use crate::Output;

pub(crate) fn new(title: &str, language: Language) -> Composer {
    Composer::new(title, language == Language::Zh)
}

pub(crate) fn save(word: Composer, to: &Output) -> Result<()> {
    to.write(&word.docx().map_err(|cause| ReadError::new(to.path(), cause))?)
}

#[derive(Default)]
struct Setter {
    runs: Vec<(String, Emphasis)>,
    heading: Option<Style>,
    bold: u32,
    italic: u32,
    struck: u32,
    quotes: usize,
    /// Those that are open.
    lists: Vec<List>,
    /// The next paragraph is an item's first, and takes its bullet or number.
    opens_item: bool,
    cells: Vec<Cell>,
    rows: Vec<Vec<Cell>>,
}

/// `headings` has a style for each level. Deeper ones get the third heading's.
pub(crate) fn markdown(word: &mut Composer, text: &str, headings: &[Style]) {
    let mut setter = Setter::default();
    for event in parse(text) {
        match event {
            Event::Text(text) | Event::Code(text) | Event::Html(text) | Event::InlineHtml(text) => {
                setter.write(&text)
            }
            Event::SoftBreak | Event::HardBreak => setter.write("\n"),
            Event::Start(tag) => setter.open(tag, headings, word),
            Event::End(tag) => setter.close(tag, word),
            _ => {}
        }
    }
}

impl Setter {
    fn open(&mut self, tag: Tag, headings: &[Style], word: &mut Composer) {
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
                self.lists.push(word.list(depth, first));
            }
            Tag::Item => self.opens_item = true,
            Tag::Table(_) | Tag::CodeBlock(_) => self.end_paragraph(word),
            _ => {}
        }
    }

    fn close(&mut self, tag: TagEnd, word: &mut Composer) {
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
        let (bold, italic, struck) = (self.bold > 0, self.italic > 0, self.struck > 0);
        self.runs.push((text.into(), Emphasis { bold, italic, struck, underlined: false }));
    }

    fn paragraph(&mut self, style: Style) -> Paragraph {
        self.runs.drain(..).fold(Paragraph::new(style, ""), |paragraph, (text, emphasis)| {
            paragraph.with(&text, emphasis)
        })
    }

    fn end_paragraph(&mut self, word: &mut Composer) {
        let plain = if self.quotes > 0 { Style::Quote } else { Style::Body };
        let style = self.heading.take().unwrap_or(plain);
        if self.runs.is_empty() {
            return;
        }
        let paragraph = self.paragraph(style);
        word.add(match (self.lists.last(), take(&mut self.opens_item)) {
            (Some(&list), true) => paragraph.numbered(list, 0),
            (Some(_), false) => paragraph.indented(self.quotes + self.lists.len()),
            (None, _) => paragraph,
        });
    }
}
