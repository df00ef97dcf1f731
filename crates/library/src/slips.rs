//! Proofreading: a document's slips, worded and placed.

use std::sync::Arc;

use proviso_documents::Document;
use proviso_store::AttachmentId;
use proviso_store::record::Span;

use crate::Shared;
use crate::{Freshness, Library, Open};
use proviso_view::catalogue::{self, slips as words};
use proviso_view::error::Result;
use proviso_view::{AttachmentProof, Proof, Slip};

/// No model is asked, and nothing is sent.
#[derive(Clone, Copy)]
pub struct Slips<'a>(pub &'a Arc<Shared>);

impl Slips<'_> {
    /// Reads the file again if it has changed.
    pub fn of(self, attachment: AttachmentId) -> Result<AttachmentProof> {
        let open = Library(self.0).open(attachment, Freshness::Stamp, None)?;
        let dismissed = self.0.store.read(|db| db.dismissed(attachment))?;
        let Proof { slips, warnings, .. } = proof(open.document());
        let (dismissed, slips) = slips.into_iter().partition(|slip| dismissed.has(&slip.key));
        let proof = Proof { slips, dismissed, warnings };
        Ok(AttachmentProof { attachment, version: open.hash().into(), proof })
    }

    /// Says that the slip of this key is none, or takes that back.
    pub fn dismiss(self, attachment: AttachmentId, key: &str, is_dismissed: bool) -> Result<()> {
        Ok(self.0.store.write(|db| db.set_dismissed(attachment, key, is_dismissed))?)
    }

    /// The document's slips that the user has not dismissed.
    pub fn standing(self, open: &Open) -> Result<Vec<proviso_terms::Slip>> {
        let dismissed = self.0.store.read(|db| db.dismissed(open.id))?;
        let mut slips = proviso_terms::slips(open.document());
        slips.retain(|slip| !dismissed.has(&key(open.document(), slip)));
        Ok(slips)
    }
}

fn key(document: &Document, slip: &proviso_terms::Slip) -> String {
    let (quote, at) = (&document.text[slip.quote.clone()], slip.span.start - slip.quote.start);
    let clause = document.number_at(slip.span.start).unwrap_or_default();
    format!("{:?} {clause} {at} {quote}", slip.fault.kind())
}

pub fn proof(document: &Document) -> Proof {
    let text = &document.text;
    // They come in order, so the text is counted once.
    let (mut bytes, mut units) = (0, 0);
    let slips = proviso_terms::slips(document).into_iter().map(|slip| {
        let key = key(document, &slip);
        let proviso_terms::Slip { fault, span, quote } = slip;
        let Span { start, end } = Span::of(&text[bytes..], &(span.start - bytes..span.end - bytes));
        let in_text = Span { start: units + start, end: units + end };
        (bytes, units) = (span.start, in_text.start);
        Slip {
            kind: fault.kind(),
            key,
            message: words::fault(&fault),
            in_quote: Span::of(
                &text[quote.clone()],
                &(span.start - quote.start..span.end - quote.start),
            ),
            quote: text[quote].replace('\n', " "),
            span: in_text,
            clause: document.number_at(span.start).map(str::to_owned),
            page: document.page_at(span.start),
        }
    });
    let is_scanned = !document.scanned_pages().is_empty() || document.has_scanned_parts();
    let warnings = [
        catalogue::unread(&document.unread()),
        (!document.unread_pages().is_empty()).then(words::partly_checked),
        is_scanned.then(words::from_scan),
    ];
    let warnings = warnings.into_iter().flatten().collect();
    Proof { slips: slips.collect(), dismissed: Vec::new(), warnings }
}
