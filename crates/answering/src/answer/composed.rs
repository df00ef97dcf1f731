//! Replies that are not a model's answer to a question: briefs and drafts.

use proviso_context::Exchange;
use proviso_store::record::Support;
use proviso_text::figures;
use proviso_view::catalogue::Language;
use proviso_view::catalogue::brief::{Written, how_made};
use proviso_view::markdown::literal;
use proviso_view::{Brief, BriefPart, TermSource};

use super::quantities::{Measure, quantities};
use super::{Answer, Cited};
use crate::scope::Scope;

impl<'a> Answer<'a> {
    pub fn of_briefs(scope: &'a Scope, briefs: &[Brief], part: BriefPart) -> Answer<'a> {
        let (language, mut written) = (Language::of(&scope.ask.question), Written::default());
        for brief in briefs {
            if scope.documents.len() > 1 {
                written.block(&format!("## {}", literal(&brief.file)));
            }
            written.add(brief, part, language);
        }
        written.block(&language.pick(&how_made()));
        let citations =
            written.quotes.into_iter().filter_map(|(span, TermSource { quote, place })| {
                let open = scope.document(place.attachment.0)?;
                let found = Some((open, place.span.bytes(&open.document().text)));
                Some(Cited { quote, span, found, credited_to: None, support: Support::Shown })
            });
        Answer { citations: citations.collect(), text: written.text, ..Answer::default() }
    }

    /// It gets no tick. Each figure and clause number that neither a contract nor the user gave is
    /// marked, and so is a quotation of a contract that is not its words.
    pub fn of_draft(scope: &'a Scope, reply: &str) -> Answer<'a> {
        let mut answer = Answer::read(scope, reply, &[], &[], None);
        let quoted = std::mem::take(&mut answer.citations);
        let earlier = scope.history().into_iter().flat_map(|it| it.memory.exchanges());
        let typed = earlier.map(|Exchange { question, .. }| question).chain([&scope.ask.question]);
        let typed = typed
            .chain(scope.ask.selection.iter().map(|it| &it.text))
            .chain(scope.pins().iter().map(|it| &it.text));
        let documents = || scope.documents.iter().map(|open| open.document());
        let held: Vec<_> =
            typed.chain(documents().map(|it| &it.text)).flat_map(|it| quantities(it)).collect();
        let numbers = documents()
            .flat_map(|it| &it.clauses)
            .flat_map(|it| &it.number)
            .flat_map(|it| figures(it));
        let numbers: Vec<_> = numbers.map(|it| Measure::Clause(it.value)).collect();
        let own = quantities(&answer.text).into_iter().filter(|figure| {
            figure.is_plain
                && !numbers.contains(&figure.measure)
                && !held.iter().any(|it| figure.is_backed_by(it))
        });
        let misquoted = quoted.into_iter().filter(|it| it.found.is_none()).map(|it| it.span);
        let is_rework = matches!(scope.approach, crate::scope::Approach::Rework(_));
        // A translation puts other words in the quotation marks.
        answer.unsupported =
            own.map(|it| it.span).chain(misquoted.filter(|_| !is_rework)).collect();
        answer.unsupported.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
        answer.unsupported.dedup_by(|next, kept| next.start < kept.end);
        answer
    }
}
