//! One position against one draft: what code can decide, and what a model's reply comes to.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use proviso_answering::{Form, whole_coverage};
use proviso_library::terms::{AmendedTerms, Terms};
use proviso_library::{Freshness, Library, Open};
use proviso_store::record::{
    CellAnswer, CellState, Citation, Judgement, Outcome, Span, Stance, Suggestion, SuggestionState,
    TurnState,
};
use proviso_store::{AttachmentId, SessionRow};
use proviso_terms::Source;
use proviso_terms::position::{Comparison, Draft, Limit, Rule, Side};
use proviso_text::Certainty;
use proviso_view::catalogue::Language;
use proviso_view::catalogue::checks::{self, Doubt, Reason};
use proviso_view::error::Result;

use crate::Shared;

/// An unclear finding opens on one clause, and offers the next best.
const MOST_CLAUSES: usize = 3;

/// The key terms of a session's drafts. They are worked out once for a run, when first needed.
#[derive(Default)]
pub(crate) struct Drafts(OnceLock<HashMap<AttachmentId, AmendedTerms>>);

impl Drafts {
    pub fn get(
        &self,
        shared: &Shared,
        session: &SessionRow,
        file: AttachmentId,
    ) -> Result<Option<&AmendedTerms>> {
        if self.0.get().is_none() {
            let all = Terms(&shared.library).amended(session)?;
            self.0.get_or_init(|| all);
        }
        Ok(self.0.get().and_then(|all| all.get(&file)))
    }
}

pub struct Checking<'a> {
    pub open: Open,
    position: &'a str,
    stance: &'a Stance,
    side: Option<Side>,
    /// `None` where the position is no rule, or the key terms say nothing on it.
    decided: Option<(Rule, Certainty<Comparison, Source>)>,
    amended: Option<&'a AmendedTerms>,
}

impl<'a> Checking<'a> {
    pub fn new(
        shared: &Arc<Shared>,
        file: AttachmentId,
        position: &'a str,
        stance: &'a Stance,
        amended: Option<&'a AmendedTerms>,
    ) -> Result<Checking<'a>> {
        let open = Library(&shared.library).open(file, Freshness::Content, None)?;
        let facts = &open.stated().facts;
        let find = |name: &String| Side::find(open.document(), &facts.parties, name);
        let own = shared.store.read(|db| db.party(file))?;
        let side = match (stance.party.as_ref().or(own.as_ref()), &stance.roles[..]) {
            (Some(party), _) => find(party),
            (None, roles) => {
                roles.iter().find_map(find).or_else(|| roles.first().map(|it| Side::called(it)))
            }
        };
        // The terms are of the version that the run began with.
        let amended =
            amended.filter(|it| it.family.first().is_some_and(|it| it.hash == open.hash()));
        let rule = Rule::read(position).filter(|_| !is_question(position));
        let decided = rule.zip(amended).map(|(rule, amended)| {
            let draft = Draft { kind: facts.kind, terms: &amended.terms, side: side.as_ref() };
            let decided = rule.decide(draft);
            (rule, decided)
        });
        Ok(Checking { open, position, stance, side, decided, amended })
    }

    /// The position as search and the model get it.
    pub(crate) fn statement(&self) -> String {
        self.side.as_ref().map_or(self.position.to_owned(), |side| side.put_into(self.position))
    }

    /// The draft, and the amendments that count with it.
    pub(crate) fn files(&self) -> Vec<AttachmentId> {
        let amendments = self.amended.iter().flat_map(|amended| &amended.family[1..]);
        [self.open.id].into_iter().chain(amendments.map(|it| it.id)).collect()
    }

    pub(crate) fn form(&self) -> Form {
        if is_question(self.position) { Form::Cell } else { Form::Position }
    }

    /// The playbook's wording in the draft's own names. In another language it could not go in.
    pub fn fallback(&self) -> Option<String> {
        let wording = self.stance.fallback.as_ref().filter(|wording| self.fits(wording))?;
        Some(
            self.side
                .as_ref()
                .map_or(wording.clone(), |side| side.fill(wording, self.open.document())),
        )
    }

    fn fits(&self, wording: &str) -> bool {
        Language::of(wording) == Language::of(&self.open.document().text)
    }

    /// `None` leaves it to search and the model.
    pub(crate) fn by_code(&self) -> Option<CellAnswer> {
        if let Some((rule, Certainty::Stated(stated))) = &self.decided {
            let judgement = if stated.meets { Judgement::Meets } else { Judgement::Conflicts };
            let reason = self.worded(&Reason::Stated(rule, stated));
            let cited = Vec::from_iter(stated.source.as_ref().and_then(|it| self.cite(it)));
            let finding = self.finding(judgement, reason, cited, stated.reworded.clone());
            return Some(CellAnswer { coverage: Some(whole_coverage(&self.open)), ..finding });
        }
        let lacks_side = self.side.is_none() && Side::is_needed_by(self.position);
        (self.form() == Form::Position && lacks_side).then(|| {
            let reason = self.worded(&Reason::NoSide(self.stance.party.as_deref()));
            self.finding(Judgement::Unclear, reason, Vec::from_iter(self.shown()), None)
        })
    }

    /// A verdict stands only on a quote that is in force, and whose figures bear it out. `nearest`
    /// are the clauses that search found.
    pub(crate) fn by_model(
        &self,
        outcome: Outcome,
        nearest: Vec<Citation>,
        thorough: bool,
    ) -> CellAnswer {
        if let TurnState::Failed { failure } = outcome.state {
            return CellAnswer::failed(failure, thorough);
        }
        let Outcome { answer, citations, coverage, destination, proposals, .. } = outcome;
        let is_made_up =
            !outcome.unsupported.is_empty() || citations.iter().any(|it| it.found.is_none());
        let is_small = destination.as_ref().is_some_and(|to| to.is_built_in());
        let cited = match destination {
            // The built-in model was given the nearest clause, and writes nothing.
            _ if is_small && self.form() == Form::Position => nearest.first().cloned(),
            Some(_) => citations.into_iter().find(Citation::is_verified),
            None => None,
        };
        let read = coverage.iter().map(|it| it.read).reduce(f32::min).unwrap_or(0.0);
        let verdict = self.verdict(outcome.judgement, cited.as_ref(), read, is_small);

        let proposal = proposals.first().map(|span| span.bytes(&answer));
        let said = &answer[..proposal.as_ref().map_or(answer.len(), |block| block.start)];
        let said = said.lines().map(str::trim).find(|line| !line.is_empty());
        let said = said.filter(|_| destination.is_some() && !is_made_up).map(str::to_owned);
        let finding = match verdict {
            Ok(Judgement::Silent) => {
                self.finding(Judgement::Silent, self.worded(&Reason::Silent), Vec::new(), None)
            }
            Ok(judgement) => {
                let plain =
                    if judgement == Judgement::Meets { Reason::Meets } else { Reason::Conflicts };
                let reason = said.unwrap_or_else(|| self.worded(&plain));
                let proposed = proposal.map(|block| unfenced(&answer[block]));
                self.finding(judgement, reason, Vec::from_iter(cited), proposed)
            }
            Err(doubt) => {
                let clauses = self.clauses_to_read(cited.filter(|_| !is_small), nearest);
                let doubt = match doubt {
                    Doubt::Undecided if clauses.is_empty() => Doubt::NoClause,
                    doubt => doubt,
                };
                let reason = said.filter(|_| self.form() == Form::Cell);
                let unclear = || self.worded(&Reason::Unclear(doubt, &self.statement()));
                self.finding(Judgement::Unclear, reason.unwrap_or_else(unclear), clauses, None)
            }
        };
        CellAnswer { coverage: coverage.into_iter().next(), thorough, destination, ..finding }
    }

    /// What a model's word comes to, or why it does not stand.
    fn verdict(
        &self,
        said: Option<Judgement>,
        cited: Option<&Citation>,
        read: f32,
        is_small: bool,
    ) -> std::result::Result<Judgement, Doubt> {
        let kept = Limit::of(self.position).zip(cited).map(|(limit, it)| limit.kept_in(&it.quote));
        match said {
            None | Some(Judgement::Unclear) => Err(Doubt::Undecided),
            Some(Judgement::Silent) if read < 1.0 => Err(Doubt::NotInPart(read)),
            Some(Judgement::Silent) => Ok(Judgement::Silent),
            Some(_) if cited.is_none() => Err(Doubt::NoQuote),
            // A clause that code found too hard to state is too hard for a small model.
            Some(_) if is_small && self.shown().is_some() => Err(Doubt::Undecided),
            Some(Judgement::Meets)
                if kept.is_some_and(|it| !it.is_empty() && !it.contains(&true)) =>
            {
                Err(Doubt::OutsideLimit)
            }
            Some(judgement) => Ok(judgement),
        }
    }

    fn clauses_to_read(&self, cited: Option<Citation>, nearest: Vec<Citation>) -> Vec<Citation> {
        let mut clauses: Vec<Citation> = Vec::new();
        for clause in cited.into_iter().chain(self.shown()).chain(nearest) {
            let repeats = |it: &Citation| {
                it.quote.contains(&clause.quote) || clause.quote.contains(&it.quote)
            };
            if clauses.len() < MOST_CLAUSES && !clauses.iter().any(repeats) {
                clauses.push(clause.shown());
            }
        }
        clauses
    }

    fn finding(
        &self,
        judgement: Judgement,
        answer: String,
        mut citations: Vec<Citation>,
        proposed: Option<String>,
    ) -> CellAnswer {
        let wording = self.fallback().or(proposed.filter(|wording| self.fits(wording)));
        let place = citations.first().and_then(|citation| citation.found.as_ref());
        let suggestion = match judgement {
            // Words of an amendment cannot be changed in the draft.
            Judgement::Conflicts if place.is_some_and(|it| it.attachment == self.open.id) => {
                let language = Language::of(&self.open.document().text);
                let comment = wording.is_none().then(|| language.pick(&checks::objection()));
                Some((wording, comment))
            }
            Judgement::Silent if !self.stance.may_be_silent => wording.map(|it| (Some(it), None)),
            _ => None,
        };
        citations.iter_mut().for_each(|citation| citation.in_answer = end_of(&answer));
        let (state, own) = (SuggestionState::Open, false);
        CellAnswer {
            state: CellState::Judged { judgement },
            citations,
            answer,
            coverage: None,
            thorough: false,
            destination: None,
            own_verdict: false,
            suggestion: suggestion.map(|(wording, comment)| Suggestion {
                wording,
                comment,
                state,
                own,
            }),
        }
    }

    /// The clause that the key terms show for the position's subject.
    fn shown(&self) -> Option<Citation> {
        self.cite(self.decided.as_ref()?.1.shown()?).map(Citation::shown)
    }

    fn cite(&self, source: &Source) -> Option<Citation> {
        self.amended?.family.iter().find(|it| it.hash == *source.document)?.cite(source)
    }

    fn worded(&self, reason: &Reason) -> String {
        Language::of(self.position).pick(&checks::reason(reason))
    }
}

/// A checklist's question has an answer, and no verdict.
fn is_question(position: &str) -> bool {
    position.ends_with(['?', '？'])
}

fn end_of(text: &str) -> Span {
    Span::of(text, &(text.len()..text.len()))
}

fn unfenced(block: &str) -> String {
    let lines = block.lines().filter(|line| !line.trim_start().starts_with("```"));
    lines.collect::<Vec<_>>().join("\n").trim().to_owned()
}
