//! Takes page numbers and running headers and footers out of the pages.
//!
//! Losing a line of a contract is worse than keeping a header, so a line goes only if it repeats
//! from page to page, lies in the margin or beside a page number, and is set apart from the text.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use proviso_documents::Aside;
use proviso_documents::Marker;
use proviso_text::{joint, pattern};
use regex::Regex;

use super::lines::Line;
use super::paragraphs::dangles;
use super::{Page, folios, quantile};

/// The most lines that a header or footer has.
const DEPTH: usize = 6;
/// The share of the page's height, at its top and at its foot, that may be margin.
const MARGIN: f64 = 0.15;

static PAGE_NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:P|p)(?:age|AGE)[ -]?[0-9]+(?: ?(?:of|OF|/) ?[0-9]+)?|[0-9]+ ?\| ?P ?a ?g ?e|[第共] ?[0-9]+ ?[页頁]",
    )
});

/// Returns each header and footer once, without its page number.
pub fn remove(pages: &mut [Page]) -> Vec<(Aside, String)> {
    let (mut running, mut seen) = (Vec::new(), HashSet::new());
    let folios = folios::find(pages);
    let repeats = Repeats::count(pages, &folios);
    for ((n, page), folios) in pages.iter_mut().enumerate().zip(folios) {
        let mut gone = folios.clone();
        for edge in edges(page, &folios) {
            let count = edge.running_lines(page, |line| repeats.has(line, n, edge.folio.is_some()));
            gone.extend(&edge.inwards[..count]);
        }
        gone.sort_unstable();
        gone.dedup();
        let mut own: Vec<(Aside, String)> = Vec::new();
        let sideways = page.asides.iter().filter(|line| repeats.has(line, n, false));
        for line in gone.iter().map(|&at| &page.lines[at]).chain(sideways) {
            let above = f64::from(line.y) < page.area.center().y;
            let text = repeats.wording(line, n);
            let is_worded = text.chars().filter(|c| c.is_alphanumeric()).count() > 1
                && !folios::is_number(&text);
            let aside = if above { Aside::Header } else { Aside::Footer };
            match own.last_mut() {
                _ if !is_worded => {}
                Some((last, so_far)) if *last == aside && wraps(so_far, &text) => {
                    so_far.extend([joint(so_far, &text), &text])
                }
                _ => own.push((aside, text)),
            }
        }
        running.extend(own.into_iter().filter(|(_, text)| seen.insert(text.replace(' ', ""))));
        let mut at = 0..;
        page.lines.retain(|_| at.next().is_some_and(|at| !gone.contains(&at)));
        page.asides.retain(|line| !repeats.has(line, n, false));
    }
    running
}

fn wraps(line: &str, next: &str) -> bool {
    next.starts_with(char::is_lowercase) || line.rsplit(' ').next().is_some_and(dangles)
}

/// The lines next to the top or foot of the page, or to a page number.
struct Edge {
    inwards: Vec<usize>,
    folio: Option<usize>,
}

fn edges(page: &Page, folios: &[usize]) -> Vec<Edge> {
    let edge = |lines: &mut dyn Iterator<Item = usize>, folio| Edge {
        inwards: lines.take_while(|at| !folios.contains(at)).take(DEPTH + 1).collect(),
        folio,
    };
    let end = page.lines.len();
    let mut edges = vec![edge(&mut (0..end), None), edge(&mut (0..end).rev(), None)];
    for &at in folios {
        edges.extend([edge(&mut (at + 1..end), Some(at)), edge(&mut (0..at).rev(), Some(at))]);
    }
    edges
}

impl Edge {
    fn running_lines(&self, page: &Page, repeats: impl Fn(&Line) -> bool) -> usize {
        let line = |at: &usize| &page.lines[*at];
        let lines: Vec<&Line> = self.inwards.iter().map(line).collect();
        let step = |a: &Line, b: &Line| (a.y - b.y).abs() / a.size.min(b.size);
        let depth = |line: &Line| {
            let y = f64::from(line.y);
            (y - page.area.y0).min(page.area.y1 - y) / page.area.height()
        };
        let is_number = |line: &Line| self.folio.is_some() && folios::bare_number(line).is_some();
        let running =
            |line: &&&Line| (repeats(line) || is_number(line)) && page.rules.band(line).is_none();
        let repeated = lines.iter().take_while(running).count();
        // Pages that repeat throughout, as forms do, give no sign of where the header stops.
        let (margin, gap) =
            if repeated > DEPTH { (0.1, 1.25 * pitch(&page.lines)) } else { (MARGIN, 1.6) };

        let mut outer = self.folio.as_ref().map(line).filter(|_| repeated <= DEPTH);
        let mut count = 0;
        for (n, &line) in lines[..repeated.min(DEPTH)].iter().enumerate() {
            if depth(line) > margin && outer.is_none_or(|outer| step(outer, line) > 6.0) {
                break;
            }
            outer = outer.and(Some(line));
            let apart = |inner: &&Line| step(line, inner) > gap || line.size < 0.92 * inner.size;
            // With nothing beyond it, it must hang on a page number: else it is all that the page says.
            if lines.get(n + 1).map_or(outer.is_some() || lines.len() + 1 < page.lines.len(), apart)
            {
                count = n + 1;
            }
        }
        count
    }
}

fn pitch(lines: &[Line]) -> f32 {
    quantile(lines.windows(2).map(|pair| (pair[1].y - pair[0].y) / pair[0].size), 0.25)
        .unwrap_or(0.0)
}

/// What stays the same in a running line: its size, its words, and how far a number in it is from
/// the page's own.
type Key = (i32, String, Option<i64>);

struct Repeats {
    pages_with: HashMap<Key, Vec<usize>>,
    pages: usize,
    fewest: usize,
}

impl Repeats {
    fn count(pages: &[Page], folios: &[Vec<usize>]) -> Repeats {
        let mut pages_with: HashMap<Key, Vec<usize>> = HashMap::new();
        for (n, (page, folios)) in pages.iter().zip(folios).enumerate() {
            let lines = edges(page, folios).into_iter().flat_map(|edge| edge.inwards);
            for key in
                lines.map(|at| &page.lines[at]).chain(&page.asides).flat_map(|it| keys(it, n))
            {
                let on = pages_with.entry(key).or_default();
                on.extend((on.last() != Some(&n)).then_some(n));
            }
        }
        let fewest = pages.iter().filter(|page| !page.lines.is_empty()).count().clamp(2, 3);
        Repeats { pages_with, pages: pages.len(), fewest }
    }

    /// The line without the number that counts up from page to page.
    fn wording(&self, line: &Line, page: usize) -> String {
        let mut text = PAGE_NUMBER.replace_all(&line.text(), "").into_owned();
        let counts = |key: &Key| self.pages_with.get(key).is_some_and(|on| on.len() > 1);
        if let Some(offset) = keys(line, page).into_iter().filter(counts).find_map(|key| key.2) {
            let number = (page as i64 + offset).to_string();
            let is_digit = |c: char| c.is_ascii_digit();
            let is_whole = |at: &usize| {
                !text[..*at].ends_with(is_digit) && !text[at + number.len()..].starts_with(is_digit)
            };
            if text.len() == line.text().len()
                && let Some(at) = text.rmatch_indices(&number).map(|it| it.0).find(is_whole)
            {
                text.replace_range(at..at + number.len(), "");
            }
        }
        text.trim_matches([' ', ',', '|', '-', '–', '—', '·', '/', '，']).to_owned()
    }

    /// Odd and even pages may differ. Beside a page number, each short schedule may have its own.
    fn has(&self, line: &Line, page: usize, by_folio: bool) -> bool {
        let nearby = page.saturating_sub(5)..(page + 6).min(self.pages);
        let fewest = self.fewest.max(if by_folio { 0 } else { (nearby.len() * 2).div_ceil(5) });
        let runs = |on: &Vec<usize>| {
            on.partition_point(|&n| n < nearby.end) - on.partition_point(|&n| n < nearby.start)
                >= fewest
        };
        keys(line, page).iter().any(|key| self.pages_with.get(key).is_some_and(runs))
    }
}

fn keys(line: &Line, page: usize) -> Vec<Key> {
    let (text, size) = (line.squeezed(), (line.size / 2.0).round() as i32);
    let mut keys = Vec::new();
    // "Schedule 1" and "Schedule 2" may well head two pages in a row.
    let is_heading = |marker: Marker| !marker.bare;
    if text.contains(|c: char| c.is_ascii_digit())
        && !Marker::parse(&line.text()).is_some_and(is_heading)
    {
        let mut at = 0;
        for chunk in
            text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).take(40)
        {
            let end = at + chunk.len();
            if let Ok(number) = text[at..end].parse::<u32>() {
                let offset = i64::from(number) - page as i64;
                keys.push((size, format!("{}#{}", &text[..at], &text[end..]), Some(offset)));
            }
            at = end;
        }
    }
    keys.push((size, text, None));
    keys
}
