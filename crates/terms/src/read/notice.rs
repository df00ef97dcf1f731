//! How long before the end a party must speak up to stop a renewal.

use proviso_text::{Entry, Period, Regex};

use super::contract::Contract;
use super::renewal::Found;
use super::sentence::{Sentence, Slot};
use super::words::{IS, keywords, wording};
use crate::Term;

/// How many sentences after the renewal may still belong to it.
const REACH: usize = 2;

pub(super) fn read(contract: &Contract, renewal: Option<&Found>) -> Option<Term> {
    // Notice to take up an option starts a renewal, and stops none.
    if renewal.is_some_and(|found| !found.renewal.is_automatic()) {
        return None;
    }
    let beside_renewal = renewal.and_then(|found| {
        let own = found.sentence.slots().filter(|slot| slot.range() != found.at);
        let index = found.sentence.index;
        let near = (index + 1..=index + REACH).chain(index.checked_sub(1));
        let near = near.filter_map(|index| contract.sentence(index));
        shortest(own)
            .or_else(|| near.filter(|s| is_about_the_end(s)).find_map(|s| shortest(s.slots())))
    });
    let anywhere = || {
        let declines = wording!(
            r"\bnon.?renewal|\bnot (?:to |be |wish to |intend to )?(?:renew|extend)|\b(?:prevent|stop) (?:the |automatic )*renewal|\b(?:renewal notice|notice to stop renewal)(?: period)?{IS}|不再?(?:续约|续签|续租|续期)"
        );
        let sentences = contract.about(keywords!("renew|extend|expir|end of", "续|期满|届满"));
        sentences
            .filter(|s| !s.has(wording!(r"\b(?:insurance|polic(?:y|ies)|coverage)\b|保险")))
            .filter(|s| s.has(declines) || renewal.is_some() && ends_with_term(s))
            .find_map(|sentence| shortest(sentence.slots()))
    };
    let slot = beside_renewal.or_else(anywhere)?;
    // Of "between 90 and 120 days", only the second is written as a period.
    let window = wording!(r"\bbetween [a-z -]*\(?([0-9]+)\)? and $").captures(slot.before);
    let period = match (slot.period()?, window.and_then(|found| found[1].parse().ok())) {
        (Entry::Filled(period), Some(count)) => {
            Entry::Filled(Period { count: period.count.min(count), ..period })
        }
        (period, _) => period,
    };
    Some(contract.term(period.into(), slot.sentence, slot.range()))
}

fn is_about_the_end(sentence: &Sentence) -> bool {
    sentence.has(wording!(r"\b(?:renew|expir|end of|anniversary)|续|期满|届满|到期"))
        && sentence.has(wording!(r"\b(?:noti|terminat|cancel)|通知|提出|异议"))
        && !sentence.has(wording!(r"\b(?:breach|default|price|fees|rates|exercise)\b|违约"))
}

fn ends_with_term(sentence: &Sentence) -> bool {
    is_about_the_end(sentence)
        && sentence.has(wording!(
            r"\bterminate\b.*\b(?:end|expiration|expiry) of (?:the|any) (?:initial|then.current|current|renewal) (?:term|period)"
        ))
}

/// The words that lead up to a period of notice.
pub(super) fn period_of_notice() -> &'static Regex {
    wording!(
        r"\b(?:notice|notification)(?: period| in writing)?(?: of| is| shall be|{IS})(?: at least| not less than| no less than)?$|提前(?:至少|不少于)?$|(?:期满|届满|到期|终止|结束)(?:之?日)?之?前的?(?:至少)?$"
    )
}

pub(super) fn is_notice(slot: Slot) -> bool {
    let ahead = wording!(
        r"^(?:'s?|s')? ?(?:or more |\([^()]*\) )?(?:(?:of )?(?:prior|advance|advanced|written|previous|express),? )*(?:noti|prior\b|before\b|in advance|preceding|ahead)|^(?:and|but|nor) (?:not? )?(?:more|less|later|earlier) than <period>|^(?:以?前)?(?:以?书面)?(?:形式)?通知"
    );
    let soon_after = wording!(r"\b(?:notice|notifies|notify)\b.*\bwithin$");
    let of_the_end = wording!(r"^of (?:the )?(?:end|expir|renewal|anniversary)");
    slot.period().is_some()
        && (slot.precedes(ahead)
            || slot.follows(period_of_notice())
            || slot.follows(soon_after) && slot.precedes(of_the_end))
}

/// Of "no more than 120 and no less than 90 days", the one that sets the last day.
fn shortest<'a>(slots: impl Iterator<Item = Slot<'a>> + Clone) -> Option<Slot<'a>> {
    let opens_window = wording!(r"\b(?:more|earlier|sooner) than$");
    let mut notices = slots.filter(|slot| is_notice(*slot));
    notices.clone().find(|slot| !slot.follows(opens_window)).or(notices.next())
}
