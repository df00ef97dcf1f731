//! Elements that show something other than their text: form controls and equations.

use super::dom::Node;
use crate::math;

pub fn value(control: &Node) -> String {
    let has = |node: &Node, name| node.attribute(name).is_some();
    if control.name() == "select" {
        let options = control.all("option");
        let chosen = options.iter().find(|it| has(it, "selected")).or(options.first());
        return chosen.map(Node::text).unwrap_or_default();
    }
    match &*control.attribute("type").unwrap_or_default().to_ascii_lowercase() {
        "checkbox" | "radio" => if has(control, "checked") { "☒ " } else { "☐ " }.into(),
        "hidden" | "password" | "submit" | "button" => String::new(),
        _ => control.attribute("value").unwrap_or_default(),
    }
}

/// MathML.
pub fn equation(node: &Node) -> String {
    let children: Vec<String> = node.elements().map(|it| equation(&it)).collect();
    match (node.name(), &children[..]) {
        ("annotation" | "annotation-xml", _) => String::new(),
        (_, []) => node.text(),
        ("mfrac", [above, below]) => math::fraction(above, below),
        ("msub" | "munder", [base, below]) => math::scripted(base, below, ""),
        ("msup" | "mover", [base, above]) => math::scripted(base, "", above),
        ("msubsup" | "munderover", [base, below, above]) => math::scripted(base, below, above),
        ("mroot", [of, degree]) => math::root(degree, of),
        ("msqrt", _) => math::root("", &children.concat()),
        ("mfenced", _) => format!("({})", children.join(", ")),
        ("mtable", _) => children.join("; "),
        ("mtr", _) => children.join(", "),
        _ => children.concat(),
    }
}
