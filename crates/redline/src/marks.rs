//! What is to be marked in the XML, and where.

use std::collections::{BTreeSet, HashMap, HashSet};

use proviso_formats::ooxml::Element;

use crate::Xml;
use crate::atom::{Atom, Side, in_run};

/// Elements that new words at their edge are to stand outside of.
const WRAPPERS: &[&str] = &["hyperlink", "smartTag", "ins", "moveTo"];

/// A place between the things in a paragraph.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Point<'a> {
    Atom(Atom<'a>, Side),
    Node(Xml<'a>, Side),
    EndOf(Xml<'a>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Inline<'a> {
    /// `look` is the `rPr` to follow.
    Words {
        text: String,
        look: Option<Xml<'a>>,
    },
    /// By its index in [`Marks::comments`].
    CommentStart(usize),
    CommentEnd(usize),
}

pub struct Paragraph<'a> {
    /// The one whose properties it takes.
    pub model: Option<Xml<'a>>,
    pub number: Numbering<'a>,
    pub content: Vec<Inline<'a>>,
}

/// Which automatic number a new paragraph has.
#[derive(Clone, Copy, PartialEq)]
pub enum Numbering<'a> {
    AsModel,
    /// None, though the model has one.
    Off,
    Level {
        list: &'a str,
        level: usize,
    },
}

impl Numbering<'_> {
    pub fn off_if(is_off: bool) -> Self {
        if is_off { Numbering::Off } else { Numbering::AsModel }
    }
}

pub enum Block<'a> {
    /// Rows of cells.
    Table(Vec<Vec<Paragraph<'a>>>),
    Paragraph(Paragraph<'a>),
    /// Each cell follows one of the model's.
    Row {
        model: Xml<'a>,
        cells: Vec<(Xml<'a>, Paragraph<'a>)>,
    },
}

#[derive(Default)]
pub struct Marks<'a> {
    pub deleted: BTreeSet<Atom<'a>>,
    /// Whole paragraphs and rows.
    pub removed: HashSet<Xml<'a>>,
    /// Properties that no longer hold, and whose removal Word cannot track.
    pub dropped: HashSet<Xml<'a>>,
    pub inserted: HashMap<Point<'a>, Vec<Inline<'a>>>,
    /// Beside a paragraph, a row or a table.
    pub added: HashMap<(Xml<'a>, Side), Vec<Block<'a>>>,
    /// Paragraphs that move to another level of a list, each with an empty one of that level.
    pub relevelled: HashMap<Xml<'a>, Paragraph<'a>>,
    pub comments: Vec<String>,
}

impl<'a> Paragraph<'a> {
    pub fn plain(text: &str, look: Option<Xml<'a>>) -> Self {
        let words = (!text.is_empty()).then(|| Inline::Words { text: text.into(), look });
        Paragraph { model: None, number: Numbering::AsModel, content: words.into_iter().collect() }
    }
}

impl<'a> Point<'a> {
    /// Outside any link or field that the atom is at the edge of: Word would take new words there
    /// for part of the link, or lose them when it next works the field out.
    pub fn beside(atom: Atom<'a>, side: Side) -> Self {
        if atom.is_number() {
            return Point::EndOf(atom.node);
        }
        let other_edge = if side == Side::After { "begin" } else { "end" };
        let is_field_edge = |it: &Atom| {
            it.node.name() == "instrText" || it.field_mark().is_some_and(|it| it != other_edge)
        };
        let atom = atom.beyond(side).take_while(is_field_edge).last().unwrap_or(atom);
        let Some(mut node) = atom.node.parent() else { return Point::Atom(atom, side) };
        let mut atoms = in_run(node).flat_map(Atom::all_of);
        if Some(atom) != if side == Side::After { atoms.next_back() } else { atoms.next() } {
            return Point::Atom(atom, side);
        }
        let is_outermost = |node: Xml| {
            std::iter::successors(side.sibling(node), |it| side.sibling(*it))
                .all(|it| !it.has_children() || it.name().ends_with("Pr"))
        };
        while let Some(parent) = node.parent().filter(|it| WRAPPERS.contains(&it.name()))
            && is_outermost(node)
        {
            node = parent;
        }
        Point::Node(node, side)
    }

    /// The run, the wrapper of runs or the paragraph that it is at.
    pub fn node(self) -> Xml<'a> {
        match self {
            Point::Atom(atom, _) => atom.node.parent().unwrap_or(atom.node),
            Point::Node(node, _) | Point::EndOf(node) => node,
        }
    }
}

impl<'a> Marks<'a> {
    pub fn insert(&mut self, point: Point<'a>, inline: Inline<'a>) {
        let there = self.inserted.entry(point).or_default();
        there.push(inline);
        // So that a comment takes in the new words at its edges.
        there.sort_by_key(|inline| match inline {
            Inline::CommentStart(_) => 0,
            Inline::Words { .. } => 1,
            Inline::CommentEnd(_) => 2,
        });
    }

    /// The marks that open and close a new comment.
    pub fn comment(&mut self, text: &str) -> [Inline<'a>; 2] {
        self.comments.push(text.to_owned());
        let index = self.comments.len() - 1;
        [Inline::CommentStart(index), Inline::CommentEnd(index)]
    }
}
