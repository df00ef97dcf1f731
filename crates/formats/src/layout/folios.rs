//! Finds page numbers: also in mid-page, where a converted file keeps those of its original.

use std::collections::HashMap;
use std::sync::LazyLock;

use proviso_text::pattern;
use regex::Regex;

use super::Page;
use super::lines::Line;

/// Unmistakable even where it occurs once.
static DECORATED: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"[-–—·]+(?:N|[ivx]{1,5})[-–—·]+|P(?:age|AGE)-?N(?:(?:of|OF|/)N)?|NofN|N\|Page";
    let chinese = r"(?:共N页[，,/]?)?第N页(?:[，,/（(]?共N页[）)]?)?";
    pattern(&format!("^(?:{english}|{chinese})$").replace('N', "[0-9]{1,4}"))
});

/// How many lines apart two numbers on one sheet must be to belong to two pages.
const SHORTEST_PAGE: usize = 12;

/// For each page, which of its lines are page numbers.
pub fn find(pages: &[Page]) -> Vec<Vec<usize>> {
    let mut found = vec![Vec::new(); pages.len()];
    let mut counters = Counters::default();
    let mut lines_before = 0;
    for (n, page) in pages.iter().enumerate() {
        for (at, line) in page.lines.iter().enumerate() {
            match judge(page, at, n + 1, pages.len()).filter(|_| page.rules.band(line).is_none()) {
                Some(Folio::Certain) => found[n].push(at),
                Some(Folio::Counter { wording, value, certain }) => {
                    found[n].extend(certain.then_some(at));
                    counters.add(wording, value, Place { page: n, at, overall: lines_before + at });
                }
                None => {}
            }
        }
        lines_before += page.lines.len();
    }
    for place in counters.chains.into_iter().filter(|chain| chain.len() >= 3).flatten() {
        found[place.page].push(place.at);
    }
    for lines in &mut found {
        lines.sort_unstable();
        lines.dedup();
    }
    found
}

enum Folio {
    Certain,
    /// A page number if others in the same wording count up to it or on from it.
    Counter {
        wording: String,
        value: usize,
        certain: bool,
    },
}

fn judge(page: &Page, at: usize, page_number: usize, page_count: usize) -> Option<Folio> {
    let line = &page.lines[at];
    if let Some(counter) = worded_counter(line).filter(|_| line.words.len() > 4) {
        return Some(counter);
    }
    let text = (line.words.len() <= 12).then(|| line.squeezed()).filter(|text| text.len() < 40)?;
    if DECORATED.is_match(&text) {
        return Some(Folio::Certain);
    }

    let middle = f64::from(line.x0() + line.x1()) / 2.0 - page.area.center().x;
    let centred = middle.abs() < 0.15 * page.area.width();
    // One more line, such as a filing's source, may follow a centred number.
    let outermost = at == 0 || at + 1 + usize::from(centred) >= page.lines.len();
    let is_far = |other: Option<usize>| {
        let other = other.and_then(|at| page.lines.get(at));
        other.is_none_or(|other| {
            (other.y - line.y).abs() > 1.5 * line.size || bare_number(other).is_some()
        })
    };
    let alone = is_far(at.checked_sub(1)) && is_far(Some(at + 1));
    match bare_number(line) {
        Some(value) if outermost || alone && middle > -0.35 * page.area.width() => {
            let expected = value == page_number || centred && value <= page_count + 1;
            Some(Folio::Counter {
                wording: String::new(),
                value,
                certain: outermost && alone && expected,
            })
        }
        None if centred && alone && at > 0 && is_lettered(&text) => Some(Folio::Certain),
        _ => worded_counter(line),
    }
}

/// `Supply Agreement, page 4`. In a sentence, that is a reference.
fn worded_counter(line: &Line) -> Option<Folio> {
    let at = line.words.iter().position(|word| matches!(word.text.as_str(), "Page" | "PAGE"))?;
    let value = line.words.get(at + 1)?.text.parse().ok()?;
    let others = line.words[..at].iter().chain(&line.words[at + 2..]);
    Some(Folio::Counter {
        wording: others.map(|word| word.text.as_str()).collect(),
        value,
        certain: false,
    })
}

pub fn bare_number(line: &Line) -> Option<usize> {
    let text = (line.words.len() <= 3 && line.runs(1.0).count() == 1).then(|| line.squeezed())?;
    text.parse().ok().filter(|_| text.len() <= 4)
}

/// Whether a line is a page number and nothing else.
pub fn is_number(text: &str) -> bool {
    let text = text.replace(' ', "");
    text.len() <= 4 && text.parse::<u16>().is_ok()
        || is_lettered(&text)
        || DECORATED.is_match(&text)
}

/// `iv`, `A-2`: how front matter and schedules number their pages.
fn is_lettered(text: &str) -> bool {
    let scheduled = text.split_once('-').is_some_and(|(part, number)| {
        (1..=3).contains(&part.len())
            && part.bytes().all(|b| b.is_ascii_uppercase())
            && number.parse::<u8>().is_ok()
    });
    scheduled || text.len() <= 4 && text.bytes().all(|b| b"ivx".contains(&b))
}

#[derive(Clone, Copy)]
struct Place {
    page: usize,
    at: usize,
    overall: usize,
}

/// Numbers that count up by one, a page apart.
#[derive(Default)]
struct Counters {
    chains: Vec<Vec<Place>>,
    /// The chain that each wording and value would continue.
    awaited: HashMap<(String, usize), usize>,
}

impl Counters {
    fn add(&mut self, wording: String, value: usize, place: Place) {
        let mut key = (wording, value);
        let follows = |&chain: &usize| {
            self.chains[chain].last().is_some_and(|last: &Place| match place.page - last.page {
                0 => place.overall - last.overall > SHORTEST_PAGE,
                pages => pages <= 3,
            })
        };
        let chain = self.awaited.get(&key).copied().filter(follows).unwrap_or_else(|| {
            self.chains.push(Vec::new());
            self.chains.len() - 1
        });
        self.chains[chain].push(place);
        key.1 = value.saturating_add(1);
        self.awaited.insert(key, chain);
    }
}
