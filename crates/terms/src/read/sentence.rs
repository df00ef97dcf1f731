//! A sentence in the form that patterns are written against: lower case, plain punctuation, and
//! a placeholder such as `<date>` in place of each figure.

use std::ops::Range;
use std::sync::Arc;

use proviso_text::{
    Date, DateOrder, Entry, Gap, Money, Period, Regex, WrittenDate, WrittenMoney, dates, gaps,
    is_han, narrow, periods, rates, regex, sums,
};

use crate::places::places;
use crate::{Language, Place, Value};

pub(crate) struct Sentence {
    /// Its place among the document's sentences.
    pub index: usize,
    pub span: Range<usize>,
    pub text: String,
    pub language: Language,
    /// The headings that it stands under, the nearest first. These and the next four are in lower
    /// case.
    pub headings: Vec<String>,
    /// The name of the schedule or annex that it is in.
    pub schedule: Option<String>,
    /// The words that open the list in which it is an item.
    pub lead_in: Option<String>,
    /// The sentence before it in its clause, or nothing.
    pub before: String,
    /// The document's title.
    pub title: Arc<str>,
    pub is_heading: bool,
    /// It goes on in numbered items, of which it holds only the first.
    pub opens_list: bool,
    /// For each byte of `text`, and for its end, the offset in the document.
    origins: Vec<usize>,
    values: Vec<(Range<usize>, Held)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Figure {
    Date,
    Period,
    Amount,
    Rate,
    Place,
}

#[derive(Clone)]
enum Held {
    Date(WrittenDate),
    Period(Entry<Period>),
    Amount(WrittenMoney),
    Rate,
    Place(Place),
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
            language: Language::of(words),
            headings: Vec::new(),
            schedule: None,
            lead_in: None,
            before: String::new(),
            title: Arc::default(),
            is_heading: false,
            opens_list: false,
            origins: Vec::new(),
            values: Vec::new(),
        };
        let mut done = 0;
        for (span, held) in values(words, order) {
            sentence.push_words(&words[done..span.start], start + done);
            let from = sentence.text.len();
            sentence.text.push_str(held.figure().map_or("<gap>", Figure::placeholder));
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

impl<'a> Slot<'a> {
    /// A bare gap may stand for a date, a period or an amount.
    pub fn date(self) -> Option<Entry<Date>> {
        match self.held {
            Held::Date(written) => Some(written.date),
            Held::Gap(gap) => Some(Entry::Gap(*gap)),
            _ => None,
        }
    }

    pub fn period(self) -> Option<Entry<Period>> {
        match self.held {
            Held::Period(period) => Some(*period),
            Held::Gap(gap) => Some(Entry::Gap(*gap)),
            _ => None,
        }
    }

    pub fn amount(self) -> Option<Entry<Money>> {
        match self.held {
            Held::Amount(written) => Some(written.money),
            Held::Gap(gap) => Some(Entry::Gap(*gap)),
            _ => None,
        }
    }

    pub fn is_bare_gap(self) -> bool {
        matches!(self.held, Held::Gap(_))
    }

    pub fn place(self) -> Option<&'a Place> {
        if let Held::Place(place) = self.held { Some(place) } else { None }
    }

    pub fn is(self, figure: Figure) -> bool {
        self.held.figure() == Some(figure)
    }

    /// `None` for a sum or a rate, whose value takes in the unit beside it.
    pub fn value(self) -> Option<Value> {
        match self.held {
            Held::Date(written) => Some(written.date.into()),
            Held::Period(period) => Some((*period).into()),
            Held::Place(place) => Some(Value::Text(place.shown().to_owned())),
            Held::Gap(gap) | Held::Amount(WrittenMoney { money: Entry::Gap(gap), .. }) => {
                Some(Value::Gap(*gap))
            }
            Held::Amount(_) | Held::Rate => None,
        }
    }

    /// Where the document writes it. Of a sum in words and figures, the figures.
    pub fn figure(self) -> Range<usize> {
        let start = self.sentence.span.start;
        match self.held {
            Held::Amount(written) => start + written.figure.start..start + written.figure.end,
            _ => self.sentence.origin(self.range()),
        }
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

impl Figure {
    pub fn placeholder(self) -> &'static str {
        match self {
            Figure::Date => "<date>",
            Figure::Period => "<period>",
            Figure::Amount => "<amount>",
            Figure::Rate => "<rate>",
            Figure::Place => "<place>",
        }
    }
}

impl Held {
    fn figure(&self) -> Option<Figure> {
        match self {
            Held::Date(_) => Some(Figure::Date),
            Held::Period(_) => Some(Figure::Period),
            Held::Amount(_) => Some(Figure::Amount),
            Held::Rate => Some(Figure::Rate),
            Held::Place(_) => Some(Figure::Place),
            Held::Gap(_) => None,
        }
    }
}

/// Each kind of value is looked for in what the kinds before it have left.
fn values(words: &str, order: DateOrder) -> Vec<(Range<usize>, Held)> {
    type Found = Vec<(Range<usize>, Held)>;
    let finders: [&dyn Fn(&str) -> Found; 6] = [
        &|text| dates(text, order).into_iter().map(|d| (d.span.clone(), Held::Date(d))).collect(),
        &|text| periods(text).into_iter().map(|p| (p.span, Held::Period(p.period))).collect(),
        &|text| sums(text).into_iter().map(|sum| (sum.span.clone(), Held::Amount(sum))).collect(),
        &|text| rates(text).map(|span| (span, Held::Rate)).collect(),
        &|text| {
            let text = if regex!("(?i-u:law)|法").is_match(text) { text } else { "" };
            places(text).into_iter().map(|(span, place)| (span, Held::Place(place))).collect()
        },
        &|text| gaps(text).map(|(span, gap)| (span, Held::Gap(gap))).collect(),
    ];
    let mut rest = words.replace('\n', " ");
    let mut found = Found::new();
    for find in finders {
        for (span, held) in find(&rest) {
            if rest[span.clone()].contains('\0') {
                continue;
            }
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
