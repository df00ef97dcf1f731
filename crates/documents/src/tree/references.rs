//! Cross-references: `Section 4.2(a)`, `Articles IV and V`, `Schedule 2`, `第十二条`, `附件一`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{head, is_han, narrow, numeral, pattern, regex, tail};
use regex::Regex;

use super::marker::{Marker, Rank, Style};
use crate::{Clause, ClauseKind, Document};

const NUMBER: &str = r"(?:[0-9]+(?:\.[0-9]+)*(?:[A-F](?-u:\b))?|[IVXL]+(?-u:\b))(?: ?(?:\((?:[a-z]{1,5}|[A-Z]{1,4}|[0-9]{1,3})\))+)?";
const AND: &str = "(?i-u:,? and/or|,? and|,? or|,| through| to| &) ";
const SCHEDULE: &str = "(?i-u:schedule|exhibit|annexure|annex|appendix|attachment)";

static MENTION: LazyLock<Regex> = LazyLock::new(|| {
    let clauses = format!(
        r"(?:(?-u:\b)(?i-u:(?:sub-?)?(?:section|clause|article|paragraph)s? |(?:sec|art|cl|para)\. ?)|§§? ?){NUMBER}(?:{AND}{NUMBER})*"
    );
    let schedule = format!(
        r#"(?-u:\b){SCHEDULE} ["“]?(?:[0-9]{{1,3}}[A-Z]?|[IVX]{{2,4}}|[A-Z][0-9]?)(?:[.-][0-9]+)*(?-u:\b)"#
    );
    let digits = "0-9０-９零〇一二三四五六七八九十百千";
    let chinese = format!(
        r"第 ?[{digits}.．]+ ?[条條款章]|[0-9]+(?:\.[0-9]+)+ ?[条條款]|附[件录錄表] ?(?:[{digits}]+|[A-Z](?-u:\b))"
    );
    let wordless =
        r"(?-u:\b)(?:in|under|to|with|see) [0-9]+(?:\.[0-9]+)+(?:\([a-z]+\))* (?:above|below)";
    pattern(&format!("{clauses}|{wordless}|{schedule}|{chinese}"))
});
static ONE_NUMBER: LazyLock<Regex> = LazyLock::new(|| pattern(NUMBER));

/// A place where the text names one of the document's clauses.
pub(crate) struct Mention {
    /// The number alone.
    pub span: Range<usize>,
    pub from: usize,
    pub to: usize,
}

/// A number by which the text names a part of the document, whether or not there is such a part.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct CrossReference {
    /// The number, with its word if that is part of the name, as in `Schedule 2`.
    pub span: Range<usize>,
    /// The nearest that the tree has: 4.2 for `4.2(c)`, if `(c)` runs on inside a sentence.
    pub clause: Option<usize>,
    /// The items that lie below `clause`, such as `c`.
    pub items: Vec<String>,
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

    /// The clause that `number` means when it is written in `schedule`, and the items left over.
    fn find(&self, number: &str, schedule: Option<usize>) -> Option<(usize, Vec<String>)> {
        let known = |key: &str| {
            let mut scopes = [schedule, None].into_iter();
            scopes.find_map(|scope| self.clauses.get(&(scope, key.to_owned()))).copied()
        };
        let (mut wanted, mut items) = (key(number), Vec::new());
        loop {
            // Item 2 of clause 4 is also cited as 4.2.
            let as_item = || known(&wanted.rsplit_once('.').map(|(a, b)| format!("{a}({b})"))?);
            if let Some(clause) = known(&wanted).or_else(as_item) {
                return Some((clause, items));
            }
            let item = wanted.split_off(wanted.rfind('(')?);
            items.insert(0, item.trim_matches(['(', ')']).to_owned());
        }
    }
}

pub(crate) fn mentions(document: &Document) -> Vec<Mention> {
    let mention = |CrossReference { span, clause, .. }| {
        Some(Mention { from: document.clause_at(span.start)?, to: clause?, span })
    };
    document.cross_references().into_iter().filter_map(mention).collect()
}

impl Document {
    /// In order. Those to statutes and other documents are left out.
    pub fn cross_references(&self) -> Vec<CrossReference> {
        let numbers = Numbers::of(self);
        let mut found = Vec::new();
        for (clause, schedule) in self.clauses.iter().zip(&numbers.schedules) {
            if clause.kind == ClauseKind::Contents {
                continue;
            }
            let body = &self.text[clause.body..clause.span.end];
            found.extend(numbers_in(body).into_iter().map(|span| {
                let (to, items) = numbers.find(&body[span.clone()], *schedule).unzip();
                CrossReference {
                    span: clause.body + span.start..clause.body + span.end,
                    clause: to,
                    items: items.unwrap_or_default(),
                }
            }));
        }
        found
    }

    /// The number as printed at the start of a clause.
    pub fn marker(&self, clause: &Clause) -> Option<Marker> {
        clause.number.as_ref()?;
        Marker::parse(&format!("{} ", self.text[clause.span.start..clause.body].trim_end()))
    }

    /// Each number in its text that names another of its clauses, with that clause, in order.
    pub fn references(&self) -> Vec<(Range<usize>, usize)> {
        let others = mentions(self).into_iter().filter(|mention| mention.from != mention.to);
        others.map(|mention| (mention.span, mention.to)).collect()
    }

    /// The same for a text about the document, such as an answer.
    pub fn references_in(&self, text: &str) -> Vec<(Range<usize>, usize)> {
        let numbers = Numbers::of(self);
        let named = |span: Range<usize>| Some((span.clone(), numbers.find(&text[span], None)?.0));
        numbers_in(text).into_iter().filter_map(named).collect()
    }
}

/// The clause numbers that `body` names, other than those of statutes and other documents.
pub(crate) fn numbers_in(body: &str) -> Vec<Range<usize>> {
    let found: Vec<_> = MENTION.find_iter(body).filter(|mention| mention.len() < 300).collect();
    // "Section 13 or Section 15 of the Act" says only once whose sections they are.
    let lists = found.chunk_by(|a, b| {
        is_schedule(a.as_str()) == is_schedule(b.as_str()) && regex!(format!(
            r"^(?:(?: ?\([^()]{{1,120}}\))*(?:{AND}\([a-z0-9]+\))*{AND}|(?:第[^第，。]{{1,5}}[款项項])*[、和及或至与]?)$"
        ))
        .is_match(&body[a.end()..b.start()])
    });
    // A list of two has no comma before its "and".
    let lists = lists.flat_map(|list| match list {
        [a, b] if regex!("^, (?:and|or) $").is_match(&body[a.end()..b.start()]) => list.chunks(1),
        _ => list.chunks(list.len()),
    });
    let own = lists.filter(|list| {
        let (start, end) = (list[0].start(), list[list.len() - 1].end());
        !follows_other_document(tail(&body[..start], 60))
            && !precedes_other_document(head(&body[end..], 200))
    });
    let mut spans = Vec::new();
    for mention in own.flatten() {
        let text = mention.as_str();
        if text.ends_with('款') && !text.contains(['.', '．']) {
            continue;
        }
        if text.contains(is_han) || is_schedule(text) {
            spans.push(mention.range());
        } else if !regex!(format!("^{SCHEDULE}")).is_match(text) {
            let word = text.find([' ', '.', '§']).unwrap_or(0);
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

fn is_schedule(mention: &str) -> bool {
    Marker::parse(&spelled(mention)).is_some_and(|marker| marker.is_schedule())
}

/// `《民法典》`, `原合同`, `18 U.S.C.` or `Code`.
fn follows_other_document(before: &str) -> bool {
    let named = regex!(
        r"(?:》(?:（[^（）]*）)?|法|法典|条例|解释|章程|[原主该](?:合同|协议))(?:中|的|之|中的)? ?$|(?-u:\b)(?:Code|Act|Law|Rules?|Reg(?:ulation)?s?\.?|Stat(?:utes)?\.?|Ann\.|U\.? ?S\.? ?C\.?(?:A\.)?|C\.? ?F\.? ?R\.?|ERISA|UCC|GDPR|D?FARS?|IRC|Title [0-9]+),? \(?$"
    );
    named.is_match(before) && !regex!("本(?:法|办法|条例|章程)的? ?$").is_match(before)
}

/// `of the Companies Act`, or `thereof`.
fn precedes_other_document(after: &str) -> bool {
    let rest = regex!(format!(
        r"^(?:{AND}\([a-z0-9]+\)|-[0-9.]+| ?\([^()]*\)| et\.? seq\.?|\.[A-Za-z](?-u:\b)|[”\x22])*"
    ));
    let after = &after[rest.find(after).map_or(0, |rest| rest.end())..];
    let other = regex!(
        r"^,? (?:(?:of|under|OF|UNDER) (?:(?:the|such|that|said|each|any) [A-Za-z0-9]|[A-Z])|to (?:the|that|such) (?:[A-Z][a-z'’]+ )+(?:Agreement|Act|Addendum|Lease|Plan|Contract|Report|Statement|Letter)|to [A-Z][A-Za-z]*['’]s|there(?:of|to|under|in))"
    );
    let own = regex!(
        r"(?i-u)^,? (?:of|under|to) (?:this |these |(?:the )?(?:Agreement|Contract|Lease|Article|Section|Clause)\b)"
    );
    other.is_match(after) && !own.is_match(after)
}

/// With a capital and no quotation marks, as a heading would have it.
fn spelled(number: &str) -> String {
    let mut number: String = number.chars().filter(|c| !"\"“".contains(*c)).map(narrow).collect();
    if let Some(first) = number.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    number
}

/// One spelling for all the ways to write a number: `Article IV`, `IV`, `4` and `第四条` are `4`.
fn key(number: &str) -> String {
    let mut number = spelled(number).replace('款', "条");
    if number.starts_with(|c: char| c.is_ascii_digit()) {
        number.retain(|c| !"条條".contains(c));
    }
    let (stem, items) = number.split_at(number.find('(').unwrap_or(number.len()));
    let stem = stem.trim();
    let stem = match Marker::parse(&format!("{stem} ")).as_ref().map(|marker| &marker.counts[0]) {
        Some(count) if matches!(count.style, Style::Division(rank) if rank < Rank::Article) => {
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
