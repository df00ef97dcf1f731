//! Values with letters whose shape gives them away: IBANs and identity papers.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::labels::{Labels, Meaning};
use super::{Find, Kind, checksum, is_alphanumeric, pattern};

static IBAN: LazyLock<Regex> = LazyLock::new(|| pattern(r"\b [[:alpha:]]{2} \d\d"));

static PAPER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b (?: [EG]\d{8} | E[A-HJ-N]\d{7}                       # Chinese passports
               | [A-Z]{2} \x20?\d\d \x20?\d\d \x20?\d\d \x20?[A-D] # UK National Insurance
               | [STFG]\d{7}[A-Z]                                 # Singapore
               | [A-Z][12]\d{8}                                   # Taiwan
             ) \b
          | \b [A-Z]{1,2}\d{6} \x20? \([\dA]\)                    # Hong Kong",
    )
});

pub(super) fn find(text: &str, labels: &Labels) -> Vec<Find> {
    let bytes = text.as_bytes();
    let ibans = IBAN.find_iter(bytes).filter_map(|found| {
        let start = found.start();
        Some((start..start + iban_length(&text[start..])?, Kind::Account))
    });
    let papers = PAPER.find_iter(bytes).filter_map(|found| {
        let is_code = text[..found.start()].ends_with(['-', '/'])
            || labels.announcing(text, found.start()) == Some(Meaning::Reference);
        let paper = &text[found.range()];
        let is_passport = paper.len() == 9 && paper.ends_with(|c: char| c.is_ascii_digit());
        (!is_code).then_some((found.range(), if is_passport { Kind::Passport } else { Kind::Id }))
    });
    ibans.chain(papers).collect()
}

/// The IBAN that `text` opens with: whole, or in groups of four.
fn iban_length(text: &str) -> Option<usize> {
    let (mut end, mut characters, mut digits, mut length) = (0, 0, 0, None);
    loop {
        let group = text[end..].chars().take(35).take_while(|&c| is_alphanumeric(c)).count();
        digits += text[end..end + group].bytes().filter(u8::is_ascii_digit).count();
        (end, characters) = (end + group, characters + group);
        if group == 0 || characters > 34 {
            return length;
        }
        if characters >= 15 && digits >= 10 && checksum::iban(&text[..end]) {
            length = Some(end);
        }
        if group != 4 || !text[end..].starts_with([' ', '-', '\n']) {
            return length;
        }
        end += 1;
    }
}
