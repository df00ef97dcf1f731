//! The law that governs the contract.

use std::ops::Range;

use proviso_text::regex;

use super::best;
use super::contract::Contract;
use super::places::place_at;
use super::sentence::Sentence;
use super::words::{CONTRACT, IS, keywords, wording};
use crate::{Term, Value};

const KIND_OF_PLACE: &str = r"(?:the )?(?:(?:state|commonwealth|province|republic|kingdom|territory|canton|federal republic) of (?:the )?)?";

/// An amendment's choice of law for itself leaves that of the contract alone.
pub(super) fn read(contract: &Contract, in_amendment: bool) -> Option<Term> {
    let sentences = contract.about(keywords!(r"\blaws?\b", "法律|适用法|准据法"));
    let own = wording!(r"\bthis (?:[a-z]+ )?(?:amendment|addendum)\b|本补充协议");
    let sentences = sentences.filter(|sentence| !(in_amendment && sentence.has(own)));
    best(sentences.filter_map(|sentence| {
        let (range, value) = english(contract, sentence).or_else(|| chinese(contract, sentence))?;
        let rank = i32::from(sentence.has(wording!(r"\bgovern(?:s|ed|ing)?\b|适用|管辖")))
            + i32::from(sentence.has(wording!(r"\b{CONTRACT}\b|合同|协议")))
            + i32::from(wording!(r"\blaw\b|法律").is_match(&sentence.headings))
            - 2 * i32::from(sentence.in_schedule);
        Some((rank, contract.term(value, sentence, range)))
    }))
}

fn english(contract: &Contract, sentence: &Sentence) -> Option<(Range<usize>, Value)> {
    let text = &sentence.text;
    let label = wording!(
        r"\b(?:governing|applicable|choice of) law(?:{IS}| is | shall be )(?:(?:the )?laws? of )?{KIND_OF_PLACE}"
    );
    if let Some(found) =
        label.find(text).and_then(|label| named_at(contract, sentence, label.end(), false))
    {
        return Some(found);
    }
    let governs = wording!(
        r"\b(?:govern(?:s|ed)?|governing law|construed|interpreted|interpretation|controlled by)\b|\b{CONTRACT}\b.*\b(?:subject to|enforced|determined|made under)\b.*\blaws? of the (?:state|commonwealth)|\blaws?\b[^,;]*\b(?:shall|will) (?:apply|control)\b|\blaws? (?:of [a-z ]+ )?(?:exclusively )?appl(?:y|ies)\b"
    );
    if !sentence.has(governs) {
        return None;
    }
    let formed = wording!(
        r"\b(?:organi[sz]ed|incorporated|existing|formed|registered|established|standing)\b[a-z ]{{0,30}}$"
    );
    let mut laws = wording!(r"\blaws?\b").find_iter(text);
    laws.find_map(|law| {
        let before = &text[..law.start()];
        let of = wording!(r"^(?: \([^()]*\)|,[^,]*,| and [a-z ]+?)?(?: (?:then )?in (?:force|effect)| applicable)? (?:of|in) {KIND_OF_PLACE}");
        let after = of.find(&text[law.end()..]).and_then(|of| named_at(contract, sentence, law.end() + of.end(), true));
        // `New York law`, `English law`.
        let adjective = || {
            let place = before.trim_end().trim_end_matches(" state").trim_end_matches(" substantive").trim_end_matches(" internal");
            let starts = place.rmatch_indices(' ').map(|(at, _)| at + 1).chain([0]).take(4);
            let names = starts.filter_map(|at| Some((at, place_at(&place[at..])?)));
            let (at, (name, _)) = names.filter(|(at, (_, length))| at + length == place.len()).last()?;
            Some((at..law.end(), Value::Text(name.to_owned())))
        };
        after.or_else(adjective).filter(|_| !formed.is_match(before))
    })
}

/// A known place, a gap or, with `or_any`, whatever name is written in capitals at this offset.
fn named_at(
    contract: &Contract,
    sentence: &Sentence,
    at: usize,
    or_any: bool,
) -> Option<(Range<usize>, Value)> {
    if let Some(slot) = sentence.slot_at(at).filter(|slot| slot.is_bare_gap()) {
        return Some((slot.range(), slot.value()?));
    }
    if let Some((name, length)) = place_at(&sentence.text[at..]) {
        return Some((at..at + length, Value::Text(name.to_owned())));
    }
    let words = contract.words(sentence, at..sentence.text.len());
    let name = regex!("^[A-Z][a-zà-ÿ]+(?: [A-Z][a-zà-ÿ]+)*").find(&words)?.as_str();
    let is_place = !regex!(
        "^(?:State|Territory|Country|Governing|Jurisdiction|Part|Compan|Customer|Licens)|'s"
    )
    .is_match(&words[..name.len()]);
    (or_any && is_place && !words[name.len()..].starts_with(['\'', '’']))
        .then(|| (at..at, Value::Text(name.to_owned())))
}

fn chinese(contract: &Contract, sentence: &Sentence) -> Option<(Range<usize>, Value)> {
    let governs = wording!(
        r"(?:适用|受|准据法[为是:]|适用法律[为是:|])(?:于)?(?:中华人民共和国|中国)?(香港|澳门|台湾)|(?:适用|受|准据法[为是:]|适用法律[为是:|])于?([一-鿿]{{2,12}}?)(?:\([^()]*\))?的?(?:现行|有效|相关|有关|大陆地区|大陆|内地)*的?法律|(?:依据|依照|按照|根据)([一-鿿]{{2,12}}?)的?法律(?:进行)?(?:解释|订立|解决|处理)"
    );
    let found = governs.captures(&sentence.text)?;
    let place = found.iter().skip(1).flatten().next()?;
    let is_place = wording!(
        "(?:中华人民共和国|中国|[英美德法韩泰]国|香港|澳门|台湾|新加坡|日本|瑞士|瑞典|荷兰|英格兰|威尔士|澳大利亚|加拿大|州|群岛)$"
    );
    let name = contract.words(sentence, place.range());
    is_place.is_match(place.as_str()).then(|| (place.range(), Value::Text(name)))
}
