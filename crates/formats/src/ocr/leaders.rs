//! Rows of dots, as in a table of contents or a form. Tesseract reads them as gibberish, and loses
//! the words beside them.

use std::ops::Range;

use image::{GrayImage, Luma};

/// A dot ends within this many pixels of its middle, at about 300 dots an inch.
const REACH: u32 = 8;
const FEWEST_DOTS: usize = 10;

/// `None` if the picture has no leaders.
pub fn erased(picture: &GrayImage) -> Option<GrayImage> {
    let mut erased = None;
    for y in REACH..picture.height().saturating_sub(REACH) {
        for leader in leaders_through(picture, y) {
            let erased = erased.get_or_insert_with(|| picture.clone());
            for x in leader {
                (y - REACH..=y + REACH).for_each(|y| erased.put_pixel(x, y, Luma([255])));
            }
        }
    }
    erased
}

/// Marks of like width that follow each other with nothing above or below them.
fn leaders_through(picture: &GrayImage, y: u32) -> Vec<Range<u32>> {
    let is_ink = |x, y| picture.get_pixel(x, y)[0] < 128;
    let is_clear = |x| !is_ink(x, y - REACH) && !is_ink(x, y + REACH);
    let mut marks: Vec<Range<u32>> = Vec::new();
    for x in (0..picture.width()).filter(|&x| is_ink(x, y)) {
        match marks.last_mut().filter(|mark| mark.end == x) {
            Some(mark) => mark.end += 1,
            None => marks.push(x..x + 1),
        }
    }
    let alike = |a: &Range<u32>, b: &Range<u32>| {
        a.len().abs_diff(b.len()) <= 3
            && b.start - a.end < 6 * REACH
            && (a.start..b.end).all(is_clear)
    };
    let rows = marks.chunk_by(alike).filter(|dots| dots.len() >= FEWEST_DOTS);
    rows.map(|dots| dots[0].start.saturating_sub(2)..dots[dots.len() - 1].end).collect()
}
