//! The second reader: hayro. It knows colours, clips and pictures, so it takes every page with any.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::hayro_interpret::font::{Glyph, GlyphRun, PositionedGlyph};
use hayro::hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro::hayro_interpret::pattern::Pattern;
use hayro::hayro_interpret::{
    BlendMode, CacheKey, ClipPath, Context, Device, DrawMode, DrawProps, FillRule, Image,
    ImageDrawProps, InterpreterCache, InterpreterSettings, InterpreterWarning, Paint, RasterImage,
    SoftMask, interpret,
};
use hayro::hayro_syntax::content::TypedIter;
use hayro::hayro_syntax::object::Dict;
use hayro::hayro_syntax::page::{Page, Resources};
use hayro::kurbo::{Affine, BezPath, Rect, Shape};

use super::audit::Audit;
use super::canvas::{Canvas, Clip, NO_CLIP, Pen};
use super::ink::{Ink, Mix};
use super::objects::{is_named, text};
use super::{icons, page_area};
use crate::layout::is_unknown;
use crate::symbols;

const SOFT_HYPHEN: &str = "\u{ad}";

/// A content stream: a page's own, or an annotation's.
pub struct Content<'a, 'b> {
    pub operators: &'b [u8],
    pub resources: &'b Resources<'a>,
    pub to_sheet: Affine,
}

/// With an account of what the content holds and hayro did not paint.
pub fn read<'a>(
    content: &Content<'a, '_>,
    page: &Page<'a>,
    cache: &InterpreterCache<'a>,
) -> (Canvas, Audit) {
    let (area, audit) = (page_area(page), Audit::of(content.operators, content.resources));
    let (clips, groups, spans) = Default::default();
    let mut painter =
        Painter { canvas: Canvas::new(area), audit, clips, groups, spans, last_run: None };
    let (settings, warned) = warning_of(|it| matches!(it, InterpreterWarning::UnsupportedFont));
    let mut context = Context::new(content.to_sheet, area, cache, page.xref(), settings);
    interpret(TypedIter::new(content.operators), content.resources, &mut context, &mut painter);
    painter.canvas.clip = NO_CLIP;
    painter.audit.has_broken_font = warned();
    (painter.canvas, painter.audit)
}

/// Settings for hayro, and a way to ask afterwards whether it gave such a warning.
pub fn warning_of(
    test: fn(InterpreterWarning) -> bool,
) -> (InterpreterSettings, impl Fn() -> bool) {
    let warned = Arc::new(AtomicBool::new(false));
    let flag = Arc::clone(&warned);
    let warning_sink = Arc::new(move |warning| _ = flag.fetch_or(test(warning), Ordering::Relaxed));
    (InterpreterSettings { warning_sink, ..Default::default() }, move || {
        warned.load(Ordering::Relaxed)
    })
}

struct Painter {
    canvas: Canvas,
    audit: Audit,
    /// Those in force before the canvas's own.
    clips: Vec<Clip>,
    groups: Vec<(f32, Mix)>,
    spans: Vec<Span>,
    /// Where the last run started.
    last_run: Option<Affine>,
}

/// A stretch of marked content.
struct Span {
    first_letter: usize,
    actual_text: Option<String>,
    watermark: bool,
}

fn mix(blend: BlendMode, mask: Option<&SoftMask>) -> Mix {
    match blend {
        _ if mask.is_some() => Mix::Unknown,
        BlendMode::Normal => Mix::Over,
        BlendMode::Multiply | BlendMode::Darken => Mix::Multiply,
        _ => Mix::Unknown,
    }
}

impl Painter {
    fn grouped(&self, ink: Ink) -> Ink {
        self.groups.iter().fold(ink, |ink, &(alpha, mix)| Ink {
            alpha: ink.alpha * alpha,
            mix: if ink.mix == Mix::Over { mix } else { ink.mix },
            ..ink
        })
    }

    fn ink(&self, props: &DrawProps) -> Ink {
        let mix = mix(props.blend_mode, props.soft_mask.as_ref());
        self.grouped(match &props.paint {
            Paint::Color(colour) => {
                let [red, green, blue, alpha] = colour.to_rgba().components();
                Ink { colour: Some([red, green, blue]), alpha, mix }
            }
            Paint::Pattern(pattern) => match &**pattern {
                Pattern::Shading(shading) => Ink { colour: None, alpha: shading.opacity, mix },
                Pattern::Tiling(tiles) => {
                    Ink { colour: None, alpha: tiles.opacity, mix: Mix::Unknown }
                }
            },
        })
    }

    fn narrow_clip(&mut self, area: Rect, exact: bool) {
        let outer = self.canvas.clip;
        self.clips.push(outer);
        self.canvas.clip = Clip { area: outer.area.intersect(area), exact: outer.exact && exact };
    }

    /// Many a picture has a mask that hides nothing. That matters only where it lies over text.
    fn has_holes(&self, image: &RasterImage, area: Rect) -> bool {
        let entries = image.stream().dict();
        if !["SMask", "Mask", "SMaskInData"].iter().any(|key| entries.contains_key(key)) {
            return false;
        }
        let mut has_holes = true;
        if area.area() < 0.3 * self.canvas.area.area()
            && self.canvas.letters.iter().any(|it| area.contains(it.em.translation().to_point()))
        {
            let holes =
                |alpha: &[u8]| alpha.iter().filter(|&&it| it < 240).count() * 20 > alpha.len();
            image.with_rgba(|_, alpha| has_holes = alpha.is_some_and(|it| holes(&it.data)), None);
        }
        has_holes
    }
}

/// `font` is the font's name, if it is known to be a font of symbols.
fn spell(glyph: &PositionedGlyph, font: Option<&str>, text: &mut String) {
    let code = glyph.char_code();
    let own_code = char::from_u32(code).filter(|_| code < 0x100);
    let c = match (glyph.as_unicode(), font) {
        (Some(BfString::String(string)), _) => return text.push_str(&string),
        (Some(BfString::Char(c)), _) if !is_unknown(c) && Some(c) != own_code => Some(c),
        (Some(BfString::Char(c @ '\u{f020}'..='\u{f0ff}')), _) => {
            let embedded = match &**glyph {
                Glyph::Outline(glyph) => glyph.font_data().and_then(|it| it.postscript_name),
                Glyph::Type3(_) => None,
            };
            Some(symbols::unicode(symbols::in_font(
                font.or(embedded.as_deref()).unwrap_or_default(),
                c,
            )))
        }
        // The file names it as if it were a letter, or not at all.
        (_, Some(font)) => own_code.map(|c| symbols::in_font(font, c)),
        (Some(BfString::Char(c)), None) => Some(c),
        (None, None) => None,
    };
    let is_blank = || matches!(&**glyph, Glyph::Outline(it) if it.glyph_id().to_u32() > 0 && it.outline().is_empty());
    match c {
        // The standard encodings have one name for both hyphens.
        Some('-') if code == 0xad => text.push_str(SOFT_HYPHEN),
        _ if c.is_none_or(is_unknown) && is_blank() => text.push(' '),
        c => text.extend(c),
    }
}

impl<'a> Device<'a> for Painter {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
        let Some(first) = run.glyphs().first() else { return };
        // Letters that are filled and then stroked come twice.
        let start = Some(props.transform * first.transform());
        if !matches!(mode, DrawMode::Stroke(_)) || self.last_run != start {
            self.audit.painted_runs += 1;
        }
        self.last_run = start;

        let mut ink = self.ink(&props);
        if matches!(mode, DrawMode::Invisible) {
            ink.alpha = 0.0;
        }
        let watermark = self.spans.last().is_some_and(|span| span.watermark);
        let pen = Pen { ink, watermark, size_is_known: matches!(&**first, Glyph::Outline(_)) };
        let font = self.audit.symbol_font(run.glyphs().iter().map(|glyph| glyph.char_code()));
        let mut text = String::new();
        for glyph in run.glyphs() {
            // Glyph space has a thousand units to the em.
            let mut em = props.transform * glyph.transform() * Affine::scale(1000.0);
            let mut advance = match &**glyph {
                Glyph::Outline(glyph) => glyph.advance_width(),
                Glyph::Type3(glyph) => glyph.advance_width(),
            };
            if run.writing_mode() == WritingMode::Vertical {
                (em, advance) = (em * Affine::rotate(-FRAC_PI_2), Some(1000.0));
            }
            text.clear();
            spell(glyph, font, &mut text);
            self.canvas.letter(&text, em, advance.map_or(0.5, |it| f64::from(it) / 1000.0), pen);
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let place = props.transform
            * Affine::scale_non_uniform(image.width().into(), image.height().into());
        let area = place.transform_rect_bbox(Rect::new(0.0, 0.0, 1.0, 1.0));
        if let Image::Raster(image) = &image
            && let Some(ticked) = icons::tick_box(image, area)
        {
            return self.canvas.tick_box(area, ticked);
        }
        let mix = match &image {
            Image::Raster(image) if !self.has_holes(image, area) => Mix::Over,
            _ => Mix::Unknown,
        };
        let ink = self.grouped(Ink { colour: None, alpha: 1.0, mix });
        self.canvas.picture(place, ink, image.cache_key());
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let (path, ink) = (props.transform * path, self.ink(&props));
        if let DrawMode::Fill(rule) | DrawMode::FillAndStroke(rule, _) = mode {
            self.canvas.fill(&path, *rule == FillRule::EvenOdd, ink);
        }
        if let DrawMode::Stroke(stroke) | DrawMode::FillAndStroke(_, stroke) = mode {
            let scale = props.transform.determinant().abs().sqrt();
            self.canvas.stroke(&path, f64::from(stroke.line_width) * scale, ink);
        }
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        let area = clip.path.bounding_box();
        self.narrow_clip(
            area,
            clip.path.area().abs() > 0.97 * area.area() && clip.path.elements().len() < 12,
        );
    }

    fn push_clip_rect(&mut self, area: &Rect) {
        self.narrow_clip(area.abs(), true);
    }

    fn pop_clip(&mut self) {
        self.canvas.clip = self.clips.pop().unwrap_or(NO_CLIP);
    }

    fn push_transparency_group(
        &mut self,
        alpha: f32,
        mask: Option<SoftMask<'a>>,
        blend: BlendMode,
        _: bool,
        _: bool,
    ) {
        self.groups.push((alpha, mix(blend, mask.as_ref())));
    }

    fn pop_transparency_group(&mut self) {
        self.groups.pop();
    }

    fn begin_marked_content(&mut self, _: &[u8], properties: Option<&Dict<'_>>) {
        let watermark = self.spans.last().is_some_and(|outer| outer.watermark)
            || properties.is_some_and(|it| is_named(it, "Subtype", "Watermark"));
        let actual_text = properties.and_then(|it| text(it, "ActualText"));
        self.spans.push(Span { first_letter: self.canvas.letters.len(), actual_text, watermark });
    }

    fn end_marked_content(&mut self) {
        let Some(Span { first_letter, actual_text: Some(actual), .. }) = self.spans.pop() else {
            return;
        };
        let letters = self.canvas.letters.get(first_letter..).unwrap_or_default();
        let mut printed = letters.iter().map(|letter| self.canvas.text(letter));
        // It may say anything, so it counts only where the font is silent, or for a soft hyphen.
        if actual == SOFT_HYPHEN && printed.clone().eq(["-"])
            || letters.len() <= 8
                && !actual.is_empty()
                && printed.any(|it| it.is_empty() || it.contains(is_unknown))
        {
            self.canvas.respell(first_letter, &actual);
        }
    }
}
