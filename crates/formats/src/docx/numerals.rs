//! A count in one of Word's number formats.

use anydoc::model::MarkerKind;

/// In Arabic numerals where the format is unknown or has no way to write `n`, as in Word.
pub fn show(format: &str, n: u32) -> String {
    let listed = |signs: &str| signs.chars().nth(n.checked_sub(1)? as usize).map(String::from);
    let from = |first: u32| {
        char::from_u32(first + n.checked_sub(1).filter(|&n| n < 20)?).map(String::from)
    };
    let shown = match format {
        "none" | "bullet" => Some(String::new()),
        "decimalZero" => Some(format!("{n:02}")),
        "001" => Some(format!("{n:03}")),
        "numberInDash" => Some(format!("- {n} -")),
        "upperRoman" => Some(MarkerKind::UpperRoman.ordinal(n.into())),
        "lowerRoman" => Some(MarkerKind::LowerRoman.ordinal(n.into())),
        "upperLetter" => letters(n).map(|it| it.to_ascii_uppercase()),
        "lowerLetter" => letters(n),
        "ordinal" => Some(format!("{n}{}", ordinal_suffix(n))),
        "cardinalText" => cardinal(n).map(capitalised),
        "ordinalText" => cardinal(n).map(ordinal).map(capitalised),
        "decimalFullWidth" | "decimalFullWidth2" => Some(digit_by_digit(n, "０１２３４５６７８９")),
        "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => from(0x2460),
        "decimalEnclosedParen" => from(0x2474),
        "decimalEnclosedFullstop" => from(0x2488),
        "ideographEnclosedCircle" => listed("㈠㈡㈢㈣㈤㈥㈦㈧㈨㈩"),
        "ideographTraditional" => listed("甲乙丙丁戊己庚辛壬癸"),
        "ideographZodiac" => listed("子丑寅卯辰巳午未申酉戌亥"),
        "ideographDigital" | "taiwaneseDigital" => Some(digit_by_digit(n, DIGITS)),
        "chineseCounting" | "taiwaneseCounting" if n >= 100 => {
            Some(digit_by_digit(n, "○一二三四五六七八九"))
        }
        "chineseCounting"
        | "taiwaneseCounting"
        | "chineseCountingThousand"
        | "taiwaneseCountingThousand" => counted(n, DIGITS, "十百千")
            .map(|it| it.strip_prefix("一十").map_or(it.clone(), |rest| format!("十{rest}"))),
        // What Chinese Word gives to a typed 一、 that it turns into a list.
        "japaneseCounting" => counted(n, DIGITS, "十百千").map(|it| {
            it.replace("一十", "十")
                .replace("一百", "百")
                .replace("一千", "千")
                .replace(|c| c == '〇' && n > 0, "")
        }),
        "chineseLegalSimplified" => counted(n, "零壹贰叁肆伍陆柒捌玖", "拾佰仟"),
        "ideographLegalTraditional" => counted(n, "零壹貳參肆伍陸柒捌玖", "拾佰仟"),
        _ => None,
    };
    shown.unwrap_or_else(|| n.to_string())
}

const DIGITS: &str = "〇一二三四五六七八九";

/// After z come aa, bb and cc.
fn letters(n: u32) -> Option<String> {
    let n = n.checked_sub(1).filter(|&n| n < 26 * 30)?;
    Some(char::from(b'a' + (n % 26) as u8).to_string().repeat(n as usize / 26 + 1))
}

fn digit_by_digit(n: u32, digits: &str) -> String {
    n.to_string()
        .bytes()
        .filter_map(|digit| digits.chars().nth(usize::from(digit - b'0')))
        .collect()
}

fn counted(n: u32, digits: &str, units: &str) -> Option<String> {
    let (written, zero) =
        (digit_by_digit(Some(n).filter(|&n| n < 10_000)?, digits), digits.chars().next()?);
    let mut text = String::new();
    for (digit, place) in written.chars().zip((0..written.chars().count()).rev()) {
        if digit != zero {
            text.push(digit);
            text.extend(place.checked_sub(1).and_then(|unit| units.chars().nth(unit)));
        } else if !text.ends_with(zero) {
            text.push(zero);
        }
    }
    Some(if n == 0 { text } else { text.trim_end_matches(zero).into() })
}

fn ordinal_suffix(n: u32) -> &'static str {
    match (n % 100, n % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

fn cardinal(n: u32) -> Option<String> {
    const SMALL: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                         thirteen fourteen fifteen sixteen seventeen eighteen nineteen";
    const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
    let word = |words: &str, n: u32| words.split(' ').nth(n as usize).map(String::from);
    let (lead, joint, rest) = match n {
        0..20 => return word(SMALL, n),
        20..100 => (word(TENS, n / 10 - 2)?, "-", n % 10),
        100..1000 => (word(SMALL, n / 100)? + " hundred", " ", n % 100),
        _ => return None,
    };
    Some(if rest == 0 { lead } else { lead + joint + &cardinal(rest)? })
}

fn ordinal(cardinal: String) -> String {
    let endings = [
        ("one", "first"),
        ("two", "second"),
        ("three", "third"),
        ("ve", "fth"),
        ("eight", "eighth"),
        ("nine", "ninth"),
        ("y", "ieth"),
    ];
    let irregular =
        endings.iter().find_map(|(old, new)| Some(format!("{}{new}", cardinal.strip_suffix(old)?)));
    irregular.unwrap_or(cardinal + "th")
}

fn capitalised(mut words: String) -> String {
    words[..1].make_ascii_uppercase();
    words
}
