//! A letter that code lays out. A small model cannot be trusted with who writes to whom, or with a
//! quotation, so it writes only the sentence that makes the request.

use proviso_endpoint::Shape;
use proviso_library::Open;
use proviso_search::{Hit, terms};
use proviso_store::record::Purpose;
use proviso_terms::position::Side;
use proviso_text::{is_mostly_chinese, regex};
use proviso_view::catalogue::drafts::Letter;
use proviso_view::catalogue::{Language, terms::place};

use crate::plan::candidate;
use crate::scope::Scope;
use crate::step::{Compact, Step};
use crate::{compact, quotes};

const INSTRUCTIONS: &str = include_str!("../../../assets/prompts/built-in/en/instructions.md");
const REQUEST: &str = include_str!("../../../assets/prompts/built-in/en/request.md");
const CHINESE_REQUEST: &str = include_str!("../../../assets/prompts/built-in/zh/request.md");
/// The opening keeps the model from starting a whole letter.
const SENTENCE: &str = r#"root ::= ("I am writing to " | "Please ") [^\n]{10,320}"#;
const CHINESE_SENTENCE: &str = r#"root ::= ("现请贵方" | "我方") [^\n]{4,120}"#;
/// In tokens, for the clause, the message and the last exchange.
const ROOM: u32 = 700;

/// A letter, and not a clause.
pub(crate) fn is_wanted(message: &str) -> bool {
    !regex!(r"(?i)re-?(?:word|draft|write|phrase)|(?:draft|write|add|propose|suggest)[^.,]{0,30} (?:clause|wording|provision)|改写|修改|重写|改得|[拟写草加].{0,12}条款")
        .is_match(message) || regex!(r"(?i)e-?mail|letter|message|邮件|函|信").is_match(message)
}

/// What the draft is about: the message without its words about writing, or else the last question.
pub(crate) fn subject(scope: &Scope) -> Option<String> {
    let about_writing = regex!(concat!(
        r"(?i)(?-u:\b)(?:draft|write|compose|prepare|send|reply|respond|e-?mail|letter|message|note|polite|firm|short|formal|",
        r"ask(?:ing)?|tell(?:ing)?|say(?:ing)?|request(?:ing)?|help|please|other side|about|this|that|them)(?-u:\b)|",
        r"帮我|请|起草|草拟|[写发拟]|一?[封份个]|邮件|[函信给向]|回复|对方|关于|这[件个]?事?|一下",
    ));
    let words = about_writing.replace_all(&scope.ask.question, " ");
    let names = scope.documents.iter().flat_map(compact::parties).flatten();
    let names: Vec<_> = names.flat_map(|name| terms(&name)).collect();
    if terms(&words).iter().any(|term| !names.contains(term)) {
        return Some(words.into_owned());
    }
    Some(scope.history()?.memory.exchanges().last()?.question.clone())
}

fn clause(scope: &Scope) -> Option<Hit> {
    subject(scope).and(quotes::best(scope).into_iter().next())
}

pub(crate) fn step(scope: &Scope) -> Step {
    let is_chinese = is_mostly_chinese(&scope.ask.question);
    let (form, grammar) =
        if is_chinese { (CHINESE_REQUEST, CHINESE_SENTENCE) } else { (REQUEST, SENTENCE) };
    let passage =
        clause(scope).map(|hit| compact::passage(&candidate(scope, &hit), &scope.documents, &[]));
    let typed =
        [&scope.ask.question].into_iter().chain(scope.ask.selection.iter().map(|it| &it.text));
    let required: u32 = typed
        .chain(scope.pins().iter().map(|it| &it.text))
        .map(|it| scope.target.tokenizer.count(it))
        .sum();
    Step {
        shape: Shape { grammar: Some(grammar.to_owned()), ..Shape::default() },
        compact: Some(Compact { reply_form: form.to_owned(), room: ROOM + required }),
        ..Step::new(Purpose::Answer, INSTRUCTIONS, scope.typed(), Vec::from_iter(passage))
    }
}

/// As Markdown.
pub(crate) fn laid_out(scope: &Scope, request: Option<String>) -> String {
    let (hit, mut letter) = (clause(scope), Letter { request, ..Letter::default() });
    let sole = scope.in_question().next().filter(|_| scope.ranking.scope.len() == 1);
    if let Some(open) = hit.as_ref().map(|hit| &scope.documents[hit.source]).or(sole) {
        let document = open.document();
        (letter.from, letter.to) = sender_and_addressee(scope, open);
        letter.contract.clone_from(&open.stated().facts.title);
        letter.clause = hit.map(|Hit { span, .. }| {
            // Without the line that holds only its number and heading.
            let text = &document.text[span.clone()];
            let heading = compact::heading(open, span.start).and_then(|heading| {
                text.split_once('\n').filter(|(first, _)| first.trim_end().ends_with(heading))
            });
            let words: Vec<_> = heading.map_or(text, |(_, rest)| rest).split_whitespace().collect();
            (place(None, document.number_at(span.start), None), words.join(" "))
        });
    }
    letter.markdown(Language::of(&scope.ask.question))
}

/// Of two parties, either one tells the other: the user's own side, or whom the message is "to".
fn sender_and_addressee(scope: &Scope, open: &Open) -> (Option<String>, Option<String>) {
    let (own, message) = (scope.sides.get(&open.id), scope.ask.question.to_lowercase());
    let Ok([first, second]) =
        <[_; 2]>::try_from(Side::all(open.document(), &open.stated().facts.parties))
    else {
        return (own.cloned(), None);
    };
    let addressing =
        regex!(r"(?-u:\b)(?:to|tell|ask|e-?mail|remind|notify) (?:the |my |our )?|[给向致复催知]");
    let is_addressed = |names: &[String]| {
        let mut after = addressing.find_iter(&message).map(|found| &message[found.end()..]);
        after.any(|rest| names.iter().any(|name| rest.starts_with(&name.to_lowercase())))
    };
    let is_own = |names: &[String]| {
        own.is_some_and(|own| names.iter().any(|it| it.eq_ignore_ascii_case(own)))
    };
    let (from, to) = match (is_addressed(&first), is_addressed(&second)) {
        _ if is_own(&first) => (first, second),
        _ if is_own(&second) => (second, first),
        (false, true) => (first, second),
        (true, false) => (second, first),
        _ => return (own.cloned(), None),
    };
    (from.into_iter().next(), to.into_iter().next())
}
