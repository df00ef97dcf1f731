//! The files inside a PDF: a portfolio's documents, and attachments.

use std::collections::HashSet;

use hayro::hayro_syntax::object::{Array, Dict, Object, Stream};
use proviso_documents::{Extract, UnreadKind};

use super::objects::words;
use crate::{ReadFault, Reading, embedded};

/// What Acrobat stores for its own use: a report on accessibility, and Distiller's settings.
const PRODUCERS_OWN: [&str; 2] = [".accreport.html", ".joboptions"];
const MOST_NODES: usize = 10_000;

/// `pinned` are those that annotations hold.
pub fn attach<'a>(
    extract: &mut Extract,
    catalog: &Dict<'a>,
    pinned: Vec<Dict<'a>>,
    reading: &Reading,
) -> Result<(), ReadFault> {
    let associated = catalog.get::<Array>("AF");
    let associated = associated.iter().flat_map(Array::filter_iter::<Dict>);
    let mut seen = HashSet::new();
    for file in listed(catalog).into_iter().chain(associated).chain(pinned) {
        reading.carry_on()?;
        let name = words(&file, "UF").or_else(|| words(&file, "F")).unwrap_or_default();
        let streams = file.get::<Dict>("EF").unwrap_or_default();
        let stream = streams.get::<Stream>("UF").or_else(|| streams.get("F"));
        let is_new = seen.insert((name.clone(), stream.as_ref().map(Stream::obj_id)));
        if !is_new || PRODUCERS_OWN.iter().any(|ending| name.ends_with(ending)) {
            continue;
        }
        match stream.and_then(|stream| stream.decoded_data().ok()) {
            Some(bytes) => embedded::attach(extract, &name, &bytes, reading),
            None => extract.omitted.add_named(None, UnreadKind::Attachment, &name),
        }
    }
    Ok(())
}

fn listed<'a>(catalog: &Dict<'a>) -> Vec<Dict<'a>> {
    let root = catalog.get::<Dict>("Names").and_then(|names| names.get::<Dict>("EmbeddedFiles"));
    let (mut nodes, mut files): (Vec<Dict>, _) = (root.into_iter().collect(), Vec::new());
    let entries = |node: &Dict<'a>, key: &str| -> Vec<Dict<'a>> {
        let list = node.get::<Array>(key);
        list.iter().flat_map(Array::iter::<Object>).filter_map(Object::into_dict).collect()
    };
    for _ in 0..MOST_NODES {
        let Some(node) = nodes.pop() else { break };
        files.extend(entries(&node, "Names"));
        nodes.extend(entries(&node, "Kids").into_iter().rev());
    }
    files
}
