//! Blanks that leave no mark: a label with nothing after it, an empty cell, a hole in a sentence.

use std::ops::Range;

use proviso_text::regex;

use super::after;
use crate::read::words::wording;

/// Labels that call for a party, a date or a sum.
const LABEL: &str = r"(?i-u:(?:[a-z']+ ){0,2}(?:party(?: [a-d12])?|name|address|dated?|company|landlord|tenant|employe[er]|buyer|seller|lender|borrower|customer|supplier|client|provider|recipient|discloser|price|rent|deposit|salary|amount|fee))";
const CHINESE_LABEL: &str = "[一-鿿/（）]{0,8}(?:[甲乙丙]方(?:（[一-鿿]+）)?|名称|地址|住所|代码|代表人|负责人|联系人|电话|账号|开户银?行|日期|金额)";

/// `this day of , 20`, `between and`, `应在 日内`.
pub(super) fn in_sentences(text: &str) -> impl Iterator<Item = Range<usize>> {
    let holes = wording!(
        r#"\b(?:this|the) (?<day>day of(?: ?,| [A-Z][a-z]+,? [12][0-9]{{3}}))|(?<sum>\$ (?:per\b|[,.] ))|\b(?<party>between,? (?:and\b|\((?:the )?["“]|, ))|\b(?<when>(?:dated|as of|made on) (?:,|\((?:the )?["“]|(?:by and )?between\b))|(?:[于自至在从为：]|[0-9]{{4}}) ?(?<date>年 ?月 ?日)|[在于前满达为过的按币计] (?<unit>(?:个工作日|日内|日前|天内|个月|万?元|[%％]))|[（(](?<brackets> ?[）)])(?:[年月日元%]|个[月工])"#
    );
    let hole = |parts: regex::Captures| Some(parts.iter().skip(1).flatten().next()?.range());
    holes.captures_iter(text).filter_map(hole)
}

/// `Address:` with another label or a clause straight below it, and `Start date |` in a table.
pub(super) fn labels(text: &str) -> impl Iterator<Item = Range<usize>> {
    let labels =
        wording!(r"(?m)^(?<label>{LABEL}|{CHINESE_LABEL})(?:(?<colon>[:：]) ?|[:：]?(?: \|)+ ?)$");
    labels.captures_iter(text).filter_map(|parts| {
        let (line, label) = (parts.get_match(), &parts["label"]);
        // The value may be on the next line, and a party's name may head its details.
        let next = after(text, (line.end() + 1).min(text.len()));
        let is_left_empty = regex!(
            r"^(?:[甲乙丙]方[^，。]{0,12}|[^，。：]{2,12})：$|^[甲乙丙]方[^，。：]{0,12}：|^[A-Z][A-Za-z0-9 ]{1,24}:$|^(?:1\. |and$|AND$)"
        );
        let is_empty = parts.name("colon").is_none() || is_left_empty.is_match(next);
        (is_empty && !label.contains("以下")).then(|| line.start()..line.start() + line.as_str().trim_end().len())
    })
}
