//! The most that a party can be made to pay, in the contract's own words.

use proviso_text::{Entry, head};

use super::best;
use super::contract::Contract;
use super::sentence::Sentence;
use super::words::{IS, keywords, wording};
use crate::{Term, Value};

/// The quote holds the rest of a cap that is longer.
const LONGEST_VALUE: usize = 240;

pub(super) fn read(contract: &Contract) -> Option<Term> {
    let sentences = contract.about(keywords!(r"liab|damages|\bcap\b", "赔偿|责任"));
    best(sentences.filter_map(|sentence| {
        let cap = cap(sentence)?;
        let measured = wording!(r"<amount>|<gap>|\b(?:amounts?|fees?|paid|payable|payments?|price|charges|sums?|value|times|compensation|revenues?)\b|%|费|款|金额|总额|总价|租金|倍");
        if !measured.is_match(&sentence.text[cap.clone()]) {
            return None;
        }
        let first = sentence.slots().find(|slot| cap.contains(&slot.before.len()));
        let value = match first.and_then(|slot| slot.amount()) {
            Some(Entry::Gap(gap)) => Value::Gap(gap),
            _ => Value::Text(shortened(&contract.words(sentence, cap.clone()))),
        };
        let headed = wording!("liabilit|责任限|赔偿限").is_match(&sentence.headings);
        let overall = sentence.has(wording!(r"\b(?:aggregate|total|cumulative|maximum|entire)\b|累计|总|全部"));
        let rank = i32::from(headed) + i32::from(overall) - i32::from(sentence.in_schedule);
        Some((rank, contract.term(value, sentence, cap)))
    }))
}

/// The words that say what liability is limited to.
fn cap(sentence: &Sentence) -> Option<std::ops::Range<usize>> {
    let limits = wording!(
        r"\b(?:liability|liabilities|liable|damages)\b[^;]*?\b(?:(?:not|no (?:event|case|circumstances?))\b[^;]*?\bexceed|(?:is|be|are) (?:strictly |expressly )?(?:limited|capped) (?:\([^()]*\) )?(?:in (?:the )?aggregate )?(?:to|at)|not be (?:more|greater) than|for no more than)\b|\b(?:no (?:event|case|circumstances?)|neither)\b[^;]*?\b(?:liability|liable)\b[^;]*?\b(?:exceed|in excess of|(?:more|greater) than)\b|\bnot be liable\b[^;]*?\b(?:in excess of|more than|exceeding)\b|\b(?:maximum|total|aggregate) (?:[a-z]+ )?liability\b[^;]*?\b(?:shall|will) be\b|\b(?:liability cap|cap on liability|limitation of liability|cap amount){IS}|(?:赔偿|责任)[^。;]*?(?:不得?超过|不应超过|不高于|上限为|限额为|最高为|仅限于|应限于)"
    );
    let text = &sentence.text;
    if let Some(found) = wording!("(?:赔偿|责任)[^。;]*?以([^。;,]+)为上?限").captures(text)
    {
        return found.get(1).map(|cap| cap.range());
    }
    if sentence.has(wording!(r"\bwithout (?:any |further )*liability\b")) {
        return None;
    }
    if sentence.has(wording!(r"\b(?:insurance|insured|coverage)\b"))
        && !sentence.has(wording!(r"\bexceed\b"))
    {
        return None;
    }
    let start = limits.find(text)?.end();
    let filler = wording!(
        r"^(?:[ ,:]|\band (?:will|shall) not exceed\b|\blimited to\b|\bin (?:the )?aggregate\b|\ban amount (?:equal to|not to exceed)\b)*"
    );
    let start = start + filler.find(&text[start..]).map_or(0, |found| found.end());
    let stop = wording!(r"[;。]|,? (?:provided|except|regardless|whether|even if)\b|,[一-鿿]|\.$");
    // A list of heads of loss may come before the sum.
    let is_list = text[..start].trim_end().ends_with(':');
    let end =
        stop.find_at(text, start).filter(|_| !is_list).map_or(text.len(), |found| found.start());
    (start < end).then_some(start..end)
}

fn shortened(words: &str) -> String {
    if words.len() <= LONGEST_VALUE {
        return words.to_owned();
    }
    let kept = head(words, LONGEST_VALUE);
    format!("{}…", kept.rsplit_once(' ').map_or(kept, |(kept, _)| kept))
}
