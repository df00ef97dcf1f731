//! XLSX: anydoc's formatted values, overlaid with what it leaves out.

mod cells;
mod styles;

use std::collections::HashMap;
use std::sync::LazyLock;

use anydoc::model;
use proviso_documents::{Aside, Block, BlockKind, Extract, Format, HiddenKind};
use proviso_text::pattern;
use regex::{Captures, Regex};
use roxmltree::Node;

use self::cells::{Cells, Workbook};
use self::styles::Styles;
use super::walk::Walk;
use crate::package::{Links, Package};
use crate::parts::{PAGE_NUMBER, Parts};
use crate::xml::{self, Element};
use crate::{ReadFault, Reading, blocks, graphics};

type Xml<'a> = Node<'a, 'a>;

static MARGIN_CODE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"&(?:"[^"]*"|K[0-9A-Fa-f+-]{6}|\d+|.)"#));

struct Sheet<'a> {
    name: &'a str,
    /// `None` for a sheet that is only a chart.
    cells: Option<Cells>,
    drawings: Vec<Block>,
}

pub fn extract(mut package: Package, main: &str, reading: &Reading) -> Result<Extract, ReadFault> {
    let links = package.links(main)?;
    let [strings, styles, people] = ["sharedStrings", "styles", "person"]
        .map(|kind| package.xml(&links.part_of_kind(kind, &format!("xl/{kind}.xml"))));
    let workbook = package.xml(main)?.ok_or_else(|| ReadFault::broken("it holds no workbook"))?;
    let sources =
        [Some(workbook), strings?, styles?, people?].map(|it| it.unwrap_or("<none/>".into()));
    let [workbook, strings, styles, people] = sources.each_ref().map(|it| xml::parse(it));
    let (workbook, strings, styles, people) = (workbook?, strings?, styles?, people?);
    let root = workbook.root_element();
    let people = people
        .root_element()
        .children()
        .filter_map(|it| Some((it.get("id")?, it.get("displayName")?)));
    let workbook = Workbook {
        strings: strings.root_element().all("si").collect(),
        styles: Styles::new(styles.root_element()),
        people: people.collect(),
        is_uncalculated: xml::is_true(root.child("calcPr").and_then(|it| it.get("fullCalcOnLoad"))),
    };

    let (mut parts, mut sheets, mut anchored) = (Parts::new(reading), Vec::new(), HashMap::new());
    for entry in root.all("sheets").flat_map(|it| it.all("sheet")) {
        reading.carry_on()?;
        let name = entry.get("name").unwrap_or_default();
        if matches!(entry.get("state"), Some("hidden" | "veryHidden")) {
            parts.hide(HiddenKind::Concealed, "sheet");
            continue;
        }
        let part = entry.get("id").and_then(|id| links.by_id(id)).map_or("", |link| &link.part);
        let source =
            package.xml(part)?.ok_or_else(|| ReadFault::broken("one of its sheets is missing"))?;
        let (sheet, links) = (xml::parse(&source)?, package.links(part)?);
        let sheet = sheet.root_element();
        let mut cells =
            (sheet.name() == "worksheet").then(|| Cells::new(sheet, &workbook, &mut parts));
        if let Some(cells) = &mut cells {
            for part in
                links.parts_of_kind("threadedComment").chain(links.parts_of_kind("comments"))
            {
                cells.add_notes(
                    xml::parse(&package.xml(part)?.unwrap_or_default())?.root_element(),
                    &workbook,
                );
            }
            anchored.extend(cells.anchored(sheet, &source).map(|source| (part.to_owned(), source)));
        }
        margins(sheet, &mut parts);
        sheets.push(Sheet {
            name,
            cells,
            drawings: drawings(sheet, &links, &mut package, &mut parts)?,
        });
    }

    let document = super::convert(&package.with(&anchored)?, anydoc::Format::Excel)?;
    let blocks = blocks(sheets, &document, &mut parts)?;
    Ok(parts.finish(Format::Spreadsheet, blocks))
}

fn blocks(
    sheets: Vec<Sheet>,
    document: &model::Document,
    parts: &mut Parts,
) -> Result<Vec<Block>, ReadFault> {
    let mut walk = Walk::new(document, Format::Spreadsheet, parts);
    let mut tables = document.blocks.iter().filter_map(|block| match block {
        model::Block::Table(table) => Some(table),
        _ => None,
    });
    let (mut blocks, are_several) = (Vec::new(), sheets.len() > 1);
    for Sheet { name, cells, drawings } in sheets {
        let mut content = Vec::new();
        if let Some(cells) = cells {
            let table =
                tables.next().ok_or_else(|| ReadFault::broken("one of its sheets is invalid"))?;
            content = blocks::sheet(cells.overlay(walk.rows(table)));
        }
        content.extend(drawings);
        if are_several && !content.is_empty() {
            blocks.extend(blocks::paragraph(name, BlockKind::Heading { level: 2 }, None));
        }
        blocks.extend(content);
    }
    Ok(blocks)
}

fn margins(sheet: Xml, parts: &mut Parts) {
    for margin in sheet.all("headerFooter").flat_map(|it| it.children()) {
        let aside = if margin.name().ends_with("Header") { Aside::Header } else { Aside::Footer };
        parts.margin(aside, &margin_text(&xml::text(margin)));
    }
}

/// Without the codes that set its font and place, or stand for the date and the file's name.
pub fn margin_text(coded: &str) -> String {
    let shown = |code: &Captures| match &code[0] {
        "&&" => "&",
        "&P" | "&N" => PAGE_NUMBER,
        "&L" | "&C" | "&R" => " ",
        _ => "",
    };
    MARGIN_CODE.replace_all(coded, shown).into_owned()
}

fn drawings(
    sheet: Xml,
    links: &Links,
    package: &mut Package,
    parts: &mut Parts,
) -> Result<Vec<Block>, ReadFault> {
    let mut blocks = Vec::new();
    for object in sheet.all("oleObjects").flat_map(graphics::contents) {
        blocks.extend(graphics::read(object, package, links, parts));
    }
    for part in links.parts_of_kind("drawing") {
        let Some(source) = package.xml(part)? else { continue };
        let (drawing, links) = (xml::parse(&source)?, package.links(part)?);
        for node in graphics::contents(drawing.root_element()) {
            blocks.extend(graphics::read(node, package, &links, parts));
        }
    }
    Ok(blocks)
}
