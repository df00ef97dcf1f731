//! The card: a document's title, parties, date and outline, taken from its opening and its tree.

use std::sync::LazyLock;

use proviso_text::{ends_statement, head, is_han, pattern};
use regex::Regex;

use super::heading::{is_capitals, is_title_case};
use super::lines::Line;
use super::marker::Marker;
use crate::{BlockKind, Card, ClauseKind, Document};

/// How much of the text, tables of contents aside, may hold the title.
const OPENING: usize = 4000;
const LONGEST_OUTLINE: usize = 60;

const KINDS: &str = "Agreement|Contract|Lease|Licen[cs]e|Amendment|Addendum|Deed|Memorandum|Policy|Terms|Order|Guarant(?:y|ee)|Undertaking|Statement of Work";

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
    let parties = document.parties().into_iter().map(|party| party.name).collect();
    let date = document.date().filter(|written| written.date.filled().is_some());
    Card { title, parties, date: date.map(|date| document.text[date.span].to_owned()), outline }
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
