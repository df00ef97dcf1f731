//! What a paragraph or a run inherits from its style.

use std::collections::HashMap;

use proviso_documents::BlockKind;
use roxmltree::Node;

use crate::xml::Element;

/// Also the guard against styles that are based on each other.
const DEEPEST: usize = 32;

pub struct Styles<'a> {
    by_id: HashMap<&'a str, Node<'a, 'a>>,
    default: Option<&'a str>,
    /// What a run has where no style speaks.
    defaults: Option<Node<'a, 'a>>,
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
        let defaults = part.child("docDefaults").and_then(|it| it.child("rPrDefault"));
        Styles { by_id, default: default.and_then(|style| style.get("styleId")), defaults }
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
        // Properties come first, and a paragraph without them may have thousands of runs.
        let id = paragraph.first_element_child().and_then(|it| it.value("pStyle")).or(self.default);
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

    /// The `rPr` elements that apply to a run. The first to speak wins.
    pub fn run_properties(&self, run: Node<'a, 'a>) -> Vec<Node<'a, 'a>> {
        let style = self.lineage(run.all("rPr").find_map(|it| it.value("rStyle")));
        let paragraph = run.ancestors().find(|it| it.name() == "p");
        let inherited = paragraph.into_iter().flat_map(|it| self.cascade(it).skip(1));
        let cascade = std::iter::once(run).chain(style).chain(inherited).chain(self.defaults);
        cascade.flat_map(|it| it.all("rPr")).collect()
    }
}
