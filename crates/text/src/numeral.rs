//! The value of a number in each of the numerals that contracts use.

use crate::script::narrow;

const WORDS: [&str; 20] = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
];

/// Up to four digits, of either width.
pub fn arabic(text: &str) -> Option<u32> {
    if !(1..=4).contains(&text.chars().take(5).count()) {
        return None;
    }
    text.chars().try_fold(0, |value, c| Some(value * 10 + narrow(c).to_digit(10)?))
}

/// Up to 89, in either case. Past that, `c`, `d` and `m` are far more likely letters.
pub fn roman(text: &str) -> Option<u32> {
    const TENS: [&str; 9] = ["", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx"];
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let value = (0..).zip(TENS).find_map(|(tens, prefix)| {
        let (first, rest) = text.split_at_checked(prefix.len())?;
        let units = UNITS.iter().position(|unit| unit.eq_ignore_ascii_case(rest))?;
        first.eq_ignore_ascii_case(prefix).then_some(tens * 10 + units as u32)
    });
    value.filter(|value| *value > 0)
}

/// `a` to `z`, then `aa`, `bb` and so on.
pub fn letter(text: &str) -> Option<u32> {
    let first = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    (text.len() <= 3 && text.bytes().all(|b| b == first))
        .then(|| (text.len() as u32 - 1) * 26 + u32::from(first.to_ascii_lowercase() - b'a') + 1)
}

/// "one" to "twenty".
pub fn word(text: &str) -> Option<u32> {
    (1..).zip(WORDS).find(|(_, word)| word.eq_ignore_ascii_case(text)).map(|(value, _)| value)
}

/// "first" to "tenth".
pub fn ordinal(text: &str) -> Option<u32> {
    let words = "first second third fourth fifth sixth seventh eighth ninth tenth".split(' ');
    (1..).zip(words).find(|(_, word)| word.eq_ignore_ascii_case(text)).map(|(value, _)| value)
}

/// "second" or "2nd".
pub fn any_ordinal(text: &str) -> Option<u32> {
    ordinal(text).or_else(|| arabic(text.trim_end_matches(char::is_alphabetic)))
}

/// A Chinese digit or unit, in its everyday or its financial form. Not 两, which counts things
/// and never numbers them.
pub fn is_chinese(c: char) -> bool {
    c != '两' && (chinese_digit(c).is_some() || chinese_unit(c).is_some())
}

/// 五百八十五, 伍佰捌拾伍 or, digit by digit, 五八五. Up to eight characters.
pub fn chinese(text: &str) -> Option<u32> {
    if !(1..=24).contains(&text.len()) {
        return None;
    }
    let (mut total, mut digits) = (0, 0);
    for c in text.chars() {
        match chinese_unit(c) {
            Some(unit) => total += std::mem::take(&mut digits).clamp(1, 9) * unit,
            None => digits = digits * 10 + chinese_digit(c)?,
        }
    }
    Some(total + digits)
}

/// "585" or 五百八十五.
pub fn arabic_or_chinese(text: &str) -> Option<u32> {
    arabic(text).or_else(|| chinese(text))
}

fn chinese_digit(c: char) -> Option<u32> {
    let c = if c == '两' { '二' } else { c };
    let place = |digits: &str| digits.chars().position(|digit| digit == c);
    Some(place("零一二三四五六七八九").or_else(|| place("〇壹贰叁肆伍陆柒捌玖"))? as u32)
}

fn chinese_unit(c: char) -> Option<u32> {
    match c {
        '十' | '拾' => Some(10),
        '百' | '佰' => Some(100),
        '千' | '仟' => Some(1000),
        _ => None,
    }
}
