//! Reads a picture of text with Tesseract, and gives its words to the layout step.

mod attempts;
mod blobs;
mod clean;
mod hocr;
mod leaders;
pub mod picture;
mod tesseract;
mod tiff;

use hayro::kurbo::{Affine, Rect};
use image::imageops::{self, FilterType};
use image::{GrayImage, Luma, RgbImage};

use self::attempts::Best;
use self::clean::Cleaned;
pub use self::tesseract::is_installed;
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
/// Marks in rows: more than a logo has.
const SENTENCE: usize = 32;
const MOST_SEALS: usize = 6;

/// `wanted`, or as much of it as keeps the picture of `area` within bounds.
pub fn scale_for(area: Rect, wanted: f64) -> f64 {
    wanted.min((MOST_PIXELS / area.area()).sqrt()).min(LONGEST_SIDE / area.size().max_side())
}

pub enum Found {
    Words,
    /// And rows of print that gave none.
    SomeWords,
    /// Blank paper, a logo, a signature or a photograph.
    Nothing,
    Unread(Fault),
}

/// How much print a picture must seem to hold to be worth reading.
#[derive(Debug, Clone, Copy)]
pub enum Fewest {
    Word,
    /// Where a logo is likely.
    Sentence,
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
        // Specks on a blank page, or a photograph beside real text.
        let is_nothing = |best: &Best| {
            best.is_whole && best.found.characters() < 40 && (ink < 0.002 || has_real_text)
        };
        self.read(Layout::Page, ILLEGIBLE, is_nothing, sheet, reading)
    }

    /// For a picture among real text, which more often than not holds no words.
    pub fn read_inset(self, fewest: Fewest, sheet: &mut Sheet, reading: &Reading) -> Found {
        let marks = |picture: &GrayImage| {
            blobs::rows(picture).iter().map(|row| row.marks.len()).sum::<usize>()
        };
        let own = marks(&self.picture.text);
        // A table may be pasted in on its side.
        let sideways = || marks(&imageops::rotate90(&self.picture.text));
        let all = own + self.picture.seals.iter().map(marks).sum::<usize>();
        let fewest = if let Fewest::Word = fewest { 3 } else { SENTENCE };
        if all < fewest && sideways() < 2 * SENTENCE {
            return Found::Nothing;
        }
        let layout = if own < 4 * SENTENCE { Layout::Lines } else { Layout::Page };
        let (is_small, surely) =
            (own < SENTENCE, if own < SENTENCE { DOUBTFUL } else { ILLEGIBLE });
        self.read(layout, surely, |best| is_small && best.is_whole, sheet, reading)
    }

    fn read(
        self,
        layout: Layout,
        legible: f32,
        is_nothing: impl Fn(&Best) -> bool,
        sheet: &mut Sheet,
        reading: &Reading,
    ) -> Found {
        let Scan { picture: Cleaned { text, seals }, area } = self;
        let scale = area.width() / f64::from(text.width());
        let best = match attempts::best(text, layout, reading) {
            Ok(best) => best,
            Err(fault) => return Found::Unread(fault),
        };
        let stamps: Vec<String> =
            seals.iter().take(MOST_SEALS).filter_map(|it| seal_words(it, reading)).collect();
        let is_stamped = !stamps.is_empty();
        sheet.stamps.extend(stamps);
        if best.found.confidence() >= legible {
            let corner = turned(best.turn).transform_rect_bbox(area).origin().to_vec2();
            best.found.draw(
                sheet,
                turned(4 - best.turn) * Affine::translate(corner) * Affine::scale(scale),
            );
            if best.is_whole { Found::Words } else { Found::SomeWords }
        } else if is_nothing(&best) {
            if is_stamped { Found::Words } else { Found::Nothing }
        } else {
            Found::Unread(Fault::Illegible)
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
