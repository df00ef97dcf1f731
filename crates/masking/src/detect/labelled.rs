//! Numbers that are private because of the label before them, whatever their shape.

use std::ops::Range;

use super::digits::{MOST_DIGITS, Number, groups_from, is_compact_date};
use super::labels::{Label, Labels, Meaning};
use super::{Find, Kind, after_word, is_alphanumeric, is_digit, is_letter, opens_with, span_of};

const LIST_WORDS: [&str; 9] = ["/", "、", ",", "，", ";", "；", "or", "and", "或"];

/// `shaped` are the numbers already known by their shape, in order.
pub(super) fn find(text: &str, labels: &Labels, shaped: &[Find]) -> Vec<Find> {
    let mut found = Vec::new();
    for (label, reach) in labels.with_reach(text) {
        let Meaning::Private(kind) = label.meaning else { continue };
        let Some(gap) = text[label.span.end..reach].find(is_digit) else { continue };
        let mut next = (kind != Kind::Secret).then_some(label.span.end + gap);
        let mut bond = bond(text, label, label.span.end + gap, kind);
        while let Some(start) = next {
            let known = shaped.get(shaped.partition_point(|(span, _)| span.end <= start));
            let span = match known.filter(|(span, _)| span.start <= start) {
                // A numbering plan knows better than a label where a number ends.
                Some((span, _)) if kind == Kind::Phone || bond != Bond::Announced => span.clone(),
                _ => {
                    let Some(span) = value(text, label, start, kind, bond) else { break };
                    found.push((span.clone(), kind));
                    span
                }
            };
            next = next_in_list(text, span.end);
            bond = bond.min(Bond::Near);
        }
    }
    found
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Bond {
    Unrelated,
    /// In the same sentence: "my account at the bank is 12345678".
    Near,
    Announced,
}

fn bond(text: &str, label: &Label, start: usize, kind: Kind) -> Bond {
    let gap = &text[label.span.end..start];
    let gap = &gap[..gap.len() - prefix(gap, kind)];
    // The next row's first number is not under this heading.
    let is_heading = gap.contains('\n')
        && (text[..label.span.start].ends_with(['|', '\t'])
            || text[..label.span.start].ends_with("| ")
            || gap.contains(['|', '\t']));
    if is_heading && gap.rsplit('\n').next().is_some_and(|row| row.contains(['|', '\t'])) {
        Bond::Unrelated
    } else if label.announces(gap.trim_end_matches(['+', ' ', '('])) {
        Bond::Announced
    } else if gap.contains(['。', ';', '；', '?', '？'])
        || gap.contains(". ")
        || gap.contains("\n\n")
    {
        Bond::Unrelated
    } else {
        Bond::Near
    }
}

/// The length of the letters that open a value, as in `E12345678` or `QQ 12 34 56 C`.
fn prefix(gap: &str, kind: Kind) -> usize {
    let spaced = gap.strip_suffix([' ', '-']);
    let word = spaced.unwrap_or(gap);
    let letters = &word[word.trim_end_matches(is_letter).len()..];
    let is_code = match spaced {
        Some(_) => letters.len() <= 2 && !letters.contains(char::is_lowercase),
        None => letters.len() <= 6,
    };
    let belongs = is_code && !letters.is_empty() && !opens_with(letters, "no nr id is");
    if belongs && kind != Kind::Phone { letters.len() + gap.len() - word.len() } else { 0 }
}

fn value(text: &str, label: &Label, start: usize, kind: Kind, bond: Bond) -> Option<Range<usize>> {
    let run: Vec<_> = groups_from(text, start).take(MOST_DIGITS + 1).collect();
    let number = extent(text, &run, if kind == Kind::Phone { 15 } else { MOST_DIGITS })?;
    let span = if kind == Kind::Phone {
        number.dialled_span()
    } else {
        let end = number.span().end;
        start - prefix(&text[label.span.end..start], kind)..end + suffix(&text[end..], kind)
    };
    let digits = text[span.clone()].matches(is_digit).count();
    let is_private = match bond {
        Bond::Unrelated => false,
        Bond::Announced => {
            let fewest = if text[span.clone()].contains(is_letter) { 4 } else { 6 };
            // "Account No. 12345678 USD" names a currency, and "账户500000元" a sum.
            let is_sum =
                number.is_quantity() && !opens_with(number.after().trim_start(), "usd eur");
            digits >= fewest && !is_sum
        }
        Bond::Near => {
            let is_local_call = kind == Kind::Phone && number.sizes() == [3, 4];
            let is_lettered = matches!(kind, Kind::Passport | Kind::Id) && span.start < start;
            (digits >= 8 || digits >= 7 && (is_local_call || is_lettered))
                && (is_lettered || !number.follows_letters())
                && !number.is_quantity()
                && !number.written().ends_with("000")
                && !is_compact_date(number.written())
        }
    };
    (is_private && !number.is_date()).then_some(span)
}

/// As much of the run as reads as one number, short of a clause number, date or sum after it.
fn extent<'a>(text: &'a str, run: &'a [Range<usize>], most: usize) -> Option<Number<'a>> {
    let mut openings = Number::openings(text, run).take_while(|number| number.len() <= most);
    let mut taken = openings.next()?;
    for longer in openings {
        let rest = &run[taken.group_count()..];
        let gap = &text[taken.span().end..rest[0].start];
        let Some(added) = Number::openings(text, rest).next() else { break };
        let could_be_whole = taken.len() >= 6;
        let is_apart = gap.contains(['\n', '\t']) && added.len() < 4
            || gap.contains("  ")
            || gap.contains('/') && taken.len() >= 7
            || added.written().contains('.')
            || added.after().starts_with(". ") && gap.contains('\n');
        let is_other = added.is_quantity() || Number::openings(text, rest).any(Number::is_date);
        if could_be_whole && (is_apart || is_other) {
            break;
        }
        taken = longer;
    }
    Some(taken)
}

/// The length of the letters, check digit or further groups that end a value.
fn suffix(after: &str, kind: Kind) -> usize {
    let after = &after[..after.floor_char_boundary(2 * MOST_DIGITS)];
    let mut end = span_of(after, is_alphanumeric);
    loop {
        let rest = &after[end..];
        let word = rest.strip_prefix([' ', '-']).map_or("", |r| &r[..span_of(r, is_alphanumeric)]);
        let is_capitals = !word.contains(char::is_lowercase);
        end += match (rest.as_bytes(), word.len()) {
            ([b'(', check, b')', ..], _) if check.is_ascii_alphanumeric() => return end + 3,
            (_, 1)
                if kind == Kind::Id && end == 0 && opens_with(word, "a b c d x") && is_capitals =>
            {
                return 2;
            }
            // The groups of an IBAN: letters for the bank, and then digits.
            (_, 4) if end == 0 && is_capitals && !word.contains(is_digit) => {
                if !rest[5..].trim_start_matches(' ').starts_with(is_digit) {
                    return end;
                }
                5
            }
            (_, 1..) if (1..MOST_DIGITS).contains(&end) && word.contains(is_digit) => {
                word.len() + 1
            }
            _ => return end,
        };
    }
}

/// Where the next number starts, in "8888 1234 / 8888 5678".
fn next_in_list(text: &str, end: usize) -> Option<usize> {
    let rest = text[end..].trim_start_matches(' ');
    let rest = LIST_WORDS.iter().find_map(|word| after_word(rest, word))?.trim_start_matches(' ');
    rest.starts_with(is_digit).then_some(text.len() - rest.len())
}
