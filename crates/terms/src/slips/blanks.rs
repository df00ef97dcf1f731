//! Places that were left to be filled in. Lines to sign on, rules, tick boxes, redactions and
//! blanks with a value typed into them are not.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use proviso_documents::Document;
use proviso_text::{Gap, gaps, head, is_han, regex, tail};

use super::{Fault, Finding, after, before, empty};
use crate::read::words::wording;

/// Blanks this near each other, in bytes, are one: `the ___ day of ______, 20__`.
const ONE_BLANK: usize = 14;
/// How far the lines of a signature block stand from the word that shows it to be one.
const SIGNATURE_REACH: usize = 400;

/// A placeholder that comes this often is one slip.
const THROUGHOUT: usize = 5;

/// What a placeholder asks for.
const WANTED: &str = "names?|dates?|address|amount|number|day|month|year|sum|price|fee|rate|percent(?:age)?|period|term|title|country|state|city|county|jurisdiction|company|party|entity|customer|supplier|client|vendor|e-?mail|phone|description|details|purpose|location|currency|value|territory|place|figure|person|contact|port|site|bank|account|services?|products?|quantity|time";
const WANTED_CHINESE: &str = "名称|姓名|日期|金额|地址|数量|数额|数字|天数|比例|期限|账号|编号|号码|时间|地点|全称|联系人|电话|邮箱|银行|价格|单价|内容|[甲乙]方";

pub(super) fn find(document: &Document, text: &str) -> Vec<Finding> {
    let mut spans: Vec<_> = lines_to_write_on(text)
        .into_iter()
        .chain(placeholders(text))
        .chain(empty::in_sentences(text))
        .chain(empty::labels(text))
        .collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let between = text.get(kept.end..next.start).unwrap_or_default();
        let is_one = between.len() <= ONE_BLANK && !between.contains(['\n', '。', '；', ';', '.']);
        if is_one {
            kept.end = kept.end.max(next.end);
        }
        is_one
    });
    // Above the first clause, a party's details are no signature block.
    let first = document.clauses.iter().find(|clause| clause.number.is_some());
    let opening = first.map_or(0, |clause| clause.span.start.min(text.len() / 2));
    spans.retain(|span| span.end <= opening && is_label(text, span) || !is_for_signing(text, span));
    let mut named: HashMap<&str, usize> = HashMap::new();
    for words in spans.iter().map(|span| &text[span.clone()]) {
        *named.entry(words).or_default() += usize::from(regex!("[A-Za-z一-鿿]{3}").is_match(words));
    }
    let mut reported = HashSet::new();
    let finding = |span: Range<usize>| match &text[span.clone()] {
        words if named[words] < THROUGHOUT => Some((span, Fault::Blank { times: 1 })),
        words => reported.insert(words).then_some((span, Fault::Blank { times: named[words] })),
    };
    spans.into_iter().filter_map(finding).collect()
}

fn is_label(text: &str, span: &Range<usize>) -> bool {
    text[span.clone()].ends_with([':', '：', '|'])
}

/// Runs of underscores or dots that nothing was typed on.
fn lines_to_write_on(text: &str) -> Vec<Range<usize>> {
    let runs = regex!(r"[_＿]+(?: [_＿]+)*|\.{5,}|…{2,}\.*").find_iter(text);
    let runs: Vec<_> = runs.map(|run| run.range()).collect();
    let holds_value = |left: usize| {
        let between = runs.get(left).zip(runs.get(left + 1)).map(|(a, b)| &text[a.end..b.start]);
        between.is_some_and(is_typed_value)
    };
    let is_empty = |&(at, run): &(usize, &Range<usize>)| {
        let (line, rest) = (before(text, run.start), after(text, run.end));
        let touches_figure = rest.starts_with(|c: char| c.is_ascii_digit())
            || regex!("[0-9](?:st|nd|rd|th)?$").is_match(line)
                && !wording!(r"\b(?:19|20)[0-9]?$").is_match(line);
        let is_filled =
            touches_figure || holds_value(at) || at.checked_sub(1).is_some_and(holds_value);
        let is_blank = match &text[run.clone()] {
            "_" => false,
            dots if dots.starts_with(['.', '…']) => is_dotted_blank(dots, line, rest),
            _ => !is_rule(line, rest),
        };
        is_blank && !is_filled
    };
    runs.iter().enumerate().filter(is_empty).map(|(_, run)| run.clone()).collect()
}

/// Whether the words between two runs were typed onto one line, and are not the form's own.
fn is_typed_value(between: &str) -> bool {
    if between.contains(is_han) {
        regex!("^[一-鿿]{2,20}$").is_match(between)
            && !regex!("^(?:[年月日元个份市省区县路号室栋倍天次万]|平方|人民币)|[的给为由向在于和与及按至以到起执、]")
                .is_match(between)
    } else {
        regex!(r"^(?:/s/|[A-Z$])[^\n:]{0,50}[^\s:(,]$").is_match(between)
    }
}

/// A line across the page, or above a name or a footnote: no sentence leads into it or out of it.
fn is_rule(line: &str, rest: &str) -> bool {
    let line = line.trim_end();
    let led_into =
        regex!(r"(?:(?:^| )[a-z]+,?|[A-Z0-9]+,|[:：$£€¥￥(（\[【#]|[一-鿿）、，]|[Nn]o\.|[0-9])$")
            .is_match(line)
            && !regex!(r"(?:^| )[0-9]+$").is_match(line.trim_end_matches("20"));
    let leads_on = regex!(r#"^ ?(?:[a-z%,;)）\]，。一-鿿]|\((?:the |hereinafter|["“])|\.(?: |$))"#)
        .is_match(rest);
    !led_into && !leads_on
}

/// Dots also lead the eye to a page number or a price, and in Chinese six of them are an ellipsis.
fn is_dotted_blank(dots: &str, line: &str, rest: &str) -> bool {
    if rest.starts_with(is_han) || line.ends_with(is_han) {
        return dots.chars().count() > 2 && regex!("^[年月日元个%]").is_match(rest);
    }
    regex!(r#"^ ?(?:[a-z%]|, |\((?:the |hereinafter|["“]))"#).is_match(rest)
        || regex!(r"(?:[$£€]| (?:of|on|at|is|be|by|and|between|dated)) ?$").is_match(line)
}

/// `[insert date]`, `[●]`, `<NAME>`, `TBD`, `【待定】`, `XX元`.
fn placeholders(text: &str) -> impl Iterator<Item = Range<usize>> {
    let bracketed = regex!(
        r"\[[^\[\]\n]{0,120}\]|【[^【】\n]{0,40}】|\{\{[^{}\n]{1,40}\}\}|\{[^{}\n]{1,40}\}|<<[^<>\n]{1,40}>>|<[^<>\n]{1,40}>|«[^«»\n]{1,40}»|［[^［］\n]{0,40}］|〔[^〔〕\n]{0,40}〕"
    );
    // A public filing may black words out with `[XXXX]`.
    let is_filing =
        regex!("(?i-u)confidential treatment (?:has been |is )?request|requested confidential")
            .is_match(text);
    let bracketed = bracketed.find_iter(text).filter(move |found| {
        !(is_filing && found.as_str().starts_with("[XX"))
            && is_placeholder(found.as_str(), before(text, found.start()), after(text, found.end()))
    });
    let bare = wording!(
        r"\b(?:TB[DC]|T\.B\.[DC])\b|[$£€¥￥] ?(?:[Xx]+(?:[,.][Xx]+)*\b|[●•])|\b(?:20)?(?:XX+|xx+)(?:%| (?:days|months|years|percent))|\b20(?:XX|xx)\b|\b(?:DD|MM)[/.-](?:DD|MM)[/.-]YY(?:YY)?\b|●+(?:%| (?:days|months|years))|(?:[XxＸ×□]{{2,}}|[X×●]) ?(?:[年月日元%]|万元|个[月工]|有限公司|公司)|[（(](?:待定|待填写?|待补充|待确认)[）)]|[：为]待定|\((?i-u:insert|enter|specify) [^()\n]{{1,50}}\)|Click (?:or tap )?(?:here )?to enter (?:text|a date)|Choose an item|\?{{3,}}|\bX{{4,}}\b|[单点]击(?:或点击)?此处输入(?:文字|日期)"
    );
    let bare =
        bare.find_iter(text).filter(move |found| !(is_filing && found.as_str().starts_with("XX")));
    bracketed.chain(bare).map(|found| found.range())
}

fn is_placeholder(whole: &str, line: &str, rest: &str) -> bool {
    let inside = whole.trim_matches(|c| "[]【】{}<>«»［］〔〕 ".contains(c));
    let is_redacted = gaps(whole).any(|(_, gap)| gap == Gap::Redacted);
    if is_redacted
        || regex!("(?i-u)^(?:header|footer|stamp|signature|attachment|source)").is_match(inside)
    {
        return false;
    }
    if regex!("^[Xx]?$").is_match(inside) {
        // A tick box stands before its choice, and a blank inside a sentence.
        return regex!("(?:[a-z,] |(?:[$£€¥￥一-鿿]|USD|EUR|GBP|RMB) ?)$").is_match(line)
            && !regex!("^ ?(?:[A-Z]|[是否])").is_match(rest)
            || regex!("^ ?[%年月日元]").is_match(rest);
    }
    let instructs = wording!(
        r"^(?:[•●·○◆■_. ,/?…-]+%?$|[Xx×]{{2,}}|(?i-u:(?:please )?(?:insert|enter|fill|specify|describe|add|include)\b|tb[acd]\b|to be (?:added|agreed|completed|confirmed|determined|inserted|provided|advised|supplied)|to come|placeholder|dd[./-]mm|mm[./-]dd|note to draft|note:))|待[定填补确]|填[写入]|请输入|插入"
    );
    let names_a_value = wording!(
        r"^(?i-u:(?:[a-z'.]+[ _/]){{0,4}}(?:{WANTED})(?: (?:of|in|for|to) [a-z' ]+| [a-z0-9])?)$|^[一-鿿]{{0,8}}(?:{WANTED_CHINESE})$"
    );
    // `Section 7 [Term]` gives a heading, and so does `第七条【期限】`.
    let is_heading = regex!(
        r"(?:(?i-u:section|article|clause)s? [0-9IVX][^ ]*|[0-9]\.[0-9]+[a-z()]*|[条條]) ?$"
    )
    .is_match(line);
    whole.starts_with("{{")
        || instructs.is_match(inside)
        || names_a_value.is_match(&inside.replace('’', "'")) && !is_heading
}

/// A line of a signature block is meant to be empty in a draft.
fn is_for_signing(text: &str, span: &Range<usize>) -> bool {
    let (line, rest) = (before(text, span.start), after(text, span.end));
    let is_signature = wording!(
        r"(?:\b(?:By|BY|Per|Its|(?i-u:signature|signed(?: by [a-z ]+)?|witness|initials?))|(?:签[字名章]|盖章|公章)[）)]?) ?[:：]? ?$"
    );
    if is_signature.is_match(line) && !regex!("^ ?[a-z]").is_match(rest) {
        return true;
    }
    // Only the words since the last label count, as a conversion may run a block into one line.
    let in_sentence =
        regex!(r"(?:(?:^| )[a-z]+,? ?[$£€]?|[a-z] [a-z]+ [^:._]{0,12}|[，。；][^：]*)$")
            .is_match(line)
            || regex!("^ ?(?:[a-z]+ [a-z]|[^：]*[，。；])").is_match(rest);
    let is_signatory_detail = wording!(
        r"(?i-u:\b(?:name|title|dated?|address|position|capacity|occupation|e-?mail|phone|tel|fax|company|by|of|for|representing|no\.|print\)?)) ?: ?$|(?:方|人|代表|日期|时间|地点|地址|住所|电话|传真|方式|邮箱|职务|[）)])[:：] ?$"
    );
    let names_a_term = regex!(r"[:：] ?[$£€¥￥]?$").is_match(line)
        && !is_signatory_detail.is_match(line)
        || regex!(r"(?i-u)(?:effective|start|commencement|end|expir[a-z]+|delivery) date ?: ?$")
            .is_match(line);
    let near =
        [tail(&text[..span.start], SIGNATURE_REACH), head(&text[span.end..], SIGNATURE_REACH / 2)];
    let signing = wording!(
        r"\b(?:By|BY|Per|Its|Title|TITLE) ?[:_]|\b(?:Signature|SIGNATURE|Signed|SIGNED|Print(?:ed)? Name|WITNESS|Witness)\b|/s/|(?:签[字名章]|盖章|公章)[）)：:]|无正文"
    );
    !in_sentence && !names_a_term && near.iter().any(|near| signing.is_match(near))
}
