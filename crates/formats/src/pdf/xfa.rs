//! An XFA form, whose pages say only "Please wait": its wording and values are kept as XML.

use std::collections::{HashMap, VecDeque};

use hayro::hayro_syntax::object::{Array, Dict, Object, Stream};
use proviso_documents::{Block, BlockKind};
use roxmltree::{Document, Node};

use super::objects::folded;

/// `None` unless the file's pages leave the form out.
pub fn read(catalog: &Dict) -> Option<Vec<Block>> {
    let form = catalog.get::<Dict>("AcroForm")?;
    let packets: Vec<Stream> = match form.get::<Object>("XFA")? {
        Object::Array(packets) => {
            packets.iter::<Object>().filter_map(Object::into_stream).collect()
        }
        whole => whole.into_stream().into_iter().collect(),
    };
    let has_fields = form.get::<Array>("Fields").is_some_and(|it| it.raw_iter().next().is_some());
    if has_fields && catalog.get("NeedsRendering") != Some(true) {
        return None;
    }
    let packets: Vec<String> = packets
        .iter()
        .filter_map(|it| Some(String::from_utf8_lossy(&it.decoded_data().ok()?).into()))
        .collect();
    let whole = packets.concat();
    let parsed = Document::parse(&whole).map_or_else(
        |_| packets.iter().filter_map(|packet| Document::parse(packet).ok()).collect(),
        |whole| vec![whole],
    );
    let named = |name: &'static str| {
        parsed.iter().flat_map(Document::descendants).find(|node| node.tag_name().name() == name)
    };

    let data = named("datasets").and_then(|it| child(it, "data"));
    let leaves: Vec<Node> = data.iter().flat_map(Node::descendants).filter(is_value).collect();
    let mut values: HashMap<&str, VecDeque<Node>> = HashMap::new();
    for leaf in &leaves {
        values.entry(leaf.tag_name().name()).or_default().push_back(*leaf);
    }
    let mut lines = Vec::new();
    for node in named("template").iter().flat_map(Node::descendants) {
        let line = match node.tag_name().name() {
            "draw" => child(node, "value").filter(|it| child(*it, "image").is_none()).map(text_of),
            "field" => Some(field(node, &mut values)),
            _ => continue,
        };
        let is_hidden = |it: Node| it.attribute("presence").is_some_and(|it| it != "visible");
        lines.extend(line.filter(|_| !node.ancestors().any(is_hidden)));
    }
    // Rows that were added to a table, and fields that are bound by another name.
    let mut left: Vec<Node> = values.into_values().flatten().collect();
    left.sort_by_key(|leaf| leaf.range().start);
    lines
        .extend(left.iter().filter_map(|it| {
            Some(format!("{}: {}", it.tag_name().name(), folded(&text_of(*it))?))
        }));
    let block = |text| Block::new(text, BlockKind::Paragraph);
    Some(lines.iter().filter_map(|line| folded(line)).map(block).collect())
}

fn is_value(node: &Node) -> bool {
    let is_picture =
        node.attributes().any(|it| it.name() == "contentType" && it.value().starts_with("image"));
    node.is_element() && !node.children().any(|it| it.is_element()) && !is_picture
}

fn field(field: Node, values: &mut HashMap<&str, VecDeque<Node>>) -> String {
    let name = field.attribute("name").unwrap_or_default();
    let value =
        values.get_mut(name).and_then(VecDeque::pop_front).or_else(|| child(field, "value"));
    let value = value.map(text_of).unwrap_or_default();
    let caption = child(field, "caption").map_or(name.into(), text_of);
    let is = |control| child(field, "ui").and_then(|ui| child(ui, control)).is_some();
    if is("checkButton") {
        let on =
            child(field, "items").and_then(|it| it.first_element_child()?.text()).unwrap_or("1");
        format!("{} {caption}", if value.trim() == on { '☒' } else { '☐' })
    } else if ["button", "passwordEdit", "imageEdit"].into_iter().any(is) {
        String::new()
    } else {
        format!("{}: {value}", caption.trim().trim_end_matches([':', '：']))
    }
}

fn child<'a, 'b>(node: Node<'a, 'b>, name: &str) -> Option<Node<'a, 'b>> {
    node.children().find(|it| it.tag_name().name() == name)
}

/// Of plain or rich text.
pub fn text_of(node: Node) -> String {
    let piece = |it: Node<'_, '_>| match it.tag_name().name() {
        "p" | "br" | "li" => " ".to_owned(),
        _ => it.text().filter(|_| it.is_text()).unwrap_or_default().to_owned(),
    };
    node.descendants().map(piece).collect()
}
