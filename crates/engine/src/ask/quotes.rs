//! The answer when no endpoint is set: the best-matching clauses, quoted.

use std::ops::Range;

use proviso_context::{Mode, remembered};
use proviso_documents::{Clause, Document};
use proviso_search::{Models, Ranking, Why, best_sentence};

use super::citations::Written;
use super::materials::Materials;
use super::wording::Wording;

const MOST_CLAUSES: usize = 3;

pub(super) fn answer<'a>(materials: &'a Materials, models: &Models) -> Written<'a> {
    let question = &materials.ask.question;
    let (mut written, wording) = (Written::default(), Wording::of(question));
    if materials.mode.has_session()
        && remembered(question).is_some_and(|pinned| question.trim_end().ends_with(pinned))
    {
        written.paragraph(wording.pinned);
        return written;
    }

    let Ranking { hits, unknown_numbers, .. } = &materials.ranking;
    for number in unknown_numbers {
        written.paragraph(&format!("{} {number}", wording.no_such_number));
    }
    let answers = hits.iter().filter(|hit| {
        matches!(hit.why, Why::Match | Why::AskedByNumber | Why::FollowUp | Why::Amendment)
    });
    let answers: Vec<_> = answers.take(MOST_CLAUSES).collect();
    // Words that may have been replaced are not made to stand out.
    let is_amended = answers.get(1).is_some_and(|hit| hit.why == Why::Amendment);
    for (rank, hit) in answers.into_iter().enumerate() {
        let open = &materials.documents[hit.source];
        let span = below_headings(open.document(), hit.span.clone());
        if rank == 1 && is_amended {
            written.paragraph(wording.amended);
        } else if rank == 0 && !is_amended {
            let best = materials
                .with_query(|query| best_sentence(query, &open.source(), span.clone(), models));
            // When it is most of its clause, the clause itself leads.
            if 3 * best.len() < 2 * span.len() {
                written.quote(open, best);
            }
        }
        written.quote(open, span);
    }
    if written.quotes.is_empty() {
        written.paragraph(match (materials.mode, &materials.changes) {
            (Mode::Isolated, _) | (_, Some(_)) => wording.needs_a_model,
            _ if materials.documents.is_empty() => wording.nothing_attached,
            _ => wording.no_match,
        });
    }
    written
}

/// A passage may open with "5. Late delivery", though its words are those of 5.1.
fn below_headings(document: &Document, span: Range<usize>) -> Range<usize> {
    let is_heading = |clause: &&Clause| {
        let words = document.text.get(clause.body..clause.span.end).unwrap_or_default();
        clause.heading.as_deref() == Some(words.trim().trim_end_matches(['.', ':']))
    };
    let clauses = document.clauses.iter().skip(document.clause_at(span.start).unwrap_or(0));
    let first = clauses.take_while(|it| it.span.start < span.end).find(|it| !is_heading(it));
    first.map_or(span.start, |clause| clause.span.start.max(span.start))..span.end
}
