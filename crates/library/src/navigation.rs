//! Finding one's way: the clauses that a text refers to.

use proviso_documents::ScannedLine;
use proviso_store::AttachmentId;
use proviso_store::record::Span;

use crate::{Freshness, Library};
use proviso_view::Reference;
use proviso_view::error::Result;

impl Library<'_> {
    /// The references to a document's clauses in `text`, or else in the document itself.
    pub fn references(self, id: AttachmentId, text: Option<&str>) -> Result<Vec<Reference>> {
        let open = self.open(id, Freshness::Stamp, None)?;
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
        let open = self.open(id, Freshness::Stamp, None)?;
        let page = page.checked_sub(1).and_then(|index| open.document().pages.get(index as usize));
        Ok(page.map(|page| page.scanned.clone()).unwrap_or_default())
    }
}
