//! A document as the readers of single terms see it: sentences to pick from, and quotes to cut.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use proviso_documents::{ClauseKind, Document};
use proviso_text::{DateOrder, Regex, ends_statement, head, is_han, regex, sentences, tail};

use super::sentence::{Sentence, Slot};
use crate::{Assumption, Source, Step, Term, Value};

/// How much of a long sentence a quote keeps on either side of the value.
const QUOTE_REACH: usize = 450;
/// Longer than any sentence that a person wrote. Text with no full stops is read in such pieces.
const LONGEST_SENTENCE: usize = 4000;

pub(super) struct Contract<'a> {
    pub document: &'a Document,
    id: Arc<str>,
    text: String,
    pub order: DateOrder,
    sentences: Vec<(Range<usize>, OnceCell<Sentence>)>,
}

impl<'a> Contract<'a> {
    pub fn new(document: &'a Document, id: &str) -> Contract<'a> {
        let text = document.text_in_force();
        // A statute speaks of terms and notice in general, and has none of its own.
        let title = document.card.title.as_deref().unwrap_or_default();
        let is_statute = regex!("(?:法|法典|条例)$").is_match(title);
        let spans = if is_statute { Vec::new() } else { spans(&text) };
        let sentences = spans.into_iter().map(|span| (span, OnceCell::new())).collect();
        Contract { document, id: id.into(), order: DateOrder::of(&text), text, sentences }
    }

    /// The sentences that hold one of `keywords`. Recitals tell of the past, so they are left out.
    pub fn about(&self, keywords: &'static Regex) -> impl Iterator<Item = &Sentence> + Clone {
        let recital = regex!("(?i-u:whereas)|鉴于");
        (0..self.sentences.len())
            .filter(move |index| {
                let words = &self.text[self.sentences[*index].0.clone()];
                keywords.is_match(words) && !recital.is_match(head(words, 30))
            })
            .filter_map(|index| self.sentence(index))
    }

    pub fn sentence(&self, index: usize) -> Option<&Sentence> {
        let (span, sentence) = self.sentences.get(index)?;
        Some(sentence.get_or_init(|| {
            let mut sentence =
                Sentence::new(index, &self.text[span.clone()], span.start, self.order);
            let clause = self.document.clause_at(span.start);
            for above in clause.into_iter().flat_map(|clause| self.document.lineage(clause)) {
                sentence.in_schedule |= above.kind == ClauseKind::Schedule;
                sentence.headings += &above.heading.as_deref().unwrap_or_default().to_lowercase();
                sentence.headings.push('\n');
            }
            sentence
        }))
    }

    /// Without what is struck out.
    pub fn in_force(&self, span: Range<usize>) -> Option<&str> {
        self.text.get(span)
    }

    /// The words of a range of a sentence's `text`, as the document writes them.
    pub fn words(&self, sentence: &Sentence, range: Range<usize>) -> String {
        self.text[sentence.origin(range)].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// The term whose value is the date, period or gap in `slot`.
    pub fn term_in(&self, slot: Slot) -> Option<Term> {
        let mut term = self.term(slot.value()?, slot.sentence, slot.range());
        if let Some((read, other)) = term.value.date().zip(slot.swapped()) {
            term.working.push(Step::Assumed(Assumption::DateOrder { read, other }));
        }
        Some(term)
    }

    /// The term that this range of a sentence's `text` states.
    pub fn term(&self, value: Value, sentence: &Sentence, range: Range<usize>) -> Term {
        Term::stated(value, self.source(sentence.origin(range)))
    }

    /// The sentence around `focus`, or as much of a long one as is near it.
    pub fn source(&self, focus: Range<usize>) -> Source {
        let first = self.sentences.partition_point(|(span, _)| span.end <= focus.start);
        let last = self.sentences.partition_point(|(span, _)| span.end < focus.end);
        let span_of = |index: usize| self.sentences.get(index).map(|(span, _)| span);
        let start = span_of(first).map_or(focus.start, |span| span.start.min(focus.start));
        let end = span_of(last).map_or(focus.end, |span| span.end.max(focus.end));
        let text = &self.document.text;
        let is_break = |c: char| matches!(c, ' ' | '，' | '；' | '、');
        let (mut before, mut after) = (&text[start..focus.start], &text[focus.end..end]);
        if before.len() > QUOTE_REACH {
            before = tail(before, QUOTE_REACH).split_once(is_break).map_or("", |(_, kept)| kept);
        }
        if after.len() > QUOTE_REACH {
            after = head(after, QUOTE_REACH).rsplit_once(is_break).map_or("", |(kept, _)| kept);
        }
        self.exactly(focus.start - before.len()..focus.end + after.len())
    }

    pub fn exactly(&self, span: Range<usize>) -> Source {
        Source {
            document: self.id.clone(),
            quote: self.document.text[span.clone()].replace('\n', " "),
            clause: self.document.number_at(span.start).map(str::to_owned),
            page: self.document.page_at(span.start),
            span,
        }
    }
}

/// Sentences, each with what completes it: the first item after a colon, or its rest after a break.
fn spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for mut span in sentences(text) {
        let next = &text[span.clone()];
        let continued = spans.last_mut().filter(|last| {
            let words = &text[(*last).clone()];
            let broken = !ends_statement(words) && next.starts_with(char::is_lowercase)
                || next.starts_with(|c: char| c.is_ascii_digit())
                    && regex!(r"(?i-u)(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)\.$")
                        .is_match(words);
            let label_follows = regex!("^[^，。,.]{1,30}[:：]").is_match(next);
            let lead_in = words.ends_with([':', '：']) && !label_follows;
            // "The parties agree as follows:" leads into the whole contract.
            let opens_all =
                words.ends_with("follows:") || words.contains(is_han) && words.contains("如下");
            (broken || lead_in && !opens_all) && span.end - last.start < LONGEST_SENTENCE
        });
        if let Some(last) = continued {
            last.end = span.end;
            continue;
        }
        while span.len() > LONGEST_SENTENCE {
            let cut = text.floor_char_boundary(span.start + LONGEST_SENTENCE);
            spans.push(span.start..cut);
            span.start = cut;
        }
        spans.push(span);
    }
    spans
}
