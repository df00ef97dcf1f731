//! The edits that turn one version of a document into another, and what they cannot show.

use proviso_documents::{
    Aside, ChangeFlag, ChangeKind, ClauseVersion, ComparedClause, Document, Format, compare,
};

use crate::{Edit, Untracked, verify, wording};

pub struct Versions<'a> {
    old: &'a Document,
    new: &'a Document,
    rows: Vec<ComparedClause>,
}

impl<'a> Versions<'a> {
    pub fn new(old: &'a Document, new: &'a Document) -> Self {
        Versions { old, new, rows: compare(old, new).rows }
    }

    /// A clause that moved is removed in one place and added in the other. Comments and a table of
    /// contents are not edited.
    pub fn edits(&self) -> Vec<Edit> {
        // Pages break lines and space words as they need to.
        let has_pages = !(self.old.pages.is_empty() && self.new.pages.is_empty());
        let is_layout = |c: char| c.is_whitespace() && has_pages;
        let words = |side: &Option<ClauseVersion>| {
            let side = side.as_ref()?;
            let text = wording::unmarked(&side.text());
            (!text.trim().is_empty()).then(|| (side.span(), text))
        };
        let replace = |span, with| Edit::Replace { span, with, comment: None };
        let (mut edits, mut reached) = (Vec::new(), None);
        for row in &self.rows {
            let (before, mut after) = (words(&row.old), words(&row.new).map(|(_, text)| text));
            if let Some((span, text)) = before {
                let mut with = String::new();
                if row.kind != ChangeKind::Moved {
                    (with, reached) = (after.take().unwrap_or_default(), Some(span.end));
                }
                if text.replace(is_layout, "") != with.replace(is_layout, "") {
                    edits.push(replace(span, with));
                }
            }
            let Some(text) = after else { continue };
            match edits.last_mut() {
                Some(Edit::Add { after, text: above, .. }) if *after == reached => {
                    above.extend(["\n", &text])
                }
                _ if reached.is_none() => edits.push(replace(0..0, text + "\n")),
                _ => edits.push(Edit::Add { after: reached, text, comment: None }),
            }
        }
        edits
    }

    /// How `accepted`, the redline with its changes accepted, still differs from the new version.
    /// Each comes with its place in the old one.
    pub fn untracked(&self, accepted: &Document) -> Vec<(usize, Untracked)> {
        let asides = |document: &Document| {
            let text = wording::unmarked(&document.text);
            Vec::from_iter(text.lines().filter(|line| Aside::of(line).is_some())).join("\n")
        };
        let in_body = verify::differences(&verify::body(accepted), &verify::body(self.new));
        let in_body =
            in_body.into_iter().map(|(at, it)| (self.old_place(at), Untracked::Words(it)));
        let in_margins = verify::differences(&asides(self.old), &asides(self.new));
        let mut found: Vec<_> = in_body.collect();
        found.extend(in_margins.into_iter().map(|(_, it)| (0, Untracked::Words(it))));

        let has_non_text = |row: &&ComparedClause| {
            !row.links.is_empty() || row.flags.contains(&ChangeFlag::Picture)
        };
        for row in self.rows.iter().filter(has_non_text) {
            let new_start = row.new.as_ref().map_or(0, |new| new.span().start);
            let at =
                row.old.as_ref().map_or_else(|| self.old_place(new_start), |old| old.span().start);
            found.extend(row.links.iter().map(|link| (at, Untracked::Link(link.clone()))));
            found.extend(
                row.flags.contains(&ChangeFlag::Picture).then_some((at, Untracked::Picture)),
            );
        }
        found.extend(self.renumbered(accepted));
        found
    }

    /// The levels and automatic numbers that the edits did not bring into line.
    fn renumbered(&self, accepted: &Document) -> Vec<(usize, Untracked)> {
        let is_renumbered = |row: &ComparedClause| {
            row.flags.iter().any(|it| matches!(it, ChangeFlag::Level | ChangeFlag::Number))
        };
        // Only Word gives numbers of its own accord.
        if self.old.format != Format::Docx {
            return Vec::new();
        }
        let numbers = |row: ComparedClause| {
            let (old, new) = row.old.zip(row.new)?;
            let at = self.old_place(new.span().start);
            Some((
                at,
                Untracked::Number {
                    old: old.number.unwrap_or_default(),
                    new: new.number.unwrap_or_default(),
                },
            ))
        };
        compare(accepted, self.new)
            .rows
            .into_iter()
            .filter(is_renumbered)
            .filter_map(numbers)
            .collect()
    }

    /// The start of the old clause that a place in the new text is in, or comes after.
    fn old_place(&self, at: usize) -> usize {
        let above = self
            .rows
            .iter()
            .take_while(|row| row.new.as_ref().is_none_or(|new| new.span().start <= at));
        let paired = above.filter(|row| row.new.is_some() && row.kind != ChangeKind::Moved);
        paired.filter_map(|row| row.old.as_ref()).last().map_or(0, |old| old.span().start)
    }
}
