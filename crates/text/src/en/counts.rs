//! Counts in English words: `one hundred and eighty`, `twenty-first`.

use crate::numeral;

const TENS: [&str; 7] = ["thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const WORD: &str = "(?:thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|hundred|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)";

/// The pattern of what [`count`] reads.
pub(crate) fn count_pattern() -> String {
    format!("(?i-u:{WORD}(?:(?:- ?| | and ){WORD})*)")
}

pub(crate) fn count(text: &str) -> Option<u32> {
    let text = text.to_ascii_lowercase();
    let mut words = text.split([' ', '-']).filter(|word| !["", "and"].contains(word));
    words.try_fold(0u32, |total, word| match word {
        "hundred" => total.max(1).checked_mul(100),
        _ => {
            let tens = || (3..).zip(TENS).find(|(_, tens)| *tens == word).map(|(n, _)| n * 10);
            let value = numeral::word(word).or_else(tens)?;
            // "two one-year terms" holds two counts, not a count of three.
            let fits = total % 100 == 0 || total % 100 >= 20 && total % 10 == 0 && value < 10;
            total.checked_add(value).filter(|_| fits)
        }
    })
}

/// `first`, `twelfth`, `twenty-first`.
pub fn nth(text: &str) -> Option<u32> {
    const ENDINGS: [(&str, &str); 9] = [
        ("first", "one"),
        ("second", "two"),
        ("third", "three"),
        ("fifth", "five"),
        ("eighth", "eight"),
        ("ninth", "nine"),
        ("twelfth", "twelve"),
        ("ieth", "y"),
        ("th", ""),
    ];
    let text = text.to_ascii_lowercase();
    let (stem, ending) =
        ENDINGS.iter().find_map(|(nth, plain)| Some((text.strip_suffix(nth)?, plain)))?;
    count(&format!("{stem}{ending}"))
}
