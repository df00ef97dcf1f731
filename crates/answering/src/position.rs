//! How a model is asked whether a draft meets a position. A server gives its verdict, a reason and
//! any wording in one reply. The built-in model is asked two questions of one word each about a few
//! passages, and is believed only when it is sure.

use std::ops::{Range, RangeInclusive};

use proviso_context::{Budget, Candidate, Typed, prompts};
use proviso_endpoint::Shape;
use proviso_search::size;
use proviso_store::record::{Judgement, Purpose};
use proviso_text::{is_mostly_chinese, regex};

use crate::brief;
use crate::coverage::span;
use crate::parts;
use crate::plan::{answering, candidate};
use crate::scope::Scope;
use crate::step::{Brief, Step};
use crate::target::Target;
use proviso_library::Open;
use proviso_view::error::Result;

/// The built-in model is shown this many clauses at once: more than the fewest while they are
/// short. Sizes are in tokens.
const CLAUSES: RangeInclusive<usize> = 3..=6;
const SHORT: f32 = 300.0;
const ROOM: u32 = 750;

/// The built-in model's chances of a yes, and the share of a position's words in one clause.
struct Thresholds {
    /// That a clause says what the position does.
    said: f32,
    unsaid: f32,
    /// That the clauses contradict it.
    uncontradicted: f32,
    contradicted: f32,
    surely_contradicted: f32,
    /// Below it the clauses are off the subject, and above it on the subject.
    overlap: Range<f32>,
    /// Lower, since many pairs of characters straddle two words and match nothing.
    overlap_in_chinese: Range<f32>,
}

const THRESHOLDS: Thresholds = Thresholds {
    said: 0.9,
    unsaid: 0.1,
    uncontradicted: 0.3,
    contradicted: 0.5,
    surely_contradicted: 0.95,
    overlap: 0.35..0.45,
    overlap_in_chinese: 0.25..0.3,
};

macro_rules! prompt {
    ($name:literal) => {
        include_str!(concat!("../../../assets/prompts/built-in/", $name, ".md"))
    };
}

/// The requests about one set of passages.
pub(crate) enum Look {
    Server(Step),
    BuiltIn { says: Step, contradicts: Box<Step>, reason: Box<Step> },
}

impl Look {
    pub fn first(&self) -> &Step {
        let (Look::Server(step) | Look::BuiltIn { says: step, .. }) = self;
        step
    }

    pub fn steps(&self) -> Vec<&Step> {
        match self {
            Look::Server(step) => vec![step],
            Look::BuiltIn { says, contradicts, reason } => vec![says, contradicts, reason],
        }
    }
}

/// The best passages, and for a thorough check all the others after them.
pub(crate) fn looks(scope: &Scope, target: &Target, searched: Step) -> Result<(Look, Vec<Look>)> {
    let look = |evidence: Vec<Candidate>| match target.is_built_in() {
        true => built_in(scope, &evidence),
        false => Look::Server(answering(scope, evidence)),
    };
    let first = match target.is_built_in() {
        true => look(best_clauses(scope)),
        false => Look::Server(searched),
    };
    if !scope.ask.thorough {
        return Ok((first, Vec::new()));
    }
    // A part is measured under other instructions, so it leaves room for these.
    let whole = target.budget();
    let tokens = if target.is_built_in() { whole.tokens.min(ROOM) } else { whole.tokens };
    let own = whole.tokenizer.count(prompts::POSITION);
    let budget = Budget { tokens: tokens.saturating_sub(own), ..whole };
    let rest = parts::of_documents(scope, budget)?.into_iter();
    Ok((first, rest.map(|part| look(parts::as_evidence(&part.items))).collect()))
}

fn best_clauses(scope: &Scope) -> Vec<Candidate> {
    let sources: Vec<_> = scope.documents.iter().map(Open::source).collect();
    let (mut clauses, mut tokens) = (Vec::new(), 0.0);
    for hit in scope.ranking.quotes(&sources, *CLAUSES.end()) {
        let clause = candidate(scope, &hit);
        tokens += size(&clause.item.text);
        if clauses.len() < *CLAUSES.start() || tokens <= SHORT {
            clauses.push(clause);
        }
    }
    clauses
}

/// The one-word questions are in English for a Chinese draft too: asked in Chinese whether a
/// statement is contradicted, the model says whether it is true.
fn built_in(scope: &Scope, found: &[Candidate]) -> Look {
    let position = &scope.ask.question;
    let step = |purpose, reply_form, grammar: &str, choices| Step {
        shape: Shape { grammar: Some(format!("root ::= {grammar}")), choices, ..Shape::default() },
        brief: Some(Brief { reply_form, room: ROOM }),
        ..Step::new(
            purpose,
            prompt!("en/position"),
            Typed { question: format!("Statement: {position}"), selection: None },
            found.iter().map(|it| brief::passage(it, &scope.documents, found)).collect(),
        )
    };
    // Left to open with "in clause…", the model names the wrong one.
    let (reason, one_sentence) = match is_mostly_chinese(position) {
        true => (prompt!("zh/position-reason"), r#"[^\n根在条第该上《。] [^\n《。]{5,120} "。""#),
        false => (prompt!("en/position-reason"), r#""The " [^\n]{10,260} ".""#),
    };
    Look::BuiltIn {
        says: step(Purpose::Check, prompt!("en/position-says"), r#""Yes" | "No""#, 8),
        contradicts: Box::new(step(
            Purpose::Check,
            prompt!("en/position-contradicts"),
            r#""Yes" | "No""#,
            8,
        )),
        reason: Box::new(step(Purpose::Answer, reason, one_sentence, 0)),
    }
}

/// The model confuses what a draft denies with what it leaves out, so shared words tell those apart.
pub(crate) fn from_chances(scope: &Scope, step: &Step, says: f32, contradicts: f32) -> Judgement {
    let (position, least) = (&scope.ask.question, THRESHOLDS);
    let is_chinese = is_mostly_chinese(position);
    let doubtful = if is_chinese { least.overlap_in_chinese } else { least.overlap };
    // Across languages no words are shared, whatever the subject.
    let comparable = scope
        .documents
        .first()
        .filter(|open| is_mostly_chinese(&open.document().text) == is_chinese);
    let clauses = step.evidence.iter().filter_map(|found| found.item.excerpt()).map(span);
    let overlap = comparable.map(|open| open.index().overlap(position, clauses));
    tracing::debug!(says, contradicts, overlap, "checked a position");
    match overlap {
        _ if says >= least.said && contradicts <= least.uncontradicted => Judgement::Meets,
        _ if says > least.unsaid => Judgement::Unclear,
        Some(overlap) if overlap >= doubtful.end && contradicts >= least.contradicted => {
            Judgement::Conflicts
        }
        None if contradicts >= least.surely_contradicted => Judgement::Conflicts,
        // A ban with exceptions reads to it as a ban.
        _ if contradicts >= least.surely_contradicted => Judgement::Unclear,
        Some(overlap) if overlap < doubtful.start => Judgement::Silent,
        None if contradicts <= least.uncontradicted => Judgement::Silent,
        _ => Judgement::Unclear,
    }
}

/// The word that a server's reply must open with, and the rest of it.
pub(crate) fn from_reply(reply: &str) -> (Judgement, &str) {
    let opening =
        regex!(r"(?i)^[\s*`#]*(meets|conflicts|silent|unclear)(?-u:\b)[\s*`.:,。：，—-]*");
    let Some(found) = opening.captures(reply) else { return (Judgement::Unclear, reply) };
    let judgement = match &*found[1].to_ascii_lowercase() {
        "meets" => Judgement::Meets,
        "conflicts" => Judgement::Conflicts,
        "silent" => Judgement::Silent,
        _ => Judgement::Unclear,
    };
    (judgement, &reply[found.get_match().end()..])
}
