//! An attachment whose text is at hand, and the ways to name a place in it.

use std::ops::Range;
use std::sync::Arc;

use proviso_context::{CardForms, Excerpt, Item, Payload};
use proviso_documents::{Document, QuoteIndex};
use proviso_search::{Index, Source};
use proviso_store::AttachmentId;
use proviso_store::record::{Citation, Found, Selection, Span};
use proviso_terms::Stated;

use crate::Digest;
use crate::documents::Loaded;

/// In a request, a longer file name loses its middle.
const LONGEST_NAME: usize = 48;
const OUTLINE_ON_CARD: usize = 12;

#[derive(Clone)]
pub struct Open {
    pub id: AttachmentId,
    pub name: String,
    /// Its name in requests: short, and unlike any other in the session.
    pub label: String,
    pub(crate) loaded: Arc<Loaded>,
}

pub(crate) fn label_of(name: &str) -> String {
    let letters: Vec<_> = name.chars().collect();
    match letters.len() {
        0..=LONGEST_NAME => name.to_owned(),
        n => letters[..20].iter().chain(&['…']).chain(&letters[n - 20..]).collect(),
    }
}

impl Open {
    pub fn new(id: AttachmentId, name: String, loaded: Arc<Loaded>) -> Open {
        Open { id, label: label_of(&name), name, loaded }
    }

    pub fn hash(&self) -> &str {
        &self.loaded.hash
    }

    pub fn index(&self) -> &Index {
        &self.loaded.index
    }

    pub fn document(&self) -> &Document {
        self.index().document()
    }

    pub fn quotes(&self) -> &QuoteIndex {
        self.loaded.quotes.get_or_init(|| QuoteIndex::new(&self.document().text))
    }

    pub fn stated(&self) -> &Stated {
        &self.digest().stated
    }

    pub(crate) fn digest(&self) -> &Arc<Digest> {
        let read = || Digest::of(self, Stated::read(self.document(), self.hash()));
        self.loaded.digest.get_or_init(|| Arc::new(read()))
    }

    pub fn source(&self) -> Source<'_> {
        Source { name: &self.name, index: self.index() }
    }

    /// Such as `lease.pdf, 12.3(b), p. 7`.
    pub fn reference(&self, offset: usize) -> String {
        let document = self.document();
        let clause = document.number_at(offset).map(str::to_owned);
        let page = document.page_at(offset).map(|page| format!("p. {page}"));
        [Some(self.label.clone()), clause, page]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(", ")
    }

    pub fn place_of(&self, selection: &Selection) -> Option<Range<usize>> {
        let places = self.quotes().find(&selection.text);
        let on_page =
            places.iter().find(|place| self.document().page_at(place.start) == selection.page);
        on_page.or(places.first()).cloned()
    }

    /// Finds a stored quote again. Its offset only chooses among repeats in the same version.
    pub fn place_of_citation(&self, citation: &Citation) -> Option<Range<usize>> {
        let places = self.quotes().find(&citation.quote);
        let was = citation.found.as_ref();
        let hint = was
            .filter(|it| it.version == self.hash())
            .map(|it| it.span.bytes(&self.document().text));
        let is_in_clause = |place: &&Range<usize>| {
            self.document().number_at(place.start) == was.and_then(|it| it.clause.as_deref())
        };
        match (&places[..], hint) {
            ([only], _) => Some(only.clone()),
            (_, Some(hint)) => {
                places.iter().min_by_key(|it| it.start.abs_diff(hint.start)).cloned()
            }
            (_, None) => places.iter().find(is_in_clause).cloned(),
        }
    }

    pub fn source_of(&self, selection: &Selection) -> String {
        self.place_of(selection).map_or(self.label.clone(), |place| self.reference(place.start))
    }

    pub fn found(&self, quote: &str, span: &Range<usize>) -> Found {
        let document = self.document();
        Found {
            attachment: self.id,
            file: self.name.clone(),
            version: self.hash().to_owned(),
            clause: document.number_at(span.start).map(str::to_owned),
            page: document.page_at(span.start),
            span: Span::of(&document.text, span),
            from_scan: document.is_scan_at(span.start)
                || document.is_scan_at(span.end.saturating_sub(1)),
            standing: self.quotes().standing(quote, span),
        }
    }

    /// A span with the white space after it, so that neighbours touch.
    pub fn padded(&self, span: Range<usize>) -> Range<usize> {
        let text = &self.document().text;
        span.start..text.len() - text[span.end..].trim_start().len()
    }

    /// Half of a name or an address would pass the gate, so a cut inside one moves past it.
    fn cut(&self, at: usize) -> usize {
        match self.loaded.findings().cut_from(at) {
            moved if moved > at => self.padded(moved..moved).end,
            _ => at,
        }
    }

    pub fn passage(&self, span: Range<usize>) -> Item {
        let (document, span) = (self.document(), self.padded(span));
        let span = self.cut(span.start)..self.cut(span.end);
        let excerpt = Excerpt {
            attachment: self.id.0,
            file: self.label.clone(),
            clause: document.number_at(span.start).map(str::to_owned),
            page: document.page_at(span.start),
            start: span.start as u32,
            end: span.end as u32,
            label: Some(0),
            under: None,
        };
        Item::new(Payload::DocumentPassage { excerpt }, &document.text[span])
    }

    pub fn passages(&self) -> impl Iterator<Item = Item> {
        self.index().spans().map(|span| self.passage(span))
    }

    pub fn card(&self) -> CardForms {
        let card = &self.document().card;
        let outline: Vec<_> =
            card.outline.iter().take(OUTLINE_ON_CARD).map(String::as_str).collect();
        let parts = [
            ("", card.title.clone().unwrap_or_default()),
            ("Parties: ", card.parties.join("; ")),
            ("Date: ", card.date.clone().unwrap_or_default()),
            ("Outline: ", outline.join("; ")),
        ];
        let parts = parts.iter().filter(|(_, text)| !text.is_empty());
        let text = parts.map(|(name, text)| format!("{name}{text}")).collect::<Vec<_>>().join(". ");
        let payload = Payload::DocumentCard { attachment: self.id.0, file: self.label.clone() };
        CardForms { full: Item::new(payload, text), brief: card.title.clone().unwrap_or_default() }
    }
}
