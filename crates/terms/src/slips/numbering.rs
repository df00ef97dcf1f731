//! A main clause whose number skips one or repeats. Lists start again, and tables, footers and
//! schedules have numbers of their own, so only the body's own series is followed.

use proviso_documents::{Clause, ClauseKind, Count, Document, Marker, Rank, Style};
use proviso_text::{ends_statement, gaps, head, is_mostly_chinese, regex, tail};

use super::printed::Printed;
use super::{Fault, Finding};

/// A series with more breaks than this was misread, or is not one series.
const MOST_BREAKS: usize = 2;

struct Number<'a> {
    clause: &'a Clause,
    marker: Marker,
}

pub(super) fn find(document: &Document, printed: &Printed) -> Vec<Finding> {
    let numbers = main_series(document);
    let breaks =
        (1..numbers.len()).filter(|&at| !follows(numbers[at - 1].path(), numbers[at].path()));
    let breaks: Vec<_> = breaks.collect();
    if breaks.len() > MOST_BREAKS {
        return Vec::new();
    }
    let finding = |at: usize| {
        let (last, this) = (&numbers[at - 1], &numbers[at]);
        // A number from which the series does not go on is more likely a figure than a clause.
        let goes_on = numbers.get(at + 1).is_none_or(|next| {
            follows(this.path(), next.path())
                || last.path() == this.path() && next.is_two_after(this)
        });
        let fault = fault(document, printed, last, this).filter(|_| goes_on)?;
        let start = this.clause.span.start;
        Some((start..start + document.text[start..this.clause.body].trim_end().len(), fault))
    };
    // The way back from a repeated number is no second slip.
    breaks.iter().copied().filter(|at| !breaks.contains(&(at - 1))).filter_map(finding).collect()
}

/// 4, 4.1, 4.2, 5 or 第四条, outside the schedules.
fn main_series(document: &Document) -> Vec<Number<'_>> {
    let number = |(index, clause)| {
        let marker = document.marker(clause)?;
        let mut above = document.lineage(index).skip(1);
        let is_below_division = |it: &Clause| {
            let style = document.marker(it).map(|marker| marker.style());
            style.is_none_or(|it| matches!(it, Style::Division(rank) if rank < Rank::Article))
        };
        let is_main = match marker.style() {
            Style::Decimal(2..) | Style::Division(Rank::Article) => true,
            Style::Decimal(_) => above.all(is_below_division),
            _ => false,
        };
        let is_annexed = document.lineage(index).any(|it| it.kind == ClauseKind::Schedule);
        (is_main && !is_annexed).then_some(Number { clause, marker })
    };
    document.clauses.iter().enumerate().filter_map(number).collect()
}

impl Number<'_> {
    fn path(&self) -> &[u32] {
        &self.marker.counts[0].path
    }

    fn is_two_after(&self, other: &Number) -> bool {
        missing(other.path(), self.path()).is_some()
    }
}

/// Whether `to` may come straight after `from`: 4.2 is followed by 4.2.1, 4.3, 5 or 5.1.
fn follows(from: &[u32], to: &[u32]) -> bool {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let next = from.get(shared).map_or(1, |last| last + 1);
    to.get(shared) == Some(&next) && to[shared + 1..].iter().all(|part| *part == 1)
}

/// The one number that `to` leaves out at its own level, such as 4.2 between 4.1 and 4.3.
fn missing(from: &[u32], to: &[u32]) -> Option<Vec<u32>> {
    let (last, above) = to.split_last()?;
    let skips_one = from.starts_with(above) && from.get(above.len())? + 2 == *last;
    skips_one.then(|| [above, &[last - 1]].concat())
}

fn fault(document: &Document, printed: &Printed, last: &Number, this: &Number) -> Option<Fault> {
    let number = this.marker.label.clone();
    let is_level = last.path().len() == this.path().len();
    if is_level && (last.marker.worded, last.marker.bare) != (this.marker.worded, this.marker.bare)
    {
        return None;
    }
    if last.path() == this.path() {
        let is_twin = last.marker.label == number && this.path() != [1];
        let is_slip = is_twin && !says_the_same(document, last.clause, this.clause);
        return is_slip.then_some(Fault::RepeatedNumber { number });
    }
    let path = missing(last.path(), this.path())?;
    let between = last.clause.body..this.clause.span.start;
    let digits = path.iter().map(u32::to_string).collect::<Vec<_>>().join(".");
    let words = &document.text[between.clone()];
    let is_there = path.len() > 1 && words.contains(&digits)
        || printed.has_count(&Count { path, ..this.marker.counts[0].clone() }, &between)
        || is_left_out(words);
    (!is_there).then(|| Fault::SkippedNumber { number, after: last.marker.label.clone() })
}

/// A heading that is printed again on the next page or before each item, or a translation.
fn says_the_same(document: &Document, a: &Clause, b: &Clause) -> bool {
    let words = |clause: &Clause| &document.text[clause.body..clause.span.end];
    let is_chinese = |clause| is_mostly_chinese(head(words(clause), 200));
    is_chinese(a) != is_chinese(b)
        || regex!(r"(?i-u)\(cont(?:inued|'d|\.)|^\([a-z]\) ").is_match(head(words(b), 100))
}

/// Whether a whole paragraph was taken out of this copy.
fn is_left_out(between: &str) -> bool {
    let last = tail(between.trim_end(), 60);
    gaps(last).any(|(gap, _)| gap.end == last.len() && ends_statement(&last[..gap.start]))
        || regex!(r"(?i-u)(?:pages?|paragraphs?) omitted").is_match(last)
}
