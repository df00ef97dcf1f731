//! Reads a picture of text with Tesseract, and gives its words to the layout step.

mod attempts;
mod blobs;
mod clean;
mod hocr;
mod installation;
mod leaders;
pub mod picture;
mod tesseract;
mod tiff;

use hayro::kurbo::{Affine, Rect};
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, RgbImage};

use self::attempts::Best;
use self::clean::Cleaned;
pub use self::installation::languages;
use self::tesseract::{Fault, Layout, Script};
use super::Reading;
use super::layout::{Sheet, turned};

/// About an A4 page at 350 dots an inch. More costs time and reads no better.
const MOST_PIXELS: f64 = 12e6;
const LONGEST_SIDE: f64 = 16_000.0;
/// Mean confidence, of 100, below which the page may be on its side or full of dots.
const DOUBTFUL: f32 = 70.0;
/// Below this the words are noise.
const ILLEGIBLE: f32 = 45.0;
/// Marks in one row: more than a logo's name or motto has.
const SENTENCE: usize = 24;
const MOST_SEALS: usize = 6;

/// `wanted`, or as much of it as keeps the picture of `area` within bounds.
pub fn scale_for(area: Rect, wanted: f64) -> f64 {
    wanted.min((MOST_PIXELS / area.area()).sqrt()).min(LONGEST_SIDE / area.size().max_side())
}

pub enum Found {
    Words,
    /// And rows of print that gave none, or only guesses.
    SomeWords,
    /// Blank paper, a logo, a signature or a photograph.
    Nothing,
    Unread(Fault),
}

/// What a picture is expected to hold, by its place on the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Likely {
    Text,
    Logo,
}

/// A picture that is ready for OCR, and its place on a sheet.
pub struct Scan {
    picture: Cleaned,
    area: Rect,
}

impl Scan {
    /// The `erased` parts of the sheet are not to be read.
    pub fn new(picture: &RgbImage, area: Rect, erased: impl Iterator<Item = Rect>) -> Scan {
        let mut picture = clean::clean(picture);
        let (width, height) = picture.text.dimensions();
        for part in erased {
            let part =
                (part - area.origin().to_vec2()).scale_from_origin(f64::from(width) / area.width());
            let part = part.inflate(1.0, 1.0);
            for y in part.y0 as u32..height.min(part.y1 as u32) {
                (part.x0 as u32..width.min(part.x1 as u32))
                    .for_each(|x| picture.text.put_pixel(x, y, Luma([255])));
            }
        }
        picture.text = resized(picture.text);
        Scan { picture, area }
    }

    pub fn read_page(self, sheet: &mut Sheet, reading: &Reading) -> Found {
        let (text, has_real_text) = (&self.picture.text, sheet.characters() > 0);
        let ink = text.iter().filter(|&&tone| tone < 205).count() as f64 / text.len() as f64;
        if ink < 0.00002 && self.picture.seals.is_empty() {
            return Found::Nothing;
        }
        let judge = |Best { found, is_whole, .. }: &Best| match found.confidence() {
            ILLEGIBLE.. => Found::Words,
            // Specks on a blank page, or a photograph beside real text.
            _ if *is_whole && found.characters() < 40 && (ink < 0.002 || has_real_text) => {
                Found::Nothing
            }
            _ => Found::Unread(Fault::Illegible),
        };
        self.read(Layout::Page, judge, sheet, reading)
    }

    /// For a picture among real text. Most hold no words, which is told without running Tesseract.
    pub fn read_inset(self, likely: Likely, sheet: &mut Sheet, reading: &Reading) -> Found {
        let lengths = |picture: &GrayImage| -> Vec<usize> {
            blobs::rows(picture).iter().map(|row| row.marks.len()).collect()
        };
        let has_sentence = |rows: &[usize]| rows.iter().any(|&marks| marks >= SENTENCE);
        let rows = lengths(&self.picture.text);
        let marks: usize = rows.iter().sum();
        let is_worth_reading = match likely {
            Likely::Text => marks > 0 || !self.picture.seals.is_empty(),
            Likely::Logo => has_sentence(&rows) || marks >= 2 * SENTENCE,
        };
        // A table may be pasted in on its side.
        if !is_worth_reading && !has_sentence(&lengths(&imageops::rotate90(&self.picture.text))) {
            return Found::Nothing;
        }
        let is_short = !has_sentence(&rows) && marks < 3 * SENTENCE;
        let judge = |Best { found, is_whole, .. }: &Best| match found.confidence() {
            _ if likely == Likely::Logo && is_short && !found.has_figures() => Found::Nothing,
            DOUBTFUL.. => Found::Words,
            // A signature, or the pattern of some ornament.
            _ if marks < SENTENCE && *is_whole => Found::Nothing,
            ILLEGIBLE.. => Found::SomeWords,
            _ => Found::Unread(Fault::Illegible),
        };
        self.read(
            if marks < 5 * SENTENCE { Layout::Lines } else { Layout::Page },
            judge,
            sheet,
            reading,
        )
    }

    fn read(
        self,
        layout: Layout,
        judge: impl Fn(&Best) -> Found,
        sheet: &mut Sheet,
        reading: &Reading,
    ) -> Found {
        let Scan { picture: Cleaned { text, seals }, area } = self;
        let scale = area.width() / f64::from(text.width());
        let best = match attempts::best(text, layout, reading) {
            Ok(best) => best,
            Err(fault) => return Found::Unread(fault),
        };
        let stamped = sheet.stamps.len();
        sheet
            .stamps
            .extend(seals.iter().take(MOST_SEALS).filter_map(|seal| seal_words(seal, reading)));
        let found = judge(&best);
        if let Found::Words | Found::SomeWords = found {
            let corner = turned(best.turn).transform_rect_bbox(area).origin().to_vec2();
            let to_sheet = turned(4 - best.turn) * Affine::translate(corner) * Affine::scale(scale);
            best.found.draw(sheet, to_sheet);
        }
        match found {
            Found::Words if !best.is_whole => Found::SomeWords,
            Found::Nothing if sheet.stamps.len() > stamped => Found::Words,
            found => found,
        }
    }
}

/// With its letters at a size that Tesseract reads well. Larger ones lose their thin strokes.
fn resized(picture: GrayImage) -> GrayImage {
    let marks = blobs::rows(&picture).into_iter().flat_map(|row| row.marks);
    let mut heights: Vec<f64> = marks.map(|mark| mark.height()).collect();
    heights.sort_by(f64::total_cmp);
    let Some(tall) = heights.get(heights.len() * 3 / 4).filter(|&it| !(16.0..40.0).contains(it))
    else {
        return picture;
    };
    let pixels = Rect::new(0.0, 0.0, picture.width().into(), picture.height().into());
    let size = pixels.size() * scale_for(pixels, 32.0 / tall);
    imageops::resize(
        &picture,
        size.width.ceil() as u32,
        size.height.ceil() as u32,
        FilterType::Triangle,
    )
}

/// The level words of a seal or a stamp. Those round its rim are not read.
fn seal_words(seal: &GrayImage, reading: &Reading) -> Option<String> {
    let mut letters = GrayImage::from_pixel(seal.width(), seal.height(), Luma([255]));
    let rows = blobs::rows(seal);
    let is_level =
        |row: &&blobs::Row| row.marks.iter().any(|mark| mark.height() > 0.6 * row.area.height());
    for area in
        rows.iter().filter(is_level).map(|row| row.area.inflate(0.4 * row.area.height(), 3.0))
    {
        let [x, y, width, height] =
            [area.x0, area.y0, area.width(), area.height()].map(|it| it as u32);
        let row = imageops::crop_imm(seal, x, y, width, height);
        imageops::replace(&mut letters, &*row, x.into(), y.into());
    }
    rows.iter().find(is_level)?;
    tesseract::recognise(&letters, Script::Simplified, Layout::Lines, reading).ok()?.sure_lines()
}
