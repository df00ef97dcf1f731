//! What a workbook's formats do to the text of a cell.

use proviso_documents::HiddenKind;

use super::Xml;
use crate::look::{self, Colour, Look};
use crate::symbols::SymbolFont;
use crate::xml::Element;

pub struct Styles<'a> {
    formats: Vec<Format<'a>>,
    /// For each format that a rule may apply, whether it strikes text through.
    pub conditional_strikes: Vec<bool>,
}

#[derive(Clone, Copy, Default)]
pub struct Format<'a> {
    pub font: Option<Xml<'a>>,
    fill: Option<Xml<'a>>,
    /// Its number format shows nothing.
    pub is_blank: bool,
}

impl<'a> Styles<'a> {
    pub fn new(part: Xml<'a>) -> Self {
        let list = |name| {
            Vec::from_iter(part.all(name).flat_map(|it| it.children()).filter(Xml::is_element))
        };
        let (fonts, fills, numbers) = (list("fonts"), list("fills"), list("numFmts"));
        let format = |format: Xml<'a>| {
            let listed = |list: &[Xml<'a>], name| {
                list.get(format.get(name)?.parse::<usize>().ok()?).copied()
            };
            let number = numbers.iter().find(|it| it.get("numFmtId") == format.get("numFmtId"));
            Format {
                font: listed(&fonts, "fontId"),
                fill: listed(&fills, "fillId"),
                is_blank: number.is_some_and(|it| it.get("formatCode") == Some(";;;")),
            }
        };
        let strikes =
            |format: &Xml| format.child("font").and_then(|it| it.switch("strike")) == Some(true);
        Styles {
            formats: list("cellXfs").into_iter().map(format).collect(),
            conditional_strikes: list("dxfs").iter().map(strikes).collect(),
        }
    }

    pub fn of(&self, cell: Xml) -> Format<'a> {
        let index = cell.get("s").and_then(|it| it.parse().ok()).unwrap_or(0_usize);
        self.formats.get(index).copied().unwrap_or_default()
    }
}

impl Format<'_> {
    /// `font` is the cell's own or that of a run in it, and `sheet` the colour of an unfilled cell.
    pub fn look(&self, font: Option<Xml>, sheet: Option<Colour>) -> Look {
        let Some(font) = font else { return Look::default() };
        let behind =
            self.fill.and_then(|it| it.first_element_child()).map_or(sheet, |fill| {
                match (fill.name(), fill.get("patternType")) {
                    ("patternFill", None | Some("none")) => sheet,
                    ("patternFill", Some("solid")) => colour(fill.child("fgColor")?),
                    _ => None,
                }
            });
        let ink = font.child("color").map_or(Some(Colour::BLACK), colour);
        Look {
            hidden: look::is_invisible(font.number("sz"), ink, behind)
                .then_some(HiddenKind::Invisible),
            struck: font.switch("strike") == Some(true),
            raised: font.value("vertAlign") == Some("superscript"),
            font: font.value("name").or_else(|| font.value("rFont")).and_then(SymbolFont::named),
        }
    }
}

/// Of the colours of a theme or a palette, only black and white are the same in every workbook.
fn colour(colour: Xml) -> Option<Colour> {
    if colour.get("tint").and_then(|it| it.parse::<f32>().ok()).is_some_and(|it| it.abs() > 0.06) {
        return None;
    }
    match (colour.get("rgb"), colour.get("theme"), colour.get("indexed")) {
        (Some(rgb), ..) => Colour::parse(rgb.get(rgb.len().checked_sub(6)?..)?),
        (_, Some("0"), _) | (.., Some("1" | "9")) => Some(Colour::WHITE),
        (_, Some("1"), _) | (.., Some("0" | "8")) => Some(Colour::BLACK),
        _ => None,
    }
}
