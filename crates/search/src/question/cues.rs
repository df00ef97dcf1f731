//! Turns of phrase that say how a question is meant.

use std::borrow::Cow;

use proviso_text::regex;

use super::keywords::Keywords;

/// What people call a document.
pub(super) const DOCUMENT: &str = "document|doc|file|contract|agreement|report|lease|nda|msa|sow|dpa|eula|amendment|addendum|letter|policy|deed|invoice|memo|statement|pdf|draft|version|licen[cs]e|order|act|code";
pub(super) const DOCUMENT_ZH: &str =
    "文件|文档|合同|协议|合约|报告|月报|季报|年报|周报|报表|租约|订单|发票|意向书|备忘录|章程|手册";

/// Carries on from the turn before, perhaps with a new subject: "and the deposit?", "押金呢".
pub(crate) fn leans_back(question: &str) -> bool {
    let joins = regex!(
        r"(?i)^\W*(?:(?:and|but|so|then|also|(?:what|how) about)(?-u:\b)|那|还有|另外|然后|所以)|^\w{1,8}呢\W*$"
    );
    joins.is_match(question) || points_back(question)
}

/// Cannot be understood without the turn before: "is that capped?", "它有上限吗".
pub(crate) fn points_back(question: &str) -> bool {
    let question = regex!(format!(
        r"(?i)(?:this|that|these|those|the same) (?:{DOCUMENT})s?|(?:is it|it is|it's) (?:possible|ok|okay|allowed|legal|true|necessary|permitted)|(?:does|did) it (?:say|mention|take)|[这那该此本][份个些]?(?:{DOCUMENT_ZH})"
    ))
    .replace_all(question, " ");
    let plainly = regex!(
        r"(?i)(?-u:\b)(?:he|she|his|her|him|else|the (?:same|above|former|latter))(?-u:\b)|(?-u:\b)(?:it|that|this|them|those|these|then|so|too|there|one)\W*$|^\W*(?:那么?)?(?:它|他|她|这|该|此)|上述|刚才|前面|上面|这[个种样笔项条些]|那[个种样笔项条些]"
    );
    // Later in a sentence these words point inside it: "a clause that limits", "assign its rights".
    let pronoun =
        regex!(r"(?i)(?-u:\b)(?:it|its|they|them|their|that|this|those|these|such|other)(?-u:\b)")
            .find(&question);
    let has_no_antecedent = |before: &str| {
        Keywords::of(before).is_empty()
            && !regex!(r"(?i)(?:clause|provision|section|thing|party)s? $").is_match(before)
    };
    plainly.is_match(&question)
        || pronoun.is_some_and(|found| has_no_antecedent(&question[..found.start()]))
}

pub(super) fn is_about_every_document(question: &str) -> bool {
    regex!(format!(
        r"(?i)(?-u:\b)(?:(?:all|each|every|both|any|either|which|across|these|those|two|three)(?: of)?(?: the| these| those| my| our)?(?: \w+)? (?:{DOCUMENT})s|(?:each|every|which|either) (?:{DOCUMENT}|one)|any (?:document|file|contract)|anywhere|(?:all|each|both|any|which) of them|compare|in (?:each|both|all)\W*$)(?-u:\b)|(?:所有|全部|各个?|每一?[份个]|哪一?[份个些]|这[些几两三][份个]?|[两三几][份个])的?\w{{0,4}}(?:{DOCUMENT_ZH})(?:[^的]|$)|[哪每各两三]一?份|对比|比较一下"
    ))
    .is_match(question)
}

#[derive(PartialEq)]
pub(super) enum Pointer {
    This,
    That,
    TheOther,
}

pub(super) fn pointer(question: &str) -> Option<Pointer> {
    let found = regex!(format!(
        r"(?i)(?-u:\b)(?:(this)|(that|the same|the earlier)|(the other)) (?:{DOCUMENT}|one)(?-u:\b)|(?:([这本该此][份个]?)|(那一?[份个]|同一份|(?:刚才|之前|前面|上面)[的那]|上述)|(另外?一[份个]))(?:{DOCUMENT_ZH})|(这份)|(那份)|(另外?一份)"
    ))
    .captures(question)?;
    let group = found.iter().skip(1).position(|group| group.is_some())?;
    [Pointer::This, Pointer::That, Pointer::TheOther].into_iter().nth(group % 3)
}

pub(crate) fn asks_for_meaning(question: &str) -> bool {
    regex!(r"(?i)defin|(?-u:\b)mean(?:s|t|ing)?(?-u:\b)|counts? as|constitutes?|定义|含义|是指|什么是|是什么意思|何为|何谓").is_match(question)
}

pub(crate) fn asks_for_parties(question: &str) -> bool {
    regex!(r"(?i)(?:who|what) (?:are|were) the (?:\w+ )?parties|parties (?:to|who signed)|who signed|between whom|(?:当事人|双方|[甲乙买卖]方)(?:分别|都)?是(?:谁|哪)|谁是(?:当事人|[甲乙买卖]方)").is_match(question)
}

/// The answer is where the contract writes out a party's name.
pub(crate) fn asks_about_a_party(question: &str) -> bool {
    regex!(r"(?i)who(?:['’]s| is| are| signed| signs)|address|incorporated|registered|based|located|contact|e-?mail|phone|地址|住所|注册|代表人|联系|是谁|签字").is_match(question)
}

/// Without the words that say what to do with a whole document, and name no subject in it.
pub(crate) fn subject_words(question: &str) -> Cow<'_, str> {
    regex!(r"(?i)translate|(?:in)?to (?:simplified )?(?:chinese|english)|review|(?:biggest )?risks(?-u:\b)|^把|翻译[成为]?|[中英]文\W*$|审[查阅核]|(?:主要|哪些)风险")
        .replace_all(question, " ")
}

pub(crate) fn asks_for_overview(question: &str) -> bool {
    regex!(r"(?i)summar|overview|outline|gist|review|translat|compare|differ|risk|(?:key|main|important) |about\W*$|总结|概[括述要]|摘要|主要内容|要点|[讲说写]了?些?的?是?什么|审[查阅核]|风险|翻译|对比|比较|区别").is_match(question)
}
