//! Values whose label is the heading of their column, or of their row.

use std::ops::Range;

use proviso_text::{ends_sentence, is_han};

use super::digits::{Number, runs};
use super::headings::{Heading, heading, lists_people};
use super::labels::{Labels, Meaning};
use super::{Find, Kind, births, is_alphanumeric, is_digit, is_letter, opens_with};

/// A table goes on past so many lines that are not rows, such as a page's footer.
const LONGEST_BREAK: usize = 3;
/// In bytes. Longer lines are prose.
const LONGEST_HEADINGS: usize = 400;
const FEWEST_DIGITS: usize = 6;

#[derive(Default)]
pub(super) struct Columns {
    pub values: Vec<Find>,
    /// Where the cells start that should hold a person's name.
    pub people: Vec<usize>,
}

/// Readers join cells with bars. The others are how people paste or export a table.
#[derive(Clone, Copy, PartialEq)]
enum Separator {
    Mark(char),
    Spaces,
}

const SEPARATORS: [Separator; 6] = {
    use Separator::*;
    [Mark('|'), Mark('\t'), Spaces, Mark(';'), Mark(','), Mark('，')]
};

struct Table {
    /// None where only single spaces part the cells, so that columns cannot be told apart.
    separator: Option<Separator>,
    headings: Vec<Option<Heading>>,
    lines_since_row: usize,
}

pub(super) fn find(text: &str) -> Columns {
    let mut found = Columns::default();
    let mut table: Option<Table> = None;
    let (mut start, mut above) = (0, "");
    for line in text.split('\n') {
        let span = start..start + line.len();
        start = span.end + 1;
        if !line.contains(char::is_alphanumeric) {
            continue;
        }
        found.read_across(text, &span);
        if let Some(opened) = Table::opened_by(text, &span, above, table.as_ref()) {
            table = Some(opened);
        } else if let Some(open) = &mut table {
            let is_row = open.read(text, &span, &mut found);
            open.lines_since_row = if is_row { 0 } else { open.lines_since_row + 1 };
            table.take_if(|open| open.lines_since_row > LONGEST_BREAK);
        }
        above = line;
    }
    found.people.sort_unstable();
    found
}

impl Table {
    fn opened_by(
        text: &str,
        span: &Range<usize>,
        above: &str,
        open: Option<&Table>,
    ) -> Option<Table> {
        let line = &text[span.clone()];
        let has_value =
            line.split(|c: char| c.is_alphabetic() || c == '|').any(|part| digits(part) > 4);
        if line.len() > LONGEST_HEADINGS || has_value || line.contains(['@', '。']) {
            return None;
        }
        let open = open.filter(|open| open.lines_since_row == 0);
        let parted = SEPARATORS.into_iter().map(|by| (by, cells(text, span, by)));
        let Some((separator, cells)) = parted.into_iter().find(|(_, cells)| cells.len() > 1) else {
            return Table::run_together(line)
                .filter(|_| open.is_none_or(|open| open.separator.is_none()));
        };
        let is_typed = !matches!(separator, Separator::Mark('|' | '\t'));
        if is_typed && cells.iter().any(|cell| is_prose(&text[cell.clone()])) {
            return None;
        }
        let of_people = lists_people(line) || lists_people(above) && !above.contains('|');
        let mut headings: Vec<_> = cells
            .iter()
            .map(|cell| match heading(&text[cell.clone()]) {
                Some(Heading::Name) if of_people => Some(Heading::Person),
                other => other,
            })
            .collect();
        let count = headings.iter().flatten().count();
        let Some(open) = open.filter(|open| open.headings.len() == headings.len()) else {
            // A form's first column holds labels, and so does the one under "Password | hunter2".
            if headings.len() == 2 && count == 1 && headings[0].is_some() && digits(line) > 0 {
                headings[0] = None;
            }
            let is_new = count > 0
                || separator == Separator::Mark('|') && open.is_none() && digits(line) == 0;
            return is_new.then_some(Table {
                separator: Some(separator),
                headings,
                lines_since_row: 0,
            });
        };
        // A second line of headings, under merged cells. A row may hold one such word by chance.
        let is_blank_above = |column: usize| open.headings[column].is_none();
        let is_subheading =
            (0..headings.len()).any(|column| headings[column].is_some() && is_blank_above(column));
        if count < 2
            && !(is_subheading
                && digits(line) == 0
                && open.headings.iter().all(|h| *h != Some(Heading::Private(Kind::Secret))))
        {
            return None;
        }
        for (own, above) in headings.iter_mut().zip(&open.headings) {
            *own = own.or(above.filter(|_| count < 2 || cells.iter().any(Range::is_empty)));
        }
        Some(Table { separator: Some(separator), headings, lines_since_row: 0 })
    }

    /// Headings such as "Name Passport No. Tel", from a scan or from plain text.
    fn run_together(line: &str) -> Option<Table> {
        if line.contains([':', '，'])
            || is_prose(line) && !line.contains(is_han)
            || line.len() > 120
        {
            return None;
        }
        let labels = Labels::find(line);
        let kinds = labels.iter().filter_map(|label| match label.meaning {
            Meaning::Private(Kind::Secret) if label.is_everyday_word() => None,
            Meaning::Private(kind) => Some(Some(Heading::Private(kind))),
            _ => None,
        });
        let headings: Vec<_> = kinds.collect();
        (!headings.is_empty()).then_some(Table { separator: None, headings, lines_since_row: 0 })
    }

    /// Whether the line is one of its rows.
    fn read(&self, text: &str, span: &Range<usize>, found: &mut Columns) -> bool {
        let cells = self.separator.map(|by| cells(text, span, by)).unwrap_or_default();
        if cells.len() == self.headings.len() && self.separator.is_some() {
            for (cell, heading) in cells.into_iter().zip(&self.headings) {
                if let Some(heading) = *heading {
                    found.read_cell(text, cell, heading);
                }
            }
            return true;
        }
        // With a cell missing or merged, any long number in the row may be the private one.
        let line = &text[span.clone()];
        let is_barred =
            line.contains('|') && (self.lines_since_row == 0 || self.separator.is_none());
        let is_row =
            is_barred || !ends_sentence(line) && !is_prose(line) && !line.contains([':', '|']);
        if !is_row {
            return false;
        }
        if self.headings.first() == Some(&Some(Heading::Person)) {
            found.people.extend(cells.first().filter(|_| cells.len() > 1).map(|cell| cell.start));
        }
        let mut kinds = self.headings.iter().filter_map(|heading| match heading {
            Some(Heading::Private(kind)) if !matches!(kind, Kind::Address | Kind::Birth) => {
                Some(*kind)
            }
            _ => None,
        });
        let has_password = kinds.clone().any(|kind| kind == Kind::Secret);
        let before = found.values.len();
        if let Some(kind) = kinds.find(|&kind| kind != Kind::Secret) {
            let numbers = loose_numbers(line).into_iter();
            found.values.extend(numbers.map(|number| (shifted(number, span.start), kind)));
        }
        if has_password {
            let words = pieces(line, |c| c.is_whitespace() || c == '|').skip(1);
            let words = words.filter(|word| {
                let word = &line[word.clone()];
                let is_plain_word = word.len() > 5 && word.bytes().all(|b| b.is_ascii_lowercase());
                let is_pin = word.chars().all(is_digit) && line.ends_with(word) && !is_barred;
                is_plain_word || looks_chosen(word) && (word.contains(is_letter) || is_pin)
            });
            found.values.extend(words.map(|word| (shifted(word, span.start), Kind::Secret)));
        }
        found.values.len() > before || cells.len() > 1
    }
}

impl Columns {
    /// A label at the head of a row covers each value after it: "Passport | 123456789 | K1234567".
    fn read_across(&mut self, text: &str, span: &Range<usize>) {
        let mut label = None;
        for cell in cells(text, span, Separator::Mark('|')).into_iter().filter(|cell| cell != span)
        {
            let own = heading(&text[cell.clone()]).filter(|_| digits(&text[cell.clone()]) < 2);
            let is_value = |kind| kind != Kind::Secret || looks_chosen(&text[cell.clone()]);
            label = match (own, label) {
                (Some(Heading::Private(kind)), _) => Some(kind),
                (None, Some(kind))
                    if is_value(kind)
                        && self.read_cell(text, cell.clone(), Heading::Private(kind)) =>
                {
                    label
                }
                _ => None,
            };
        }
    }

    /// Whether the cell holds what its heading says.
    fn read_cell(&mut self, text: &str, cell: Range<usize>, heading: Heading) -> bool {
        if matches!(heading, Heading::Person | Heading::Contact) {
            self.people.push(cell.start);
        }
        let kind = match heading {
            Heading::Private(kind) => kind,
            Heading::Contact => Kind::Phone,
            Heading::Person | Heading::Name => return false,
        };
        let (content, before) = (&text[cell.clone()], self.values.len());
        let whole = 0..content.len();
        let spans = match kind {
            Kind::Birth => Vec::from_iter(births::date_in(content)),
            Kind::Address => Vec::from_iter(is_address(content).then_some(whole)),
            Kind::Secret => Vec::from_iter(is_password(content).then_some(whole)),
            _ => numbers(content),
        };
        self.values.extend(spans.into_iter().map(|span| (shifted(span, cell.start), kind)));
        self.values.len() > before
    }
}

fn cells(text: &str, line: &Range<usize>, separator: Separator) -> Vec<Range<usize>> {
    let content = &text[line.clone()];
    let mut is_quoted = false;
    let cuts = content.char_indices().filter(|&(at, c)| match separator {
        Separator::Spaces => {
            c == ' '
                && content[at + 1..].starts_with(' ')
                && !content[..at].ends_with(' ')
                && at > 0
        }
        Separator::Mark(mark) => {
            is_quoted ^= c == '"' && matches!(mark, ',' | ';');
            c == mark && !is_quoted
        }
    });
    let cuts = cuts.map(|(at, c)| (at, at + c.len_utf8())).chain([(content.len(), 0)]);
    let mut from = 0;
    let cells = cuts.map(|(end, next)| {
        let cell = content[std::mem::replace(&mut from, next)..end].trim_start_matches([' ', '"']);
        let start = line.start + end - cell.len();
        start..start + cell.trim_end_matches([' ', '"']).len()
    });
    cells.collect()
}

fn pieces(text: &str, is_gap: impl Fn(char) -> bool + Copy) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let all = text.split_inclusive(is_gap).map(move |piece| {
        let own = start..start + piece.trim_end_matches(is_gap).len();
        start += piece.len();
        own
    });
    all.filter(|piece| !piece.is_empty())
}

/// The numbers in a cell, each with its letters, and without a bank's name or a remark beside it.
fn numbers(cell: &str) -> Vec<Range<usize>> {
    let is_gap = |c: char| !is_alphanumeric(c) && !" -.()+".contains(c);
    let parts = pieces(cell, is_gap).filter_map(|part| {
        let own = &cell[part.clone()];
        let words: Vec<_> = pieces(own, |c| c == ' ').collect();
        let has_digit = |word: &&Range<usize>| own[(*word).clone()].contains(is_digit);
        let (first, last) = (words.iter().find(has_digit)?, words.iter().rfind(has_digit)?);
        let value = own[first.start..last.end].trim_end_matches('.');
        let fewest = if value.contains(is_letter) { 4 } else { FEWEST_DIGITS };
        let span = shifted(first.start..first.start + value.len(), part.start);
        (digits(value) >= fewest && !is_figure(cell, &span)).then_some(span)
    });
    parts.collect()
}

/// The long numbers of a row that has no separators. Short groups side by side are one number.
fn loose_numbers(line: &str) -> Vec<Range<usize>> {
    let mut numbers: Vec<(Range<usize>, bool)> = Vec::new();
    for word in pieces(line, |c| !is_alphanumeric(c) && !"-.,/()+".contains(c)) {
        let count = digits(&line[word.clone()]);
        let is_short = count < FEWEST_DIGITS;
        match numbers.last_mut() {
            _ if count < 2 || line[word.clone()].contains(',') || is_figure(line, &word) => {}
            Some((last, true)) if is_short && &line[last.end..word.start] == " " => {
                last.end = word.end
            }
            _ => numbers.push((word, is_short)),
        }
    }
    let is_long = |(span, is_grouped): &(Range<usize>, bool)| {
        let written = &line[span.clone()];
        digits(written) >= FEWEST_DIGITS + usize::from(*is_grouped) && !written.ends_with("000")
    };
    numbers.into_iter().filter(is_long).map(|(span, _)| span).collect()
}

/// A sum or a date, which a row of totals or a remark may put in any column.
fn is_figure(text: &str, span: &Range<usize>) -> bool {
    let before = text[..span.start].trim_end();
    let rest = &text[span.start..];
    let is_sum_or_date = |run: Vec<Range<usize>>| {
        let own: Vec<_> = run.into_iter().take_while(|group| group.start < span.len()).collect();
        Number::openings(rest, &own).last().is_some_and(|number| {
            number.is_date()
                || number.is_quantity() && !number.after().trim_start().starts_with(is_letter)
        })
    };
    before.ends_with(['$', '£', '€', '¥']) || runs(rest).next().is_some_and(is_sum_or_date)
}

fn is_address(cell: &str) -> bool {
    let is_network =
        cell.contains('@') || cell.contains("://") || !cell.contains(char::is_alphabetic);
    let has_street =
        cell.contains(['路', '街', '道', '村', '巷']) || cell.contains(is_digit) && cell.len() > 8;
    has_street && !is_network && cell.len() < 200 && !is_prose_start(cell)
}

fn is_prose_start(cell: &str) -> bool {
    opens_with(cell, "see as same per refer 见 見 同 详见")
}

fn is_password(cell: &str) -> bool {
    let is_remark = opens_with(cell, "n/a none yes no tbc tbd required optional")
        && !looks_chosen(cell)
        || is_prose_start(cell)
        || cell.starts_with('[');
    let is_phrase =
        cell.contains(' ') && !cell.contains(is_digit) && cell.starts_with(char::is_uppercase);
    cell.len() >= 3
        && cell.contains(is_alphanumeric)
        && (!cell.contains(is_han) || cell.contains(is_letter))
        && !is_remark
        && !is_phrase
}

/// A word with a digit or a sign in it, and not an e-mail address.
fn looks_chosen(word: &str) -> bool {
    let is_email = word.split_once('@').is_some_and(|(_, domain)| domain.contains('.'));
    let is_mixed = word.contains(|c: char| is_digit(c) || "!@#$%^&*".contains(c));
    word.len() >= 4 && word.bytes().all(|b| b.is_ascii_graphic()) && is_mixed && !is_email
}

fn is_prose(text: &str) -> bool {
    let lower = text.split(' ').filter(|word| word.starts_with(char::is_lowercase)).count();
    lower > 3 || text.split(|c| !is_han(c)).any(|run| run.chars().count() > 20)
}

fn digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

fn shifted(span: Range<usize>, by: usize) -> Range<usize> {
    span.start + by..span.end + by
}
