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

use super::second::OUTLINE_CURVES;
use super::{blank_sheet, to_sheet};
use crate::read::contained;
use crate::read::layout::Sheet;

pub struct FirstReader {
    document: Option<Document>,
}

impl FirstReader {
    pub fn open(bytes: &[u8], password: Option<&str>) -> FirstReader {
        let options = LoadOptions { password: password.map(String::from), ..Default::default() };
        let document = contained(|| Document::load_mem_with_options(bytes, options).ok()).flatten();
        FirstReader { document }
    }

    /// Makes `pages` the whole page tree. pdf-extract walks the tree again for every page, which
    /// would take time as the square of the document's length.
    pub fn turn_to(&mut self, pages: &[Page]) {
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
    pub fn read(&self, index: usize, page: &Page) -> Option<Sheet> {
        let document = self.document.as_ref()?;
        let read = || {
            (fonts_are_supported(page) && operators_are_supported(page)).then_some(())?;
            let mut device = Device { sheet: blank_sheet(page), to_sheet: to_sheet(page) };
            pdf_extract::output_doc_page(document, &mut device, index as u32 + 1).ok()?;
            Some(device.sheet)
        };
        contained(read)?.filter(|sheet| sheet.unknown == 0 && sheet.characters() > 0)
    }
}

fn operators_are_supported(page: &Page) -> bool {
    let (mut operations, mut curves, mut lost_borders) = (page.operations(), 0, 0);
    while let Some(operation) = operations.next() {
        let first = operation.operands().next();
        match &**operation.operator {
            // It is blind to images, misplaces embedded forms, and drops text shown with quotes.
            b"Do" | b"BI" | b"'" | b"\"" => return false,
            // It shows layers that are switched off.
            b"BDC" if matches!(first, Some(PdfObject::Name(tag)) if tag.as_str() == "OC") => {
                return false;
            }
            b"c" => curves += 1,
            b"f*" | b"B" | b"B*" | b"s" | b"b" => lost_borders += 1,
            _ => {}
        }
    }
    curves < OUTLINE_CURVES && lost_borders < 8
}

/// It takes wrong widths from these fonts, which splits words and runs others together.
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
            && !named("Encoding", "Identity-V")
            && has_width_ranges() != Some(true)
    })
}

struct Device {
    sheet: Sheet,
    to_sheet: Affine,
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
        self.sheet.glyph(text, self.place(at) * Affine::scale(size), width);
        // A font whose widths it does not know.
        self.sheet.unknown += usize::from(width == 0.0 && text.contains(char::is_alphanumeric));
        Ok(())
    }

    fn stroke(&mut self, at: &Transform, _: &ColorSpace, _: &[f64], path: &Path) -> Done {
        self.sheet.stroke(&self.outline(at, path));
        Ok(())
    }

    fn fill(&mut self, at: &Transform, _: &ColorSpace, _: &[f64], path: &Path) -> Done {
        self.sheet.fill(&self.outline(at, path));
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
