//! The parsed page.

use html2text::{Comment, Element, Handle};
use simplecss::{AttributeOperator, PseudoClass};

#[derive(Clone)]
pub struct Node(Handle);

impl Node {
    pub fn parse(html: &str) -> Node {
        // Only the parse is used: html2text's own rendering draws tables for a terminal.
        Node(html2text::config::plain().parse_html(html.as_bytes()).unwrap_or_default().document)
    }

    /// Empty for text.
    pub fn name(&self) -> &str {
        if let Element { name, .. } = &self.0.data { &name.local } else { "" }
    }

    pub fn attribute(&self, name: &str) -> Option<String> {
        let Element { attrs, .. } = &self.0.data else { return None };
        attrs.borrow().iter().find(|it| &*it.name.local == name).map(|it| it.value.to_string())
    }

    pub fn number(&self, name: &str) -> Option<usize> {
        self.attribute(name)?.trim().parse().ok()
    }

    /// Elements and text.
    pub fn children(&self) -> impl DoubleEndedIterator<Item = Node> + use<> {
        let is_root = self.name().is_empty();
        let children = self.0.children.borrow().clone().into_iter().map(Node);
        children.filter(move |it| {
            !(matches!(it.0.data, Comment { .. }) || is_root && it.name().is_empty())
        })
    }

    pub fn elements(&self) -> impl Iterator<Item = Node> + use<> {
        self.children().filter(|it| !it.name().is_empty())
    }

    /// The elements of this name, anywhere below.
    pub fn all(&self, name: &str) -> Vec<Node> {
        let (mut found, mut pending) = (Vec::new(), vec![self.clone()]);
        while let Some(node) = pending.pop() {
            if node.name() == name {
                found.push(node)
            } else {
                pending.extend(node.children().rev())
            }
        }
        found
    }

    /// All its text, whether or not it is shown.
    pub fn text(&self) -> String {
        if !self.name().is_empty() {
            return self.children().map(|child| child.text()).collect();
        }
        // A text node gives up its text only as HTML, in which four characters are escaped.
        let mut html = Vec::new();
        let _ = self.0.serialize(&mut html);
        let text = String::from_utf8_lossy(&html).replace("&nbsp;", " ");
        text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")
    }
}

/// Style sheets are put in lower case before they are matched.
impl simplecss::Element for Node {
    fn parent_element(&self) -> Option<Node> {
        self.0.get_parent().map(Node).filter(|it| !it.name().is_empty())
    }

    fn prev_sibling_element(&self) -> Option<Node> {
        let parent = self.0.get_parent()?;
        let siblings = parent.children.borrow();
        let own = siblings.iter().position(|it| Handle::ptr_eq(it, &self.0))?;
        siblings[..own].iter().rev().cloned().map(Node).find(|it| !it.name().is_empty())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let plain = |value: String| value.to_ascii_lowercase().replace(['\n', '\t'], " ");
        self.attribute(name).is_some_and(|value| operator.matches(&plain(value)))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        let is_first = |parent: Handle| {
            let siblings = parent.children.borrow();
            siblings
                .iter()
                .find(|it| matches!(it.data, Element { .. }))
                .is_some_and(|it| Handle::ptr_eq(it, &self.0))
        };
        class == PseudoClass::FirstChild && self.0.get_parent().is_some_and(is_first)
    }
}
