//! Removes page numbers and running headers and footers.
//!
//! Losing a line of a contract is worse than keeping a header, so a line goes only if it is both
//! repeated from page to page and set apart from the text.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::lines::Line;
use super::{Page, quantile};
use crate::tree::Marker;

/// The most lines that a header or footer has.
const DEPTH: usize = 5;

static FOLIO: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"^(?:[-–—·]+(?:[0-9]{1,4}|[ivx]{1,5})[-–—·]+|[Pp](?:age|AGE)[-]?[0-9]{1,4}(?:(?:of|OF|/)[0-9]{1,4})?|[0-9]{1,4}(?:of|\|Page)[0-9]{0,4}|(?:共[0-9]+页[，,/]?)?第[0-9]+页(?:[，,/（(]?共[0-9]+页[）)]?)?)$";
    Regex::new(pattern).expect("a valid pattern")
});

pub fn remove(pages: &mut [Page]) {
    remove_repeated(pages);
    remove_page_numbers(pages);
}

/// What stays the same in a running line: its size, its words, and how far a number in it is from
/// the page's own.
type Key = (i32, String, Option<i64>);

fn keys(line: &Line, page: usize) -> Vec<Key> {
    let (text, size) = (squeezed(line), (line.size / 2.0).round() as i32);
    // "Schedule 1" and "Schedule 2" may well head two pages in a row.
    let label = Marker::parse(&line.text()).filter(|marker| !marker.bare).map_or(0, |it| it.len);
    let mut keys = Vec::new();
    let mut at = 0;
    for chunk in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        let end = at + chunk.len();
        if let Ok(number) = text[at..end].parse::<u32>()
            && at >= label
            && keys.len() < 12
        {
            let offset = i64::from(number) - page as i64;
            keys.push((size, format!("{}#{}", &text[..at], &text[end..]), Some(offset)));
        }
        at = end;
    }
    keys.push((size, text, None));
    keys
}

fn squeezed(line: &Line) -> String {
    line.words.iter().map(|word| word.text.as_str()).collect()
}

fn remove_repeated(pages: &mut [Page]) {
    let mut seen: HashMap<Key, Vec<usize>> = HashMap::new();
    for (n, page) in pages.iter().enumerate() {
        let edges = page.lines.iter().take(DEPTH).chain(page.lines.iter().rev().take(DEPTH));
        for key in edges.chain(&page.asides).flat_map(|line| keys(line, n)) {
            let on = seen.entry(key).or_default();
            if on.last() != Some(&n) {
                on.push(n);
            }
        }
    }
    let fewest = pages.iter().filter(|page| !page.lines.is_empty()).count().clamp(2, 3);
    // Odd and even pages may differ, and so may each schedule's.
    let runs = |on: &Vec<usize>| on.len() >= fewest && on.len() * 3 > on[on.len() - 1] - on[0];
    for (n, page) in pages.iter_mut().enumerate() {
        let repeats = |line: &Line| keys(line, n).iter().any(|key| seen.get(key).is_some_and(runs));
        page.asides.retain(|line| !repeats(line));
        let running =
            |line: &Line| is_folio(line) || repeats(line) && page.rules.band(line).is_none();
        let (height, top) = (page.area.height() as f32, page.area.y0 as f32);
        let pitch = pitch(&page.lines);
        let header =
            margin(page.lines.iter(), pitch, |it| it.y - top < 0.14 * height && running(it));
        let numbered = page.lines.iter().rev().take(DEPTH).any(is_number);
        let low = |line: &Line| numbered || line.y - top > 0.84 * height;
        let footer = margin(page.lines[header..].iter().rev(), pitch, |it| low(it) && running(it));
        page.lines.truncate(page.lines.len() - footer);
        page.lines.drain(..header);
    }
}

fn pitch(lines: &[Line]) -> f32 {
    let steps = lines.windows(2).map(|pair| pair[1].y - pair[0].y);
    let em = lines.get(lines.len() / 2).map_or(0.0, |line| line.size);
    quantile(steps, 0.25).unwrap_or(0.0).min(2.2 * em)
}

/// How many of `lines`, counted from the page's edge, are running lines with the text beyond them.
fn margin<'a>(
    lines: impl Iterator<Item = &'a Line>,
    pitch: f32,
    running: impl Fn(&Line) -> bool,
) -> usize {
    let lines: Vec<&Line> = lines.take(DEPTH + 1).collect();
    let apart = |outer: &Line, inner: &Line| {
        (outer.y - inner.y).abs() > 1.25 * pitch
            || outer.size < 0.92 * inner.size
            || is_number(outer)
    };
    let candidates = lines.windows(2).take_while(|pair| running(pair[0]));
    candidates.enumerate().filter(|(_, it)| apart(it[0], it[1])).last().map_or(0, |(n, _)| n + 1)
}

fn is_folio(line: &Line) -> bool {
    line.words.len() <= 12 && FOLIO.is_match(&squeezed(line))
}

fn bare_number(line: &Line) -> Option<usize> {
    let text = (line.words.len() <= 3 && line.runs(1.0).count() == 1).then(|| squeezed(line))?;
    text.parse().ok().filter(|_| text.len() <= 4)
}

/// `iv`, `A-2`: how front matter and schedules number their pages.
fn is_lettered_number(line: &Line) -> bool {
    let [word] = &line.words[..] else { return false };
    let lettered = word.text.split_once('-').is_some_and(|(part, number)| {
        part.len() <= 3
            && part.bytes().all(|b| b.is_ascii_uppercase())
            && number.parse::<u8>().is_ok()
    });
    lettered || word.text.len() <= 4 && word.text.bytes().all(|b| b"ivx".contains(&b))
}

fn is_number(line: &Line) -> bool {
    is_folio(line) || bare_number(line).is_some() || is_lettered_number(line)
}

/// Also in mid-page, where a converted file keeps the page numbers of its original.
fn remove_page_numbers(pages: &mut [Page]) {
    // Each lone number away from the left margin: its page, its line, its place overall, its value.
    let mut numbers = Vec::new();
    let mut gone: Vec<Vec<usize>> = vec![Vec::new(); pages.len()];
    let mut lines_before = 0;
    for (n, page) in pages.iter().enumerate() {
        let (left, width) = (page.area.x0 as f32, page.area.width() as f32);
        for (at, line) in page.lines.iter().enumerate() {
            if !is_number(line) || page.rules.band(line).is_some() {
                continue;
            }
            let outermost = at == 0 || at + 1 == page.lines.len();
            let centred = ((line.x0() + line.x1()) / 2.0 - left - width / 2.0).abs() < 0.1 * width;
            let far =
                |other: &Line| other.y == line.y || (other.y - line.y).abs() > 1.5 * line.size;
            let alone = page.lines[at.saturating_sub(1)..].iter().take(3).all(far);
            match bare_number(line) {
                Some(value)
                    if outermost
                        && alone
                        && (value == n + 1
                            || centred && value < 1000 && value <= pages.len() + 1) =>
                {
                    gone[n].push(at);
                    numbers.push((n, at, lines_before + at, value));
                }
                Some(value) if outermost || alone => {
                    numbers.push((n, at, lines_before + at, value))
                }
                None if is_folio(line) || centred && alone && at > 0 => gone[n].push(at),
                _ => {}
            }
        }
        lines_before += page.lines.len();
    }
    for chain in numbers.chunk_by(|a, b| b.3 == a.3 + 1 && (b.0 > a.0 || b.2 - a.2 > 12)) {
        if chain.len() >= 3 {
            chain.iter().for_each(|&(page, at, ..)| gone[page].push(at));
        }
    }
    for (page, gone) in pages.iter_mut().zip(gone) {
        let mut at = 0..;
        page.lines.retain(|_| at.next().is_some_and(|at| !gone.contains(&at)));
    }
}
