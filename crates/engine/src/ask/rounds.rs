//! How the built-in model is asked. On a CPU, time is the length of the prompt, and a small model
//! writes an answer from anything. So it gets a few passages at a time, is first asked in one word
//! whether they answer, and writes only from those that do.

use proviso_context::{Budget, Candidate, Item, Payload, Task, remembered};
use proviso_endpoint::{Choice, Shape};
use proviso_store::record::Purpose;
use proviso_text::{ends_sentence, is_mostly_chinese, regex};

use super::parts::holds;
use super::scope::Scope;
use super::step::{Brief, Step};
use crate::error::Result;

/// Each round's size in tokens, and how likely the model must think it that its passages answer.
/// Later passages are less likely to, so they need more.
const ROUNDS: [(u32, f32); 3] = [(850, 0.08), (850, 0.2), (850, 0.3)];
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
    /// The openings of an answer that is a yes or a no, where the model must not choose its own:
    /// it begins any Chinese statement with 是.
    verdicts: Option<[&'static str; 2]>,
}

macro_rules! prompts {
    ($language:literal, $($rest:ident: $value:expr),*) => {{
        macro_rules! file {
            ($name:literal) => {
                include_str!(concat!("../../../../assets/prompts/built-in/", $language, "/", $name, ".md"))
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

const ENGLISH: Prompts = prompts!("en", can: "Yes", cannot: "No", verdicts: None);
const CHINESE: Prompts =
    prompts!("zh", can: "能", cannot: "不能", verdicts: Some(["是。", "否。"]));

pub(super) struct Round {
    pub check: Step,
    pub answer: Step,
    prompts: &'static Prompts,
    is_yes_or_no: bool,
    least: f32,
}

/// None for what is not a plain question about passages.
pub(super) fn of(scope: &Scope, searched: &Step, budget: Budget) -> Result<Vec<Round>> {
    let question = &scope.ask.question;
    let is_plain = scope.ask.task == Task::Ask && scope.ask.selection.is_none();
    if !is_plain || !scope.searches() || remembered(question).is_some() {
        return Ok(Vec::new());
    }
    let prompts = if is_mostly_chinese(question) { &CHINESE } else { &ENGLISH };
    let is_yes_or_no = asks_yes_or_no(question);
    let brief = |found: &Candidate| Candidate { item: with_heading(scope, &found.item), ..*found };
    let mut rest: Vec<_> = searched.evidence.iter().take(MOST_PASSAGES).map(brief).collect();
    let mut rounds = Vec::new();
    for (room, least) in ROUNDS {
        let step = |purpose, reply_form, grammar: &str, choices| Step {
            shape: Shape {
                grammar: Some(format!("root ::= {grammar}")),
                choices,
                ..Shape::default()
            },
            brief: Some(Brief { reply_form, room }),
            ..Step::new(purpose, prompts.instructions, scope.typed(), rest.clone())
        };
        let (mut check, mut answer) = if is_yes_or_no {
            (
                step(Purpose::Check, prompts.check_yes_or_no, r#""Yes" | "No" | "Unknown""#, 8),
                step(Purpose::Answer, prompts.answer_yes_or_no, r#"("Yes" | "No") [,.] [^\n]+"#, 0),
            )
        } else {
            let either = format!(r#""{}" | "{}""#, prompts.can, prompts.cannot);
            // Not 根据摘录, "according to the excerpts": the answer leads.
            (
                step(Purpose::Check, prompts.check, &either, 8),
                step(Purpose::Answer, prompts.answer, r"[^\n根] [^\n]*", 0),
            )
        };
        let manifest = scope.assemble(&answer, budget, &mut scope.vault.clone())?.manifest;
        let taken: Vec<_> = rest.extract_if(.., |found| holds(&manifest, &found.item)).collect();
        if taken.is_empty() {
            break;
        }
        (check.evidence, answer.evidence) = (taken.clone(), taken);
        rounds.push(Round { check, answer, prompts, is_yes_or_no, least });
    }
    Ok(rounds)
}

impl Round {
    /// The request for the answer, if the reply to the check says that the passages have one.
    pub fn answer_after(&self, reply: &str, choices: &[Choice]) -> Option<Step> {
        let chance = |word: &str| {
            let starts =
                choices.iter().filter(|it| !it.text.is_empty() && word.starts_with(&it.text));
            let share: f32 = starts.map(|it| it.probability).sum();
            // A model whose tokens are pieces of characters reports none that can be read.
            if share == 0.0 && reply == word { 1.0 } else { share }
        };
        let mut step = self.answer.clone();
        tracing::debug!(
            can = chance(self.prompts.can),
            yes = chance("Yes"),
            no = chance("No"),
            "checked"
        );
        if !self.is_yes_or_no {
            return (chance(self.prompts.can) >= self.least).then_some(step);
        }
        let (yes, no) = (chance("Yes"), chance("No"));
        if let Some(openings) = self.prompts.verdicts {
            let opening = openings[usize::from(no > yes)];
            step.shape.grammar = Some(format!(r#"root ::= "{opening}" [^\n根] [^\n]*"#));
        }
        (yes + no >= self.least).then_some(step)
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

/// A passage with the heading that it stands under, and without a label or a page: Proviso finds
/// the citation itself, and a small model takes any number that it sees for a clause's.
fn with_heading(scope: &Scope, item: &Item) -> Item {
    let mut item = item.clone();
    if let Payload::DocumentPassage { excerpt } = &mut item.payload
        && let Some(open) = scope.document(excerpt.attachment)
    {
        let (document, start) = (open.document(), excerpt.start as usize);
        (excerpt.file, excerpt.label, excerpt.page) = (scope.brief_name(open), None, None);
        let before = &document.text[..start];
        let mut above = document.clause_at(start).into_iter().flat_map(|at| document.lineage(at));
        let headed =
            above.find(|clause| clause.heading.is_some()).filter(|it| it.span.start < start);
        let opens_sentence = before.ends_with('\n') || ends_sentence(before.trim_end());
        if let Some(heading) = headed.and_then(|it| it.heading.as_ref()).filter(|_| opens_sentence)
        {
            excerpt.clause = None;
            item.text = format!("{heading}: {}", item.text);
        }
    }
    item
}
