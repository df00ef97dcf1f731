//! A change as the user approved it, by its clause and its words, becomes an edit to the text as it is now.

use std::ops::Range;

use proviso_documents::{ClauseKind, Document, QuoteIndex, Standing};
use proviso_text::is_wide;

use crate::wording::Notes;
use crate::{Edit, Fault, Obstacle, Unplaced, words};

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Proposal {
    /// `None` for a new clause, or for a comment on the whole draft.
    pub place: Option<Place>,
    /// In the place of the quote, which an empty one deletes.
    pub wording: Option<String>,
    pub comment: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub clause: Option<String>,
    pub quote: String,
    /// Roughly where the quote stood. It only chooses among the clause's equal words.
    pub near: usize,
}

/// Fails on the first proposal whose words are not in their clause.
pub fn edits_for(document: &Document, proposals: &[Proposal]) -> Result<Vec<Edit>, Fault> {
    let (index, notes) = (QuoteIndex::new(&document.text), Notes::of(document));
    let mut edits = Vec::new();
    for (nth, Proposal { place, wording, comment }) in proposals.iter().cloned().enumerate() {
        let refused = |place: &Place, why| {
            let (old, new) = (place.quote.clone(), wording.clone().unwrap_or_default());
            let edit = Box::new(Unplaced { edit: nth, at: place.near, old, new, why });
            Fault::Unplaced { edit, clause: place.clause.clone() }
        };
        let found = |place| {
            find(document, &index, place).ok_or_else(|| refused(place, Obstacle::WordsGone))
        };
        let edit = match (&place, &wording, comment) {
            (Some(place), Some(with), comment) => {
                let (span, with) = fitted(document, found(place)?, with, &notes)
                    .ok_or_else(|| refused(place, Obstacle::SeveralClauses))?;
                beside(Edit::Replace { span, with, comment }, &edits)
            }
            (Some(place), None, Some(text)) => Edit::Comment { span: found(place)?, text },
            (None, Some(text), comment) => {
                Edit::Add { after: end_of_clauses(document), text: text.clone(), comment }
            }
            (None, None, Some(text)) => {
                Edit::Comment { span: 0..document.text.lines().next().map_or(0, str::len), text }
            }
            (_, None, None) => continue,
        };
        edits.extend(Some(edit).filter(|edit| !edits.contains(edit)));
    }
    Ok(edits)
}

fn find(document: &Document, index: &QuoteIndex, place: &Place) -> Option<Range<usize>> {
    let Place { clause, quote, near } = place;
    let spans = index.find(quote).into_iter();
    let spans = spans.filter(|span| index.standing(quote, span) <= Standing::PartlyStruck);
    let spans = spans.map(|span| with_edges(&document.text, span, quote));
    let in_clause = spans.filter(|span| document.number_at(span.start) == clause.as_deref());
    in_clause.min_by_key(|span| span.start.abs_diff(*near))
}

/// A match runs from word to word. This takes in the punctuation that `words` open and close with.
fn with_edges(text: &str, span: Range<usize>, words: &str) -> Range<usize> {
    let (words, is_mark) = (words.trim(), |c: char| !c.is_alphanumeric());
    let opening = &words[..words.len() - words.trim_start_matches(is_mark).len()];
    let closing = &words[words.trim_end_matches(is_mark).len()..];
    let (inner, lead) =
        (text[span.clone()].trim_matches(is_mark), text[span.clone()].find(char::is_alphanumeric));
    let Some(start) = lead.map(|at| span.start + at) else { return span };
    let end = start + inner.len();
    let wide_start = text[..start].strip_suffix(opening).map_or(start, str::len);
    let wide_end = end + if text[end..].starts_with(closing) { closing.len() } else { 0 };
    span.start.min(wide_start)..span.end.max(wide_end)
}

/// The span and its wording, made so that only what the user meant to change is changed. `None`
/// if the wording would take the place of several clauses.
fn fitted(
    document: &Document,
    span: Range<usize>,
    with: &str,
    notes: &Notes,
) -> Option<(Range<usize>, String)> {
    // Wording that ends in a full stop must not leave the old one standing after it.
    let stop = with.trim_end().chars().next_back().filter(|c| ".。;；".contains(*c));
    let stop = stop.filter(|c| {
        document.text[span.end..].starts_with(*c) && !document.text[..span.end].ends_with(*c)
    });
    let span = past_number(document, span.start..span.end + stop.map_or(0, char::len_utf8), with);
    let old = &document.text[span.clone()];
    let shared = words::shared(old, with, false);
    let is_revision = 2 * shared.len() >= words::tokens(old).count();
    if !is_revision && !is_one_clause(document, &span) {
        return None;
    }
    let mut with = with.to_owned();
    // A quote is shown on one line, so wording that was typed over it has lost its paragraphs.
    for (before, after) in shared.into_iter().rev().filter(|_| is_revision) {
        let above = with[..after.start].trim_end_matches(' ');
        let can_break = above.len() < after.start || above.ends_with(is_wide);
        if old[..before.start].ends_with('\n') && can_break && !above.ends_with('\n') {
            with.replace_range(above.len()..after.start, "\n");
        }
    }
    if !old.lines().any(|line| notes.is_note(line)) {
        notes.within(old).for_each(|mark| keep_note(mark, old, &mut with));
    }
    Some((span, with))
}

/// Nobody asked for their footnote to go, so its mark stays before the next word that does.
fn keep_note(mark: &str, old: &str, with: &mut String) {
    let Some(at) = old.find(mark).filter(|_| !with.contains(mark)) else { return };
    let next = words::shared(old, with, false).into_iter().find(|(before, _)| before.start > at);
    let end = next.map_or(with.len(), |(_, after)| after.start);
    with.insert_str(with[..end].trim_end().len(), mark);
}

/// One clause with all that stands under it, or the items of one list.
fn is_one_clause(document: &Document, span: &Range<usize>) -> bool {
    let stem = |at| document.number_at(at).and_then(|number| number.split(['(', '（']).next());
    let Some(first) = document.clause_at(span.start) else { return true };
    let others = (first + 1..document.clauses.len())
        .take_while(|it| document.clauses[*it].span.start < span.end);
    others.into_iter().all(|other| {
        let clause = &document.clauses[other];
        let is_same_list =
            stem(span.start).is_some() && stem(clause.span.start) == stem(span.start);
        let is_plain = clause.number.is_none() && clause.heading.is_none();
        is_same_list || is_plain || document.lineage(other).any(|it| it.parent == Some(first))
    })
}

/// A quote may open with its clause's number and heading, which fallback wording leaves standing.
fn past_number(document: &Document, span: Range<usize>, with: &str) -> Range<usize> {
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
