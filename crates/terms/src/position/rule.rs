//! Reads a position. It becomes a rule only if every word of it is accounted for, so that "the notice
//! period is 30 days at most" is never decided by the contract's term.

use proviso_text::{DateOrder, Regex, regex};

use super::limit::{Limit, NOT};
use super::{Rule, Test, Whose};
use crate::read::{CONTRACT, Figure, Sentence, wording};
use crate::{Kind, Place, Topic};

const US: &str = r"\b(?:we|us|our)\b|我方|我们|我司|本公司";
const BOTH: &str = r"\b(?:(?:either|each|both) part(?:y|ies)(?:'s?)?|mutual)\b|任何?一方|双方";
const LASTS: &str = r"\b(?:periods?|length|duration|lasts?|lasting|runs?|long)\b|期限|期间|期";
const BINDS: &str =
    r"\b(?:bound|subject|obligations?|dut(?:y|ies)|covenants?|restrictions?)\b|义务|承担|受";
const NOTICE: &str = r"\b(?:notice|written|prior|periods?|giving)\b|提前|通知|书面|期限?";

impl Rule {
    pub fn read(position: &str) -> Option<Rule> {
        let position = regex!(r"(?i)\bnet[ -]?([0-9]{1,3})(?: days)?\b")
            .replace_all(position, "payment $1 days");
        let sentence = Sentence::new(0, &position, 0, DateOrder::MonthFirst);
        let (name, naming, own) = subjects().into_iter().find(|(_, it, _)| sentence.has(it))?;
        let (subject, rest) = (Topic::named(name)?, naming.replace_all(&sentence.text, " "));
        let (test, rest) = match subject.term {
            Kind::GoverningLaw => {
                let places = Place::all_in(&position).0;
                let (allowed, rest) = without_not(&rest.replace("<place>", " "))?;
                (!places.is_empty()).then_some((Test::Law { places, allowed }, rest))?
            }
            _ if sentence.slots().any(|slot| !slot.is(Figure::Place)) => {
                let (limit, rest) = Limit::read(&position, &sentence, &rest)?;
                (Test::Within(limit), rest)
            }
            Kind::RenewsFor if !sentence.has(wording!("auto|evergreen|itself|自动")) => {
                return None;
            }
            Kind::LiabilityCap => {
                let is_capped =
                    wording!(r"\b(?:cap(?:ped|s)?|limit(?:ed|s|ation)?)\b|上限|限额|限制");
                let unlimited = wording!(r"\b(?:uncapped|unlimited)\b|无限");
                let is_unlimited = unlimited.is_match(&rest);
                let rest = unlimited.replace_all(&rest, "capped");
                let (wanted, rest) = without_not(&rest).filter(|_| is_capped.is_match(&rest))?;
                (Test::Present(wanted != is_unlimited), rest)
            }
            Kind::RenewsFor
            | Kind::TerminationForConvenience
            | Kind::NonCompete
            | Kind::NonSolicit
            | Kind::Probation => without_not(&rest).map(|(it, rest)| (Test::Present(it), rest))?,
            _ => return None,
        };
        let party = match (sentence.has(wording!("{BOTH}")), sentence.has(wording!("{US}"))) {
            (true, _) => Whose::Each,
            (_, true) => Whose::Ours,
            _ => Whose::Any,
        };
        is_filler(&own.replace_all(&rest, " ")).then_some(Rule { subject, test, party })
    }
}

/// Whether the words affirm, and the words without their "not". `None` if they have two.
fn without_not(words: &str) -> Option<(bool, String)> {
    let times = wording!("{NOT}").find_iter(words).count();
    (times < 2).then(|| (times == 0, wording!("{NOT}").replace_all(words, " ").into_owned()))
}

/// Each topic, the words that name it, and the words that may stand beside those. One whose name
/// holds another's comes before it.
#[rustfmt::skip]
fn subjects() -> [(&'static str, &'static Regex, &'static Regex); 15] {
    let duty = wording!("{BINDS}|{LASTS}");
    [
        ("non_compete", wording!(r"\b(?:non-? ?compet[a-z]*|covenants? not to compete|restrictions? on compet[a-z]+)\b|竞业(?:限制|禁止)|不竞争"), duty),
        ("non_solicit", wording!(r"\b(?:non?-? ?(?:solicit[a-z]*|poach[a-z]*)|restrictions? on solicit[a-z]+)\b|(?:禁止|不)(?:招揽|挖角)"), duty),
        ("probation", wording!(r"\bprobation(?:ary)?\b|试用期"), wording!("{LASTS}")),
        ("confidentiality", wording!(r"\b(?:confidentiality|secrecy)\b|保密"), duty),
        ("warranty", wording!(r"\bwarranty\b|质保|保修"), wording!("{LASTS}")),
        ("notice_to_stop_renewal", wording!(r"\b(?:to (?:stop|prevent|avoid|cancel) (?:a |the )?(?:auto[a-z]*[- ])?renewal|not to renew|(?:non-? ?)?renewal notice|non-? ?renewal)\b|不续[约签期租]的?通知"), wording!("{NOTICE}")),
        ("renews_for", wording!(r"\b(?:auto(?:matic(?:ally)?)?|(?:auto)?renew[a-z]*|evergreen|rolls? over)\b|自动|续[约签期租展]|顺延"), wording!(r"\b(?:by itself|at a time|terms?)\b|每次|{LASTS}")),
        ("termination_for_convenience", wording!(r"\b(?:(?:right to )?terminat(?:e|ed|ion) (?:(?:the|this) [a-z]+ )?(?:early )?(?:for convenience|without cause|for any reason))\b|(?:任意|随时|无理由)解除权?"), wording!("{NOTICE}|权")),
        ("liability_cap", wording!(r"\b(?:(?:total|aggregate) )?liability\b|赔偿责任|责任"), wording!(r"\b(?:cap(?:ped|s)?|limit(?:ed|s|ation)?)\b|上限|限额|限制|承担")),
        ("deposit", wording!(r"\b(?:security )?deposit\b|押金"), wording!(r"\bamount\b|金额")),
        ("rent", wording!(r"\brent\b|租金"), wording!(r"\bamount\b|金额")),
        ("payment_term", wording!(r"\b(?:pay(?:ments?|able)?|paid)\b|付款|账期"), wording!(r"\b(?:terms?|periods?|due|invoices?|receipt)\b|期限|收到|发票后?")),
        ("governing_law", wording!(r"\blaws?\b|准据法|法律|法"), wording!(r"\b(?:govern(?:s|ed|ing)?|appl(?:y|ies|icable)|subject|state)\b|适用|管辖|受|地区|大陆")),
        ("price", wording!(r"\b(?:total )?price\b|价款|总价|合同金额"), wording!(r"\bamount\b")),
        // "Three years at most" names no subject, and means the term.
        ("ends", wording!("^"), wording!(r"\b(?:initial|first|fixed|total|term|ends?|expires?)\b|有效|租赁|服务|劳动|初始|首期|租|{LASTS}")),
    ]
}

fn is_filler(words: &str) -> bool {
    let filler = wording!(
        r"{US}|{BOTH}|\b(?:{CONTRACT}s?|a|an|the|this|its?|any|each|all|there|is|are|be|has|have|get|do(?:es)?|must|shall|should|will|may|can|need|wants?|requires?d?|accept(?:able)?|only|either|or|and|of|for|to|by|in|on|with|from|under|contains?|includes?|clauses?|provisions?)\b|'s?|本?(?:合同|协议)|条款|约定|接受|必须|或者|设有|[的为是应当须得能可以有设只仅或和及与在]|[\s\p{{P}}]"
    );
    filler.replace_all(words, "").is_empty()
}
