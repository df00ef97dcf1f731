//! Cross-references: `Section 4.2(a)`, `Articles IV and V`, `Schedule 2`, `第十二条`, `附件一`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{head, narrow, numeral, pattern, tail};
use regex::Regex;

use super::marker::{Marker, Style};
use crate::{ClauseKind, Document};

const NUMBER: &str = r"(?:[0-9]+(?:\.[0-9]+)*|[IVXL]+(?-u:\b))(?: ?\([a-zA-Z0-9]{1,5}\))*";

static MENTION: LazyLock<Regex> = LazyLock::new(|| {
    let clauses = format!(
        r"(?:(?i-u:section|clause|article|paragraph)[sS]? |§§? ?){NUMBER}(?:(?:,|,? and|,? or|,? and/or| through| to) {NUMBER})*"
    );
    let schedule =
        r"(?i-u:schedule|exhibit|annex|appendix|attachment) [A-Z0-9]{1,4}(?:[.-][0-9]+)*(?-u:\b)";
    let chinese = "第 ?[0-9.零〇一二三四五六七八九十百千]+ ?[条條款章]|附[件录表] ?[0-9一二三四五六七八九十]+";
    pattern(&format!("{clauses}|{schedule}|{chinese}"))
});
static ONE_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(NUMBER));
static OTHER_DOCUMENT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^,? (?:of|under) (?:the )?[A-Z]"));
static THIS_DOCUMENT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^,? (?:of|under) (?:the )?(?:Agreement|Contract|Lease|Article|Section)")
});

/// A place where the text names one of the document's clauses.
pub(crate) struct Mention {
    /// The number alone.
    pub span: Range<usize>,
    pub from: usize,
    pub to: usize,
}

/// A document's clauses by number.
struct Numbers {
    /// The schedule that each clause is in. A schedule numbers its clauses afresh.
    schedules: Vec<Option<usize>>,
    clauses: HashMap<(Option<usize>, String), usize>,
}

impl Numbers {
    fn of(document: &Document) -> Numbers {
        let mut schedules: Vec<Option<usize>> = Vec::with_capacity(document.clauses.len());
        let mut clauses = HashMap::new();
        for (index, clause) in document.clauses.iter().enumerate() {
            let schedule = clause.parent.and_then(|parent| schedules[parent]);
            schedules.push(if clause.kind == ClauseKind::Schedule {
                Some(index)
            } else {
                schedule
            });
            let prefix = schedule
                .and_then(|schedule| document.clauses[schedule].number.as_deref())
                .unwrap_or("");
            if let Some(number) = &clause.number {
                let own =
                    number.strip_prefix(prefix).unwrap_or(number).trim_start_matches([',', ' ']);
                let own = own.rsplit_once(", Section ").map_or(own, |(_, section)| section);
                clauses.entry((schedule, key(own))).or_insert(index);
            }
        }
        Numbers { schedules, clauses }
    }

    /// The clause that `number` means, when it is written in `schedule`.
    fn find(&self, number: &str, schedule: Option<usize>) -> Option<usize> {
        let mut wanted = key(number);
        // An item that runs on inside its clause's sentence has no clause of its own.
        loop {
            let known = [schedule, None]
                .into_iter()
                .find_map(|scope| self.clauses.get(&(scope, wanted.clone())));
            match (known, wanted.rfind('(')) {
                (None, Some(item)) => wanted.truncate(item),
                _ => return known.copied(),
            }
        }
    }
}

pub(crate) fn mentions(document: &Document) -> Vec<Mention> {
    let numbers = Numbers::of(document);
    let mut found = Vec::new();
    for (from, clause) in
        document.clauses.iter().enumerate().filter(|(_, c)| c.kind != ClauseKind::Contents)
    {
        let body = &document.text[clause.body..clause.span.end];
        for span in numbers_in(body) {
            let to = numbers.find(&body[span.clone()], numbers.schedules[from]);
            found.extend(to.map(|to| Mention {
                span: clause.body + span.start..clause.body + span.end,
                from,
                to,
            }));
        }
    }
    found
}

impl Document {
    /// Each number in its text that names another of its clauses, with that clause, in order.
    pub fn references(&self) -> Vec<(Range<usize>, usize)> {
        let others = mentions(self).into_iter().filter(|mention| mention.from != mention.to);
        others.map(|mention| (mention.span, mention.to)).collect()
    }

    /// The same for a text about the document, such as an answer.
    pub fn references_in(&self, text: &str) -> Vec<(Range<usize>, usize)> {
        let numbers = Numbers::of(self);
        let named = |span: Range<usize>| Some((span.clone(), numbers.find(&text[span], None)?));
        numbers_in(text).into_iter().filter_map(named).collect()
    }
}

/// The clause numbers that `body` names, other than those of statutes and other documents.
pub(crate) fn numbers_in(body: &str) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    for mention in MENTION.find_iter(body).filter(|mention| mention.len() < 300) {
        let (before, after) =
            (tail(&body[..mention.start()], 12), head(&body[mention.end()..], 40));
        let statute = before.ends_with('》')
            || (before.ends_with('法') && !before.ends_with("本法") && !before.ends_with("本办法"));
        let text = mention.as_str();
        let paragraph = text.ends_with('款') && !text.contains('.');
        if statute
            || paragraph
            || (OTHER_DOCUMENT.is_match(after) && !THIS_DOCUMENT.is_match(after))
        {
            continue;
        }
        if text.starts_with(['第', '附'])
            || Marker::parse(text).is_some_and(|marker| marker.is_schedule())
        {
            spans.push(mention.range());
        } else {
            let word = text.find(|c: char| !c.is_alphabetic()).unwrap_or(0);
            let at = mention.start() + word;
            spans.extend(
                ONE_NUMBER
                    .find_iter(&text[word..])
                    .map(|number| at + number.start()..at + number.end()),
            );
        }
    }
    spans
}

/// One spelling for all the ways to write a number: `Article IV`, `IV`, `4` and `第四条` are `4`.
fn key(number: &str) -> String {
    let number: String = number.chars().map(narrow).collect::<String>().replace('款', "条");
    let (stem, items) = number.split_at(number.find('(').unwrap_or(number.len()));
    let stem = stem.trim();
    let stem = match Marker::parse(&format!("{stem} ")).as_ref().map(|marker| &marker.counts[0]) {
        Some(count) if matches!(count.style, Style::Division(rank) if rank < super::marker::Rank::Article) => {
            if stem.is_ascii() {
                stem.to_lowercase()
            } else {
                format!("{:?}{}", count.style, count.value())
            }
        }
        Some(count) => count.path.iter().map(u32::to_string).collect::<Vec<_>>().join("."),
        None => numeral::roman(stem).map_or_else(|| stem.to_lowercase(), |value| value.to_string()),
    };
    stem + &items.replace(' ', "")
}
