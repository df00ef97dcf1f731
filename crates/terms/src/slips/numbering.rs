//! Clause numbers that skip, repeat or go back.

use std::collections::HashMap;

use proviso_documents::{Clause, ClauseKind, Count, Document, Marker, Rank, Style};
use proviso_text::{ends_statement, gaps, head, is_mostly_chinese, regex, tail};

use super::printed::Printed;
use super::{Fault, Finding};

/// A jump of more than this is a figure or a new series, unless the old one goes on after it.
const LONGEST_SKIP: u32 = 4;

struct Number<'a> {
    clause: &'a Clause,
    marker: Marker,
    /// Where the text that could hold the numbers before it begins, if it is the first.
    opens_at: usize,
}

/// Numbers that count on from each other.
#[derive(PartialEq, Eq, Hash)]
enum Series {
    /// 4, 4.1, 4.2, 5, in the body or in one schedule.
    Clauses(Option<usize>),
    /// Chapters, or the items under one clause.
    List(Option<usize>, Style),
}

/// A numbered clause, and how it is numbered.
type Owner = (usize, Style);

pub(super) fn find(document: &Document, printed: &Printed) -> Vec<Finding> {
    series(document).values().flat_map(|numbers| breaks(document, printed, numbers)).collect()
}

fn series(document: &Document) -> HashMap<Series, Vec<Number<'_>>> {
    let mut all: HashMap<Series, Vec<Number>> = HashMap::new();
    // For each clause: the schedule that it is in, and the nearest numbered clause at or above it.
    let mut places: Vec<(Option<usize>, Option<Owner>)> = Vec::new();
    for (index, clause) in document.clauses.iter().enumerate() {
        let (schedule, owner) = clause.parent.map_or((None, None), |parent| places[parent]);
        let schedule = if clause.kind == ClauseKind::Schedule { Some(index) } else { schedule };
        let Some(mut marker) = document.marker(clause) else {
            places.push((schedule, owner));
            continue;
        };
        // `(i)` is the ninth letter only where it follows `(h)`.
        let continues = |count: &Count| {
            let last = all.get(&Series::List(clause.parent, count.style)).and_then(|it| it.last());
            last.is_some_and(|last| last.count().value().abs_diff(count.value()) <= 2)
        };
        marker.counts.sort_by_key(|count| (!continues(count), count.value()));
        let style = marker.style();
        places.push((schedule, Some((index, style))));
        let is_outermost =
            owner.is_none_or(|(_, it)| matches!(it, Style::Division(rank) if rank < Rank::Article));
        let series = match style {
            Style::Division(Rank::Schedule) => continue,
            Style::Decimal(2..) if is_index_entry(document, index) => continue,
            Style::Decimal(2..) | Style::Division(Rank::Article) => Series::Clauses(schedule),
            Style::Decimal(_) if is_outermost => Series::Clauses(schedule),
            _ => Series::List(clause.parent, style),
        };
        let mut above = document.lineage(index).skip(1);
        let main = above.find(|it| document.marker(it).is_some_and(|it| !it.is_bracketed()));
        let opens_at = main.map_or(0, |main| main.span.start);
        all.entry(series).or_default().push(Number { clause, marker, opens_at });
    }
    all
}

/// In an index of terms that was run together, each term's number looks like the next one's clause.
fn is_index_entry(document: &Document, index: usize) -> bool {
    let clause = &document.clauses[index];
    let words = &document.text[clause.body..clause.span.end];
    regex!(r"[A-Za-z]\s[0-9]+\.[0-9]|^\(").is_match(words)
        && !regex!(" [a-z]{4,} |[一-鿿]").is_match(words)
        && !ends_statement(words)
}

impl Number<'_> {
    fn count(&self) -> &Count {
        &self.marker.counts[0]
    }

    fn path(&self) -> &[u32] {
        &self.count().path
    }

    fn label(&self) -> String {
        self.marker.label.clone()
    }
}

/// The first number that is missing between two, and by how much the second jumps. `None` if it
/// does not come after the first at all.
fn step(from: &[u32], to: &[u32]) -> Option<(Vec<u32>, u32)> {
    let shared = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    let expected = from.get(shared).map_or(1, |last| last + 1);
    let jump = to.get(shared)?.max(&u32::from(shared == from.len())).checked_sub(expected)?;
    if jump > 0 {
        return Some(([&to[..shared], &[expected]].concat(), jump));
    }
    match to.iter().enumerate().skip(shared + 1).find(|(_, part)| **part > 1) {
        Some((at, part)) => Some(([&to[..at], &[1]].concat(), part - 1)),
        None => Some((Vec::new(), 0)),
    }
}

fn follows(from: &[u32], to: &[u32]) -> bool {
    step(from, to).is_some_and(|(_, jump)| jump == 0)
}

fn breaks(document: &Document, printed: &Printed, numbers: &[Number]) -> Vec<Finding> {
    let mut found = Vec::new();
    let mut was_astray = false;
    for (at, this) in numbers.iter().enumerate() {
        let (last, next) = (at.checked_sub(1).map(|at| &numbers[at]), numbers.get(at + 1));
        let from = last.map_or(&[][..], Number::path);
        // The way back from a stray number is no second slip.
        if std::mem::take(&mut was_astray) || follows(from, this.path()) {
            continue;
        }
        let goes_on = next.is_some_and(|next| follows(this.path(), next.path()));
        let resumes = |jump| {
            !goes_on
                && next.and_then(|next| step(from, next.path())).is_some_and(|step| step.1 == jump)
        };
        // The series goes on as if this one had the number that was due, or were not there.
        let (is_mistyped, is_extra) = (resumes(1), resumes(0));
        was_astray = is_mistyped || is_extra;
        let (number, start) = (this.label(), this.clause.span.start);
        let fault = match (last, step(from, this.path())) {
            (Some(last), _) if from == this.path() => {
                let is_new_list =
                    from == [1] && !is_mistyped && !(goes_on && this.clause.heading.is_some());
                let is_twin = last.label() == number
                    && last.marker.bare == this.marker.bare
                    && !(this.marker.is_bracketed()
                        && last.clause.heading.is_none()
                        && this.clause.heading.is_some())
                    && !says_the_same(document, last.clause, this.clause);
                (is_twin && !is_new_list).then_some(Fault::RepeatedNumber { number })
            }
            (_, Some((path, jump))) => {
                let between = last.map_or(this.opens_at, |last| last.clause.body)..start;
                let is_printed =
                    printed.has_count(&Count { path, ..this.count().clone() }, &between);
                let lacks_first =
                    jump == 1 && goes_on && this.marker.is_bracketed() && this.opens_at > 0;
                let is_skip = (last.is_some() || lacks_first)
                    && (jump <= LONGEST_SKIP || is_mistyped)
                    && (!is_printed || is_mistyped && jump > 1)
                    && !is_left_out(&document.text[between]);
                is_skip.then(|| Fault::SkippedNumber { number, after: last.map(Number::label) })
            }
            (Some(last), None) => {
                let restarts =
                    this.path().iter().all(|part| *part <= 1) && !(is_mistyped && from.len() > 1);
                let is_used_again = goes_on
                    && last.count().style == this.count().style
                    && this.count().value() > 1
                    && step(this.path(), from)
                        .is_some_and(|(_, jump)| jump == 0 || this.clause.heading.is_some());
                (is_mistyped && !restarts || is_used_again)
                    .then(|| Fault::NumberOutOfOrder { number, after: last.label() })
            }
            (None, None) => None,
        };
        let label = document.text[start..this.clause.body].trim_end();
        found.extend(fault.map(|fault| (start..start + label.len(), fault)));
    }
    found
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
