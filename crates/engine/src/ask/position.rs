//! How a model is asked whether a draft meets a position. A server gives its verdict, a reason and
//! any wording in one reply. The built-in model is asked two questions of one word each about a few
//! passages, and is believed only when it is sure.

use std::ops::RangeInclusive;

use proviso_context::{Budget, Candidate, Typed, prompts};
use proviso_endpoint::Shape;
use proviso_search::size;
use proviso_store::record::{Judgement, Purpose};
use proviso_text::{is_mostly_chinese, regex};

use super::brief;
use super::parts;
use super::plan::{answering, candidate};
use super::scope::Scope;
use super::step::{Brief, Step};
use crate::error::Result;
use crate::library::Open;
use crate::target::Target;

/// The built-in model is shown this many clauses at once: more than the fewest while they are
/// short. Sizes are in tokens.
const CLAUSES: RangeInclusive<usize> = 3..=6;
const SHORT: f32 = 300.0;
const ROOM: u32 = 750;

/// How likely the built-in model must think a yes, or how unlikely.
struct Thresholds {
    /// That a clause says what the position does.
    meets: f32,
    unsaid: f32,
    /// That the passages contradict it.
    conflicts: f32,
    uncontradicted: f32,
}

const THRESHOLDS: Thresholds =
    Thresholds { meets: 0.8, unsaid: 0.25, conflicts: 0.9, uncontradicted: 0.3 };

macro_rules! built_in {
    ($name:literal) => {
        [
            include_str!(concat!("../../../../assets/prompts/built-in/en/position", $name, ".md")),
            include_str!(concat!("../../../../assets/prompts/built-in/zh/position", $name, ".md")),
        ]
    };
}

/// The requests about one set of passages.
pub(super) enum Look {
    Server(Step),
    BuiltIn { says: Step, contradicts: Step, reason: Step },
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
pub(super) fn looks(scope: &Scope, target: &Target, searched: Step) -> Result<(Look, Vec<Look>)> {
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

fn built_in(scope: &Scope, found: &[Candidate]) -> Look {
    let language = usize::from(is_mostly_chinese(&scope.ask.question));
    let question = format!("{}{}", ["Statement: ", "陈述："][language], scope.ask.question);
    let step = |purpose, reply_form: [&'static str; 2], grammar: &str, choices| Step {
        shape: Shape { grammar: Some(format!("root ::= {grammar}")), choices, ..Shape::default() },
        brief: Some(Brief { reply_form: reply_form[language], room: ROOM }),
        ..Step::new(
            purpose,
            built_in!("")[language],
            Typed { question: question.clone(), selection: None },
            found.iter().map(|it| brief::passage(it, &scope.documents, found)).collect(),
        )
    };
    let one_sentence = [r#""The " [^\n]{10,220} ".""#, r#"[^\n根。] [^\n。]{5,80} "。""#][language];
    Look::BuiltIn {
        says: step(Purpose::Check, built_in!("-says"), r#""Yes" | "No""#, 8),
        contradicts: step(Purpose::Check, built_in!("-contradicts"), r#""Yes" | "No""#, 8),
        reason: step(Purpose::Answer, built_in!("-reason"), one_sentence, 0),
    }
}

/// From the built-in model's chances of a yes to each question.
pub(super) fn from_chances(says: f32, contradicts: f32) -> Judgement {
    let Thresholds { meets, unsaid, conflicts, uncontradicted } = THRESHOLDS;
    match (says, contradicts) {
        _ if says >= meets && contradicts <= uncontradicted => Judgement::Meets,
        _ if says <= unsaid && contradicts <= uncontradicted => Judgement::Silent,
        _ if says < meets && contradicts >= conflicts => Judgement::Conflicts,
        _ => Judgement::Unclear,
    }
}

/// The word that a server's reply must open with, and the rest of it.
pub(super) fn from_reply(reply: &str) -> (Judgement, &str) {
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
