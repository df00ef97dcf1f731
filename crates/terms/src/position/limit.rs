//! "Three years at most", "no less than $1m": a bound on a period or a sum.

use std::cmp::Ordering;
use std::ops::{Bound, Range};

use proviso_text::{DateOrder, Money, Period, is_han, regex};

use crate::read::{Sentence, wording};
use crate::{Per, Value};

#[derive(Debug, Clone, PartialEq)]
pub struct Limit {
    pub least: Bound<Written>,
    pub most: Bound<Written>,
    /// What a sum is charged by.
    pub per: Option<Per>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Written {
    size: Size,
    /// As the position has it.
    pub words: String,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Size {
    Period(Period),
    Sum(Money),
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
        let unit = wording!(
            r"\b(?:(?:per|a|each) (?:calendar )?(?:month|year|annum)|monthly|annual|yearly)\b|[每/][月年]|^[月年]"
        );
        let is_sum = text.contains("<amount>");
        let per = unit.find(text).filter(|_| is_sum).and_then(|unit| Per::of(unit.as_str()));
        let text = &*if is_sum { unit.replace(text, " ") } else { text.into() };
        let written = sentence.slots().map(|slot| {
            let words = &position[sentence.origin(slot.range())];
            let period = slot.period().and_then(|it| it.filled()).map(Size::Period);
            let size = period.or_else(|| slot.amount()?.filled().map(Size::Sum))?;
            Some(Written { size, words: words.to_owned() })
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
        Some((Limit { least, most, per }, own.replace_all(text, " ").into_owned()))
    }

    /// `None` for a value of another kind or currency, or a formula such as "12 months' fees".
    pub(super) fn allows(&self, value: &Value) -> Option<bool> {
        let allows = match value {
            Value::Perpetual => matches!(self.most, Bound::Unbounded),
            _ => self.allows_size(size(value)?)?,
        };
        let is_certain = match value {
            Value::Sum(sum) if sum.per == self.per => true,
            // £500 a month is more than £400 in all, but may be more than £5,000 too.
            Value::Sum(sum) if self.per.is_none() && sum.per != Some(Per::Other) => match allows {
                true => matches!(self.most, Bound::Unbounded),
                false => matches!(self.least, Bound::Unbounded),
            },
            Value::Sum(_) => false,
            _ => true,
        };
        // "On 30 days' notice" does not say whether 20 would do.
        (is_certain && (allows || self.least != self.most)).then_some(allows)
    }

    /// For each period or sum in a clause that can be compared, whether it is within the limit.
    pub fn kept_in(&self, words: &str) -> Vec<bool> {
        sizes(words).into_iter().filter_map(|(_, size)| self.allows_size(size)).collect()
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
        let [(place, _)] =
            &sizes(words).into_iter().filter(|(_, it)| *it == stated).collect::<Vec<_>>()[..]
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
            (Size::Sum(a), Size::Sum(b)) => a.compare(b),
            _ => None,
        }
    }
}

fn size(value: &Value) -> Option<Size> {
    match value {
        Value::Period(period) => Some(Size::Period(*period)),
        Value::Sum(sum) => Some(Size::Sum(sum.money)),
        _ => None,
    }
}

fn sizes(words: &str) -> Vec<(Range<usize>, Size)> {
    let sentence = Sentence::new(0, words, 0, DateOrder::MonthFirst);
    let sizes = sentence.slots().filter_map(|slot| {
        let period = slot.period().and_then(|it| it.filled()).map(Size::Period);
        let size = period.or_else(|| slot.amount()?.filled().map(Size::Sum))?;
        Some((sentence.origin(slot.range()), size))
    });
    sizes.collect()
}
