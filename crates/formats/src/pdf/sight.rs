//! Decides what of a canvas a person sees, by painting each letter's own spot as a viewer would.

use std::collections::HashSet;

use hayro::kurbo::{Affine, Point, Rect, Vec2};
use image::RgbImage;
use proviso_documents::HiddenKind;

use super::canvas::{Canvas, Letter, Mark, Shape};
use super::ink::{Ink, Rgb, WHITE, contrast, lightness, stands_out};
use crate::layout::{Segment, Sheet, Tone};

/// Shapes are filed by the strips of the page that they touch.
const STRIPS: usize = 64;
/// In points. Smaller text counts as hidden, unless the whole page was shrunk.
const SMALLEST: f64 = 2.5;
/// A picture this share of the page, painted over text, is a scan and the text its layer.
const SCAN: f64 = 0.6;
/// Stands for words that are blacked out.
const BAR: &str = "███";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Look {
    Seen(Tone),
    Hidden(HiddenKind),
    /// Hidden in black.
    Barred,
    /// Not seen, in the way of a scanner's text: unpainted, or under the picture of the page.
    Layer(HiddenKind),
    /// On a picture or a pattern that may be of its own colour.
    Doubtful,
}

pub struct Sight<'a> {
    canvas: &'a Canvas,
    strips: Vec<Vec<usize>>,
    /// One for each letter.
    looks: Vec<Look>,
}

impl<'a> Sight<'a> {
    pub fn new(canvas: &'a Canvas) -> Sight<'a> {
        let mut sight = Sight { canvas, strips: vec![Vec::new(); STRIPS], looks: Vec::new() };
        for (at, shape) in canvas.shapes.iter().enumerate() {
            let touched = sight.strip(shape.area.y0)..=sight.strip(shape.area.y1);
            sight.strips[touched].iter_mut().for_each(|strip| strip.push(at));
        }
        let largest = canvas.letters.iter().map(|it| size(it.em)).fold(0.0, f64::max);
        let smallest = SMALLEST.min(0.35 * largest);
        let mut before = None;
        for letter in &canvas.letters {
            let look = match sight.is_in_view(letter, before) {
                true => sight.look(letter, smallest),
                false => Look::Hidden(HiddenKind::Concealed),
            };
            before = (!matches!(look, Look::Hidden(_))).then_some(letter);
            sight.looks.push(look);
        }
        sight
    }

    fn strip(&self, y: f64) -> usize {
        ((y / self.canvas.area.height() * STRIPS as f64) as usize).min(STRIPS - 1)
    }

    /// `before` is the letter before it, if that is seen.
    fn is_in_view(&self, letter: &Letter, before: Option<&Letter>) -> bool {
        let end = |it: &Letter| it.em * Point::new(it.advance, 0.0);
        let before = before.filter(|it| (letter.em * Point::ZERO - end(it)).length() < size(it.em));
        let is_in = |area: Rect| spots(letter).iter().any(|&spot| area.contains(spot));
        // A line that runs off the page is kept, and so is the end of a word that a clip cuts.
        let ends_word = |it: &Letter| it.clip == letter.clip && self.canvas.text(it) != " ";
        (before.is_some() || is_in(self.canvas.area))
            && (is_in(letter.clip) || before.is_some_and(ends_word))
    }

    fn look(&self, letter: &Letter, smallest: f64) -> Look {
        let spots = spots(letter);
        let look = match self.at(spots[0], letter.pen.ink, letter.depth) {
            seen @ Look::Seen(_) => seen,
            _ => self.at(spots[1], letter.pen.ink, letter.depth),
        };
        let [a, b, ..] = letter.em.as_coeffs();
        let is_tiny = letter.pen.size_is_known && size(letter.em).min(2.0 * a.hypot(b)) < smallest;
        match look {
            Look::Seen(_) | Look::Doubtful if is_tiny => Look::Hidden(HiddenKind::Invisible),
            Look::Seen(_) if letter.pen.watermark => Look::Seen(Tone::Watermark),
            look => look,
        }
    }

    /// How `ink` looks at `spot`, when `depth` shapes were painted before it.
    fn at(&self, spot: Point, ink: Ink, depth: usize) -> Look {
        let page = self.canvas.area.area();
        let shapes =
            self.strips[self.strip(spot.y)].iter().map(|&at| (at, &self.canvas.shapes[at]));
        let (mut paper, mut mark) = (Some(WHITE), None);
        let mut ground: Option<&Shape> = None;
        let (mut cover, mut blotted) = (None, false);
        for (at, shape) in shapes.filter(|(_, shape)| shape.contains(spot)) {
            if at < depth {
                ground = Some(shape);
            } else {
                let under = *mark.get_or_insert_with(|| ink.over(paper));
                let was_seen = under.zip(paper).is_none_or(|(a, b)| stands_out(a, b));
                mark = Some(shape.ink.over(under));
                let after = mark.flatten().zip(shape.ink.over(paper));
                if shape.ink.is_opaque()
                    || was_seen && after.is_some_and(|(a, b)| !stands_out(a, b))
                {
                    cover = Some(shape);
                }
            }
            // A box on a scan hides the scanner's words for that place, whichever came first.
            let darkens = shape.ink.over(Some(WHITE)).is_some_and(|it| lightness(it) < 0.2);
            blotted = shape.picture.is_none()
                && (blotted || darkens || shape.ink.is_opaque() && paper.is_none());
            paper = shape.ink.over(paper);
        }
        let hidden = |kind| match paper {
            Some(paper) if lightness(paper) < 0.2 => Look::Barred,
            _ => Look::Hidden(kind),
        };
        match cover {
            Some(shape) if shape.picture.is_some() && shape.area.area() > SCAN * page => {
                return Look::Layer(HiddenKind::Covered);
            }
            Some(_) => return hidden(HiddenKind::Covered),
            None if ink.is_clear() && blotted => return hidden(HiddenKind::Covered),
            None if ink.is_clear() => return Look::Layer(HiddenKind::Invisible),
            None => {}
        }
        match mark.unwrap_or_else(|| ink.over(paper)).zip(paper) {
            Some((mark, paper)) if !stands_out(mark, paper) => hidden(HiddenKind::Invisible),
            Some((mark, paper)) if contrast(mark, paper) < 0.45 => Look::Seen(Tone::Faint),
            Some(_) => Look::Seen(Tone::Plain),
            None if ink.colour.is_none() => Look::Seen(Tone::Plain),
            None if ink.is_light()
                || ground
                    .is_some_and(|it| it.ink.colour.is_none() && it.area.area() < 0.03 * page) =>
            {
                Look::Doubtful
            }
            None => Look::Seen(if ink.alpha < 0.5 { Tone::Faint } else { Tone::Plain }),
        }
    }

    /// Looks at the drawn page where a letter's background is not one known colour.
    pub fn settle_doubts(&mut self, draw: impl FnOnce() -> Option<RgbImage>) {
        if !self.looks.contains(&Look::Doubtful) {
            return;
        }
        let picture = draw();
        for (letter, look) in self.canvas.letters.iter().zip(&mut self.looks) {
            if *look == Look::Doubtful {
                let drawn = picture.as_ref().zip(letter.pen.ink.colour);
                *look = match drawn
                    .is_some_and(|(it, ink)| is_all(it, self.canvas.area, letter, ink))
                {
                    true => Look::Hidden(HiddenKind::Invisible),
                    false => Look::Seen(Tone::Plain),
                };
            }
        }
    }

    /// Hides those of a scanner's letters that are blacked out in its picture.
    pub fn bar(&mut self, letters: &[usize]) {
        for &letter in letters {
            if matches!(self.looks[letter], Look::Layer(_)) {
                self.looks[letter] = Look::Barred;
            }
        }
    }

    /// Leaves the first `letters` off the sheet, for OCR to read instead.
    pub fn disregard(&mut self, letters: usize) {
        self.looks
            .iter_mut()
            .take(letters)
            .for_each(|it| *it = Look::Hidden(HiddenKind::Concealed));
    }

    /// How many printing letters have such a look.
    pub fn count(&self, test: impl Fn(Look) -> bool) -> usize {
        let letters = self.canvas.letters.iter().zip(&self.looks);
        letters.filter(|(letter, look)| test(**look) && self.canvas.text(letter) != " ").count()
    }

    /// What is seen, with a scanner's text if `with_layer`.
    pub fn sheet(&self, with_layer: bool) -> Sheet {
        let mut sheet = Sheet::new(self.canvas.area);
        sheet.is_recognised = with_layer;
        let letters: Vec<(&Letter, Look)> =
            self.canvas.letters.iter().zip(self.looks.iter().copied()).collect();
        let one_bar = |a: &(&Letter, Look), b: &(&Letter, Look)| {
            let gap = a.0.em * Point::new(a.0.advance, 0.0) - b.0.em * Point::ZERO;
            a.1 == Look::Barred && b.1 == Look::Barred && gap.length() < size(a.0.em)
        };
        for stretch in letters.chunk_by(one_bar) {
            let (letter, look) = stretch[0];
            let text = self.canvas.text(letter);
            match look {
                Look::Seen(tone) => sheet.glyph(text, letter.em, letter.advance, tone),
                Look::Layer(_) if with_layer => {
                    sheet.glyph(text, letter.em, letter.advance, Tone::Plain)
                }
                Look::Barred if stretch.len() > 1 => {
                    sheet.phrase(BAR, letter.em, stretch.iter().map(|it| it.0.advance).sum());
                }
                _ => {}
            }
        }
        for (mark, ink, depth) in &self.canvas.marks {
            let is_seen =
                |spot| matches!(self.at(spot, *ink, *depth), Look::Seen(_) | Look::Doubtful);
            match *mark {
                Mark::Line(line) => {
                    sheet.segments.push(Segment { line, seen: is_seen(line.p0.midpoint(line.p1)) });
                }
                // The inside of a box may be filled in the colour of the paper, or after its tick.
                Mark::Figure(figure) if !ink.is_clear() => sheet.figures.push(figure),
                Mark::Figure(_) => {}
            }
        }
        sheet
    }

    /// Why words are not seen. What is also printed there visibly, as with an
    /// outline or a shadow, is not hidden.
    pub fn unseen(&self, with_layer: bool) -> Vec<HiddenKind> {
        let kind = |look: &Look| match *look {
            Look::Hidden(kind) => Some(kind),
            Look::Layer(kind) if !with_layer => Some(kind),
            Look::Barred => Some(HiddenKind::Covered),
            _ => None,
        };
        let letters = || self.canvas.letters.iter().zip(self.looks.iter().map(kind));
        let worded = |letter: &Letter| self.canvas.text(letter).contains(char::is_alphanumeric);
        if !letters().any(|(letter, kind)| kind.is_some() && worded(letter)) {
            return Vec::new();
        }
        let key = |letter: &Letter, shift: Vec2| {
            let cell = letter.em.translation() / 3.0 + shift;
            (self.canvas.text(letter), cell.x as i32, cell.y as i32)
        };
        let seen: HashSet<_> =
            letters().filter(|it| it.1.is_none()).map(|it| key(it.0, Vec2::ZERO)).collect();
        let is_repeated = |letter: &Letter| {
            (0..9).any(|n| {
                seen.contains(&key(letter, Vec2::new(f64::from(n % 3 - 1), f64::from(n / 3 - 1))))
            })
        };
        let unseen = letters().filter(|it| it.1.is_some() && worded(it.0) && !is_repeated(it.0));
        let mut kinds: Vec<HiddenKind> = unseen.filter_map(|it| it.1).collect();
        kinds.dedup();
        kinds
    }
}

/// Low and high in the letter: a line through it covers only one.
fn spots(letter: &Letter) -> [Point; 2] {
    [0.12, 0.52].map(|height| letter.em * Point::new(letter.advance / 2.0, height))
}

pub fn size(em: Affine) -> f64 {
    let [a, b, ..] = em.as_coeffs();
    em.determinant().abs() / a.hypot(b).max(1e-9)
}

/// Whether the letter's place in the drawn page has no colour but the letter's own.
fn is_all(picture: &RgbImage, page: Rect, letter: &Letter, ink: Rgb) -> bool {
    let to_pixels = Affine::scale(f64::from(picture.width()) / page.width()) * letter.em;
    let area = to_pixels.transform_rect_bbox(Rect::new(0.0, 0.05, letter.advance, 0.55));
    let pixels = (area.y0 as u32..=area.y1 as u32).take(64);
    let pixels =
        pixels.flat_map(|y| (area.x0 as u32..=area.x1 as u32).take(64).map(move |x| (x, y)));
    let mut colours = pixels.filter_map(|(x, y)| picture.get_pixel_checked(x, y));
    colours.all(|pixel| !stands_out(ink, pixel.0.map(|value| f32::from(value) / 255.0)))
}
