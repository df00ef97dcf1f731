//! Anchors a comment to words.

use std::ops::Range;

use proviso_formats::ooxml::Element;

use super::Placer;
use crate::atom::{Atom, Side};
use crate::lines;
use crate::marks::Point;
use crate::text::Letter;

/// Word shows no comment in a text box, so the box itself takes it.
fn anchor<'a>(letter: &Letter<'a>) -> Atom<'a> {
    let in_runs =
        letter.atom.node.ancestors().filter(|it| it.parent().is_some_and(|it| it.name() == "r"));
    in_runs
        .last()
        .filter(|node| *node != letter.atom.node)
        .map_or(letter.atom, |node| Atom { node, at: 0 })
}

impl<'a> Placer<'a> {
    /// A span that holds no words, such as that of an insertion, stands for its line.
    pub fn comment(&mut self, span: Range<usize>, text: &str) -> bool {
        let has_words = self.text.letters(span.clone()).iter().any(|it| !it.atom.is_number());
        let span = if has_words { span } else { lines::around(&self.text.words, span) };
        let letters = self.text.letters(span);
        let typed = letters.iter().filter(|it| !it.atom.is_number());
        let Some(first) = typed.clone().find(|it| !it.is_repeat).or(letters.first()) else {
            return false;
        };
        // A footnote is read after its paragraph, but lies in another part.
        let story = |letter: &Letter<'a>| {
            letter
                .atom
                .node
                .ancestors()
                .find(|it| matches!(it.name(), "body" | "footnote" | "endnote"))
        };
        let last =
            typed.clone().rfind(|it| !it.is_repeat && story(it) == story(first)).unwrap_or(first);
        let points =
            [Point::beside(anchor(first), Side::Before), Point::beside(anchor(last), Side::After)];
        for (point, inline) in points.into_iter().zip(self.marks.comment(text)) {
            self.marks.insert(point, inline);
        }
        true
    }

    pub fn remark(&mut self, near: usize, text: &str) {
        let words = &self.text.words;
        let near = words.floor_char_boundary(near);
        let end = lines::around(words, near..near).end;
        let above = self.text.letters(0..end).iter().rfind(|it| it.is_in_body());
        let below = self.text.letters(end..words.len()).first();
        let nearest = above.or(below).or(self.text.letters(0..end).last()).map(|it| it.at);
        if let Some(at) = nearest {
            self.comment(at..at, text);
        } else if let Some(paragraph) = self.first_paragraph {
            let marks = self.marks.comment(text);
            marks.into_iter().for_each(|mark| self.marks.insert(Point::EndOf(paragraph), mark));
        }
    }
}
