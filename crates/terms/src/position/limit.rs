//! "Three years at most", "no less than $1m": a bound on a period or a sum.

use std::cmp::Ordering;
use std::ops::{Bound, Range};

use proviso_text::{DateOrder, Period, figures, is_han, periods, regex};

use crate::Value;
use crate::read::{Sentence, amounts, wording};

#[derive(Debug, Clone, PartialEq)]
pub struct Limit {
    least: Bound<Written>,
    most: Bound<Written>,
}

#[derive(Debug, Clone, PartialEq)]
struct Written {
    size: Size,
    words: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Size {
    Period(Period),
    Sum { currency: &'static str, amount: f64 },
}

pub(super) const NOT: &str = r"\b(?:no|not|never|cannot|can't|won't|don't|doesn't|mustn't|unacceptable|reject|refuse)\b|不|无|没|禁止|拒绝";
const AT_MOST: &str = r"\b(?:at (?:the )?(?:most|longest|latest)|max(?:imum)?|up to|or (?:less|shorter|fewer|under|sooner|below)|within|(?:capped at|limited to))\b|最多|最长|最高|至多|最迟|以?内|以下|上限|≤";
const AT_LEAST: &str = r"\b(?:at (?:the )?least|min(?:imum)?|or (?:more|longer|over|above|later))\b|至少|最少|最短|最低|以上|下限|≥";
const MORE: &str = r"\b(?:(?:more|longer|later|greater|higher) than|exceeds?|exceeding|over|above|beyond)\b|超过|超出|多于|长于|高于|晚于";
const LESS: &str =
    r"\b(?:(?:less|shorter|fewer|sooner|earlier|lower) than|under|below)\b|少于|短于|低于|早于";

impl Limit {
    /// The limit that a position sets on anything at all.
    pub fn of(position: &str) -> Option<Limit> {
        let sentence = Sentence::new(0, position, 0, DateOrder::MonthFirst);
        Limit::read(position, &sentence, &sentence.text).map(|(limit, _)| limit)
    }

    /// `text` is the sentence's, without the subject. Gives back the words that the limit leaves.
    pub(super) fn read(position: &str, sentence: &Sentence, text: &str) -> Option<(Limit, String)> {
        let written = sentence.slots().map(|slot| {
            let words = &position[sentence.origin(slot.range())];
            let period = slot.period().and_then(|it| it.filled()).map(Size::Period);
            Some(Written { size: period.or_else(|| sum(words))?, words: words.to_owned() })
        });
        let written: Vec<Written> = written.collect::<Option<_>>()?;
        let count = |pattern: &proviso_text::Regex| pattern.find_iter(text).count();
        let cues = [
            count(wording!("{AT_MOST}")),
            count(wording!("{AT_LEAST}")),
            count(wording!("{MORE}")),
            count(wording!("{LESS}")),
        ];
        let is_range = wording!(r"\bbetween\b|> ?(?:to|-|至|到) ?<").is_match(text);
        use Bound::{Excluded, Included, Unbounded};
        let (least, most) = match (&written[..], cues, count(wording!("{NOT}"))) {
            ([it], [1 | 2, 0, 0, 0], 0) | ([it], [_, 0, 1, 0], 1) => {
                (Unbounded, Included(it.clone()))
            }
            ([it], [0, 1 | 2, 0, 0], 0) | ([it], [0, _, 0, 1], 1) => {
                (Included(it.clone()), Unbounded)
            }
            ([it], [0, 0, 1, 0], 0) => (Excluded(it.clone()), Unbounded),
            ([it], [0, 0, 0, 1], 0) => (Unbounded, Excluded(it.clone())),
            ([it], [0, 0, 0, 0], 0) => (Included(it.clone()), Included(it.clone())),
            ([a, b], [0, 0, 0, 0], 0) if is_range && a.size.compare(b.size)?.is_lt() => {
                (Included(a.clone()), Included(b.clone()))
            }
            _ => return None,
        };
        let own = wording!(r"{AT_MOST}|{AT_LEAST}|{MORE}|{LESS}|{NOT}|<[a-z]+>|\bbetween\b|[至到]");
        Some((Limit { least, most }, own.replace_all(text, " ").into_owned()))
    }

    /// `None` for a value of another kind or currency, or a formula such as "12 months' fees".
    pub(super) fn allows(&self, value: &Value) -> Option<bool> {
        match value {
            Value::Perpetual => Some(matches!(self.most, Bound::Unbounded)),
            _ => self.allows_size(size(value)?),
        }
    }

    /// Whether any period or sum in a clause is within the limit. `None` if it states none.
    pub fn is_kept_in(&self, words: &str) -> Option<bool> {
        sizes(words).filter_map(|(_, size)| self.allows_size(size)).max()
    }

    fn allows_size(&self, size: Size) -> Option<bool> {
        let holds = |bound: &Bound<Written>, inside: Ordering| match bound {
            Bound::Included(it) => Some(size.compare(it.size)? != inside.reverse()),
            Bound::Excluded(it) => Some(size.compare(it.size)? == inside),
            Bound::Unbounded => Some(true),
        };
        Some(holds(&self.least, Ordering::Greater)? && holds(&self.most, Ordering::Less)?)
    }

    /// `words` with the bound in place of `value`, if they state that once and in the same script.
    pub(super) fn reword(&self, words: &str, value: &Value) -> Option<String> {
        let stated = size(value)?;
        let bound = [(&self.most, Ordering::Greater), (&self.least, Ordering::Less)];
        let bound = bound.into_iter().find_map(|(bound, beyond)| match bound {
            Bound::Included(it) if stated.compare(it.size) == Some(beyond) => Some(&it.words),
            _ => None,
        })?;
        let [(place, _)] = &sizes(words).filter(|(_, it)| *it == stated).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let (before, old, after) =
            (&words[..place.start], &words[place.clone()], &words[place.end..]);
        // "The fifth anniversary" and "a five-year term" would not read on.
        let is_plain = !regex!(r"(?i)anniversar|周年|-(?:year|month|week|day)").is_match(old);
        let bound = match old.starts_with(char::is_lowercase) {
            true => bound.to_lowercase(),
            false => bound.clone(),
        };
        (is_plain && old.contains(is_han) == bound.contains(is_han))
            .then(|| format!("{before}{bound}{after}"))
    }
}

impl Size {
    fn compare(self, other: Size) -> Option<Ordering> {
        match (self, other) {
            (Size::Period(a), Size::Period(b)) => Some(a.compare(b)),
            (Size::Sum { currency, amount }, Size::Sum { currency: its, amount: other }) => {
                (currency == its).then(|| amount.total_cmp(&other))
            }
            _ => None,
        }
    }
}

fn size(value: &Value) -> Option<Size> {
    match value {
        Value::Period(period) => Some(Size::Period(*period)),
        Value::Text(words) => {
            let is_formula =
                regex!(r"(?i)greater|lesser|higher|lower|(?-u:\b)per(?-u:\b)|较[高低]|每")
                    .is_match(words);
            let mut sums = amounts(words).filter_map(|(place, _)| sum(&words[place]));
            let first = sums.next().filter(|_| !is_formula)?;
            sums.all(|other| other == first).then_some(first)
        }
        _ => None,
    }
}

fn sizes(words: &str) -> impl Iterator<Item = (Range<usize>, Size)> {
    let lengths = periods(words).into_iter();
    let lengths = lengths.filter_map(|it| Some((it.span, Size::Period(it.period.filled()?))));
    lengths.chain(amounts(words).filter_map(|(at, _)| Some((at.clone(), sum(&words[at])?))))
}

fn sum(words: &str) -> Option<Size> {
    let currencies = [
        ("HKD", regex!("(?i)HK|港")),
        ("other", regex!(r"(?i)^(?:AU|CA|NZ|[ACS]\$|CHF|JPY|SGD|INR)")),
        ("USD", regex!(r"(?i)\$|usd|dollar|美")),
        ("GBP", regex!("(?i)£|gbp|pound")),
        ("EUR", regex!("(?i)€|eur|欧")),
        ("CNY", regex!("(?i)[¥￥元圆]|rmb|cny|yuan")),
    ];
    let (currency, _) = currencies.into_iter().find(|(_, sign)| sign.is_match(words))?;
    let scale = match regex!(r"(?i)[0-9] ?([km])(?-u:\b)").captures(words) {
        Some(letter) if letter[1].eq_ignore_ascii_case("k") => 1e3,
        Some(_) => 1e6,
        None => 1.0,
    };
    let amount = scale * figures(words).first()?.value.parse::<f64>().ok()?;
    (currency != "other").then_some(Size::Sum { currency, amount })
}
