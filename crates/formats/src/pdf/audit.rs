//! Counts what a content stream asks to have painted, since hayro passes over some of it without a
//! word: layers that are off, and objects that are lost or unknown.

use std::collections::HashMap;

use hayro::hayro_syntax::content::UntypedIter;
use hayro::hayro_syntax::object::{Dict, Name, Object};
use hayro::hayro_syntax::page::Resources;

use super::objects::name;
use crate::symbols::SymbolFont;

const DEEPEST_FORM: usize = 16;
const MOST_FORMS: usize = 10_000;

#[derive(Default)]
pub struct Audit {
    /// Runs of text in the content, and how many of those hayro gave.
    runs: usize,
    pub painted_runs: usize,
    has_layers: bool,
    pub has_broken_font: bool,
    /// The content names an object that is missing, damaged or of an unknown type.
    pub has_lost_object: bool,
    /// The name of the font in which these codes are shown. hayro does not give it.
    symbols: HashMap<Vec<u8>, String>,
    forms: usize,
}

/// Whether its codes stand for other characters than they do in a font of letters.
pub fn is_symbol_font(font: &Dict) -> bool {
    // The readers know the names of the standard Dingbats, which are more exact.
    name(font, "BaseFont")
        .and_then(|it| SymbolFont::named(&it))
        .is_some_and(|it| !matches!(it, SymbolFont::Dingbats))
}

impl Audit {
    pub fn of(operators: &[u8], resources: &Resources) -> Audit {
        let mut audit = Audit::default();
        let fonts = &resources.fonts;
        // Most pages are plain text, and need not be parsed a second time.
        if operators.split(|it| !it.is_ascii_alphanumeric()).any(|it| it == b"Do" || it == b"OC")
            || fonts.keys().filter_map(|key| fonts.get(key)).any(|font| is_symbol_font(&font))
        {
            audit.walk(operators, resources, 0);
        }
        audit
    }

    pub fn has_text_on_hidden_layer(&self) -> bool {
        self.has_layers && self.painted_runs < self.runs
    }

    pub fn symbol_font(&self, codes: impl Iterator<Item = u32>) -> Option<&str> {
        if self.symbols.is_empty() {
            return None;
        }
        let codes: Vec<u8> = codes.map(u8::try_from).collect::<Result<_, _>>().ok()?;
        self.symbols.get(&codes).map(String::as_str)
    }

    fn walk(&mut self, operators: &[u8], resources: &Resources, depth: usize) {
        let fonts = &resources.fonts;
        let symbol_fonts: Vec<(Name, String)> = (fonts.keys())
            .filter_map(|key| {
                Some((name(&fonts.get(&key).filter(is_symbol_font)?, "BaseFont")?, key))
            })
            .map(|(font, key)| (key, font))
            .collect();
        let (mut font, mut saved): (Option<&String>, Vec<_>) = (None, Vec::new());
        let mut operations = UntypedIter::new(operators);
        while let Some(operation) = operations.next() {
            match (&**operation.operator, operation.operands().next()) {
                (b"q", _) => saved.push(font),
                (b"Q", _) => font = saved.pop().flatten(),
                (b"Tf", Some(Object::Name(key))) => {
                    font = symbol_fonts.iter().find(|it| *it.0 == **key).map(|it| &it.1);
                }
                (b"Tj" | b"TJ" | b"'" | b"\"", _) => self.show(operation.operands().last(), font),
                (b"BDC", Some(Object::Name(tag))) => self.has_layers |= tag.as_str() == "OC",
                (b"Do", Some(Object::Name(key))) => {
                    self.has_lost_object |= self.object(key, resources, depth).is_none();
                }
                _ => {}
            }
        }
    }

    fn show(&mut self, shown: Option<&Object>, font: Option<&String>) {
        let strings = || -> Box<dyn Iterator<Item = _>> {
            match shown {
                Some(Object::String(string)) => Box::new([string.clone()].into_iter()),
                Some(Object::Array(parts)) => {
                    Box::new(parts.iter::<Object>().filter_map(Object::into_string))
                }
                _ => Box::new(std::iter::empty()),
            }
        };
        self.runs += usize::from(strings().any(|string| !string.as_bytes().is_empty()));
        if let Some(font) = font {
            self.symbols
                .insert(strings().flat_map(|it| it.as_bytes().to_vec()).collect(), font.clone());
        }
    }

    fn object(&mut self, key: &Name, resources: &Resources, depth: usize) -> Option<()> {
        let object = resources.get_x_object(key)?;
        let entries = object.dict();
        match name(entries, "Subtype")?.as_str() {
            "Image" => {
                (entries.contains_key("Width") && entries.contains_key("Height")).then_some(())
            }
            "Form" if depth < DEEPEST_FORM && self.forms < MOST_FORMS => {
                self.forms += 1;
                self.has_layers |= entries.contains_key("OC");
                let own = entries.get("Resources").map(Resources::new);
                self.walk(
                    &object.decoded_data().ok()?,
                    own.as_ref().unwrap_or(resources),
                    depth + 1,
                );
                Some(())
            }
            // PostScript is for printers, and no viewer shows it.
            "Form" | "PS" => Some(()),
            _ => None,
        }
    }
}
