//! Markdown, without its markup and with its list numbers as they were typed.

use proviso_documents::Marker;
use proviso_documents::{Block, BlockKind, Extract, Format, HiddenKind};
use proviso_text::{ends_statement, head, joint, tail};
use pulldown_cmark::{Event, OffsetIter, Options, Parser, Tag, TagEnd};

use super::blocks::{self, Cell, Inline, Label};
use super::look::Look;
use super::parts::Parts;
use super::{Reading, html};

pub fn extract(source: &str, reading: &Reading) -> Extract {
    let source = source.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_OLD_FOOTNOTES;
    let events = Parser::new_ext(&source, options).into_offset_iter();
    let mut walk = Walk { source: &source, events, parts: Parts::new(reading) };
    let blocks = walk.blocks(BlockKind::Paragraph, 0);
    walk.parts.finish(Format::Markdown, blocks)
}

struct Walk<'a, 'r> {
    source: &'a str,
    events: OffsetIter<'a>,
    parts: Parts<'r>,
}

impl Walk<'_, '_> {
    /// Up to the end of the element that is open. `depth` counts the lists around it.
    fn blocks(&mut self, kind: BlockKind, depth: u8) -> Vec<Block> {
        let (mut blocks, mut text, mut pictures) = (Vec::new(), Inline::default(), Vec::new());
        // One for each strike or HTML tag that is open.
        let mut looks: Vec<Look> = Vec::new();
        let mut address = None;
        while let Some((event, span)) = self.events.next() {
            let look = looks.last().copied().unwrap_or_default();
            match event {
                Event::Text(words) | Event::Code(words) => {
                    self.parts.write(&mut text, &words, look)
                }
                Event::SoftBreak => text.push(self.soft_break(span.start, span.end)),
                Event::HardBreak => text.push("\n"),
                Event::FootnoteReference(name) => text.push(&format!("[{name}]")),
                Event::TaskListMarker(ticked) => text.push(if ticked { "☒ " } else { "☐ " }),
                Event::InlineHtml(tag) => {
                    match tag[1..].split([' ', '>', '/']).next().unwrap_or_default() {
                        "br" | "BR" => text.push("\n"),
                        "" => drop(looks.pop()),
                        "img" => pictures.extend(self.html(&tag)),
                        "input" => text.push(&(blocks::joined(&self.html(&tag)) + " ")),
                        "del" => looks.push(Look { struck: true, ..look }),
                        "!--" => self.parts.hide(HiddenKind::Concealed, &tag),
                        // What looks like a tag may be a blank to fill in, such as <Customer Name>.
                        name if name.starts_with(char::is_uppercase) => text.push(&tag),
                        _ => {
                            let own = html::look_after(&tag);
                            let (hidden, struck) =
                                (own.hidden.or(look.hidden), own.struck || look.struck);
                            looks.push(Look { hidden, struck, ..own });
                        }
                    }
                }
                Event::Start(Tag::Strikethrough) => looks.push(Look { struck: true, ..look }),
                Event::End(TagEnd::Strikethrough) => drop(looks.pop()),
                Event::Start(Tag::Image { dest_url, .. }) => {
                    let label = blocks::joined(&self.blocks(kind, depth));
                    pictures.extend(html::picture(
                        &dest_url,
                        &label,
                        None,
                        &mut |_| None,
                        &mut self.parts,
                    ));
                }
                Event::Start(Tag::Link { dest_url, .. }) => address = Some(dest_url),
                Event::End(TagEnd::Link) => {
                    self.parts.link(address.as_deref().unwrap_or_default(), None)
                }
                Event::Start(Tag::Emphasis | Tag::Strong)
                | Event::End(TagEnd::Emphasis | TagEnd::Strong) => {}
                Event::Start(tag) => {
                    blocks.extend(blocks::paragraph(&text.take(), kind, None));
                    blocks.extend(self.element(tag, &self.source[span], depth));
                }
                Event::End(_) => break,
                Event::Html(_) | Event::Rule | Event::InlineMath(_) | Event::DisplayMath(_) => {}
            }
        }
        blocks.extend(blocks::paragraph(&text.take(), kind, None));
        blocks.extend(pictures);
        blocks
    }

    fn html(&mut self, source: &str) -> Vec<Block> {
        html::read(source, &mut |_| None, &mut self.parts)
    }

    fn element(&mut self, tag: Tag, source: &str, depth: u8) -> Vec<Block> {
        match tag {
            Tag::Heading { level, .. } => {
                self.blocks(BlockKind::Heading { level: level as u8 }, depth)
            }
            Tag::List(_) => self.list(depth),
            Tag::Table(_) => self.table(),
            // In a contract, what is indented is a sub-clause and not code.
            Tag::CodeBlock(_) => {
                let lines = self.blocks(BlockKind::Paragraph, depth).into_iter().map(|it| it.text);
                Extract::from_text(&lines.collect::<Vec<_>>().join("\n")).blocks
            }
            Tag::HtmlBlock => {
                self.blocks(BlockKind::Paragraph, depth);
                self.html(source)
            }
            Tag::FootnoteDefinition(name) => {
                vec![blocks::footnote(&format!("[{name}]"), &self.blocks(BlockKind::Paragraph, 0))]
            }
            _ => self.blocks(BlockKind::Paragraph, depth),
        }
    }

    /// Where the next child of the open element starts, or `None` at that element's end.
    fn next_child(&mut self) -> Option<usize> {
        self.events
            .next()
            .and_then(|(event, span)| matches!(event, Event::Start(_)).then_some(span.start))
    }

    fn list(&mut self, depth: u8) -> Vec<Block> {
        let (mut blocks, mut previous) = (Vec::new(), None);
        while let Some(start) = self.next_child() {
            let typed = self.source[start..].trim_start();
            let (digits, rest) =
                typed.split_at(typed.bytes().take_while(u8::is_ascii_digit).count());
            let text = match digits.parse::<u64>() {
                Ok(typed) => {
                    // The same number on every item asks for counting.
                    let repeated = previous.filter(|&(last, _)| last == typed);
                    let shown = repeated.map_or(typed, |(_, shown)| shown + 1);
                    previous = Some((typed, shown));
                    format!("{shown}{}", head(rest, 1))
                }
                Err(_) => "•".into(),
            };
            let mut item = self.blocks(BlockKind::Paragraph, depth.saturating_add(1));
            let has_number = |block: &Block| Marker::parse(&block.text).is_some_and(|it| !it.bare);
            if !digits.is_empty() || !item.first().is_some_and(has_number) {
                blocks::put_label(&mut item, Label { text, level: depth });
            }
            blocks.extend(item);
        }
        blocks
    }

    fn table(&mut self) -> Vec<Block> {
        let mut rows = Vec::new();
        while self.next_child().is_some() {
            let cell =
                || self.next_child().map(|_| Cell::Content(self.blocks(BlockKind::Paragraph, 0)));
            rows.push(std::iter::from_fn(cell).collect());
        }
        blocks::table(rows)
    }

    /// People put one clause on each line without the blank line that Markdown asks for.
    fn soft_break(&self, start: usize, end: usize) -> &'static str {
        let above = tail(&self.source[..start], 200).rsplit('\n').next().unwrap_or_default();
        let below = self.source[end..].trim_start_matches([' ', '\t', '*', '_', '>']);
        let numbered = Marker::parse(head(below, 80)).is_some();
        let (above, short) = (above.trim_end_matches(['*', '_', ' ']), above.len() < 50);
        if numbered && (short || ends_statement(above))
            || short && !below.starts_with(char::is_lowercase)
        {
            "\n"
        } else {
            joint(above, below)
        }
    }
}
