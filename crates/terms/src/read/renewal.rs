//! Whether a contract goes on after its first term, for how long at a time, and how often.

use proviso_text::numeral;
use serde::Serialize;

use super::contract::Contract;
use super::first_term::FirstTerm;
use super::reading::{Readings, agreed};
use super::sentence::Sentence;
use super::words::wording;
use crate::rules::Given;
use crate::{Assumption, Kind, Step, Term};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(tag = "by", rename_all = "snake_case")]
pub enum Renewal {
    /// Unless a party gives notice. `times` is the most renewals, if there is a limit.
    Default { times: Option<u32> },
    /// Only if a party, or both, choose to.
    Choice,
}

impl Renewal {
    pub fn is_automatic(self) -> bool {
        self != Renewal::Choice
    }
}

const FURTHER: &str = "(?:additional|successive|consecutive|further|subsequent|succeeding|renewal|extension|another|rolling)";

pub(super) fn read(
    contract: &Contract,
    readings: &Readings,
    first: Option<&FirstTerm>,
) -> Option<(Renewal, Term)> {
    let reading = agreed(readings.all(Kind::RenewsFor))?;
    let (sentence, mut term) = (reading.found.sentence, reading.term.clone());
    if reading.found.given == Given::AsFirstTerm {
        term.value = first?.length.clone()?;
    }
    if reading.found.is_optional {
        return Some((Renewal::Choice, term));
    }
    if has_last_end(contract, sentence) {
        return None;
    }
    let times = times(sentence);
    let repeats = wording!(
        r"\b(?:successive|consecutive|each|every|any|then.current|periods|terms|renewals|annual(?:ly)?|to.month|to.year)\b|类推|依此|以此|每|不限|不受限|逐年"
    );
    if times.is_none() && !sentence.has(repeats) {
        term.working.push(Step::Assumed(Assumption::RenewsAgain));
    }
    Some((Renewal::Default { times }, term))
}

/// Whether the clause goes on to set a day or a total beyond which nothing renews.
fn has_last_end(contract: &Contract, renews: &Sentence) -> bool {
    let document = contract.document;
    let Some(clause) = document.clause_at(renews.span.start) else { return false };
    let limit = wording!(
        r"\bin (?:any|no) (?:event|case)\b|\bbeyond\b|\b(?:total|aggregate|maximum) (?:term|duration)\b|最[迟晚长]|累计"
    );
    let ends = wording!(r"\b(?:ends?|expires?|extends?|continues?|exceed)\b|届满|终止|超过");
    let rest = contract.sentences_in(renews.span.end..document.clauses[clause].span.end);
    rest.take(3).any(|it| it.has(limit) && it.has(ends) && it.slots().next().is_some())
}

/// Whether a sentence that a model pointed to renews the contract by itself.
pub(super) fn says_automatic(sentence: &Sentence) -> bool {
    sentence.has(wording!(r"\bautomatic|\bauto.?renew|\bevergreen|自动"))
        && !sentence.has(wording!(r"\b(?:not|no) (?:be )?automatic|不再?自动"))
}

/// "for up to two additional terms", "once", 续期以两次为限.
fn times(sentence: &Sentence) -> Option<u32> {
    let counted = wording!(
        r"\b(?:for|to|of|than) (?:a )?([a-z]+|[0-9]+)(?: \([0-9]+\))? (?:{FURTHER} )*(?:{FURTHER}\b|<period> (?:renewal )?(?:term|period)|renewals\b)|\b(once|twice) only\b|\brenew[a-z]* (?:automatically )?(once|twice)\b|([一二两三四五1-9])次"
    );
    counted.captures_iter(&sentence.text).find_map(|found| {
        match found.iter().skip(1).flatten().next()?.as_str() {
            "once" | "single" => Some(1),
            "twice" | "两" => Some(2),
            count => numeral::word(count).or(numeral::arabic_or_chinese(count)),
        }
        .filter(|_| {
            !sentence
                .has(wording!(r"\bthereafter,? (?:for|from|at the end)|每(?:年|<period>)|类推"))
        })
    })
}
