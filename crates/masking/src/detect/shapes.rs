//! Numbers that are private by their shape alone: numbering plans, identity numbers and cards.

use std::ops::Range;

use super::digits::{Number, is_compact_date, runs};
use super::labels::{Labels, Meaning};
use super::{Find, Kind, checksum, is_letter, opens_with};

const FEWEST_DIGITS: usize = 8;
/// Of a number that follows another. Looking further would only slow down tables of figures.
const MOST_GROUPS: usize = 6;

pub(super) fn find(text: &str, labels: &Labels) -> Vec<Find> {
    let mut found = Vec::new();
    for run in runs(text) {
        // One run can hold a postcode, two telephone numbers and the next clause's number.
        let mut rest = &run[..];
        let before = found.len();
        while let Some(first) = rest.first() {
            let is_start = rest.len() == run.len();
            // The end of a reference such as 2024-0755-1234567 can look like a telephone number.
            if !is_start
                && found.len() == before
                && text[..first.start].ends_with(['-', '/'])
                && !is_labelled_private(text, labels, run[0].start)
            {
                rest = &rest[1..];
                continue;
            }
            let most = if is_start { run.len() } else { MOST_GROUPS };
            let openings: Vec<_> = Number::openings(text, rest).take(most).collect();
            let mut long_enough = openings.iter().rev().take_while(|n| n.len() >= FEWEST_DIGITS);
            let private = long_enough.find_map(|&number| {
                let stands_alone = is_start && number.group_count() == run.len();
                let said = || labels.announcing(text, first.start);
                Some((number, judge(number, stands_alone, said)?))
            });
            let used = private.as_ref().map(|(number, _)| number).or(openings.first());
            rest = &rest[used.map_or(1, |number| number.group_count())..];
            found.extend(private.map(|(_, find)| find));
        }
    }
    found
}

fn is_labelled_private(text: &str, labels: &Labels, at: usize) -> bool {
    matches!(labels.announcing(text, at), Some(Meaning::Private(_)))
}

fn judge(number: Number, stands_alone: bool, said: impl Fn() -> Option<Meaning>) -> Option<Find> {
    let (digits, span) = (number.digits(), number.span());
    let has_x = digits.len() == 17 && opens_with(number.after().trim_start_matches(' '), "x");
    let id = if has_x { format!("{digits}X") } else { digits.clone() };
    let find = if is_resident_id(&id) {
        let x = if has_x { number.after().find(is_letter)? + 1 } else { 0 };
        let find = (span.start..span.end + x, Kind::Id);
        let is_usual = number.group_count() <= 5;
        let is_named = number.before().trim_end_matches(['-', '_']).ends_with("ID");
        if is_named || checksum::resident_id(&id) && (is_usual || stands_alone) {
            return Some(find);
        }
        is_usual.then_some(find)?
    } else if number.after().starts_with(is_letter) && !opens_with(number.after(), "x ext") {
        return None;
    } else if is_phone(number, stands_alone) {
        (number.dialled_span(), Kind::Phone)
    } else if is_social_security(number, stands_alone) {
        (span, Kind::Id)
    } else {
        let is_account = stands_alone && is_long_account(number);
        (span, card(number).or(is_account.then_some(Kind::Account))?)
    };
    match said() {
        Some(Meaning::Private(Kind::Phone)) if find.1 == Kind::Phone => Some(find),
        Some(Meaning::Reference) => None,
        _ if number.counts_up() => None,
        // Sums are not written in dashed groups, nor with as many digits as a card.
        Some(Meaning::Amount) if number.group_count() == 1 && digits.len() < 15 => None,
        _ if number.is_quantity() && digits.len() < 15 => None,
        _ if number.follows_letters() && is_code(number) => None,
        _ => Some(find),
    }
}

/// `HT-2024-0001` is a code, where `Zhang-13812345678` is a name and a number.
fn is_code(number: Number) -> bool {
    let before = number.before().trim_end_matches(['-', '_']);
    let mut letters = before.chars().rev().take_while(char::is_ascii_alphanumeric).take(64);
    letters.any(|c| c.is_ascii_digit()) || before.ends_with(|c: char| c.is_ascii_uppercase())
}

/// Province, date of birth, serial number and check digit. Mistyped ones are private too.
fn is_resident_id(id: &str) -> bool {
    id.len() == 18 && ("11".."84").contains(&&id[..2]) && is_compact_date(&id[6..14])
}

fn is_social_security(number: Number, stands_alone: bool) -> bool {
    let is_spaced = stands_alone && !number.written().contains(['.', '/', '(']);
    number.sizes() == [3, 2, 4] && (is_spaced || number.written().matches('-').count() == 2)
}

fn card(number: Number) -> Option<Kind> {
    let digits = number.digits();
    let is_grouped = match &number.sizes()[..] {
        [_] | [4, 6, 4 | 5] | [6, 13] => true,
        [fours @ .., 3 | 4] if fours.iter().all(|&size| size == 4) => true,
        // Wrapped at a line's end, or spaced out digit by digit.
        [_, _] => number.written().contains('\n'),
        sizes => sizes.iter().all(|&size| size == 1),
    };
    let is_round = number.group_count() > 2 && number.groups().all(|group| group.ends_with("00"));
    if !is_grouped || is_round || number.written().contains(['.', '/']) {
        return None;
    }
    let is_issued = match digits.len() {
        14 | 15 => digits.starts_with('3'),
        16..=19 => ("22".."70").contains(&&digits[..2]) || digits.starts_with("95"),
        _ => false,
    };
    // Not every UnionPay card has a check digit.
    let is_unionpay = digits.starts_with("62") && matches!(digits.len(), 16 | 19);
    (is_unionpay || is_issued && checksum::luhn(&digits)).then_some(Kind::Card)
}

/// Chinese banks print their account numbers in fours.
fn is_long_account(number: Number) -> bool {
    let is_in_fours = matches!(number.sizes()[..], [4, 4, 4, 4, 1..=4] | [4, 4, 4, 4, 4, 1..=3]);
    // A row of years or of round prices varies only at one end.
    let varies = |part: Range<usize>| {
        let mut parts = number.groups().take(4).map(|group| &group[part.clone()]);
        parts.any(|digits| !matches!(digits, "19" | "20" | "00" | "50"))
    };
    is_in_fours && !number.written().contains(['.', '/', '-']) && varies(0..2) && varies(2..4)
}

fn is_phone(number: Number, stands_alone: bool) -> bool {
    let digits = number.digits();
    let has_plus = number.before().trim_end_matches([' ', '(']).ends_with('+');
    if number.is_date() {
        return false;
    }
    let is_hong_kong = number.sizes() == [3, 4, 4] && opens_with(number.written(), "852 853");
    if is_hong_kong && number.written().contains([')', '-'])
        || has_plus && is_international(number, &digits)
    {
        return true;
    }
    if digits.strip_prefix("00").is_some_and(|rest| {
        number.group_count() > 1 && matches!(number.sizes()[0], 2..=5) && rest.len() > 10
    }) {
        return is_international(number, &digits[2..]);
    }
    let national = match number.groups().next() {
        Some("1" | "86") => number.without_first(),
        _ => None,
    };
    let is_dialled_whole = |prefix| digits.strip_prefix(prefix).is_some_and(is_chinese_mobile);
    number.group_count() == 1 && ["86", "0086"].into_iter().any(is_dialled_whole)
        || [Some(number), national].into_iter().flatten().any(|n| is_national(n, stands_alone))
}

fn is_international(number: Number, digits: &str) -> bool {
    let length = digits.len() - usize::from(number.written().contains("(0)"));
    let allowed = match digits.as_bytes() {
        [b'0', ..] => return false,
        [b'1' | b'7', ..] => 11..=11,
        [b'8', b'6', b'1', b'3'..=b'9', ..] => 13..=13,
        [b'4', b'4', ..] => 11..=12,
        _ => 9..=14,
    };
    // `+25.5 30.2` is a row of figures, and `2 + 30000000` a sum.
    let is_arithmetic = number.written().matches('.').count() == 1 && number.sizes()[0] > 1
        || number.before().ends_with(' ') && number.group_count() == 1;
    allowed.contains(&length) && !is_arithmetic
}

fn is_chinese_mobile(digits: &str) -> bool {
    digits.len() == 11 && ("13".."20").contains(&&digits[..2])
}

fn is_national(number: Number, stands_alone: bool) -> bool {
    let (digits, sizes, written) = (number.digits(), number.sizes(), number.written());
    let is_spelled = stands_alone && sizes.iter().all(|&size| size == 1);
    let is_decimal = written.matches('.').count() == 1 && !written.contains(')');
    if is_decimal || written.contains('/') && sizes != [3, 3, 4] {
        return false;
    }
    if is_chinese_mobile(&digits) {
        let is_usual = matches!(sizes[..], [11] | [3, 4, 4]);
        return is_usual || is_spelled || stands_alone && sizes.len() <= 3;
    }
    // Most countries dial a 0 before the area code.
    if digits.starts_with('0') && !digits.starts_with("00") && (10..=12).contains(&digits.len()) {
        return is_spelled
            || matches!(
                sizes[..],
                [11] | [3..=5, 6..=8] | [2..=5, 3 | 4, 3 | 4] | [2, 2, 2, 2, 2]
            );
    }
    // North America, and China's service lines. With only spaces it may be a row of a table.
    let is_round = digits.get(3..6).is_some_and(|exchange| exchange.ends_with("00"));
    match sizes[..] {
        [3, 3, 4] => written.contains(['-', '.', ')']) || digits.as_str() >= "2" && !is_round,
        [3, 7] => written.contains(')'),
        [3, 4, 3] => digits.starts_with("400") && written.contains('-'),
        _ => is_spelled && digits.len() == 10 && digits.as_str() >= "2",
    }
}
