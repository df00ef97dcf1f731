//! Where a clause states an amount, a date, a period or a negation.

use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{DateOrder, dates};
use regex::Regex;

use super::ChangeFlag;
use crate::negation::NEGATION;
use crate::tree::numbers_in;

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
/// `30` of `30 June` is a date, and the `4` of `Section 4` is nothing.
pub(super) fn notable(text: &str, within: Range<usize>) -> Vec<(Range<usize>, ChangeFlag)> {
    let clause = &text[within.clone()];
    let mut taken = vec![false; clause.len()];
    numbers_in(clause).into_iter().for_each(|span| taken[span].fill(true));
    let mut found = Vec::new();
    let whole_dates = dates(clause, DateOrder::MonthFirst).into_iter();
    let others = PATTERNS
        .iter()
        .flat_map(|(pattern, flag)| pattern.find_iter(clause).map(|found| (found.range(), *flag)));
    for (span, flag) in whole_dates.map(|date| (date.span, ChangeFlag::Date)).chain(others) {
        if !taken[span.clone()].contains(&true) {
            found.push((within.start + span.start..within.start + span.end, flag));
            taken[span].fill(true);
        }
    }
    found.sort_by_key(|(span, _)| span.start);
    found
}
