//! What a paragraph or a run inherits from its style.

use std::collections::HashMap;

use roxmltree::Node;

use super::xml::Element;
use crate::BlockKind;

/// Also the guard against styles that are based on each other.
const DEEPEST: usize = 32;

pub struct Styles<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    default: Option<&'a str>,
}

impl<'a> Styles<'a> {
    pub fn new(part: Node<'a, 'a>) -> Self {
        let by_id = part.all("style").filter_map(|it| Some((it.get("styleId")?, it))).collect();
        let is_default = |style: &Node| {
            style
                .attributes()
                .any(|it| it.name() == "default" && matches!(it.value(), "1" | "true"))
        };
        let default =
            part.all("style").filter(is_default).find(|it| it.get("type") == Some("paragraph"));
        Styles { by_id, default: default.and_then(|style| style.get("styleId")) }
    }

    /// The style, then the one that it is based on, and so on.
    pub fn lineage(
        &self,
        id: Option<&str>,
    ) -> impl Iterator<Item = Node<'a, 'a>> + Clone + use<'_, 'a> {
        let style = |id: Option<&str>| self.by_id.get(id?).copied();
        std::iter::successors(style(id), move |it| style(it.value("basedOn"))).take(DEEPEST)
    }

    /// The paragraph itself, then its styles: each may have a `pPr`, and the first to speak wins.
    pub fn cascade(
        &self,
        paragraph: Node<'a, 'a>,
    ) -> impl Iterator<Item = Node<'a, 'a>> + Clone + use<'_, 'a> {
        let id = paragraph.child("pPr").and_then(|it| it.value("pStyle")).or(self.default);
        std::iter::once(paragraph).chain(self.lineage(id))
    }

    pub fn kind(&self, paragraph: Node<'a, 'a>) -> BlockKind {
        // Built-in styles keep their English names in every language.
        let by_name = |style: Node<'a, 'a>| {
            let name = style.value("name")?.to_ascii_lowercase();
            match name.split_once(' ').map(|(family, level)| (family, level.parse::<u8>())) {
                Some(("toc", Ok(_))) => Some(BlockKind::Contents),
                Some(("heading", Ok(level))) => Some(BlockKind::Heading { level }),
                _ => (name == "title").then_some(BlockKind::Heading { level: 0 }),
            }
        };
        let by_outline = |node: Node<'a, 'a>| match node.child("pPr")?.number::<u8>("outlineLvl")? {
            level @ 0..9 => Some(BlockKind::Heading { level: level + 1 }),
            _ => Some(BlockKind::Paragraph),
        };
        let mut cascade = self.cascade(paragraph);
        cascade
            .find_map(|it| by_name(it).or_else(|| by_outline(it)))
            .unwrap_or(BlockKind::Paragraph)
    }

    /// Whether a character property, such as `vanish`, is on for a run.
    pub fn run_has(&self, run: Node<'a, 'a>, property: &'static str) -> bool {
        let style = self.lineage(run.child("rPr").and_then(|it| it.value("rStyle")));
        let paragraph = run.ancestors().find(|it| it.name() == "p");
        let inherited = paragraph.into_iter().flat_map(|it| self.cascade(it).skip(1));
        let mut cascade = std::iter::once(run).chain(style).chain(inherited);
        cascade.find_map(|it| it.child("rPr")?.switch(property)).unwrap_or(false)
    }
}
