//! Joins a flow's lines into paragraphs.

use hayro::kurbo::Rect;
use proviso_documents::BlockKind;
use proviso_documents::{Marker, is_contents_title};
use proviso_text::{ends_statement, is_wide};

use super::hyphens::{SOFT, append};
use super::lines::{Line, unmarked};
use super::rules::Rules;
use super::{bidi, median, quantile, tables};
use crate::blocks::row;
use crate::symbols::SUPERSCRIPTS;

/// A block to be, with the lines by which it might join a block in another flow.
pub struct Piece {
    pub text: String,
    pub kind: BlockKind,
    pub opening: Option<Shape>,
    pub closing: Option<Shape>,
    /// Empty for one that was not made of lines.
    pub area: Rect,
}

impl Piece {
    pub fn new(text: String, kind: BlockKind) -> Piece {
        Piece { text, kind, opening: None, closing: None, area: Rect::ZERO }
    }
}

/// What a line shows of its place in a paragraph. Lengths are in ems.
#[derive(Debug, Clone, Copy)]
pub struct Shape {
    size: f32,
    indent: f32,
    width: f32,
    /// What is left up to the right margin.
    room: f32,
    /// The least that could have gone at the end of the line above.
    first_word: f32,
    /// It opens with a clause number, a bullet or the name of a field, or heads the contents.
    numbered: bool,
    lower_case: bool,
    chinese: bool,
    ending: Ending,
}

/// How strongly a line's last word asks for more.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
enum Ending {
    Finished,
    Open,
    LowerCase,
    /// A word that no heading or item of a list ends with.
    Dangling,
}

const DANGLING: &[&str] = &[
    "a",
    "an",
    "the",
    "this",
    "that",
    "such",
    "any",
    "its",
    "of",
    "to",
    "in",
    "on",
    "by",
    "for",
    "with",
    "under",
    "as",
    "is",
    "be",
    "shall",
    "section",
    "sections",
    "clause",
    "article",
    "paragraph",
    "exhibit",
    "schedule",
    "appendix",
    "§",
];

pub fn dangles(word: &str) -> bool {
    word != "A" && DANGLING.iter().any(|it| it.eq_ignore_ascii_case(word))
        || word.ends_with(['–', SOFT])
}

impl Ending {
    fn of(text: &str) -> Ending {
        let word = text.rsplit(' ').next().unwrap_or(text);
        if ends_statement(text) {
            Ending::Finished
        } else if dangles(word) {
            Ending::Dangling
        } else if word.ends_with([',', '-', '，', '、'])
            || word.bytes().all(|b| b.is_ascii_lowercase())
        {
            Ending::LowerCase
        } else {
            Ending::Open
        }
    }
}

impl Shape {
    fn new(line: &Line, text: &str, left: f32, right: f32) -> Shape {
        let (size, first) = (line.size, &line.words[0]);
        let chinese = text.starts_with(is_wide) || text.ends_with(is_wide);
        let tabbed = line.runs(0.9).next().is_some_and(|run| run.len() == 1);
        // A reference or a figure may fall at the start of a line too.
        let is_number = |marker: Marker| {
            let (label, rest) = (text[..marker.len].trim_end(), text[marker.len..].trim_start());
            match rest.chars().next() {
                _ if tabbed && !rest.is_empty() => true,
                Some(c) if c.is_lowercase() => !marker.worded && label.ends_with([')', '.']),
                next => !marker.bare || next.is_some_and(char::is_alphabetic),
            }
        };
        let is_bullet = text.starts_with(['•', '●', '▪', '■', '◦'])
            || tabbed && !first.text.contains(|c: char| c.is_alphanumeric() || c == '_');
        let is_field = first.text.starts_with(char::is_uppercase) && first.text.ends_with(':');
        let (before, after) = ((line.x0() - left) / size, (right - line.x1()) / size);
        let (indent, room) =
            if bidi::runs_leftwards(text) { (after, before) } else { (before, after) };
        Shape {
            size,
            indent,
            width: (line.x1() - line.x0()) / size,
            room,
            first_word: if chinese { 2.0 } else { (first.x1 - first.x0) / size + 0.3 },
            numbered: is_bullet
                || is_field
                || is_contents_title(text)
                || Marker::parse(text).is_some_and(is_number),
            lower_case: text.starts_with(char::is_lowercase),
            chinese,
            ending: Ending::of(text),
        }
    }

    fn is_finished(&self) -> bool {
        self.ending == Ending::Finished
    }

    /// Whether the line broke because the next word would not fit.
    fn is_full_before(&self, next: &Shape) -> bool {
        self.width >= 9.0 && self.room < next.first_word + 0.5
    }

    /// Text typed with fixed line ends is ragged, whatever its font.
    fn is_long(&self) -> bool {
        !self.chinese && self.width >= 22.0
    }
}

/// Whether `next` continues the sentence of `last`, by what the two lines alone show.
pub fn runs_on(last: &Shape, next: &Shape) -> bool {
    let full = last.is_full_before(next);
    let same_size = (last.size / next.size - 1.0).abs() < 0.13;
    if last.is_finished() {
        return next.lower_case && !next.numbered && (full || last.is_long());
    }
    let dangles = last.is_long() && last.ending == Ending::Dangling;
    if next.numbered {
        let cut = full && (last.ending >= Ending::LowerCase || next.chinese && next.indent < 0.5);
        return same_size && next.indent < last.indent + 0.5 && (cut || dangles);
    }
    let nearly_full = last.is_long()
        && !last.numbered
        && (last.ending >= Ending::LowerCase || last.room < 0.15 * last.width);
    next.lower_case && (full || last.width >= 12.0) || same_size && (full || dangles || nearly_full)
}

/// How a flow sets its paragraphs.
struct Setting {
    /// From one baseline to the next inside a paragraph.
    pitch: f32,
    /// Paragraphs have space between them, so lines without it belong together.
    spaced: bool,
}

impl Setting {
    fn new(lines: &[Line], shapes: &[Shape]) -> Setting {
        let steps = || (1..lines.len()).map(|n| (n, (lines[n].y - lines[n - 1].y) / lines[n].size));
        let wraps = steps().filter(|&(n, _)| runs_on(&shapes[n - 1], &shapes[n]));
        let pitch = median(wraps.map(|(_, step)| step)).map_or(1.2, |pitch| pitch.min(3.0));
        let ends =
            steps().filter(|&(n, _)| shapes[n - 1].is_finished() && shapes[n - 1].room > 6.0);
        Setting {
            pitch,
            spaced: median(ends.map(|(_, step)| step)).is_some_and(|it| it > 1.25 * pitch),
        }
    }

    fn joins(&self, last: &Shape, next: &Shape, step: f32, last_is_first: bool) -> bool {
        let plainly = !last.is_finished() && next.lower_case && !next.numbered;
        if step > 1.2 * self.pitch + 0.05 {
            return plainly && step < 3.2 && (last.is_full_before(next) || last.is_long());
        }
        let shift = next.indent - last.indent;
        if !last.is_finished() {
            let centred = last.indent > 3.0 && (last.indent - last.room).abs() < 1.5;
            let wrapped = self.spaced && last.is_long() && !next.numbered && !centred;
            let indented = shift > 1.0 && !last_is_first;
            return plainly && last.width >= 12.0 || !indented && (wrapped || runs_on(last, next));
        }
        // After a full stop, only an indent or a gap tells a new paragraph from a new sentence.
        let opens = next.numbered
            || if last_is_first {
                next.chinese && shift > -1.0 && next.indent > 1.0
            } else {
                shift > 1.0
            };
        let same_size = (last.size / next.size - 1.0).abs() < 0.13;
        !opens
            && same_size
            && (last.is_full_before(next) || (self.spaced || next.lower_case) && last.is_long())
    }
}

pub fn pieces(lines: &[Line], rules: &Rules, page: Rect, body_size: f32) -> Vec<Piece> {
    let texts: Vec<String> = lines.iter().map(Line::text).collect();
    let (left, right) = margins(lines, page);
    let shapes: Vec<Shape> = lines
        .iter()
        .zip(&texts)
        .map(|(line, text)| Shape::new(line, &unmarked(text), left, right))
        .collect();
    let setting = Setting::new(lines, &shapes);
    let notes_from = footnotes_start(lines, page, body_size);

    let mut pieces: Vec<Piece> = Vec::new();
    let (mut at, mut first_line) = (0, 0);
    while at < lines.len() {
        if let Some((rows, taken)) = tables::at(lines, at, rules) {
            let area = lines[at..at + taken]
                .iter()
                .map(area)
                .reduce(|a, b| a.union(b))
                .unwrap_or_default();
            pieces.extend(
                rows.iter().map(|cells| Piece { area, ..Piece::new(row(cells), BlockKind::Row) }),
            );
            at += taken;
            continue;
        }
        let shape = shapes[at];
        let joins = |last: Shape| {
            let step = (lines[at].y - lines[at - 1].y) / shape.size;
            at != notes_from && setting.joins(&last, &shape, step, at == first_line + 1)
        };
        match pieces.last_mut() {
            Some(piece) if piece.closing.is_some_and(joins) => {
                append(&mut piece.text, &texts[at]);
                piece.closing = Some(shape);
                piece.area = piece.area.union(area(&lines[at]));
            }
            _ => {
                let kind =
                    if at >= notes_from { BlockKind::Footnote } else { BlockKind::Paragraph };
                let opening = (at == 0).then_some(shape);
                let (text, area) = (texts[at].clone(), area(&lines[at]));
                pieces.push(Piece { text, kind, opening, closing: Some(shape), area });
                first_line = at;
            }
        }
        at += 1;
    }
    pieces
}

fn area(line: &Line) -> Rect {
    let [x0, y0, x1, y1] =
        [line.x0(), line.y - line.size, line.x1(), line.y + 0.3 * line.size].map(f64::from);
    Rect::new(x0, y0, x1, y1)
}

/// Where few lines reach the right margin, it is taken to mirror the left one.
fn margins(lines: &[Line], page: Rect) -> (f32, f32) {
    let left = quantile(lines.iter().map(Line::x0), 0.1).unwrap_or_default();
    let right = quantile(lines.iter().map(Line::x1), 0.9).unwrap_or_default();
    let reaching = lines.iter().filter(|line| right - line.x1() < 2.5 * line.size).count();
    let mirrored = (page.x1 + page.x0) as f32 - left;
    let shown = reaching >= 3 && reaching * 4 >= lines.len();
    (
        left,
        if shown {
            right
        } else {
            right.max(mirrored.min(0.8 * page.width() as f32 + page.x0 as f32))
        },
    )
}

/// The notes at the foot of the page, from the first line that opens with a note's mark.
fn footnotes_start(lines: &[Line], page: Rect, body_size: f32) -> usize {
    let small = lines.iter().rev().take_while(|line| line.size < 0.95 * body_size).count();
    let opens_note = |&at: &usize| {
        let marked =
            lines[at].words[0].text.starts_with(|c| SUPERSCRIPTS.contains(&c) || "*†①".contains(c));
        marked && at > 0 && f64::from(lines[at].y) > page.center().y
    };
    (lines.len() - small..lines.len()).find(opens_note).unwrap_or(lines.len())
}
