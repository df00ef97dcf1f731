//! How the built-in model is asked. On a CPU, time is the length of the prompt, and a small model
//! writes an answer from anything. So it gets a few passages at a time, is first asked in one word
//! whether they answer, and writes only from those that do.

use proviso_context::{Budget, Candidate, Task, remembered};
use proviso_endpoint::Shape;
use proviso_store::record::Purpose;
use proviso_text::{is_mostly_chinese, regex};

use crate::brief;
use crate::parts::holds;
use crate::scope::{Form, Scope};
use crate::step::{Brief, Step};
use proviso_view::error::Result;

/// For each round, how likely the model must think it that the passages answer. Later ones are
/// less likely to, so they need more.
const LEAST: [f32; 3] = [0.03, 0.1, 0.2];
/// A round's size in tokens: about ten seconds of reading on two cores.
const ROOM: u32 = 850;
/// Passages past these would fit no round.
const MOST_PASSAGES: usize = 60;

struct Prompts {
    instructions: &'static str,
    check: &'static str,
    check_yes_or_no: &'static str,
    answer: &'static str,
    answer_yes_or_no: &'static str,
    /// The replies to `check`.
    can: &'static str,
    cannot: &'static str,
    /// The grammar of an answer to a yes-or-no question, and the least chance that one needs.
    yes_or_no: (&'static str, f32),
    /// The same answer in a cell, where it must end with its first sentence.
    yes_or_no_in_cell: &'static str,
    /// Below this chance, the next round is tried before settling for one.
    sure: f32,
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
            check_yes_or_no: file!("check-yes-or-no"),
            answer: file!("answer"),
            answer_yes_or_no: file!("answer-yes-or-no"),
            $($rest: $value),*
        }
    }};
}

/// One paragraph, and not 根据摘录, "according to the excerpts": the answer leads.
const STATEMENT: &str = r"[^\n根] [^\n]*";

const ENGLISH: Prompts = prompts! {
    "en",
    can: "Yes",
    cannot: "No",
    yes_or_no: (r#"("Yes" | "No") [,.] [^\n]+"#, 0.05),
    yes_or_no_in_cell: r#"("Yes" | "No") [,.] ([^.\n] | "." [0-9])+ ".""#,
    sure: 0.6
};

/// In Chinese the model is often unsure of passages that do answer, and gives a bare yes or no
/// that its own reason then contradicts.
const CHINESE: Prompts = prompts! {
    "zh",
    can: "能",
    cannot: "不能",
    yes_or_no: (STATEMENT, 0.25),
    yes_or_no_in_cell: r#"[^\n根] [^\n。]* "。""#,
    sure: 0.0
};

pub(crate) struct Round {
    pub check: Step,
    pub answer: Step,
    prompts: &'static Prompts,
    is_yes_or_no: bool,
    least: f32,
}

/// The first round, and the passages left for later ones, which are made only when they are needed.
pub(crate) struct Rounds {
    pub first: Round,
    pub later: Later,
}

pub(crate) struct Later {
    passages: Vec<Candidate>,
    least: std::array::IntoIter<f32, 3>,
    budget: Budget,
}

impl Rounds {
    /// `None` for what is not a plain question about passages.
    pub fn of(scope: &Scope, searched: &Step, budget: Budget) -> Result<Option<Rounds>> {
        let is_plain = scope.ask.task == Task::Ask && scope.ask.selection.is_none();
        if !is_plain || !scope.searches() || remembered(&scope.ask.question).is_some() {
            return Ok(None);
        }
        let passages = searched.evidence.iter().take(MOST_PASSAGES).cloned().collect();
        let mut later = Later { passages, least: LEAST.into_iter(), budget };
        Ok(later.take(scope)?.map(|first| Rounds { first, later }))
    }
}

impl Later {
    /// A round of as many of the passages as fit one.
    pub fn take(&mut self, scope: &Scope) -> Result<Option<Round>> {
        let Some(least) = self.least.next() else { return Ok(None) };
        let question = &scope.ask.question;
        let prompts = if is_mostly_chinese(question) { &CHINESE } else { &ENGLISH };
        let is_yes_or_no = asks_yes_or_no(question);
        let step = |purpose, reply_form, grammar: &str, choices| Step {
            shape: Shape {
                grammar: Some(format!("root ::= {grammar}")),
                choices,
                ..Shape::default()
            },
            brief: Some(Brief { reply_form, room: ROOM }),
            ..Step::new(purpose, prompts.instructions, scope.typed(), Vec::new())
        };
        let (mut check, mut answer) = if is_yes_or_no {
            let in_cell = scope.form == Form::Cell;
            let grammar = if in_cell { prompts.yes_or_no_in_cell } else { prompts.yes_or_no.0 };
            (
                step(Purpose::Check, prompts.check_yes_or_no, r#""Yes" | "No" | "Unknown""#, 8),
                step(Purpose::Answer, prompts.answer_yes_or_no, grammar, 0),
            )
        } else {
            let either = format!(r#""{}" | "{}""#, prompts.can, prompts.cannot);
            (
                step(Purpose::Check, prompts.check, &either, 8),
                step(Purpose::Answer, prompts.answer, STATEMENT, 0),
            )
        };
        let shown = |found: &[Candidate], others: &[Candidate]| -> Vec<_> {
            found.iter().map(|it| brief::passage(it, &scope.documents, others)).collect()
        };
        answer.evidence = shown(&self.passages, &[]);
        let manifest = scope.assemble(&answer, self.budget, &mut scope.vault.clone())?.manifest;
        let taken: Vec<_> = self.passages.extract_if(.., |it| holds(&manifest, &it.item)).collect();
        answer.evidence = shown(&taken, &taken);
        check.evidence = answer.evidence.clone();
        Ok((!taken.is_empty()).then_some(Round { check, answer, prompts, is_yes_or_no, least }))
    }
}

/// A round whose passages may answer.
pub(crate) struct Promising {
    pub answer: Step,
    pub chance: f32,
    pub is_sure: bool,
}

impl Round {
    /// From the chance of each word as the reply to the check.
    pub fn judge(&self, chance: impl Fn(&str) -> f32) -> Option<Promising> {
        let (chance, least, sure) = match self.is_yes_or_no {
            true => (chance("Yes") + chance("No"), self.least.max(self.prompts.yes_or_no.1), 0.0),
            false => (chance(self.prompts.can), self.least, self.prompts.sure),
        };
        tracing::debug!(chance, "checked");
        (chance >= least).then(|| Promising {
            answer: self.answer.clone(),
            chance,
            is_sure: chance >= sure,
        })
    }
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
