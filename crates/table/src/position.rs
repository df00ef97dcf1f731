//! One position against one draft: what code can decide, and what a model's reply comes to.

use std::ops::Range;
use std::sync::Arc;

use proviso_store::record::{
    CellAnswer, CellState, Citation, Judgement, Outcome, Span, Stance, Suggestion, SuggestionState,
    TurnState,
};
use proviso_store::{AttachmentId, ProjectId};
use proviso_terms::position::{Decision, Draft, Limit, Rule, Side};

use crate::Shared;
use proviso_answering::{Form, whole_coverage};
use proviso_library::terms::key_terms;
use proviso_library::{Freshness, Library, Open};
use proviso_view::catalogue::Language;
use proviso_view::catalogue::checks::{self, Reason};
use proviso_view::error::Result;

pub(crate) struct Checking<'a> {
    pub open: Open,
    position: &'a str,
    stance: &'a Stance,
    side: Option<Side>,
}

impl<'a> Checking<'a> {
    pub fn new(
        shared: &Arc<Shared>,
        file: AttachmentId,
        position: &'a str,
        stance: &'a Stance,
    ) -> Result<Checking<'a>> {
        let open = Library(&shared.library).open(file, Freshness::Content, None)?;
        let find = |name: &String| Side::find(open.document(), &open.stated().parties, name);
        let side = match (&stance.party, &stance.roles[..]) {
            (Some(party), _) => find(party),
            (None, roles) => {
                roles.iter().find_map(find).or_else(|| roles.first().map(|it| Side::called(it)))
            }
        };
        Ok(Checking { open, position, stance, side })
    }

    /// The position as search and the model get it.
    pub fn statement(&self) -> String {
        self.side.as_ref().map_or(self.position.to_owned(), |side| side.put_into(self.position))
    }

    /// A checklist's question has an answer, and no verdict.
    pub fn form(&self) -> Form {
        if self.position.ends_with(['?', '？']) { Form::Cell } else { Form::Position }
    }

    /// `None` leaves it to the model.
    pub fn by_code(&self, shared: &Shared, project: ProjectId) -> Result<Option<CellAnswer>> {
        let (document, side) = (self.open.document(), self.side.as_ref());
        let is_position = self.form() == Form::Position;
        let decision = match Rule::read(self.position).filter(|_| is_position) {
            Some(rule) => {
                let terms = &key_terms(&shared.library, project, &self.open)?;
                rule.decide(Draft { document, id: self.open.hash(), terms, side })
            }
            None => None,
        };
        let lacks_side = is_position && side.is_none() && Side::is_needed_by(self.position);
        if decision.is_none() && !lacks_side {
            return Ok(None);
        }
        let coverage = whole_coverage(&self.open);
        let (judgement, reason, place, reworded) = match decision {
            Some(Decision::Silent) => (Judgement::Silent, Reason::Silent(&coverage), None, None),
            Some(Decision::Stated(ref stated)) => {
                let judgement = match stated.meets {
                    Some(true) => Judgement::Meets,
                    Some(false) => Judgement::Conflicts,
                    None => Judgement::Unclear,
                };
                let place = stated.source.as_ref().map(|source| source.span.clone());
                (judgement, Reason::Stated(stated), place, stated.reworded.clone())
            }
            None => (Judgement::Unclear, Reason::NoSide(self.stance.party.as_deref()), None, None),
        };
        let answer = self.worded(&reason);
        let mut cell = self.finding(judgement, answer, place.map(|it| self.cite(it)), reworded);
        cell.coverage = Some(coverage.clone()).filter(|_| decision.is_some());
        Ok(Some(cell))
    }

    /// A verdict stands only on a quote that is in force, and whose figures bear it out.
    pub fn by_model(&self, outcome: Outcome, thorough: bool) -> CellAnswer {
        if let TurnState::Failed { failure } = outcome.state {
            return CellAnswer::failed(failure, thorough);
        }
        let Outcome { answer, citations, coverage, destination, proposals, .. } = outcome;
        let coverage = coverage.into_iter().next();
        let is_made_up =
            !outcome.unsupported.is_empty() || citations.iter().any(|it| it.found.is_none());
        let citation = citations.into_iter().find(Citation::is_verified);
        let within_limit = || Limit::of(self.position)?.is_kept_in(&citation.as_ref()?.quote);
        let (judgement, reason) = match (outcome.judgement, &coverage) {
            _ if destination.is_none() => (Judgement::Unclear, Some(Reason::NoModel)),
            (Some(Judgement::Silent), Some(read)) => {
                (Judgement::Silent, Some(Reason::Silent(read)))
            }
            (Some(Judgement::Meets | Judgement::Conflicts), _) if citation.is_none() => {
                (Judgement::Unclear, Some(Reason::NoQuote))
            }
            (Some(Judgement::Meets), _) if within_limit() == Some(false) => {
                (Judgement::Unclear, Some(Reason::OutsideLimit))
            }
            (judgement, _) => (judgement.unwrap_or(Judgement::Unclear), None),
        };
        let proposal = proposals.first().map(|span| span.bytes(&answer));
        let said = &answer[..proposal.as_ref().map_or(answer.len(), |block| block.start)];
        let said =
            said.lines().map(str::trim).find(|line| !line.is_empty()).filter(|_| !is_made_up);
        let reason = match (reason, said) {
            (None, Some(said)) => said.to_owned(),
            (reason, _) => self.worded(&reason.unwrap_or(Reason::Plain(judgement))),
        };
        let proposed = proposal.map(|block| unfenced(&answer[block]));
        let citation = citation.filter(|_| judgement != Judgement::Silent);
        let finding = self.finding(judgement, reason, citation, proposed);
        CellAnswer { coverage, thorough, destination, ..finding }
    }

    fn finding(
        &self,
        judgement: Judgement,
        answer: String,
        citation: Option<Citation>,
        proposed: Option<String>,
    ) -> CellAnswer {
        let document = self.open.document();
        let fallback = self.stance.fallback.as_ref().map(|wording| {
            self.side.as_ref().map_or(wording.clone(), |side| side.fill(wording, document))
        });
        // Wording in another language than the draft's could not go into it.
        let language = Language::of(&document.text);
        let fits = |wording: &String| Language::of(wording) == language;
        let wording = fallback.filter(fits).or(proposed.filter(fits));
        let suggestion = match judgement {
            Judgement::Conflicts if citation.is_some() => {
                let comment = wording.is_none().then(|| language.pick(&checks::objection()));
                Some((wording, comment))
            }
            Judgement::Silent if !self.stance.may_be_silent => wording.map(|it| (Some(it), None)),
            _ => None,
        };
        let state = SuggestionState::Open;
        CellAnswer {
            state: CellState::Judged { judgement },
            citations: Vec::from_iter(
                citation.map(|it| Citation { in_answer: end_of(&answer), ..it }),
            ),
            answer,
            coverage: None,
            thorough: false,
            destination: None,
            own_verdict: false,
            suggestion: suggestion.map(|(wording, comment)| Suggestion {
                wording,
                comment,
                state,
                own: false,
            }),
        }
    }

    fn cite(&self, place: Range<usize>) -> Citation {
        let quote = self.open.document().text[place.clone()].replace('\n', " ");
        let found = Some(self.open.found(&quote, &place));
        Citation { quote, in_answer: Span::default(), found, credited_to: None }
    }

    fn worded(&self, reason: &Reason) -> String {
        Language::of(self.position).pick(&checks::reason(reason))
    }
}

fn end_of(text: &str) -> Span {
    Span::of(text, &(text.len()..text.len()))
}

fn unfenced(block: &str) -> String {
    let lines = block.lines().filter(|line| !line.trim_start().starts_with("```"));
    lines.collect::<Vec<_>>().join("\n").trim().to_owned()
}
