//! Reads a position. It becomes a rule only if every word of it is accounted for, so that "the term
//! for returning documents is 30 days at most" is never decided by the contract's term.

use proviso_text::{DateOrder, Regex, regex};

use super::Subject;
use super::limit::{Limit, NOT};
use crate::Kind;
use crate::read::{CONTRACT, Duty, Place, Sentence, wording};

#[derive(Debug, Clone, PartialEq)]
pub struct Rule {
    pub(super) subject: Subject,
    pub(super) test: Test,
    /// It speaks of "us", or of both parties.
    pub(super) is_ours: bool,
    pub(super) is_mutual: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Test {
    Within(Limit),
    Law { places: Vec<Place>, allowed: bool },
    Present(bool),
}

const US: &str = r"\b(?:we|us|our)\b|我方|我们|我司|本公司";
const BOTH: &str = r"\b(?:(?:either|each|both) part(?:y|ies)(?:'s?)?|mutual)\b|任何?一方|双方";

impl Rule {
    pub fn read(position: &str) -> Option<Rule> {
        let position = regex!(r"(?i)\bnet[ -]?([0-9]{1,3})(?: days)?\b")
            .replace_all(position, "payment $1 days");
        let sentence = Sentence::new(0, &position, 0, DateOrder::MonthFirst);
        let text = &sentence.text;
        let named = subjects().into_iter().find(|(_, words)| words.is_match(text));
        let (subject, rest) = match named {
            Some((subject, words)) => (subject, words.replace_all(text, " ").into_owned()),
            None => (Subject::Term(Kind::Ends), text.clone()),
        };
        let without_not = |rest: &str| {
            let times = wording!("{NOT}").find_iter(rest).count();
            (times < 2).then(|| (times == 0, wording!("{NOT}").replace_all(rest, " ").into_owned()))
        };
        let (test, rest) = match subject {
            Subject::Term(Kind::GoverningLaw) => {
                let (places, rest) = Place::all_in(&rest);
                let (allowed, rest) = without_not(&rest).filter(|_| !places.is_empty())?;
                (Test::Law { places, allowed }, rest)
            }
            _ if sentence.slots().next().is_some() => {
                let (limit, rest) = Limit::read(&position, &sentence, &rest)?;
                (Test::Within(limit), rest)
            }
            Subject::Term(Kind::RenewsFor) if !sentence.has(wording!("auto|evergreen|自动")) => {
                return None;
            }
            Subject::Term(Kind::LiabilityCap) => {
                let is_capped =
                    wording!(r"\b(?:cap(?:ped|s)?|limit(?:ed|s|ation)?)\b|上限|限额|限制");
                let unlimited = wording!(r"\b(?:uncapped|unlimited)\b|无限");
                let is_unlimited = unlimited.is_match(&rest);
                let rest = unlimited.replace_all(&rest, "capped");
                let (wanted, rest) = without_not(&rest).filter(|_| is_capped.is_match(&rest))?;
                (Test::Present(wanted != is_unlimited), is_capped.replace_all(&rest, " ").into())
            }
            Subject::Term(Kind::RenewsFor | Kind::TerminationForConvenience)
            | Subject::Duty(Duty::NonCompete | Duty::NonSolicit | Duty::Probation) => {
                without_not(&rest).map(|(wanted, rest)| (Test::Present(wanted), rest))?
            }
            _ => return None,
        };
        let (is_ours, is_mutual) =
            (sentence.has(wording!("{US}")), sentence.has(wording!("{BOTH}")));
        is_filler(&rest).then_some(Rule { subject, test, is_ours, is_mutual })
    }
}

/// The words for each subject. One that holds another's words comes before it.
fn subjects() -> [(Subject, &'static Regex); 11] {
    use Subject::{Duty as D, Term as T};
    [
        (
            D(Duty::NonCompete),
            wording!(
                r"\b(?:non-? ?compet[a-z]*|covenants? not to compete|restrictions? on compet[a-z]+)\b|竞业(?:限制|禁止)|不竞争"
            ),
        ),
        (
            D(Duty::NonSolicit),
            wording!(
                r"\b(?:non?-? ?(?:solicit[a-z]*|poach[a-z]*)|restrictions? on solicit[a-z]+)\b|(?:禁止|不)(?:招揽|挖角)"
            ),
        ),
        (D(Duty::Probation), wording!(r"\bprobation(?:ary)?\b|试用期")),
        (
            D(Duty::Confidentiality),
            wording!(
                r"\b(?:confidentiality|secrecy|surviv(?:es?|al)|after (?:termination|expiry|disclosure))\b|保密|(?:终止|到期|披露)后"
            ),
        ),
        (
            T(Kind::NoticeToStopRenewal),
            wording!(
                r"\b(?:notice (?:period )?)?(?:to (?:stop|prevent|avoid|cancel) (?:a |the )?(?:auto[a-z]*[- ])?renewal|not to renew)\b|\b(?:non-? ?)?renewal notice\b|\bnon-? ?renewal\b|不续[约签期租]的?通知"
            ),
        ),
        (
            T(Kind::RenewsFor),
            wording!(
                r"\b(?:auto(?:matic(?:ally)?)?|(?:auto)?renew[a-z]*|evergreen|rolls? over|at a time)\b|自动|续[约签期租展]|顺延|每次"
            ),
        ),
        (
            T(Kind::TerminationForConvenience),
            wording!(
                r"\b(?:(?:right to )?terminat(?:e|ed|ion) (?:(?:the|this) [a-z]+ )?(?:early )?(?:for convenience|without cause|for any reason))\b|(?:任意|随时|无理由)解除权?"
            ),
        ),
        (
            T(Kind::LiabilityCap),
            wording!(r"\b(?:(?:total|aggregate) )?liability\b|赔偿责任|责任|赔偿"),
        ),
        (
            T(Kind::PaymentTerm),
            wording!(
                r"\b(?:pay(?:ments?|able)?|paid|due|invoices?|receipt)\b|付款|支付|账期|收到|发票后?"
            ),
        ),
        (
            T(Kind::GoverningLaw),
            wording!(
                r"\b(?:laws?|govern(?:s|ed|ing)?|appl(?:y|ies|icable))\b|准据法|法律|适用|管辖|法"
            ),
        ),
        (T(Kind::Price), wording!(r"\b(?:total )?price\b|价款|总价|合同金额")),
    ]
}

fn is_filler(words: &str) -> bool {
    let filler = wording!(
        r"{US}|{BOTH}|\b(?:{CONTRACT}s?|a|an|the|this|its?|any|each|all|there|is|are|be|has|have|get|do(?:es)?|must|shall|should|will|may|can|need|wants?|requires?d?|accept(?:able)?|only|either|or|and|of|for|to|by|in|on|with|from|under|bound|subject|contains?|includes?|states?|initial|first|fixed|total|terms?|periods?|length|duration|lasts?|lasting|runs?|ends?|expires?|long|obligations?|dut(?:y|ies)|clauses?|provisions?|covenants?|restrictions?|notice|written|prior|cap|capped)\b|'s?|本?(?:合同|协议)|有效|租赁|服务|劳动|初始|首期|期限|期间|义务|条款|约定|接受|提前|通知|书面|必须|或者|设有|承担|地区|大陆|[租期的为是应当须得能可以有设只仅或和及与在受权]|[\s\p{{P}}]"
    );
    filler.replace_all(words, "").is_empty()
}
