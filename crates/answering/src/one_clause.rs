//! How a small model is asked. It will write an answer from anything, and on a CPU its time is the
//! length of its prompt. So search chooses the clause, and the model reads one at a time: it says
//! in a word whether that answers, and only then writes one sentence, which code checks.

use proviso_context::Candidate;
use proviso_endpoint::Shape;
use proviso_models::chat::Thresholds;
use proviso_search::{Hit, Why};
use proviso_store::record::Purpose;
use proviso_text::{is_mostly_chinese, regex};

use crate::plan::candidate;
use crate::scope::Scope;
use crate::step::{Compact, Step};
use crate::{compact, quotes};

/// A clause further down is seldom the one, and each costs as long as the first.
const MOST_CLAUSES: usize = 2;
/// Beside its clause, the question and the pins, a request has this many tokens for its
/// instructions, the lead-in, the parties' names and the last exchange.
const ROOM_BESIDE: u32 = 220;
/// In characters, and under what the grammars allow. A longer reply is no longer one plain answer.
const LONGEST_SENTENCE: usize = 230;
const YES_OR_NO: &str = r#""Yes" | "No""#;
/// How many of the likeliest first tokens are read, to find all that spell a yes or a no.
const CHOICES: usize = 8;

struct Prompts {
    instructions: &'static str,
    check: &'static str,
    answer: &'static str,
    restate: &'static str,
    /// Has `{sentence}` in place of the restatement.
    decide: &'static str,
    /// One sentence. It may not open with a yes or a no, which the model would then argue for.
    sentence: &'static str,
    full_stop: char,
    yes: &'static str,
    no: &'static str,
}

macro_rules! prompts {
    ($language:literal, $($rest:ident: $value:expr),*) => {{
        macro_rules! file {
            ($name:literal) => {
                include_str!(concat!("../../../assets/prompts/built-in/", $language, "/", $name, ".md"))
            };
        }
        Prompts {
            instructions: file!("instructions"),
            check: file!("check"),
            answer: file!("answer"),
            restate: file!("restate"),
            decide: file!("decide"),
            $($rest: $value),*
        }
    }};
}

const ENGLISH: Prompts = prompts! {
    "en",
    sentence: r#"([^YN\n] | "Y" [^e] | "N" [^o] | "No" [a-z]) [^\n]{1,240}"#,
    full_stop: '.',
    yes: "Yes. ",
    no: "No. "
};

/// Nor with 根据, "according to": the answer leads.
const CHINESE: Prompts = prompts! {
    "zh",
    sentence: r#"[^\n根是否YN] [^\n]{0,240}"#,
    full_stop: '。',
    yes: "是。",
    no: "否。"
};

pub(crate) struct OneClause {
    pub first: ClauseSteps,
    pub others: Vec<ClauseSteps>,
    pub least: Thresholds,
    pub is_yes_or_no: bool,
    prompts: &'static Prompts,
}

/// The requests about one clause. They differ only in their last paragraph, so it is read once.
pub(crate) struct ClauseSteps {
    /// The clause, and then any that makes an exception to it.
    pub clauses: Vec<Hit>,
    pub check: Step,
    pub write: Step,
}

impl OneClause {
    /// `None` where no one clause could answer: the question has several parts or is about several
    /// files, or an amendment changes the clause.
    pub fn of(scope: &Scope, least: Thresholds) -> Option<OneClause> {
        let (question, best) = (&scope.ask.question, quotes::best(scope));
        let is_amended = best.iter().any(|hit| hit.why == Why::Amendment);
        if is_amended || scope.ranking.is_of_each || has_several_parts(question) {
            return None;
        }
        let prompts = if is_mostly_chinese(question) { &CHINESE } else { &ENGLISH };
        let is_yes_or_no = asks_yes_or_no(question);
        let form = if is_yes_or_no { prompts.restate } else { prompts.answer };
        let typed = [question].into_iter().chain(scope.pins().iter().map(|pin| &pin.text));
        let required: u32 = typed.map(|text| scope.target.tokenizer.count(text)).sum();
        let mut steps = best.into_iter().take(MOST_CLAUSES).map(|hit| {
            let clauses = with_exception(scope, hit);
            let evidence: Vec<_> = clauses.iter().map(|it| passage(scope, it)).collect();
            let size = evidence.iter().map(|it| scope.target.tokenizer.count(&it.item.text));
            let room = size.sum::<u32>() + required + ROOM_BESIDE;
            let step = |purpose, form: &str, shape| Step {
                shape,
                compact: Some(Compact { reply_form: form.to_owned(), room }),
                ..Step::new(purpose, prompts.instructions, scope.typed(), evidence.clone())
            };
            ClauseSteps {
                check: step(Purpose::Check, prompts.check, shape(YES_OR_NO, CHOICES)),
                write: step(Purpose::Answer, form, shape(prompts.sentence, 0)),
                clauses,
            }
        });
        let first = steps.next()?;
        Some(OneClause { first, others: steps.collect(), least, is_yes_or_no, prompts })
    }

    /// Asks for the yes or no, now that the model has put the clause in a sentence.
    pub fn decide(&self, steps: &ClauseSteps, sentence: &str) -> Step {
        let reply_form = self.prompts.decide.replace("{sentence}", sentence);
        let compact = steps.check.compact.as_ref().map(|it| Compact { reply_form, room: it.room });
        Step { compact, ..steps.check.clone() }
    }

    /// A reply without quotation marks around it, and with its full stop. `None` if it runs on.
    pub fn sentence(&self, reply: &str) -> Option<String> {
        let words = reply.trim_matches(['"', '“', '”', '.', '。', ' ']);
        let is_quoted_within = words.contains(['"', '“', '”']);
        let words = if is_quoted_within { reply.trim_end_matches(['.', '。']) } else { words };
        let is_short = (1..=LONGEST_SENTENCE).contains(&reply.chars().count());
        is_short.then(|| format!("{words}{}", self.prompts.full_stop))
    }

    pub fn opening(&self, is_yes: bool) -> &'static str {
        if is_yes { self.prompts.yes } else { self.prompts.no }
    }
}

fn shape(grammar: &str, choices: usize) -> Shape {
    Shape { grammar: Some(format!("root ::= {grammar}")), choices, ..Shape::default() }
}

fn with_exception(scope: &Scope, hit: Hit) -> Vec<Hit> {
    let exception = scope.documents[hit.source].index().exceptions(&hit.span).into_iter().next();
    let exception = exception.map(|span| Hit { span, why: Why::Exception, ..hit.clone() });
    [hit].into_iter().chain(exception).collect()
}

fn passage(scope: &Scope, hit: &Hit) -> Candidate {
    compact::passage(&candidate(scope, hit), &scope.documents, &[])
}

fn has_several_parts(question: &str) -> bool {
    let second = regex!(
        r"(?i)[?？]\s*[^\s(（][^?？]*[?？]|, and (?:how|what|who|when|where|can|is|do|does)(?-u:\b)|(?:多少|多久|什么|谁|吗)[^，。]*，.*(?:多少|多久|什么|谁|怎么)"
    );
    second.is_match(question)
}

/// A "no" to such a question is an answer, which the model confuses with having none.
fn asks_yes_or_no(question: &str) -> bool {
    let asks = regex!(concat!(
        r"(?i)(?:^|[,.;:?!—-]\s+)(?:(?:and|but|so|then)\s+)?(?:am|is|are|was|were|do|does|did|can|could|may|must|will|would|should|shall|has|have)(?:n['’]t)?\s|",
        r"^(?:if|when)\s[^,?]*\s(?:do|does|can|could|will|would|must|should)\s(?:we|i|they|it|the)\s|",
        r"[吗么][？?。]?\s*$|是否|能否|可否|有没有|[能行要用算是会可对]不[能行要用算是会可对]",
    ));
    let wants_more = regex!(concat!(
        r"(?i)(?-u:\b)(?:what|which|how|why|where|whose|tell me|(?:can|could|would) you)(?-u:\b)|(?:^|[,.;?]\s+|and\s)(?:who|when\s(?:is|are|do|does|can|will|must))(?-u:\b)|",
        r"多少|多久|多长|什么|怎么|怎样|如何|哪|谁|还是",
    ));
    asks.is_match(question) && !wants_more.is_match(question)
}
