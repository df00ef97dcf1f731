//! Chooses the paragraph that a new one is to look like, and how it gets its number.

use std::ops::Range;

use proviso_formats::List;
use proviso_formats::ooxml::Element;
use proviso_text::{ends_statement, regex};

use super::number::{NumberStyle, PrintedNumber};
use crate::atom::{Side, enclosing};
use crate::marks::{Inline, Numbering, Paragraph};
use crate::text::{Letter, Text};
use crate::{Parsed, Xml, lines};

/// How far back a paragraph with no number is looked for.
const NEAR: usize = 12;
/// In characters.
const LONGEST_HEADING: usize = 80;

/// A line of the body that is not a row.
struct Line<'a> {
    span: Range<usize>,
    first: Letter<'a>,
    paragraph: Xml<'a>,
    number: Option<Number>,
}

#[derive(Clone, Copy)]
pub struct Number {
    style: NumberStyle,
    count: u32,
    len: usize,
}

pub struct Models<'a> {
    lines: Vec<Line<'a>>,
    lists: &'a [List],
}

impl Number {
    /// `above` are the numbers before it, the nearest first, which settle what `(i)` is.
    fn of(line: &str, above: impl Iterator<Item = Number> + Clone) -> Option<Number> {
        let PrintedNumber { len, readings } = PrintedNumber::of(line)?;
        let distance = |&(style, count): &(NumberStyle, u32)| {
            let last = above.clone().take(100).find(|it| it.style == style);
            match last.map_or(0, |it| it.count) + 1 {
                next if next == count && count > 1 => 0,
                _ if count == 1 => 1,
                next => 1 + next.abs_diff(count),
            }
        };
        let (style, count) = readings.into_iter().min_by_key(distance)?;
        Some(Number { style, count, len })
    }
}

fn is_heading(line: &str) -> bool {
    !ends_statement(line) && line.chars().count() <= LONGEST_HEADING
}

/// The length of the few words that head a paragraph, as in `Access and Use. The customer…`.
fn lead_in(words: &str) -> Option<usize> {
    regex!(r"^(\p{Lu}[^\s.]*(?: [^\s.]+){0,5}\.) \S").captures(words)?.get(1).map(|it| it.end())
}

impl<'a> Models<'a> {
    pub fn new(parsed: &'a Parsed, text: &Text<'a>) -> Self {
        let mut all: Vec<Line> = Vec::new();
        for span in lines::within(&text.words, 0..text.words.len()) {
            if let [first, .., last] | [first @ last] = *text.letters(span.clone())
                && first.is_in_body()
                && text.borders(span.clone()).next().is_none()
            {
                let above = all.iter().rev().filter_map(|line| line.number);
                let number = Number::of(&text.words[span.clone()], above);
                all.push(Line { span, first, paragraph: last.atom.paragraph(), number });
            }
        }
        Models { lines: all, lists: &parsed.source.origins.lists }
    }

    /// A paragraph for `words`, to go `beside` a node and after the text up to `offset`. `added`
    /// are the numbers of the new paragraphs just above it.
    pub fn paragraph(
        &self,
        text: &Text<'a>,
        (beside, offset): (Xml<'a>, usize),
        added: &mut Vec<Number>,
        words: &str,
    ) -> Paragraph<'a> {
        let (above, below) =
            self.lines.split_at(self.lines.partition_point(|it| it.span.start < offset));
        let numbers =
            added.iter().rev().copied().chain(above.iter().rev().filter_map(|it| it.number));
        let number = Number::of(words, numbers);
        added.extend(number);

        let in_cell = |node: Xml| enclosing(node, "tc").is_some();
        let nearest =
            above.last().into_iter().chain(below.first()).chain(above.iter().rev()).chain(below);
        let nearest = nearest.filter(|line| in_cell(line.paragraph) == in_cell(beside));
        let in_list =
            |line: &&Line| line.number.zip(number).is_some_and(|(a, b)| a.style == b.style);
        let is_alike =
            |line: &&Line| is_heading(&text.words[line.span.clone()]) == is_heading(words);
        if let Some((line, number)) = nearest.clone().find(in_list).zip(number) {
            return line.next_item(text, words.split_at(number.len));
        }
        let numbered = above.iter().rfind(|line| line.first.atom.is_number());
        if let Some((line, number)) = numbered.zip(number)
            && let Some(level) = self.unused_level(line.paragraph, number)
        {
            let content = line.styled(text, words[number.len..].trim_start());
            return Paragraph { model: Some(line.paragraph), number: level, content };
        }
        let plain = nearest.clone().take(NEAR).filter(is_alike).find(|line| line.number.is_none());
        match plain.or_else(|| nearest.clone().find(is_alike)).or_else(|| nearest.clone().next()) {
            Some(line) => Paragraph {
                model: Some(line.paragraph),
                number: Numbering::off_if(line.first.atom.is_number()),
                content: line.styled(text, words),
            },
            None => Paragraph::plain(words, None),
        }
    }

    /// A level of the paragraph's list that numbers in this way, though no line uses it yet.
    fn unused_level(&self, paragraph: Xml<'a>, number: Number) -> Option<Numbering<'a>> {
        let list =
            self.lists.iter().find(|list| list.paragraphs.contains(&paragraph.id().get()))?;
        let is_alike = |label: &String| {
            Number::of(&format!("{label} Term"), std::iter::empty())
                .is_some_and(|it| it.style == number.style)
        };
        Some(Numbering::Level {
            list: &list.id,
            level: list.first_labels.iter().position(is_alike)?,
        })
    }

    /// That of the last running text before `offset`.
    pub fn usual_look(&self, text: &Text<'a>, offset: usize) -> Option<Xml<'a>> {
        let above = self.lines.iter().take_while(|line| line.span.start < offset);
        above.filter(|line| !is_heading(&text.words[line.span.clone()])).last()?.usual_look(text)
    }
}

impl<'a> Line<'a> {
    /// Word numbers it if Word numbers this line. If not, its number is typed as this one's is.
    fn next_item(&self, text: &Text<'a>, (number, words): (&str, &str)) -> Paragraph<'a> {
        let mut content = self.styled(text, words.trim_start());
        if self.first.atom.node != self.paragraph {
            let tabbed = text.letters(self.span.start..self.body()).last().is_some_and(|last| {
                text.blanks(last.atom, Side::After).any(|it| it.node.name() == "tab")
            });
            let gap = if tabbed { "\t" } else { &words[..words.len() - words.trim_start().len()] };
            let text = [number, gap].concat();
            content.insert(0, Inline::Words { text, look: self.first.atom.look() });
        }
        Paragraph { model: Some(self.paragraph), number: Numbering::AsModel, content }
    }

    fn body(&self) -> usize {
        self.span.start + self.number.map_or(0, |number| number.len)
    }

    fn usual_look(&self, text: &Text<'a>) -> Option<Xml<'a>> {
        let letters = text.letters(self.body()..self.span.end);
        let runs = letters.chunk_by(|a, b| a.atom.look() == b.atom.look());
        runs.max_by_key(|run| run.len())?[0].atom.look()
    }

    /// As most of this line looks, and with a lead-in like its own.
    fn styled(&self, text: &Text<'a>, words: &str) -> Vec<Inline<'a>> {
        let (letters, usual) = (text.letters(self.body()..self.span.end), self.usual_look(text));
        let has_lead_in = lead_in(text.words[self.body()..self.span.end].trim_start()).is_some();
        let (head, rest) = words.split_at(lead_in(words).filter(|_| has_lead_in).unwrap_or(0));
        let pieces = [(head, letters.first().and_then(|it| it.atom.look())), (rest, usual)];
        let pieces = pieces.into_iter().filter(|(words, _)| !words.is_empty());
        pieces.map(|(words, look)| Inline::Words { text: words.into(), look }).collect()
    }
}
