//! How a run looks, and what lies behind it.

use proviso_documents::HiddenKind;

use super::Xml;
use super::styles::Styles;
use crate::look::{self, Colour, Look};
use crate::symbols::SymbolFont;
use crate::xml::{self, Element};

/// A colour behind text, or `None` for a picture, a pattern or whatever else cannot be worked out.
pub type Backdrop = Option<Colour>;

pub fn look<'a>(run: Xml<'a>, styles: &Styles<'a>, behind: Backdrop) -> Look {
    let cascade = styles.run_properties(run);
    let property = |name| cascade.iter().find_map(|it| it.child(name));
    let value = |name| property(name)?.get("val");
    let is_on = |name| cascade.iter().find_map(|it| it.switch(name)) == Some(true);

    let highlight = value("highlight").and_then(Colour::parse);
    let behind = highlight.or_else(|| property("shd").map_or(behind, |it| shaded(it, behind)));
    // Word keeps text of no set colour legible on any shading, but not under a highlight.
    let ink = property("color").and_then(ink).or(highlight.map(|_| Colour::BLACK));
    let number = |name| value(name)?.trim_end_matches('%').parse::<f32>().ok();
    let hollow =
        property("textFill").is_some_and(is_clear) && property("textOutline").is_none_or(is_clear);
    let invisible = look::is_invisible(number("sz").map(|halves| halves / 2.0), ink, behind)
        || number("w").is_some_and(|width| width < 10.0)
        || hollow;
    let font = cascade.iter().filter_map(|it| it.child("rFonts")).find_map(|fonts| {
        ["asciiTheme", "ascii", "hAnsi"].into_iter().find_map(|it| fonts.get(it))
    });
    Look {
        hidden: match is_on("vanish") {
            true => Some(HiddenKind::Concealed),
            false => invisible.then_some(HiddenKind::Invisible),
        },
        struck: is_on("strike") || is_on("dstrike"),
        raised: value("vertAlign") == Some("superscript"),
        font: font.and_then(SymbolFont::named),
    }
}

/// A theme's colour overrides the plain one, and only its background is known to be white.
fn ink(colour: Xml) -> Option<Colour> {
    let is_paper = matches!(colour.get("themeColor"), Some("background1" | "light1"));
    if is_paper && colour.get("themeShade").is_none() {
        Some(Colour::WHITE)
    } else {
        Colour::parse(colour.get("val")?)
    }
}

/// In a text effect, `alpha` is the transparency, in thousandths of a per cent.
fn is_clear(fill: Xml) -> bool {
    let alpha = fill.descendants().find_map(|it| it.number::<u32>("alpha"));
    fill.child("noFill").is_some() || alpha.is_some_and(|it| it >= 95_000)
}

/// What is behind text once a `shd` element is laid over `behind`.
fn shaded(shading: Xml, behind: Backdrop) -> Backdrop {
    let colour = |name| shading.get(name).and_then(Colour::parse);
    match shading.get("val") {
        Some("nil") => behind,
        None | Some("clear") => {
            colour("fill").or(behind.filter(|_| shading.get("themeFill").is_none()))
        }
        Some("solid") => colour("color").or(Some(Colour::BLACK)),
        Some(_) => None,
    }
}

/// Inside a paragraph, a cell or a table with these properties.
pub fn within(properties: Option<Xml>, behind: Backdrop) -> Backdrop {
    properties.and_then(|it| it.child("shd")).map_or(behind, |it| shaded(it, behind))
}

pub fn in_paragraph<'a>(paragraph: Xml<'a>, styles: &Styles<'a>, behind: Backdrop) -> Backdrop {
    let shading = styles.cascade(paragraph).find_map(|it| it.child("pPr")?.child("shd"));
    shading.map_or(behind, |it| shaded(it, behind))
}

/// A table's style may shade some of its rows, by rules that are not followed here.
pub fn in_table<'a>(table: Xml<'a>, styles: &Styles<'a>, behind: Backdrop) -> Backdrop {
    let properties = table.child("tblPr");
    let style = styles.lineage(properties.and_then(|it| it.value("tblStyle")));
    let mut shading = style.flat_map(|it| it.descendants()).filter(|it| it.name() == "shd");
    if shading.any(|it| shaded(it, behind) != behind) { None } else { within(properties, behind) }
}

pub fn in_text_box(text: Xml, behind: Backdrop) -> Backdrop {
    let Some(shape) = text.ancestors().nth(2) else { return behind };
    let Some(properties) = shape.child("spPr") else {
        let fill = shape.get("fillcolor").and_then(|it| it.split(' ').next());
        return fill.map_or(behind, Colour::parse);
    };
    match properties.children().find(|it| it.name().ends_with("Fill")) {
        Some(fill) if fill.name() == "noFill" => behind,
        Some(fill) => {
            match fill.first_element_child().filter(|it| !it.has_children())?.get("val")? {
                "bg1" | "lt1" => Some(Colour::WHITE),
                colour => Colour::parse(colour),
            }
        }
        None => behind.filter(|_| shape.child("style").is_none()),
    }
}

pub fn page(document: Xml) -> Backdrop {
    match document.child("background") {
        Some(background) if background.has_children() => None,
        Some(background) => background.get("color").and_then(Colour::parse).or(Some(Colour::WHITE)),
        None => Some(Colour::WHITE),
    }
}

/// Whether a paragraph anchors a floating picture or a coloured shape, which text may lie over.
pub fn anchors_art(paragraph: Xml) -> bool {
    let floats = |it: &Xml| {
        it.name() == "anchor" || it.get("style").is_some_and(|it| it.contains("absolute"))
    };
    let is_art = |it: Xml| match it.name() {
        "blip" | "imagedata" => true,
        "wsp" => it.child("txbx").is_none(),
        _ => it.get("fillcolor").is_some() && it.child("textbox").is_none(),
    };
    paragraph.descendants().filter(floats).any(|it| it.descendants().any(is_art))
}

/// Whether a drawing is a filled shape with no words, which floats in front of text that does not
/// make way for it. People black words out in that way.
pub fn may_cover_text(drawing: Xml) -> bool {
    let is_filled_shape = |it: Xml| {
        let properties =
            it.child("spPr").filter(|_| it.name() == "wsp" && it.child("txbx").is_none());
        properties.is_some_and(|it| {
            it.child("noFill").is_none()
                && it
                    .child("prstGeom")
                    .and_then(|it| it.get("prst"))
                    .is_some_and(|form| matches!(form, "rect" | "roundRect" | "ellipse"))
        })
    };
    drawing.descendants().any(|it| match it.name() {
        "anchor" => {
            !xml::is_true(it.get("behindDoc"))
                && it.child("wrapNone").is_some()
                && it.descendants().any(is_filled_shape)
        }
        "rect" => {
            let floats_in_front = it
                .get("style")
                .is_some_and(|it| it.contains("absolute") && !it.contains("z-index:-"));
            floats_in_front && it.get("filled") != Some("f") && it.child("textbox").is_none()
        }
        _ => false,
    })
}
