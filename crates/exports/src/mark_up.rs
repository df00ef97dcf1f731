//! Accepted suggestions become edits. Nothing else of a check is passed on.

use proviso_documents::{ClauseKind, Document};
use proviso_redline::Edit;
use proviso_store::record::{CellAnswer, Suggestion, SuggestionState};
use proviso_store::{AttachmentId, Cell, ColumnId};

use crate::Output;
use crate::{MarkUp, Redlines};
use proviso_library::{Freshness, Library};
use proviso_table::Reviews;
use proviso_view::MarkedUp;
use proviso_view::catalogue::{self, Language};
use proviso_view::error::Result;

impl Redlines<'_> {
    /// Of these positions, or of all. With `slips`, each of the draft's slips gets a comment too.
    pub fn of_findings(
        self,
        attachment: AttachmentId,
        positions: Option<&[ColumnId]>,
        author: Option<&str>,
        slips: bool,
        to: &Output,
    ) -> Result<MarkedUp> {
        let open = Library(&self.0.library).open(attachment, Freshness::Content, None)?;
        let findings = self.0.store.read(|db| {
            let columns = db.review_columns(db.attachment(attachment)?.session)?.into_iter();
            let columns = columns.filter(|it| positions.is_none_or(|only| only.contains(&it.id)));
            let cells =
                columns.map(|it| Reviews(self.0).cell(db, Cell { attachment, column: it.id }));
            cells.collect::<proviso_store::Result<Vec<_>>>()
        })?;
        let document = open.document();
        let language = Language::of(&document.text);
        let mut edits: Vec<Edit> = Vec::new();
        for edit in findings.into_iter().filter_map(|kept| edit(kept.answer?, document)) {
            let edit = beside(edit, &edits);
            edits.extend(Some(edit).filter(|edit| !edits.contains(edit)));
        }
        if slips {
            edits.extend(proviso_terms::slips(document).into_iter().map(|slip| Edit::Comment {
                text: language.pick(&catalogue::slips::fault(&slip.fault)),
                span: slip.span,
            }));
        }
        let (version, edits) = (open.hash(), &edits);
        self.mark_up(&MarkUp { attachment, version, author, language, edits }, to)
    }
}

fn edit(finding: CellAnswer, document: &Document) -> Option<Edit> {
    let Suggestion { wording, comment, .. } =
        finding.suggestion.filter(|it| it.state == SuggestionState::Accepted)?;
    let found = finding.citations.into_iter().find_map(|citation| citation.found);
    let span = found.map(|found| found.span.bytes(&document.text));
    Some(match (span, wording) {
        (Some(span), Some(with)) => {
            let span = past_number(document, span, &with);
            Edit::Replace { span, with, comment }
        }
        (Some(span), None) => Edit::Comment { span, text: comment? },
        (None, Some(text)) => Edit::Add { after: end_of_clauses(document), text, comment },
        (None, None) => {
            let title = document.text.lines().next().unwrap_or_default();
            Edit::Comment { span: 0..title.len(), text: comment? }
        }
    })
}

/// A quote may open with its clause's number and heading, which fallback wording leaves standing.
fn past_number(
    document: &Document,
    span: std::ops::Range<usize>,
    with: &str,
) -> std::ops::Range<usize> {
    let Some(clause) = document.clause_at(span.start).map(|at| &document.clauses[at]) else {
        return span;
    };
    let body = document.text.get(clause.body..span.end).unwrap_or_default();
    let heading = clause.heading.as_deref().and_then(|heading| body.strip_prefix(heading));
    let words =
        heading.map_or(body, |rest| rest.trim_start_matches(['.', ':', '：', '。', ' ', '\n']));
    let start = (span.end - words.len()).max(span.start);
    let is_repeated = with.starts_with(document.text[span.start..start].trim());
    if words.is_empty() || is_repeated { span } else { start..span.end }
}

/// Two suggestions may replace the same words. The second then stands as a comment on them.
fn beside(edit: Edit, earlier: &[Edit]) -> Edit {
    let Edit::Replace { span, with, comment } = &edit else { return edit };
    let overlaps = |other: &Edit| matches!(other, Edit::Replace { span: its, .. } if its.start < span.end && span.start < its.end);
    if earlier.contains(&edit) || !earlier.iter().any(overlaps) {
        return edit;
    }
    let text = [Some(with.as_str()), comment.as_deref()].into_iter().flatten().collect::<Vec<_>>();
    Edit::Comment { span: span.clone(), text: text.join("\n") }
}

/// In the last numbered clause, so above the signatures and the schedules.
fn end_of_clauses(document: &Document) -> Option<usize> {
    let body = document.clauses.iter().take_while(|clause| clause.kind != ClauseKind::Schedule);
    let last = body.filter(|clause| clause.number.is_some()).last()?;
    let first_line = document.clause_text(last).lines().next()?;
    // A heading on a line of its own has its words on the next.
    let is_heading =
        last.heading.as_deref().is_some_and(|it| first_line.trim_end_matches('.').ends_with(it));
    Some(if is_heading {
        (last.span.start + first_line.len() + 1).min(last.span.end)
    } else {
        last.span.start
    })
}
