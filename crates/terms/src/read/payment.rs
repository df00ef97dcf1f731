//! How long a party has to pay.

use proviso_text::{Period, Unit};

use super::best;
use super::contract::Contract;
use super::sentence::{Sentence, Slot};
use super::words::{IS, START, keywords, wording};
use crate::{Term, Value};

pub(super) fn read(contract: &Contract) -> Option<Term> {
    let sentences =
        contract.about(keywords!(r"\bpa(?:y|id)|\bdue\b|\bnet\b|remit", "付|结算|账期"));
    best(sentences.filter(|sentence| !is_exceptional(sentence)).filter_map(|sentence| {
        let term = net(contract, sentence).or_else(|| {
            let slot = sentence.slots().find(|slot| is_time_to_pay(*slot))?;
            Some(contract.term(slot.period()?.into(), sentence, slot.range()))
        })?;
        let invoiced = sentence.has(wording!(r"\b(?:invoice|net\b|payment terms)|发票|账期"));
        let headed =
            wording!(r"pay|fee|price|invoic|compensation|charges|royalt|付|费|结算|价|租金")
                .is_match(&sentence.headings);
        (invoiced
            || headed
            || sentence.has(wording!(r"\b(?:fees?|price|royalt[a-z]+)\b|款|费|租金")))
        .then_some((2 * i32::from(invoiced) + i32::from(headed), term))
    }))
}

/// Refunds, penalties and what is owed after the end are not the everyday term.
fn is_exceptional(sentence: &Sentence) -> bool {
    sentence.has(wording!(
        r"{START}(?:if|should|in the event)\b|\b(?:refund|audit|underpay|overpay|indemni|terminat|fails? to|failure to|not (?:been )?(?:paid|received)|overdue|past due|liquidated|credit note|arbitra)|违约|逾期|退还|返还|赔偿|解除|保证金|押金"
    ))
}

/// `Net 30`.
fn net(contract: &Contract, sentence: &Sentence) -> Option<Term> {
    let found = wording!(r"\bnet[ -](?:[a-z-]+ \()?([0-9]{{1,3}})(?:$|[^0-9%])")
        .captures(&sentence.text)?;
    let period = Period { count: found[1].parse().ok()?, unit: Unit::Days };
    Some(contract.term(Value::Period(period), sentence, found.get_match().range()))
}

fn is_time_to_pay(slot: Slot) -> bool {
    let pays = wording!(r"\b(?:pay|pays|paid|payable|payments?|due|remit)\b");
    let within = wording!(r"\b(?:within|(?:no|not) (?:later|more) than)$");
    let due = wording!(
        r"\b(?:net|due(?: and payable)?(?: in)?|payable(?: in)?)$|\bpayment terms?(?:{IS}| (?:are|is|shall be|will be|of))$|(?:账期|付款期限?|月结)[为:|]?$"
    );
    let then_pays = wording!(r"^[^;]*, [^,;]*\b(?:shall|will|must) (?:pay|remit)\b");
    let other_duty = wording!(
        r"\b(?:notif[a-z]+|disputes?|(?:shall|will) (?:invoice|submit|provide|deliver|send|issue))\b[^,;]*$"
    );
    let chinese = wording!("^以?内,?[^。;,]*(?:支付|付清|付款|结清|汇入|付至)");
    let is_short = slot.period().and_then(|p| p.filled()).is_none_or(|p| p.unit != Unit::Years);
    slot.period().is_some()
        && is_short
        && (slot.follows(due) && !slot.is_bare_gap()
            || slot.precedes(chinese)
            || slot.follows(within)
                && (pays.is_match(slot.before) && !slot.follows(other_duty)
                    || slot.precedes(then_pays)))
}
