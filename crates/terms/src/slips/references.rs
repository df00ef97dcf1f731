//! References to clauses and schedules that the document does not have.

use std::collections::HashSet;
use std::ops::Range;

use proviso_documents::{Clause, ClauseKind, CrossReference, Document, Marker, Rank, Style};
use proviso_text::{head, is_han, numeral, regex};

use super::printed::Printed;
use super::{Fault, Finding, after, before, speaks_of_another};
use crate::read::words::wording;

/// Sections from here up are a statute's, unless the text says that they are its own.
const STATUTE_NUMBERS: u32 = 100;
/// If this many different numbers lead nowhere, and they are most of those cited, the file has
/// lost its numbers or speaks of another document's.
const TOO_MANY: usize = 6;

struct Targets<'a> {
    document: &'a Document,
    printed: &'a Printed,
    /// Each clause's number and every number above it: 4.2 shows that there is a 4.
    paths: HashSet<Vec<u32>>,
    /// Where each clause ends, with all that is under it.
    ends: Vec<usize>,
    children: Vec<usize>,
    lines: HashSet<String>,
}

pub(super) fn find(document: &Document, text: &str, printed: &Printed) -> Vec<Finding> {
    let targets = Targets::new(document, printed);
    let amends = speaks_of_another(document);
    let (mut clauses, mut found) = (Vec::new(), Vec::new());
    let (mut cited, mut schedules) = (HashSet::new(), HashSet::new());
    let references = document.cross_references();
    // A contract of "sections" that cites a "Clause 17" means another document's.
    let live = references.iter().filter(|reference| reference.clause.is_some());
    let own_words: HashSet<_> = live.filter_map(|it| word(before(text, it.span.start))).collect();
    for reference in references {
        let Range { start, end } = reference.span;
        let (number, line, rest) = (text[start..end].trim(), before(text, start), after(text, end));
        let is_own =
            regex!(r"^(?: \([^()]*\))?,? (?i-u:(?:of|to) this |hereof|hereto|herein|above|below)")
                .is_match(rest)
                || regex!("本(?:补充)?(?:合同|协议)的?$").is_match(line);
        let is_foreign = || {
            amends
                || is_in_schedule(document, start)
                || names_another(document, line, rest)
                || !own_words.is_empty() && word(line).is_some_and(|it| !own_words.contains(&it))
        };
        let Some(marker) = as_marker(number).filter(|_| is_own || !is_foreign()) else { continue };
        if marker.is_schedule() {
            if reference.clause.is_none()
                && (is_own || line.contains("attached") || targets.has_series_of(&marker))
                && !targets.has_schedule(&marker, line, rest)
                && schedules.insert(marker.label.to_lowercase())
            {
                found.push((start..end, Fault::NoSuchSchedule { name: marker.label }));
            }
            continue;
        }
        let first = marker.counts[0].path[0];
        let is_statute = first >= STATUTE_NUMBERS && !is_own;
        if is_statute || first == 0 && number != "0" || is_figure(line, rest) {
            continue;
        }
        cited.insert(number);
        if let Some(more) = targets.missing(&reference, &marker, rest) {
            let word = regex!(r"(?i-u:(?:sub-?)?(?:section|clause|article|paragraph)s?) $|§ ?$")
                .find(line);
            let span = start - word.map_or(0, |word| word.len())..end + more;
            clauses.push((span, &text[start..end + more]));
        }
    }
    let dead = clauses.iter().map(|(_, number)| number).collect::<HashSet<_>>().len();
    if !targets.paths.is_empty() && (dead < TOO_MANY || dead * 2 <= cited.len()) {
        found.extend(
            clauses
                .into_iter()
                .map(|(span, number)| (span, Fault::NoSuchClause { number: number.into() })),
        );
    }
    let broken = regex!(
        "Error! (?:Reference source not found|Bookmark not defined)|错误[!！] ?(?:未找到引用源|未定义书签)"
    );
    found.extend(broken.find_iter(text).map(|field| (field.range(), Fault::BrokenField)));
    found
}

/// The word by which a reference calls a clause, such as `section`.
fn word(line: &str) -> Option<String> {
    let found = regex!("(?i-u:(section|clause|article|paragraph)s?) $").captures(line)?;
    Some(found[1].to_lowercase())
}

/// An annex often reprints another document, or speaks of one throughout.
fn is_in_schedule(document: &Document, at: usize) -> bool {
    let mut above = document.clause_at(at).into_iter().flat_map(|it| document.lineage(it));
    above.any(|clause| clause.kind == ClauseKind::Schedule && clause.span.start > 0)
}

/// Whether a reference's sentence names a law or another document, whose number it may be.
fn names_another(document: &Document, line: &str, rest: &str) -> bool {
    let stop = regex!(r"[a-z]\. |。");
    let sentence = [stop.split(line).last(), stop.split(rest).next()].into_iter().flatten();
    let names = wording!(
        r"\b(?:Act|Code|Regulations?|Directive|Rules|Convention|Statutes?|Ordinance|Clauses|SCCs?|GDPR|CCPA|Addendum|[Tt]he (?:[A-Z][a-z]+ )+(?:Agreement|Terms|Policy|Plan|Lease))\b|《[^》]*(?:法|典|条例|办法|规定|合同|协议)》|[原主](?:合同|协议)"
    );
    let title = document.card.title.as_deref().unwrap_or_default().to_lowercase();
    let is_own = |name: &str| title.contains(name.to_lowercase().trim_start_matches("the "));
    sentence.flat_map(|words| names.find_iter(words)).any(|name| !is_own(name.as_str()))
}

/// The number of a reference, without its items, as it would be printed at a clause's head.
fn as_marker(number: &str) -> Option<Marker> {
    let stem = number.split('(').next()?.trim().replace('款', "条");
    let heading = match stem.chars().next()? {
        '第' | '附' => stem,
        '0'..='9' => format!("Section {}", stem.trim_end_matches(is_han)),
        _ if numeral::roman(&stem).is_some() => format!("Article {stem}"),
        first => format!("{}{}", first.to_ascii_uppercase(), &stem[first.len_utf8()..]),
    };
    Marker::parse(&format!("{heading} "))
}

/// The `30` of "under Section 4, 30 days later", or a number that runs on: `2-207`, `23B.11`.
fn is_figure(line: &str, rest: &str) -> bool {
    let is_listed = wording!(r"(?:,|\b(?i-u:and|or|to|through)) $").is_match(line);
    let ends = wording!(
        r"^(?:$|[.;:)]|, | ?\(| (?i-u:and|or|of|above|below|here[a-z]+|shall|will|survives?|appl[a-z]+|inclusive)\b)"
    );
    is_listed && !ends.is_match(rest)
        || regex!(r"^(?:-[0-9]{3}|-[0-9]+-|\.[0-9]{2}|[A-Za-z0-9%])").is_match(rest)
}

impl<'a> Targets<'a> {
    fn new(document: &'a Document, printed: &'a Printed) -> Targets<'a> {
        let mut paths = HashSet::new();
        for marker in document.clauses.iter().filter_map(|clause| document.marker(clause)) {
            if matches!(marker.style(), Style::Decimal(2..) | Style::Division(Rank::Article)) {
                let path = &marker.counts[0].path;
                paths.extend((1..=path.len()).map(|parts| path[..parts].to_vec()));
            } else if !marker.is_bracketed() && !marker.is_schedule() {
                paths.insert(marker.counts[0].path.clone());
            }
        }
        let mut ends: Vec<_> = document.clauses.iter().map(|clause| clause.span.end).collect();
        let mut children = vec![0; ends.len()];
        for (index, clause) in document.clauses.iter().enumerate().rev() {
            // Text with no number may be the rest of the clause above it, wherever the tree put it.
            let above = index.checked_sub(1).filter(|_| !is_main_clause(document, clause));
            for owner in [clause.parent, above].into_iter().flatten() {
                ends[owner] = ends[owner].max(ends[index]);
            }
            if let Some(parent) = clause.parent {
                children[parent] += 1;
            }
        }
        let lines = document.text.lines().filter(|line| line.len() < 80).map(str::to_lowercase);
        Targets { document, printed, paths, ends, children, lines: lines.collect() }
    }

    /// Whether the file holds another of the same name. If not, they may all be files of their own.
    fn has_series_of(&self, marker: &Marker) -> bool {
        let name = |label: &str| head(label, 5).to_lowercase();
        let schedules = self.document.clauses.iter().filter(|it| it.kind == ClauseKind::Schedule);
        let mut labels = schedules.filter_map(|clause| self.document.marker(clause));
        labels.any(|other| {
            name(&other.label) == name(&marker.label) && other.style() == marker.style()
        })
    }

    /// A schedule may be headed by its title alone: `《交割清单》（见附件一）`, `Annex 2 (Prices)`.
    fn has_schedule(&self, marker: &Marker, line: &str, rest: &str) -> bool {
        let titles = [
            regex!("《([^《》]+)》[（(]?(?:详?见)?$").captures(line),
            regex!("^[ ：]?[《（(]([^《》（）()]+)").captures(rest),
        ];
        let is_form =
            regex!("^Schedule (?:1[34][A-G]|K-1)|^Exhibit (?:10|99)[.]").is_match(&marker.label);
        // 附件一式两份, 附件一并提交.
        let is_word =
            regex!("^[式并起同致样经份律切]").is_match(rest) && marker.label.ends_with('一');
        is_form
            || is_word
            || self.printed.has(marker, &(0..self.document.text.len()))
            || titles.iter().flatten().any(|title| self.lines.contains(&title[1].to_lowercase()))
    }

    /// If the reference leads nowhere, how much of `rest` belongs to it.
    fn missing(&self, reference: &CrossReference, marker: &Marker, rest: &str) -> Option<usize> {
        let Some(clause) = reference.clause else {
            let is_there = self.paths.contains(&marker.counts[0].path)
                || self.printed.has(marker, &(0..self.document.text.len()));
            return (!is_there).then_some(0);
        };
        let within = self.document.clauses[clause].span.start..self.ends[clause];
        let has_item = |item: &str| {
            let marker = Marker::parse(&format!("({item}) "));
            marker.is_none_or(|it| {
                it.counts.iter().any(|count| self.printed.has_count(count, &within))
            })
        };
        if !reference.items.iter().all(|item| has_item(item)) {
            return Some(0);
        }
        // A 款 is a numbered part of its 条, or else a paragraph of it.
        let parts = regex!(
            "^(?:第[（(]?([0-9一二三四五六七八九十]+)[）)]?款)?(?:第?[（(]?([0-9一二三四五六七八九十]+)[）)]?项)?"
        )
        .captures(rest)?;
        let own = self.document.clause_text(&self.document.clauses[clause]);
        let most = self.children[clause] + own.lines().count();
        let is_there = parts.iter().skip(1).flatten().map(|part| part.as_str()).all(|part| {
            has_item(part)
                || numeral::arabic_or_chinese(part)
                    .is_none_or(|nth| nth as usize <= most - usize::from(self.children[clause] > 0))
        });
        (!is_there).then_some(parts.get_match().end())
    }
}

fn is_main_clause(document: &Document, clause: &Clause) -> bool {
    clause.kind == ClauseKind::Schedule
        || document.marker(clause).is_some_and(|marker| !marker.is_bracketed())
}
