//! The answer when no endpoint is set: the best-matching clauses, quoted.

use proviso_context::{Mode, remembered};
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
    let hits = hits.iter();
    let answers = hits.filter(|hit| {
        matches!(hit.why, Why::Match | Why::AskedByNumber | Why::FollowUp | Why::Amendment)
    });
    let answers: Vec<_> = answers.take(MOST_CLAUSES).collect();
    // Words that may have been replaced are not made to stand out.
    let is_amended = answers.get(1).is_some_and(|hit| hit.why == Why::Amendment);
    for (rank, hit) in answers.into_iter().enumerate() {
        let open = &materials.documents[hit.source];
        if rank == 1 && is_amended {
            written.paragraph(wording.amended);
        } else if rank == 0 && !is_amended {
            let best = materials
                .with_query(|query| best_sentence(query, &open.source(), hit.span.clone(), models));
            // When it is most of its clause, the clause itself leads.
            if 3 * best.len() < 2 * hit.span.len() {
                written.quote(open, best);
            }
        }
        written.quote(open, hit.span.clone());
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
