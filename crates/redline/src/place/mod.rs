//! Turns changes to lines of the text into marks on the XML.

mod add;
mod comment;
mod models;
mod number;
mod remove;
mod reword;
pub mod table;

use proviso_documents::Document;
use proviso_formats::ooxml::Element;

use self::models::Models;
use crate::atom::Atom;
use crate::marks::Marks;
use crate::text::Text;
use crate::wording::Notes;
use crate::{Change, Parsed, Xml};

/// The offset of what could not be marked. Nothing of its line is.
type Placed = Result<(), usize>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Position {
    /// After the last line that ends by this offset.
    After(usize),
    End,
}

pub struct Placer<'a> {
    pub text: Text<'a>,
    pub changes: Vec<Change>,
    /// The marks in new wording that stand for notes. A note cannot be added, so they are not typed.
    notes: Notes,
    /// The new wording is another version's, so a number that opens a line is that line's own.
    brings_numbers: bool,
    marks: Marks<'a>,
    /// Where a comment goes if the file has no words.
    first_paragraph: Option<Xml<'a>>,
    models: Models<'a>,
}

impl<'a> Placer<'a> {
    pub fn new(parsed: &'a Parsed<'a>, version: Option<&Document>) -> Self {
        // In a file that was made from the text, every note is typed.
        let notes = match parsed.source.draft.is_rebuilt() {
            true => Notes::default(),
            false => Notes::of(version.unwrap_or(parsed.document())),
        };
        let (text, marks) = (Text::new(parsed), Marks::default());
        let first_paragraph = parsed.parts[0].descendants().find(|it| it.name() == "p");
        Placer {
            models: Models::new(parsed, &text),
            text,
            changes: Vec::new(),
            notes,
            brings_numbers: version.is_some(),
            marks,
            first_paragraph,
        }
    }

    pub fn offset(&self, position: Position) -> usize {
        match position {
            Position::After(at) => at,
            Position::End => self.text.words.len(),
        }
    }
}

/// A control that offers a choice, or is locked, takes no free text.
fn is_editable(atom: Atom) -> bool {
    let is_fixed = |property: Xml| match property.name() {
        "dropDownList" | "checkbox" | "picture" => true,
        "lock" => {
            property.get("val").is_some_and(|it| matches!(it, "contentLocked" | "sdtContentLocked"))
        }
        _ => false,
    };
    !atom.node.ancestors().any(|it| match it.name() {
        "sdt" => it.child("sdtPr").is_some_and(|it| it.children().any(is_fixed)),
        name => name == "ruby",
    })
}
