//! The answer when no model is asked: the best-matching clauses, quoted.

use std::collections::HashSet;
use std::ops::Range;

use proviso_context::remembered;
use proviso_documents::{Clause, Document};
use proviso_search::{Hit, Models, Why, best_sentence};
use proviso_store::record::Notice;

use super::answer::Answer;
use super::scope::Scope;

const MOST_CLAUSES: usize = 3;
/// A file matches when its best passage scores this share of the best of all.
const MATCHING: f32 = 0.5;

pub(super) fn answer<'a>(scope: &'a Scope, models: &Models) -> (Answer<'a>, Vec<Notice>) {
    let (question, mut answer) = (&scope.ask.question, Answer::default());
    if scope.history().is_some() && remembered(question).is_some_and(|pin| question.ends_with(pin))
    {
        return (answer, Vec::new());
    }
    let unknown = scope.ranking.unknown_numbers.iter().cloned();
    let mut notices: Vec<_> = unknown.map(|number| Notice::NoSuchClause { number }).collect();
    let hits = scope.ranking.hits.iter().filter(|hit| {
        matches!(hit.why, Why::Match | Why::AskedByNumber | Why::FollowUp | Why::Amendment)
    });
    let hits: Vec<_> = hits.collect();
    let quoted = &hits[..hits.len().min(MOST_CLAUSES)];
    // Words that may have been replaced are not made to stand out.
    let is_amended = quoted.get(1).is_some_and(|hit| hit.why == Why::Amendment);
    for (rank, hit) in quoted.iter().enumerate() {
        let open = &scope.documents[hit.source];
        let span = below_headings(open.document(), hit.span.clone());
        if rank == 0 && !is_amended {
            let best = scope
                .with_query(|query| best_sentence(query, &open.source(), span.clone(), models));
            // When it is most of its clause, the clause itself leads.
            if 3 * best.len() < 2 * span.len() {
                answer.add_block_quote(open, best);
            }
        }
        answer.add_block_quote(open, span);
    }
    notices.extend(is_amended.then_some(Notice::Amended));
    notices.extend(list_cut(&hits, quoted));
    answer.declined = quoted.is_empty();
    notices.extend(answer.declined.then_some(match scope.searches() {
        false => Notice::NeedsModel,
        true if scope.documents.is_empty() => Notice::NothingAttached,
        true => Notice::NoMatch,
    }));
    (answer, notices)
}

fn list_cut(hits: &[&Hit], quoted: &[&Hit]) -> Option<Notice> {
    let best = hits.iter().map(|hit| hit.score).fold(0.0, f32::max);
    let mut files: HashSet<_> = quoted.iter().map(|hit| hit.source).collect();
    let shown = files.len() as u32;
    files.extend(hits.iter().filter(|hit| hit.score >= MATCHING * best).map(|hit| hit.source));
    let matching = files.len() as u32;
    (matching > shown).then_some(Notice::ListCut { shown, matching })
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
