//! Reads the number printed at the start of a clause. Whether it really starts one is for
//! `numbering` to say.

use proviso_text::{head, is_wide, narrow, numeral, regex};

/// Named divisions, outermost first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Schedule,
    Part,
    Subpart,
    Chapter,
    Subchapter,
    Article,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Numeral {
    Arabic,
    Letter { capital: bool },
    Roman { capital: bool },
    Chinese,
    Circled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Style {
    Division(Rank),
    /// `4.`, `4.1` or `Section 4.1.2`, by its count of parts.
    Decimal(usize),
    /// `(a)` and `a)` are bracketed; `a.` and `一、` are not.
    Item {
        numeral: Numeral,
        bracketed: bool,
    },
    /// An automatic number in a form that we do not know, by its list level.
    Automatic(u8),
    /// A definition has no number, but may have items of its own.
    Definition,
}

/// One way to take a marker: `(i)` is the ninth letter or the first Roman numeral.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Count {
    pub style: Style,
    pub path: Vec<u32>,
}

impl Count {
    pub fn value(&self) -> u32 {
        self.path.last().copied().unwrap_or(0)
    }
}

#[derive(Debug, Clone)]
pub struct Marker {
    pub counts: Vec<Count>,
    /// As cited: `Article IV`, `4.1`, `(b)`, `第十二条`.
    pub label: String,
    /// Bytes taken, with closing punctuation.
    pub len: usize,
    /// Starts with a word such as `Section`, so it could as well be a reference in a sentence.
    pub worded: bool,
    /// Nothing sets it off from the text, as in `3 Payment` or `第三条付款`.
    pub bare: bool,
}

const DIVISIONS: [(&str, Option<Rank>); 12] = [
    ("Section", None),
    ("Clause", None),
    ("Article", Some(Rank::Article)),
    ("Chapter", Some(Rank::Chapter)),
    ("Part", Some(Rank::Part)),
    ("Schedule", Some(Rank::Schedule)),
    ("Exhibit", Some(Rank::Schedule)),
    ("Annex", Some(Rank::Schedule)),
    ("Annexure", Some(Rank::Schedule)),
    ("Appendix", Some(Rank::Schedule)),
    ("Attachment", Some(Rank::Schedule)),
    ("Addendum", Some(Rank::Schedule)),
];

const CHINESE_DIVISIONS: [(&str, Rank); 9] = [
    ("部分", Rank::Part),
    ("分编", Rank::Subpart),
    ("编", Rank::Part),
    ("編", Rank::Part),
    ("章", Rank::Chapter),
    ("节", Rank::Subchapter),
    ("節", Rank::Subchapter),
    ("条", Rank::Article),
    ("條", Rank::Article),
];

impl Marker {
    pub fn parse(text: &str) -> Option<Marker> {
        match narrow(text.chars().next()?) {
            '第' => chinese_division(text),
            '附' => chinese_schedule(text),
            '(' => bracketed(text),
            '§' => decimal(text, text.trim_start_matches(['§', ' ']), true),
            '0'..='9' => {
                item(text).or_else(|| letter_spaced(text)).or_else(|| decimal(text, text, false))
            }
            c @ '①'..='⑳' => {
                let style = Style::Item { numeral: Numeral::Circled, bracketed: true };
                Some(Marker::new(style, vec![c as u32 - '①' as u32 + 1], c.into(), c.len_utf8()))
            }
            _ => item(text).or_else(|| division(text)).or_else(|| nth_schedule(text)),
        }
    }

    pub fn new(style: Style, path: Vec<u32>, label: String, len: usize) -> Marker {
        Marker { counts: vec![Count { style, path }], label, len, worded: false, bare: false }
    }

    pub fn style(&self) -> Style {
        self.counts[0].style
    }

    pub fn is_schedule(&self) -> bool {
        self.style() == Style::Division(Rank::Schedule)
    }

    pub fn is_bracketed(&self) -> bool {
        matches!(self.style(), Style::Item { bracketed: true, .. })
    }
}

/// Splits off a short run of characters that pass `test`.
fn take(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.chars().take(16).take_while(|c| test(*c)).map(char::len_utf8).sum())
}

fn is_digit(c: char) -> bool {
    narrow(c).is_ascii_digit()
}

fn in_number(c: char) -> bool {
    narrow(c).is_ascii_alphanumeric() || numeral::is_chinese(c)
}

fn stands_apart(rest: &str) -> bool {
    rest.chars().next().is_none_or(|c| c.is_whitespace() || is_wide(c) || "“\"[".contains(c))
}

/// Skips the `.`, `:` or dash between a division's number and its heading.
fn past_separator(rest: &str) -> &str {
    let dash = rest.trim_start_matches(' ').strip_prefix(['-', '–', '—', ':', '：']);
    dash.map(|rest| rest.trim_start_matches('-'))
        .or(rest.strip_prefix(['.', '、', '．']))
        .unwrap_or(rest)
}

fn decimal(text: &str, digits: &str, worded: bool) -> Option<Marker> {
    let mut path = Vec::new();
    let mut rest = digits;
    loop {
        let (part, after) = take(rest, is_digit);
        path.push(numeral::arabic(part).filter(|value| *value < 1000 || worded)?);
        // A clause put in later, as 2A or 3.1A, so that the others keep their numbers.
        let inserted = after.strip_prefix(|c| matches!(c, 'A'..='F'));
        rest = inserted.filter(|rest| rest.starts_with(['.', ' '])).unwrap_or(after);
        match rest.strip_prefix(['.', '．']).or(rest.strip_prefix(" . ")) {
            Some(next) if next.starts_with(is_digit) && path.len() < 7 => rest = next,
            _ => break,
        }
    }
    let label: String =
        digits[..digits.len() - rest.len()].chars().filter(|c| *c != ' ').map(narrow).collect();
    let after = if worded {
        past_separator(rest)
    } else {
        rest.strip_prefix(['.', '．', '、']).unwrap_or(rest)
    };
    let closed = after.len() < rest.len();
    let touches_heading = (closed || path.len() > 1)
        && after.starts_with(char::is_uppercase)
        && after.chars().nth(1).is_some_and(char::is_alphabetic);
    let touches_text = path.len() > 2 && after.starts_with(char::is_alphabetic)
        || path.len() > 1
            && !worded
            && after.strip_prefix("(a) ").is_some_and(|text| text.starts_with(char::is_uppercase));
    if !(stands_apart(after) || touches_heading || touches_text || rest.starts_with(['、', '．']))
    {
        return None;
    }
    let bare = !closed && !worded && path.len() == 1;
    if bare && !after.starts_with(' ') {
        return None;
    }
    if path.len() == 2 && path[1] == 0 {
        path.pop();
    }
    let style = Style::Decimal(path.len());
    Some(Marker { worded, bare, ..Marker::new(style, path, label, text.len() - after.len()) })
}

/// `1 0 . 1 3`, as a conversion from PDF may spell `10.13`.
fn letter_spaced(text: &str) -> Option<Marker> {
    let spaced = regex!(r"^([0-9](?: ?[0-9])? \. ?[0-9](?: ?[0-9])?)(?: \.)?(?: [A-Z]| ?$)");
    let number = head(text, 6).contains(" .").then(|| spaced.captures(text))??.get(1)?;
    let closed = number.as_str().replace(' ', "");
    let len = number.end() + if text[number.end()..].starts_with(" .") { 2 } else { 0 };
    Some(Marker { len, ..decimal(&closed, &closed, false)? })
}

fn division(text: &str) -> Option<Marker> {
    let (word, rest) = take(text, |c| c.is_ascii_alphabetic());
    let (name, rank) = DIVISIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    let rest = rest.strip_prefix(' ').filter(|_| word.starts_with(char::is_uppercase))?;
    if rank.is_none_or(|rank| rank == Rank::Article)
        && let Some(marker) = decimal(text, rest, true)
        && (rank.is_none() || marker.style() != Style::Decimal(1))
    {
        return Some(marker);
    }
    let rank = rank.unwrap_or(Rank::Article);
    let schedule = rank == Rank::Schedule;
    let rest = rest.trim_start_matches(['"', '“']);
    let (id, _) = take(rest, |c| c.is_ascii_alphanumeric() || (schedule && ".-()".contains(c)));
    let id = id.trim_end_matches(['.', '-']);
    let stem = id.split(['.', '-', '(']).next()?;
    let lettered = numeral::letter(stem).filter(|_| rank <= Rank::Part && stem != "a");
    let value =
        numeral::arabic(stem).or(numeral::roman(stem)).or(numeral::word(stem)).or(lettered)?;
    let rest = rest[id.len()..].trim_start_matches(['"', '”']);
    let after = past_separator(rest);
    let marker = Marker::new(
        Style::Division(rank),
        vec![value],
        format!("{name} {id}"),
        text.len() - after.len(),
    );
    (after.len() < rest.len() || stands_apart(after)).then_some(Marker { worded: true, ..marker })
}

/// `THE SECOND SCHEDULE`, which is cited as `Schedule 2`.
fn nth_schedule(text: &str) -> Option<Marker> {
    let unarticled = ["THE ", "The "].iter().find_map(|the| text.strip_prefix(the)).unwrap_or(text);
    let (nth, rest) = take(unarticled, |c| c.is_ascii_alphabetic());
    let rest = [" SCHEDULE", " Schedule"].iter().find_map(|word| rest.strip_prefix(word))?;
    let (value, after) = (numeral::ordinal(nth)?, past_separator(rest));
    let (style, len) = (Style::Division(Rank::Schedule), text.len() - after.len());
    let marker = Marker::new(style, vec![value], format!("Schedule {value}"), len);
    stands_apart(after).then_some(Marker { worded: true, ..marker })
}

fn chinese_division(text: &str) -> Option<Marker> {
    let inner = text.strip_prefix('第')?;
    let (spaced, rest) =
        take(inner, |c| is_digit(c) || numeral::is_chinese(c) || c == ' ' || c == '.');
    let (unit, rank) = CHINESE_DIVISIONS.iter().find(|(unit, _)| rest.starts_with(unit))?;
    let id = spaced.replace(' ', "");
    let mut rest = &rest[unit.len()..];
    let mut label = format!("第{id}{unit}");
    let path: Vec<u32> = id
        .split('.')
        .map(|part| numeral::arabic(part).or(numeral::chinese(part)))
        .collect::<Option<_>>()?;
    if let Some((inserted, after)) =
        rest.strip_prefix('之').map(|rest| take(rest, numeral::is_chinese))
        && !inserted.is_empty()
    {
        label = format!("{label}之{inserted}");
        rest = after;
    }
    let after = past_separator(rest);
    let bare =
        after.len() == rest.len() && !(after.is_empty() || after.starts_with([' ', '【', '（']));
    let style = if path.len() > 1 { Style::Decimal(path.len()) } else { Style::Division(*rank) };
    Some(Marker { bare, ..Marker::new(style, path, label, text.len() - after.len()) })
}

fn chinese_schedule(text: &str) -> Option<Marker> {
    let name = ["附件", "附录", "附錄", "附表"].into_iter().find(|name| text.starts_with(name))?;
    let (id, rest) = take(text[name.len()..].trim_start_matches(' '), in_number);
    let value = numeral::arabic(id).or(numeral::chinese(id)).or(numeral::letter(id));
    let after = past_separator(rest);
    let set_off =
        after.len() < rest.len() || after.is_empty() || after.starts_with([' ', '《', '（']);
    let (label, len) = (format!("{name}{id}"), text.len() - after.len());
    (set_off && (value.is_some() || id.is_empty()))
        .then(|| Marker::new(Style::Division(Rank::Schedule), vec![value.unwrap_or(1)], label, len))
}

fn bracketed(text: &str) -> Option<Marker> {
    let (spaced, rest) = take(text.strip_prefix(['(', '（'])?, |c| in_number(c) || c == ' ');
    let rest = rest.strip_prefix([')', '）'])?;
    // Roman numerals may be letter-spaced too: `( i i i )`.
    let id = &if spaced.contains(|c| !"ivx ".contains(c)) {
        spaced.trim().into()
    } else {
        spaced.replace(' ', "")
    };
    let wide = text.starts_with('（') || id.starts_with(numeral::is_chinese);
    let label = if wide { format!("（{id}）") } else { format!("({id})") };
    let rest = rest.strip_prefix(['、', '.']).unwrap_or(rest);
    (!rest.starts_with([',', ';', ')'])).then_some(())?;
    listed(id, true, label, text.len() - rest.len())
}

/// `a)`, `1)`, `A.`, `iv.` and `一、`.
fn item(text: &str) -> Option<Marker> {
    let (id, rest) = take(text, in_number);
    if let Some(after) = rest.strip_prefix([')', '）']) {
        return listed(id, true, format!("({id})"), text.len() - after.len());
    }
    let after = rest.strip_prefix(['.', '．', '、']).or(rest.strip_prefix(" ."))?;
    let chinese = id.starts_with(numeral::is_chinese);
    // `b.All payments`, where a conversion lost the tab.
    let touches_text = id.len() == 1
        && id.starts_with(char::is_lowercase)
        && after.starts_with(char::is_uppercase)
        && after.chars().nth(1).is_some_and(char::is_lowercase);
    if id.starts_with(is_digit) || !(chinese || touches_text || stands_apart(after)) {
        return None;
    }
    listed(id, false, if chinese { format!("{id}、") } else { id.into() }, text.len() - after.len())
}

fn listed(id: &str, bracketed: bool, label: String, len: usize) -> Option<Marker> {
    let capital = id.starts_with(char::is_uppercase);
    let counts: Vec<Count> = [
        (Numeral::Arabic, numeral::arabic(id).filter(|value| *value < 100)),
        (Numeral::Chinese, numeral::chinese(id)),
        (Numeral::Roman { capital }, numeral::roman(id)),
        (Numeral::Letter { capital }, numeral::letter(id)),
    ]
    .into_iter()
    .filter_map(|(numeral, value)| {
        Some(Count { style: Style::Item { numeral, bracketed }, path: vec![value?] })
    })
    .collect();
    (!counts.is_empty()).then_some(Marker { counts, label, len, worded: false, bare: false })
}
