//! The document's text as read, with the atom behind each of its characters.

use std::collections::HashSet;
use std::ops::Range;

use proviso_documents::{Standing, not_in_force, without_comments};
use proviso_formats::Origin;
use proviso_formats::ooxml::Element;
use roxmltree::NodeId;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::atom::{Atom, Side, enclosing, typed};
use crate::{Parsed, Xml};

/// A character of the text that the file holds, and that is not white space.
#[derive(Debug, Clone, Copy)]
pub struct Letter<'a> {
    pub at: usize,
    pub atom: Atom<'a>,
    /// Of a cell that is merged down from a row above.
    pub is_repeat: bool,
}

impl Letter<'_> {
    /// Not in a note or a text box.
    pub fn is_in_body(&self) -> bool {
        let node = self.atom.node;
        !self.is_repeat
            && enclosing(node, "body").is_some()
            && enclosing(node, "txbxContent").is_none()
    }
}

pub struct Text<'a> {
    /// With spaces in the place of comments, which stay as they are.
    pub words: String,
    letters: Vec<Letter<'a>>,
    shown: HashSet<Xml<'a>>,
    struck: Vec<Range<usize>>,
}

fn atom<'a>(parsed: &'a Parsed, origin: Origin) -> Option<Atom<'a>> {
    let node = parsed.parts.get(origin.part)?.get_node(NodeId::new(origin.node))?;
    let is_in_run = |it: &Xml| it.parent().is_some_and(|it| it.name() == "r");
    let whole = match node.name() {
        "p" => node,
        _ => node.ancestors().take_while(|it| it.name() != "p").find(is_in_run)?,
    };
    let at = if whole == node { origin.at } else { 0 };
    (whole.name() != "t" || typed(whole).is_some()).then_some(Atom { node: whole, at })
}

impl<'a> Text<'a> {
    pub fn new(parsed: &'a Parsed) -> Self {
        let words = without_comments(&parsed.source.document.text);
        let (offsets, read): (Vec<_>, Vec<_>) =
            words.char_indices().filter(|(_, c)| !c.is_whitespace()).unzip();
        let (traced, origins): (Vec<_>, Vec<_>) =
            parsed.source.origins.characters.iter().copied().unzip();
        // The two differ only where tracing made the reader set a table out in another way.
        let same = capture_diff_slices(Algorithm::Myers, &read, &traced).into_iter();
        let same = same.filter(|op| matches!(op, DiffOp::Equal { .. }));
        let letter = |(read, traced): (usize, usize)| {
            let origin = origins[traced]?;
            let atom = atom(parsed, origin)?;
            Some(Letter { at: offsets[read], atom, is_repeat: origin.is_repeat })
        };
        let letters: Vec<_> =
            same.flat_map(|op| op.old_range().zip(op.new_range())).filter_map(letter).collect();
        let nodes = letters.chunk_by(|a, b| a.atom.node == b.atom.node).map(|it| it[0].atom.node);
        let struck = not_in_force(&words).into_iter().filter(|(_, it)| *it == Standing::Struck);
        let struck = struck.map(|(span, _)| span).collect();
        Text { shown: nodes.collect(), struck, letters, words }
    }

    pub fn letters(&self, span: Range<usize>) -> &[Letter<'a>] {
        let index = |at| self.letters.partition_point(|letter| letter.at < at);
        &self.letters[index(span.start)..index(span.end)]
    }

    pub fn letter(&self, at: usize) -> Option<Letter<'a>> {
        self.letters(at..at + 1).first().copied()
    }

    /// The letter beside this offset, with nothing between.
    pub fn touching(&self, at: usize, side: Side) -> Option<Letter<'a>> {
        match side {
            Side::Before => self.letter(self.words[..at].char_indices().next_back()?.0),
            Side::After => self.letter(at),
        }
    }

    pub fn shows(&self, atom: Atom<'a>) -> bool {
        self.shown.contains(&atom.node) && !atom.is_blank()
    }

    pub fn shows_any_of(&self, node: Xml<'a>) -> bool {
        node.descendants().any(|it| self.shown.contains(&it))
    }

    /// The spaces, tabs and breaks between an atom and the next that shows.
    pub fn blanks(&self, atom: Atom<'a>, side: Side) -> impl Iterator<Item = Atom<'a>> {
        let from = (!atom.is_number()).then_some(atom).into_iter();
        let between = from.flat_map(move |it| it.beyond(side)).take_while(|it| !self.shows(*it));
        between.filter(|it| it.is_blank())
    }

    pub fn borders(&self, line: Range<usize>) -> impl Iterator<Item = usize> {
        let bars = self.words[line.clone()].match_indices('|').map(move |it| line.start + it.0);
        bars.filter(|at| self.letter(*at).is_none())
    }

    pub fn is_struck(&self, at: usize) -> bool {
        self.struck.iter().any(|struck| struck.contains(&at))
    }

    /// Whether the offset lies within what one atom shows, such as a number that a field works out.
    pub fn cuts(&self, at: usize) -> bool {
        let [before, after] = [Side::Before, Side::After].map(|side| self.touching(at, side));
        before.zip(after).is_some_and(|(a, b)| a.atom == b.atom && !a.atom.is_number())
    }

    /// Whether the file's runs hold all of it, but for the borders of cells and marks of strikes.
    pub fn holds(&self, span: Range<usize>) -> bool {
        self.words[span.clone()].char_indices().all(|(at, c)| {
            let at = span.start + at;
            c.is_whitespace() || c == '|' || self.letter(at).is_some() || self.is_struck(at)
        })
    }
}
