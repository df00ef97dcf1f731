//! What a page's style sheets and attributes do to its text.

use std::collections::HashMap;
use std::sync::LazyLock;

use proviso_documents::HiddenKind;
use proviso_text::pattern;
use regex::Regex;
use simplecss::StyleSheet;

use super::dom::Node;
use crate::look::{self, Colour, Look};
use crate::symbols::SymbolFont;

/// Attributes that older pages use for what is now a property.
const PRESENTATIONAL: [(&str, &str); 7] = [
    ("color", "color"),
    ("text", "color"),
    ("bgcolor", "background-color"),
    ("background", "background-image"),
    ("face", "font-family"),
    ("width", "width"),
    ("height", "height"),
];
/// In points. Text that is moved further left or up than this has left the page.
const OFF_THE_PAGE: f32 = -700.0;

/// What simplecss would stop at, losing the rest of the rule: comment marks and `12px/1.5`.
static UNPARSED: LazyLock<Regex> = LazyLock::new(|| pattern(r"<!--|-->|(\d[a-z%]*)/"));
/// Rules for the screen at any size apply, though simplecss skips all that are in `@media`.
static SCREEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"@media\s+(?:only\s+)?(?:screen|all)[a-z,\s]*\{((?:[^{}]*\{[^{}]*\})*)\s*\}")
});

/// In the form that [`Declared::new`] takes once it is parsed.
pub fn sheet_source(sheet: &str) -> String {
    SCREEN.replace_all(&UNPARSED.replace_all(&sheet.to_ascii_lowercase(), "$1 "), "$1").into_owned()
}

/// A CSS length. A bare number is in pixels.
pub fn points(length: &str) -> Option<f32> {
    let (number, unit) = length
        .split_at(length.find(|c: char| c.is_alphabetic() || c == '%').unwrap_or(length.len()));
    let unit = match unit {
        "" | "px" => 0.75,
        "pt" => 1.0,
        "in" => 72.0,
        "cm" => 28.35,
        "mm" => 2.835,
        "em" | "rem" => 12.0,
        _ => return None,
    };
    Some(number.trim().parse::<f32>().ok()? * unit)
}

/// The properties that are set on one element, in lower case.
pub struct Declared(HashMap<String, String>);

impl Declared {
    pub fn new(node: &Node, sheet: &StyleSheet) -> Declared {
        let inline = node.attribute("style").unwrap_or_default().to_ascii_lowercase();
        let inline = inline.split(';').filter_map(|it| {
            let (name, value) = it.split_once(':')?;
            let plain = value.split('!').next()?;
            Some((name.trim(), plain.trim(), plain.len() < value.len()))
        });
        let rules = sheet.rules.iter().filter(|rule| rule.selector.matches(node));
        let ruled =
            rules.flat_map(|rule| &rule.declarations).map(|it| (it.name, it.value, it.important));
        let mut declarations: Vec<_> = ruled.chain(inline).collect();
        declarations.sort_by_key(|(_, _, important)| *important);

        let attribute = |(attribute, name): &(&str, &str)| {
            Some((name.to_string(), node.attribute(attribute)?.to_ascii_lowercase()))
        };
        let declared = declarations.into_iter().map(|(name, value, _)| {
            let name = if name == "text-decoration-line" { "text-decoration" } else { name };
            (name.to_owned(), value.to_owned())
        });
        Declared(PRESENTATIONAL.iter().filter_map(attribute).chain(declared).collect())
    }

    /// Empty if it is not set.
    pub fn get(&self, name: &str) -> &str {
        self.0.get(name).map_or("", |value| value)
    }

    pub fn points(&self, name: &str) -> Option<f32> {
        points(self.get(name))
    }

    fn conceals(&self) -> bool {
        let is_nil = |name| self.points(name).is_some_and(|points| points <= 1.0);
        let is_away = |name| self.points(name).is_some_and(|points| points < OFF_THE_PAGE);
        self.get("display") == "none"
            || self.get("overflow") == "hidden"
                && ["height", "max-height", "width", "max-width"].into_iter().any(is_nil)
            || ["left", "top", "margin-left", "text-indent"].into_iter().any(is_away)
            || self.get("opacity").parse::<f32>().is_ok_and(|opacity| opacity < 0.05)
    }
}

/// What an element passes on to its content.
#[derive(Clone, Copy)]
pub struct Style {
    look: Look,
    is_visible: bool,
    is_transparent: bool,
    size: f32,
    ink: Option<Colour>,
    behind: Option<Colour>,
    pub keeps_lines: bool,
}

impl Style {
    /// `behind` is `None` if a style sheet that is not in the file may have set it.
    pub fn new(behind: Option<Colour>) -> Style {
        Style {
            look: Look::default(),
            is_visible: true,
            is_transparent: false,
            size: 12.0,
            ink: behind.map(|_| Colour::BLACK),
            behind,
            keeps_lines: false,
        }
    }

    pub fn of(mut self, node: &Node, own: &Declared) -> Style {
        if own.conceals() || node.attribute("hidden").is_some() {
            self.look.hidden = Some(HiddenKind::Concealed);
        }
        self.look.struck |= matches!(node.name(), "s" | "strike")
            || own.get("text-decoration").contains("line-through");
        self.look.raised |= node.name() == "sup" || own.get("vertical-align") == "super";
        self.keeps_lines |= own.get("white-space").starts_with("pre");
        if let Some(font) = own.get("font-family").split(',').next().filter(|it| !it.is_empty()) {
            self.look.font = SymbolFont::named(font);
        }
        match own.get("visibility") {
            "hidden" | "collapse" => self.is_visible = false,
            "visible" => self.is_visible = true,
            _ => {}
        }
        let size = own.get("font-size");
        let share = |unit, whole: f32| {
            Some(size.strip_suffix(unit)?.parse::<f32>().ok()? / whole * self.size)
        };
        let other = if size.is_empty() && own.get("font").is_empty() { self.size } else { 12.0 };
        self.size = share("%", 100.0).or(share("em", 1.0)).or(points(size)).unwrap_or(other);
        match own.get("color") {
            "" | "inherit" | "currentcolor" => {}
            colour => {
                self.ink = Colour::parse(colour);
                self.is_transparent = self.ink.is_none() && color::parse_color(colour).is_ok();
            }
        }
        for background in
            ["background", "background-color", "background-image"].map(|it| own.get(it))
        {
            if !matches!(background, "" | "none" | "transparent" | "inherit" | "initial") {
                self.behind = Colour::parse(background);
            }
        }
        self
    }

    pub fn look(&self) -> Look {
        let invisible =
            self.is_transparent || look::is_invisible(Some(self.size), self.ink, self.behind);
        let concealed = self.look.hidden.or((!self.is_visible).then_some(HiddenKind::Concealed));
        Look { hidden: concealed.or(invisible.then_some(HiddenKind::Invisible)), ..self.look }
    }

    /// Nothing inside it can be shown.
    pub fn is_concealed(&self) -> bool {
        self.look.hidden.is_some()
    }
}
