//! The second reader: hayro. It sees images and hidden text too, so it decides what is a scan.

use std::f64::consts::FRAC_PI_2;

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::{BfString, WritingMode};
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, RenderContent, SoftMask, interpret_page,
};
use hayro::hayro_syntax::object::{Array, Object};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, PathEl, Rect};

use super::{blank_sheet, to_sheet};
use crate::read::layout::Sheet;

/// This many curves on a page may be text that was turned into outlines.
pub const OUTLINE_CURVES: usize = 1000;
/// Fewer characters than this over a picture are a stamp, a footer or a form's values.
const BODY_TEXT: usize = 300;

pub enum Verdict {
    Text,
    /// The text is a scanner's OCR, hidden on or under the picture.
    HiddenLayer,
    NeedsOcr,
    Damaged,
}

pub fn read<'a>(page: &Page<'a>, cache: &InterpreterCache<'a>) -> (Sheet, Verdict) {
    let mut marks = Marks { sheet: blank_sheet(page), ..Marks::default() };
    let settings =
        InterpreterSettings { render_content: RenderContent::PAGE, ..Default::default() };
    let mut context = Context::new(to_sheet(page), marks.sheet.area, cache, page.xref(), settings);
    interpret_page(page, &mut context, &mut marks);

    let characters = marks.sheet.characters();
    if marks.sheet.unknown * 5 > characters.max(10) {
        return (blank_sheet(page), Verdict::NeedsOcr);
    }
    let share = |picture: &Rect| picture.area() / marks.sheet.area.area();
    let pictured = marks.pictures.iter().map(share).sum::<f64>() > 0.15;
    let verdict = if pictured && marks.hidden >= 20 && marks.hidden * 2 > characters {
        Verdict::HiddenLayer
    } else if pictured && marks.characters_over_pictures() < BODY_TEXT
        || marks.curves >= OUTLINE_CURVES && characters < BODY_TEXT
        || characters == 0 && (marks.curves > 0 || !marks.pictures.is_empty())
    {
        Verdict::NeedsOcr
    } else if characters == 0 && is_damaged(page) {
        Verdict::Damaged
    } else {
        Verdict::Text
    };
    (marks.sheet, verdict)
}

/// Tells a page whose content is lost from one that is blank.
fn is_damaged(page: &Page) -> bool {
    let has_content = page.raw().contains_key("Contents")
        && page
            .raw()
            .get::<Array>("Contents")
            .is_none_or(|parts| parts.raw_iter().next().is_some());
    let mut operations = page.operations();
    while let Some(operation) = operations.next() {
        let names_lost_object = |operand: &Object| match operand {
            Object::Name(name) => page.resources().get_x_object(name).is_none(),
            _ => false,
        };
        if &**operation.operator == b"Do" && operation.operands().any(names_lost_object) {
            return true;
        }
    }
    has_content && page.page_stream().is_none()
}

#[derive(Default)]
struct Marks {
    sheet: Sheet,
    pictures: Vec<Rect>,
    /// Characters that are invisible, or that a picture of the whole page was drawn over.
    hidden: usize,
    curves: usize,
}

impl Marks {
    fn characters_over_pictures(&self) -> usize {
        let area = self.sheet.area;
        let body = area.inflate(0.0, -0.1 * area.height());
        let large = self.pictures.iter().filter(|picture| picture.area() > 0.01 * area.area());
        let all = large.copied().reduce(|a, b| a.union(b)).unwrap_or(area).intersect(body);
        self.sheet.boxes().filter(|glyph| all.contains(glyph.center())).count()
    }
}

impl<'a> Device<'a> for Marks {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, mode: &DrawMode) {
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
            let advance = advance.map_or(0.5, |units| f64::from(units) / 1000.0);
            match glyph.as_unicode() {
                Some(BfString::Char(c)) => {
                    self.sheet.glyph(c.encode_utf8(&mut [0; 4]), em, advance)
                }
                Some(BfString::String(text)) => self.sheet.glyph(&text, em, advance),
                None => self.sheet.glyph("", em, advance),
            }
        }
        if matches!(mode, DrawMode::Invisible) {
            self.hidden += run.glyphs().len();
        }
    }

    fn draw_image(&mut self, image: Image<'a, '_>, props: ImageDrawProps<'a>) {
        let pixels = Rect::new(0.0, 0.0, image.width().into(), image.height().into());
        let picture = props.transform.transform_rect_bbox(pixels).intersect(self.sheet.area);
        let is_opaque = |image: &hayro::hayro_interpret::RasterImage| {
            !["SMask", "Mask"].iter().any(|key| image.stream().dict().contains_key(key))
        };
        if picture.area() > 0.8 * self.sheet.area.area()
            && props.blend_mode == BlendMode::Normal
            && matches!(&image, Image::Raster(image) if is_opaque(image))
        {
            self.hidden = self.sheet.characters();
        }
        self.pictures.push(picture);
    }

    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let curves = path.iter().filter(|step| matches!(step, PathEl::CurveTo(..))).count();
        self.curves += curves;
        match mode {
            _ if curves > 0 => {}
            DrawMode::Fill(_) => self.sheet.fill(&(props.transform * path)),
            DrawMode::Stroke(_) | DrawMode::FillAndStroke(..) => {
                self.sheet.stroke(&(props.transform * path));
            }
            DrawMode::Invisible => {}
        }
    }

    fn push_clip_path(&mut self, _: &ClipPath) {}

    fn push_clip_rect(&mut self, _: &Rect) {}

    fn pop_clip(&mut self) {}

    fn push_transparency_group(
        &mut self,
        _: f32,
        _: Option<SoftMask<'a>>,
        _: BlendMode,
        _: bool,
        _: bool,
    ) {
    }

    fn pop_transparency_group(&mut self) {}
}
