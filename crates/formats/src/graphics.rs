//! What a drawing in a DOCX or XLSX file holds: text, pictures, charts, diagrams and objects.

use std::collections::BTreeMap;
use std::io::Cursor;

use proviso_documents::{Aside, Block, BlockKind, UnreadKind};
use roxmltree::Node;

use super::blocks::{self, Cell};
use super::package::{Links, Package};
use super::parts::{Parts, Size};
use super::xml::{self, Element};

type Xml<'a> = Node<'a, 'a>;

const EMU_A_POINT: f32 = 12_700.0;
/// The last words of the kinds of graphic whose content is known.
const KNOWN: &[&str] = &[
    "picture",
    "chart",
    "diagram",
    "lockedCanvas",
    "wordprocessingShape",
    "wordprocessingGroup",
    "wordprocessingCanvas",
];

/// The elements of `drawing` that carry content. Shapes and lines have none of their own.
pub fn contents<'a>(drawing: Xml<'a>) -> Vec<Xml<'a>> {
    let mut found = xml::nearest(drawing, |node| match node.name() {
        "txbxContent" | "txBody" | "blip" | "imagedata" | "relIds" | "chart" | "OLEObject"
        | "oleObject" | "contentPart" | "control" => true,
        "textpath" => node.get("string").is_some(),
        "graphicData" => {
            !node.get("uri").is_none_or(|uri| KNOWN.iter().any(|it| uri.ends_with(it)))
        }
        _ => false,
    });
    // The picture beside an object only stands in for it.
    if found.iter().any(|node| matches!(node.name(), "OLEObject" | "control")) {
        found.retain(|node| !matches!(node.name(), "blip" | "imagedata"));
    }
    found
}

/// The place, size, form and colour of each shape of a drawing that has no content.
pub fn outline(drawing: Xml) -> String {
    const SHOWN: &[&str] =
        &["x", "y", "cx", "cy", "rot", "prst", "val", "path", "points", "from", "to", "fillcolor"];
    let attributes = drawing.descendants().flat_map(|it| it.attributes());
    attributes.filter(|it| SHOWN.contains(&it.name())).flat_map(|it| [it.value(), " "]).collect()
}

/// One of [`contents`], other than Word's text boxes. `links` are those of the part that holds it.
pub fn read(node: Xml, package: &mut Package, links: &Links, parts: &mut Parts) -> Vec<Block> {
    let link = ["embed", "dm", "id"].into_iter().find_map(|it| links.by_id(node.get(it)?));
    let bytes = link.and_then(|link| package.part(&link.part).ok()?);
    let text = |read: fn(Xml) -> Option<Vec<Block>>| {
        let source = encoding_rs::UTF_8.decode(bytes.as_ref()?).0;
        read(xml::parse(&source).ok()?.root_element())
    };
    let (blocks, what) = match node.name() {
        "blip" | "imagedata" => {
            let cropped = bytes.as_ref().and_then(|bytes| cropped(node, bytes));
            return parts.picture(cropped.or(bytes).as_deref(), size(node));
        }
        "textpath" => {
            parts.margin(Aside::Stamp, node.get("string").unwrap_or_default());
            return Vec::new();
        }
        "txBody" => return paragraphs(node),
        "relIds" => (text(|diagram| Some(paragraphs(diagram))), UnreadKind::Drawing),
        "chart" => (text(chart), UnreadKind::Drawing),
        "OLEObject" | "oleObject" => {
            let file = link.zip(bytes.as_ref());
            (file.map(|(link, bytes)| parts.embedded(&link.part, bytes)), UnreadKind::Object)
        }
        "control" => (None, UnreadKind::Form),
        _ => (None, UnreadKind::Drawing),
    };
    if blocks.is_none() {
        parts.unread(what);
    }
    blocks.unwrap_or_default()
}

pub fn size(picture: Xml) -> Option<Size> {
    picture.ancestors().find_map(|node| {
        if let Some(style) = node.get("style") {
            let side = |name| {
                let value = style.split(';').find_map(|it| it.trim().strip_prefix(name))?;
                super::html::points(value.trim())
            };
            return Some(Size { width: side("width:")?, height: side("height:")? });
        }
        let extent = node.child("extent").or_else(|| node.child("ext"))?;
        let side = |name| Some(extent.get(name)?.parse::<f32>().ok()? / EMU_A_POINT);
        Some(Size { width: side("cx")?, height: side("cy")? })
    })
}

/// The file keeps what was cropped away, but nobody sees it.
fn cropped(picture: Xml, bytes: &[u8]) -> Option<Vec<u8>> {
    let cut = picture.parent()?.child("srcRect")?;
    let share = |side| cut.get(side).and_then(|it| it.parse::<f32>().ok()).unwrap_or(0.0) / 1e5;
    let [left, top, right, bottom] = ["l", "t", "r", "b"].map(|side| share(side).clamp(0.0, 1.0));
    if left + top + right + bottom == 0.0 {
        return None;
    }
    let whole = image::load_from_memory(bytes).ok()?;
    let across = |share: f32| (share * whole.width() as f32) as u32;
    let down = |share: f32| (share * whole.height() as f32) as u32;
    let (width, height) = (across(1.0 - left - right).max(1), down(1.0 - top - bottom).max(1));
    let mut png = Cursor::new(Vec::new());
    let shown = whole.crop_imm(across(left), down(top), width, height);
    shown.write_to(&mut png, image::ImageFormat::Png).ok()?;
    Some(png.into_inner())
}

fn paragraphs(node: Xml) -> Vec<Block> {
    let paragraph = |paragraph: Xml| {
        let mut text = blocks::Inline::default();
        for run in paragraph.children() {
            let strike = run.child("rPr").and_then(|it| it.get("strike"));
            let words = if run.name() == "br" {
                Some(" ")
            } else {
                run.child("t").and_then(|it| it.text())
            };
            text.push_styled(words.unwrap_or_default(), strike.is_some_and(|it| it != "noStrike"));
        }
        blocks::paragraph(&text.take(), BlockKind::Paragraph, None)
    };
    node.descendants().filter(|it| it.name() == "p").flat_map(paragraph).collect()
}

/// Its titles, and the values that it draws as a table. `None` if it does not keep them.
fn chart(chart: Xml) -> Option<Vec<Block>> {
    let cell = |text: &str| Cell::Content(blocks::paragraph(text, BlockKind::Paragraph, None));
    let mut rows = Vec::new();
    for series in chart.descendants().filter(|it| it.name() == "ser") {
        let data = |names: [&'static str; 2]| names.into_iter().find_map(|it| series.child(it));
        let name = series.child("tx").and_then(|it| it.descendants().find(|it| it.name() == "v"));
        let labels = data(["cat", "xVal"]).map(points).unwrap_or_default();
        for (index, value) in data(["val", "yVal"]).map(points).filter(|it| !it.is_empty())? {
            let name = name.and_then(|it| it.text()).unwrap_or_default();
            rows.push(vec![cell(name), cell(labels.get(&index).map_or("", |it| it)), cell(&value)]);
        }
    }
    (!rows.is_empty()).then(|| [paragraphs(chart), blocks::sheet(rows)].concat())
}

fn points(data: Xml) -> BTreeMap<u32, String> {
    let format = data.descendants().find(|it| it.name() == "formatCode").and_then(|it| it.text());
    let point = |point: Xml| {
        let value = point.child("v")?.text()?;
        let shown = match value.parse::<f64>() {
            Ok(share) if format.is_some_and(|it| it.contains('%')) => {
                format!("{}%", (share * 100.0) as f32)
            }
            _ => value.to_owned(),
        };
        Some((point.get("idx")?.parse().ok()?, shown))
    };
    data.descendants().filter(|it| it.name() == "pt").filter_map(point).collect()
}
