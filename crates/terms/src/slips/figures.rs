//! A number that is written twice, in words and in figures, with two values.

use std::ops::Range;

use proviso_text::{figures, narrow, nth, regex};

use super::{Fault, Finding, after, before};
use crate::read::words::wording;

const WORD: &str = "(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|fou?r|fif|six|seven|eigh|nine)ty|hundred|thousand|million|billion)";
const PART: &str = "(?:half|halves|thirds?|quarters?|fourths?|tenths?|hundredths?)";
const NTH: &str = "(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|[a-z]{3,5}teen|[a-z]{3,5}tie)th)";
const UNIT: &str = r"(?:percent|per ?cent(?:um)?\.?|(?:(?:u\.? ?s\.?|united states|canadian|australian|hong kong|singapore|new zealand|british|swiss) )?(?:dollars?|pounds?(?: sterling)?|euros?|francs|yuan|yen|rupees)(?: (?:u\.?s\.?d?|only))?|cents?|(?:business |calendar |working )?(?:day|week|month|year|hour)s?)";
const SIGN: &str = r"(?:(?:[A-Z]{1,3}|U\.S\.) ?)?[$£€¥￥]|USD|EUR|GBP|RMB|CNY|CHF|HKD|CAD|AUD";
const DIGITS: &str =
    r"(?:[0-9]+[ -])?[0-9]+/[0-9]+|[0-9]+(?:(?:[,.'’]|, )[0-9]+| [0-9]{3})*|\.[0-9]+";
const HAN: &str = "零〇一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟貳參叄陸萬億";

pub(super) fn find(text: &str) -> Vec<Finding> {
    let pairs = english(text).chain(chinese(text));
    let disagree = pairs.filter_map(|Pair { span, words, figure }| {
        let agree =
            |a: &f64| figure.iter().any(|b| (a - b).abs() < 0.005_f64.min(a * 0.02) || a == b);
        let fault =
            Fault::FiguresDisagree { in_words: *words.first()?, in_figures: *figure.first()? };
        (!words.iter().any(agree)).then_some((span, fault))
    });
    disagree.collect()
}

/// Each side has all the values that it could be meant to have, the likeliest first.
struct Pair {
    span: Range<usize>,
    words: Vec<f64>,
    figure: Vec<f64>,
}

/// `sixty (60) days`, `Five Thousand Dollars ($5,000)`, `$5,000 (five thousand dollars)`.
fn english(text: &str) -> impl Iterator<Item = Pair> {
    fn words() -> String {
        format!(
            r"(?i-u:(?<words>(?:{WORD}(?:,? |- ?| and | point ))*(?:{WORD}(?:(?: and a|-| ) ?{PART}(?: million)?)?|(?<nth>{NTH}))(?: dollars)?(?: and (?:(?:[0-9]+|no|xx)/100(?:ths)?|(?:no|{WORD}(?:[ -]{WORD})?) cents))?)\b(?:[ -](?<unit>{UNIT}))?(?: only)?)['’]?"
        )
    }
    fn figure() -> String {
        format!(
            r"(?:(?:{SIGN}) ?)?(?<digits>{DIGITS})(?i-u:(?<scale> ?(?:million|billion|thousand|mm?|k)\b)?(?<th> ?(?:st|nd|rd|th))? ?(?<measure>%|{UNIT}|usd|eur|gbp|rmb)?)"
        )
    }
    let words_first = wording!(r"\b{} ?[(\[] ?{} ?[)\]]", words(), figure());
    let figure_first = wording!(r"{} ?\( ?(?i-u:say:? |in words:? )?{} ?\)", figure(), words());
    let found = words_first.captures_iter(text).chain(figure_first.captures_iter(text));
    found.filter_map(|parts| {
        let part = |name| parts.name(name).map(|it| it.as_str().trim().to_lowercase());
        let (whole, written) = (parts.get_match(), parts.name("words")?);
        let (line, unit) = (before(text, whole.start()), part("unit").unwrap_or_default());
        // "One year (12 months)", "one half of one percent", "Section 4 (Three Years)", "first (1)".
        let is_other_measure = part("measure").is_some_and(|measure| {
            let is_time = |unit: &str| regex!("day|week|month|year|hour").is_match(unit);
            !unit.is_empty()
                && (is_time(&unit) || is_time(&measure))
                && unit.trim_end_matches('s') != measure.trim_end_matches('s')
        });
        let is_part_of_more = wording!(
            r"(?i-u:(?:{PART}|/[0-9]+) of (?:an? )?|\b(?:section|clause|article|schedule|exhibit|phase|year|tier|level) |[0-9][:-])$"
        );
        if is_other_measure
            || regex!("(?i-u)^ (?:thousand|million|billion)").is_match(after(text, whole.end())) && parts["digits"].len() > 3
            || is_part_of_more.is_match(line)
            || part("nth").is_some() != part("th").is_some() && !written.as_str().contains(['-', ' '])
            || part("nth").is_none() && part("th").is_some()
        {
            return None;
        }
        let (skipped, value) = last_number(written.as_str())?;
        let mut words = vec![value];
        if unit.starts_with("cent") {
            words.insert(0, value / 100.0);
        } else if wording!("(?i-u){PART}").is_match(written.as_str()) {
            words.extend([value * 100.0, (value * 1000.0).round() / 10.0, (value * 100.0).round()]);
        }
        let times = match part("scale").as_deref() {
            Some("k" | "thousand") => 1e3,
            Some("billion") => 1e9,
            Some(_) => 1e6,
            None => 1.0,
        };
        let start = whole.start() + if written.start() == whole.start() { skipped } else { 0 };
        let figure = readings(&parts["digits"]).into_iter().map(|value| value * times).collect();
        Some(Pair { span: start..whole.end(), words, figure })
    })
}

/// The longest run at the end that is one number, with where it starts: "two thirty (30) day terms".
fn last_number(words: &str) -> Option<(usize, f64)> {
    let starts = std::iter::once(0).chain(words.match_indices(' ').map(|(at, _)| at + 1));
    starts.take(24).find_map(|at| Some((at, in_words(&words[at..].to_lowercase())?)))
}

fn in_words(words: &str) -> Option<f64> {
    let words = words.trim_end_matches(" dollars");
    if let Some(parts) =
        regex!("^(.+) and (?:([0-9]+|no|xx)/100(?:ths)?|(.+) cents)$").captures(words)
    {
        let cents = match parts.get(3) {
            Some(cents) => in_words(cents.as_str())?,
            None => parts[2].parse().unwrap_or(0.0),
        };
        return Some(in_words(&parts[1])? + cents / 100.0);
    }
    if let Some(millions) = words.strip_suffix(" million").filter(|it| it.ends_with("half")) {
        return Some(in_words(millions)? * 1e6);
    }
    if let Some(parts) =
        wording!("^(?:(.+) and )?(a|{WORD}(?:-{WORD})?)[ -]+({PART})$").captures(words)
        && !regex!("ty[ -]+(?:third|fourth)$").is_match(words)
    {
        let names =
            [("ha", 2.0), ("thi", 3.0), ("q", 4.0), ("f", 4.0), ("te", 10.0), ("hu", 100.0)];
        let (_, parts_in_one) = names.into_iter().find(|(name, _)| parts[3].starts_with(name))?;
        let whole = parts.get(1).map_or(Some(0.0), |whole| in_words(whole.as_str()))?;
        let count = if &parts[2] == "a" { 1.0 } else { in_words(&parts[2])? };
        return Some(whole + count / parts_in_one);
    }
    if let Some((whole, decimals)) = words.split_once(" point ") {
        let (decimals, times) =
            decimals.strip_suffix(" million").map_or((decimals, 1.0), |it| (it, 1e6));
        let digits: Option<String> =
            decimals.split(' ').map(|it| Some(in_words(it)?.to_string())).collect();
        return Some(format!("{}.{}", in_words(whole)?, digits?).parse::<f64>().ok()? * times);
    }
    if ["zero", "no"].contains(&words) {
        return Some(0.0);
    }
    let plain = regex!(r"(thousand|million|billion)(?:,? and |, |- ?)").replace_all(words, "$1 ");
    let plain =
        regex!("- ?(thousand|million)").replace_all(&plain, " $1").replace("fourty", "forty");
    nth(&plain).map(f64::from).or_else(|| whole_number(&plain))
}

/// The value of `text`, if all of it is one number.
fn whole_number(text: &str) -> Option<f64> {
    figures(text).pop().filter(|figure| figure.span.len() == text.len())?.value.parse().ok()
}

/// `1,500.00` as English writes it, and then as the Continent does.
fn readings(digits: &str) -> Vec<f64> {
    if let Some(parts) = regex!("^(?:([0-9]+)[ -])?([0-9]+)/([0-9]+)$").captures(digits) {
        let part = |at| parts.get(at).and_then(|it| it.as_str().parse().ok()).unwrap_or(0.0);
        return Vec::from_iter((part(3) > 0.0).then(|| part(1) + part(2) / part(3)));
    }
    let digits: String = digits.chars().map(narrow).filter(|c| !" '’".contains(*c)).collect();
    let forms = [digits.replace(',', ""), digits.replace('.', "").replace(',', ".")];
    let is_continental = regex!(r"^[0-9]{1,3}(?:\.[0-9]{3})*(?:,[0-9]{1,2})?$").is_match(&digits);
    forms.iter().take(1 + usize::from(is_continental)).filter_map(|it| it.parse().ok()).collect()
}

/// `伍万元整（¥50,000）`, `50000元（大写：伍万元）`, `三十（30）日`, `百分之五（5%）`.
fn chinese(text: &str) -> impl Iterator<Item = Pair> {
    let numbers = wording!(
        r"(?<han>(?:(?<per>[百千万])分之)?(?<whole>[{HAN}]+)(?:点(?<decimals>[{HAN}]+))?(?:_*[美欧港]?[元圆圓](?:零?(?<jiao>[{HAN}])角)?(?:零?(?<fen>[{HAN}])分)?[整正]?(?:人民币)?)?)|(?<digits>[0-9０-９]+(?:[,，][0-9０-９]{{3}})*(?:[.．][0-9０-９]+)?)[ _]*(?<scale>[万亿萬%％‰‱])?(?:[美欧港]?[元圆][整正]?(?:人民币)?)?"
    );
    let text = if text.contains(proviso_text::is_han) { text } else { "" };
    let mut numbers = numbers.captures_iter(text).peekable();
    std::iter::from_fn(move || {
        loop {
            let first = numbers.next()?;
            let start = first.get_match().start();
            let Some(second) = numbers.next_if(|second| {
                second.name("han").is_some() != first.name("han").is_some()
                    && restates(text, first.get_match().range(), second.get_match().range())
            }) else {
                continue;
            };
            let end = second.get_match().end();
            let end = end + regex!("^ ?[）)]").find(after(text, end)).map_or(0, |it| it.end());
            let (han, arabic) =
                if first.name("han").is_some() { (first, second) } else { (second, first) };
            let part = |name| han.name(name).map(|it| it.as_str());
            let small = |name| part(name).and_then(in_han).unwrap_or(0.0);
            let Some(whole) = part("whole").and_then(in_han) else { continue };
            let decimals = part("decimals").unwrap_or_default().chars().zip(1..);
            let decimals = decimals
                .map(|(c, place)| in_han(&c.to_string()).unwrap_or(0.0) / 10_f64.powi(place));
            let value = whole + decimals.sum::<f64>() + small("jiao") / 10.0 + small("fen") / 100.0;
            // A share is compared as a percentage.
            let words = match part("per") {
                Some("千") => vec![value / 10.0, value / 1e3],
                Some("万") => vec![value / 100.0, value / 1e4],
                Some(_) => vec![value, value / 100.0],
                None => vec![value],
            };
            let times = match arabic.name("scale").map(|it| it.as_str()) {
                Some("万" | "萬") => 1e4,
                Some("亿") => 1e8,
                Some("‰") => 0.1,
                Some("‱") => 0.01,
                _ => 1.0,
            };
            let figure =
                readings(&arabic["digits"]).into_iter().take(1).map(|it| it * times).collect();
            return Some(Pair { span: start..end, words, figure });
        }
    })
}

fn in_han(text: &str) -> Option<f64> {
    let simplify = |c| "貳參叄陸萬億".chars().zip("贰叁叁陆万亿".chars()).find(|it| it.0 == c);
    whole_number(&text.chars().map(|c| simplify(c).map_or(c, |it| it.1)).collect::<String>())
}

/// Whether the second number is the first over again, and not the next one or an item's number.
fn restates(text: &str, first: Range<usize>, second: Range<usize>) -> bool {
    let (between, rest) = (&text[first.end..second.start], after(text, second.end));
    let glue = regex!(
        r"^(?:[ _（(）)【】\[\]：:，,；|\n/¥￥$]|[大小][写寫]|人民[币幣]|RMB|CNY|USD|美元|金额|合计|即|为|计){1,16}$"
    );
    let is_sum = |span: &Range<usize>| text[span.clone()].contains(['元', '圆', '圓']);
    let is_share = |span: &Range<usize>| regex!("分之|[%％‰‱]").is_match(&text[span.clone()]);
    if regex!("(?:第|附件|之|[0-9A-Za-z.])$")
        .is_match(before(text, first.start).trim_end_matches("RMB"))
    {
        return false;
    }
    if glue.is_match(between) && between.contains(['写', '寫']) {
        return true;
    }
    let opens = glue.is_match(between) && regex!("^[ _]*[（(]|^，?即|^ ?[¥￥]").is_match(between);
    let is_money = (is_sum(&first)
        || regex!("(?:[¥￥]|RMB|CNY|人民币)[ _]*$").is_match(before(text, first.start)))
        && (is_sum(&second) || between.contains(['¥', '￥', '$']) || between.contains("RMB"));
    const UNIT: &str = "(?:个?(?:工作日|自然日|[日天月年周份倍次名]|小时)|万?元|[%％])";
    let shares_unit =
        regex!("^ ?[（(] ?$").is_match(between) && wording!("^ ?[）)] ?{UNIT}").is_match(rest);
    let repeats_unit = wording!("^({UNIT})[（(]$").captures(between).is_some_and(|unit| {
        rest.strip_prefix(&unit[1]).is_some_and(|rest| rest.starts_with(['）', ')']))
    });
    let stands_alone = regex!("^[ _]*(?:[）)，。；,]|$)").is_match(rest);
    opens && stands_alone && (is_money || is_share(&first) && is_share(&second))
        || shares_unit
        || repeats_unit
}
