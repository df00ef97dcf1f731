//! One page: from what is drawn on its sheet to its lines, and from those to its paragraphs.

use hayro::kurbo::{Line as Straight, Point, Rect};
use proviso_documents::Aside;
use proviso_documents::{BlockKind, ScannedLine};

use super::heights::Heights;
use super::lines::{self, Line, Word};
use super::paragraphs::{self, Piece};
use super::rules::{self, Rules};
use super::sheet::{Figure, Glyph, Note, Sheet, turned};
use super::{bidi, blanks, columns, fractions, margins, overlays, strikes, ticks};

/// A page's lines, with the page turned so that most of its text is upright.
#[derive(Default)]
pub struct Page {
    pub(super) lines: Vec<Line>,
    /// Text that runs in another direction, such as a note up the margin.
    pub(super) asides: Vec<Line>,
    pub(super) stamps: Vec<String>,
    notes: Vec<(Point, String)>,
    pub(super) rules: Rules,
    pub(super) area: Rect,
    pub scanned: Vec<ScannedLine>,
}

impl Page {
    pub fn new(sheet: &Sheet) -> Page {
        let turn = sheet.main_turn();
        let upright = turned(turn);
        let mut glyphs: Vec<Glyph> = sheet.glyphs(turn).collect();
        bidi::order_from_left(&mut glyphs);
        let boxes = apply_marks(&mut glyphs, sheet, turn);
        let drawn = sheet.segments.iter().map(|segment| upright * segment.line);
        let rules = Rules::new(drawn.filter(|line| !is_side(line, &boxes)));

        let mut words = lines::words(glyphs.iter());
        let overlays = if sheet.is_recognised { Vec::new() } else { overlays::take(&mut words) };
        let mut lines = lines::gather(words);
        // Typewriters underline with a line of dashes.
        let is_dashes = |word: &Word| word.text.len() > 2 && word.text.bytes().all(|b| b == b'-');
        lines.retain(|line| !line.words.iter().all(is_dashes));
        lines.iter_mut().for_each(|line| rules.fill_in_blanks(line));

        let mut notes = Vec::new();
        for (place, note) in &sheet.notes {
            match note {
                Note::Within(text) if insert(&mut lines, upright * *place, text) => {}
                Note::Within(text) | Note::Beside(text) => {
                    notes.push((upright * *place, text.clone()))
                }
            }
        }
        let others = (0..4).filter(|&other| other != turn);
        let asides = others.flat_map(|turn| lines::of(sheet.glyphs(turn).collect())).collect();
        let stamps = sheet.stamps.iter().map(|it| it.trim().to_owned()).chain(overlays).collect();
        let area = upright.transform_rect_bbox(sheet.area);
        Page { lines, asides, stamps, notes, rules, area, scanned: sheet.scanned.clone() }
    }

    pub(super) fn pieces(self, body_size: f32) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = Vec::new();
        for mut flow in columns::flows(self.lines, &self.rules) {
            let beside = margins::take(&mut flow, &self.rules);
            let mut own = paragraphs::pieces(&flow, &self.rules, self.area, body_size);
            for note in beside {
                let at = own.iter().position(|piece| piece.area.y1 >= note.y.into());
                // Above a paragraph that began on the page before, it would cut a sentence.
                let resumes = at == Some(0) && own[0].text.starts_with(char::is_lowercase);
                let kind = if resumes { BlockKind::Footnote } else { BlockKind::Paragraph };
                own.insert(at.unwrap_or(own.len()), Piece::new(note.text, kind));
            }
            pieces.append(&mut own);
        }
        // From the last, so that those on one paragraph keep their order.
        for (place, text) in self.notes.into_iter().rev() {
            let distance = |piece: &Piece| {
                let Rect { x0, y0, x1, y1 } = piece.area;
                10.0 * (y0 - place.y).max(place.y - y1).max(0.0)
                    + (x0 - place.x).max(place.x - x1).max(0.0)
            };
            let placed = pieces.iter().enumerate().filter(|(_, piece)| !piece.area.is_zero_area());
            let nearest = placed.min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
            pieces
                .insert(nearest.map_or(0, |(at, _)| at + 1), Piece::new(text, BlockKind::Footnote));
        }
        let stamps = self.stamps.iter().map(|stamp| Aside::Stamp.mark(stamp));
        let around = self.asides.iter().map(Line::text).chain(stamps);
        pieces.extend(around.map(|text| Piece::new(text, BlockKind::Footnote)));
        pieces
    }
}

/// Gives the glyphs what is drawn on and between them. Returns the tick boxes.
fn apply_marks(glyphs: &mut Vec<Glyph>, sheet: &Sheet, turn: u8) -> Vec<Rect> {
    let upright = turned(turn);
    let seen = sheet.segments.iter().filter(|segment| segment.seen);
    let seen: Vec<Straight> = seen.map(|segment| upright * segment.line).collect();
    let (mut across, down) = rules::straight(seen.iter().copied());
    let turn_figure = |it: &Figure| Figure { area: upright.transform_rect_bbox(it.area), ..*it };
    let figures: Vec<Figure> = sheet.figures.iter().map(turn_figure).collect();

    let mut heights = Heights::new(glyphs);
    let boxes = ticks::read(glyphs, &heights, &figures, (&across, &down));
    across.retain(|rule| !is_side(&rule.across(), &boxes));
    if fractions::flatten(glyphs, &heights, &mut across) || !boxes.is_empty() {
        heights = Heights::new(glyphs);
    }
    strikes::by_lines(glyphs, &heights, &across);
    let marked = sheet.strikes.iter().map(|&area| upright.transform_rect_bbox(area));
    for area in marked.chain(strikes::crosses(&seen)) {
        strikes::within(glyphs, &heights, area);
    }
    blanks::fill(glyphs, &heights, &across);
    boxes
}

fn is_side(line: &Straight, boxes: &[Rect]) -> bool {
    boxes
        .iter()
        .map(|it| it.inflate(2.0, 2.0))
        .any(|it| it.contains(line.p0) && it.contains(line.p1))
}

/// Puts `text` between the words at `place`, if a line runs there.
fn insert(lines: &mut [Line], place: Point, text: &str) -> bool {
    let (x, y) = (place.x as f32, place.y as f32);
    let distance = |line: &Line| (line.y - 0.2 * line.size - y).abs() / line.size;
    let nearest = lines.iter_mut().min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let Some(line) = nearest.filter(|line| distance(line) < 1.0) else { return false };
    let at = line.words.partition_point(|word| (word.x0 + word.x1) / 2.0 < x);
    let x = at.checked_sub(1).map_or(line.x0(), |before| line.words[before].x1);
    if let Some(next) = line.words.get_mut(at) {
        next.spaced |= next.text.starts_with(char::is_alphanumeric);
    }
    line.words.insert(at, Word { spaced: true, ..Word::on(line, text, x..x) });
    true
}
