//! Finding one's way: the clauses that a text refers to, and the files that hold some words.

use proviso_documents::ScannedLine;
use proviso_store::record::Span;
use proviso_store::{AttachmentId, SessionId};
use proviso_text::fold_case;

use super::{Check, Library};
use crate::error::Result;
use crate::view::{Matches, Reference};

impl Library<'_> {
    /// The references to a document's clauses in `text`, or else in the document itself.
    pub fn references(self, id: AttachmentId, text: Option<&str>) -> Result<Vec<Reference>> {
        let open = self.open(id, Check::Stamp, None)?;
        let document = open.document();
        let (text, references) = match text {
            Some(text) => (text, document.references_in(text)),
            None => (document.text.as_str(), document.references()),
        };
        // They come in order, so the text is counted once.
        let (mut bytes, mut units) = (0, 0);
        let mut units_to = |offset: usize| {
            units += text.get(bytes..offset).unwrap_or_default().encode_utf16().count() as u32;
            bytes = offset;
            units
        };
        let references = references.into_iter().map(|(span, clause)| Reference {
            span: Span { start: units_to(span.start), end: units_to(span.end) },
            clause: clause as u32,
        });
        Ok(references.collect())
    }

    /// Where OCR found words on a page, counted from 1.
    pub fn scanned_lines(self, id: AttachmentId, page: u32) -> Result<Vec<ScannedLine>> {
        let open = self.open(id, Check::Stamp, None)?;
        let page = page.checked_sub(1).and_then(|index| open.document().pages.get(index as usize));
        Ok(page.map(|page| page.scanned.clone()).unwrap_or_default())
    }

    /// The ready files that hold `words`, whatever their case, spacing and quotation marks.
    pub fn find(self, session: SessionId, words: &str) -> Result<Vec<Matches>> {
        let wanted = plain(words);
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let counted = self.ready(session)?.into_iter().map(|open| Matches {
            attachment: open.id,
            count: plain(&open.document().text).matches(&wanted).count() as u32,
        });
        Ok(counted.filter(|matches| matches.count > 0).collect())
    }
}

fn plain(text: &str) -> String {
    let text = fold_case(text).replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
