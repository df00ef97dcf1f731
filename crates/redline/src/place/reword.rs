//! Marks the words that differ within one line.

use std::ops::Range;

use proviso_formats::ooxml::Element;
use proviso_text::is_han;

use super::number::PrintedNumber;
use super::{Placed, Placer, is_editable, table};
use crate::atom::{Atom, Side, enclosing};
use crate::marks::{Inline, Numbering, Paragraph, Point};
use crate::text::placeholder;
use crate::words::{self, Hunk, note_mark};
use crate::{Change, ChangeKind, Xml};

/// Chinese characters on each side of a change, without which `三` to `六` would say nothing.
const CONTEXT: usize = 4;

/// One hunk, as it lies in the XML.
struct Splice<'a> {
    deleted: Vec<Atom<'a>>,
    inserted: Option<(Point<'a>, Inline<'a>)>,
    change: Change,
}

impl<'a> Placer<'a> {
    pub fn reword(&mut self, line: Range<usize>, new: &str) -> Placed {
        let (old_cells, new_cells) = (table::cells(&self.text, line.clone()), table::split(new));
        let pairs: Vec<_> = match old_cells.len() == new_cells.len() {
            true => old_cells.into_iter().zip(new_cells).collect(),
            false => vec![(line.clone(), new)],
        };
        let mut splices = Vec::new();
        for (column, (old, new)) in pairs.into_iter().enumerate() {
            let (old, new) = self.past_numbers(old, new);
            let blank_cell =
                || table::columns(&self.text, line.clone())?.get(column).copied()??.child("p");
            for (span, words) in self.replacements(old.clone(), new) {
                splices.extend(self.splice(span, &words, old.clone(), blank_cell)?);
            }
        }
        for Splice { deleted, inserted, change } in splices {
            self.marks.deleted.extend(deleted);
            // Each row that a merged cell is read in asks for the same words.
            if let Some((point, words)) = inserted
                && !self.marks.inserted.get(&point).is_some_and(|there| there.contains(&words))
            {
                self.marks.insert(point, words);
            }
            self.changes.push(change);
        }
        self.relevel(line, new);
        Ok(())
    }

    /// Moves an automatically numbered line to the level that the other version's number is of.
    fn relevel(&mut self, line: Range<usize>, new: &str) {
        let first =
            self.text.letter(line.start).filter(|it| it.atom.is_number() && self.brings_numbers);
        let numbers = first.and_then(|_| {
            PrintedNumber::of(&self.text.words[line.clone()]).zip(PrintedNumber::of(new))
        });
        let Some(first) = first.filter(|_| numbers.is_some_and(|(old, new)| !old.is_like(&new)))
        else {
            return;
        };
        let like =
            self.models.paragraph(&self.text, (first.atom.node, line.end), &mut Vec::new(), new);
        let is_automatic = like.number != Numbering::Off
            && like.model.is_some_and(|node| self.text.shows(Atom { node, at: 0 }));
        if is_automatic {
            self.marks
                .relevelled
                .insert(first.atom.node, Paragraph { content: Vec::new(), ..like });
        }
    }

    /// The stretches of `old` that differ, each with its new words. One that touches a field's
    /// result or a placeholder takes in all of that.
    fn replacements(&self, old: Range<usize>, new: &str) -> Vec<(Range<usize>, String)> {
        let text = &self.text.words;
        if text[old.clone()] == *new {
            return Vec::new();
        }
        let has_notes = self.text.letters(old.clone()).iter().any(|it| it.atom.is_note_mark());
        let wholes = self.text.wholes(old.clone());
        // Each with how far its words have been made up.
        let mut found: Vec<(Range<usize>, String, usize)> = Vec::new();
        for Hunk { old: span, new: words } in words::differences(&text[old.clone()], new, has_notes)
        {
            let span = old.start + span.start..old.start + span.end;
            let touched = wholes.iter().filter(|it| it.start < span.end && span.start < it.end);
            let wide = touched.fold(span.clone(), |a, b| a.start.min(b.start)..a.end.max(b.end));
            let earlier = found.pop_if(|(last, ..)| wide.start < last.end);
            let (whole, made, reached) =
                earlier.unwrap_or((wide.clone(), String::new(), wide.start));
            let made = made + &text[reached..span.start] + &self.notes.removed_from(&new[words]);
            found.push((whole.start..whole.end.max(wide.end), made, span.end));
        }
        let finished = found
            .into_iter()
            .map(|(span, made, reached)| (span.clone(), made + &text[reached..span.end]));
        finished.filter(|(span, words)| !span.is_empty() || !words.is_empty()).collect()
    }

    /// Both without their numbers, if Word gives the old one's.
    fn past_numbers<'n>(&self, old: Range<usize>, new: &'n str) -> (Range<usize>, &'n str) {
        let words = &self.text.words[old.clone()];
        let (old_len, new_len) = match self.text.letter(old.start) {
            Some(first) if first.atom.is_number() => {
                let past = |at: &usize| {
                    self.text.letter(old.start + at).is_none_or(|it| it.atom != first.atom)
                };
                let rest = words
                    .char_indices()
                    .filter(|it| !it.1.is_whitespace())
                    .map(|it| it.0)
                    .find(past);
                let label = words[..rest.unwrap_or(words.len())].trim_end();
                let like = PrintedNumber::of(new).filter(|new| {
                    PrintedNumber::of(words)
                        .is_some_and(|old| self.brings_numbers || old.is_like(new))
                });
                let same = new.starts_with(label).then_some(label.len());
                (label.len(), same.max(like.map(|it| it.len)))
            }
            Some(_) => (0, None),
            None => note_mark(words).map_or((0, None), |len| (len, note_mark(new))),
        };
        let old = old.end - words[old_len..].trim_start().len()..old.end;
        (old, new[new_len.unwrap_or(0)..].trim_start())
    }

    fn splice(
        &self,
        span: Range<usize>,
        words: &str,
        cell: Range<usize>,
        blank_cell: impl Fn() -> Option<Xml<'a>>,
    ) -> Result<Option<Splice<'a>>, usize> {
        let letters = self.text.letters(span.clone());
        // An item further along in a cell has another number, which Word sees to.
        if !letters.is_empty() && letters.iter().all(|it| it.atom.is_number()) && words.len() <= 4 {
            return Ok(None);
        }
        let deleted = self.atoms(span.clone())?;
        let typed: Vec<_> = deleted.iter().filter(|atom| !atom.is_number()).collect();
        let place = match typed.last() {
            _ if words.is_empty() => None,
            Some(&&last) => {
                // A prompt is grey, and what fills it looks as its control says.
                let look = match placeholder(last.node) {
                    Some(mark) => mark.parent().and_then(|it| it.child("rPr")),
                    None => typed[typed.len() / 2].look(),
                };
                Some((Point::beside(last, Side::After), look))
            }
            None => {
                let in_blank = || {
                    let paragraph = blank_cell().filter(|_| cell.is_empty())?;
                    Some((Point::EndOf(paragraph), table::look(paragraph)))
                };
                Some(self.gap(span.start, cell.clone()).or_else(in_blank).ok_or(span.start)?)
            }
        };
        let inserted =
            place.map(|(point, look)| (point, Inline::Words { text: words.into(), look }));
        Ok(Some(Splice { deleted, inserted, change: self.described(span, words) }))
    }

    /// What the file holds for this much of a line, in order.
    pub(super) fn atoms(&self, span: Range<usize>) -> Result<Vec<Atom<'a>>, usize> {
        let mut atoms = Vec::new();
        for (at, c) in self.text.words[span.clone()].char_indices() {
            let at = span.start + at;
            if !c.is_whitespace() {
                atoms.extend(self.text.letter(at).map(|letter| letter.atom));
            } else if let Some(before) = self.text.touching(at, Side::Before) {
                atoms.extend(self.text.blanks(before.atom, Side::After));
            } else if let Some(after) = self.text.touching(at + c.len_utf8(), Side::After)
                && !self.text.is_struck(at)
            {
                let blanks: Vec<_> = self.text.blanks(after.atom, Side::Before).collect();
                atoms.extend(blanks.into_iter().rev());
            }
        }
        let can_mark = self.text.holds(span.clone())
            && !self.text.cuts(span.start)
            && !self.text.cuts(span.end)
            && atoms.iter().all(|it| is_editable(*it));
        if can_mark { Ok(atoms) } else { Err(span.start) }
    }

    /// Where words go that replace none, and how they look: like the plainer of their neighbours,
    /// since emphasis seldom goes on.
    fn gap(&self, at: usize, cell: Range<usize>) -> Option<(Point<'a>, Option<Xml<'a>>)> {
        let touching = |side| Some((self.text.touching(at, side)?, side));
        let before =
            self.text.letters(cell.start..at).last().filter(|it| self.text.holds(it.at..at));
        let after = self.text.letters(at..cell.end).first().filter(|it| self.text.holds(at..it.at));
        let number = self.text.letters(cell.start.saturating_sub(4)..at).last();
        let number = number.filter(|it| {
            it.atom.is_number() && self.text.words[it.at..at].trim_end().chars().count() == 1
        });
        let nearest = [
            touching(Side::Before),
            touching(Side::After),
            before.map(|it| (*it, Side::Before)),
            after.map(|it| (*it, Side::After)),
            number.map(|it| (*it, Side::Before)),
        ];
        let is_open = |atom: Atom| is_editable(atom) && placeholder(atom.node).is_none();
        let mut nearest = nearest.into_iter().flatten();
        if let Some((letter, side)) = nearest.clone().next().filter(|(it, _)| !is_open(it.atom)) {
            return beside_control(letter.atom, side);
        }
        let (letter, side) =
            nearest.clone().find(|(it, _)| !it.atom.is_number()).or_else(|| nearest.next_back())?;
        let (atom, side) =
            (letter.atom, if side == Side::Before { Side::After } else { Side::Before });
        let other = atom.beyond(side).next().filter(|it| it.is_blank() || self.text.shows(*it));
        let looks = [atom].into_iter().chain(other).map(Atom::look);
        let look = looks.min_by_key(|look| look.map_or(0, |it| it.children().count()));
        is_editable(atom).then(|| (Point::beside(atom, side), look.flatten()))
    }

    fn described(&self, span: Range<usize>, words: &str) -> Change {
        let (text, old) = (&self.text.words, self.text.words[span.clone()].trim());
        fn near(characters: impl Iterator<Item = char>) -> usize {
            characters.take(CONTEXT).take_while(|c| is_han(*c)).map(char::len_utf8).sum()
        }
        let before = &text[span.start - near(text[..span.start].chars().rev())..span.start];
        let after = &text[span.end..span.end + near(text[span.end..].chars())];
        let [old, new] = [old, words.trim()].map(|words| [before, words, after].concat());
        Change { at: span.start, kind: ChangeKind::Words { old, new } }
    }
}

/// Outside the control that `atom` is at the edge of. `side` is where it lies from the new words.
fn beside_control(atom: Atom, side: Side) -> Option<(Point, Option<Xml>)> {
    let control = enclosing(atom.node, "sdt").filter(|it| it.parent() == Some(atom.paragraph()))?;
    let side = if side == Side::Before { Side::After } else { Side::Before };
    let next = atom.beyond(side).find(|it| !it.is_blank());
    let is_at_edge = next.is_none_or(|it| enclosing(it.node, "sdt") != Some(control));
    is_at_edge.then(|| (Point::Node(control, side), next.and_then(Atom::look)))
}
