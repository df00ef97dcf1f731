//! What only an amendment says: which contract it changes, and changes told as changes.

use std::collections::BTreeMap;

use proviso_text::{Date, DateOrder, dates, head};
use serde::{Deserialize, Serialize};

use super::contract::Contract;
use super::first_term::{Counting, FirstTerm};
use super::sentence::{Figure, Sentence, Slot};
use super::start::Moment;
use super::words::{CONTRACT, keywords, wording};
use crate::{Kind, Source, Term, Value};

/// How far into an amendment the contract that it changes is named.
const OPENING: usize = 3000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Amends {
    /// In lower case, letters and digits only.
    pub opening: String,
    /// The dates there, among which may be that of the contract.
    #[serde(with = "crate::saved::dates")]
    pub dates: Vec<Date>,
    /// Whether it says when that contract was made.
    pub names_a_date: bool,
    pub swaps: Vec<Swap>,
    /// The number of each clause that it deletes or rewrites, with the words that do so.
    pub rewrites: Vec<(String, Source)>,
}

/// `In Section 9.2, "sixty (60) days" is replaced by "ninety (90) days"`, which names no term.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Swap {
    pub clause: Option<String>,
    pub old: Value,
    pub new: Term,
}

impl Amends {
    pub fn letters(text: &str) -> String {
        text.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
    }

    pub fn mentions(&self, name: &str) -> bool {
        self.opening.contains(&Amends::letters(name))
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        let swapped = self.swaps.iter().filter_map(|swap| swap.new.source.as_ref());
        swapped.chain(self.rewrites.iter().map(|(_, source)| source))
    }

    /// Adds the changes that the readers of whole clauses miss, or take the old value of.
    pub(super) fn with_changes(
        mut self,
        contract: &Contract,
        terms: &mut BTreeMap<Kind, Term>,
    ) -> Amends {
        let sentences = contract.about(keywords!(
            "replac|chang|increas|reduc|decreas|substitut|amended|extended|shorten|delet|struck|no longer",
            "变更|调整|改为|延长|缩短|删除|不再"
        ));
        for sentence in sentences {
            let Some(new) = sentence.slots().find(|slot| is_new_value(*slot)) else {
                let source = || contract.source(sentence.span.clone());
                self.rewrites.extend(clause_named(sentence).map(|number| (number, source())));
                continue;
            };
            let term = contract.term_in(new);
            let old = sentence.slots().take_while(|slot| slot.range() != new.range()).last();
            let old = old.map(|slot| contract.term_in(slot));
            if let Some(kind) = subject(new, &term.value) {
                terms.retain(|_, read| !is_from(read, sentence) || read.value.date().is_some());
                terms.insert(kind, term);
            } else if let Some(old) = old {
                terms.retain(|_, read| !is_from(read, sentence));
                let clause = clause_named(sentence);
                self.swaps.push(Swap { clause, old: old.value, new: term });
            }
        }
        self
    }
}

fn clause_named(sentence: &Sentence) -> Option<String> {
    let clause = wording!(
        r"\b(?:section|clause|article|paragraph) ([0-9]+(?:\.[0-9]+)*)|第([0-9]+(?:\.[0-9]+)+)|(第[^条]{{1,6}}条)"
    );
    let found = clause.captures(&sentence.text)?;
    Some(found.iter().skip(1).flatten().next()?.as_str().to_owned())
}

/// A restated agreement stands by itself, and so does a data processing addendum.
pub(crate) fn amends(contract: &Contract) -> Option<Amends> {
    let document = contract.document;
    let title = document.card.title.as_deref().unwrap_or_default().to_lowercase();
    let top = head(&document.text, 600).to_lowercase();
    let titled = wording!(
        r"\b(?:amendment|amending|variation|(?:extension|renewal|supplemental) agreement)\b|补充协议|补充合同|变更协议|续签协议|延期协议"
    );
    let calls_itself = wording!(
        r"\bthis (?:[a-z0-9]+ )?amendment\b|(?m:^(?:[a-z0-9]+ )?amendment (?:no|number|to|#|[0-9]))|(?m:补充协议.{{0,4}}$)"
    );
    let opening = head(&document.text, OPENING);
    let changes = wording!(r"\b(?:is|are) (?:hereby )?(?:amended|extended|replaced|deleted)\b");
    let is_amendment = titled.is_match(&title)
        || calls_itself.is_match(&top)
        || title.contains("addendum") && changes.is_match(opening);
    let dates = dates(opening, DateOrder::of(&document.text));
    let own = document.date().map(|date| date.span);
    let names_a_date = dates.iter().filter(|date| Some(&date.span) != own.as_ref()).any(|date| {
        wording!(r"(?i-u:agreement|contract|lease)[^.]* dated(?: as of)? $")
            .is_match(&opening[..date.span.start])
            || wording!("^ ?签[订署]").is_match(&opening[date.span.end..])
    });
    (is_amendment && !title.contains("restated")).then(|| Amends {
        opening: Amends::letters(opening),
        dates: dates.into_iter().filter_map(|written| written.date.filled()).collect(),
        names_a_date,
        swaps: Vec::new(),
        rewrites: Vec::new(),
    })
}

/// "The Term is extended to 30 June 2028", or "by two years".
pub(super) fn extension<'a>(contract: &'a Contract) -> Option<FirstTerm<'a>> {
    let extends = wording!(
        r"\b(?:term|{CONTRACT}|(?:expiration|expiry|end) date)\b[^;]*\b(?:is|be|are) (?:hereby )?(?:further )?(?:extended|renewed)\b|\b(?:agree to|hereby) (?:extend|renew)\b|(?:合同|协议|租赁|服务|合作|有效|租)期[^。;]*(?:延长|延期|顺延|续展|延至)"
    );
    let by_itself = wording!(r"\b(?:automatic|successive|unless|if\b|may\b|option)|自动|如|若");
    let sentences = contract.about(keywords!("extend|renew", "延|续展"));
    sentences.filter(|sentence| !sentence.has(by_itself)).find_map(|sentence| {
        let from = extends.find(&sentence.text)?.end();
        let slots = sentence.slots().filter(|slot| slot.before.len() >= from);
        let until = wording!(
            r"\b(?:to|until|through|(?:end|expir|terminat)[a-z]*)(?: on| and including)?$|[至到]$"
        );
        let date = slots.clone().find(|slot| slot.date().is_some() && slot.follows(until));
        let slot = date.or_else(|| slots.clone().find(|slot| slot.period().is_some()))?;
        // Extended *to* five years, the term is still counted from its start.
        let from = (!slot.follows(until)).then_some(Moment::EarlierEnd);
        let counting = Counting { from, ..Counting::default() };
        Some(FirstTerm { sentence, term: contract.term_in(slot), counting, length: None })
    })
}

fn is_new_value(slot: Slot) -> bool {
    !slot.is(Figure::Place) && slot.follows(wording!(
        r#"\b(?:(?:replac|substitut)[a-z]*\b.*\b(?:with|by)|(?:chang|increas|reduc|decreas|amend|extend|shorten)[a-z]*\b.*\bto(?: read| be)?):?(?: the (?:words?|phrase|figure))? ?"?$|(?:(?:变更|调整|改|延长|缩短)[为至到]):?"?(?:每[年月])?$"#
    ))
}

/// The term that the words before a new value name.
fn subject(new: Slot, value: &Value) -> Option<Kind> {
    let names: &[_] = match value {
        Value::Date(_) => {
            &[(Kind::Ends, wording!(r"\b(?:expir|end date|term\b)|期限|有效期|到期|租期"))]
        }
        Value::Period(_) => &[
            (Kind::TerminationForConvenience, wording!("convenience|without cause")),
            (Kind::NoticeToStopRenewal, wording!("renew.*notice|notice.*renew|续.*通知|通知.*续")),
            (Kind::PaymentTerm, wording!(r"\bpayment|\binvoice|付款|账期|支付")),
            (Kind::RenewsFor, wording!("renewal (?:term|period)|续期|续约")),
        ],
        Value::Text(_) => &[(Kind::InterestRate, wording!(r"\binterest rate\b|利率"))],
        _ => &[
            (Kind::Deposit, wording!("deposit|押金|保证金")),
            (Kind::LiabilityCap, wording!("liability|赔偿|责任")),
            (Kind::Price, wording!(r"\b(?:price|fees?|rent|salary)\b|价|租金|费|工资")),
        ],
    };
    names.iter().find(|(_, pattern)| pattern.is_match(new.before)).map(|(kind, _)| *kind)
}

fn is_from(term: &Term, sentence: &Sentence) -> bool {
    term.source.as_ref().is_some_and(|source| sentence.span.contains(&source.span.start))
}
