//! The end of the first term: a date, a period with what it is counted from, or none at all.

use super::contract::Contract;
use super::sentence::{Sentence, Slot};
use super::start::{Moment, beginning, moment_at};
use super::words::{ASIDES, CONTRACT, IS, START, VALUE, WILL, keywords, wording};
use super::{best, notice, renewal};
use crate::{Assumption, Step, Term, Value};

pub(super) struct End<'a> {
    pub sentence: &'a Sentence,
    pub term: Term,
    pub counted_from: Option<Moment>,
}

/// What may come before the subject of a sentence. "During" and "of" may not.
const NEW_CLAUSE: &str = r#"(?:^|[,.:;)\]0-9] |\b(?:that|and|term|termination|duration|herein|hereof|below|terms|terminated|earlier|sooner) )"?"#;
const FIRST: &str = "(?:initial|original|primary|fixed|minimum|base|lease|contractual|contract|agreement|subscription|licen[cs]e|service|cooperation)";
const LASTS: &str = r"(?:commenc|begin|start|continu|remain|expir|ends?\b|run|last|terminate|ha(?:ve|s) an? |be(?:come)?s? (?:effective|in (?:full )?(?:force|effect)|valid|for|binding)|(?:is )?(?:effective|valid|in (?:force|effect))|is for|takes? effect|(?:come|enter)s? into)";
const CHINESE_TERM: &str = "(?:(?:合同|协议|初始|首个|租赁|承租|服务|合作|许可|授权|委托|聘用|代理|经销|承包|借款|履行)的?(?:有效期限?|期限|期间|期)|租期|{START}有效期限?|,有效期限?)";
const UNTIL: &str = r"\b(?:until|till|through|thru|to|(?:end|expir|terminat|conclud)(?:e|es|s|ing)?|(?:end|expiry|expiration|termination) date(?: is| of| shall be)?)(?:[ ,:|]|\b(?:and including|automatically|on|at|as of|upon|the|midnight|close of business|of|[0-9:]+ ?[ap]\.?m\.?|[a-z]+ time)\b|\.)*";

pub(super) fn read<'a>(contract: &'a Contract) -> Option<End<'a>> {
    let sentences = contract.about(keywords!(
        r"\bterm\b|duration|period|expir|end date|continu|remain|in force|in effect|effective|valid|terminate|commenc|\bends?\b|\bruns?\b|\blasts?\b",
        "期|有效"
    ));
    best(sentences.filter_map(|sentence| {
        let end = stated_in(contract, sentence, subject(sentence)?)?;
        Some((rank(&end), end))
    }))
}

/// Where the sentence starts to speak of how long this contract lasts.
fn subject(sentence: &Sentence) -> Option<usize> {
    let term = wording!(
        r#"{NEW_CLAUSE}(?:the |its |this agreement's )?"?(?:{FIRST} )*(?:term|duration|{FIRST} period|period of (?:this|the) {CONTRACT})"?{ASIDES}(?: (?:of|for|under) (?:this|the|[a-z]+'s) [^,;]*?| hereof| hereunder)?{ASIDES}(?:,[^;]*?,)? (?:{WILL}|is|means|commences|begins|starts|runs|ends|expires)\b"#
    );
    let contract = wording!(
        r"{NEW_CLAUSE}(?:this (?:[a-z-]+ ){{0,4}}|the ){CONTRACT}{ASIDES}(?:,[^;]*?,| and [^,;]*?)? (?:{WILL},? (?:[^,;]*, )?)?(?:automatically |initially |be deemed to )?{LASTS}"
    );
    let label = wording!(
        r#"{START}"?(?:(?:{FIRST} )*(?:term|duration)|{FIRST} period|(?:{FIRST} )?(?:end|expiry|expiration|termination) date)(?:{IS}|"? (?:means|shall mean|is) )"#
    );
    let named =
        wording!(r#"\((?:[a-z,]+ )*"(?:{FIRST} )?term"\)|\bfor (?:an initial|a) term of {VALUE}"#);
    let chinese = proviso_text::regex!(format!(
        "{}(?:[为是自从至到共:|]|暂定|<)|本(?:合同|协议)[^。;]*?(?:有效期|长期有效|永久有效|无固定期限|<period>内?有效|<date>(?:止|终止|到期|届满))",
        CHINESE_TERM.replace("{START}", START)
    ));
    let found = [term, contract, label, chinese].into_iter().filter_map(|p| p.find(&sentence.text));
    let start = found.map(|found| found.start()).min();
    // Under the heading "Term", the subject may be the appointment, the services or the parties.
    let headed = wording!(
        "^(?:initial |contract |lease )?(?:term|duration)(?: of (?:the |this )?{CONTRACT})?\n"
    );
    let spans_time = wording!(
        r"\b(?:commenc|begin|start|from)[a-z]*\b.*\b(?:continu|end|expir|terminat|until|through)|\bfor (?:an?|the) (?:[a-z]+ )?(?:period|term)\b"
    );
    let implied =
        sentence.has(named) || headed.is_match(&sentence.headings) && sentence.has(spans_time);
    start.or(implied.then_some(0)).filter(|_| !is_conditional(&sentence.text))
}

/// "If the premises burn down, this Lease ends…" does not give the term.
fn is_conditional(text: &str) -> bool {
    wording!(r"{START}(?:if|in the event|in case|should|(?:upon|after|following) (?:the )?(?:expir|terminat|end)|thereafter|如|若)").is_match(text)
}

fn stated_in<'a>(contract: &Contract, sentence: &'a Sentence, from: usize) -> Option<End<'a>> {
    let sequel = wording!(
        r"\b(?:and|but|which|,)(?: {WILL})? (?:thereafter|automatically (?:be )?(?:renew|extend)|be automatically|renew)|; provided|, provided|\bsurviv|自动|试用期|质保期|保修期|保密期|免租期"
    );
    let to =
        sequel.find_at(&sentence.text, from).map_or(sentence.text.len(), |found| found.start());
    let slots = sentence.slots().filter(|slot| (from..to).contains(&slot.before.len()));
    let filled = |slot: &Slot| !matches!(slot.value(), Some(Value::Gap(_)));
    let date = slots.clone().find(|slot| is_last_day(*slot));
    let length = slots.clone().find(|slot| is_length(*slot));
    let Some(slot) = date.filter(filled).or(length.filter(filled)).or(date).or(length) else {
        return without_end(contract, sentence, from..to);
    };
    let mut term = contract.term_in(slot)?;
    if sentence.has(wording!(r"\b(?:earlier|earliest|later|latest|longer|shorter|first|last) (?:of|to occur)\b|\bwhichever\b|为准")) {
        term.working.push(Step::Assumed(Assumption::NoOtherEvent));
    }
    let counted_from = term.value.period().and_then(|_| counted_from(contract, slot));
    Some(End { sentence, term, counted_from })
}

fn is_last_day(slot: Slot) -> bool {
    let until = wording!(
        r#"{UNTIL}$|\b(?:earlier|later) (?:to occur )?of:?(?: \([a-z1]\))?$|(?:end|expiry|expiration|termination) date"? (?:means|shall mean)$|(?:至|到|止于|<date> ?[-—–~]+)$"#
    );
    let not_until = wording!(r"\b(?:prior|subject|pursuant|equal|up) to$");
    let chinese = wording!("^(?:止|终止|到期|届满)");
    slot.date().is_some()
        && (slot.follows(until) && !slot.follows(not_until) || slot.precedes(chinese))
}

fn is_length(slot: Slot) -> bool {
    let lasts = wording!(
        r"(?:\b(?:for|be|is|means?|until|continues?|last|(?:end|expir|terminat)(?:e|es|s|ing)?|through|(?:term|period|duration|end|expiration|expiry|earlier|later|longer|occur) of:?|ha(?:ve|s))(?: (?:on|upon|at|a|an|the|initial|minimum|entire|full|least|date|day|that|which|is|automatically|immediately|preceding|before|prior to|\([a-z1]+\)))*|[:|]|[为是期限计共起定],?|起的|之日起满)$"
    );
    let is_other = wording!(
        r"^(?:'s?|s')? ?(?:prior |advance |written )*notice|^(?:after|following|from|of) (?:the |such |any )?(?:date of )?(?:termination|expir|notice|receipt|written notice)|^(?:prior|before|内(?:[^有]|$))"
    );
    slot.period().is_some()
        && slot.follows(lasts)
        && !slot.precedes(is_other)
        && !renewal::is_further_term(slot)
        && !slot.follows(notice::period_of_notice())
}

fn counted_from(contract: &Contract, slot: Slot) -> Option<Moment> {
    let from = wording!(
        r"^(?: (?:period|term))?{ASIDES},? (?:(?:immediately )?(?:from and after|from|after|following|subsequent to)|of|(?:commencing|beginning|starting|effective)(?: on| upon| from| as of| with)?) "
    );
    let Some(found) = from.find(slot.after) else { return beginning(contract, slot.sentence) };
    let at = slot.range().end + found.end();
    let same_day = wording!(
        r"^(?:such|that|said) date|^(?:this|the) {CONTRACT}\b|^the (?:date of )?commencement(?: of (?:this|the) (?:term|{CONTRACT})|[,.])"
    );
    if same_day.is_match(&slot.sentence.text[at..]) {
        return None;
    }
    moment_at(contract, slot.sentence, at)
}

fn without_end<'a>(
    contract: &Contract,
    sentence: &'a Sentence,
    within: std::ops::Range<usize>,
) -> Option<End<'a>> {
    let endless = wording!(
        r"\b(?:in perpetuity|perpetual(?:ly)?|indefinite(?:ly)?|(?:unlimited|unspecified) (?:period|term|duration)|until (?:it is |such time as it is |otherwise |earlier )?terminated)\b|长期有效|永久有效|无固定期限|为(?:长期|永久)"
    );
    let found = endless.find_at(&sentence.text[..within.end], within.start)?;
    let also_ends = wording!(
        r"\b(?:earlier|earliest|later) of\b|\bor until\b|\bterminated[^,;]* or |<period>.*\buntil\b"
    );
    let term = contract.term(Value::Perpetual, sentence, found.range());
    (!sentence.has(also_ends)).then_some(End { sentence, term, counted_from: None })
}

fn rank(end: &End) -> i32 {
    let sentence = end.sentence;
    let headed =
        wording!(r"\b(?:term|duration|period)\b|期限|有效期|租期").is_match(&sentence.headings);
    let names_it = sentence.has(wording!(r#"\b(?:initial term|term of (?:this|the) {CONTRACT})\b|"term"|(?:合同|协议)的?(?:有效期|期限)"#));
    let of_contract =
        sentence.has(wording!(r"\b(?:this|the) (?:[a-z-]+ ){{0,4}}{CONTRACT}\b|合同|协议"));
    i32::from(headed) + i32::from(names_it) + i32::from(of_contract)
        - 2 * i32::from(sentence.in_schedule)
        - 2 * i32::from(end.term.value == Value::Perpetual)
}

impl End<'_> {
    /// How long the first term is, if the contract says, or if its dates are whole months apart.
    pub fn length(&self) -> Option<Value> {
        if matches!(self.term.value, Value::Period(_) | Value::Gap(_)) {
            return Some(self.term.value.clone());
        }
        if let Some(slot) = self.sentence.slots().find(|slot| is_length(*slot)) {
            return slot.value();
        }
        let start = self.sentence.slots().find_map(|slot| slot.date()?.filled())?;
        crate::calendar::whole_months(start, self.term.value.date()?).map(Value::Period)
    }
}
