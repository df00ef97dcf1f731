//! One page: what is seen on it, what is not, and what is left for OCR.

use hayro::hayro_interpret::{InterpreterCache, RenderContent};
use hayro::hayro_syntax::object::{Array, Dict};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Point, Rect};
use proviso_documents::{HiddenKind, NonText, NonTextKind, Omitted, PageReading, UnreadKind};

use super::annotations::Annotations;
use super::audit::Audit;
use super::canvas::{Canvas, Shape};
use super::ink::{WHITE, lightness};
use super::pictures::{self, Region};
use super::second::{self, Content};
use super::sight::{Look, Sight};
use super::{blackouts, page_area, scan, to_sheet};
use crate::layout::Sheet;
use crate::ocr::{self, Found, Likely};
use crate::{Reading, contained};

/// This many curves on a page may be text that was turned into outlines.
const OUTLINE_CURVES: usize = 1000;
/// Fewer characters than this beside a picture are a stamp, a footer or a form's values.
const BODY_TEXT: usize = 300;

/// A page as read without OCR.
pub struct Draft<'a> {
    pub sheet: Sheet,
    pub how: PageReading,
    /// Without page numbers.
    pub omitted: Omitted,
    pub files: Vec<Dict<'a>>,
    pub regions: Vec<Region>,
    is_scan: bool,
    stamps: Vec<(Rect, Option<String>)>,
    /// What annotations hide, in squares of a few points.
    covered: Vec<Rect>,
}

impl<'a> Draft<'a> {
    /// `first` is what the first reader made of the page.
    pub fn new(page: &'a Page<'a>, first: Option<Canvas>, cache: &InterpreterCache<'a>) -> Self {
        let area = page_area(page);
        let operators = page.page_stream().unwrap_or_default();
        let content = Content { operators, resources: page.resources(), to_sheet: to_sheet(page) };
        let painted = first
            .map(|it| (it, Audit::default()))
            .or_else(|| contained(|| second::read(&content, page, cache)));
        let is_lost = painted.is_none() || has_content(page) && page.page_stream().is_none();
        let (mut canvas, audit) = painted.unwrap_or_else(|| (Canvas::new(area), Audit::default()));
        let (own_letters, own_shapes) = (canvas.letters.len(), canvas.shapes.len());
        let mut annotations = contained(|| Annotations::read(page, cache, &mut canvas))
            .unwrap_or_else(|| {
                let mut none = Annotations::default();
                none.omitted.add_named(None, UnreadKind::Other, "Annots");
                none
            });

        let mut sight = Sight::new(&canvas);
        sight.settle_doubts(|| {
            scan::draw(page, area, ocr::scale_for(area, 1.5), RenderContent::all())
        });
        let pictures = || canvas.shapes.iter().filter(|it| it.picture.is_some()).map(|it| it.area);
        let pictured = pictures().map(|it| it.area()).sum::<f64>() > 0.15 * area.area();
        let has_layer = pictured && has_scanners_layer(&sight);
        if has_layer
            && let Some(drawn) =
                scan::draw(page, area, ocr::scale_for(area, 1.5), RenderContent::PAGE)
        {
            sight.bar(&blackouts::letters_under(&drawn, &canvas));
        }
        let mut sheet = sight.sheet(has_layer);

        let mut omitted = std::mem::take(&mut annotations.omitted);
        for kind in sight.unseen(has_layer) {
            omitted.add_hidden(None, kind);
        }
        let is_garbled = sheet.unknown * 5 > sheet.characters().max(10);
        if is_garbled {
            sight.disregard(own_letters);
            sheet = sight.sheet(false);
        }
        let characters = sheet.characters();
        let is_scan = is_garbled
            || !has_layer
                && ((pictured || canvas.curves >= OUTLINE_CURVES) && characters < BODY_TEXT
                    || characters == 0 && (canvas.curves > 0 || pictures().next().is_some()));
        let regions =
            if is_scan || has_layer { Vec::new() } else { pictures::regions(&canvas, &sheet) };
        annotations.put_on(&mut sheet);
        // Each program that writes a PDF encodes its pictures anew, so no hash would last.
        let picture =
            NonText { what: NonTextKind::Picture, value: None, page: None, near: String::new() };
        omitted
            .non_text
            .extend(regions.iter().any(|it| it.likely == Likely::Text).then_some(picture));

        let is_damaged = is_lost || audit.has_lost_object && characters == 0 && !is_scan;
        if audit.has_lost_object && !is_damaged {
            omitted.add_unread(None, UnreadKind::Object);
        }
        if audit.has_text_on_hidden_layer() {
            omitted.add_hidden(None, HiddenKind::Concealed);
        }
        if sheet.unknown > 0 && !has_layer || audit.has_broken_font {
            omitted.add_unread(None, UnreadKind::Characters);
        }
        let how = if is_damaged {
            PageReading::Unread { cause: "the page is damaged".into() }
        } else if has_layer {
            PageReading::Scan
        } else if sheet.is_empty() {
            PageReading::Blank
        } else {
            PageReading::Text
        };
        let laid_over =
            canvas.shapes[own_shapes..].iter().filter(|_| is_scan || !regions.is_empty());
        let covered = laid_over.flat_map(squares).collect();
        let (files, stamps) = (annotations.files, annotations.pictured);
        Draft { sheet, how, omitted, files, regions, is_scan, stamps, covered }
    }

    pub fn needs_ocr(&self) -> bool {
        self.is_scan || !self.regions.is_empty() || !self.stamps.is_empty()
    }

    /// Adds what OCR finds to the real text.
    pub fn recognise(&mut self, page: &'a Page<'a>, reading: &Reading) {
        if self.is_scan {
            match scan::of(page, self.sheet.area, RenderContent::PAGE, &self.sheet, &self.covered) {
                None => {
                    self.how = PageReading::Unread { cause: "the page's picture is damaged".into() }
                }
                Some(scan) => match scan.read_page(&mut self.sheet, reading) {
                    Found::Unread(fault) => {
                        self.omitted.ocr_failed |= fault.may_pass();
                        self.how = PageReading::Unread { cause: fault.to_string() }
                    }
                    found => self.note(Some(found)),
                },
            }
        }
        for Region { area, likely, .. } in std::mem::take(&mut self.regions) {
            let scan = scan::of(page, area, RenderContent::PAGE, &self.sheet, &self.covered);
            let found = scan.map(|scan| scan.read_inset(likely, &mut self.sheet, reading));
            self.note(found);
        }
        for (area, name) in std::mem::take(&mut self.stamps) {
            let mut own = Sheet::new(self.sheet.area);
            let area = area.intersect(own.area);
            if let Some(scan) = scan::of(page, area, RenderContent::ANNOTATIONS, &own, &[]) {
                scan.read_inset(Likely::Text, &mut own, reading);
            }
            // A stamp is there to say something, so one that gives no words is not taken for a logo.
            match Some(own.words()).filter(|words| !words.is_empty()).or(name) {
                Some(words) => self.sheet.stamps.push(words),
                None => self.omitted.add_unread(None, UnreadKind::Picture),
            }
        }
    }

    /// `None` for a picture that is damaged.
    fn note(&mut self, found: Option<Found>) {
        self.omitted.ocr_failed |= matches!(&found, Some(Found::Unread(fault)) if fault.may_pass());
        if matches!(found, Some(Found::Words | Found::SomeWords))
            && !matches!(self.how, PageReading::Unread { .. })
        {
            self.how = PageReading::Scan;
        }
        if matches!(found, None | Some(Found::SomeWords | Found::Unread(_))) {
            self.omitted.add_unread(None, UnreadKind::Picture);
        }
    }
}

/// On a page with a large picture, unseen text is a scanner's if it is most of the text.
fn has_scanners_layer(sight: &Sight) -> bool {
    let seen = sight.count(|look| matches!(look, Look::Seen(_)));
    seen < BODY_TEXT && sight.count(|look| matches!(look, Look::Layer(_))) >= (seen + 1).max(20)
}

fn has_content(page: &Page) -> bool {
    let parts = page.raw().get::<Array>("Contents");
    page.raw().contains_key("Contents")
        && parts.is_none_or(|parts| parts.raw_iter().next().is_some())
}

/// Where `shape` hides what is under it.
fn squares(shape: &Shape) -> Vec<Rect> {
    let hides =
        shape.ink.is_opaque() || shape.ink.over(Some(WHITE)).is_some_and(|it| lightness(it) < 0.2);
    let side = (shape.area.size().max_side() / 200.0).max(1.5);
    let steps = |from: f64, to: f64| {
        (0..((to - from) / side).ceil() as u32).map(move |n| from + f64::from(n) * side)
    };
    let corners = steps(shape.area.y0, shape.area.y1)
        .flat_map(|y| steps(shape.area.x0, shape.area.x1).map(move |x| Point::new(x, y)));
    let all =
        corners.take_while(|_| hides).map(|corner| Rect::from_origin_size(corner, (side, side)));
    all.filter(|square| shape.contains(square.center())).collect()
}
