//! A paragraph of a new document. Its text is shown as it is: nothing in it is read as markup.

use super::styles::INDENT;
use super::{List, Style};
use crate::write::xml::{characters, element};

#[derive(Debug, Clone, Copy, Default)]
pub struct Emphasis {
    pub bold: bool,
    pub italic: bool,
    pub struck: bool,
    pub underlined: bool,
}

#[derive(Debug, Clone)]
pub struct Paragraph {
    style: Style,
    /// The properties that follow the style.
    layout: String,
    runs: Vec<(String, Emphasis)>,
}

impl Paragraph {
    pub fn new(style: Style, text: &str) -> Paragraph {
        Paragraph { style, layout: String::new(), runs: Vec::new() }.with(text, Emphasis::default())
    }

    /// `label` is in bold, and has its own colon or tab.
    pub fn labelled(style: Style, label: &str, text: &str) -> Paragraph {
        Paragraph::stressed(style, ["", label, text])
    }

    /// The middle part is in bold.
    pub fn stressed(style: Style, [before, bold, after]: [&str; 3]) -> Paragraph {
        let plain = Emphasis::default();
        Paragraph::new(style, before)
            .with(bold, Emphasis { bold: true, ..plain })
            .with(after, plain)
    }

    /// With more text at its end.
    pub fn with(mut self, text: &str, emphasis: Emphasis) -> Paragraph {
        self.runs.extend((!text.is_empty()).then(|| (text.to_owned(), emphasis)));
        self
    }

    pub fn numbered(self, List(list): List, level: usize) -> Paragraph {
        let layout =
            format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#);
        Paragraph { layout, ..self }
    }

    /// As far as the text of a list at this depth, counted from 1.
    pub fn indented(self, depth: usize) -> Paragraph {
        Paragraph { layout: format!(r#"<w:ind w:left="{}"/>"#, depth * INDENT), ..self }
    }

    /// In bytes.
    pub(super) fn length(&self) -> usize {
        self.runs.iter().map(|(text, _)| text.len()).sum()
    }

    /// `more` follows its own runs.
    pub(super) fn xml(&self, more: &str) -> String {
        let run = |(text, Emphasis { bold, italic, struck, underlined }): &(String, Emphasis)| {
            let all = [
                (bold, "<w:b/>"),
                (italic, "<w:i/>"),
                (struck, "<w:strike/>"),
                (underlined, r#"<w:u w:val="single"/>"#),
            ];
            let look: String =
                all.into_iter().filter(|(is_on, _)| **is_on).map(|(_, xml)| xml).collect();
            format!("<w:r>{}{}</w:r>", element("rPr", &look), characters(text))
        };
        let (Paragraph { style, layout, .. }, runs) =
            (self, String::from_iter(self.runs.iter().map(run)));
        format!(r#"<w:p><w:pPr><w:pStyle w:val="{style:?}"/>{layout}</w:pPr>{runs}{more}</w:p>"#)
    }
}
