//! One mark-up: takes edits, says what came of them, and writes the file.

use std::ops::Range;

use proviso_documents::{Aside, Document, Signature};
use proviso_formats::ReadFault;

use crate::lines::{self, Step};
use crate::place::{Placer, Position};
use crate::write::Marked;
use crate::{Change, ChangeKind, Edit, Obstacle, Parsed, Unplaced, wording, write};

pub struct Markup<'a> {
    parsed: &'a Parsed<'a>,
    placer: Placer<'a>,
    unplaced: Vec<Unplaced>,
}

/// Whole lines, and the replacements in them, each with its edit's index.
struct Passage<'e> {
    lines: Range<usize>,
    replacements: Vec<(usize, Range<usize>, &'e str)>,
}

impl<'a> Markup<'a> {
    /// Marks all that can be marked. The rest is in [`unplaced`](Self::unplaced).
    pub fn new(parsed: &'a Parsed<'a>, edits: &[Edit]) -> Self {
        Markup::towards(parsed, edits, None)
    }

    /// `version` is the document that the new wording comes from, if it is from one.
    pub(crate) fn towards(
        parsed: &'a Parsed<'a>,
        edits: &[Edit],
        version: Option<&Document>,
    ) -> Self {
        let placer = Placer::new(parsed, version);
        let mut markup = Markup { parsed, placer, unplaced: Vec::new() };
        let edits: Vec<_> =
            edits.iter().enumerate().filter(|(index, edit)| markup.admit(*index, edit)).collect();
        // In the order of the text, which is the order of what is added at one place.
        let mut passages = markup.passages(&edits).into_iter().peekable();
        for (index, position, text, comment) in markup.additions(&edits) {
            let at = markup.placer.offset(position);
            while let Some(passage) = passages.next_if(|it| it.lines.start <= at) {
                markup.rewrite(&passage);
            }
            markup.add(index, position, &wording::tidy(text), comment);
        }
        passages.for_each(|passage| markup.rewrite(&passage));
        for (index, edit) in edits {
            match edit {
                Edit::Replace { span, comment, .. } => {
                    said(comment).into_iter().for_each(|text| markup.comment(index, span, text));
                }
                Edit::Comment { span, text } => markup.comment(index, span, text),
                Edit::Add { .. } => {}
            }
        }
        markup.placer.changes.sort_by_key(|change| change.at);
        markup.unplaced.sort_by_key(|unplaced| unplaced.edit);
        markup
    }

    /// In the order of the text.
    pub fn changes(&self) -> &[Change] {
        &self.placer.changes
    }

    pub fn unplaced(&self) -> &[Unplaced] {
        &self.unplaced
    }

    /// A comment of the caller's own, on the nearest line that can take one.
    pub fn remark(&mut self, near: usize, text: &str) {
        self.placer.remark(near, text);
    }

    /// The whole Word file.
    pub fn write(self, by: &Signature) -> Result<Vec<u8>, ReadFault> {
        Ok(self.marked(by)?.docx)
    }

    pub(crate) fn marked(self, by: &Signature) -> Result<Marked, ReadFault> {
        write::docx(self.parsed, &self.placer.finish(), by)
    }

    fn refuse(&mut self, edit: usize, old: Range<usize>, new: &str, why: Obstacle) {
        let words = self.parsed.document().text.get(old.clone()).unwrap_or_default();
        self.unplaced.push(Unplaced {
            edit,
            at: old.start,
            old: words.into(),
            new: new.into(),
            why,
        });
    }

    fn admit(&mut self, index: usize, edit: &Edit) -> bool {
        let (span, new) = match edit {
            Edit::Replace { span, with: text, .. } | Edit::Comment { span, text } => {
                (span.clone(), text)
            }
            Edit::Add { after, text, .. } => (after.map_or(0..0, |at| at..at), text),
        };
        let why = match self.parsed.document().text.get(span.clone()) {
            None => Obstacle::NoSuchPlace,
            // All of it is in someone's comment.
            Some(old)
                if !old.trim().is_empty()
                    && self.placer.text.words[span.clone()].trim().is_empty() =>
            {
                Obstacle::NotText
            }
            Some(_) => return true,
        };
        self.refuse(index, span, new, why);
        false
    }

    /// Replacements that touch one line are made together, so that each line is compared once.
    fn passages<'e>(&mut self, edits: &[(usize, &'e Edit)]) -> Vec<Passage<'e>> {
        let replacements = edits.iter().filter_map(|&(index, edit)| match edit {
            Edit::Replace { span, with, .. } => Some((index, span.clone(), with.as_str())),
            _ => None,
        });
        let mut replacements: Vec<_> = replacements.collect();
        replacements.sort_by_key(|(_, span, _)| (span.start, span.end));
        let (mut passages, mut reached) = (Vec::<Passage>::new(), 0);
        for (index, span, with) in replacements {
            if span.start < reached {
                self.refuse(index, span, with, Obstacle::Overlap);
                continue;
            }
            reached = span.end;
            let lines = lines::around(&self.placer.text.words, span.clone());
            match passages.last_mut().filter(|last| lines.start <= last.lines.end) {
                Some(last) => {
                    last.lines.end = lines.end;
                    last.replacements.push((index, span, with));
                }
                None => passages.push(Passage { lines, replacements: vec![(index, span, with)] }),
            }
        }
        passages
    }

    /// Each with its edit's index, its text and its comment.
    fn additions<'e>(
        &self,
        edits: &[(usize, &'e Edit)],
    ) -> Vec<(usize, Position, &'e str, Option<&'e str>)> {
        let end = |at| Position::After(lines::around(&self.placer.text.words, at..at).end);
        let additions = edits.iter().filter_map(|&(index, edit)| match edit {
            Edit::Add { after, text, comment } => {
                Some((index, after.map_or(Position::End, end), text.as_str(), said(comment)))
            }
            _ => None,
        });
        let mut additions: Vec<_> = additions.collect();
        additions.sort_by_key(|(_, position, ..)| *position);
        additions
    }

    fn rewrite(&mut self, passage: &Passage) {
        let words = &self.placer.text.words;
        let olds: Vec<_> = lines::within(words, passage.lines.clone()).collect();
        let news = wording::tidy(&passage.reworded(words));
        let steps = lines::align(
            &olds.iter().map(|line| &words[line.clone()]).collect::<Vec<_>>(),
            &news.iter().map(String::as_str).collect::<Vec<_>>(),
        );
        let mut reached = passage.lines.start;
        for steps in steps.chunk_by(|a, b| matches!((a, b), (Step::Add(_), Step::Add(_)))) {
            let (old, new) = match steps[0] {
                Step::Reword(old, new) => (olds[old].clone(), Some(news[new].as_str())),
                Step::Remove(old) => (olds[old].clone(), None),
                Step::Add(first) => {
                    let added = &news[first..first + steps.len()];
                    self.add(passage.edit_at(reached), Position::After(reached), added, None);
                    continue;
                }
            };
            reached = old.end;
            let placed = match new {
                Some(new) if self.placer.text.words[old.clone()] == *new => Ok(()),
                Some(new) if Aside::of(new).is_some() => Err(old.start),
                Some(new) => self.placer.reword(old.clone(), new),
                None => self.placer.remove(old.clone()),
            };
            if let Err(at) = placed {
                self.refuse(passage.edit_at(at), old, new.unwrap_or_default(), Obstacle::NotText);
            }
        }
    }

    fn add(&mut self, edit: usize, position: Position, lines: &[String], comment: Option<&str>) {
        let at = self.placer.offset(position);
        for line in self.placer.add(position, lines, comment) {
            self.refuse(edit, at..at, line, Obstacle::NotText);
        }
    }

    fn comment(&mut self, edit: usize, span: &Range<usize>, text: &str) {
        if self.placer.comment(span.clone(), text) {
            self.placer.changes.push(Change { at: span.start, kind: ChangeKind::Comment });
        } else {
            self.refuse(edit, span.clone(), text, Obstacle::NotText);
        }
    }
}

fn said(comment: &Option<String>) -> Option<&str> {
    comment.as_deref().filter(|text| !text.trim().is_empty())
}

impl Passage<'_> {
    fn reworded(&self, words: &str) -> String {
        let (mut text, mut from) = (String::new(), self.lines.start);
        for (_, span, with) in &self.replacements {
            text.extend([&words[from..span.start], with]);
            from = span.end;
        }
        text + &words[from..self.lines.end]
    }

    fn edit_at(&self, at: usize) -> usize {
        let reaching = self.replacements.iter().find(|(_, span, _)| at <= span.end);
        reaching.or(self.replacements.last()).map_or(0, |(edit, ..)| *edit)
    }
}
