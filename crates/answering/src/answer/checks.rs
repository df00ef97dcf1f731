//! Checks an answer against what it cites. A citation keeps its tick only if the words before it
//! pass: their figures, who must act, and their subject.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use proviso_context::Excerpt;
use proviso_library::Open;
use proviso_search::terms;
use proviso_store::record::Support;
use proviso_text::{figures, is_mostly_chinese, sentences};

use super::Answer;
use super::arithmetic::working;
use super::duties::Parties;
use super::quantities::{Measure, Quantity, quantities};
use crate::compact;
use crate::coverage::{overlap, span, touches};
use crate::scope::Scope;

/// Words that could be said of any clause.
const ANY_SUBJECT: &str = "yes no contract agreement party clause section provision text require \
    allow permit contain include provide mention specify state say explicitly under according \
    本合同是否 协议 条款 约定 规定 允许 要求 没有 根据 可以 应当";

/// A cited place, with all that the model read around it.
struct Source<'a> {
    open: &'a Open,
    place: Range<usize>,
    text: String,
}

pub(super) fn check<'a>(answer: &mut Answer<'a>, scope: &'a Scope, given: &[Excerpt]) {
    let source = |(open, place)| Source::around(open, place, given);
    let sources: Vec<_> = answer.places().map(source).collect();
    check_figures(answer, scope, &sources);

    let (mut doubts, mut parties) = (Vec::new(), HashMap::new());
    for (nth, cited) in answer.citations.iter().enumerate() {
        let Some((open, place)) = cited.found.clone() else { continue };
        let parties = &*parties.entry(open.id).or_insert_with(|| parties_of(open));
        let (claim, source) = (answer.claim_of(cited), source((open, place)));
        let misstated = parties.misstated(&answer.text[claim.clone()], &source.text).into_iter();
        let misstated = misstated.map(|it| claim.start + it.start..claim.start + it.end);
        let misstated: Vec<_> = misstated.filter(|it| answer.is_claim(it)).collect();
        let said = format!("{} {}", &answer.text[claim.clone()], scope.ask.question);
        let is_unrelated = cited.span.is_empty() && source.is_unrelated_to(&said, parties);
        doubts.push((nth, claim, misstated, is_unrelated));
    }
    for (nth, claim, misstated, is_unrelated) in doubts {
        answer.unsupported.extend(misstated);
        let lacking = answer.unsupported.iter().filter(|it| overlap(it, &claim));
        let words: Vec<_> = lacking.map(|it| answer.text[it.clone()].to_owned()).collect();
        answer.citations[nth].support = match words.is_empty() {
            false => Support::Lacks { words },
            true if is_unrelated => Support::Unrelated,
            true => Support::Backs,
        };
    }
    answer.unsupported.sort_by_key(|span| span.start);
    answer.unsupported.dedup();
}

/// Marks each figure that no source holds, unless it is a sum of figures that they do.
fn check_figures(answer: &mut Answer, scope: &Scope, sources: &[Source]) {
    // An earlier question's figure is no source: the model may have taken it for the contract's.
    let stated = [&scope.ask.question]
        .into_iter()
        .chain(scope.ask.selection.iter().map(|it| &it.text))
        .chain(scope.pins().iter().map(|pin| &pin.text))
        .chain(scope.deadlines.iter().map(|it| &it.text));
    let texts = stated.chain(sources.iter().map(|source| &source.text));
    let mut held: Vec<_> = texts
        .flat_map(|text| quantities(text).into_iter().map(move |it| (&text[it.span.clone()], it)))
        .collect();
    held.extend(sources.iter().flat_map(Source::numbers).map(|it| ("", it)));
    let operands: Vec<_> = held.iter().map(|(words, it)| (it, *words)).collect();

    for figure in quantities(&answer.text) {
        let is_held = held.iter().any(|(_, source)| figure.is_backed_by(source));
        if is_held || !figure.is_plain || !answer.is_claim(&figure.span) {
            continue;
        }
        match working(&figure, &operands) {
            Some(working) => answer.sums.push(format!("{working} = {}", &answer.text[figure.span])),
            None => answer.unsupported.push(figure.span),
        }
    }
    answer.sums.dedup();
}

impl<'a> Source<'a> {
    fn around(open: &'a Open, place: Range<usize>, given: &[Excerpt]) -> Source<'a> {
        let passages = given.iter().filter(|it| touches(it, open, &place)).map(span);
        let whole = passages.fold(place.clone(), |a, b| a.start.min(b.start)..a.end.max(b.end));
        let parts = open.index().lead_ins(whole.start).into_iter().chain([whole]);
        let text = parts.map(|part| &open.document().text[part]).collect::<Vec<_>>().join("\n");
        Source { open, place, text }
    }

    /// The numbers of its own clauses and pages.
    fn numbers(&self) -> Vec<Quantity> {
        let document = self.open.document();
        let ends = [self.place.start, self.place.end.saturating_sub(1)];
        let clauses = ends.iter().filter_map(|&at| document.clause_at(at));
        let numbers = clauses.flat_map(|at| document.lineage(at)).flat_map(|it| &it.number);
        let clauses = numbers.flat_map(|it| figures(it)).map(|it| Measure::Clause(it.value));
        let pages = ends.iter().filter_map(|&at| document.page_at(at));
        let measures = clauses.chain(pages.map(|page| Measure::Page(page.to_string())));
        measures
            .map(|measure| Quantity { span: 0..0, measure, per: None, is_plain: true })
            .collect()
    }

    /// It shares nothing with what was said but words that any clause might hold.
    fn is_unrelated_to(&self, said: &str, parties: &Parties) -> bool {
        // Across languages no word is shared in any case.
        if is_mostly_chinese(said) != is_mostly_chinese(&self.text) {
            return false;
        }
        let heading = compact::heading(self.open, self.place.start).unwrap_or_default();
        let held: HashSet<_> = [&self.text, heading].into_iter().flat_map(terms).collect();
        let values = |text| figures(text).into_iter().filter(|it| it.is_plain).map(|it| it.value);
        let own: HashSet<_> = values(&self.text).collect();
        let subject = subject_terms(said, parties);
        !subject.is_empty()
            && subject.is_disjoint(&held)
            && !values(said).any(|it| own.contains(&it))
    }
}

fn parties_of(open: &Open) -> Parties {
    Parties::new(compact::parties(open), &open.document().text)
}

fn subject_terms(text: &str, parties: &Parties) -> HashSet<String> {
    let (names, any_subject) = (parties.terms(), terms(ANY_SUBJECT));
    terms(text).into_iter().filter(|it| !names.contains(it) && !any_subject.contains(it)).collect()
}

/// The share of a sentence's own words that are its clause's. The question's words count for
/// neither, since a model repeats them whatever the clause says.
pub(super) fn share_from_clause(sentence: &str, question: &str, open: &Open, clause: &str) -> f32 {
    let parties = parties_of(open);
    let (asked, held) = (subject_terms(question, &parties), subject_terms(clause, &parties));
    let mut own = subject_terms(sentence, &parties);
    own.retain(|term| held.contains(term) || !asked.contains(term));
    own.intersection(&held).count() as f32 / own.len().max(1) as f32
}

impl Answer<'_> {
    /// The words that a citation is offered for: from the sentence after the citation before it,
    /// to the end of its own.
    fn claim_of(&self, cited: &super::Cited) -> Range<usize> {
        let all = sentences(&self.text);
        let end_of =
            |at: usize| all.iter().rfind(|it| it.start < at).map_or(at, |it| it.end.max(at));
        let end = end_of(cited.span.end);
        let before = self.citations.iter().map(|it| end_of(it.span.end)).filter(|&it| it < end);
        before.max().unwrap_or(0)..end
    }

    /// Whether these words are the model's own, and neither a quotation nor proposed wording.
    pub(super) fn is_claim(&self, words: &Range<usize>) -> bool {
        let quoted = self.citations.iter().map(|cited| &cited.span).filter(|it| !it.is_empty());
        !quoted.chain(&self.proposals).any(|it| overlap(it, words))
    }
}
