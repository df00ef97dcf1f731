//! Draws a page for OCR.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning, RenderContent};
use hayro::hayro_syntax::page::Page;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::{GrayImage, Luma};

use crate::PageReading;
use crate::read::layout::Sheet;
use crate::read::{Reading, contained, ocr};

/// Adds what OCR finds to the real text that `sheet` already has.
pub fn read<'a>(page: &'a Page<'a>, sheet: &mut Sheet, reading: &Reading) -> PageReading {
    let scale = ocr::scale_for(sheet.area, 300.0 / 72.0);
    let Some(mut picture) = contained(|| draw(page, scale as f32)).flatten() else {
        return PageReading::Unread { cause: "the page's picture is damaged".into() };
    };
    // Real text is exact, so OCR must not read it a second time.
    for glyph in sheet.boxes() {
        let glyph = glyph.scale_from_origin(scale).inflate(1.0, 1.0);
        for y in glyph.y0 as u32..picture.height().min(glyph.y1 as u32) {
            for x in glyph.x0 as u32..picture.width().min(glyph.x1 as u32) {
                picture.put_pixel(x, y, Luma([255]));
            }
        }
    }
    ocr::read(picture, sheet, reading)
}

fn draw<'a>(page: &'a Page<'a>, scale: f32) -> Option<GrayImage> {
    let damaged = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&damaged);
    let settings = InterpreterSettings {
        render_content: RenderContent::PAGE,
        warning_sink: Arc::new(move |warning| {
            flag.fetch_or(
                matches!(warning, InterpreterWarning::ImageDecodeFailure),
                Ordering::Relaxed,
            );
        }),
        ..Default::default()
    };
    let smooth = RenderSettings { force_image_interpolation: true, ..Default::default() };
    let size = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
    let pixmap = hayro::render(page, &RenderCache::new(), &settings, &smooth, &size);
    let grey = pixmap.data().iter().map(|pixel| ocr::grey(pixel.r, pixel.g, pixel.b)).collect();
    GrayImage::from_raw(pixmap.width().into(), pixmap.height().into(), grey)
        .filter(|_| !damaged.load(Ordering::Relaxed))
}
