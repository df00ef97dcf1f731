//! What a Word file holds that nobody sees, for leaving it out of a copy.

use proviso_documents::HiddenKind;

use super::styles::Styles;
use super::{File, Xml, appearance};
use crate::xml::{self, Element};

/// These stay in a hidden run: Word needs a field whole, and a comment has its own fate.
const STRUCTURE: &[&str] = &[
    "rPr",
    "fldChar",
    "instrText",
    "delInstrText",
    "commentReference",
    "annotationRef",
    "footnoteRef",
    "endnoteRef",
    "tab",
    "br",
];

pub fn holds_words(node: Xml) -> bool {
    match node.name() {
        "t" | "delText" => !xml::text(node).trim().is_empty(),
        name => name == "sym",
    }
}

/// What its run's own properties hide, in every part. The reader does not go into deleted text or
/// the second rendering of a text box, and both can be hidden too.
pub fn in_runs<'a>(file: &'a File<'a>, styles: &Styles<'a>) -> Vec<(Xml<'a>, HiddenKind)> {
    let mut hidden = Vec::new();
    for run in file.roots().flat_map(|root| root.descendants()).filter(|it| it.name() == "r") {
        match appearance::look(run, styles, None).hidden {
            Some(HiddenKind::Concealed) => hidden.extend(contents(run)),
            Some(how) => {
                hidden.extend(run.children().filter(|it| holds_words(*it)).map(|it| (it, how)))
            }
            None => {}
        }
    }
    hidden
}

/// All that the runs at or under `node` would show.
pub fn contents<'a>(node: Xml<'a>) -> impl Iterator<Item = (Xml<'a>, HiddenKind)> {
    let pieces = node.descendants().filter(|it| it.name() == "r").flat_map(|run| run.children());
    let is_blank = |it: &Xml| matches!(it.name(), "t" | "delText") && !holds_words(*it);
    let shown = pieces
        .filter(move |it| it.is_element() && !STRUCTURE.contains(&it.name()) && !is_blank(it));
    shown.map(|it| (it, HiddenKind::Concealed))
}

/// A drawing goes with its second rendering. Of a group of older shapes, one can go alone.
pub fn whole_shape(shape: Xml) -> Xml {
    let is_in_run = |it: &Xml| it.parent().is_some_and(|it| it.name() == "r");
    shape.ancestors().find(is_in_run).filter(|_| shape.child("docPr").is_some()).unwrap_or(shape)
}
