//! How a model is asked whether a draft meets a position. A server gives its verdict, a reason and
//! any wording in one reply. The built-in model is asked two questions of one word each about the
//! nearest clause. It is believed only when it is sure, and never finds a draft silent.

use proviso_context::{Budget, Candidate, Typed, prompts};
use proviso_endpoint::Shape;
use proviso_search::Hit;
use proviso_store::record::{Citation, Judgement, Purpose};
use proviso_terms::position::Limit;
use proviso_text::{is_mostly_chinese, regex};

use crate::compact;
use crate::coverage::span;
use crate::parts;
use crate::plan::{answering, candidate};
use crate::scope::Scope;
use crate::step::{Compact, Step};
use crate::target::Target;
use proviso_library::Open;
use proviso_view::error::Result;

/// The built-in model's room for passages, in tokens.
const ROOM: u32 = 750;
/// How many clauses a finding may offer to read.
const NEAREST: usize = 3;

/// The built-in model's chance of a yes counts as a yes above the one, and as a no below the other.
const SURE: f32 = 0.9;
const DOUBTED: f32 = 0.1;
/// A clause is on a position's subject if it holds this share of its rarer words. It is lower in
/// Chinese, where many pairs of characters straddle two words and match nothing.
const ON_SUBJECT: f32 = 0.45;
const ON_SUBJECT_IN_CHINESE: f32 = 0.3;

macro_rules! prompt {
    ($name:literal) => {
        include_str!(concat!("../../../assets/prompts/built-in/", $name, ".md"))
    };
}

/// The requests about one set of passages.
pub(crate) enum Look {
    Server(Step),
    BuiltIn { says: Step, contradicts: Box<Step> },
}

impl Look {
    pub fn first(&self) -> &Step {
        let (Look::Server(step) | Look::BuiltIn { says: step, .. }) = self;
        step
    }

    pub fn steps(&self) -> Vec<&Step> {
        match self {
            Look::Server(step) => vec![step],
            Look::BuiltIn { says, contradicts } => vec![says, contradicts],
        }
    }
}

/// The best passages, and for a thorough check all the others after them.
pub(crate) fn looks(scope: &Scope, target: &Target, searched: Step) -> Result<(Look, Vec<Look>)> {
    let look = |evidence: Vec<Candidate>| match target.gives_probabilities() {
        true => built_in(scope, &evidence),
        false => Look::Server(answering(scope, evidence)),
    };
    let first = match target.gives_probabilities() {
        true => look(best_clauses(scope, 1).iter().map(|hit| candidate(scope, hit)).collect()),
        false => Look::Server(searched),
    };
    if !scope.ask.thorough {
        return Ok((first, Vec::new()));
    }
    // A part is measured under other instructions, so it leaves room for these.
    let whole = target.budget();
    let tokens = if target.gives_probabilities() { whole.tokens.min(ROOM) } else { whole.tokens };
    let own = whole.tokenizer.count(prompts::POSITION);
    let budget = Budget { tokens: tokens.saturating_sub(own), ..whole };
    let rest = parts::of_documents(scope, budget)?.into_iter();
    Ok((first, rest.map(|part| look(parts::as_evidence(&part.items))).collect()))
}

fn best_clauses(scope: &Scope, count: usize) -> Vec<Hit> {
    let sources: Vec<_> = scope.documents.iter().map(Open::source).collect();
    scope.ranking.quotes(&sources, count)
}

impl Scope {
    /// The clauses that match the question best, whole.
    pub fn nearest_clauses(&self) -> Vec<Citation> {
        let cite = |Hit { source, span, .. }| {
            let open = &self.documents[source];
            let quote = open.document().text[span.clone()].replace('\n', " ");
            let found = Some(open.found(&quote, &span));
            Citation { quote, found, ..Citation::default() }
        };
        best_clauses(self, NEAREST).into_iter().map(cite).collect()
    }
}

/// The one-word questions are in English for a Chinese draft too: asked in Chinese whether a
/// statement is contradicted, the model says whether it is true.
fn built_in(scope: &Scope, found: &[Candidate]) -> Look {
    let position = &scope.ask.question;
    let step = |purpose, reply_form: &str, grammar: &str, choices| Step {
        shape: Shape { grammar: Some(format!("root ::= {grammar}")), choices, ..Shape::default() },
        compact: Some(Compact { reply_form: reply_form.to_owned(), room: ROOM }),
        ..Step::new(
            purpose,
            prompt!("en/position"),
            Typed { question: format!("Statement: {position}"), selection: None },
            found.iter().map(|it| compact::passage(it, &scope.documents, found)).collect(),
        )
    };
    Look::BuiltIn {
        says: step(Purpose::Check, prompt!("en/position-says"), r#""Yes" | "No""#, 8),
        contradicts: Box::new(step(
            Purpose::Check,
            prompt!("en/position-contradicts"),
            r#""Yes" | "No""#,
            8,
        )),
    }
}

/// The model confuses what a draft denies with what it leaves out, so shared words tell those apart.
pub(crate) fn from_chances(scope: &Scope, step: &Step, says: f32, contradicts: f32) -> Judgement {
    let position = &scope.ask.question;
    let is_chinese = is_mostly_chinese(position);
    let clauses = || step.evidence.iter().filter_map(|found| found.item.excerpt());
    let open = clauses().next().and_then(|clause| scope.document(clause.attachment));
    let overlap = open.map_or(0.0, |open| open.index().overlap(position, clauses().map(span)));
    let is_on_subject = overlap >= if is_chinese { ON_SUBJECT_IN_CHINESE } else { ON_SUBJECT };
    let kept: Option<Vec<bool>> = Limit::of(position).map(|limit| {
        step.evidence.iter().flat_map(|found| limit.kept_in(&found.item.text)).collect()
    });
    tracing::debug!(says, contradicts, overlap, ?kept, "checked a position");
    // It cannot compare figures, so every one in the clause must bear it out.
    let figures_are =
        |wanted: bool| kept.as_ref().is_none_or(|it| !it.is_empty() && !it.contains(&!wanted));
    if says >= SURE && contradicts <= DOUBTED && figures_are(true) {
        Judgement::Meets
    } else if says <= DOUBTED && contradicts >= SURE && is_on_subject && figures_are(false) {
        Judgement::Conflicts
    } else {
        Judgement::Unclear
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
