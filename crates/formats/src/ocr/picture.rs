//! Picture files: read as the pages of a scan, or as a picture inside another document.

use std::io::Cursor;
use std::sync::Mutex;

use hayro::kurbo::Rect;
use image::imageops::FilterType;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};
use proviso_documents::{Block, Extract, Format, PageReading, UnreadKind};
use rayon::prelude::*;

use super::{Found, Likely, Scan, tiff};
use crate::layout::{self, Page, Sheet};
use crate::{Limit, Progress, ReadFault, Reading, limits};

/// The width of an A4 page in points. Pictures are laid out as if printed on one.
const PAGE_WIDTH: f64 = 595.0;

/// What a picture inside a document holds.
pub enum Inset {
    Text(Vec<Block>),
    /// A logo, a signature or a photograph.
    Wordless,
    Unread,
    /// Tesseract crashed or ran out of time.
    Failed,
}

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let is_tiff = image::guess_format(bytes).is_ok_and(|it| it == ImageFormat::Tiff);
    let pages = if is_tiff { tiff::pages(bytes)? } else { vec![0] };
    let (total, done) = (pages.len() as u32, Mutex::new(0));
    (reading.progress)(Progress { done: 0, total });
    let read_page = |&index: &usize| {
        reading.carry_on()?;
        let read = match if is_tiff { tiff::decode(bytes, index) } else { decode(bytes) } {
            Ok(picture) => {
                let (scan, mut sheet) = prepare(picture);
                let found = scan.read_page(&mut sheet, reading);
                (Page::new(&sheet), Some(found))
            }
            Err(ReadFault::Broken(_)) if total > 1 => (Page::default(), None),
            Err(fault) => return Err(fault),
        };
        if let Ok(mut done) = done.lock() {
            *done += 1;
            (reading.progress)(Progress { done: *done, total });
        }
        Ok(read)
    };
    let (mut laid_out, found): (Vec<Page>, Vec<Option<Found>>) =
        pages.par_iter().with_max_len(1).map(read_page).collect::<Result<_, ReadFault>>()?;

    let scanned = laid_out.iter_mut().map(|page| std::mem::take(&mut page.scanned)).collect();
    let mut extract = Extract { scanned, ..Extract::of(Format::Image, layout::blocks(laid_out)) };
    for (number, found) in (1..).zip(found) {
        if let Some(Found::SomeWords) = found {
            extract.omitted.add_unread(Some(number), UnreadKind::Picture);
        }
        extract.pages.push(match found {
            Some(Found::Words | Found::SomeWords) => PageReading::Scan,
            Some(Found::Nothing) => PageReading::Blank,
            Some(Found::Unread(fault)) => {
                extract.omitted.ocr_failed |= fault.may_pass();
                PageReading::Unread { cause: fault.to_string() }
            }
            None => PageReading::Unread { cause: "the page's picture is damaged".into() },
        });
    }
    Ok(extract)
}

pub fn inset(bytes: &[u8], reading: &Reading) -> Inset {
    let Ok(picture) = decode(bytes) else { return Inset::Unread };
    let (scan, mut sheet) = prepare(picture);
    let is_whole = match scan.read_inset(Likely::Text, &mut sheet, reading) {
        Found::Nothing => return Inset::Wordless,
        Found::Unread(fault) if fault.may_pass() => return Inset::Failed,
        Found::Unread(_) => return Inset::Unread,
        found => matches!(found, Found::Words),
    };
    let words = sheet.words();
    let is_name =
        words.split(' ').count() <= 3 && words.len() < 30 && !words.contains(char::is_numeric);
    if is_name && is_whole {
        return Inset::Wordless;
    }
    let blocks = layout::blocks(vec![Page::new(&sheet)])
        .into_iter()
        .map(|block| Block { page: None, ..block });
    if is_whole { Inset::Text(blocks.collect()) } else { Inset::Unread }
}

/// At a size that Tesseract reads well, and on white where it is transparent.
fn prepare(mut picture: DynamicImage) -> (Scan, Sheet) {
    let pixels = Rect::new(0.0, 0.0, picture.width().into(), picture.height().into());
    if picture.has_alpha() {
        let colours = picture.into_rgba8();
        let on_white = |x, y| {
            let [red, green, blue, alpha] = colours.get_pixel(x, y).0.map(u16::from);
            image::Rgb([red, green, blue].map(|it| 255 - ((255 - it) * alpha / 255) as u8))
        };
        picture = RgbImage::from_fn(colours.width(), colours.height(), on_white).into();
    }
    // The letters of a screenshot are too small as they are.
    let scale = super::scale_for(pixels, if pixels.width() < 1400.0 { 2.0 } else { 1.0 });
    if scale != 1.0 {
        let [width, height] =
            [pixels.width(), pixels.height()].map(|side| (side * scale).ceil() as u32);
        picture = picture.resize_exact(width, height, FilterType::CatmullRom);
    }
    let area = pixels.scale_from_origin(PAGE_WIDTH / pixels.width());
    (Scan::new(&picture.into_rgb8(), area, std::iter::empty()), Sheet::new(area))
}

/// Upright by the camera's own record.
fn decode(bytes: &[u8]) -> Result<DynamicImage, ReadFault> {
    let fault = |error| match error {
        ImageError::Limits(_) => ReadFault::TooLarge(Limit::Pixels),
        _ => undecodable(),
    };
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    if reader.format() == Some(ImageFormat::Tiff) {
        return tiff::decode(bytes, 0);
    }
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(fault)?;
    check_size(decoder.dimensions())?;
    let orientation = decoder.orientation().map_err(fault)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(fault)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

pub(super) fn check_size((width, height): (u32, u32)) -> Result<(), ReadFault> {
    match u64::from(width) * u64::from(height) {
        0 => Err(undecodable()),
        1..=limits::IMAGE_PIXELS => Ok(()),
        _ => Err(ReadFault::TooLarge(Limit::Pixels)),
    }
}

pub(super) fn undecodable() -> ReadFault {
    ReadFault::broken("the picture could not be decoded")
}
