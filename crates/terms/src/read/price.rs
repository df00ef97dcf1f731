//! The price, fee or rent, with the unit that it is charged by.

use proviso_text::Entry;

use super::best;
use super::contract::Contract;
use super::sentence::{Sentence, Slot};
use super::words::{IS, WILL, keywords, wording};
use crate::{Term, Value};

const CHARGE: &str = "(?:price|fees?|rent|rental|salary|compensation|consideration|charges?|retainer|contract (?:value|sum|amount)|purchase amount)";
const CHINESE_CHARGE: &str =
    "(?:价款|总价|价格|金额|总额|租金|费用?|报酬|工资|月薪|年薪|货款|单价)";
const EVERY: &str = "(?:monthly|annual|yearly|quarterly|weekly|daily|hourly|one-time)";

pub(super) fn read(contract: &Contract) -> Option<Term> {
    let sentences = contract.about(keywords!(
        r"[$]|usd|eur|gbp|rmb|cny|hkd|cad|aud|chf|sgd|dollars|pounds",
        "[£€¥￥元圆]"
    ));
    best(sentences.filter(|sentence| !is_exceptional(sentence)).filter_map(|sentence| {
        let slot = sentence.slots().find(|slot| is_charge(*slot))?;
        let value = match slot.amount()? {
            Entry::Filled(()) => Value::Text(with_unit(contract, slot)),
            Entry::Gap(gap) => Value::Gap(gap),
        };
        let headed = wording!(r"\b(?:{CHARGE}|payments?)\b|{CHINESE_CHARGE}").is_match(&sentence.headings);
        let whole = sentence.has(wording!(r"\b(?:total|purchase price|contract (?:price|value|sum)|base (?:rent|salary))\b|总|合计|共计"));
        let outright = slot.follows(wording!(r"\b(?:{WILL}|agrees to|must) pay\b|^(?:[^ ]+ ){{0,4}}{CHARGE}(?:{IS}| (?:is|are|{WILL} be)\b)|{CHINESE_CHARGE}"));
        let rank = 2 * i32::from(headed) + i32::from(whole) - i32::from(sentence.in_schedule);
        (headed || outright).then(|| (rank, contract.term(value, sentence, slot.range())))
    }))
}

fn is_exceptional(sentence: &Sentence) -> bool {
    sentence.has(wording!(
        r"\b(?:liab|insur|indemni|penalt|late (?:fee|charge|payment)|liquidated|terminat|cancel|par value|reimburs|exceed|in excess|example|per share|audit|attorney)|违约|赔偿|保险金额|保额|罚|注册资本|超过"
    ))
}

fn is_charge(slot: Slot) -> bool {
    let named = wording!(
        r"\b{CHARGE}\b(?:{IS}|[^;<]*\b(?:of|is|are|be|equal to|at|totall?ing)\b:?)[a-z .-]*\(?$|\b(?:{WILL}|agrees to|must) pay\b[^;<]*$|{CHINESE_CHARGE}[^。;,<]*$"
    );
    // The last is the `00/100 Dollars` of a sum in words.
    let other =
        wording!(r"(?:\b(?:deposit|minimum|if|at least|than)\b|押金|保证金|定金)[^;,]*$|/$");
    slot.amount().is_some() && !slot.is_bare_gap() && slot.follows(named) && !slot.follows(other)
}

/// `$1,000 per month`, `每月5000元`. A unit that stands apart follows in brackets: `$1,000 (monthly)`.
pub(super) fn with_unit(contract: &Contract, slot: Slot) -> String {
    let (sentence, amount) = (slot.sentence, slot.range());
    let per = wording!(
        r"^\)?,? ?((?:(?:per|a|each) |/ ?)(?:calendar |contract )?(?:annum|year|quarter|month|week|day|hour|unit|user|seat)(?: per (?:month|year))?\b|per [a-z]+|{EVERY}(?:ly)?\b|/[年月季日天])"
    );
    let leading = wording!("每[年月季日天]度?$").find(slot.before);
    let words =
        contract.words(sentence, leading.map_or(amount.start, |each| each.start())..amount.end);
    if let Some(unit) = per.captures(slot.after).and_then(|found| found.get(1)) {
        let unit = contract.words(sentence, amount.end + unit.start()..amount.end + unit.end());
        return format!("{words}{}{unit}", if unit.starts_with('/') { "" } else { " " });
    }
    let apart = wording!(
        r"\b({EVERY}) (?:[a-z]+ )?{CHARGE}\b[^;<]*$|(每?[年月])(?:租金|工资|薪|服务费)[^。;,<]*$"
    );
    match apart.captures(slot.before).and_then(|found| found.get(1).or(found.get(2))) {
        Some(unit) if leading.is_none() => format!("{words} ({})", unit.as_str()),
        _ => words,
    }
}
