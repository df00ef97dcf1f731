//! Where a clause states what alters a deal in a word: an amount, a date, a duty, a party.

use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{DateOrder, dates, head, regex, tail};
use regex::Regex;

use super::ChangeFlag;
use crate::negation::NEGATION;
use crate::tree::numbers_in;
use crate::{Document, without_comments};

const WORDS: &str = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion|half";
const FIGURE: &str = "[0-9０-９]+(?:[.,][0-9０-９]+)*";
const CHINESE: &str = "[零〇一二两三四五六七八九十百千万亿半壹贰叁肆伍陆柒捌玖拾佰仟]+";

static PATTERNS: LazyLock<[(Regex, ChangeFlag); 4]> = LazyLock::new(|| {
    let pattern = |source: String| Regex::new(&source).expect("a valid pattern");
    let spelled = format!(r"(?i-u:\b(?:{WORDS})(?:[ -](?:and )?(?:{WORDS}))*\b)");
    let count = format!(r"(?:{spelled}(?: \({FIGURE}\))?|\(?{FIGURE}\)?)");
    let months =
        "January|February|March|April|May|June|July|August|September|October|November|December";
    let date = format!(
        "(?:{months}),? [0-9]{{1,4}}|[0-9]{{1,2}} (?:{months})|[0-9]{{4}} ?年(?: ?[0-9]+ ?月)?|(?:[0-9]+|{CHINESE}) ?月 ?(?:[0-9]+|{CHINESE}) ?日"
    );
    let period = format!(
        r"{count}[ -](?i-u:(?:(?:business|calendar|working|consecutive) )*(?:hour|day|week|month|quarter|year)s?\b)|(?:{FIGURE}|{CHINESE}) ?个?(?:工作日|自然日|小时|星期|季度|[日天周月年])|(?i-u:\b(?:daily|weekly|monthly|quarterly|annually|perpetual)\b)"
    );
    let currency = r"(?:[$€£¥￥]|USD|EUR|GBP|RMB|CNY|人民币|美元|港币)";
    let amount = format!(
        r"(?:{currency} ?)?{count}(?: ?(?:[%％‰]|[万亿]?[美欧港]?元|[万亿倍]|percent|dollars|euros|pounds))?|[百千万]分之{CHINESE}|{CHINESE}(?:[美欧港]?[元圆]|倍|成)"
    );
    [
        (pattern(date), ChangeFlag::Date),
        (pattern(period), ChangeFlag::Period),
        (pattern(amount), ChangeFlag::Amount),
        (
            pattern(format!(
                r"{}|(?i-u:\b(?:non-?[a-z]+|without|unless|irrevocabl[ey]|unlimited)\b)",
                NEGATION.as_str()
            )),
            ChangeFlag::Negation,
        ),
    ]
});

/// Spans of `text`, in order and apart. Where two readings overlap, the earlier pattern wins: the
/// `30` of `30 June` is a date, and the `4` of `Section 4` is a reference.
pub(super) fn notable(
    text: &str,
    within: Range<usize>,
    parties: &[String],
) -> Vec<(Range<usize>, ChangeFlag)> {
    let clause = &text[within.clone()];
    let mut taken = vec![false; clause.len()];
    let references = numbers_in(clause).into_iter().map(|span| (span, ChangeFlag::Reference));
    let named = parties
        .iter()
        .flat_map(|name| clause.match_indices(name))
        .map(|(at, name)| at..at + name.len());
    let roles = regex!(
        r"[甲乙丙丁]方|[双雙各]方|任何?一方|Party [A-D]\b|(?i-u:\b(?:either|each|both|the other) part(?:y|ies)\b)"
    );
    let parties = named.chain(roles.find_iter(clause).map(|found| found.range()));
    let mut found = Vec::new();
    let whole_dates = dates(clause, DateOrder::MonthFirst).into_iter();
    let others = PATTERNS
        .iter()
        .flat_map(|(pattern, flag)| pattern.find_iter(clause).map(|found| (found.range(), *flag)));
    let all = references
        .chain(parties.map(|span| (span, ChangeFlag::Party)))
        .chain(whole_dates.map(|date| (date.span, ChangeFlag::Date)))
        .chain(others)
        .chain(obligations(clause).map(|span| (span, ChangeFlag::Obligation)));
    for (span, flag) in all {
        if !taken[span.clone()].contains(&true) {
            found.push((within.start + span.start..within.start + span.end, flag));
            taken[span].fill(true);
        }
    }
    found.sort_by_key(|(span, _)| span.start);
    found
}

/// Whether a change lies in a sentence that chooses a law, a court or arbitration.
pub(super) fn is_about_law(text: &str, change: &Range<usize>) -> bool {
    /// In bytes: how far a sentence is followed each way.
    const REACH: usize = 400;
    let (before, after) = (tail(&text[..change.start], REACH), head(&text[change.end..], REACH));
    let stop = regex!(r"[a-z)]\. |[。\n]");
    let start = stop.find_iter(before).last().map_or(0, |found| found.end());
    let end = stop.find(after).map_or(after.len(), |found| found.end());
    let sentence = &text[change.start - before.len() + start..change.end + end];
    let law = regex!(concat!(
        r"(?i)\b(?:governed|governing|construed)\b.*\blaws?\b|\blaws?\b.*\bgovern(?:s|ing)?\b|",
        r"\b(?:exclusive jurisdiction|jurisdiction of|courts (?:of|in)|arbitration)\b|",
        r"适用.*法律|法律.{0,4}(?:管辖|解释)|法院(?:管辖|起诉|提起)|仲裁",
    ));
    law.is_match(&without_comments(sentence))
}

/// What the document calls its parties, the longest first.
pub(super) fn parties(document: &Document) -> Vec<String> {
    let names = document.parties().into_iter().flat_map(|party| [Some(party.name), party.role]);
    let mut names: Vec<String> = names.flatten().collect();
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    names
}

fn obligations(text: &str) -> impl Iterator<Item = Range<usize>> {
    // Words that only contain 应 or 可 are matched first, and passed over.
    let words = regex!(
        r"[供相对對响響适適反效][应應]|[许許认認]可|可能|可抗力|可靠|[应應]用|((?-u:\b(?:shall|must|will|may|should|SHALL|MUST|WILL|MAY)\b)|[应應][当當该該]?|必?[须須]|可以?|有[权權])"
    );
    words.captures_iter(text).filter_map(|found| Some(found.get(1)?.range()))
}
