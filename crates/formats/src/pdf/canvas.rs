//! Everything that is painted on a page, in the order of painting, whichever reader reports it.

use std::ops::Range;

use hayro::kurbo::{self, Affine, BezPath, Line, PathEl, PathSeg, Point, Rect, Shape as _};

use super::ink::{Ink, Mix};
use crate::layout::Figure;

/// Anything thinner is a line.
const THICKEST_LINE: f64 = 2.5;
const LARGEST_FIGURE: f64 = 30.0;
/// Whether a point is inside a longer outline takes too long to ask for every letter.
const LONGEST_OUTLINE: usize = 400;
pub const NO_CLIP: Clip = Clip { area: Rect::new(-1e9, -1e9, 1e9, 1e9), exact: true };

#[derive(Debug, Clone, Copy)]
pub struct Clip {
    pub area: Rect,
    /// Else it is some shape within `area`.
    pub exact: bool,
}

/// How a run of letters is painted.
#[derive(Debug, Clone, Copy)]
pub struct Pen {
    pub ink: Ink,
    pub watermark: bool,
    /// A Type 3 font draws its letters at any size that it likes.
    pub size_is_known: bool,
}

impl Pen {
    pub const BLACK: Pen = Pen { ink: Ink::BLACK, watermark: false, size_is_known: true };
}

pub struct Letter {
    pub text: Range<usize>,
    /// Maps its em square onto the page.
    pub em: Affine,
    /// In ems.
    pub advance: f64,
    pub pen: Pen,
    pub clip: Rect,
    /// How many shapes were painted before it.
    pub depth: usize,
}

/// Something broad enough to hide a letter, or to be its background.
pub struct Shape {
    pub area: Rect,
    /// With whether it is filled by the even-odd rule. `None` if it is the whole of `area`.
    outline: Option<(BezPath, bool)>,
    pub ink: Ink,
    /// What tells one picture from another.
    pub picture: Option<u128>,
}

impl Shape {
    pub fn contains(&self, point: Point) -> bool {
        let holds = |(outline, even_odd): &(BezPath, bool)| match outline.winding(point) {
            winding if *even_odd => winding % 2 != 0,
            winding => winding != 0,
        };
        self.area.contains(point) && self.outline.as_ref().is_none_or(holds)
    }
}

pub enum Mark {
    Line(Line),
    Figure(Figure),
}

pub struct Canvas {
    pub area: Rect,
    pub clip: Clip,
    pub letters: Vec<Letter>,
    pub shapes: Vec<Shape>,
    /// Each with its ink, and the number of shapes painted before it.
    pub marks: Vec<(Mark, Ink, usize)>,
    /// Small curved shapes, which may be letters that were turned into outlines.
    pub outlines: Vec<Rect>,
    pub curves: usize,
    text: String,
}

impl Canvas {
    pub fn new(area: Rect) -> Canvas {
        let (letters, shapes, marks, outlines, text) = Default::default();
        Canvas { area, clip: NO_CLIP, letters, shapes, marks, outlines, curves: 0, text }
    }

    pub fn text(&self, letter: &Letter) -> &str {
        &self.text[letter.text.clone()]
    }

    pub fn letter(&mut self, text: &str, em: Affine, advance: f64, pen: Pen) {
        let start = self.text.len();
        self.text.push_str(text);
        let (text, clip, depth) = (start..self.text.len(), self.clip.area, self.shapes.len());
        self.letters.push(Letter { text, em, advance, pen, clip, depth });
    }

    /// Gives the letters from `first` on the text that the file says they stand for.
    pub fn respell(&mut self, first: usize, text: &str) {
        let Some(last) = self.letters.last() else { return };
        let end = last.em * Point::new(last.advance, 0.0);
        let Some(&Letter { em, pen, .. }) = self.letters.get(first) else { return };
        self.letters.truncate(first);
        self.letter(text, em, (em.inverse() * end).x.max(0.0), pen);
    }

    /// Removes the drawn or typed box that lies in `area`.
    pub fn erase_box(&mut self, area: Rect) {
        self.marks.retain(|(mark, ..)| match mark {
            Mark::Line(line) => !area.contains_rect(line.bounding_box()),
            Mark::Figure(figure) => !area.contains(figure.area.center()),
        });
        let is_inside = |it: &Letter| area.contains(it.em * Point::new(it.advance / 2.0, 0.3));
        self.letters
            .retain(|it| !(is_inside(it) && matches!(&self.text[it.text.clone()], "☐" | "□")));
    }

    /// Paints `other` on top.
    pub fn append(&mut self, other: Canvas) {
        let (shapes, bytes) = (self.shapes.len(), self.text.len());
        self.text.push_str(&other.text);
        self.letters.extend(other.letters.into_iter().map(|it| Letter {
            text: it.text.start + bytes..it.text.end + bytes,
            depth: it.depth + shapes,
            ..it
        }));
        self.marks
            .extend(other.marks.into_iter().map(|(mark, ink, depth)| (mark, ink, depth + shapes)));
        self.shapes.extend(other.shapes);
    }

    pub fn fill(&mut self, path: &BezPath, even_odd: bool, ink: Ink) {
        let mut broad = BezPath::new();
        for part in parts(path) {
            let (whole, is_curved) = (part.bounding_box(), self.count_curves(part));
            let area = whole.intersect(self.clip.area);
            if area.is_zero_area() {
                continue;
            }
            let is_bold_line = whole.height() < 4.0 && is_level_stroke(whole);
            if (whole.size().min_side() < THICKEST_LINE || is_bold_line) && !is_curved {
                self.thin(area, ink);
                continue;
            }
            let is_small = self.figure(part, true, ink);
            self.outlines.extend((is_small && is_curved).then_some(area));
            broad.extend(part.iter().copied());
            if part.last() != Some(&PathEl::ClosePath) {
                broad.close_path();
            }
        }
        self.shape(broad, even_odd, ink, None);
    }

    pub fn stroke(&mut self, path: &BezPath, width: f64, ink: Ink) {
        if width >= 2.0 * THICKEST_LINE && path.elements().len() < LONGEST_OUTLINE {
            let style = kurbo::Stroke::new(width).with_caps(kurbo::Cap::Butt);
            return self.shape(
                kurbo::stroke(path, &style, &Default::default(), 0.5),
                false,
                ink,
                None,
            );
        }
        for part in parts(path) {
            let (area, is_curved) = (part.bounding_box(), self.count_curves(part));
            if !area.inflate(width, width).overlaps(self.clip.area) {
                continue;
            }
            self.figure(part, false, ink);
            // A line drawn by hand wavers.
            if (is_curved || part.len() > 5) && is_level_stroke(area) {
                self.thin(area, ink);
                continue;
            }
            for segment in kurbo::segments(part.iter().copied()) {
                if let PathSeg::Line(line) = segment {
                    self.mark(Mark::Line(line), ink);
                }
            }
        }
    }

    /// As if it were drawn with lines.
    pub fn tick_box(&mut self, area: Rect, ticked: bool) {
        let frame = Figure { area: area.inset(-1.0), fullness: 1.0, filled: false, light: false };
        self.mark(Mark::Figure(frame), Ink::BLACK);
        if ticked {
            self.mark(Mark::Figure(Figure { fullness: 0.0, ..frame }), Ink::BLACK);
        }
    }

    /// `place` maps the unit square onto the page.
    pub fn picture(&mut self, place: Affine, ink: Ink, key: u128) {
        let outline = place * Rect::new(0.0, 0.0, 1.0, 1.0).to_path(1.0);
        let area = outline.bounding_box();
        self.shape(outline, false, ink, Some(key));
        // Printer drivers draw lines as pictures.
        if area.size().min_side() < THICKEST_LINE {
            self.thin(area, ink);
        }
    }

    fn shape(&mut self, outline: BezPath, even_odd: bool, mut ink: Ink, picture: Option<u128>) {
        let whole = outline.bounding_box();
        let area = whole.intersect(self.clip.area).intersect(self.area);
        if area.is_zero_area() || ink.is_clear() {
            return;
        }
        let steps = outline.elements().len();
        if steps > LONGEST_OUTLINE || !self.clip.exact {
            ink.mix = Mix::Unknown;
        }
        let is_box = steps <= 6 && outline.area().abs() > 0.99 * whole.area();
        let outline = (!is_box && steps <= LONGEST_OUTLINE).then_some((outline, even_odd));
        self.shapes.push(Shape { area, outline, ink, picture });
    }

    fn thin(&mut self, area: Rect, ink: Ink) {
        let centre = area.center();
        let line = match area.width() > area.height() {
            true => Line::new((area.x0, centre.y), (area.x1, centre.y)),
            false => Line::new((centre.x, area.y0), (centre.x, area.y1)),
        };
        self.mark(Mark::Line(line), ink);
    }

    /// Returns whether `part` is as small as a letter.
    fn figure(&mut self, part: &[PathEl], filled: bool, ink: Ink) -> bool {
        let area = part.bounding_box();
        let is_small = area.size().max_side() < LARGEST_FIGURE;
        if is_small && area.size().min_side() > 1.5 {
            let closed: BezPath = part.iter().copied().chain([PathEl::ClosePath]).collect();
            let fullness = closed.area().abs() / area.area();
            self.mark(Mark::Figure(Figure { area, fullness, filled, light: ink.is_light() }), ink);
        }
        is_small
    }

    fn mark(&mut self, mark: Mark, ink: Ink) {
        self.marks.push((mark, ink, self.shapes.len()));
    }

    /// Returns whether there are any.
    fn count_curves(&mut self, part: &[PathEl]) -> bool {
        let curves =
            part.iter().filter(|it| matches!(it, PathEl::CurveTo(..) | PathEl::QuadTo(..))).count();
        self.curves += curves;
        curves > 0
    }
}

pub fn is_level_stroke(area: Rect) -> bool {
    area.height() < 6.0 && area.width() > 4.0 * area.height()
}

fn parts(path: &BezPath) -> impl Iterator<Item = &[PathEl]> {
    let parts = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    parts.filter(|part| matches!(part, [PathEl::MoveTo(_), _, ..]))
}
