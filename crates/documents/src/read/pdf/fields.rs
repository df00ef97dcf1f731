//! The values of form fields and of typed-on text boxes, placed where they show.

use hayro::hayro_interpret::RectExt;
use hayro::hayro_syntax::object::{Array, Dict, Name, Object, Rect, String as PdfString};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::Affine;

use super::to_sheet;
use crate::read::layout::Sheet;

const HIDDEN: u32 = 1 << 1 | 1 << 5;
const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;
const SIZE: f64 = 10.0;

pub fn add(page: &Page, sheet: &mut Sheet) {
    let Some(annotations) = page.raw().get::<Array>("Annots") else { return };
    for annotation in annotations.filter_iter::<Dict>() {
        let (Some(value), Some(area)) = (value(&annotation), annotation.get::<Rect>("Rect")) else {
            continue;
        };
        let area = to_sheet(page).transform_rect_bbox(area.to_kurbo());
        let baseline = area.y0 + area.height().min(2.4 * SIZE) / 2.0 + 0.3 * SIZE;
        let value = format!(" {} ", value.split_whitespace().collect::<Vec<_>>().join(" "));
        let width = (value.len() as f64 * 0.45).min(area.width() / SIZE);
        sheet.phrase(&value, Affine::new([SIZE, 0.0, 0.0, -SIZE, area.x0, baseline]), width);
    }
}

fn value(annotation: &Dict) -> Option<String> {
    if annotation.get::<u32>("F").unwrap_or(0) & HIDDEN != 0 {
        return None;
    }
    match annotation.get::<Name>("Subtype")?.as_str() {
        "FreeText" => decode(&annotation.get("Contents")?),
        "Widget"
            if inherited::<u32>(annotation, "Ff").unwrap_or(0) & (PASSWORD | PUSH_BUTTON) != 0 =>
        {
            None
        }
        "Widget" if inherited::<Name>(annotation, "FT")?.as_str() == "Btn" => {
            let state = annotation.get::<Name>("AS").or_else(|| inherited(annotation, "V"));
            Some(if state.is_some_and(|it| it.as_str() != "Off") { "☒" } else { "☐" }.into())
        }
        "Widget" => match inherited::<Object>(annotation, "V")? {
            Object::String(value) => shown(annotation, &value),
            Object::Array(values) => {
                let values = values.iter::<PdfString>().filter_map(|it| shown(annotation, &it));
                Some(values.collect::<Vec<_>>().join(", "))
            }
            _ => None,
        },
        _ => None,
    }
}

/// A list may store a code for each choice that it shows.
fn shown(field: &Dict, value: &PdfString) -> Option<String> {
    let choice = |choices: Array| {
        choices.filter_iter::<Array>().find_map(|choice| {
            let mut pair = choice.iter::<PdfString>();
            (pair.next()?.as_bytes() == value.as_bytes()).then(|| decode(&pair.next()?))?
        })
    };
    inherited(field, "Opt").and_then(choice).or_else(|| decode(value))
}

fn inherited<'a, T: TryFrom<Object<'a>>>(field: &Dict<'a>, key: &str) -> Option<T> {
    let lineage = std::iter::successors(Some(field.clone()), |field| field.get("Parent"));
    lineage.take(32).find_map(|field| field.get::<Object>(key))?.try_into().ok()
}

fn decode(text: &PdfString) -> Option<String> {
    // The decoder drops line ends, which would run two words together.
    let is_utf16 = text.as_bytes().starts_with(b"\xfe\xff");
    let spaced = text
        .as_bytes()
        .iter()
        .map(|&b| if !is_utf16 && b.is_ascii_whitespace() { b' ' } else { b });
    pdf_extract::decode_text_string(&pdf_extract::Object::string_literal(
        spaced.collect::<Vec<_>>(),
    ))
    .ok()
}
