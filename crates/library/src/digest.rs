//! A document as its key terms need it. The index keeps that, so a register loads no text.

use std::ops::Range;
use std::sync::Arc;

use proviso_documents::Document;
use proviso_store::AttachmentId;
use proviso_store::record::{Citation, Found};
use proviso_terms::{Source, Stated};
use proviso_view::catalogue::Language;
use proviso_view::catalogue::terms::REGISTER_COLUMNS;
use serde::{Deserialize, Serialize};

use crate::cache::Derived;
use crate::term_index::Record;
use crate::{Closed, Library, Open};
use proviso_view::error::Result;

#[derive(Clone)]
pub struct Contract {
    pub id: AttachmentId,
    pub name: String,
    pub label: String,
    pub hash: String,
    pub digest: Arc<Digest>,
}

/// What follows from the text alone, and so holds for any copy of the file.
#[derive(Serialize, Deserialize)]
pub struct Digest {
    pub stated: Stated,
    /// By the span of each source. They name no attachment.
    places: Vec<(Range<usize>, Found)>,
    pub unread_pages: Vec<u32>,
    pub is_scanned: bool,
    pub is_locked: bool,
    /// It is a register that was exported earlier, and so no contract.
    pub is_register: bool,
}

impl Digest {
    pub fn of(open: &Open, stated: Stated) -> Digest {
        let document = open.document();
        let places = stated.sources().map(|Source { quote, span, .. }| {
            let (attachment, file, version) = (AttachmentId(0), String::new(), String::new());
            (span.clone(), Found { attachment, file, version, ..open.found(quote, span) })
        });
        Digest {
            places: places.collect(),
            stated,
            unread_pages: document.unread_pages(),
            is_scanned: !document.scanned_pages().is_empty(),
            is_locked: document.locked,
            is_register: is_register(document),
        }
    }
}

impl Contract {
    /// One of its own sources, as the citation of a row or a finding.
    pub fn cite(&self, source: &Source) -> Option<Citation> {
        let (quote, found) = (source.quote.clone(), Some(self.found(source)?));
        Some(Citation { quote, found, ..Citation::default() })
    }

    /// Where one of its own sources stands.
    pub fn found(&self, source: &Source) -> Option<Found> {
        let (_, place) = self.digest.places.iter().find(|(span, _)| *span == source.span)?;
        let (file, version) = (self.name.clone(), self.hash.clone());
        Some(Found { attachment: self.id, file, version, ..place.clone() })
    }
}

impl Library<'_> {
    /// In the order of attaching.
    pub fn contracts(self, open: &[Open], closed: &[Closed]) -> Result<Vec<Contract>> {
        for open in open.iter().filter(|it| it.loaded.digest.get().is_none()) {
            self.cache_derived(open, Derived::Digest, open.digest())?;
        }
        let digests = self.0.documents.indexes.records(Record::Digest, closed)?;
        let closed = closed.iter().cloned().zip(digests);
        let closed = closed.map(|(Closed { id, name, label, hash }, digest)| Contract {
            id,
            name,
            label,
            hash,
            digest,
        });
        let open = open.iter().map(|open| Contract {
            id: open.id,
            name: open.name.clone(),
            label: open.label.clone(),
            hash: open.hash().to_owned(),
            digest: open.digest().clone(),
        });
        let mut all: Vec<_> = open.chain(closed).collect();
        all.sort_by_key(|contract| contract.id.0);
        Ok(all)
    }
}

/// For a register that the user has edited, which is no longer known by its content.
fn is_register(document: &Document) -> bool {
    let letters = |text: &str| text.replace(|c: char| !c.is_alphabetic(), "");
    let opening = letters(proviso_text::head(&document.text, 300));
    [Language::En, Language::Zh].into_iter().any(|language| {
        opening.contains(&letters(
            &REGISTER_COLUMNS.map(|heading| language.pick(&heading.words())).concat(),
        ))
    })
}
