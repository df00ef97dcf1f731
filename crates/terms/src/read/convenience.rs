//! A right to end the contract early without a reason, and the notice that it takes.

use super::contract::Contract;
use super::sentence::Sentence;
use super::words::{CONTRACT, IS, START, keywords, wording};
use super::{best, notice};
use crate::{Term, Value};

const FOR_NO_REASON: &str = r"\b(?:for (?:its |their )?(?:own |sole )?convenience|without (?:any )?(?:cause|reason|giving (?:a|any) reason)|for any (?:reason|or no reason)|for no reason|at will)\b|无需(?:任何|说明|提供)?理由|无须(?:任何|说明)?理由|无理由|任意解除";

pub(super) fn read(contract: &Contract) -> Option<Term> {
    let sentences = contract.about(keywords!("terminat|cancel|end this|notice", "解除|终止"));
    best(sentences.filter(|sentence| gives_right(sentence)).filter_map(|sentence| {
        let outright = sentence.has(wording!("{FOR_NO_REASON}"));
        let headed = wording!(r"convenience|without cause").is_match(&sentence.headings);
        let notice = sentence.slots().find(|slot| notice::is_notice(*slot));
        let at_any_time = sentence.has(wording!(r"\bat any time\b|随时"));
        let unconditional = (notice.is_some() || at_any_time) && !has_condition(sentence);
        let term = match notice {
            Some(slot) => contract.term(slot.period()?.into(), sentence, slot.range()),
            None => contract.term(Value::Allowed, sentence, 0..0),
        };
        let rank =
            i32::from(outright) + i32::from(notice.is_some()) - i32::from(sentence.in_schedule);
        (outright || headed && notice.is_some() || unconditional).then_some((rank, term))
    }))
}

fn gives_right(sentence: &Sentence) -> bool {
    let may = wording!(
        r"\b(?:may|can|right to|entitled to|option to)\b[^;]*?\b(?:terminate|cancel|end),? (?:[^;]*? )?(?:(?:this|the) (?:[a-z-]+ ){{0,3}})?{CONTRACT}\b|\bwish(?:es|ing) to terminate\b|\buntil terminated by\b|\b(?:may|can) terminate (?:for convenience|without cause|at any time|on |upon |by )|\b{CONTRACT}\b[^;]*\b(?:may|can) (?:also )?be (?:terminated|cancell?ed)|\btermination for convenience{IS}|(?:可|有权)[^。;]*(?:解除|终止)本?(?:合同|协议)|(?:解除|终止)本?(?:合同|协议)的?,(?:应|须|需)"
    );
    let may_not = wording!(
        r"\bneither\b[^,;]*\b(?:may|can|right|entitled)|\b(?:may|shall|can) ?not (?:be )?(?:terminat|cancel|have the right|entitled)|\bno (?:party|right)\b|不得|无权|不可以?(?:单方|随意|提前|解除)"
    );
    // An item of a list that starts "This Agreement may be terminated:".
    let item = wording!(r"{START}(?:by (?:either|any) party|without cause|for convenience)\b");
    let is_listed = sentence.has(item) && sentence.headings.contains("terminat");
    (sentence.has(may) || is_listed) && !sentence.has(may_not)
}

fn has_condition(sentence: &Sentence) -> bool {
    sentence.has(wording!(
        r"\b(?:if|in the event|in case|should|where|unless|breach[a-z]*|default[a-z]*|fail[a-z]*|for cause|insolven[a-z]*|bankrupt[a-z]*|force majeure|change (?:of|in) control|less than [a-z ]*(?:percent|[0-9])|ceases?|following|after (?:the |such |any )?(?:notice|receipt|date)|event|mutual[a-z]*|agreement of|consent|renew[a-z]*|end of|expir[a-z]*|pursuant|occurrence|between)\b|:|如|若|违反|违约|逾期|未|不可抗力|协商|同意|情形|破产|导致|致使|否则|期满|届满"
    ))
}
