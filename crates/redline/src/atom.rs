//! The smallest things that can be marked, and the way from one to the next in a paragraph.

use proviso_formats::ooxml::{Element, nearest};
use proviso_text::is_invisible;

use crate::Xml;

/// A character of a `t` element, or anything else in a run, such as a tab or a field's start.
/// A paragraph stands for its own automatic number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom<'a> {
    pub node: Xml<'a>,
    pub at: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Side {
    Before,
    After,
}

impl Side {
    pub fn sibling(self, node: Xml) -> Option<Xml> {
        match self {
            Side::Before => node.prev_sibling_element(),
            Side::After => node.next_sibling_element(),
        }
    }

    fn first<T>(self, mut items: impl DoubleEndedIterator<Item = T>) -> Option<T> {
        if self == Side::After { items.next() } else { items.next_back() }
    }
}

/// The text of a `t` element.
pub fn typed<'a>(node: Xml<'a>) -> Option<&'a str> {
    node.text().filter(|_| node.name() == "t" && node.first_child() == node.last_child())
}

pub fn enclosing<'a>(node: Xml<'a>, name: &str) -> Option<Xml<'a>> {
    node.ancestors().find(|it| it.name() == name)
}

pub fn in_run<'a>(run: Xml<'a>) -> impl DoubleEndedIterator<Item = Xml<'a>> {
    run.children().filter(|it| it.is_element() && it.name() != "rPr")
}

/// Without what a tracked change has deleted already.
fn in_paragraph(paragraph: Xml) -> impl DoubleEndedIterator<Item = Xml> {
    nearest(paragraph, |it| it.name() == "r").into_iter().flat_map(in_run)
}

impl<'a> Atom<'a> {
    pub fn all_of(node: Xml<'a>) -> impl DoubleEndedIterator<Item = Atom<'a>> {
        let places = typed(node).into_iter().flat_map(str::char_indices).map(|(at, _)| at);
        places.chain(typed(node).is_none().then_some(0)).map(move |at| Atom { node, at })
    }

    pub fn all_in(paragraph: Xml<'a>) -> impl DoubleEndedIterator<Item = Atom<'a>> {
        in_paragraph(paragraph).flat_map(Atom::all_of)
    }

    pub fn character(self) -> Option<char> {
        typed(self.node)?.get(self.at..)?.chars().next()
    }

    pub fn paragraph(self) -> Xml<'a> {
        enclosing(self.node, "p").unwrap_or(self.node)
    }

    /// The properties of its run.
    pub fn look(self) -> Option<Xml<'a>> {
        self.node.parent().filter(|_| !self.is_number())?.child("rPr")
    }

    pub fn is_number(self) -> bool {
        self.node.name() == "p"
    }

    pub fn is_note_mark(self) -> bool {
        matches!(self.node.name(), "footnoteReference" | "endnoteReference")
    }

    pub fn is_blank(self) -> bool {
        self.character().is_some_and(|c| c.is_whitespace() || is_invisible(c))
            || matches!(self.node.name(), "tab" | "ptab" | "br" | "cr" | "softHyphen")
    }

    /// `begin`, `separate` or `end`.
    pub fn field_mark(self) -> Option<&'a str> {
        self.node.get("fldCharType")
    }

    /// The rest of its paragraph on one side, the nearest first.
    pub fn beyond(self, side: Side) -> impl Iterator<Item = Atom<'a>> {
        std::iter::successors(Some(self), move |atom| atom.step(side)).skip(1)
    }

    fn step(self, side: Side) -> Option<Atom<'a>> {
        let Atom { node, at } = self;
        let text = typed(node).unwrap_or_default();
        let within = match side {
            Side::Before => text[..at].char_indices().next_back().map(|(at, _)| at),
            Side::After => text[at..].char_indices().nth(1).map(|(next, _)| at + next),
        };
        within.map(|at| Atom { node, at }).or_else(|| {
            let is_beyond = |it: &Xml| *it != node && (*it > node) == (side == Side::After);
            side.first(Atom::all_of(side.first(in_paragraph(self.paragraph()).filter(is_beyond))?))
        })
    }
}
