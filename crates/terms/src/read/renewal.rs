//! Whether a contract goes on after its first term, for how long at a time, and how often.

use std::ops::Range;

use proviso_text::{Period, Unit, numeral};
use serde::Serialize;

use super::best;
use super::contract::Contract;
use super::end::End;
use super::notice;
use super::sentence::{Sentence, Slot};
use super::words::{CONTRACT, IS, WILL, keywords, wording};
use crate::{Assumption, Source, Step, Term, Value};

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

pub(super) struct Found<'a> {
    pub sentence: &'a Sentence,
    pub renewal: Renewal,
    /// Where the length is written in the sentence.
    pub at: Range<usize>,
    length: Length,
    source: Source,
}

enum Length {
    Stated(Value),
    /// "for a like period".
    AsFirstTerm,
    Unstated,
}

const FURTHER: &str = "(?:additional|successive|consecutive|further|subsequent|succeeding|renewal|extension|another|rolling)";
const CHINESE_RENEWS: &str = "(?:续期|续约|续签|续租|续展|顺延|延续|延长|延期|展期)";

pub(super) fn read<'a>(contract: &'a Contract) -> Option<Found<'a>> {
    let sentences = contract.about(keywords!(
        "renew|exten[ds]|thereafter|successive|evergreen|to[ -]month|to[ -]year",
        "续|顺延|延长|展期"
    ));
    best(sentences.filter(|sentence| is_about_renewal(sentence)).filter_map(|sentence| {
        let (at, length) = length(sentence)?;
        let renewal = if is_automatic(sentence) {
            Renewal::Default { times: times(sentence) }
        } else {
            Renewal::Choice
        };
        let rank = 4 * i32::from(!matches!(length, Length::Unstated))
            + 2 * i32::from(renewal.is_automatic())
            + i32::from(wording!(r"\bterm\b|renew|duration|期").is_match(&sentence.headings))
            - 3 * i32::from(sentence.in_schedule);
        let source = contract.source(sentence.origin(at.clone()));
        Some((rank, Found { sentence, renewal, at, length, source }))
    }))
}

impl Found<'_> {
    pub fn period(&self, end: Option<&End>) -> Option<Term> {
        let value = match &self.length {
            Length::Stated(value) => value.clone(),
            Length::AsFirstTerm => end?.length()?,
            Length::Unstated => return None,
        };
        let mut term = Term::stated(value, self.source.clone());
        let repeats = wording!(
            r"\b(?:successive|consecutive|each|every|any|then.current|periods|terms|renewals|annual(?:ly)?|to.month|to.year)\b|类推|依此|以此|每|不限|不受限|逐年"
        );
        if self.renewal == (Renewal::Default { times: None }) && !self.sentence.has(repeats) {
            term.working.push(Step::Assumed(Assumption::RenewsAgain));
        }
        Some(term)
    }
}

fn is_about_renewal(sentence: &Sentence) -> bool {
    let renews = wording!(
        r"\b(?:{CONTRACT}|term|it|(?:initial|first|minimum) period)\b.*\b(?:renew|extend|extension|continue|remain|roll)|\b(?:renew|extend)[a-z]* (?:of )?(?:this|the) (?:[a-z]+ )*?(?:{CONTRACT}|term)\b|\b(?:auto.?)?renewal(?: terms?| periods?)?{IS}|\brenewal (?:term|period)|(?:合同|协议|期满|届满|到期|租期|期限).*{CHINESE_RENEWS}|续(?:期|约)期限"
    );
    let other = wording!(
        r"\b(?:force majeure|cure|warranty period|insurance|letter of credit|{WILL} not (?:be )?(?:automatically )?(?:be )?(?:renew|extend)[a-z]* (?:automatically|for|beyond)|(?:not|no) automatic(?:ally)? renew)|不可抗力|不自动|不再自动|工期|保修|质保|逾期"
    );
    // Parties can always agree to go on, so saying that they may gives neither a right.
    let by_agreement = wording!(
        r"\b(?:by|upon|with|subject to) (?:the )?(?:mutual|written)(?: [a-z]+)? agreement|\bmutually agree to|协商"
    );
    sentence.has(renews)
        && !sentence.has(other)
        && (is_automatic(sentence) || !sentence.has(by_agreement))
}

pub(super) fn is_automatic(sentence: &Sentence) -> bool {
    let by_itself = wording!(r"\bautomatic|\bauto.?renew|\bevergreen|自动|视为");
    let by_choice = wording!(
        r"\b(?:option|discretion|elects? to (?:renew|extend)|right to (?:[a-z]+ )?(?:renew|extend)|may (?:[^,;]* )?(?:renew|extend)|renewable|mutually agree|(?:upon|by|with|subject to) (?:the )?(?:mutual|written) (?:written )?(?:agreement|consent))|协商|可以?{CHINESE_RENEWS}|有权|优先"
    );
    let unless_stopped =
        wording!(r"\bunless\b.*\b(?:notice|notif|terminat|cancel)").find(&sentence.text);
    let choice = by_choice.find(&sentence.text);
    // In "renews unless a party elects otherwise", the choice is to stop.
    let only_to_stop = choice.zip(unless_stopped).is_some_and(|(choice, unless)| {
        unless.start() > 0 && unless.start() < choice.start() || choice.as_str() == "renewable"
    });
    sentence.has(by_itself) || choice.is_none() || only_to_stop
}

/// Whether the period in `slot` is that of a term after the first.
pub(super) fn is_further_term(slot: Slot) -> bool {
    let further = wording!(
        r#"\b{FURTHER}(?:,? (?:[a-z]+ \([0-9]+\)|[a-z]+ )?(?:terms?|periods?)(?: \([^()]*\))?,? (?:of|equal to|each of|lasting)(?: up to)?)?$|\b(?:renew|extend)(?:s|ed|able)?\b[^;<]*\b(?:for|by)(?: (?:a|an|one|up to|the|term|terms|period|periods|of|\([0-9]\)))*$|\b(?:renew|extend)(?:s|ed)?(?: automatically)? every$|\brenewal(?: terms?| periods?)?(?:{IS}(?:yes|automatic)?,?|"? (?:{WILL} be|is|means)(?: for)?(?: a period of)?)$|{CHINESE_RENEWS}(?:的?期限?|一次|,每次(?:{CHINESE_RENEWS})?的?(?:期限?)?|合同|协议)*[为:]?$"#
    );
    let named = wording!(r"^(?:renewal|extension)s?\b");
    slot.period().is_some()
        && (slot.follows(further) || slot.precedes(named))
        && !slot.precedes(wording!(r"^(?:'s?|s')? ?(?:prior |advance |written )*notice"))
        && !slot.follows(notice::period_of_notice())
}

fn length(sentence: &Sentence) -> Option<(Range<usize>, Length)> {
    if let Some(slot) = sentence.slots().find(|slot| is_further_term(*slot)) {
        return Some((slot.range(), Length::Stated(slot.period()?.into())));
    }
    let one = |unit| Length::Stated(Value::Period(Period { count: 1, unit }));
    let unnumbered = [
        (
            wording!(
                r"\bmonth.to.month\b|\brenew[a-z]* (?:automatically )?monthly|\b{FURTHER} monthly (?:terms|periods)|(?:逐|按)月(?:自动)?{CHINESE_RENEWS}"
            ),
            one(Unit::Months),
        ),
        (
            wording!(
                r"\byear.to.year\b|\b(?:annual|yearly) (?:renewal|extension)|\b(?:renew|extend)[a-z]* (?:automatically )?(?:annually|each year|every year|on an? (?:annual|yearly) basis)|\b{FURTHER} (?:(?:annual|yearly) (?:term|period)|(?:calendar |contract )?years?\b)|(?:逐|按)年(?:自动)?{CHINESE_RENEWS}"
            ),
            one(Unit::Years),
        ),
        (
            wording!(
                r"\b(?:(?:the same|equal|like|equivalent|identical) (?:duration|length|periods?|term\b)|(?:periods?|terms?) equal (?:in length )?to the (?:initial|original|expiring))|(?:相同|同等|同样)的?(?:合作|合同|租赁)?期限"
            ),
            Length::AsFirstTerm,
        ),
        (
            wording!(
                r"\bautomatically (?:be )?(?:renew|extend)|\b(?:renew|extend)[a-z]* automatically|自动{CHINESE_RENEWS}"
            ),
            Length::Unstated,
        ),
    ];
    unnumbered
        .into_iter()
        .find_map(|(pattern, length)| Some((pattern.find(&sentence.text)?.range(), length)))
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
