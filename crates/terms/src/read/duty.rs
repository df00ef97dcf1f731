//! Duties that last for a time of their own, which positions often limit.

use proviso_documents::Document;

use super::contract::Contract;
use super::sentence::{Sentence, Slot};
use super::words::{keywords, wording};
use crate::{Term, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Duty {
    Confidentiality,
    NonCompete,
    NonSolicit,
    Probation,
}

/// Each sentence that imposes the duty, with how long it lasts. [`Value::Allowed`] states no length.
pub(crate) fn duties(document: &Document, id: &str, duty: Duty) -> Vec<Term> {
    let contract = Contract::new(document, id);
    let sentences = contract.about(match duty {
        Duty::Confidentiality => keywords!("confiden|obligations|undertakings", "保密"),
        Duty::NonCompete => keywords!("compet", "竞"),
        Duty::NonSolicit => keywords!("solicit|entice|poach", "招揽|挖角|劝诱|诱使"),
        Duty::Probation => keywords!("probation", "试用期"),
    });
    let title = document.card.title.as_deref().unwrap_or_default();
    let is_nda =
        wording!(r"(?i-u:non-? ?disclosure|confidential(?:ity| disclosure))").is_match(title);
    let terms = sentences.filter(|it| imposes(it, duty, is_nda)).filter_map(|sentence| {
        let lengths = sentence.slots().filter(|slot| is_length(*slot));
        let longest = lengths.max_by_key(|slot| {
            slot.period().and_then(|it| it.filled()).and_then(|it| it.after(Default::default()))
        });
        // Trade secrets are commonly kept beyond the agreed time.
        let is_endless = sentence.has(wording!(
            r"\b(?:in perpetuity|perpetual(?:ly)?|indefinitely|forever)\b|永久|无限期|长期有效"
        )) && !sentence.has(wording!("trade secret|商业秘密"));
        match longest {
            _ if is_endless => Some(contract.term(Value::Perpetual, sentence, 0..0)),
            Some(slot) => contract.term_in(slot),
            None => Some(contract.term(Value::Allowed, sentence, 0..sentence.text.len())),
        }
    });
    terms.collect()
}

fn imposes(sentence: &Sentence, duty: Duty, is_nda: bool) -> bool {
    let restrains = || {
        sentence.has(wording!(r"\b(?:(?:shall|will|must|may|agrees?|undertakes?|covenants)\b[^;]{{0,40}}\bnot|neither|no party|refrain|prohibited|restricted from)\b|不得|不能|禁止|不应"))
            && !sentence.has(wording!(r"\b(?:nothing|not (?:be )?(?:construed|deemed|prevent|prohibit|restrict|preclude|limit|apply))\b|不限制|不影响|不适用"))
    };
    match duty {
        Duty::NonCompete => {
            let competes = wording!(
                r"\b(?:compete|(?:engage|carry on|participate|work|interested|involved|own|operate|provide|sell|market|distribute|develop|employed)\b[^;]*\b(?:compet(?:es|ing|itive|itors?)|in competition))\b|(?:从事|经营|任职|就职|受雇)[^。;]*竞争|竞争[^。;]*(?:任职|就职|工作|业务)"
            );
            let is_about_use = sentence.has(wording!(r"\b(?:use|access)\b[^;]{{0,60}}\b(?:information|to (?:develop|build|create|compete))\b|reverse.engineer"));
            restrains() && sentence.has(competes) && !is_about_use
                || sentence.has(wording!(
                    r"\bnon-? ?compet[a-z]* period\b|竞业(?:限制|禁止)的?(?:期|义务)"
                )) && sentence.slots().any(is_length)
        }
        Duty::NonSolicit => {
            restrains()
                && sentence.has(wording!(r"\b(?:solicit|entice|poach)\b|招揽|挖角|劝诱|诱使"))
        }
        Duty::Probation => sentence.slots().any(is_length),
        Duty::Confidentiality => {
            let is_about_secrets = sentence.has(wording!(r"\bconfiden(?:tial|ce)|保密"))
                || wording!("confiden|保密").is_match(&sentence.headings)
                // There it goes without saying what the duties are.
                || is_nda && sentence.has(wording!(r"\b(?:obligations|undertakings)\b"));
            let lasts = wording!(
                r"\b(?:surviv|continu|remain|expir|last|endur|keep|hold|maintain|protect|not (?:to )?(?:disclose|use))|保密(?:期|义务|责任)"
            );
            let is_another = sentence.has(wording!(
                r"solicit|\bcompet(?:e|ing|it)|\b(?:hire|employ|audit|records|retain)\b|竞业"
            ));
            is_about_secrets && sentence.has(lasts) && !is_another
        }
    }
}

/// As opposed to a time for notice, or one that looks back.
fn is_length(slot: Slot) -> bool {
    let leads = wording!(
        r"\b(?:for|until|during|of|is|be|expires?|terminates?)(?: (?:a|an|the|further|additional|least|at))*$|(?:期限?|期间)[为是:]?$|后的?$"
    );
    let counts_on =
        wording!(r"^(?:period )?(?:after|following|from|thereafter|probation)\b|^的?试用期");
    let is_other = slot.follows(wording!(r"\b(?:within|preceding|prior|last|past|previous)$|提前$"))
        || slot.precedes(wording!(r"^'?(?:s )?(?:period )?(?:immediately )?(?:prior|before|preceding|(?:written |advance )?notice)\b"));
    slot.period().is_some()
        && !slot.is_bare_gap()
        && !is_other
        && (slot.follows(leads) || slot.precedes(counts_on))
}
