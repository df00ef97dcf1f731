//! A sentence in the form that patterns are written against: lower case, plain punctuation, and
//! `<date>`, `<period>`, `<amount>` or `<gap>` in place of each value.

use std::ops::Range;

use proviso_text::{
    Date, DateOrder, Entry, Gap, Period, Regex, WrittenDate, dates, gaps, is_han, narrow, periods,
};

use super::amount::amounts;
use crate::Value;

pub(crate) struct Sentence {
    /// Its place among the document's sentences.
    pub index: usize,
    pub span: Range<usize>,
    pub text: String,
    /// The headings that it stands under, in lower case.
    pub headings: String,
    pub in_schedule: bool,
    /// For each byte of `text`, and for its end, the offset in the document.
    origins: Vec<usize>,
    values: Vec<(Range<usize>, Held)>,
}

#[derive(Clone)]
enum Held {
    Date(WrittenDate),
    Period(Entry<Period>),
    Amount(Entry<()>),
    Gap(Gap),
}

/// One value, with the words on either side of it.
#[derive(Clone, Copy)]
pub(crate) struct Slot<'a> {
    pub sentence: &'a Sentence,
    pub before: &'a str,
    pub after: &'a str,
    held: &'a Held,
}

impl Sentence {
    pub fn new(index: usize, words: &str, start: usize, order: DateOrder) -> Sentence {
        let mut sentence = Sentence {
            index,
            span: start..start + words.len(),
            text: String::new(),
            headings: String::new(),
            in_schedule: false,
            origins: Vec::new(),
            values: Vec::new(),
        };
        let mut done = 0;
        for (span, held) in values(words, order) {
            sentence.push_words(&words[done..span.start], start + done);
            let from = sentence.text.len();
            sentence.text.push_str(held.name());
            sentence.origins.resize(sentence.text.len(), start + span.start);
            sentence.values.push((from..sentence.text.len(), held));
            done = span.end;
        }
        sentence.push_words(&words[done..], start + done);
        sentence.origins.push(sentence.span.end);
        sentence
    }

    fn push_words(&mut self, words: &str, start: usize) {
        for (at, c) in words.char_indices() {
            let plain = match narrow(c) {
                '“' | '”' | '「' | '」' | 'ʺ' => '"',
                '‘' | '’' => '\'',
                '<' | '>' | '_' => ' ',
                c if c.is_whitespace() => ' ',
                c => c.to_ascii_lowercase(),
            };
            let needless_space = || {
                let next = words[at..].trim_start().chars().next();
                self.text.ends_with(|c| c == ' ' || is_han(c)) || next.is_some_and(is_han)
            };
            if plain != ' ' || !needless_space() {
                self.text.push(plain);
                self.origins.resize(self.text.len(), start + at);
            }
        }
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot<'_>> + Clone {
        self.values.iter().map(|(at, held)| Slot {
            sentence: self,
            before: &self.text[..at.start],
            after: &self.text[at.end..],
            held,
        })
    }

    /// The value that starts at this offset of `text`.
    pub fn slot_at(&self, at: usize) -> Option<Slot<'_>> {
        self.slots().find(|slot| slot.before.len() == at)
    }

    pub fn has(&self, pattern: &Regex) -> bool {
        pattern.is_match(&self.text)
    }

    /// Where a range of `text` lies in the document.
    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        self.origins[range.start]..self.origins[range.end]
    }
}

impl Slot<'_> {
    /// A bare gap may stand for a date, a period or an amount.
    pub fn date(self) -> Option<Entry<Date>> {
        match self.held {
            Held::Date(written) => Some(written.date),
            Held::Gap(gap) => Some(Entry::Gap(*gap)),
            Held::Period(_) | Held::Amount(_) => None,
        }
    }

    pub fn period(self) -> Option<Entry<Period>> {
        match self.held {
            Held::Period(period) => Some(*period),
            Held::Gap(gap) => Some(Entry::Gap(*gap)),
            Held::Date(_) | Held::Amount(_) => None,
        }
    }

    pub fn amount(self) -> Option<Entry<()>> {
        match self.held {
            Held::Amount(amount) => Some(*amount),
            Held::Gap(gap) => Some(Entry::Gap(*gap)),
            Held::Date(_) | Held::Period(_) => None,
        }
    }

    pub fn is_bare_gap(self) -> bool {
        matches!(self.held, Held::Gap(_))
    }

    /// The date, the period or the gap that it holds.
    pub fn value(self) -> Option<Value> {
        self.date().map(Value::from).or(self.period().map(Value::from))
    }

    pub fn swapped(self) -> Option<Date> {
        if let Held::Date(written) = self.held { written.swapped } else { None }
    }

    /// Its place in the sentence's `text`.
    pub fn range(self) -> Range<usize> {
        self.before.len()..self.sentence.text.len() - self.after.len()
    }

    /// For a pattern that ends in `$`.
    pub fn follows(self, pattern: &Regex) -> bool {
        pattern.is_match(self.before.trim_end())
    }

    /// For a pattern that starts with `^`.
    pub fn precedes(self, pattern: &Regex) -> bool {
        pattern.is_match(self.after.trim_start())
    }
}

impl Held {
    fn name(&self) -> &'static str {
        match self {
            Held::Date(_) => "<date>",
            Held::Period(_) => "<period>",
            Held::Amount(_) => "<amount>",
            Held::Gap(_) => "<gap>",
        }
    }
}

/// Each kind of value is looked for in what the kinds before it have left.
fn values(words: &str, order: DateOrder) -> Vec<(Range<usize>, Held)> {
    type Found = Vec<(Range<usize>, Held)>;
    let finders: [&dyn Fn(&str) -> Found; 4] = [
        &|text| dates(text, order).into_iter().map(|d| (d.span.clone(), Held::Date(d))).collect(),
        &|text| periods(text).into_iter().map(|p| (p.span, Held::Period(p.period))).collect(),
        &|text| amounts(text).map(|(span, amount)| (span, Held::Amount(amount))).collect(),
        &|text| gaps(text).map(|(span, gap)| (span, Held::Gap(gap))).collect(),
    ];
    let mut rest = words.replace('\n', " ");
    let mut found = Found::new();
    for find in finders {
        for (span, held) in find(&rest) {
            rest.replace_range(span.clone(), &"\0".repeat(span.len()));
            found.push((span, held));
        }
    }
    found.sort_by_key(|(span, _)| span.start);
    // The rule that a value was typed on is not a gap.
    let filled: Vec<_> =
        found.iter().filter(|(_, held)| !matches!(held, Held::Gap(_))).cloned().collect();
    found.retain(|(gap, held)| {
        let touches = |span: &Range<usize>| span.end == gap.start || span.start == gap.end;
        !matches!(held, Held::Gap(_)) || !filled.iter().any(|(span, _)| touches(span))
    });
    found
}
