//! What an OpenDocument style does to text.

use std::collections::HashMap;

use proviso_documents::HiddenKind;

use super::Xml;
use crate::html::points;
use crate::look::{self, Colour, Look};
use crate::symbols::SymbolFont;
use crate::xml::Element;

/// Also the guard against styles that are based on each other.
const DEEPEST: usize = 32;

pub struct Styles<'a>(HashMap<&'a str, Xml<'a>>);

/// What an element passes on to its content.
#[derive(Clone, Copy)]
pub struct Style {
    look: Look,
    points: Option<f32>,
    ink: Option<Colour>,
    pub behind: Option<Colour>,
}

impl Style {
    pub fn plain() -> Style {
        Style { look: Look::default(), points: None, ink: None, behind: Some(Colour::WHITE) }
    }

    pub fn look(&self) -> Look {
        let invisible = look::is_invisible(self.points, self.ink, self.behind);
        Look {
            hidden: self.look.hidden.or(invisible.then_some(HiddenKind::Invisible)),
            ..self.look
        }
    }

    pub fn conceal(&mut self) {
        self.look.hidden = Some(HiddenKind::Concealed);
    }
}

impl<'a> Styles<'a> {
    /// A later part's style replaces an earlier one of the same name.
    pub fn new(parts: &[Xml<'a>]) -> Self {
        let styles = parts.iter().flat_map(|it| it.children()).flat_map(|it| it.all("style"));
        Styles(styles.filter_map(|style| Some((style.get("name")?, style))).collect())
    }

    pub fn apply(&self, name: Option<&str>, mut style: Style) -> Style {
        let named = |name: Option<&str>| self.0.get(name?).copied();
        let lineage = std::iter::successors(named(name), |it| named(it.get("parent-style-name")));
        let properties: Vec<Xml> = lineage.take(DEEPEST).flat_map(|it| it.children()).collect();
        let get = |name| properties.iter().find_map(|it| it.get(name));
        if matches!(get("display"), Some("none" | "false")) {
            style.conceal();
        }
        style.look.struck =
            get("text-line-through-style").map_or(style.look.struck, |it| it != "none");
        style.look.raised = get("text-position")
            .map_or(style.look.raised, |it| !it.starts_with(['0', '-']) && !it.starts_with("sub"));
        style.look.font = get("font-name").map_or(style.look.font, SymbolFont::named);
        style.points = get("font-size").map_or(style.points, points);
        style.ink = get("color")
            .map_or(style.ink, Colour::parse)
            .filter(|_| get("use-window-font-color") != Some("true"));
        style.behind = get("background-color").and_then(Colour::parse).or(style.behind);
        style
    }
}
