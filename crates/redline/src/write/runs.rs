//! Runs: cut where a mark falls in them, and new ones.

use proviso_formats::ooxml::{Element, escape};

use super::{Piece, Writer, joined, xml};
use crate::atom::{Atom, Side, in_run};
use crate::marks::{Inline, Point};
use crate::{Xml, wording};

/// What new words take from these properties of their neighbours. They are never struck out, hidden
/// or raised, and a switch that is off may be undoing just that in a style.
pub(super) fn inherited<'a>(look: Option<Xml<'a>>) -> impl Iterator<Item = Xml<'a>> {
    let is_apart = |it: &Xml| {
        matches!(it.name(), "strike" | "dstrike" | "vanish" | "specVanish" | "vertAlign")
            && !matches!(it.get("val"), Some("0" | "false" | "off" | "baseline"))
    };
    xml::untracked(look).filter(move |it| !is_apart(it))
}

/// Runs that show `text`. Words that it marks as struck out are struck through.
pub fn new_runs(text: &str, look: Option<Xml>) -> String {
    const BEFORE_STRIKE: &[&str] =
        &["rStyle", "rFonts", "b", "bCs", "i", "iCs", "caps", "smallCaps"];
    let run = |(words, is_struck): (String, bool)| {
        let own = inherited(look).filter(|it| !is_struck || it.name() != "strike");
        let properties = match is_struck {
            true => xml::with_property(own, BEFORE_STRIKE, "<w:strike/>"),
            false => own.map(xml::source).collect(),
        };
        format!("<w:r>{}{}</w:r>", xml::element("rPr", &properties), xml::characters(&words))
    };
    wording::stretches(text).into_iter().map(run).collect()
}

impl<'a> Writer<'_, 'a> {
    pub(super) fn run(&mut self, run: Xml<'a>) -> Vec<Piece> {
        let marks = self.marks;
        let atoms: Vec<_> = in_run(run).flat_map(Atom::all_of).collect();
        let together = |a: &Atom<'a>, b: &Atom<'a>| {
            marks.deleted.contains(a) == marks.deleted.contains(b)
                && !marks.inserted.contains_key(&Point::Atom(*a, Side::After))
                && !marks.inserted.contains_key(&Point::Atom(*b, Side::Before))
        };
        let (look, mut pieces) = (run.child("rPr").map_or("", xml::source), Vec::new());
        for (nth, atoms) in atoms.chunk_by(together).enumerate() {
            let is_deleted = marks.deleted.contains(&atoms[0]);
            pieces.extend(self.inserted(Point::Atom(atoms[0], Side::Before)));
            let mut content = if nth == 0 { look.to_owned() } else { self.renumbered(look) };
            for atoms in atoms.chunk_by(|a, b| a.node == b.node) {
                content += &self.content(atoms, is_deleted);
            }
            let copy = xml::around(run, &content);
            pieces.push(Piece::Old(if is_deleted { self.revision("del", &copy) } else { copy }));
            pieces.extend(self.inserted(Point::Atom(atoms[atoms.len() - 1], Side::After)));
        }
        pieces
    }

    /// Atoms of one element.
    fn content(&mut self, atoms: &[Atom<'a>], is_deleted: bool) -> String {
        let node = atoms[0].node;
        let (name, text): (_, String) = match node.name() {
            "t" if is_deleted || atoms[0].character().is_some() => {
                let name = if is_deleted { "delText" } else { "t" };
                (name, atoms.iter().filter_map(|atom| atom.character()).collect())
            }
            "instrText" if is_deleted => ("delInstrText", node.text().unwrap_or_default().into()),
            _ => return joined(&self.node(node)),
        };
        format!(r#"<w:{name} xml:space="preserve">{}</w:{name}>"#, escape(&text))
    }

    pub(super) fn inserted(&mut self, point: Point<'a>) -> Vec<Piece> {
        let there = self.marks.inserted.get(&point).into_iter().flatten();
        there.map(|inline| Piece::New(self.inline(inline, false))).collect()
    }

    /// `is_added` says that the whole paragraph is new, and goes if it is rejected.
    pub(super) fn inline(&mut self, inline: &Inline, is_added: bool) -> String {
        match inline {
            Inline::Words { text, look } => self.revision("ins", &new_runs(text, *look)),
            Inline::CommentStart(index) => {
                format!(r#"<w:commentRangeStart w:id="{}"/>"#, self.comment_ids[*index])
            }
            Inline::CommentEnd(index) => {
                let id = self.comment_ids[*index];
                let sign = format!(r#"<w:r><w:commentReference w:id="{id}"/></w:r>"#);
                let sign = if is_added { self.revision("ins", &sign) } else { sign };
                format!(r#"<w:commentRangeEnd w:id="{id}"/>{sign}"#)
            }
        }
    }
}
