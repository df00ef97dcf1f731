//! What is drawn on one page: glyphs in the order of drawing, and straight lines.

use hayro::kurbo::{Affine, BezPath, Line, PathEl, PathSeg, Point, Rect, Shape, Vec2};
use unicode_normalization::char::decompose_compatible;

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
}

#[derive(Debug, Default)]
pub struct Sheet {
    pub area: Rect,
    glyphs: Vec<Glyph>,
    rules: Vec<Line>,
    /// Glyphs for which the file names no character.
    pub unknown: usize,
    /// Where the last glyph ended.
    pen: Point,
}

/// Turns the page anticlockwise by quarters.
pub fn turned(turn: u8) -> Affine {
    let (cos, sin) = [(1.0, 0.0), (0.0, -1.0), (-1.0, 0.0), (0.0, 1.0)][usize::from(turn % 4)];
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

impl Sheet {
    pub fn new(area: Rect) -> Sheet {
        Sheet { area, pen: Point::new(f64::NAN, f64::NAN), ..Sheet::default() }
    }

    /// `em` maps the glyph's em square onto the page, and `advance` is in ems.
    pub fn glyph(&mut self, text: &str, em: Affine, advance: f64) {
        let [a, b, c, d, x, y] = em.as_coeffs();
        let (along, origin) = (Vec2::new(a, b), Point::new(x, y));
        let scale = along.length();
        let size = (a * d - b * c).abs() / scale;
        // Slanted text is a watermark or the rim of a seal.
        let slanted = a.abs().min(b.abs()) > 0.2 * scale;
        // A line that runs off the page is kept; what starts off the page was cropped away.
        let shown = self.area.contains(origin) || (origin - self.pen).length() < size;
        if slanted || !shown || !(size > 0.1 && size.is_finite() && advance.is_finite()) {
            return;
        }
        self.pen = origin + along * advance;
        let turn = match (a.abs() >= b.abs(), a > 0.0, b > 0.0) {
            (true, true, _) => 0,
            (false, _, true) => 1,
            (true, false, _) => 2,
            (false, _, false) => 3,
        };
        let start = turned(turn) * origin;
        let first = self.glyphs.len();
        let (x, y, size) = (start.x as f32, start.y as f32, size as f32);
        let mut push = |c| self.glyphs.push(Glyph { c, x, y, width: 0.0, size, turn });
        for c in text.chars() {
            match c {
                // Ligatures, and radicals that fonts substitute for the characters that they resemble.
                '\u{fb00}'..='\u{fb06}' | '\u{2e80}'..='\u{2fdf}' | '\u{f900}'..='\u{faff}' => {
                    decompose_compatible(c, &mut push);
                }
                '\u{ad}' => push('-'),
                '\u{f020}'..='\u{f0ff}' => push(crate::read::symbols::unicode(c)),
                _ if c.is_whitespace() => push(' '),
                '\u{e000}'..='\u{f8ff}' | '\u{fffd}' | '\u{ffff}' => self.unknown += 1,
                _ if c.is_control() => self.unknown += 1,
                _ => push(c),
            }
        }
        self.unknown += usize::from(text.is_empty());
        let added = &mut self.glyphs[first..];
        let width = (advance * scale) as f32 / added.len() as f32;
        for (n, glyph) in added.iter_mut().enumerate() {
            (glyph.x, glyph.width) = (x + n as f32 * width, width);
        }
    }

    /// Text whose glyphs have no positions of their own, spread over `width` ems.
    pub fn phrase(&mut self, text: &str, em: Affine, width: f64) {
        let advance = width / text.chars().count() as f64;
        for (n, c) in text.chars().enumerate() {
            let em = em.pre_translate(Vec2::new(n as f64 * advance, 0.0));
            self.glyph(c.encode_utf8(&mut [0; 4]), em, advance);
        }
    }

    pub fn stroke(&mut self, path: &BezPath) {
        self.rules.extend(path.segments().filter_map(|segment| match segment {
            PathSeg::Line(line) => Some(line),
            _ => None,
        }));
    }

    /// Word processors draw lines as thin filled boxes.
    pub fn fill(&mut self, path: &BezPath) {
        for shape in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
            let (area, centre) = (shape.bounding_box(), shape.bounding_box().center());
            if area.height() < 2.5 && area.width() > area.height() {
                self.rules.push(Line::new((area.x0, centre.y), (area.x1, centre.y)));
            } else if area.width() < 2.5 {
                self.rules.push(Line::new((centre.x, area.y0), (centre.x, area.y1)));
            }
        }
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

    pub(super) fn main_turn(&self) -> u8 {
        (0..4).rev().max_by_key(|&turn| self.glyphs(turn).count()).unwrap_or(0)
    }

    pub(super) fn glyphs(&self, turn: u8) -> impl Iterator<Item = &Glyph> {
        self.glyphs.iter().filter(move |glyph| glyph.turn == turn)
    }

    pub(super) fn rules(&self, turn: u8) -> impl Iterator<Item = Line> {
        self.rules.iter().map(move |&rule| turned(turn) * rule)
    }
}
