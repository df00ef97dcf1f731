//! The card: a document's title, parties, date and outline, taken from its opening and its tree.

use std::sync::LazyLock;

use proviso_text::{ends_statement, head, is_han, pattern, tail};
use regex::Regex;

use super::heading::{is_capitals, is_title_case};
use super::lines::Line;
use super::marker::Marker;
use crate::{BlockKind, Card, ClauseKind, Document};

/// How much of the text, tables of contents aside, counts as its opening.
const OPENING: usize = 4000;
const MOST_PARTIES: usize = 6;
const LONGEST_OUTLINE: usize = 60;

const KINDS: &str = "Agreement|Contract|Lease|Licen[cs]e|Amendment|Addendum|Deed|Memorandum|Policy|Terms|Order|Guarant(?:y|ee)|Undertaking|Statement of Work";
const MONTH: &str = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC)[a-zA-Z]*\\.?";

static KIND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r"(?i-u:\b(?:{KINDS})\b)|(?:合同|协议|协议书|合同书|契约|法|法典|条例|办法|规定)(?:$|[（(])"
    ))
});
static NAMED: LazyLock<Regex> = LazyLock::new(|| {
    let capitals = KINDS.to_uppercase();
    pattern(&format!(
        r"(?:[A-Z][A-Z&/,-]* )+?(?:{capitals})(?: (?:AND )?(?:[A-Z]+ )??(?:{capitals}))*(?: AND PLAN OF [A-Z]+)?(?-u:\b)|This (?:(?:[A-Z][A-Za-z&/-]*|and) )+(?:{KINDS})"
    ))
});
static STAMP: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u)^(?:(?:exhibit|ex-) ?[0-9a-z.()-]+|execution (?:copy|version)|confidential$|this|[0-9]+ )(?: |$)",
    )
});
static PARTIES_FOLLOW: LazyLock<Regex> =
    LazyLock::new(|| pattern("(?i-u) (?:by and )?(?:between|among) "));
pub(crate) static DATE: LazyLock<Regex> = LazyLock::new(|| {
    let day = r"(?:[0-9]{1,2}(?: ?(?:st|nd|rd|t ?h|ST|ND|RD|TH))?|\([0-9]{1,2}[a-z]{2}\))";
    let chinese = "[0-9〇零一二三四五六七八九]{4} ?年 ?[0-9一二三四五六七八九十]{1,2} ?月 ?[0-9一二三四五六七八九十]{1,3} ?日";
    pattern(&format!(
        "{MONTH} {day} ?,? ?[0-9]{{4}}|{day} (?:(?:day|Day|DAY) )?(?:(?:of|OF) )?{MONTH} ?,? ?[0-9]{{4}}|[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}|[0-9]{{1,2}}/[0-9]{{1,2}}/[0-9]{{4}}|{chinese}"
    ))
});
static COMPANY: LazyLock<Regex> = LazyLock::new(|| {
    let form = r"(?i-u:inc|incorporated|corp|corporation|company|co|llc|l\.l\.c|ltd|limited|l\.p|lp|llp|plc|gmbh|ag|s\.a|n\.v|b\.v|n\.a|pty|pte|trust|fund|bank)";
    pattern(&format!(
        r"(?-u:\b)[a-z]?[A-Z0-9][A-Za-z0-9&'’.-]*(?: (?:[A-Z0-9][A-Za-z0-9&'’.-]*|&|of|\([A-Z][a-z]+\))){{0,6}}(?:\.?,? {form}(?-u:\b))+\.?"
    ))
});
static INTRODUCED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?:[Bb]etween:?|[Aa]mong:?|\),? and|, and)[ \n]([A-Z][A-Za-z&'’.-]*(?: (?:[A-Z][A-Za-z&'’.-]*|&|of))+)(?:,| \(| of | and )"#,
    )
});
static CHINESE_PARTY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:[甲乙丙丁买卖供需]方|(?:出租|承租|委托|受托|出卖|买受|发包|承包|许可|转让|受让|借款|贷款)[方人]|用人单位|劳动者)(?:名称)? ?(?:[（(][^）)\n]*[）)])? ?[：:] ?([一-鿿A-Za-z](?:[一-鿿A-Za-z]|[（(][一-鿿]{2,3}[）)][一-鿿])+)([：:]?)",
    )
});

pub(super) fn draw_up(document: &Document, lines: &[Line]) -> Card {
    let mut room = OPENING;
    let opening: Vec<(&str, BlockKind)> = lines
        .iter()
        .filter(|line| line.kind != BlockKind::Contents)
        .map_while(|line| {
            let text = head(&document.text[line.span.clone()], room);
            room -= text.len();
            (!text.is_empty()).then_some((text, line.kind))
        })
        .collect();
    let text = opening.iter().map(|(text, _)| *text).collect::<Vec<_>>().join("\n");
    let title = title(&opening, &text);
    let outline = outline(document, title.as_deref());
    Card { title, parties: parties(&text), date: date(&text, &document.text), outline }
}

/// A line without the filing stamps before its title and the parties after it.
fn unstamped(mut line: &str) -> &str {
    while let Some(stamp) = STAMP.find(line) {
        line = &line[stamp.end()..];
    }
    PARTIES_FOLLOW.split(line).next().unwrap_or(line)
}

fn title(opening: &[(&str, BlockKind)], text: &str) -> Option<String> {
    let top = opening.iter().take(20).map(|(line, kind)| (unstamped(line), *kind));
    let top = top.take_while(|(line, _)| {
        Marker::parse(line).is_none_or(|marker| marker.is_schedule() || marker.bare)
    });
    let short = top.clone().map(|(line, _)| line).filter(|line| {
        line.len() <= 120
            && line.contains(char::is_alphabetic)
            && !ends_statement(line)
            && !line.contains(['：', '，', '|'])
            && !line.contains("No.:")
    });
    let is_title = |line: &&str| {
        is_capitals(line)
            || is_title_case(line)
            || line.contains(is_han)
            || line.split(' ').count() <= 5
    };
    let styled = top
        .clone()
        .find(|(_, kind)| *kind == BlockKind::Heading { level: 0 })
        .map(|(line, _)| line);
    let named = short
        .clone()
        .filter(is_title)
        .find(|line| KIND.is_match(line) && line.len() > 9 && !line.starts_with('('));
    let in_sentence = || NAMED.find(head(text, 1500)).map(|found| unstamped(found.as_str()));
    let first = || short.clone().next().filter(|line| head(text, 200).contains(line));
    styled
        .or(named)
        .or_else(in_sentence)
        .or_else(first)
        .filter(|title| !title.is_empty())
        .map(str::to_owned)
}

fn parties(opening: &str) -> Vec<String> {
    let labelled = CHINESE_PARTY.captures_iter(opening).filter(|found| found[2].is_empty());
    let mut found: Vec<(usize, &str)> = labelled
        .filter_map(|found| found.get(1))
        .filter(|name| !name.as_str().ends_with('方'))
        .map(|name| (name.start(), name.as_str()))
        .collect();

    // Companies named in the recitals and after are not parties.
    let lower = opening.to_ascii_lowercase();
    let from = ["between", "among", "entered into", "made ", "\nparties\n"]
        .iter()
        .filter_map(|word| lower.find(word))
        .min();
    if let Some(from) = from.filter(|_| KIND.is_match(opening)) {
        let ends = [
            "whereas",
            "recitals",
            "witnesseth",
            "background",
            "now, therefore",
            "\n1. ",
            "\narticle ",
        ];
        let to =
            ends.iter().filter_map(|word| lower[from..].find(word)).min().unwrap_or(usize::MAX);
        let preamble = head(&opening[from..], to.min(1500));
        for company in COMPANY.find_iter(preamble) {
            // `a Delaware corporation` and `the "Trust Company"` describe a party.
            let before = tail(&preamble[..company.start()], 4).to_ascii_lowercase();
            let described = [" a ", " an ", "\na ", "\"", "“", " of "]
                .iter()
                .any(|word| before.ends_with(word));
            let last = company.as_str().rsplit(' ').next().unwrap_or("");
            let after = &preamble[company.end()..];
            let former = ["/a ", "dba "].iter().any(|word| before.ends_with(word));
            let cut = after.starts_with('-') || company.as_str().ends_with(", Company");
            if !(described || former || cut)
                && (!last.starts_with(char::is_lowercase) || last.starts_with("plc"))
            {
                found.push((company.start(), company.as_str()));
            }
        }
        found.extend(
            INTRODUCED
                .captures_iter(preamble)
                .filter_map(|c| c.get(1))
                .map(|name| (name.start(), name.as_str())),
        );
    }
    found.sort_by_key(|(at, name)| (*at, usize::MAX - name.len()));
    let mut parties: Vec<String> = Vec::new();
    for (_, name) in found {
        let name = ["BETWEEN ", "Between ", "AND "]
            .iter()
            .fold(name, |name, word| name.strip_prefix(word).unwrap_or(name));
        let plain = |name: &str| name.to_lowercase().replace(['.', ','], "");
        if !parties.iter().any(|known| plain(known).starts_with(&plain(name)))
            && !KIND.is_match(name)
        {
            parties.push(name.to_owned());
        }
    }
    parties.truncate(MOST_PARTIES);
    parties
}

/// The date in the opening; in Chinese contracts, often the one beside the signatures.
fn date(opening: &str, text: &str) -> Option<String> {
    let labelled = |text: &str, labels: &[&str]| {
        DATE.find_iter(text).find_map(|date| {
            let before = tail(&text[..date.start()], 48).to_ascii_lowercase();
            labels.iter().any(|label| before.contains(label)).then(|| date.as_str().to_owned())
        })
    };
    let signed = ["签订", "签署", "签约"];
    labelled(opening, &["date", "as of", "made", "entered", "effective", "executed"])
        .or_else(|| labelled(opening, &signed))
        .or_else(|| labelled(tail(text, OPENING), &[&signed[..], &["\n日期", "盖章"]].concat()))
        .or_else(|| {
            DATE.find_iter(head(opening, 600))
                .find(|date| opening[..date.start()].ends_with('\n'))
                .map(|date| date.as_str().to_owned())
        })
}

fn outline(document: &Document, title: Option<&str>) -> Vec<String> {
    let headed = || {
        document.clauses.iter().filter(|clause| {
            clause.kind == ClauseKind::Schedule
                || clause.heading.as_deref().is_some_and(|heading| Some(heading) != title)
        })
    };
    let topmost = headed().filter(|clause| {
        clause.number.is_some()
            && clause
                .parent
                .is_none_or(|parent| document.lineage(parent).all(|above| above.number.is_none()))
    });
    let mut top: Vec<_> = topmost.take(LONGEST_OUTLINE).collect();
    if top.len() < 2 {
        top = headed().take(LONGEST_OUTLINE).collect();
    }
    top.iter()
        .map(|clause| {
            [clause.number.as_deref(), clause.heading.as_deref()]
                .into_iter()
                .flatten()
                .collect::<Vec<_>>()
                .join(" ")
        })
        .collect()
}
