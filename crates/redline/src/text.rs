//! The document's text as read, with the atom behind each of its characters.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Range;

use proviso_documents::{Aside, Standing, not_in_force, without_comments};
use proviso_formats::Origin;
use proviso_formats::ooxml::Element;
use roxmltree::NodeId;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::atom::{Atom, Side, enclosing, typed};
use crate::{Parsed, Xml, lines, wording};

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
    /// As [`wording::unmarked`] gives it.
    pub words: String,
    letters: Vec<Letter<'a>>,
    shown: HashSet<Xml<'a>>,
    struck: Vec<Range<usize>>,
    /// For each `t` in a field's result or a control's placeholder: the field's start, or the control's mark.
    wholes: HashMap<Xml<'a>, Xml<'a>>,
    /// For each table that has been asked about, the columns that show something.
    pub used_columns: RefCell<HashMap<Xml<'a>, BTreeSet<usize>>>,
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

/// Word would undo a change to part of a field's result when it next works the field out, and the
/// rest of a placeholder would turn into text. A link's or a form field's words are typed ones.
fn wholes<'a>(root: Xml<'a>) -> Vec<(Xml<'a>, Xml<'a>)> {
    let (mut found, mut open) = (Vec::new(), Vec::<(Xml, String)>::new());
    let is_worked_out = |code: &str| !["HYPERLINK", "FORMTEXT"].iter().any(|it| code.contains(it));
    for node in root.descendants() {
        match (node.name(), node.get("fldCharType")) {
            (_, Some("begin")) => open.push((node, String::new())),
            (_, Some("end")) => drop(open.pop()),
            ("instrText", _) => {
                open.last_mut().into_iter().for_each(|it| it.1 += node.text().unwrap_or_default())
            }
            ("t", _) => {
                let field = open.iter().find(|(start, code)| {
                    is_worked_out(code) && enclosing(*start, "p") == enclosing(node, "p")
                });
                found.extend(
                    field.map(|it| it.0).or_else(|| placeholder(node)).map(|whole| (node, whole)),
                );
            }
            _ => {}
        }
    }
    found
}

/// The mark by which the content control around `node` says that it only shows its prompt.
pub fn placeholder<'a>(node: Xml<'a>) -> Option<Xml<'a>> {
    enclosing(node, "sdt")?.child("sdtPr")?.child("showingPlcHdr")
}

impl<'a> Text<'a> {
    pub fn new(parsed: &'a Parsed) -> Self {
        let words = wording::unmarked(&parsed.document().text);
        // A file that was made from the text has neither the reader's marks nor its asides in its body.
        let is_rebuilt = parsed.source.draft.is_rebuilt();
        let as_read =
            if is_rebuilt { words.clone() } else { without_comments(&parsed.document().text) };
        let body = lines::within(&as_read, 0..as_read.len());
        let body = body.filter(|line| !is_rebuilt || Aside::of(&as_read[line.clone()]).is_none());
        let characters = body.flat_map(|line| {
            as_read[line.clone()].char_indices().map(move |(at, c)| (line.start + at, c))
        });
        let (offsets, read): (Vec<_>, Vec<_>) =
            characters.filter(|(_, c)| !c.is_whitespace()).unzip();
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
        let wholes = parsed.parts.iter().flat_map(|part| wholes(part.root_element())).collect();
        Text {
            shown: nodes.collect(),
            struck,
            wholes,
            used_columns: RefCell::default(),
            letters,
            words,
        }
    }

    /// The stretches of `span` that can only be replaced whole.
    pub fn wholes(&self, span: Range<usize>) -> Vec<Range<usize>> {
        let whole = |letter: &Letter<'a>| self.wholes.get(&letter.atom.node);
        let stretches = self.letters(span).chunk_by(|a, b| whole(a) == whole(b));
        let end =
            |letters: &[Letter]| self.words.ceil_char_boundary(letters[letters.len() - 1].at + 1);
        stretches
            .filter(|letters| whole(&letters[0]).is_some())
            .map(|it| it[0].at..end(it))
            .collect()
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
        let next = self.struck.get(self.struck.partition_point(|struck| struck.end <= at));
        next.is_some_and(|struck| struck.contains(&at))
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
