//! Finds the words of a scanner's hidden text that the page's picture has blacked out.
//!
//! Someone who paints over a scan sees nothing of that text, and so leaves it in the file.

use hayro::kurbo::{Affine, Point, Rect};
use image::RgbImage;
use proviso_text::is_han;

use super::canvas::{Canvas, Letter};
use super::ink::lightness;
use super::sight::size;

/// A bar is darker than this. Marker pens and grey boxes are not quite black.
const DARK: f32 = 0.55;
/// Print differs from its ground by more than this, and the grain of a bar by less.
const CONTRAST: f32 = 0.25;
/// Where a letter shows, in black or in white on black, more than this share of its place is print.
const LEAST_PRINT: f32 = 0.07;
/// The most pixels that are looked at along each side of a letter.
const MOST_STEPS: usize = 48;

/// The indexes of the letters of each word that is mostly under a bar. A bar that is a little short
/// must not give away the first or the last digit of a sum.
pub fn letters_under(picture: &RgbImage, canvas: &Canvas) -> Vec<usize> {
    let to_pixels = Affine::scale(f64::from(picture.width()) / canvas.area.width());
    let is_barred = |letter: &Letter| {
        is_bar(picture, (to_pixels * letter.em).transform_rect_bbox(place(letter)))
    };
    let is_spelling =
        |letter: &Letter| !canvas.text(letter).contains(|c: char| c.is_whitespace() || is_han(c));
    let in_one_word = |(_, a): &(usize, &Letter), (_, b): &(usize, &Letter)| {
        let gap = a.em * Point::new(a.advance, 0.0) - b.em * Point::ZERO;
        is_spelling(a) && is_spelling(b) && gap.length() < 0.2 * size(a.em)
    };
    let letters: Vec<_> = canvas.letters.iter().enumerate().collect();
    let is_under = |word: &&[(usize, &Letter)]| {
        let printing =
            word.iter().filter(|(_, it)| canvas.text(it).contains(char::is_alphanumeric));
        let barred = printing.clone().filter(|(_, it)| is_barred(it)).count();
        barred > 0 && 2 * barred >= printing.count()
    };
    let under = letters.chunk_by(in_one_word).filter(is_under).flatten().map(|(index, _)| *index);
    let mut under: Vec<_> = under.collect();
    // With the spaces between them, so that one bar does not tell how many words it hides.
    let gaps = under.windows(2).filter(|pair| pair[1] == pair[0] + 2).map(|pair| pair[0] + 1);
    under.extend(Vec::from_iter(gaps.filter(|gap| canvas.text(&canvas.letters[*gap]) == " ")));
    under
}

/// In ems. It is wider than a narrow letter, whose one stroke would fill its own place.
fn place(letter: &Letter) -> Rect {
    let (middle, half) = (letter.advance / 2.0, letter.advance.max(0.6) / 2.0);
    Rect::new(middle - half, 0.05, middle + half, 0.55)
}

/// Whether the area is dark and of one tone.
fn is_bar(picture: &RgbImage, area: Rect) -> bool {
    let steps = |from: f64, to: f64| {
        (from as u32..=to as u32).step_by(1 + (to - from) as usize / MOST_STEPS).take(MOST_STEPS)
    };
    let pixels = steps(area.y0, area.y1).flat_map(|y| steps(area.x0, area.x1).map(move |x| (x, y)));
    let pixels = pixels.filter_map(|(x, y)| picture.get_pixel_checked(x, y));
    let mut tones: Vec<_> =
        pixels.map(|it| lightness(it.0.map(|value| f32::from(value) / 255.0))).collect();
    tones.sort_by(f32::total_cmp);
    let Some(&ground) = tones.get(tones.len() / 2) else { return false };
    let print = tones.iter().filter(|tone| (*tone - ground).abs() > CONTRAST).count();
    ground < DARK && (print as f32) < LEAST_PRINT * tones.len() as f32
}
