//! Turns changes to lines of the text into marks on the XML.

mod add;
mod comment;
mod models;
mod number;
mod remove;
mod reword;
pub mod table;

use proviso_formats::ooxml::Element;

use self::models::Models;
use crate::Change;
use crate::atom::Atom;
use crate::marks::Marks;
use crate::text::Text;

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
    marks: Marks<'a>,
    models: Models<'a>,
}

impl<'a> Placer<'a> {
    pub fn new(text: Text<'a>) -> Self {
        Placer { models: Models::new(&text), text, changes: Vec::new(), marks: Marks::default() }
    }

    pub fn offset(&self, position: Position) -> usize {
        match position {
            Position::After(at) => at,
            Position::End => self.text.words.len(),
        }
    }
}

/// Word refills a content control that is bound to data, and would undo the change unseen.
fn is_editable(atom: Atom) -> bool {
    !atom.node.ancestors().any(|it| match it.name() {
        "sdt" => it.child("sdtPr").is_some_and(|it| it.child("dataBinding").is_some()),
        name => name == "ruby",
    })
}
