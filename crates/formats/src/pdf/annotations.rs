//! What is laid on a page: fields, stamps, comments and mark-up. One of an unknown kind is named.

use hayro::hayro_interpret::{InterpreterCache, RectExt};
use hayro::hayro_syntax::object::{Array, Dict, Name, Object, Rect as PdfRect, Stream};
use hayro::hayro_syntax::page::{Page, Resources};
use hayro::kurbo::{Affine, BezPath, Point, Rect, Shape};
use proviso_documents::Aside;
use proviso_documents::{HiddenKind, INSERTED_START, NonText, NonTextKind, Omitted, UnreadKind};

use super::canvas::{Canvas, Pen, is_level_stroke};
use super::fields::{Field, format_script};
use super::ink::{Ink, Mix};
use super::objects::{catalog, colour, folded, is_named, name, points, text, words};
use super::second::{self, Content};
use super::sight::Sight;
use super::to_sheet;
use crate::layout::Sheet;

const HIDDEN: u32 = 1 << 1 | 1 << 5;
/// Of a value whose own size is not known.
const SIZE: f64 = 10.0;

/// What annotations give besides their paint.
#[derive(Default)]
pub struct Annotations<'a> {
    strikes: Vec<Rect>,
    notes: Vec<(Point, String)>,
    insertions: Vec<(Point, String)>,
    stamps: Vec<String>,
    /// Stamps that are pictures, each with the name that it has.
    pub pictured: Vec<(Rect, Option<String>)>,
    pub files: Vec<Dict<'a>>,
    pub omitted: Omitted,
}

impl<'a> Annotations<'a> {
    /// Paints on `canvas` those that stand among the page's words, or over them.
    pub fn read(page: &Page<'a>, cache: &InterpreterCache<'a>, canvas: &mut Canvas) -> Self {
        let mut found = Annotations::default();
        let all = page.raw().get::<Array>("Annots");
        for entries in all.iter().flat_map(Array::filter_iter::<Dict>) {
            let area = entries.get::<PdfRect>("Rect").map_or(Rect::ZERO, |it| it.to_kurbo().abs());
            found.add(&Annotation { entries, area, page, cache }, canvas);
        }
        found
    }

    pub fn put_on(&mut self, sheet: &mut Sheet) {
        sheet.strikes.append(&mut self.strikes);
        sheet.stamps.append(&mut self.stamps);
        self.notes.drain(..).for_each(|(place, text)| sheet.note(place, text));
        self.insertions.drain(..).for_each(|(place, text)| sheet.insert(place, text));
    }

    fn add(&mut self, it: &Annotation<'a, '_>, canvas: &mut Canvas) {
        let kind = name(&it.entries, "Subtype").unwrap_or_default();
        if it.is_hidden() {
            let has_value =
                kind == "Widget" && matches!(Field::of(&it.entries), Field::Value(Some(_)));
            if has_value || kind != "Popup" && it.contents().is_some() {
                self.omitted.add_hidden(None, HiddenKind::Concealed);
            }
            return;
        }
        match kind.as_str() {
            "Link" => {
                let address = it.entries.get::<Dict>("A").and_then(|action| words(&action, "URI"));
                let (what, near) = (NonTextKind::Link, String::new());
                let link = address.map(|it| NonText { what, value: Some(it), page: None, near });
                return self.omitted.non_text.extend(link);
            }
            // A pop-up only shows its parent's comment.
            "Popup" | "PrinterMark" | "TrapNet" => return,
            "Widget" => return self.field(it, canvas),
            "Stamp" | "Watermark" => return self.stamp(it, canvas),
            "FreeText" if !is_named(&it.entries, "IT", "FreeTextCallout") => {
                return it.text_box(canvas);
            }
            "Caret" if let Some(text) = it.contents() => {
                return self
                    .insertions
                    .push((it.place().center(), format!("{INSERTED_START}{text}]")));
            }
            "Text" | "FreeText" | "Caret" | "Underline" | "Squiggly" => {}
            "StrikeOut" => self.strikes.extend(it.quads()),
            "Highlight" => it.highlight(canvas),
            // It is not applied yet, but its author means these words to be gone.
            "Redact" => {
                it.quads().iter().for_each(|it| canvas.fill(&it.to_path(1.0), false, Ink::BLACK))
            }
            "Square" | "Circle" | "Line" | "Polygon" | "PolyLine" => it.drawing(canvas),
            "Ink" => {
                it.drawing(canvas);
                if !it.strokes().iter().all(|stroke| is_level_stroke(stroke.bounding_box())) {
                    self.omitted.add_unread(None, UnreadKind::Drawing);
                }
            }
            "FileAttachment" => return self.files.extend(it.entries.get::<Dict>("FS")),
            other => self.omitted.add_named(None, UnreadKind::Other, other),
        }
        if let Some(text) = it.contents() {
            let text =
                words(&it.entries, "T").map_or(text.clone(), |author| format!("{author}: {text}"));
            self.notes.push((it.place().center(), Aside::Comment.mark(&text)));
        }
    }

    fn field(&mut self, it: &Annotation<'a, '_>, canvas: &mut Canvas) {
        match Field::of(&it.entries) {
            Field::Tick(ticked) => {
                // The page may draw the box too, but the field says whether it is ticked.
                canvas.erase_box(it.place().inflate(2.0, 2.0));
                it.write(if ticked { "☒" } else { "☐" }, canvas);
            }
            Field::Mute if !is_named(&it.entries, "FT", "Sig") => {}
            field @ (Field::Mute | Field::Signed(_)) => {
                let signer = if let Field::Signed(signer) = field { Some(signer) } else { None };
                if let Some(text) = it.appearance().as_ref().and_then(legible).or(signer) {
                    self.notes.push((it.place().center(), Aside::Signature.mark(&text)));
                }
            }
            Field::Value(value) => {
                let form = catalog(it.page.xref()).get::<Dict>("AcroForm").unwrap_or_default();
                // The file may ask the viewer to draw its fields afresh.
                let is_stale = form.get("NeedAppearances") == Some(true)
                    && value.is_some()
                    && format_script(&it.entries).is_none();
                match it.appearance().filter(|drawn| !is_stale && legible(drawn).is_some()) {
                    Some(drawn) => canvas.append(drawn),
                    None => value.iter().for_each(|value| it.write(value, canvas)),
                }
            }
        }
    }

    fn stamp(&mut self, it: &Annotation<'a, '_>, canvas: &mut Canvas) {
        let drawn = it.appearance();
        // Acrobat's own are named SBApproved, SHSignHere and so on; a user's have random names.
        let label =
            name(&it.entries, "Name").filter(|it| it.bytes().all(|b| b.is_ascii_alphabetic()));
        let label = label.map(|it| it.trim_start_matches("SB").trim_start_matches("SH").to_owned());
        match drawn.as_ref().map(legible) {
            Some(Some(text)) => self.stamps.push(text),
            Some(None) => self.pictured.push((it.place(), label)),
            None => self.stamps.extend(label),
        }
        if let Some(text) = it.contents().filter(|text| !self.stamps.contains(text)) {
            self.notes.push((it.place().center(), Aside::Comment.mark(&text)));
        }
        if let Some(mut drawn) = drawn {
            drawn.letters.clear();
            drawn.marks.clear();
            drawn.shapes.iter_mut().for_each(|shape| shape.picture = None);
            canvas.append(drawn);
        }
    }
}

/// The words of an appearance, if it has any and its fonts name them all.
fn legible(drawn: &Canvas) -> Option<String> {
    let sheet = Sight::new(drawn).sheet(false);
    folded(&sheet.words()).filter(|_| sheet.unknown == 0)
}

struct Annotation<'a, 'b> {
    entries: Dict<'a>,
    /// In the file's coordinates.
    area: Rect,
    page: &'b Page<'a>,
    cache: &'b InterpreterCache<'a>,
}

impl Annotation<'_, '_> {
    fn place(&self) -> Rect {
        to_sheet(self.page).transform_rect_bbox(self.area)
    }

    fn is_hidden(&self) -> bool {
        let is_off = || {
            let layer = self.entries.get_ref("OC")?;
            let layers = catalog(self.page.xref()).get::<Dict>("OCProperties")?;
            let off = layers.get::<Dict>("D")?.get::<Array>("OFF")?;
            Some(off.raw_iter().any(|it| it.as_obj_ref() == Some(layer)))
        };
        self.entries.get::<u32>("F").unwrap_or(0) & HIDDEN != 0 || is_off() == Some(true)
    }

    fn contents(&self) -> Option<String> {
        words(&self.entries, "Contents").or_else(|| {
            let rich = text(&self.entries, "RC")?;
            let rich = roxmltree::Document::parse(&rich).ok()?;
            folded(&super::xfa::text_of(rich.root()))
        })
    }

    /// The areas of the text that it marks.
    fn quads(&self) -> Vec<Rect> {
        let corners = self.entries.get("QuadPoints").map(|it| points(&it)).unwrap_or_default();
        let area =
            |it: &[Point]| Rect::from_points(it[0], it[1]).union(Rect::from_points(it[2], it[3]));
        let quads =
            corners.chunks_exact(4).map(|it| to_sheet(self.page).transform_rect_bbox(area(it)));
        Some(quads.collect::<Vec<_>>())
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| vec![self.place()])
    }

    /// As the file draws it.
    fn appearance(&self) -> Option<Canvas> {
        let form = match self.entries.get::<Dict>("AP")?.get::<Object>("N")? {
            Object::Dict(states) => states.get::<Stream>(self.entries.get::<Name>("AS")?)?,
            form => form.into_stream()?,
        };
        let entries = form.dict();
        let matrix = entries.get("Matrix").map_or(Affine::IDENTITY, Affine::new);
        let from = matrix.transform_rect_bbox(entries.get::<PdfRect>("BBox")?.to_kurbo());
        if from.is_zero_area() || self.area.is_zero_area() {
            return None;
        }
        let fit = Affine::translate(-from.origin().to_vec2())
            .then_scale_non_uniform(
                self.area.width() / from.width(),
                self.area.height() / from.height(),
            )
            .then_translate(self.area.origin().to_vec2());
        let defaults = || catalog(self.page.xref()).get::<Dict>("AcroForm")?.get("DR");
        let resources = entries.get("Resources").or_else(defaults).map(Resources::new);
        let content = Content {
            operators: &form.decoded_data().ok()?,
            resources: resources.as_ref().unwrap_or(self.page.resources()),
            to_sheet: to_sheet(self.page) * fit * matrix,
        };
        let (mut drawn, _) = second::read(&content, self.page, self.cache);
        for shape in &mut drawn.shapes {
            shape.area = shape.area.intersect(self.place());
            shape.ink.alpha *= self.alpha();
        }
        // The rest of a value that is too long for its box is seen by scrolling.
        drawn.letters.iter_mut().for_each(|letter| letter.clip = super::canvas::NO_CLIP.area);
        Some(drawn)
    }

    fn alpha(&self) -> f32 {
        self.entries.get("CA").unwrap_or(1.0)
    }

    fn ink(&self, key: &str) -> Option<Ink> {
        colour(&self.entries, key).map(|colour| Ink { alpha: self.alpha(), ..Ink::solid(colour) })
    }

    /// Puts `text` on the first line of its box.
    fn write(&self, text: &str, canvas: &mut Canvas) {
        let area = self.place();
        let baseline = area.y0 + area.height().min(2.4 * SIZE) / 2.0 + 0.3 * SIZE;
        let text = format!(" {text} ");
        let advance =
            (text.len() as f64 * 0.45).min(area.width() / SIZE) / text.chars().count() as f64;
        for (n, c) in text.chars().enumerate() {
            let em =
                Affine::new([SIZE, 0.0, 0.0, -SIZE, area.x0 + n as f64 * advance * SIZE, baseline]);
            canvas.letter(c.encode_utf8(&mut [0; 4]), em, advance, Pen::BLACK);
        }
    }

    fn text_box(&self, canvas: &mut Canvas) {
        let Some(mut drawn) = self.appearance() else {
            self.ink("C")
                .into_iter()
                .for_each(|ink| canvas.fill(&self.place().to_path(1.0), false, ink));
            return self.contents().iter().for_each(|text| self.write(text, canvas));
        };
        if legible(&drawn).is_none() {
            drawn.letters.clear();
            self.contents().iter().for_each(|text| self.write(text, &mut drawn));
        }
        canvas.append(drawn);
    }

    fn highlight(&self, canvas: &mut Canvas) {
        let Some(ink) = self.ink("C") else { return };
        for quad in self.quads() {
            canvas.fill(&quad.to_path(1.0), false, Ink { mix: Mix::Multiply, ..ink });
        }
    }

    fn strokes(&self) -> Vec<BezPath> {
        let lists = self.entries.get::<Array>("InkList");
        let lists = lists.iter().flat_map(Array::filter_iter::<Array>);
        let single = ["L", "Vertices"].into_iter().filter_map(|key| self.entries.get::<Array>(key));
        let stroke = |numbers: Array| {
            let mut stroke = BezPath::new();
            for (n, point) in points(&numbers).into_iter().enumerate() {
                if n == 0 { stroke.move_to(point) } else { stroke.line_to(point) }
            }
            to_sheet(self.page) * stroke
        };
        lists.chain(single).map(stroke).collect()
    }

    /// It may cover words, strike them, or tick a box.
    fn drawing(&self, canvas: &mut Canvas) {
        if let Some(drawn) = self.appearance() {
            return canvas.append(drawn);
        }
        let width = self.entries.get::<Dict>("BS").and_then(|it| it.get("W")).unwrap_or(1.0);
        let (strokes, pen) = (self.strokes(), self.ink("C").unwrap_or(Ink::BLACK));
        strokes.iter().filter(|_| width > 0.0).for_each(|stroke| canvas.stroke(stroke, width, pen));
        let outline = match name(&self.entries, "Subtype").as_deref() {
            Some("Square") => Some(self.place().to_path(1.0)),
            Some("Circle") => Some(self.place().to_ellipse().to_path(1.0)),
            Some("Polygon") => strokes.into_iter().next(),
            _ => None,
        };
        if let Some((outline, ink)) = outline.zip(self.ink("IC")) {
            canvas.fill(&outline, false, ink);
        }
    }
}
