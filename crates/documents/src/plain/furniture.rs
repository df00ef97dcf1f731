//! Page numbers and running lines that a conversion to text left between pages.
//!
//! Only what sits at a page break and repeats or counts up is removed: a lone figure elsewhere may
//! be a price.

use std::collections::HashMap;
use std::sync::LazyLock;

use proviso_text::{ends_statement, pattern, tail};
use regex::Regex;

use super::Line;
use crate::tree::Marker;

/// This many blank lines stand for a page break.
pub(super) const PAGE_GAP: usize = 4;

const MOST_RUNNING_LINES: usize = 3;

static PAGE_LABEL: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i)^(?:[-–—] ?(?:[0-9]{1,4}|[ivx]{1,5}) ?[-–—]|page +[0-9]+(?: +of +[0-9]+)?|第 ?[0-9]+ ?页(?:[ ,，/]*共 ?[0-9]+ ?页)?|<page>(?: +[0-9]+)?)$",
    )
});

pub(super) fn remove(lines: Vec<Line>) -> Vec<Line> {
    let lines = without(lines, |lines, i| {
        let text = lines[i].text.trim();
        let rule = text.len() >= 8 && text.bytes().all(|b| b"_-=".contains(&b));
        PAGE_LABEL.is_match(text) || (rule && lines[i].gap >= PAGE_GAP)
    });

    let mut lines = (0..MOST_RUNNING_LINES).fold(lines, |lines, _| without_running_line(lines));

    let numbers: Vec<(usize, u32, usize)> = (0..lines.len())
        .filter(|&i| ends_page(&lines, i))
        .filter_map(|i| closing_number(lines[i].text).map(|(number, at)| (i, number, at)))
        .collect();
    for run in numbers.chunk_by(|a, b| b.1 > a.1 && b.1 - a.1 <= 2).filter(|run| run.len() >= 3) {
        for &(i, _, at) in run {
            lines[i].text = lines[i].text[..at].trim_end();
        }
    }
    without(lines, |lines, i| lines[i].text.is_empty())
}

/// Takes one layer of repeated headers and footers off the pages.
fn without_running_line(lines: Vec<Line>) -> Vec<Line> {
    let mut repeats: HashMap<&str, usize> = HashMap::new();
    for i in (0..lines.len()).filter(|&i| could_run(&lines, i)) {
        *repeats.entry(lines[i].text.trim()).or_default() += 1;
    }
    let breaks = lines.iter().filter(|line| line.gap >= PAGE_GAP).count();
    without(lines, |lines, i| {
        could_run(lines, i) && repeats[lines[i].text.trim()] >= (breaks / 3).max(3)
    })
}

fn ends_page(lines: &[Line], i: usize) -> bool {
    lines.get(i + 1).is_none_or(|next| next.gap >= PAGE_GAP)
}

fn could_run(lines: &[Line], i: usize) -> bool {
    let text = lines[i].text.trim();
    (lines[i].gap >= PAGE_GAP || ends_page(lines, i))
        && text.len() <= 160
        && !ends_statement(text)
        && Marker::parse(text).is_none()
}

/// The `7` or `-7-` that ends a line, and where it starts.
fn closing_number(line: &str) -> Option<(u32, usize)> {
    let word = tail(line, 8).rsplit(char::is_whitespace).next()?;
    let number = word.trim_matches('-').parse().ok().filter(|number| *number < 1000)?;
    Some((number, line.len() - word.len()))
}

/// Drops lines, handing their gaps to the line below.
fn without<'a>(
    lines: Vec<Line<'a>>,
    unwanted: impl Fn(&[Line<'a>], usize) -> bool,
) -> Vec<Line<'a>> {
    let mut kept = Vec::with_capacity(lines.len());
    let mut gap = 0;
    for (i, line) in lines.iter().enumerate() {
        gap += line.gap;
        if !unwanted(&lines, i) {
            kept.push(Line { gap: std::mem::take(&mut gap), ..*line });
        }
    }
    kept
}
