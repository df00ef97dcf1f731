//! Names of companies in a question, read whole, so that one word of a name picks no document.

use std::ops::Range;

use proviso_text::{is_han, regex};

use super::cues::DOCUMENT_ZH;
use super::keywords::Keywords;
use crate::words::terms;

const CONTRACT: &str = "contract|agreement|lease|nda|msa|sow|dpa|deal|licen[cs]e|document|file";
const LEGAL_FORM: &str =
    "inc|incorporated|corp|corporation|co|company|llc|llp|lp|ltd|limited|plc|gmbh|ag|sa|bv|pty|pte";
/// Words that end the names of many companies.
const TRADE: &str = "industries|holdings|group|partners|international|technologies|enterprises|\
    systems|solutions|labs|capital|ventures|associates|pharmaceuticals|bank";
const TRADE_ZH: &str = "科技|技术|实业|贸易|商贸|控股|集团|物流|电子|信息|网络|数据|软件|建设|建筑|工程|机械|\
    设备|制造|食品|医药|生物|能源|投资|置业|地产|传媒|文化|咨询|管理|服务|发展|国际|银行";
const LEGAL_FORM_ZH: &str = "(?:股份)?(?:有限)?(?:责任)?公司";

pub(super) struct Company {
    pub span: Range<usize>,
    /// What tells it from others: English stems, or the end of a Chinese name's own part.
    pub marks: Vec<String>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// "the Acme contract".
    NamesContract,
    /// 装修公司的合同, which may as well be any such company's: Chinese has no capitals.
    MayNameContract,
    /// "Can we assign to Acme?"
    Mentioned,
}

pub(super) fn find(question: &str) -> Vec<Company> {
    let mut found = english(question);
    found.extend(chinese(question));
    found
}

fn english(question: &str) -> Vec<Company> {
    let names = regex!(format!(
        r"(?-u:\b)(?:\p{{Lu}}[\p{{Latin}}0-9&-]*(?: (?:& )?\p{{Lu}}[\p{{Latin}}0-9&-]*)*|[a-z]+ (?:{TRADE}|inc|corp|llc|ltd|plc|gmbh))(?-u:\b)(?:,? (?i:{LEGAL_FORM})(?-u:\b)\.?)*"
    ));
    let found = names.find_iter(question).filter_map(|name| {
        let mut span = name.range();
        if let Some(kind) = regex!(format!("(?i) (?:{CONTRACT})s?$")).find(name.as_str()) {
            span.end = span.start + kind.start();
        }
        // The capital that opens a sentence makes no name, unless the rest cannot be one alone.
        let opens = regex!(r"(?:^|[.?!;:])\s*$").is_match(&question[..span.start]);
        let rest = question[span.clone()].split_once(' ').map(|(_, rest)| rest);
        let is_tail = |rest: &str| regex!(format!(r"(?i)^(?:{TRADE}|{LEGAL_FORM})(?-u:\b)")).is_match(rest);
        let is_owner = question[span.end..].starts_with(['\'', '’']);
        match rest {
            Some(rest) if opens && !is_tail(rest) => span.start = span.end - rest.len(),
            None if opens && !is_owner => return None,
            _ => {}
        }

        let (before, after) = (&question[..span.start], &question[span.end..]);
        let words: Vec<_> = question[span.clone()].split([' ', ',', '.']).collect();
        let marks: Vec<_> = words.iter().filter(|word| is_distinctive(word)).flat_map(|word| terms(word)).collect();
        let is_only_trade = words.iter().filter(|word| is_distinctive(word)).all(|word| is_tail(word));
        let precedes = regex!(format!(r"(?i)^(?:['’]s?)?(?: [a-z-]+)?? (?:{CONTRACT})s?(?-u:\b)"))
            .find(after)
            .is_some_and(|kind| !regex!("(?i) (?:the|this|that|an?|to|can|must|may) ").is_match(kind.as_str()));
        let is_definite = is_owner || regex!(r"(?i)(?-u:\b)(?:the|our|my|that)\s+$").is_match(before);
        let follows = regex!(format!(r"(?i)(?-u:\b)(?:the|our|my|that) (?:\w+ )?(?:{CONTRACT})s? (?:we (?:have|signed) )?with $")).is_match(before);
        let role = if precedes && is_definite || follows { Role::NamesContract } else { Role::Mentioned };
        (!is_only_trade).then_some(Company { span, marks, role })
    });
    found.collect()
}

pub(super) fn is_legal_form(word: &str) -> bool {
    regex!(format!("(?i)^(?:{LEGAL_FORM})$")).is_match(word)
}

/// Not a legal form, nor a word of the law such as "Supply" or "Master".
pub(super) fn is_distinctive(word: &str) -> bool {
    let common = regex!(format!(
        "(?i)^(?:{LEGAL_FORM}|{CONTRACT}|master|main|original|new|old|current|signed|draft|attached|english|chinese|word|pdf|services?|supply|sales?|framework|[^a-z].*)$"
    ));
    let keywords = Keywords::of(word);
    !common.is_match(word) && !keywords.is_empty() && !keywords.has_concept()
}

pub(super) fn chinese(question: &str) -> Vec<Company> {
    let endings = regex!(format!("(?:{TRADE_ZH})*{LEGAL_FORM_ZH}|(?:{TRADE_ZH})+"));
    let found = endings.find_iter(question).filter_map(|ending| {
        // Chinese has no spaces: a name reaches back to punctuation or a word that is never in one.
        let before = &question[..ending.start()];
        let is_bound = |c: char| {
            !is_han(c) || "与和跟同在对给把向被问是的了们我那这份个家该本看据照于".contains(c)
        };
        let own = &before[before.trim_end_matches(|c| !is_bound(c)).len()..];
        let (mark, _) = own.char_indices().nth_back(1)?;
        let mark = &own[mark..];
        if Keywords::of(mark).is_empty() || Keywords::of(mark).has_concept() {
            return None;
        }

        let precedes = regex!(format!(
            r"^(?:签订?的|的|的?那份)\p{{Han}}{{0,4}}?(?:{DOCUMENT_ZH})|^(?:{DOCUMENT_ZH})"
        ));
        let is_full = regex!("有限|股份|集团").is_match(ending.as_str());
        let role = match precedes.is_match(&question[ending.end()..]) {
            true if is_full => Role::NamesContract,
            true => Role::MayNameContract,
            false => Role::Mentioned,
        };
        let span = ending.start() - own.len()..ending.end();
        Some(Company { span, marks: vec![mark.to_owned()], role })
    });
    found.collect()
}
