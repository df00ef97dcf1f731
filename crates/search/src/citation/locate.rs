//! Where in a document the clause with a given number is, if it is there at all.

use std::ops::Range;

use proviso_documents::{Clause, ClauseKind, Document};
use proviso_text::{numeral, regex};

use super::number::{Citation, Series};

/// The number of each numbered clause, with the clause.
pub(crate) type Numbers = [(Citation, usize)];

/// The whole text of the clause, with all below it. Never a neighbour, nor the clause above.
pub(crate) fn locate(
    document: &Document,
    numbers: &Numbers,
    citation: &Citation,
) -> Option<Range<usize>> {
    let tree = Tree { document, numbers };
    if citation.series == Series::NthAnnex {
        let clauses = document.clauses.iter().enumerate();
        let mut annexes = clauses.filter(|(_, clause)| clause.kind == ClauseKind::Schedule);
        let nth = citation.path.first()?.parse::<usize>().ok()?.checked_sub(1)?;
        return annexes.nth(nth).map(|(clause, _)| tree.whole(clause));
    }

    // Printed numbers lead as far as they can, and the text itself from there.
    let printed = citation.paragraph.unwrap_or(citation.path.len());
    let leading = numbers
        .iter()
        .filter(|(number, _)| number.path.len() <= printed && number.touches(citation));
    let Some((number, clause)) = leading.min_by_key(|(number, _)| printed - number.path.len())
    else {
        return tree.parts_of(citation);
    };
    let mut span = tree.whole(*clause);
    for (depth, step) in citation.path.iter().enumerate().skip(number.path.len()) {
        span = match citation.paragraph == Some(depth) {
            true => tree.paragraph(span, step)?,
            false => tree.item(span, step)?,
        };
    }
    Some(span)
}

struct Tree<'a> {
    document: &'a Document,
    numbers: &'a Numbers,
}

impl Tree<'_> {
    fn whole(&self, clause: usize) -> Range<usize> {
        let clauses = &self.document.clauses;
        let below = clauses[clause + 1..]
            .iter()
            .take_while(|next| next.parent.is_some_and(|parent| parent >= clause));
        clauses[clause].span.start..below.last().unwrap_or(&clauses[clause]).span.end
    }

    /// Clause 7 of a document that has 7.1 and 7.2, but no line numbered 7.
    fn parts_of(&self, citation: &Citation) -> Option<Range<usize>> {
        let is_part = |(number, _): &&(Citation, usize)| {
            number.touches(citation) && number.path.len() >= citation.path.len()
        };
        let mut parts = self.numbers.iter().skip_while(|it| !is_part(it)).take_while(is_part);
        let first = self.whole(parts.next()?.1);
        Some(first.start..parts.last().map_or(first.end, |&(_, last)| self.whole(last).end))
    }

    /// The numbered clauses that start inside `span`, after its first character.
    fn inside(&self, span: &Range<usize>) -> impl Iterator<Item = (&Citation, usize, &Clause)> {
        let numbered =
            self.numbers.iter().map(|(number, at)| (number, *at, &self.document.clauses[*at]));
        numbered
            .filter(|(.., clause)| span.start < clause.span.start && clause.span.start < span.end)
    }

    /// An item that is a clause of its own, or that runs on in the text: "…if (a) this or (b) that".
    fn item(&self, within: Range<usize>, step: &str) -> Option<Range<usize>> {
        let inside: Vec<_> = self.inside(&within).collect();
        let depth = inside.iter().map(|(number, ..)| number.path.len()).min();
        let numbered = inside.iter().find(|(number, ..)| {
            Some(number.path.len()) == depth && number.path.last().is_some_and(|last| last == step)
        });
        if let Some(&(_, clause, _)) = numbered {
            return Some(self.whole(clause));
        }

        let own_end = inside.first().map_or(within.end, |(.., clause)| clause.span.start);
        let text = &self.document.text[within.start..own_end];
        // Not "Section 4.2(b)", which refers to an item, nor "thirty (30) days".
        let markers =
            regex!(r"(?:[^0-9A-Za-z)）条款 ]|[^0-9] )(?<marker>[(（](?<id>\w{1,4})[)）])");
        let mut found = markers.captures_iter(text).filter_map(|it| {
            let id = it.name("id")?.as_str();
            let id = numeral::arabic_or_chinese(id).map_or(id.to_lowercase(), |n| n.to_string());
            Some((it.name("marker")?.start(), id))
        });
        let is_listed = step.parse::<u32>().is_err() || found.any(|(_, id)| id == "1");
        let start = match step {
            "1" => markers.captures(text)?.name("marker")?.start(),
            _ => found.find(|(_, id)| id == step)?.0,
        };
        is_listed.then_some(within.start + start..own_end)
    }

    /// A 款 or paragraph. Under a bare heading, the numbered clauses are the paragraphs. After words
    /// of the article's own they are items, and each line without a number opens a paragraph.
    fn paragraph(&self, within: Range<usize>, step: &str) -> Option<Range<usize>> {
        let document = self.document;
        let article = &document.clauses[document.clause_at(within.start)?];
        let inside: Vec<_> = self.inside(&within).collect();
        let is_heading = |start: usize, line: &str| {
            let words = line.get(article.body.saturating_sub(start)..).unwrap_or_default();
            let words = words.trim_matches(|c: char| !c.is_alphanumeric());
            start == within.start && (words.is_empty() || Some(words) == article.heading.as_deref())
        };
        let mut starts = Vec::new();
        let mut at = within.start;
        for line in document.text[within.clone()].split_inclusive('\n') {
            let is_item = inside.iter().any(|(.., clause)| clause.span.contains(&at));
            if !is_item && !is_heading(at, line) && !line.trim().is_empty() {
                starts.push(at);
            }
            at += line.len();
        }

        let is_subdivided = inside.first().is_some_and(|(.., first)| {
            let is_bracketed = first.number.as_ref().is_some_and(|it| it.ends_with([')', '）']));
            !is_bracketed || starts.first().is_none_or(|&start| first.span.start < start)
        });
        if is_subdivided {
            return self.item(within, step);
        }
        let nth = step.parse::<usize>().ok()?.checked_sub(1)?;
        let Some(&start) = starts.get(nth) else {
            // People say 款 for an item too, where there is no such paragraph to mistake it for.
            return self.item(within, step);
        };
        let end = starts.get(nth + 1).map_or(within.end, |&next| next);
        Some(start..start + document.text[start..end].trim_end().len())
    }
}
