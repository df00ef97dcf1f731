//! The words to quote for a ranking: whole sentences, without the headings above them.

use std::ops::Range;

use proviso_documents::{Clause, Document};
use proviso_text::sentences;

use crate::index::Index;
use crate::query::Source;
use crate::ranking::{Hit, Ranking, Why};
use crate::words::size;

/// In tokens. A passage is grown to this, and no further.
const LONGEST: f32 = 220.0;
/// So many of the next hits may join a quote, where they run on from it in one section.
const JOINING: usize = 3;

impl Ranking {
    /// The hits that may answer by themselves, without those that only explain another.
    pub fn answers(&self) -> impl Iterator<Item = &Hit> {
        self.hits.iter().filter(|hit| match hit.why {
            Why::AskedByNumber | Why::Amendment => true,
            Why::Match | Why::FollowUp => self.asked_by_number.is_empty(),
            Why::LeadIn | Why::Continuation | Why::Exception => false,
            Why::Definition | Why::CrossReference => false,
        })
    }

    /// The best `count` answers, each with the span to quote. No words are quoted twice.
    pub fn quotes(&self, sources: &[Source], count: usize) -> Vec<Hit> {
        let mut quotes: Vec<Hit> = Vec::new();
        for hit in self.answers() {
            let shown = || quotes.iter().filter(|it| it.source == hit.source).map(|it| &it.span);
            if quotes.len() == count {
                break;
            } else if shown().any(|span| overlap(span, &hit.span)) {
                continue;
            }
            let index = sources[hit.source].index;
            let fits = |span: &Range<usize>| {
                size(&index.document().text[span.clone()]) <= LONGEST
                    && !shown().any(|shown| overlap(shown, span))
            };
            let span = self.span_to_quote(hit, index, fits);
            quotes.push(Hit { span, ..hit.clone() });
        }
        quotes
    }

    fn span_to_quote(
        &self,
        hit: &Hit,
        index: &Index,
        fits: impl Fn(&Range<usize>) -> bool,
    ) -> Range<usize> {
        // Short items share a passage, and the question may name one of them.
        let mut asked = self.asked_by_number.iter().filter(|(source, _)| *source == hit.source);
        if let Some((_, clause)) = asked.find(|(_, clause)| overlap(clause, &hit.span)) {
            let part = clause.start.max(hit.span.start)..clause.end.min(hit.span.end);
            return if fits(clause) { clause.clone() } else { part };
        }

        let mut run = index.passages_in(&hit.span);
        let span_of = |run: &Range<usize>| {
            index.passages[run.start].span.start..index.passages[run.end - 1].span.end
        };
        let next = self.hits.iter().skip_while(|other| *other != hit).skip(1).take(JOINING);
        for other in next.filter(|other| other.source == hit.source) {
            let at = index.passages_in(&other.span).start;
            let (longer, seam) = match at {
                _ if at == run.end => (run.start..at + 1, at),
                _ if at + 1 == run.start => (at..run.end, run.start),
                _ => continue,
            };
            if index.passages[seam].bond.is_within_section() && fits(&span_of(&longer)) {
                run = longer;
            }
        }
        let span = below_headings(index.document(), span_of(&run));
        let span = wider(index.document(), &span).into_iter().find(&fits).unwrap_or(span);
        // A lead-in or an exception that stands right beside the words joins them.
        let beside = index.lead_ins(span.start).into_iter().rev().chain(index.exceptions(&span));
        beside.fold(span, |span, more| {
            let both = span.start.min(more.start)..span.end.max(more.end);
            let between =
                index.document().text.get(span.end.min(more.end)..span.start.max(more.start));
            if between.is_some_and(|it| it.trim().is_empty()) && fits(&both) { both } else { span }
        })
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// What to quote in place of a passage, best first: its whole clause, where a rule's exceptions
/// are, or at least whole sentences.
fn wider(document: &Document, passage: &Range<usize>) -> Vec<Range<usize>> {
    let clause = |at| Some(document.clauses[document.clause_at(at)?].span.clone());
    let Some((first, last)) = clause(passage.start).zip(clause(passage.end - 1)) else {
        return Vec::new();
    };
    let whole = first.start.min(passage.start)..last.end.max(passage.end);
    let found = sentences(&document.text[whole.clone()]);
    let around = |at: usize| found.iter().find(|sentence| sentence.contains(&(at - whole.start)));
    let start = around(passage.start).map_or(passage.start, |it| whole.start + it.start);
    let end = around(passage.end - 1).map_or(passage.end, |it| whole.start + it.end);
    vec![whole, start..end, passage.start..end, start..passage.end]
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
