//! A model's reply becomes an answer: its words, and beside them what Proviso could check.

mod absence;
mod arithmetic;
mod checks;
mod composed;
mod duties;
mod labels;
mod quantities;
mod quotations;
mod support;

use std::ops::Range;

use proviso_context::Excerpt;
use proviso_search::{Hit, asks_for_a_figure};
use proviso_store::record::{Citation, Span, Support};
use pulldown_cmark::{Event, Parser, Tag};

pub(crate) use absence::is_clear_no;
pub(crate) use labels::Unlabeller;

use crate::coverage::{overlap, span};
use crate::plan::lead_in;
use crate::scope::Scope;
use labels::Labelled;
use proviso_library::Open;
use quantities::quantities;
use support::Sources;

/// A small model's sentence must take this share of its own words from its clause.
const LEAST_FROM_CLAUSE: f32 = 0.6;

/// Its ranges are bytes of `text`.
#[derive(Default)]
pub struct Answer<'a> {
    pub text: String,
    /// What was read does not answer.
    pub declined: bool,
    /// It is the best clauses, whatever was asked for.
    pub shows_clauses: bool,
    pub citations: Vec<Cited<'a>>,
    pub unsupported: Vec<Range<usize>>,
    pub proposals: Vec<Range<usize>>,
    /// The working of each sum in it that code found to be right.
    pub sums: Vec<String>,
}

pub(crate) struct Cited<'a> {
    pub quote: String,
    /// With its quotation marks. Empty where Proviso cut the quote.
    pub span: Range<usize>,
    pub found: Option<(&'a Open, Range<usize>)>,
    pub credited_to: Option<&'a Open>,
    pub support: Support,
}

impl<'a> Answer<'a> {
    /// `labelled` is what the request held, and `given` all that the model read on the way.
    /// `sure_of` is the best of passages that the model has said do answer, though it names none.
    pub fn read(
        scope: &'a Scope,
        reply: &str,
        labelled: &[Excerpt],
        given: &[Excerpt],
        sure_of: Option<&Excerpt>,
    ) -> Answer<'a> {
        let Labelled { text, declined, labels } = Labelled::parse(reply);
        let blocks = Parser::new(&text).into_offset_iter();
        let is_code =
            |(event, span)| matches!(event, Event::Start(Tag::CodeBlock(_))).then_some(span);
        let mut proposals: Vec<_> = blocks.filter_map(is_code).collect();
        let mut citations = quotations::check(&text, scope.quotable(), given);
        citations
            .retain(|it| it.found.is_some() || !proposals.iter().any(|p| overlap(p, &it.span)));
        proposals.retain(|proposal| !citations.iter().any(|it| overlap(proposal, &it.span)));
        let mut answer = Answer { text, declined, citations, proposals, ..Answer::default() };
        if !declined && !given.is_empty() {
            let sources = Sources::new(scope, given);
            for (at, label) in labels {
                let passages = labelled.iter().filter(|excerpt| excerpt.label == Some(label));
                sources.cite_labelled(&mut answer, at, &passages.collect::<Vec<_>>());
            }
            if let Some(best) = sure_of.filter(|_| answer.places().next().is_none()) {
                let (at, passage) = (answer.text.len(), sources.nearest(&answer.text, given));
                sources.cite_labelled(&mut answer, at, &[passage.unwrap_or(best)]);
            }
            sources.cite_unlabelled(&mut answer);
            answer.citations.sort_by_key(|cited| cited.span.end);
            checks::check(&mut answer, scope, given);
        }
        answer
    }

    /// A small model's sentence after its `opening`, cited to the `clauses` that it was written from
    /// and to no other. `None` unless it passes every check.
    pub fn from_clause(
        scope: &'a Scope,
        (opening, sentence): (&str, &str),
        clauses: &[Hit],
    ) -> Option<Answer<'a>> {
        let mut answer = Answer { text: format!("{opening}{sentence}"), ..Answer::default() };
        let (open, mut read) = (&scope.documents[clauses.first()?.source], String::new());
        for Hit { span, .. } in clauses {
            answer.cite(answer.text.len(), open, span.clone());
            let above = lead_in(open, span.start).unwrap_or_default();
            read += &format!("{above}\n{}\n", &open.document().text[span.clone()]);
        }
        checks::check(&mut answer, scope, &[]);
        let share = checks::share_from_clause(sentence, &scope.ask.question, open, &read);
        tracing::debug!(share, unsupported = answer.unsupported.len(), "checked a sentence");
        answer.citations.retain(|cited| cited.support == Support::Backs);
        let is_backed = answer.citations.first().is_some_and(|cited| {
            cited.found.as_ref().is_some_and(|(_, place)| *place == clauses[0].span)
        });
        (is_backed && answer.unsupported.is_empty() && share >= LEAST_FROM_CLAUSE).then_some(answer)
    }

    /// A question for a figure needs one. One that gives figures of its own needs a sum of them.
    pub fn gives_what_was_asked(&self, scope: &Scope) -> bool {
        let question = &scope.ask.question;
        let has_figure = |text: &str| quantities(text).iter().any(quantities::Quantity::is_amount);
        let is_worked_out = !has_figure(question) || !self.sums.is_empty();
        is_worked_out && (!asks_for_a_figure(question) || has_figure(&self.text))
    }

    /// Shows these clauses, and states nothing.
    pub fn of_clauses(scope: &'a Scope, clauses: &[Hit]) -> Answer<'a> {
        let mut answer = Answer { shows_clauses: true, ..Answer::default() };
        for Hit { source, span, .. } in clauses {
            answer.add_block_quote(&scope.documents[*source], span.clone());
        }
        answer
    }

    /// A reply about one part of a whole read, whose labels each name a whole passage.
    pub fn of_part(scope: &'a Scope, reply: &str, given: &[Excerpt]) -> Answer<'a> {
        let Labelled { text, labels, .. } = Labelled::parse(reply);
        let citations = quotations::check(&text, scope.quotable(), given);
        let mut answer = Answer { text, citations, ..Answer::default() };
        for passage in given.iter().filter(|it| labels.iter().any(|(_, n)| it.label == Some(*n))) {
            scope.document(passage.attachment).inspect(|open| answer.cite(0, open, span(passage)));
        }
        answer
    }

    /// Where its quotes stand, in force or not, but for those credited to another file.
    pub fn places(&self) -> impl Iterator<Item = (&'a Open, Range<usize>)> {
        self.citations
            .iter()
            .filter(|it| it.credited_to.is_none())
            .filter_map(|it| it.found.clone())
    }

    pub fn citations(&self) -> impl Iterator<Item = Citation> {
        self.citations.iter().map(|cited| Citation {
            quote: cited.quote.clone(),
            in_answer: Span::of(&self.text, &cited.span),
            found: cited.found.as_ref().map(|(open, place)| open.found(&cited.quote, place)),
            credited_to: cited.credited_to.map(|open| open.name.clone()),
            support: cited.support.clone(),
            under: cited.found.as_ref().and_then(|(open, place)| lead_in(open, place.start)),
        })
    }

    /// Backs the words that end at `at` with the document's own.
    pub fn cite(&mut self, at: usize, open: &'a Open, place: Range<usize>) {
        if !self.places().any(|(other, cited)| other.id == open.id && overlap(&cited, &place)) {
            self.citations.push(Cited::cut(open, place, at..at));
        }
    }

    fn add_block_quote(&mut self, open: &'a Open, place: Range<usize>) {
        self.text.extend((!self.text.is_empty()).then_some("\n\n"));
        let (start, reference) = (self.text.len(), open.reference(place.start));
        let under = lead_in(open, place.start).map(|it| format!("{it} … ")).unwrap_or_default();
        let mut cited = Cited { support: Support::Shown, ..Cited::cut(open, place, start..start) };
        // Without the marks, a clause number at the start would be read as a list's, and renumbered.
        self.text += &format!("> “{under}{}”", cited.quote);
        cited.span.end = self.text.len();
        self.text += &format!("\n\n— {reference}");
        self.citations.push(cited);
    }
}

impl<'a> Cited<'a> {
    fn cut(open: &'a Open, place: Range<usize>, span: Range<usize>) -> Cited<'a> {
        let words: Vec<_> = open.document().text[place.clone()].split_whitespace().collect();
        let (quote, found) = (words.join(" "), Some((open, place)));
        Cited { quote, span, found, credited_to: None, support: Support::Backs }
    }
}
