//! What a person sees on one page: glyphs in the order of drawing, lines, and notes on them.

use hayro::kurbo::{Affine, Line, Point, Rect, Vec2};
use proviso_documents::ScannedLine;
use unicode_normalization::char::decompose_compatible;

use super::bidi;
use super::hyphens::SOFT;
use crate::symbols;

/// Placed in the frame in which it is upright: the page after `turn` quarter turns.
#[derive(Debug, Clone, Copy)]
pub(super) struct Glyph {
    pub c: char,
    pub x: f32,
    /// The baseline.
    pub y: f32,
    pub width: f32,
    pub size: f32,
    pub turn: u8,
    /// Shared by glyphs that were drawn one after another along one baseline.
    pub run: u32,
    pub faint: bool,
    pub struck: bool,
    /// It starts what was filled into a blank.
    pub in_blank: bool,
}

impl Glyph {
    pub fn end(&self) -> f32 {
        self.x + self.width
    }

    pub fn middle(&self) -> f32 {
        self.x + self.width / 2.0
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// Pale or translucent, as watermarks are.
    Faint,
    /// The file itself says that it is a watermark.
    Watermark,
}

/// A straight line. One that cannot be seen may still bound a table's cell.
#[derive(Debug, Clone, Copy)]
pub struct Segment {
    pub line: Line,
    pub seen: bool,
}

/// A shape about as large as a letter: perhaps a tick box, or its tick.
#[derive(Debug, Clone, Copy)]
pub struct Figure {
    pub area: Rect,
    /// The share of `area` inside its outline: 1 for a box, 0.79 for a circle.
    pub fullness: f64,
    pub filled: bool,
    pub light: bool,
}

/// Text that an annotation attaches to a place.
#[derive(Debug, Clone)]
pub(super) enum Note {
    /// Stands on its own line, after the paragraph there.
    Beside(String),
    /// Goes between the words there.
    Within(String),
}

#[derive(Debug, Default)]
pub struct Sheet {
    pub area: Rect,
    pub segments: Vec<Segment>,
    pub figures: Vec<Figure>,
    /// Areas whose text an annotation strikes out.
    pub strikes: Vec<Rect>,
    /// The words of stamps and watermarks.
    pub stamps: Vec<String>,
    /// Glyphs for which the file names no character.
    pub unknown: usize,
    /// Its words come from OCR, whose boxes overlap where the print does not.
    pub is_recognised: bool,
    /// Where OCR saw them. Their glyphs are straightened, and so stand elsewhere.
    pub scanned: Vec<ScannedLine>,
    pub(super) notes: Vec<(Point, Note)>,
    glyphs: Vec<Glyph>,
    /// Where the last glyph of a stamp ended.
    stamp_pen: Option<Point>,
}

/// Turns the page anticlockwise by quarters.
pub fn turned(turn: u8) -> Affine {
    let (cos, sin) = [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)][usize::from(turn % 4)];
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

/// Whether a font's character stands for nothing that can be read.
pub fn is_unknown(c: char) -> bool {
    matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{fdd0}'..='\u{fdef}' | '\u{fffd}' | '\u{ffff}')
        || c.is_control() && !c.is_whitespace()
}

impl Sheet {
    pub fn new(area: Rect) -> Sheet {
        Sheet { area, ..Sheet::default() }
    }

    /// `em` maps the glyph's em square onto the page, and `advance` is in ems.
    pub fn glyph(&mut self, text: &str, em: Affine, advance: f64, tone: Tone) {
        let [a, b, c, d, x, y] = em.as_coeffs();
        let (along, origin) = (Vec2::new(a, b), Point::new(x, y));
        let scale = along.length();
        let size = (a * d - b * c).abs() / scale;
        if !(size > 0.0 && size.is_finite() && advance.is_finite()) {
            return;
        }
        // Slanted text is a watermark, a stamp or the rim of a seal.
        if tone == Tone::Watermark || a.abs().min(b.abs()) > 0.2 * scale {
            return self.stamp_glyph(text, origin, along * advance, size);
        }
        let turn = match (a.abs() >= b.abs(), a > 0.0, b > 0.0) {
            (true, true, _) => 0,
            (false, _, true) => 1,
            (true, false, _) => 2,
            (false, _, false) => 3,
        };
        let start = turned(turn) * origin;
        let first = self.glyphs.len();
        let (x, y, size) = (start.x as f32, start.y as f32, size as f32);
        let run = self.glyphs.last().map_or(0, |last| {
            let follows =
                last.turn == turn && (y - last.y).abs() < 0.05 * size && x > last.x - size;
            last.run + u32::from(!follows)
        });
        let faint = tone == Tone::Faint;
        let placed = Glyph {
            c: ' ',
            x,
            y,
            width: 0.0,
            size,
            turn,
            run,
            faint,
            struck: false,
            in_blank: false,
        };
        let mut push = |c| self.glyphs.push(Glyph { c, ..placed });
        let mut overlaid = false;
        for c in text.chars() {
            match c {
                '!'..='~' => push(c),
                // Ligatures, and the joined forms of Hebrew and Arabic letters.
                '\u{fb00}'..='\u{fdcf}' | '\u{fe70}'..='\u{fefc}' => {
                    decompose_compatible(c, &mut push);
                }
                '\u{2010}' => push('-'),
                SOFT if advance < 0.05 => {}
                '\u{335}' | '\u{336}' => overlaid = true,
                _ if c.is_whitespace() => push(' '),
                _ if is_unknown(c) => self.unknown += 1,
                // Radicals would be spaced as if they were not Chinese.
                _ => push(symbols::ordinary(c)),
            }
        }
        self.unknown += usize::from(text.is_empty());
        if let Some(last) = self.glyphs.last_mut() {
            last.struck |= overlaid;
        }
        let added = &mut self.glyphs[first..];
        if added.len() > 1 && added.iter().any(|glyph| bidi::is_right_to_left(glyph.c)) {
            added.reverse();
        }
        let width = (advance * scale) as f32 / added.len() as f32;
        for (n, glyph) in added.iter_mut().enumerate() {
            (glyph.x, glyph.width) = (x + n as f32 * width, width);
        }
    }

    fn stamp_glyph(&mut self, text: &str, origin: Point, advance: Vec2, size: f64) {
        let gap =
            self.stamp_pen.replace(origin + advance).map(|pen| (origin - pen).length() / size);
        let text = text.replace(is_unknown, "");
        match (self.stamps.last_mut(), gap) {
            (Some(stamp), Some(..0.2)) => stamp.push_str(&text),
            (Some(stamp), Some(..1.5)) => stamp.extend([proviso_text::joint(stamp, &text), &text]),
            _ => self.stamps.push(text),
        }
    }

    /// Text whose glyphs have no positions of their own, spread over `width` ems.
    pub fn phrase(&mut self, text: &str, em: Affine, width: f64) {
        let advance = width / text.chars().count() as f64;
        for (n, c) in text.chars().enumerate() {
            let em = em.pre_translate(Vec2::new(n as f64 * advance, 0.0));
            self.glyph(c.encode_utf8(&mut [0; 4]), em, advance, Tone::Plain);
        }
    }

    /// `text` will follow the paragraph at `place`.
    pub fn note(&mut self, place: Point, text: String) {
        self.notes.push((place, Note::Beside(text)));
    }

    /// `text` will stand between the words at `place`.
    pub fn insert(&mut self, place: Point, text: String) {
        self.notes.push((place, Note::Within(text)));
    }

    /// The box of each printing character, on the page.
    pub fn boxes(&self) -> impl Iterator<Item = Rect> {
        self.glyphs.iter().filter(|glyph| glyph.c != ' ').map(|glyph| {
            let [x, y, width, size] = [glyph.x, glyph.y, glyph.width, glyph.size].map(f64::from);
            let upright = Rect::new(x, y - 0.9 * size, x + width, y + 0.25 * size);
            turned(4 - glyph.turn).transform_rect_bbox(upright)
        })
    }

    pub fn characters(&self) -> usize {
        self.glyphs.iter().filter(|glyph| glyph.c != ' ').count()
    }

    pub fn is_empty(&self) -> bool {
        self.characters() == 0 && self.stamps.is_empty() && self.notes.is_empty()
    }

    /// All of its words on one line, for a sheet as small as a stamp.
    pub fn words(&self) -> String {
        let lines = (0..4).flat_map(|turn| super::lines::of(self.glyphs(turn).collect()));
        let texts = lines.map(|line| line.text()).chain(self.stamps.iter().cloned());
        texts.collect::<Vec<_>>().join(" ").trim().to_owned()
    }

    pub(super) fn main_turn(&self) -> u8 {
        (0..4).rev().max_by_key(|&turn| self.glyphs(turn).count()).unwrap_or(0)
    }

    pub(super) fn glyphs(&self, turn: u8) -> impl Iterator<Item = Glyph> {
        self.glyphs.iter().filter(move |glyph| glyph.turn == turn).copied()
    }
}
