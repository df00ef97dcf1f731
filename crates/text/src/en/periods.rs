//! `ninety (90) days`, `two and a half years`, `a month's notice`, `the third anniversary`.

use ::regex::Captures;

use super::counts::{count, count_pattern, nth};
use crate::entry::gap_pattern;
use crate::{Entry, Gap, Period, Regex, Unit, WrittenPeriod, regex};

const HALF: &str = "(?i-u: and (?:a|one)[ -]half)";

pub(crate) fn find(text: &str) -> Vec<WrittenPeriod> {
    let counted = counted().captures_iter(text).filter_map(|parts| read_counted(&parts, text));
    // "£500 a month" is a rate, so "a month" counts only where a length is due.
    let single = regex!(
        r"(?i-u)\b(?:(?:for|within|least|than) (an? (day|week|month|year))\b|(an? (day|week|month|year))(?:'|(?u:’))s)"
    );
    let single = single.captures_iter(text).filter_map(|parts| {
        let (words, unit) = parts.get(1).zip(parts.get(2)).or(parts.get(3).zip(parts.get(4)))?;
        let period = Period { count: 1, unit: Unit::of(unit.as_str()) };
        let is_whole = !text[words.end()..].starts_with(" and a half");
        is_whole.then(|| WrittenPeriod { span: words.range(), period: Entry::Filled(period) })
    });
    let anniversaries = anniversary().captures_iter(text).filter_map(|parts| {
        let count = parts[1].trim_end_matches(char::is_alphabetic).parse().ok();
        let period = Period { count: count.or_else(|| nth(&parts[1]))?, unit: Unit::Years };
        Some(WrittenPeriod { span: parts.get_match().range(), period: Entry::Filled(period) })
    });
    let net = regex!(r"(?i-u)\bnet[ -]([0-9]{1,3})(?:$|[ ,;)]|\.(?: |$))").captures_iter(text);
    let net = net.filter_map(|parts| {
        let period = Period { count: parts[1].parse().ok()?, unit: Unit::Days };
        Some(WrittenPeriod { span: parts.get(1)?.range(), period: Entry::Filled(period) })
    });
    counted.chain(net).chain(single).chain(anniversaries).collect()
}

fn counted() -> &'static Regex {
    regex!({
        let (words, gap) = (count_pattern(), gap_pattern());
        let repeated = format!(r"(?: ?\( ?(?:[0-9Il][0-9Il./ ½]{{0,5}}|{words}|{gap}) ?\))?");
        let kind = "(?i-u:(?:business|working|calendar|full|consecutive|clear|contract|additional|further|successive|more)[ -])*";
        format!(
            r"(?:(?-u:\b)(?<words>{words})|(?:[(\[]|_+|(?-u:\b))(?<figure>[0-9]{{1,4}})[)\]_]*|{gap})(?<half>{HALF}|\.5|½)?{repeated}\]?[ -]*(?<kind>{kind})(?<unit>(?i-u:hour|day|week|month|year))(?i-u:s?\b)(?:\(s\))?(?<then_half>{HALF})?(?: \([0-9]+\))?"
        )
    })
}

fn read_counted(parts: &Captures, text: &str) -> Option<WrittenPeriod> {
    let whole = parts.get_match();
    let business = regex!("(?i-u)business|working").is_match(&parts["kind"]);
    let unit = match Unit::of(&parts["unit"]) {
        Unit::Days if business => Unit::BusinessDays,
        Unit::Hours if business => return None,
        unit => unit,
    };
    // The end of 2.25, 1,000 or 1/2 is no count of its own.
    if regex!("[0-9][.,/]$").is_match(crate::tail(&text[..whole.start()], 2)) {
        return None;
    }
    let (start, count) = match (parts.name("words"), parts.name("figure")) {
        // The longest run of words that is one count: the last two of "two twenty-four month terms".
        (Some(words), _) => {
            let starts = words.as_str().match_indices(' ').map(|(at, _)| at + 1);
            let mut runs = std::iter::once(0).chain(starts);
            runs.find_map(|at| Some((words.start() + at, count(&words.as_str()[at..])?)))?
        }
        (_, Some(figure)) => (whole.start(), figure.as_str().parse().ok()?),
        _ => {
            let period = Entry::Gap(Gap::of(whole.as_str()));
            return Some(WrittenPeriod { span: whole.range(), period });
        }
    };
    let mut period = Period { count, unit };
    if parts.name("half").or(parts.name("then_half")).is_some() {
        period = period.and_a_half()?;
    }
    Some(WrittenPeriod { span: start..whole.end(), period: Entry::Filled(period) })
}

fn anniversary() -> &'static Regex {
    regex!(
        r"(?i-u)\b([0-9]{1,2}(?:st|nd|rd|th)|(?:twenty-)?(?:first|second|third|[a-z]{3,9}th))(?: ?\([0-9]+ ?[a-z ]*\))?(?: annual| year)? anniversary"
    )
}
