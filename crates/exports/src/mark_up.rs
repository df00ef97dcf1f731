//! Accepted suggestions become a mark-up. Nothing else of a check is passed on.

use proviso_library::{Freshness, Open};
use proviso_redline::{Edit, Place, Proposal, edits_for};
use proviso_store::record::{CellAnswer, Stance, Suggestion, SuggestionState};
use proviso_store::{AttachmentId, Cell, ColumnId};
use proviso_table::Reviews;
use proviso_view::catalogue::{self, Language, sending};
use proviso_view::error::{Error, Result};
use proviso_view::{MarkedUp, Sending};

use crate::{Output, Redlines, check_redline_name};

pub struct MarkUp<'a> {
    pub attachment: AttachmentId,
    /// The version of the file that the user checked.
    pub version: &'a str,
    /// Each of the draft's slips gets a comment too.
    pub slips: bool,
    pub choices: &'a Sending,
}

impl Redlines<'_> {
    /// With the accepted suggestions of these positions, or of all.
    pub fn of_findings(
        self,
        asked: &MarkUp,
        positions: Option<&[ColumnId]>,
        to: &Output,
    ) -> Result<MarkedUp> {
        let (open, attachment) = (self.checked_version(asked)?, asked.attachment);
        let findings = self.0.store.read(|db| {
            let columns = db.review_columns(db.attachment(attachment)?.session)?.into_iter();
            let columns = columns.filter(|it| positions.is_none_or(|only| only.contains(&it.id)));
            let cells =
                columns.map(|it| Reviews(self.0).cell(db, Cell { attachment, column: it.id }));
            cells.collect::<proviso_store::Result<Vec<_>>>()
        })?;
        let proposals = findings.into_iter().filter_map(|kept| proposal(kept.answer?));
        self.write_mark_up(&open, asked, &Vec::from_iter(proposals), to)
    }

    /// Writes every proposal, with the cover note as a comment on the first line, or writes nothing.
    pub fn mark_up(self, asked: &MarkUp, proposals: &[Proposal], to: &Output) -> Result<MarkedUp> {
        self.write_mark_up(&self.checked_version(asked)?, asked, proposals, to)
    }

    fn checked_version(self, asked: &MarkUp) -> Result<Open> {
        let open = self.library().open(asked.attachment, Freshness::Content, None)?;
        if open.hash() == asked.version {
            Ok(open)
        } else {
            Err(Error::ChangedMeanwhile { file: open.name })
        }
    }

    fn write_mark_up(
        self,
        open: &Open,
        asked: &MarkUp,
        proposals: &[Proposal],
        to: &Output,
    ) -> Result<MarkedUp> {
        check_redline_name(to.path())?;
        let draft = self.draft(open)?;
        let (document, language) = (draft.document(), Language::of(&draft.document().text));
        let mut edits = edits_for(document, proposals)?;
        if asked.slips {
            let slips = proviso_library::Slips(&self.0.library).standing(open)?;
            edits.extend(slips.into_iter().map(|slip| Edit::Comment {
                text: language.pick(&catalogue::slips::fault(&slip.fault)),
                span: slip.span,
            }));
        }
        let (by, reading) = (&self.signature(asked.choices, language)?, &self.library().reading());
        let how = proviso_redline::Sending {
            by,
            keep_comments_of: &asked.choices.keep_comments_of,
            reading,
        };
        let (written, cover_note) = proviso_redline::mark_up(&draft, &edits, how, |changes| {
            catalogue::cover_note(document, changes, language)
        })?;
        to.write(&written.docx)?;
        Ok(MarkedUp { cover_note, notices: sending::notices(&written, 0) })
    }
}

fn proposal(finding: CellAnswer) -> Option<Proposal> {
    let Suggestion { wording, comment, .. } =
        finding.suggestion.filter(|it| it.state == SuggestionState::Accepted)?;
    let place = finding.citations.into_iter().find_map(|citation| {
        let found = citation.found?;
        Some(Place { clause: found.clause, quote: citation.quote, near: found.span.start as usize })
    });
    Some(Proposal { place, wording, comment })
}

/// Whether a model wrote a finding's suggested wording. The user's own wording, their playbook's
/// fallback, and the draft's sentence with their limit put in it are all the user's.
pub fn is_models_wording(finding: &proviso_view::CellAnswer, stance: &Stance) -> bool {
    let suggested =
        finding.suggestion.as_ref().filter(|it| !it.own).and_then(|it| it.wording.as_deref());
    // A fallback in the draft's language is always preferred to what a model proposes.
    let is_fallback = |wording| {
        stance.fallback.as_deref().is_some_and(|it| Language::of(it) == Language::of(wording))
    };
    finding.destination.is_some() && suggested.is_some_and(|wording| !is_fallback(wording))
}
