//! What Word asks of a file, and a rejection of our changes that shares no code with the writer.

use std::collections::HashSet;

use proviso_formats::ooxml::{Element, parse};
use roxmltree::Node;

use crate::file::{File, US};

/// Children that must come in this order, where they are present.
const ORDERS: &[(&str, &[&str])] = &[
    ("p", &["pPr", "*"]),
    ("r", &["rPr", "*"]),
    ("tc", &["tcPr", "*"]),
    ("tr", &["tblPrEx", "trPr", "*"]),
    ("trPr", &["*", "ins", "del", "trPrChange"]),
    ("pPr", &["pStyle", "keepNext", "numPr", "*", "rPr", "sectPr", "pPrChange"]),
    ("rPr", &["ins", "del", "*", "rPrChange"]),
];

pub fn check(file: &File) {
    let xml = file.part("word/document.xml");
    let (xml, mut ids) = (parse(&xml).unwrap(), HashSet::new());
    for node in xml.descendants() {
        let is_in = |name| node.ancestors().skip(1).any(|it| it.name() == name);
        if node.get("author").is_some() {
            assert!(ids.insert(node.get("id").unwrap()), "{node:?} shares its id");
        }
        match node.name() {
            "t" | "instrText" => assert!(!is_in("del")),
            "delText" | "delInstrText" => assert!(is_in("del")),
            "ins" => assert!(!is_in("ins") && !is_in("del")),
            "hyperlink" | "fldSimple" => assert!(!is_in("del")),
            "tc" => assert_eq!(node.last_element_child().unwrap().name(), "p"),
            _ => {}
        }
        if matches!(node.name(), "t" | "delText") && node.text().is_some_and(|it| it != it.trim()) {
            assert_eq!(node.get("space"), Some("preserve"));
        }
        for (_, order) in ORDERS.iter().filter(|(name, _)| *name == node.name()) {
            let rank = |name| order.iter().position(|it| *it == name);
            let children = node.children().filter(Node::is_element);
            assert!(children.map(|it| rank(it.name()).or(rank("*"))).is_sorted(), "{node:?}");
        }
    }
    let comments = file.part("word/comments.xml");
    for reference in xml.descendants().filter(|it| it.name() == "commentReference") {
        let id = reference.get("id").unwrap();
        assert_eq!(comments.matches(&format!(r#"w:id="{id}""#)).count(), 1);
        let marks = xml
            .descendants()
            .filter(|it| it.name().starts_with("comment") && it.get("id") == Some(id));
        let marks: Vec<_> = marks.map(|it| it.name()).collect();
        assert_eq!(marks, ["commentRangeStart", "commentRangeEnd", "commentReference"]);
    }
}

/// Everything in the body, with each character's formatting and each paragraph's, once our
/// changes are rejected. Where one run ends and the next begins is left out, and so are comments.
pub fn without_ours(xml: &str) -> Vec<String> {
    let mut items = Vec::new();
    describe(parse(xml).unwrap().root_element(), "", &mut items);
    items
}

fn is_ours(node: Node) -> bool {
    node.get("author") == Some(US)
}

fn outline(node: Node) -> String {
    let shown = node.descendants().filter(|it| it.is_element());
    let shown = shown.filter(|it| !it.name().ends_with("Pr") || it.name() == "sectPr");
    shown.map(|it| format!("{}={:?} ", it.name(), it.get("val").or(it.get("author")))).collect()
}

fn describe(node: Node, within: &str, items: &mut Vec<String>) {
    let has_our = |parent: Option<Node>, name| parent.is_some_and(|it| it.all(name).any(is_ours));
    let mut children = |within: &str| {
        let content = node.children().filter(|it| it.is_element() && !it.name().ends_with("Pr"));
        content.for_each(|child| describe(child, within, items));
    };
    match node.name() {
        "ins" if is_ours(node) => {}
        "del" if is_ours(node) => children(within),
        "tr" if has_our(node.child("trPr"), "ins") => {}
        "tbl" if node.all("tr").all(|row| has_our(row.child("trPr"), "ins")) => {}
        "r" => {
            children(&format!("{within} {}", node.child("rPr").map(outline).unwrap_or_default()))
        }
        "t" | "delText" | "instrText" | "delInstrText" => {
            items.extend(node.text().unwrap_or_default().chars().map(|c| format!("{c}{within}")));
        }
        "p" => {
            children("");
            let properties = node.child("pPr");
            if !has_our(properties.and_then(|it| it.child("rPr")), "ins") {
                let earlier = properties.and_then(|it| it.all("pPrChange").find(|it| is_ours(*it)));
                let own = earlier.and_then(|it| it.child("pPr")).or(properties);
                let own =
                    own.into_iter().flat_map(|it| it.descendants()).filter(|it| !is_ours(*it));
                items.push(format!(
                    "¶{:?}",
                    Vec::from_iter(own.filter_map(|it| it.get("val").or(it.get("author"))))
                ));
            }
        }
        name if name.starts_with("comment") => {}
        name @ ("ins" | "del" | "hyperlink" | "fldSimple") => children(&format!("{within} {name}")),
        name => {
            children(within);
            items.push(name.into());
        }
    }
}
