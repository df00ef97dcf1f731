//! A document as the rules see it: sentences to pick from, and quotes to cut.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use proviso_documents::{Clause, ClauseKind, Document};
use proviso_text::{DateOrder, Regex, ends_statement, head, is_han, regex, sentences, tail};

use super::sentence::{Figure, Sentence, Slot};
use crate::rules::Rules;
use crate::{Assumption, Language, Source, Step, Term, Value};

/// How much of a long sentence a quote keeps on either side of the value.
const QUOTE_REACH: usize = 450;
/// Longer than any sentence that a person wrote. Text with no full stops is read in such pieces.
const LONGEST_SENTENCE: usize = 4000;
/// A "schedule" that starts within so many bytes is the label of the whole file.
const COVER: usize = 60;

pub(crate) struct Contract<'a> {
    pub document: &'a Document,
    id: Arc<str>,
    title: Arc<str>,
    text: String,
    /// `text` with the same offsets, for keywords.
    lower_case: String,
    pub order: DateOrder,
    sentences: Vec<(Range<usize>, OnceCell<Sentence>)>,
}

impl<'a> Contract<'a> {
    pub fn new(document: &'a Document, id: &str) -> Contract<'a> {
        let text = document.text_in_force();
        // A statute speaks of terms and notice in general, and has none of its own.
        let title = document.card.title.as_deref().unwrap_or_default();
        let is_statute = regex!("(?:法|法典|条例)$").is_match(title);
        let mut spans = if is_statute { Vec::new() } else { spans(&text) };
        // Recitals tell of the past.
        spans.retain(|span| !regex!("(?i-u:whereas)|鉴于").is_match(head(&text[span.clone()], 30)));
        let spans = spans.into_iter().map(|span| past_number(document, span));
        Contract {
            document,
            id: id.into(),
            title: title.to_lowercase().into(),
            order: DateOrder::of(&text),
            lower_case: text.to_ascii_lowercase().replace('\n', " "),
            sentences: spans.map(|span| (span, OnceCell::new())).collect(),
            text,
        }
    }

    /// Those that any of its sentences may be in.
    pub fn languages(&self) -> impl Iterator<Item = Language> {
        let has_english = regex!("[a-z]{2} [a-z]+ [a-z]").is_match(&self.lower_case);
        let chinese = self.text.contains(is_han).then_some(Language::Chinese);
        has_english.then_some(Language::English).into_iter().chain(chinese)
    }

    /// The sentences that hold one of `keywords`, which are in lower case.
    pub fn about(&self, keywords: &'static Regex) -> impl Iterator<Item = &Sentence> + Clone {
        (0..self.sentences.len())
            .filter(move |index| {
                keywords.is_match(&self.lower_case[self.sentences[*index].0.clone()])
            })
            .map(|index| self.sentence(index))
    }

    pub fn sentences_in(&self, span: Range<usize>) -> impl Iterator<Item = &Sentence> {
        let first = self.sentences.partition_point(|(it, _)| it.end <= span.start);
        let end = self.sentences.partition_point(|(it, _)| it.start < span.end);
        (first..end).map(|index| self.sentence(index))
    }

    fn sentence(&self, index: usize) -> &Sentence {
        let (span, sentence) = &self.sentences[index];
        sentence.get_or_init(|| {
            let words = &self.text[span.clone()];
            let mut sentence = Sentence::new(index, words, span.start, self.order);
            self.place(&mut sentence);
            sentence
        })
    }

    /// Tells a sentence what stands above it and before it.
    fn place(&self, sentence: &mut Sentence) {
        let (document, span) = (self.document, sentence.span.clone());
        sentence.title = self.title.clone();
        // The label of "Late fee: the Tenant shall pay…" is a heading too.
        let label = regex!("^([^:|,;<。]{2,40})[:|]").captures(&sentence.text);
        let label = label.filter(|label| !regex!(" (?:is|are|shall|will) ").is_match(&label[1]));
        sentence.headings.extend(label.map(|label| label[1].trim().to_owned()));
        let Some(at) = document.clause_at(span.start) else { return };
        let own_words = |clause: &Clause| self.lower_case[clause.span.clone()].trim_end();
        for above in document.lineage(at) {
            let heading =
                above.heading.as_ref().filter(|it| Some(*it) != document.card.title.as_ref());
            if above.kind != ClauseKind::Schedule {
                sentence.headings.extend(heading.map(|heading| heading.to_lowercase()));
            } else if above.span.start > COVER {
                let name =
                    heading.map_or(head(own_words(above), 80).to_owned(), |it| it.to_lowercase());
                sentence.schedule = Some(name);
            }
        }
        let clause = &document.clauses[at];
        let heading = clause.heading.as_deref().map(|heading| heading.trim_end_matches('.'));
        sentence.is_heading = heading == Some(self.text[span.clone()].trim_end_matches('.'));
        let lead_in = clause.parent.map(|parent| own_words(&document.clauses[parent]));
        sentence.lead_in = lead_in.filter(|words| words.ends_with([':', '：'])).map(|words| {
            let last = sentences(words).pop().unwrap_or_default();
            Sentence::new(0, &words[last], 0, self.order).text
        });
        let next = document.clauses.get(at + 1);
        sentence.opens_list =
            next.is_some_and(|it| it.span.start < span.end && it.number.is_some());
        let earlier = sentence.index.checked_sub(1).map(|index| self.sentences[index].0.clone());
        let earlier = earlier.filter(|earlier| earlier.start >= clause.span.start);
        sentence.before = earlier.map_or("", |earlier| &self.lower_case[earlier]).to_owned();
    }

    pub fn lower_case(&self, sentence: &Sentence) -> &str {
        &self.lower_case[sentence.span.clone()]
    }

    /// Without what is struck out.
    pub fn in_force(&self, span: Range<usize>) -> Option<&str> {
        self.text.get(span)
    }

    /// The words of a range of a sentence's `text`, as the document writes them.
    pub fn words(&self, sentence: &Sentence, range: Range<usize>) -> String {
        self.spaced(sentence.origin(range))
    }

    fn spaced(&self, span: Range<usize>) -> String {
        self.text[span].split_whitespace().collect::<Vec<_>>().join(" ")
    }

    /// A sum or a rate with what it is charged by, as a range of the sentence's `text` and in
    /// words: `$1,000 per month`, `每月5000元`. A unit that stands apart follows in brackets.
    pub fn with_unit(&self, sentence: &Sentence, at: Range<usize>) -> (Range<usize>, String) {
        let is_charged =
            |slot: &Slot| slot.range() == at && (slot.is(Figure::Amount) || slot.is(Figure::Rate));
        let Some(slot) = sentence.slots().find(is_charged) else { return (at, String::new()) };
        let (rules, figure) = (Rules::of(sentence.language), self.spaced(slot.figure()));
        let figure = figure.replace(['_', '【', '】'], "");
        if let Some(unit) = rules.unit_after.captures(slot.after).and_then(|it| it.get(1)) {
            let length = unit.as_str().trim_end_matches([' ', ',']).len();
            let unit = at.end + unit.start()..at.end + unit.start() + length;
            let words = self.words(sentence, unit.clone());
            let space = if words.starts_with(|c| c == '/' || is_han(c)) { "" } else { " " };
            return (at.start..unit.end, format!("{figure}{space}{words}"));
        }
        // The unit nearest to the figure is its own.
        let starts = slot.before.char_indices().rev().take(120);
        let mut units =
            starts.filter_map(|(from, _)| rules.unit_before.captures_at(slot.before, from));
        match units.next().and_then(|found| found.iter().skip(1).flatten().next()) {
            Some(unit) if unit.end() == at.start => {
                (unit.start()..at.end, unit.as_str().to_owned() + &figure)
            }
            Some(unit) => (at, format!("{figure} ({})", unit.as_str())),
            None => (at, figure),
        }
    }

    /// The term whose value is the figure in `slot`.
    pub fn term_in(&self, slot: Slot) -> Term {
        let words = || self.with_unit(slot.sentence, slot.range()).1;
        let value = slot.value().unwrap_or_else(|| Value::of_words(&words()));
        let mut term = self.term(value, slot.sentence, slot.range());
        if let Some((read, other)) = term.value.date().zip(slot.swapped()) {
            term.working.push(Step::Assumed(Assumption::DateOrder { read, other }));
        }
        term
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

/// A clause's first sentence, without its number or a heading that runs on into it.
fn past_number(document: &Document, span: Range<usize>) -> Range<usize> {
    let Some(clause) = document.clause_at(span.start).map(|at| &document.clauses[at]) else {
        return span;
    };
    let Some(words) =
        document.text.get(clause.body..span.end).filter(|_| span.start <= clause.body)
    else {
        return span;
    };
    let rest = clause.heading.as_deref().and_then(|heading| words.strip_prefix(heading));
    let rest = rest.filter(|rest| regex!(r"^[ .–—-]+[A-Z一-鿿]").is_match(rest));
    let words = rest.map_or(words, |rest| rest.trim_start_matches([' ', '.', '–', '—', '-']));
    span.end - words.trim_start().len()..span.end
}
