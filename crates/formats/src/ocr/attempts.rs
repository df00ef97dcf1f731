//! Runs Tesseract again where its first reading is poor: without dots, turned upright, in the other
//! Chinese script, and line by line.

use std::ops::Range;

use image::{GrayImage, imageops};

use super::blobs::{self, Row};
use super::hocr::Recognised;
use super::tesseract::{self, Fault, Layout, Script};
use super::{DOUBTFUL, leaders};
use crate::Reading;

/// A row with this many marks that no word accounts for, and those most of it, was passed over.
const FEWEST_LOST: usize = 8;
/// Simplified Chinese is read with more confidence than this only if it is what the page holds.
const SURELY_SIMPLIFIED: f32 = 99.0;
/// The Traditional model reads Simplified characters almost as surely as their own model does.
const CLEAR_LEAD: f32 = 0.35;

pub struct Best {
    pub found: Recognised,
    /// The quarter turns anticlockwise that made the picture upright.
    pub turn: u8,
    /// Whether every row of print gave words.
    pub is_whole: bool,
}

pub fn best(picture: GrayImage, layout: Layout, reading: &Reading) -> Result<Best, Fault> {
    let (picture, turn, mut found) = upright(picture, layout, reading)?;
    let mut script = Script::Simplified;
    if is_traditional(&picture, &found, reading)? {
        script = Script::Traditional;
        found = tesseract::recognise(&picture, script, layout, reading)?;
    }
    let rows = blobs::rows(&picture);
    let missed =
        |row: &&Row| found.missed(&row.marks) >= (row.marks.len() / 8).clamp(3, FEWEST_LOST);
    let wanted =
        rows.iter().filter(missed).map(|row| row.area.center().y).chain(found.doubtful_lines());
    let again = bands(&rows, &found, wanted.collect());
    // Tesseract's search for columns takes some text for a picture, and its English takes some Chinese.
    let plainer = if found.is_mostly_chinese() { Layout::ChineseLines } else { Layout::Lines };
    if !again.is_empty() && layout != plainer {
        let second = tesseract::recognise(&only(&picture, &again), script, plainer, reading)?;
        found.improve(second, &again);
    }
    let is_lost = |row: &Row| found.missed(&row.marks) >= FEWEST_LOST.max(row.marks.len() * 2 / 3);
    let is_whole = !rows.iter().any(is_lost);
    // With English alone, Chinese comes out as guesses or not at all.
    if !tesseract::knows(script) && (found.has_guesses() || !is_whole) {
        return Err(Fault::NoLanguage(script.language()));
    }
    Ok(Best { is_whole, found, turn })
}

fn upright(
    picture: GrayImage,
    layout: Layout,
    reading: &Reading,
) -> Result<(GrayImage, u8, Recognised), Fault> {
    let recognise =
        |picture: &GrayImage| tesseract::recognise(picture, Script::Simplified, layout, reading);
    let found = recognise(&picture)?;
    if found.confidence() >= DOUBTFUL {
        return Ok((picture, 0, found));
    }
    if let Some(plain) = leaders::erased(&picture) {
        let again = recognise(&plain)?;
        if again.confidence() >= DOUBTFUL {
            return Ok((plain, 0, again));
        }
    }
    let (turned, turn) = match tesseract::clockwise_degrees(&picture, reading) {
        Some(90) => (imageops::rotate90(&picture), 3),
        Some(180) => (imageops::rotate180(&picture), 2),
        Some(270) => (imageops::rotate270(&picture), 1),
        _ => return Ok((picture, 0, found)),
    };
    let again = recognise(&turned)?;
    Ok(if again.confidence() > found.confidence() {
        (turned, turn, again)
    } else {
        (picture, 0, found)
    })
}

/// Each script's model reads the other's characters as its own, but with less confidence. A few
/// lines are enough to compare them on.
fn is_traditional(
    picture: &GrayImage,
    found: &Recognised,
    reading: &Reading,
) -> Result<bool, Fault> {
    let sample = found.most_chinese(4);
    let own = found.chinese_confidence(&sample);
    if sample.is_empty() || own > SURELY_SIMPLIFIED {
        return Ok(false);
    }
    if !tesseract::knows(Script::Traditional) {
        return Err(Fault::NoLanguage(Script::Traditional.language()));
    }
    let lines = only(picture, &sample);
    let confidence = |script| {
        let found = tesseract::recognise(&lines, script, Layout::ChineseLines, reading);
        found.map_or(0.0, |it| it.chinese_confidence(&sample))
    };
    let traditional = confidence(Script::Traditional);
    Ok(traditional > own && traditional > confidence(Script::Simplified) + CLEAR_LEAD)
}

/// The stretches of the picture's height round `wanted`, each so tall that it cuts no line.
fn bands(rows: &[Row], found: &Recognised, wanted: Vec<f64>) -> Vec<Range<f64>> {
    let mut bands: Vec<Range<f64>> =
        rows.iter().map(|it| it.area.y0..it.area.y1).chain(found.heights()).collect();
    bands.sort_by(|a, b| a.start.total_cmp(&b.start));
    bands.dedup_by(|b, a| (b.start < a.end).then(|| a.end = a.end.max(b.end)).is_some());
    bands.retain(|band| wanted.iter().any(|y| band.contains(y)));
    bands
}

/// White, but for those stretches of its height.
fn only(picture: &GrayImage, bands: &[Range<f64>]) -> GrayImage {
    let mut picture = picture.clone();
    let width = picture.width() as usize;
    for (y, row) in picture.chunks_exact_mut(width).enumerate() {
        if !bands.iter().any(|band| (band.start - 4.0..band.end + 4.0).contains(&(y as f64))) {
            row.fill(255);
        }
    }
    picture
}
