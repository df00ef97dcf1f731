//! Check digits, which tell a real number from one that merely has its length.

/// Payment cards.
pub(super) fn luhn(digits: &str) -> bool {
    let weighted = digits.bytes().rev().enumerate().map(|(place, digit)| {
        let value = u32::from(digit - b'0') << (place % 2);
        value / 10 + value % 10
    });
    weighted.sum::<u32>().is_multiple_of(10)
}

/// China's resident identity number (ISO 7064, MOD 11-2), whose last place may be X for ten.
pub(super) fn resident_id(id: &str) -> bool {
    id.chars().fold(0, |sum, c| (sum * 2 + c.to_digit(10).unwrap_or(10)) % 11) == 1
}

/// IBANs (ISO 7064, MOD 97-10). Anything but letters and digits is passed over.
pub(super) fn iban(iban: &str) -> bool {
    let values = iban.chars().filter_map(|c| c.to_digit(36));
    let rotated = values.clone().skip(4).chain(values.take(4));
    rotated.fold(0, |rest, value| (rest * if value > 9 { 100 } else { 10 } + value) % 97) == 1
}
