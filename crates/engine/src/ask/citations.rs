//! Checks every quotation in an answer against the documents.

use std::ops::Range;

use proviso_context::Excerpt;
use proviso_documents::quotations;

use super::coverage::{overlap, span};
use crate::library::Open;

pub(super) struct Quoted<'a> {
    pub text: String,
    /// In the answer, with its quotation marks.
    pub span: Range<usize>,
    pub found: Option<(&'a Open, Range<usize>)>,
}

/// Words that stand in several places are cited where the model was shown them, and of those,
/// in the clause that the answer names beside them.
pub(super) fn check<'a>(
    answer: &str,
    documents: impl Iterator<Item = &'a Open> + Clone,
    given: &[Excerpt],
) -> Vec<Quoted<'a>> {
    let check = |quotation: proviso_documents::Quotation| {
        let around = answer.floor_char_boundary(quotation.span.start.saturating_sub(60))
            ..answer.ceil_char_boundary(quotation.span.end + 60);
        let places = documents.clone().flat_map(|open| {
            open.quotes().find(&quotation.text).into_iter().map(move |place| (open, place))
        });
        let found = places.min_by_key(|(open, place)| {
            let shown = given.iter().any(|e| e.attachment == open.id.0 && overlap(&span(e), place));
            let named = |name: &str| answer[around.clone()].contains(name);
            (
                !shown,
                !named(&open.label),
                !open.document().number_at(place.start).is_some_and(named),
            )
        });
        Quoted { text: quotation.text, span: quotation.span, found }
    };
    quotations(answer).into_iter().map(check).collect()
}

/// An answer under construction, whose quotes are taken straight from the documents.
#[derive(Default)]
pub(super) struct Written<'a> {
    pub text: String,
    pub quotes: Vec<Quoted<'a>>,
}

impl<'a> Written<'a> {
    pub fn paragraph(&mut self, text: &str) {
        self.text.extend([if self.text.is_empty() { "" } else { "\n\n" }, text]);
    }

    pub fn quote(&mut self, open: &'a Open, place: Range<usize>) {
        let text =
            open.document().text[place.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
        // A clause number at the start would otherwise be read as a list's, and renumbered.
        let block = format!("> “{text}”");
        self.paragraph(&block);
        let span = self.text.len() - block.len()..self.text.len();
        self.paragraph(&format!("— {}", open.reference(place.start)));
        self.quotes.push(Quoted { text, span, found: Some((open, place)) });
    }
}
