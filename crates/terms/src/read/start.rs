//! When a contract starts, and what the dates that it names stand for.

use proviso_text::{head, pattern};
use serde::{Deserialize, Serialize};

use super::contract::Contract;
use super::sentence::{Sentence, Slot};
use super::words::{ASIDES, CONTRACT, IS, START, WILL, keywords, wording};
use crate::rules::Rules;
use crate::{Source, Term};

/// A day that a term starts on, or is counted from.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) enum Moment {
    /// A date, or a gap for one.
    On(Term),
    /// The day that the contract is dated or signed, as these words say.
    Signing(Source),
    /// Something that the contract gives no date for, such as a first delivery.
    Event,
    /// In an amendment, the end that it puts off.
    EarlierEnd,
}

const BEGINS: &str = r"(?:commenc(?:e|es|ing)|begin(?:s|ning)?|start(?:s|ing)?|(?:be|is|becomes?|made) effective|takes? effect|(?:comes?|enters?) into (?:full )?(?:force|effect)(?: and effect)?|(?:runs?|valid|in (?:full )?(?:force|effect)(?: and effect)?|period|term|be|is)(?: for the period)? from)";
const ON: &str = r"(?:(?:on|upon|from|as|of|at|with|effect|effective|and|including|this|noon|midnight|[0-9:.]+ ?[ap]\.?m\.?) )*";
const SIGNING: &str = r"(?:the )?(?:(?:day and year|date(?: and year)?) (?:hereof|(?:first|last) |(?:set (?:forth|out) |written |stated )?(?:above|below)|of (?:this|the) (?:[a-z]+ )?(?:agreement|contract|lease))|(?:(?:latest |last |later )?(?:date|day) (?:of |on which |that |when )?)?(?:the |its |it is |this agreement is |both parties |the parties |last |full |mutual |final |has been |have |party |fully )*(?:execut|sign))";
const CHINESE_SIGNING: &str = "(?:签字|盖章|签章|签订|签署|签约)[^,。;]*?(?:之日|日起|后|时|生效)";
/// Names that a contract gives its first day, the likeliest first.
const NAMES: [&str; 4] = ["effective date", "commencement date", "start date", "生效日"];

/// `term` is the sentence that gives the end, if one does.
pub(super) fn read(contract: &Contract, term: Option<&Sentence>) -> Option<Moment> {
    let says_so = wording!(
        r"(?:\bthis (?:[a-z-]+ ){{0,4}}{CONTRACT}|\b(?:the|your|the [a-z]+'s) (?:{CONTRACT}|(?:initial )?term))(?: with (?:the )?[a-z]+)?\b{ASIDES}(?:,[^.;]*,)? (?:{WILL} |is |hereof {WILL} )?(?:deemed to )?{BEGINS}\b|本(?:合同|协议)[^,。;]*(?:生效|起)"
    );
    let others = contract.about(keywords!("commenc|begin|start|effect|force", "生效|起"));
    let others = others.filter(|sentence| sentence.has(says_so) && sentence.schedule.is_none());
    let in_term = term.and_then(|sentence| beginning(contract, sentence));
    let named = NAMES.into_iter().filter_map(|name| defined(contract, name));
    let mut moments = in_term
        .into_iter()
        .chain(named)
        .chain(others.filter_map(|sentence| beginning(contract, sentence)))
        .chain(in_preamble(contract))
        .peekable();
    let first = moments.peek().cloned();
    moments.find(|moment| !matches!(moment, Moment::Event)).or(first)
}

/// The day on which this sentence says that something begins.
pub(super) fn beginning(contract: &Contract, sentence: &Sentence) -> Option<Moment> {
    let english = wording!(
        r"\b{BEGINS},? {ON}|\b(?:term|period|period of insurance){IS}(?:from )?(<date>)|\b(?:from|period) (<date>)"
    );
    if let Some(found) = english.captures(&sentence.text) {
        let date = found.get(1).or(found.get(2));
        let at = date.map_or(found.get_match().end(), |date| date.start());
        // "shall be effective for two years" names no day.
        let names_none = wording!(r"^(?:for|until|through|during|in|to|only|unless)\b");
        return moment_at(contract, sentence, at)
            .filter(|_| !names_none.is_match(&sentence.text[at..]));
    }
    let from = wording!("^(?:起|开始|生效|正式生效|至|到|[-—~]+<date>)");
    if let Some(slot) = sentence.slots().find(|slot| slot.date().is_some() && slot.precedes(from)) {
        return Some(Moment::On(contract.term_in(slot)));
    }
    let found =
        wording!("[自从经于][^,。;]*?(?:之日|日起|起|后生效|时生效)").find(&sentence.text)?;
    moment_at(contract, sentence, found.start())
}

/// The day that the words at this offset of a sentence stand for. An "Effective Date" that is
/// nowhere defined gives none: it is whenever the contract starts.
pub(super) fn moment_at(contract: &Contract, sentence: &Sentence, at: usize) -> Option<Moment> {
    let moment = plain_moment(contract, sentence, at);
    let name =
        wording!(r#"^(?:the |this agreement's )?"?((?:[a-z]+ ){{1,3}}?date)\b|^[^,。;]*?生效"#);
    let (Moment::Event, Some(found)) = (&moment, name.captures(&sentence.text[at..])) else {
        return Some(moment);
    };
    let name = found.get(1).map_or("生效日", |name| name.as_str());
    defined(contract, name).or((!["effective date", "生效日"].contains(&name)).then_some(moment))
}

/// What the contract defines a day such as the "Effective Date" to be.
fn defined(contract: &Contract, name: &str) -> Option<Moment> {
    // The name is one of ours, or was matched as lower-case letters and spaces.
    let mention = pattern(name);
    let sentences = contract.about(keywords!("date", "生效日"));
    let sentences = sentences.filter(|sentence| !is_annexed(sentence));
    let mut moments = sentences.flat_map(|sentence| {
        let mentions = mention.find_iter(&sentence.text);
        mentions
            .filter_map(|found| definition(contract, sentence, found.range()))
            .collect::<Vec<_>>()
    });
    let first = moments.next()?;
    match first {
        Moment::On(_) => Some(first),
        _ => moments.find(|moment| matches!(moment, Moment::On(_))).or(Some(first)),
    }
}

/// In an annex of its own, and not in a schedule of the contract's particulars.
fn is_annexed(sentence: &Sentence) -> bool {
    Rules::of(sentence.language).is_annex(sentence)
}

fn definition(
    contract: &Contract,
    sentence: &Sentence,
    name: std::ops::Range<usize>,
) -> Option<Moment> {
    let (before, after) = (&sentence.text[..name.start], &sentence.text[name.end..]);
    let means = wording!(
        r#"^期?(?:{IS}|"?(?: (?:of|for) (?:this|the) (?:[a-z]+ )?{CONTRACT}| hereof)?,? (?:{WILL} )?(?:means?|be|is)\b:? |"?(?:为|是指|指|是)){ON}"#
    );
    let stands_alone = wording!(
        r#"(?:{START}|["|:.]|\b(?:the|agreement|contract|lease|term|subscription|services?|order)|合同|协议|的) ?$"#
    );
    if let Some(verb) = means.find(after).filter(|_| stands_alone.is_match(before)) {
        return Some(plain_moment(contract, sentence, name.end + verb.end()));
    }
    let christened = wording!(r#"\((?:[a-z,]+ )*"? ?$|(?:referred to as|called) (?:the )?"?$"#);
    let bracket = christened.find(before).filter(|_| head(after, 3).contains(['"', ')']))?;
    let lead = &before[..bracket.start()];
    let dates =
        sentence.slots().filter(|slot| slot.date().is_some() && slot.before.len() < lead.len());
    let nearest =
        dates.last().filter(|slot| !slot.is_bare_gap() || lead.len() - slot.range().end < 3);
    if let Some(term) = nearest.map(|slot| contract.term_in(slot)) {
        return Some(Moment::On(term));
    }
    let signing = wording!(r"\b(?:on|of|upon|from) {SIGNING}").find(lead);
    Some(signing.map_or(Moment::Event, |found| {
        Moment::Signing(contract.source(sentence.origin(found.range())))
    }))
}

/// As [`moment_at`], without looking up definitions, which may go round in a circle.
fn plain_moment(contract: &Contract, sentence: &Sentence, at: usize) -> Moment {
    let words = &sentence.text[at..];
    if wording!(r"^(?:the )?(?:later|earlier|latest|earliest) (?:of|to)\b|^[^;]*\bwhichever\b")
        .is_match(words)
    {
        return Moment::Event;
    }
    // `the 3rd day of March`, `the Effective Date of March 3, 2026`.
    let lead =
        wording!(r#"^(?:the )?(?:"?(?:[a-z]+ ){{1,2}}date"?(?:,| of| \(|, being|, which is) ?)?"#);
    let at_date = at + lead.find(words).map_or(0, |lead| lead.end());
    let is_date = |slot: &Slot| slot.date().is_some();
    // `the date of installation, that is, 3 March 2026`.
    let spelled_out = wording!(r"(?:\bi\.e\.|\bthat is|\bnamely|\bbeing|\bwhich is|即),?$");
    let later =
        || sentence.slots().find(|slot| slot.before.len() > at && slot.follows(spelled_out));
    let slot = sentence.slot_at(at_date).or_else(later).filter(is_date);
    if let Some(term) = slot.map(|slot| contract.term_in(slot)) {
        return Moment::On(term);
    }
    match wording!("^{SIGNING}|^[^,。;]*?{CHINESE_SIGNING}").find(words) {
        Some(found) => Moment::Signing(contract.source(sentence.origin(at..at + found.end()))),
        None => Moment::Event,
    }
}

/// `This Agreement, effective as of March 3, 2026, is between…`
fn in_preamble(contract: &Contract) -> Option<Moment> {
    let sentences = contract.about(keywords!("effect", "生效"));
    let mut preambles =
        sentences.filter(|s| s.has(wording!(r"\b(?:between|among|entered into|is made)\b")));
    let effective = wording!(r"\b(?:effective|with effect),?(?: (?:as|of|on|from|this|the))*$");
    let slot =
        preambles.next()?.slots().find(|slot| slot.date().is_some() && slot.follows(effective))?;
    Some(Moment::On(contract.term_in(slot)))
}

impl Moment {
    pub fn date(&self) -> Option<proviso_text::Date> {
        if let Moment::On(term) = self { term.value.date() } else { None }
    }
}
