//! A PNG or JPEG file, read as a scan of one page.

use std::io::Cursor;

use hayro::kurbo::Rect;
use image::imageops::{self, FilterType};
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageReader};

use crate::read::layout::{self, Page, Sheet};
use crate::read::{Limit, Progress, ReadFault, Reading, limits};
use crate::{Extract, Format};

/// The width of an A4 page in points. Pictures are laid out as if printed on one.
const PAGE_WIDTH: f64 = 595.0;

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    (reading.progress)(Progress { done: 0, total: 1 });
    let picture = decode(bytes)?;
    let pixels = Rect::new(0.0, 0.0, picture.width().into(), picture.height().into());
    // The letters of a screenshot are too small for Tesseract as they are.
    let scale = super::scale_for(pixels, if pixels.width() < 1400.0 { 2.0 } else { 1.0 });
    let [width, height] =
        [pixels.width(), pixels.height()].map(|side| (side * scale).ceil() as u32);
    let picture = imageops::resize(&picture, width, height, FilterType::CatmullRom);

    let mut sheet = Sheet::new(pixels.scale_from_origin(PAGE_WIDTH / pixels.width()));
    let how = super::read(picture, &mut sheet, reading);
    (reading.progress)(Progress { done: 1, total: 1 });
    let blocks = layout::blocks(vec![Page::new(&sheet)]);
    Ok(Extract { pages: vec![how], ..Extract::of(Format::Image, blocks) })
}

/// Upright by the camera's own record, and on white where it is transparent.
fn decode(bytes: &[u8]) -> Result<GrayImage, ReadFault> {
    let fault = |error| match error {
        ImageError::Limits(_) => ReadFault::TooLarge(Limit::Pixels),
        _ => ReadFault::broken("the picture could not be decoded"),
    };
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(fault)?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > limits::IMAGE_PIXELS {
        return Err(ReadFault::TooLarge(Limit::Pixels));
    }
    let orientation = decoder.orientation().map_err(fault)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(fault)?;
    picture.apply_orientation(orientation);
    let picture = picture.into_luma_alpha8();
    let on_white =
        |pixel: &[u8]| 255 - ((255 - u16::from(pixel[0])) * u16::from(pixel[1]) / 255) as u8;
    let grey = picture.chunks_exact(2).map(on_white).collect();
    GrayImage::from_raw(picture.width(), picture.height(), grey).ok_or(ReadFault::NoText)
}
