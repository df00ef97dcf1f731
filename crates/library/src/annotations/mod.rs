//! The user's highlights and comments. No request reads them: one is sent only as a pin.

mod anchor;

use std::ops::Range;
use std::sync::Arc;

use proviso_store::record::{Anchor, PinOrigin, Selection};
use proviso_store::{AnnotationId, AnnotationRow, AttachmentId, PinId, SessionId};

use crate::Shared;
use crate::pins;
use crate::{Freshness, Library, Open};
use anchor::{Finder, Place, paragraphs_around};
use proviso_view::catalogue::{self, Language};
use proviso_view::error::{Error, Result};
use proviso_view::{Annotation, Marking, Placement};

/// They belong to a contract in one session, and outlive a clear.
#[derive(Clone, Copy)]
pub struct Annotations<'a>(pub &'a Arc<Shared>);

impl Annotations<'_> {
    /// Words that are highlighted already give the highlight that they have.
    pub fn add(self, file: AttachmentId, marking: &Marking) -> Result<AnnotationId> {
        self.highlight(file, marking, |_| true)
    }

    /// A comment that the same words already have stays beside this one.
    pub fn add_comment(
        self,
        file: AttachmentId,
        marking: &Marking,
        comment: &str,
    ) -> Result<AnnotationId> {
        let id = self.highlight(file, marking, |has| has.is_empty() || has == comment.trim())?;
        self.comment(id, comment).map(|()| id)
    }

    /// `is_reusable` is given the comment of each highlight that the words have.
    fn highlight(
        self,
        file: AttachmentId,
        marking: &Marking,
        is_reusable: impl Fn(&str) -> bool,
    ) -> Result<AnnotationId> {
        let open = Library(self.0).open(file, Freshness::Stamp, None)?;
        let finder = Finder::new(open.document(), open.hash());
        let span = finder.locate(marking).ok_or(Error::NotInText { file: open.name.clone() })?;
        let anchor = finder.anchor(&span);
        let is_there = |row: &&AnnotationRow| {
            is_reusable(&row.comment)
                && matches!(finder.place(&row.anchor), Some(Place::Kept(there)) if there == span)
        };
        Ok(self.0.store.write(|db| match db.annotations(file)?.iter().find(is_there) {
            Some(row) => Ok(row.id),
            None => db.add_annotation(file, &anchor),
        })?)
    }

    /// An empty comment leaves the highlight. Its pin follows, or goes if it cannot.
    pub fn comment(self, id: AnnotationId, comment: &str) -> Result<()> {
        let mut row = self.0.store.read(|db| db.annotation(id))?;
        row.comment = comment.trim().to_owned();
        let origin = self.origin_of(&row)?;
        let pin = row.pin.and_then(|_| self.as_pin(&row, origin).ok());
        Ok(self.0.store.write(|db| {
            db.set_comment(id, &row.comment)?;
            // A clear may have taken the pin meanwhile, and must win.
            match (db.annotation(id)?.pin, pin) {
                (Some(_), Some((text, origin))) => db.pin_annotation(id, &text, &origin).map(drop),
                (Some(outdated), None) => db.delete_pin(outdated),
                (None, _) => Ok(()),
            }
        })?)
    }

    pub fn pin(self, id: AnnotationId) -> Result<PinId> {
        let row = self.0.store.read(|db| db.annotation(id))?;
        let (text, origin) = self.as_pin(&row, self.origin_of(&row)?)?;
        Ok(self.0.store.write(|db| db.pin_annotation(id, &text, &origin))?)
    }

    pub fn remove(self, id: AnnotationId) -> Result<()> {
        Ok(self.0.store.erase(|db| db.delete_annotation(id))?)
    }

    pub fn session_of(self, id: AnnotationId) -> Result<SessionId> {
        Ok(self.0.store.read(|db| db.file(db.annotation(id)?.attachment))?.session)
    }

    pub fn in_session(self, session: SessionId) -> Result<Vec<Annotation>> {
        let files = self.0.store.read(|db| db.annotated_files(session))?;
        Ok(files.into_iter().map(|file| self.in_file(file)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// In reading order. Those that have no place come last.
    pub fn in_file(self, file: AttachmentId) -> Result<Vec<Annotation>> {
        // Reading it first finds out whether the file is still the same contract.
        let open = Library(self.0).open(file, Freshness::Stamp, None).ok();
        let (rows, name) =
            self.0.store.read(|db| Ok((db.annotations(file)?, db.file(file)?.name)))?;
        let text = open.as_ref().map(|open| (open, Finder::new(open.document(), open.hash())));
        let annotation = |AnnotationRow { id, attachment, anchor, comment, pin }| {
            let placement = match &text {
                Some((open, finder)) => placement(open, finder.place(&anchor), words_of(anchor)),
                None => Placement::Unread { was: words_of(anchor) },
            };
            let place = placement.now().and_then(|(_, found)| {
                catalogue::terms::place(None, found.clause.as_deref(), found.page)
            });
            let caveat = catalogue::annotations::caveat(&placement);
            Annotation {
                id,
                attachment,
                file: name.clone(),
                comment,
                pin,
                placement,
                place,
                caveat,
            }
        };
        let mut annotations: Vec<_> = rows.into_iter().map(annotation).collect();
        annotations.sort_by_key(|it| it.placement.now().map_or(u32::MAX, |(_, at)| at.span.start));
        Ok(annotations)
    }

    /// What the comment copies from documents. Refuses the words of a locked one.
    fn origin_of(self, row: &AnnotationRow) -> Result<PinOrigin> {
        let session = self.0.store.read(|db| db.file(row.attachment))?.session;
        let set = Library(self.0).ready_for(session, &row.comment, Some(row.attachment))?;
        pins::origin(&Selection::typed(&row.comment), &set.open)
    }

    /// The pin is sent while the paragraphs around the words stand, since a phrase such as
    /// "30 days" would be found in some other clause long after this one had changed.
    fn as_pin(self, row: &AnnotationRow, mut origin: PinOrigin) -> Result<(String, PinOrigin)> {
        let open = Library(self.0).open(row.attachment, Freshness::Stamp, None)?;
        let (document, file) = (open.document(), open.name.clone());
        let Some(Place::Kept(span) | Place::Reworded(span)) =
            Finder::new(document, open.hash()).place(&row.anchor)
        else {
            return Err(Error::NotInText { file });
        };
        let storable = |span: Range<usize>| (!document.locked).then(|| &document.text[span]);
        let around = storable(paragraphs_around(&document.text, &span)).unwrap_or_default();
        origin.copied.push((open.hash().to_owned(), around.to_owned()));
        let reference = open.reference(span.start);
        let text = match (storable(span), row.comment.as_str()) {
            (None, "") => return Err(Error::LockedText { file }),
            (Some(words), "") => {
                origin.from = Some(reference);
                words.to_owned()
            }
            (words, comment) => Language::of(comment)
                .pick(&catalogue::annotations::pinned(comment, words, &reference)),
        };
        Ok((text, origin))
    }
}

fn words_of(anchor: Anchor) -> Option<String> {
    match anchor {
        Anchor::Words(anchor) => Some(anchor.words),
        Anchor::Digest(_) => None,
    }
}

fn placement(open: &Open, place: Option<Place>, was: Option<String>) -> Placement {
    let at = |span: Range<usize>| {
        let words = open.document().text[span.clone()].to_owned();
        (open.found(&words, &span), words)
    };
    match (place, was) {
        (Some(Place::Reworded(span)), Some(was)) => {
            let (found, words) = at(span);
            Placement::Reworded { words, found, was }
        }
        (Some(Place::Kept(span) | Place::Reworded(span)), _) => {
            let (found, words) = at(span);
            Placement::Kept { words, found }
        }
        (None, was) => Placement::Gone { was },
    }
}
