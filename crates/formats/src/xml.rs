//! Elements and attributes by their local names, which Strict and Transitional files share.

use std::str::FromStr;

use roxmltree::{Document, Node};

use crate::ReadFault;

pub fn parse(xml: &str) -> Result<Document<'_>, ReadFault> {
    Document::parse(xml).map_err(|error| ReadFault::broken(format!("its XML is invalid ({error})")))
}

pub trait Element<'a>: Sized {
    fn name(self) -> &'a str;
    fn get(self, attribute: &str) -> Option<&'a str>;
    fn all(self, name: &'static str) -> impl Iterator<Item = Self>;

    fn child(self, name: &'static str) -> Option<Self> {
        self.all(name).next()
    }

    /// The `val` of a child element, which is how Word stores a property.
    fn value(self, name: &'static str) -> Option<&'a str> {
        self.child(name)?.get("val")
    }

    fn number<T: FromStr>(self, name: &'static str) -> Option<T> {
        self.value(name)?.trim().parse().ok()
    }

    /// A switch is on when it is present, unless it says otherwise.
    fn switch(self, name: &'static str) -> Option<bool> {
        Some(!matches!(self.child(name)?.get("val"), Some("0" | "false" | "off")))
    }
}

impl<'a> Element<'a> for Node<'a, 'a> {
    fn name(self) -> &'a str {
        self.tag_name().name()
    }

    fn get(self, attribute: &str) -> Option<&'a str> {
        self.attributes().find(|it| it.name() == attribute).map(|it| it.value())
    }

    fn all(self, name: &'static str) -> impl Iterator<Item = Self> {
        self.children().filter(move |child| child.name() == name)
    }
}

/// The nearest elements under `node` that are `wanted`, through whatever wraps them, but not through
/// deletions or a second rendering of the same thing.
pub fn nearest<'a>(node: Node<'a, 'a>, wanted: impl Fn(Node<'a, 'a>) -> bool) -> Vec<Node<'a, 'a>> {
    let (mut found, mut pending) = (Vec::new(), Vec::from_iter(node.children().rev()));
    while let Some(node) = pending.pop() {
        match node.name() {
            _ if wanted(node) => found.push(node),
            "del" | "moveFrom" => {}
            "Choice" | "Fallback" if node.prev_sibling_element().is_some() => {}
            name if name.ends_with("Pr") && name != "spPr" => {}
            _ => pending.extend(node.children().rev()),
        }
    }
    found
}

/// All the text under `node`.
pub fn text(node: Node) -> String {
    node.descendants().filter(Node::is_text).filter_map(|it| it.text()).collect()
}

pub fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

pub fn is_true(value: Option<&str>) -> bool {
    matches!(value, Some("1" | "true"))
}
