//! Proofreading: a document's slips, worded and placed.

use std::sync::Arc;

use proviso_documents::Document;
use proviso_store::AttachmentId;
use proviso_store::record::Span;

use crate::Shared;
use crate::{Freshness, Library};
use proviso_view::catalogue::{self, slips as words};
use proviso_view::error::Result;
use proviso_view::{AttachmentProof, Proof, Slip};

/// No model is asked, and nothing is sent or stored.
#[derive(Clone, Copy)]
pub struct Slips<'a>(pub &'a Arc<Shared>);

impl Slips<'_> {
    /// Reads the file again if it has changed.
    pub fn of(self, attachment: AttachmentId) -> Result<AttachmentProof> {
        let open = Library(self.0).open(attachment, Freshness::Stamp, None)?;
        Ok(AttachmentProof {
            attachment,
            version: open.hash().into(),
            proof: proof(open.document()),
        })
    }
}

pub fn proof(document: &Document) -> Proof {
    let text = &document.text;
    // They come in order, so the text is counted once.
    let (mut bytes, mut units) = (0, 0);
    let slips = proviso_terms::slips(document).into_iter().map(|slip| {
        let proviso_terms::Slip { fault, span, quote } = slip;
        let Span { start, end } = Span::of(&text[bytes..], &(span.start - bytes..span.end - bytes));
        let in_text = Span { start: units + start, end: units + end };
        (bytes, units) = (span.start, in_text.start);
        Slip {
            kind: fault.kind(),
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
    Proof { slips: slips.collect(), warnings: warnings.into_iter().flatten().collect() }
}
