//! Removes lines, and then whatever field, paragraph or row has lost all of its words.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use proviso_formats::ooxml::{Element, nearest};

use super::{Placed, Placer, table};
use crate::atom::{Atom, Side, enclosing};
use crate::marks::{Inline, Marks};
use crate::text::placeholder;
use crate::words::note_mark;
use crate::{Change, ChangeKind, Xml};

/// These stay, though the words around them go.
const KEPT: &[&str] = &["commentReference", "footnoteRef", "endnoteRef"];
const DRAWN: &[&str] = &["drawing", "pict", "object", "oMath"];

impl<'a> Placer<'a> {
    pub fn remove(&mut self, line: Range<usize>) -> Placed {
        let words = &self.text.words[line.clone()];
        let mark = note_mark(words).filter(|_| self.text.letter(line.start).is_none());
        let mut atoms = Vec::new();
        for cell in table::cells(&self.text, line.start + mark.unwrap_or(0)..line.end) {
            if !self.text.letter(cell.start).is_some_and(|letter| letter.is_repeat) {
                atoms.extend(self.atoms(cell)?);
            }
        }
        // A line that shares its paragraph with others takes the break after it.
        let last = *atoms.last().ok_or(line.start)?;
        atoms.extend(self.text.blanks(last, Side::After));
        self.changes.push(Change { at: line.start, kind: ChangeKind::Removed(words.into()) });
        self.marks.deleted.extend(atoms);
        Ok(())
    }

    pub fn finish(mut self) -> Marks<'a> {
        let touched: BTreeSet<_> = self.marks.deleted.iter().map(|atom| atom.paragraph()).collect();
        let is_words = |inline: &Inline| matches!(inline, Inline::Words { .. });
        let written = self.marks.inserted.iter().filter(|(_, there)| there.iter().any(is_words));
        let written: HashSet<_> = written.flat_map(|(point, _)| point.node().ancestors()).collect();
        let added_to = self.marks.added.keys().filter_map(|(node, _)| node.parent());
        let added_to: HashSet<_> = added_to.flat_map(|node| node.ancestors()).collect();

        let filled = self.marks.deleted.iter().filter_map(|atom| placeholder(atom.node));
        self.marks.dropped.extend(filled);
        for &paragraph in &touched {
            self.delete_emptied_fields(paragraph);
            if !written.contains(&paragraph) {
                self.delete_last_break(paragraph);
            }
        }
        let emptied =
            touched.into_iter().filter(|it| !written.contains(it) && self.is_emptied(*it));
        let emptied: Vec<_> = emptied.collect();
        let rows: BTreeSet<_> = emptied.iter().filter_map(|it| enclosing(*it, "tr")).collect();
        for paragraph in emptied {
            // A cell or a note must keep a paragraph, and a section its end.
            let siblings = paragraph.parent().map_or(0, |it| it.all("p").take(2).count());
            let is_needed = siblings < 2
                && paragraph.parent().is_some_and(|it| !matches!(it.name(), "body" | "sdtContent"))
                && !self.marks.added.contains_key(&(paragraph, Side::After));
            if !is_needed && paragraph.child("pPr").is_none_or(|it| it.child("sectPr").is_none()) {
                self.remove_paragraph(paragraph);
            }
        }
        for row in rows.into_iter().filter(|it| !written.contains(it) && !added_to.contains(it)) {
            let paragraphs = nearest(row, |it| it.name() == "p");
            if paragraphs.iter().all(|it| self.is_emptied(*it)) {
                paragraphs.into_iter().for_each(|it| self.remove_paragraph(it));
                self.marks.removed.insert(row);
            }
        }
        self.marks
    }

    fn is_emptied(&self, paragraph: Xml<'a>) -> bool {
        Atom::all_in(paragraph).all(|it| !self.text.shows(it) || self.marks.deleted.contains(&it))
            && nearest(paragraph, |it| DRAWN.contains(&it.name())).is_empty()
    }

    fn remove_paragraph(&mut self, paragraph: Xml<'a>) {
        let is_code = |atom: Atom| atom.field_mark().is_some() || atom.node.name() == "instrText";
        // Half of a field that runs over several paragraphs must not go alone.
        let count =
            |kind| Atom::all_in(paragraph).filter(|it| it.field_mark() == Some(kind)).count();
        let is_balanced = count("begin") == count("end");
        let goes =
            |atom: &Atom| !KEPT.contains(&atom.node.name()) && (is_balanced || !is_code(*atom));
        self.marks.deleted.extend(Atom::all_in(paragraph).filter(goes));
        self.marks.removed.insert(paragraph);
    }

    /// If the paragraph's last line has gone.
    fn delete_last_break(&mut self, paragraph: Xml<'a>) {
        let is_gone =
            |atom: &Atom<'a>| !self.text.shows(*atom) || self.marks.deleted.contains(atom);
        let end: Vec<_> = Atom::all_in(paragraph).rev().take_while(is_gone).collect();
        if end.iter().any(|atom| self.text.shows(*atom)) {
            self.marks.deleted.extend(end.into_iter().filter(|atom| atom.node.name() == "br"));
        }
    }

    /// Left in place, a field would bring its words back when Word next works it out.
    fn delete_emptied_fields(&mut self, paragraph: Xml<'a>) {
        let (atoms, mut open) = (Vec::from_iter(Atom::all_in(paragraph)), Vec::new());
        for (index, atom) in atoms.iter().enumerate() {
            match atom.field_mark() {
                Some("begin") => open.push(index),
                Some("end") => {
                    let Some(start) = open.pop() else { continue };
                    let field =
                        atoms[start..=index].iter().filter(|it| !KEPT.contains(&it.node.name()));
                    let mut shown = field.clone().filter(|it| self.text.shows(**it)).peekable();
                    if shown.peek().is_some() && shown.all(|it| self.marks.deleted.contains(it)) {
                        self.marks.deleted.extend(field.filter(|it| !it.is_blank()));
                    }
                }
                _ => {}
            }
        }
    }
}
