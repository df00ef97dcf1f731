//! Draws a page, or a part of one, and has OCR read it.

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning, RenderContent};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, Rect};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};
use image::RgbImage;

use super::second::warning_of;
use super::to_sheet;
use crate::contained;
use crate::layout::Sheet;
use crate::ocr::{self, Scan};

/// `area` of the page, ready for OCR, without the `covered` places and the text that `sheet` has:
/// real text is exact, so OCR must not read it a second time.
pub fn of<'a>(
    page: &'a Page<'a>,
    area: Rect,
    content: RenderContent,
    sheet: &Sheet,
    covered: &[Rect],
) -> Option<Scan> {
    let picture = draw(page, area, ocr::scale_for(area, 300.0 / 72.0), content)?;
    Some(Scan::new(&picture, area, sheet.boxes().chain(covered.iter().copied())))
}

/// `None` if a picture in it is damaged.
pub fn draw<'a>(
    page: &'a Page<'a>,
    area: Rect,
    scale: f64,
    content: RenderContent,
) -> Option<RgbImage> {
    let (settings, is_damaged) =
        warning_of(|it| matches!(it, InterpreterWarning::ImageDecodeFailure));
    let settings = InterpreterSettings { render_content: content, ..settings };
    let smooth = RenderSettings { force_image_interpolation: true, ..Default::default() };
    let [width, height] = [area.width(), area.height()].map(|side| ((side * scale) as u16).max(1));
    let place = Affine::scale(scale) * Affine::translate(-area.origin().to_vec2()) * to_sheet(page);
    let pixmap = contained(|| {
        let (mut context, mut pixmap) =
            (RenderContext::new(width, height), Pixmap::new(width, height));
        hayro::render_into(page, &RenderCache::new(), &settings, &smooth, &mut context, place);
        context.flush();
        let on_white =
            RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..Default::default() };
        context.render_with(&mut pixmap, &mut Resources::default(), on_white);
        pixmap
    })?;
    let mut colours = Vec::with_capacity(3 * pixmap.data().len());
    pixmap.data().iter().for_each(|pixel| colours.extend_from_slice(&[pixel.r, pixel.g, pixel.b]));
    RgbImage::from_raw(width.into(), height.into(), colours).filter(|_| !is_damaged())
}
