//! Reads what the user typed: which sentences ask, which state, and which take something back.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use proviso_text::{Regex, typed_sentences as sentences};

/// A Unicode `\b` does not match between a Chinese character and a Latin one.
fn pattern(source: &str) -> Regex {
    proviso_text::pattern(&source.replace(r"\b", r"(?-u:\b)"))
}

/// A question, or a request for work; either way not something to remember as a fact.
pub(super) fn is_question(sentence: &str) -> bool {
    static ASKS: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)[?？]\s*$|[吗呢][。]?$|^(?:please |and |now )?(?:what|which|who|how|why|is there|are there|",
            r"does|can you|could you|explain|summari[sz]e|list|show|tell me|translate|compare|find)\b|",
            r"^(?:请|帮我)*(?:问|解释|总结|列出|翻译|比较|说明)|什么|哪些|多少|怎么|如何",
        ))
    });
    ASKS.is_match(sentence) || RESTYLES.is_match(sentence)
}

/// Asks for the last answer in another form, which takes back nothing that the user said.
static RESTYLES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(?:make|keep) (?:it|that|this|the (?:answer|reply|summary)) (?:(?:a|bit|little|lot|much|even|more|less|into|sound) )*",
        r"(?:short|long|simpl|clear|brief|concise|plain|tight|eas[yi]|polite|friendl|(?:in)?formal|detailed|technical|wordy|readable|table|list|bullet|paragraph|an e-?mail)\w*|",
        r"\b(?:say|put|write|give|answer|reply|rewrite|rephrase)(?: me)?(?: it| that| this)? (?:in|as) (?:plain |simple |fewer )?(?:english|chinese|words|a table|a list|bullet)|",
        r"[改换][成为用]?得?(?:更|再)?(?:简[短洁单]|短一?[点些]|通俗|正式一|口语|大白话|表格|列表|要点|[中英]文[回再说]|一句话)",
    ))
});

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Revision {
    /// May adjust something on the same subject, or what was said just before.
    Related,
    /// Plainly takes something back, perhaps without naming it.
    Anything,
}

pub(super) fn revises(sentence: &str) -> Option<Revision> {
    static PLAIN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)changed? (?:of )?(?:my |our |their )?(?:minds?|plans?)|second thoughts?|scratch that|",
            r"\bcorrection\b|\bI meant\b|\bI was wrong|my mistake|never ?mind|take that back|",
            r"\b(?:forget|ignore|disregard) (?:that|what|my|the)|\bmake (?:it|that)\b|",
            r"改主意|改变主意|改变了?想法|改了主意|变卦|更正|纠正|说错|搞错|弄错|记错|算了",
        ))
    });
    static STATED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)\b(?:actually|instead|rather than|no longer|switch(?:ed)? to|after all)\b|^(?:no|sorry|wait)[,.!]|",
            r"改为|改成|改用|改到|换成|换用|不对|还是用|不再|其实",
        ))
    });
    static MILD: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?i)\b(?:now|not|changed?|moved|updated?|revised|new|raised|lowered)\b|现在|调整|推迟|提前|变更|不要|不是",
        )
    });
    if PLAIN.is_match(&RESTYLES.replace_all(sentence, " ")) {
        Some(Revision::Anything)
    } else if RESTYLES.is_match(sentence) {
        None
    } else if is_question(sentence) {
        STATED.is_match(sentence).then_some(Revision::Related)
    } else if STATED.is_match(sentence) {
        Some(Revision::Anything)
    } else {
        MILD.is_match(sentence).then_some(Revision::Related)
    }
}

/// How much a statement deserves a place in the summary, from 0 to 1.
pub(super) fn weight(sentence: &str) -> f32 {
    static DECIDES: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?i)\b(?:we|our|my|agreed?|decided?|must|never|always|use|prefer|deadline|client|note|important)\b|",
            r"我们|我方|我的|客户|决定|同意|确认|必须|不能|截止|底线|注意|用",
        ))
    });
    let marks = [
        !specifics(sentence).is_empty(),
        DECIDES.is_match(sentence),
        revises(sentence) == Some(Revision::Anything),
    ];
    0.25 + 0.25 * marks.into_iter().filter(|&mark| mark).count() as f32
}

/// The figures, dates and names in a text, in a form that compares across rewording.
pub(super) fn specifics(text: &str) -> BTreeSet<String> {
    static SPECIFIC: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"\d+(?:[.,]\d+)*|[零一二两三四五六七八九十百千万亿]+(?:[元天日月年%]|个月)|",
            r"[王李张刘陈杨黄赵吴周徐孙马朱胡郭何林罗高]\p{Han}{0,2}(?:先生|女士|经理|律师|总)|\b\p{Lu}\p{Latin}+",
        ))
    });
    let found = sentences(text).flat_map(|sentence| SPECIFIC.find_iter(sentence));
    // A capital at the start of a sentence does not make a name.
    let found = found.filter(|m| m.start() > 0 || !m.as_str().starts_with(char::is_uppercase));
    found.map(|m| m.as_str().replace(',', "").to_lowercase()).collect()
}

/// What "Remember that…" or "记住…" asks to have pinned.
pub fn remembered(typed: &str) -> Option<&str> {
    static ASKED: LazyLock<Regex> = LazyLock::new(|| {
        pattern(concat!(
            r"(?is)^\s*(?:(?:please,?\s+)?remember(?:\s+that\b|\s+this\s*:|\s*[:,：])|(?:请你?|麻烦|帮我)?记住(?<echo>[了没])?)",
            r"[\s:,：，]*(?<rest>.+)",
        ))
    });
    static OPENS_QUESTION: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^(?:what|which|who|how|why) (?:is|are|does|do|can)\b"));
    let asked = ASKED.captures(typed).filter(|asked| asked.name("echo").is_none())?;
    let rest = asked.name("rest")?.as_str();
    // A question that follows is asked, not pinned.
    let asks = |text: &&str| text.ends_with(['?', '？', '吗']) || OPENS_QUESTION.is_match(text);
    let stated = sentences(rest).take_while(|sentence| !asks(sentence)).last();
    let stated =
        stated.or_else(|| Some(sentences(rest).next()?.rsplit_once([';', '；', '，'])?.0))?;
    Some(&rest[..rest.find(stated)? + stated.len()])
}
