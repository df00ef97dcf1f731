//! The text that binds the parties, without what is struck out, commented or merely listed.

use proviso_text::head;

use crate::marking::not_in_force;
use crate::{ClauseKind, Document};

/// How much of the text, tables of contents aside, counts as its opening.
const OPENING: usize = 8000;

impl Document {
    /// The text, with spaces in place of tables of contents, struck words and comments, so that
    /// its offsets are the document's.
    pub fn text_in_force(&self) -> String {
        self.in_force_up_to(self.text.len())
    }

    pub(super) fn opening(&self) -> String {
        let contents = self.clauses.iter().filter(|clause| clause.kind == ClauseKind::Contents);
        let end = contents.fold(OPENING, |end, clause| {
            if clause.span.start < end { end + clause.span.len() } else { end }
        });
        self.in_force_up_to(end)
    }

    fn in_force_up_to(&self, end: usize) -> String {
        let text = head(&self.text, end);
        let mut bytes = text.as_bytes().to_vec();
        let contents = self.clauses.iter().filter(|clause| clause.kind == ClauseKind::Contents);
        let spans = contents.map(|clause| clause.span.clone());
        for span in spans.chain(not_in_force(text).into_iter().map(|(span, _)| span)) {
            bytes[span.start.min(text.len())..span.end.min(text.len())].fill(b' ');
        }
        String::from_utf8(bytes).expect("whole characters were replaced")
    }
}
