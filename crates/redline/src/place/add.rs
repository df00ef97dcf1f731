//! Adds lines: as paragraphs, as rows of a table, or within a paragraph that holds several lines.

use std::ops::Range;

use proviso_documents::Aside;
use proviso_formats::ooxml::{Element, nearest};

use super::number::PrintedNumber;
use super::{Placer, Position, table};
use crate::atom::{Atom, Side, enclosing};
use crate::marks::{Block, Inline, Numbering, Paragraph, Point};
use crate::{Change, ChangeKind, Xml, lines};

impl<'a> Placer<'a> {
    /// Gives back the lines that have no place in the body, such as a header.
    pub fn add<'l>(
        &mut self,
        position: Position,
        lines: &'l [String],
        comment: Option<&str>,
    ) -> Vec<&'l String> {
        let (offset, end) = (self.offset(position), self.text.words.len());
        let above = self.text.letters(0..offset).iter().rfind(|it| it.is_in_body()).copied();
        let below = || self.text.letters(offset..end).iter().find(|it| it.is_in_body()).copied();
        let Some(anchor) = above.or_else(below) else { return lines.iter().collect() };
        let (refused, lines): (Vec<_>, Vec<_>) =
            lines.iter().partition(|it| Aside::of(it).is_some() || self.notes.is_note(it));
        let lines: Vec<_> = lines.into_iter().map(|line| self.notes.removed_from(line)).collect();
        let lines: Vec<_> = lines.iter().collect();
        if lines.is_empty() {
            return refused;
        }
        let added =
            |line: &&String| Change { at: anchor.at, kind: ChangeKind::Added((*line).clone()) };
        self.changes.extend(lines.iter().map(added));
        let comment = comment.map(|text| self.marks.comment(text));

        let atom = anchor.atom;
        if above.is_some()
            && !atom.is_number()
            && atom.beyond(Side::After).any(|it| self.text.shows(it))
        {
            self.add_within(atom, &lines, comment);
            return refused;
        }
        let outermost = || atom.node.ancestors().filter(|it| it.name() == "tbl").last();
        let mut blocks = match (above, position) {
            (None, _) | (_, Position::End) => {
                self.paragraphs(outermost().unwrap_or(atom.paragraph()), offset, &lines)
            }
            _ => {
                self.after_line(lines::around(&self.text.words, anchor.at..anchor.at), atom, &lines)
            }
        };
        if let Some([start, end]) = comment {
            blocks
                .first_mut()
                .and_then(|it| it.1.content())
                .into_iter()
                .for_each(|it| it.insert(0, start.clone()));
            blocks
                .last_mut()
                .and_then(|it| it.1.content())
                .into_iter()
                .for_each(|it| it.push(end.clone()));
        }
        let side = if above.is_some() { Side::After } else { Side::Before };
        for (node, block) in blocks {
            self.marks.added.entry((node, side)).or_default().push(block);
        }
        refused
    }

    /// Set off as the next line is: by a line break, or by a space.
    fn add_within(&mut self, after: Atom<'a>, lines: &[&String], comment: Option<[Inline<'a>; 2]>) {
        let blanks: Vec<_> = self.text.blanks(after, Side::After).collect();
        let breaks = blanks.iter().any(|it| matches!(it.node.name(), "br" | "cr"));
        let text = lines
            .iter()
            .flat_map(|line| [line.as_str(), if breaks { "\n" } else { " " }])
            .collect();
        let point = Point::beside(blanks.last().copied().unwrap_or(after), Side::After);
        for inline in
            comment.into_iter().flatten().chain([Inline::Words { text, look: after.look() }])
        {
            self.marks.insert(point, inline);
        }
    }

    fn after_line(
        &self,
        line: Range<usize>,
        last: Atom<'a>,
        lines: &[&String],
    ) -> Vec<(Xml<'a>, Block<'a>)> {
        let Some(row) = table::row(&self.text, line.clone()) else {
            return self.paragraphs(last.paragraph(), line.end, lines);
        };
        // The row below is the better model, where the one above holds the headings.
        let below = lines::within(&self.text.words, line.end..self.text.words.len()).next();
        let below = below.filter(|it| {
            table::row(&self.text, it.clone()).is_some_and(|it| it.parent() == row.parent())
        });
        let is_first = row.prev_siblings().skip(1).all(|it| it.name() != "tr");
        let model = below.clone().filter(|_| is_first).unwrap_or(line.clone());
        let rows = lines.iter().map_while(|words| {
            self.row(model.clone(), words).or_else(|| self.row(line.clone(), words))
        });
        let mut blocks: Vec<_> = rows.map(|block| (row, block)).collect();
        // A table cannot be cut in two, so a paragraph between rows goes in the cell above it.
        let table = enclosing(row, "tbl").filter(|_| below.is_none());
        let is_past_rows =
            table.is_some_and(|it| self.marks.added.contains_key(&(it, Side::After)));
        if is_past_rows || table.is_none() && blocks.len() < lines.len() {
            blocks.clear();
        }
        let beside = table.unwrap_or(last.paragraph());
        blocks.extend(self.paragraphs(beside, line.end, &lines[blocks.len()..]));
        blocks
    }

    fn paragraphs(
        &self,
        beside: Xml<'a>,
        offset: usize,
        lines: &[&String],
    ) -> Vec<(Xml<'a>, Block<'a>)> {
        let (mut numbers, mut blocks) = (Vec::new(), Vec::new());
        let mut paragraph =
            |words: &str| self.models.paragraph(&self.text, (beside, offset), &mut numbers, words);
        for lines in lines.chunk_by(|a, b| table::width(a) == table::width(b)) {
            if lines.len() < 2 || table::width(lines[0]) < 2 {
                blocks.extend(lines.iter().map(|words| Block::Paragraph(paragraph(words))));
                continue;
            }
            // A table needs a paragraph after it, and one between itself and another.
            if blocks.is_empty() && beside.name() == "tbl" {
                blocks.push(Block::Paragraph(Paragraph::plain("", None)));
            }
            let look = self.models.usual_look(&self.text, offset);
            let row = |row: &&String| {
                table::split(row).into_iter().map(|it| Paragraph::plain(it, look)).collect()
            };
            blocks.push(Block::Table(lines.iter().map(row).collect()));
            blocks.push(Block::Paragraph(Paragraph::plain("", None)));
        }
        blocks.into_iter().map(|block| (beside, block)).collect()
    }

    /// If the words have a cell for each of the model's.
    fn row(&self, model: Range<usize>, words: &str) -> Option<Block<'a>> {
        let (columns, words) = (table::columns(&self.text, model.clone())?, table::split(words));
        let fits = columns.len() == words.len()
            && columns.iter().zip(&words).all(|(cell, words)| cell.is_some() || words.is_empty());
        let row = table::row(&self.text, model).filter(|_| fits)?;
        let cell = |cell: Xml<'a>| {
            let model = *nearest(cell, |it| it.name() == "p").first()?;
            let words = columns.iter().position(|it| *it == Some(cell)).map_or("", |at| words[at]);
            let is_numbered = self.text.shows(Atom { node: model, at: 0 });
            let number = PrintedNumber::of(&format!("{words} Term"))
                .filter(|_| is_numbered)
                .map(|it| it.len);
            let text = words.get(number.unwrap_or(0)..).unwrap_or_default().trim_start().to_owned();
            let content =
                (!text.is_empty()).then(|| Inline::Words { text, look: table::look(model) });
            let number = Numbering::off_if(is_numbered && number.is_none());
            Some((
                cell,
                Paragraph { model: Some(model), number, content: content.into_iter().collect() },
            ))
        };
        let cells =
            nearest(row, |it| it.name() == "tc").into_iter().map(cell).collect::<Option<_>>()?;
        Some(Block::Row { model: row, cells })
    }
}

impl<'a> Block<'a> {
    /// Of a row or a table, that of its first cell.
    fn content(&mut self) -> Option<&mut Vec<Inline<'a>>> {
        match self {
            Block::Paragraph(paragraph) => Some(&mut paragraph.content),
            Block::Table(rows) => {
                rows.first_mut()?.first_mut().map(|paragraph| &mut paragraph.content)
            }
            Block::Row { cells, .. } => {
                cells.first_mut().map(|(_, paragraph)| &mut paragraph.content)
            }
        }
    }
}
