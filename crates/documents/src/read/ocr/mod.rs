//! Reads a picture of a page with Tesseract, and gives its words to the layout step.

mod hocr;
mod leaders;
pub mod picture;
mod tesseract;

use hayro::kurbo::{Affine, Rect};
use image::{GrayImage, imageops};

use self::hocr::Recognised;
use self::tesseract::Fault;
use super::Reading;
use super::layout::{Sheet, turned};
use crate::PageReading;

/// About an A4 page at 350 dots an inch. More costs time and reads no better.
const MOST_PIXELS: f64 = 12e6;
const LONGEST_SIDE: f64 = 16_000.0;
/// Mean confidence, of 100, below which the page may be on its side or full of dots.
const DOUBTFUL: f32 = 70.0;
/// Below this the words are noise.
const ILLEGIBLE: f32 = 45.0;

/// `wanted`, or as much of it as keeps the picture of `area` within bounds.
pub fn scale_for(area: Rect, wanted: f64) -> f64 {
    wanted.min((MOST_PIXELS / area.area()).sqrt()).min(LONGEST_SIDE / area.size().max_side())
}

pub fn grey(red: u8, green: u8, blue: u8) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// `picture` shows the whole of `sheet`.
pub fn read(picture: GrayImage, sheet: &mut Sheet, reading: &Reading) -> PageReading {
    let without_ocr = if sheet.characters() > 0 { PageReading::Text } else { PageReading::Blank };
    let ink = ink(&picture);
    if ink < 0.00002 {
        return without_ocr;
    }
    let scale = sheet.area.width() / f64::from(picture.width());
    match recognise(picture, reading) {
        Ok((found, turn)) if found.confidence() >= ILLEGIBLE => {
            let corner = turned(turn).transform_rect_bbox(sheet.area).origin().to_vec2();
            found.draw(sheet, turned(4 - turn) * Affine::translate(corner) * Affine::scale(scale));
            PageReading::Scan
        }
        // Specks on a blank page, or a photograph beside real text.
        Ok((found, _))
            if found.characters() < 40 && (ink < 0.002 || without_ocr == PageReading::Text) =>
        {
            without_ocr
        }
        Ok(_) => PageReading::Unread { cause: Fault::Illegible.to_string() },
        Err(fault) => PageReading::Unread { cause: fault.to_string() },
    }
}

/// The share of pixels that stand out from the paper.
fn ink(picture: &GrayImage) -> f64 {
    let mut counts = [0_u64; 256];
    picture.iter().for_each(|&value| counts[usize::from(value)] += 1);
    let paper = (0..256_usize).max_by_key(|&value| counts[value]).unwrap_or(255);
    let marked: u64 =
        (0..256_usize).filter(|it| it.abs_diff(paper) > 40).map(|it| counts[it]).sum();
    marked as f64 / picture.len() as f64
}

/// With the quarter turns anticlockwise that made the picture upright.
fn recognise(picture: GrayImage, reading: &Reading) -> Result<(Recognised, u8), Fault> {
    let found = tesseract::recognise(&picture, reading)?;
    if found.confidence() >= DOUBTFUL {
        return Ok((found, 0));
    }
    if let Some(plain) = leaders::erased(&picture) {
        let again = tesseract::recognise(&plain, reading)?;
        if again.confidence() >= DOUBTFUL {
            return Ok((again, 0));
        }
    }
    let (upright, turn) = match tesseract::clockwise_degrees(&picture, reading) {
        Some(90) => (imageops::rotate90(&picture), 3),
        Some(180) => (imageops::rotate180(&picture), 2),
        Some(270) => (imageops::rotate270(&picture), 1),
        _ => return Ok((found, 0)),
    };
    let again = tesseract::recognise(&upright, reading)?;
    Ok(if again.confidence() > found.confidence() { (again, turn) } else { (found, 0) })
}
