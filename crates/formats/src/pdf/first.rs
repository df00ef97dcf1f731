//! The first reader: pdf-extract.
//!
//! It fails in three ways: it panics, it gives no usable text, or it passes over part of a page
//! without a word. The last is told from the page beforehand. In each case hayro takes the page.

use hayro::hayro_syntax::object::{Array, Dict, Name, Object as PdfObject};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, BezPath, Rect, Shape};
use pdf_extract::{
    ColorSpace, Dictionary, Document, LoadOptions, MediaBox, Object, OutputDev, OutputError, Path,
    PathOp, Transform,
};
use rayon::prelude::*;

use super::audit::is_symbol_font;
use super::canvas::{Canvas, Pen};
use super::ink::Ink;
use super::{page_area, to_sheet};
use crate::contained;
use crate::layout::is_unknown;

pub struct FirstReader<'a> {
    /// Until a page needs it to be parsed.
    file: Option<(&'a [u8], Option<&'a str>)>,
    document: Option<Document>,
    /// Which of the pages last turned to it can read.
    supported: Vec<bool>,
}

impl<'a> FirstReader<'a> {
    pub fn new(bytes: &'a [u8], password: Option<&'a str>) -> Self {
        FirstReader { file: Some((bytes, password)), document: None, supported: Vec::new() }
    }

    /// Makes `pages` the whole page tree. pdf-extract walks the tree again for every page, which
    /// would take time as the square of the document's length.
    pub fn turn_to(&mut self, pages: &[Page]) {
        let is_supported =
            |page| contained(|| operators_are_supported(page) && fonts_are_supported(page));
        self.supported = pages.par_iter().map(|page| is_supported(page) == Some(true)).collect();
        if let Some((bytes, password)) = self.file.take_if(|_| self.supported.contains(&true)) {
            let options =
                LoadOptions { password: password.map(String::from), ..Default::default() };
            self.document =
                contained(|| Document::load_mem_with_options(bytes, options).ok()).flatten();
        }
        let id = |page: &Page| {
            let id = page.raw().obj_id()?;
            let id = (id.obj_number, id.gen_number as u16);
            let is_page = self.document.as_ref()?.get_dictionary(id).ok()?.has_type(b"Page");
            is_page.then_some(Object::Reference(id))
        };
        let kids: Option<Vec<Object>> = pages.iter().map(id).collect();
        self.document = self.document.take().zip(kids).and_then(|(mut document, kids)| {
            let tree = document.add_object(Dictionary::from_iter([("Kids", Object::Array(kids))]));
            document.catalog_mut().ok()?.set("Pages", tree);
            Some(document)
        });
    }

    /// `index` counts within the pages last turned to.
    pub fn read(&self, index: usize, page: &Page) -> Option<Canvas> {
        let document = self.document.as_ref().filter(|_| self.supported[index])?;
        let mut device = Device {
            canvas: Canvas::new(page_area(page)),
            to_sheet: to_sheet(page),
            is_sound: true,
        };
        contained(|| pdf_extract::output_doc_page(document, &mut device, index as u32 + 1).ok())??;
        (device.is_sound && !device.canvas.letters.is_empty()).then_some(device.canvas)
    }
}

/// It knows black text and plain lines. Colours, clips, layers, pictures and most ways of filling a
/// shape are lost on it, and any of them can hide a word or strike it out.
fn operators_are_supported(page: &Page) -> bool {
    let mut operations = page.operations();
    while let Some(operation) = operations.next() {
        let mut numbers = operation.operands().filter_map(|it| it.clone().into_f32());
        let is_supported = match &**operation.operator {
            b"BT" | b"ET" | b"Tf" | b"Td" | b"TD" | b"Tm" | b"T*" => true,
            // It takes a soft hyphen for a hard one.
            b"Tj" | b"TJ" => !operation.operands().any(ends_in_soft_hyphen),
            b"Tc" | b"Tw" | b"Tz" | b"TL" | b"Ts" | b"q" | b"Q" | b"cm" | b"i" | b"ri" => true,
            b"m" | b"l" | b"re" | b"h" | b"n" | b"S" | b"f" | b"J" | b"j" | b"M" | b"d" => true,
            b"g" | b"G" | b"rg" | b"RG" | b"Tr" => numbers.all(|it| it == 0.0),
            b"w" => numbers.all(|width| width <= 2.0),
            b"BMC" | b"EMC" => true,
            b"BDC" => {
                matches!(operation.operands().nth(1), Some(PdfObject::Dict(it)) if it.keys().all(|key| key.as_str() == "MCID"))
            }
            _ => false,
        };
        if !is_supported {
            return false;
        }
    }
    true
}

fn ends_in_soft_hyphen(shown: &PdfObject) -> bool {
    match shown {
        PdfObject::String(codes) => codes.as_bytes().ends_with(b"\xad"),
        PdfObject::Array(parts) => parts.iter::<PdfObject>().any(|part| ends_in_soft_hyphen(&part)),
        _ => false,
    }
}

/// It takes wrong widths from these fonts, which splits words and runs others together, or wrong
/// characters.
fn fonts_are_supported(page: &Page) -> bool {
    let fonts = &page.resources().fonts;
    fonts.keys().filter_map(|name| fonts.get::<Dict>(name)).all(|font| {
        let named =
            |key: &str, name: &str| font.get::<Name>(key).is_some_and(|it| it.as_str() == name);
        let has_width_ranges = || {
            let inner = font.get::<Array>("DescendantFonts")?.iter::<Dict>().next()?;
            let widths = inner.get::<Array>("W")?;
            let mut lists = widths.iter::<PdfObject>().skip(1).step_by(2);
            Some(lists.any(|entry| !matches!(entry, PdfObject::Array(_))))
        };
        !named("Subtype", "Type3")
            && !is_symbol_font(&font)
            && !named("Encoding", "Identity-V")
            && has_width_ranges() != Some(true)
    })
}

struct Device {
    canvas: Canvas,
    to_sheet: Affine,
    is_sound: bool,
}

impl Device {
    fn place(&self, transform: &Transform) -> Affine {
        self.to_sheet * Affine::new(transform.to_row_major_array())
    }

    fn outline(&self, transform: &Transform, path: &Path) -> BezPath {
        let mut outline = BezPath::new();
        for step in &path.ops {
            match *step {
                PathOp::MoveTo(x, y) | PathOp::CurveTo(.., x, y) => outline.move_to((x, y)),
                PathOp::Rect(x, y, width, height) => {
                    outline.extend(Rect::new(x, y, x + width, y + height).path_elements(1.0));
                }
                _ if outline.elements().is_empty() => {}
                PathOp::LineTo(x, y) => outline.line_to((x, y)),
                PathOp::Close => outline.close_path(),
            }
        }
        self.place(transform) * outline
    }
}

type Done = Result<(), OutputError>;

impl OutputDev for Device {
    fn output_character(
        &mut self,
        at: &Transform,
        width: f64,
        _: f64,
        size: f64,
        text: &str,
    ) -> Done {
        self.canvas.letter(text, self.place(at) * Affine::scale(size), width, Pen::BLACK);
        // A font whose characters or widths it does not know.
        self.is_sound &= !text.is_empty()
            && !text.contains(is_unknown)
            && (width != 0.0 || !text.contains(char::is_alphanumeric));
        Ok(())
    }

    fn stroke(&mut self, at: &Transform, _: &ColorSpace, _: &[f64], path: &Path) -> Done {
        self.canvas.stroke(&self.outline(at, path), 1.0, Ink::BLACK);
        Ok(())
    }

    fn fill(&mut self, at: &Transform, _: &ColorSpace, _: &[f64], path: &Path) -> Done {
        self.canvas.fill(&self.outline(at, path), false, Ink::BLACK);
        Ok(())
    }

    fn begin_page(&mut self, _: u32, _: &MediaBox, _: Option<(f64, f64, f64, f64)>) -> Done {
        Ok(())
    }

    fn end_page(&mut self) -> Done {
        Ok(())
    }

    fn begin_word(&mut self) -> Done {
        Ok(())
    }

    fn end_word(&mut self) -> Done {
        Ok(())
    }

    fn end_line(&mut self) -> Done {
        Ok(())
    }
}
