//! DOCX, read as Word shows it once every tracked change is accepted.

mod body;
mod numbering;
mod numerals;
mod styles;
mod xml;

use std::collections::HashMap;

use self::body::Body;
use self::numbering::Numbering;
use self::styles::Styles;
use self::xml::Element;
use super::package::Package;
use super::{ReadFault, Reading, format};
use crate::{Block, Extract, Format};

const REVISIONS: &[&str] = &["ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel"];

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let mut package = Package::open(bytes)?;
    let main = links(&mut package, "")?.into_iter().find(|link| link.kind == "officeDocument");
    let main = main.map_or_else(|| "word/document.xml".into(), |link| link.part);
    let document =
        package.xml(&main)?.ok_or_else(|| ReadFault::broken("it holds no Word document"))?;
    let links = links(&mut package, &main)?;
    let [styles, numbering, footnotes, endnotes] = ["styles", "numbering", "footnotes", "endnotes"]
        .map(|kind| {
            let link = links.iter().find(|link| link.kind == kind);
            let part = link.map_or_else(|| format!("word/{kind}.xml"), |link| link.part.clone());
            Ok::<_, ReadFault>(package.xml(&part)?.unwrap_or_else(|| "<none/>".into()))
        });
    let parts = [document, styles?, numbering?, footnotes?, endnotes?];
    let [document, styles, numbering, footnotes, endnotes] =
        parts.each_ref().map(|it| xml::parse(it));
    let (document, styles, numbering) = (document?, styles?, numbering?);
    let (footnotes, endnotes) = (footnotes?, endnotes?);
    reading.carry_on()?;

    let styles = Styles::new(styles.root_element());
    let numbering = Numbering::new(numbering.root_element(), &styles);
    let notes = [&footnotes, &endnotes].into_iter().flat_map(|part| part.root_element().children());
    let imports = imports(&mut package, &links, reading)?;
    let blocks = Body::new(&styles, numbering, notes, imports).blocks(document.root_element());
    let mut nodes =
        [&document, &footnotes, &endnotes].into_iter().flat_map(|part| part.descendants());
    let tracked_changes = nodes.any(|node| REVISIONS.contains(&node.name()));
    Ok(Extract { tracked_changes, ..Extract::of(Format::Docx, blocks) })
}

struct Link {
    id: String,
    kind: String,
    part: String,
}

/// The parts that `part` refers to. The package itself is the part with no name.
fn links(package: &mut Package, part: &str) -> Result<Vec<Link>, ReadFault> {
    let (folder, name) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
    let Some(xml) = package.xml(&format!("{folder}_rels/{name}.rels"))? else {
        return Ok(Vec::new());
    };
    let link = |node: roxmltree::Node| {
        let target = node.attribute("Target")?;
        let part =
            target.strip_prefix('/').map_or_else(|| format!("{folder}{target}"), String::from);
        let kind = node.attribute("Type")?.rsplit('/').next()?.into();
        Some(Link { id: node.attribute("Id")?.into(), kind, part })
    };
    Ok(xml::parse(&xml)?.root_element().children().filter_map(link).collect())
}

/// Document generators embed whole files, which Word converts when it opens the document.
fn imports(
    package: &mut Package,
    links: &[Link],
    reading: &Reading,
) -> Result<HashMap<String, Vec<Block>>, ReadFault> {
    let import = |link: &Link| {
        let bytes = package.part(&link.part)?.unwrap_or_default();
        match format::extract(&format::extension(link.part.as_ref()), &bytes, reading) {
            Err(ReadFault::Unsupported) => {
                Err(ReadFault::broken("part of it is in a form that only Word opens"))
            }
            extract => Ok((link.id.clone(), extract?.blocks)),
        }
    };
    links.iter().filter(|link| link.kind.eq_ignore_ascii_case("aFChunk")).map(import).collect()
}
