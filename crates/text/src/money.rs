//! Sums of money: `$1,500.00`, `€1.250.000`, `£1.2bn`, `人民币伍万元整`.

use std::cmp::Ordering;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{Entry, en, narrow, regex, zh};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Money {
    pub currency: Currency,
    /// Fine enough for a unit price such as $0.0035.
    ten_thousandths: u64,
}

/// Three letters of ISO 4217. A bare `$` is taken for `USD`, and a bare `¥` for `CNY`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Currency([u8; 3]);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct WrittenMoney {
    /// All of `Five Hundred Dollars ($500)`.
    pub span: Range<usize>,
    /// The part of that which is shortest to read.
    pub figure: Range<usize>,
    pub money: Entry<Money>,
}

impl Currency {
    pub(crate) const fn of(code: &[u8; 3]) -> Currency {
        Currency(*code)
    }
}

impl Money {
    pub(crate) fn new(currency: Currency, amount: f64) -> Money {
        Money { currency, ten_thousandths: (amount * 1e4).round() as u64 }
    }

    pub fn amount(self) -> f64 {
        self.ten_thousandths as f64 / 1e4
    }

    /// `None` across currencies.
    pub fn compare(self, other: Money) -> Option<Ordering> {
        (self.currency == other.currency).then(|| self.ten_thousandths.cmp(&other.ten_thousandths))
    }
}

impl WrittenMoney {
    pub(crate) fn new(span: Range<usize>, money: Entry<Money>) -> WrittenMoney {
        WrittenMoney { figure: span.clone(), span, money }
    }

    /// Takes in `next` if that is the same sum over again, in brackets or after 大写.
    fn absorbs(&mut self, next: &WrittenMoney, text: &str) -> bool {
        let between = &text[self.span.end..next.span.start];
        let is_restated =
            regex!(r"^(?:/[月年])?[ _]*(?:[(（] ?|[(（，,；;]? ?[(（]?[大小]写[)）]?[:：]?[ _]*)$")
                .is_match(between);
        let in_digits = |it: &WrittenMoney| {
            text[it.figure.clone()].contains(|c: char| narrow(c).is_ascii_digit())
        };
        let is_other_sum = in_digits(self) && in_digits(next) && self.money != next.money;
        if !is_restated || is_other_sum {
            return false;
        }
        if in_digits(next) && !in_digits(self) {
            (self.figure, self.money) = (next.figure.clone(), next.money);
        }
        let is_open = between.matches(['(', '（']).count() > between.matches([')', '）']).count();
        let closing =
            regex!("^[ _]*(?:only)?[)）]").find(&text[next.span.end..]).filter(|_| is_open);
        self.span.end = next.span.end + closing.map_or(0, |it| it.end());
        true
    }
}

/// Every sum in `text`, and every gap for one, in order.
pub fn sums(text: &str) -> Vec<WrittenMoney> {
    let mut found = en::money::find(text);
    if !text.is_ascii() {
        found.extend(zh::money::find(text));
    }
    found.sort_by_key(|sum| (sum.span.start, std::cmp::Reverse(sum.span.end)));
    found.dedup_by(|next, kept| next.span.start < kept.span.end || kept.absorbs(next, text));
    found
}

/// Every percentage or other share in `text`: `6.5%`, `five percent (5%)`, `万分之五`.
pub fn rates(text: &str) -> impl Iterator<Item = Range<usize>> {
    let rate = regex!({
        let figure = r"[0-9０-９]+(?:[.．][0-9０-９]+)?[ _]*(?:[%％‰]|(?i-u:per ?cent\b))";
        let count = en::counts::count_pattern();
        let words = format!(
            r"(?-u:\b){count}(?i-u:(?: and (?:a|one)[ -]half| point {count})? per ?cent\b)|[百千万]分之[0-9零一二三四五六七八九十点.]+"
        );
        format!(r"(?:{words}|{figure})(?: ?[(（](?:{words}|{figure})[)）])?")
    });
    rate.find_iter(text).map(|found| found.range())
}

/// The value of digits with any country's separators: `1,250.50`, `1.250,50`, `1 250`, `1,20,000`.
pub(crate) fn number(digits: &str, currency: Currency) -> Option<f64> {
    let digits: String = digits.chars().map(narrow).filter(|c| !" '’".contains(*c)).collect();
    let Some(at) = digits.rfind(['.', ',']) else { return digits.parse().ok() };
    let (whole, mark, last) = (&digits[..at], &digits[at..=at], &digits[at + 1..]);
    let is_group = last.len() == 3
        && whole != "0"
        && (mark == "," && !whole.contains('.')
            || whole.contains(mark)
            || !whole.contains(',') && currency == Currency::of(b"EUR"));
    let point = if is_group { "" } else { "." };
    format!("{}{point}{last}", whole.replace(['.', ','], "")).parse().ok()
}
