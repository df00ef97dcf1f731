//! Plain text becomes blocks: wrapped lines are joined, and paragraphs that a conversion ran
//! together are parted again.

mod furniture;
mod tables;

use proviso_text::{ends_statement, head, is_invisible, is_wide, joint, last_mark, tail};

use crate::tree::{Marker, is_capitals};
use crate::{Block, BlockKind, Extract, Format, PageReading};

/// Text with wider lines than this has one paragraph a line.
const WIDEST_WRAP: usize = 135;
const NARROWEST_WRAP: usize = 36;

struct Line<'a> {
    text: &'a str,
    page: u32,
    /// Blank lines above it.
    gap: usize,
}

impl Extract {
    /// Reads decoded plain text. Form feeds, if there are any, part its pages.
    pub fn from_text(text: &str) -> Extract {
        let text = text.replace("\r\n", "\n").replace(is_invisible, "");
        let sheets: Vec<&str> = text.trim_end().split('\u{c}').collect();
        let paged = sheets.len() > 1;
        let lines = furniture::remove(lines_of(&sheets));
        let (wrap, rows) = (wrap_width(&lines), tables::rows(&lines));

        let mut blocks: Vec<Block> = Vec::new();
        for (index, line) in lines.iter().enumerate() {
            let page = paged.then_some(line.page);
            if let Some(row) = &rows[index] {
                blocks.push(Block { page, ..Block::new(row.clone(), BlockKind::Row) });
                continue;
            }
            let wrapped =
                index > 0 && rows[index - 1].is_none() && continues(&lines[index - 1], line, wrap);
            // In wrapped text a run of spaces is only justification.
            let pieces = if wrap.is_some() { vec![line.text] } else { paragraphs(line.text) };
            for (nth, piece) in pieces.into_iter().enumerate() {
                let piece = piece.split_whitespace().collect::<Vec<_>>().join(" ");
                match blocks.last_mut() {
                    Some(last) if wrapped && nth == 0 => {
                        last.text.push_str(joint(&last.text, &piece));
                        last.text.push_str(&piece);
                    }
                    _ => blocks.push(Block { page, ..Block::new(piece, BlockKind::Paragraph) }),
                }
            }
        }
        let reading = |sheet: &&str| {
            if sheet.trim().is_empty() { PageReading::Blank } else { PageReading::Text }
        };
        let pages = if paged { sheets.iter().map(reading).collect() } else { Vec::new() };
        Extract { pages, ..Extract::of(Format::Text, blocks) }
    }
}

fn lines_of<'a>(sheets: &[&'a str]) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    for (page, sheet) in (1..).zip(sheets) {
        let mut gap = furniture::PAGE_GAP;
        for text in sheet.split(['\n', '\r', '\u{2028}', '\u{2029}']).map(str::trim_end) {
            if text.is_empty() {
                gap += 1;
            } else {
                lines.push(Line { text, page, gap: std::mem::take(&mut gap) });
            }
        }
    }
    lines
}

fn width(text: &str) -> usize {
    text.chars().map(|c| if is_wide(c) { 2 } else { 1 }).sum()
}

/// The column at which the text was wrapped, if it was.
fn wrap_width(lines: &[Line]) -> Option<usize> {
    let mut widths: Vec<usize> = lines.iter().map(|line| width(line.text)).collect();
    widths.sort_unstable();
    let wrap = *widths.get(widths.len() * 9 / 10)?;
    // Wrapping leaves many full lines that stop in the middle of a statement.
    let full = || lines.iter().filter(|line| width(line.text) * 5 >= wrap * 4);
    let broken = full().filter(|line| !ends_statement(line.text)).count();
    ((NARROWEST_WRAP..=WIDEST_WRAP).contains(&wrap) && broken >= 3 && broken * 2 > full().count())
        .then_some(wrap)
}

fn continues(above: &Line, line: &Line, wrap: Option<usize>) -> bool {
    let text = line.text.trim_start();
    if line.gap > 0 || text.starts_with(['•', '·', '*', '-', '|']) {
        return false;
    }
    let numbered = Marker::parse(text);
    let Some(wrap) = wrap else {
        return numbered.is_none()
            && width(above.text) >= NARROWEST_WRAP
            && !ends_statement(above.text)
            && text.starts_with(char::is_lowercase);
    };
    let first_word = text.split(|c| c == ' ' || is_wide(c)).next().map_or(0, width);
    let full = (width(above.text) + first_word) * 8 >= wrap * 7;
    if ends_statement(above.text) {
        let indent = |line: &Line| line.text.len() - line.text.trim_start().len();
        full && numbered.is_none() && indent(line) <= indent(above) && !text.starts_with(['"', '“'])
    } else if numbered.is_some() {
        full && last_mark(above.text).is_some_and(|c| c.is_alphabetic() || c == ',')
    } else {
        full || text.starts_with(char::is_lowercase)
    }
}

/// Parts a line at runs of spaces that stand where paragraph breaks once did.
fn paragraphs(line: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    let (mut start, mut at) = (0, 0);
    let mut last: Option<(&str, usize)> = None;
    for spaced in line.split_inclusive("   ") {
        let (run, from) = (spaced.trim(), at + spaced.len() - spaced.trim_start().len());
        at += spaced.len();
        if run.is_empty() {
            continue;
        }
        if let Some((above, end)) = last.replace((run, from + run.len()))
            && is_break(&line[start..end], above, run)
        {
            pieces.push(&line[start..end]);
            start = from;
        }
    }
    pieces.push(&line[start..]);
    pieces
}

/// Whether the spaces between `run`, the end of `paragraph`, and `next` were a paragraph break.
/// Others are the indents of lines since joined, or the tab after a number or before a page.
fn is_break(paragraph: &str, run: &str, next: &str) -> bool {
    let is_figure = |text: &str| text.len() <= 3 && text.bytes().all(|b| b.is_ascii_digit());
    let is_number = |text: &str| Marker::parse(text).is_some_and(|marker| marker.len == text.len());
    let after_lead_in = tail(run, 24).rsplit_once(": ").map_or(run, |(_, word)| word);
    let numbered = Marker::parse(next).is_some_and(|marker| !marker.bare);
    if is_number(after_lead_in) || is_figure(paragraph) || run.ends_with("....") {
        return false;
    }
    if next.starts_with(char::is_lowercase) && !numbered {
        return false;
    }
    if ends_statement(run) {
        return true;
    }
    let unfinished =
        run.rsplit(' ').next().is_some_and(|word| word.starts_with(char::is_lowercase));
    let shouted = run.len() > 45 && is_capitals(run) && is_capitals(head(next, 40)) && !numbered;
    let page_follows = next.split("  ").next().is_some_and(is_figure);
    let heading =
        paragraph.len() < 100 && (is_capitals(paragraph) || Marker::parse(paragraph).is_some());
    !(unfinished || shouted || page_follows) && (heading || is_capitals(next))
}
