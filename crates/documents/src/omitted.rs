//! What a file holds that is not in its text. A reader names it, and never just skips it.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Omitted {
    /// Parts of pages, or of a file with no pages. A whole page is a [`crate::PageReading::Unread`].
    pub unread: Vec<Unread>,
    pub hidden: Vec<Hidden>,
    pub uncertainties: Vec<Uncertainty>,
    /// In reading order.
    pub non_text: Vec<NonText>,
    /// Tesseract crashed or ran out of time, so another try may read more.
    pub ocr_failed: bool,
    /// Where something is unread that OCR might read: the languages that Tesseract had then.
    pub ocr_languages: Option<Vec<String>>,
}

/// A way in which the text may differ from what a person sees, though all of it was read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Uncertainty {
    /// Automatic numbers in a DOC or ODT file, which are not counted out as Word does it.
    Numbers,
    /// A shape floats in front of the text, in a format whose pages are not laid out.
    UnderShape,
}

/// A link's target or a picture. A reader relies on it, so a comparison has to look at it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NonText {
    pub what: NonTextKind,
    /// A link's address, or a hash of a picture. `None` where the format gives no lasting one.
    pub value: Option<String>,
    pub page: Option<u32>,
    /// A link's own words, or the last ones before a picture.
    pub near: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum NonTextKind {
    Link,
    Picture,
}

/// Something that a person sees, and that could not be read. It may hold any term.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Unread {
    /// Counted from 1. `None` in formats that have no fixed pages.
    pub page: Option<u32>,
    pub what: UnreadKind,
    /// An attachment's file name, or an unknown element's name.
    pub name: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum UnreadKind {
    Page,
    /// A picture that may hold text. A logo is not one.
    Picture,
    /// A chart, a diagram or handwriting.
    Drawing,
    /// An embedded or linked workbook, document or control.
    Object,
    /// A file attached to an e-mail or a PDF.
    Attachment,
    /// A form or a field whose content only its own program shows.
    Form,
    /// Characters of a font that does not say what they mean.
    Characters,
    /// Notes on cells that the format's reader cannot reach.
    Comments,
    /// Strike-through that the reader knows of, but cannot place.
    Strikes,
    /// An element that the reader does not know.
    Other,
}

/// Text that a person does not see. It is left out, so it is neither sent nor quoted.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct Hidden {
    pub page: Option<u32>,
    pub what: HiddenKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum HiddenKind {
    /// Hidden by the file: hidden text, rows, sheets or layers, or text off the page.
    Concealed,
    /// In the colour of its background, transparent, or too small to see.
    Invisible,
    /// Under a box or a picture.
    Covered,
}

impl Omitted {
    pub fn add_unread(&mut self, page: Option<u32>, what: UnreadKind) {
        self.unread.push(Unread { page, what, name: None });
    }

    pub fn add_named(&mut self, page: Option<u32>, what: UnreadKind, name: &str) {
        self.unread.push(Unread { page, what, name: Some(name.into()) });
    }

    /// Recorded once for each page and kind, however many runs of text there are.
    pub fn add_hidden(&mut self, page: Option<u32>, what: HiddenKind) {
        let hidden = Hidden { page, what };
        if !self.hidden.iter().rev().take_while(|it| it.page == page).any(|it| *it == hidden) {
            self.hidden.push(hidden);
        }
    }

    /// Recorded once.
    pub fn add_uncertainty(&mut self, what: Uncertainty) {
        self.uncertainties.extend((!self.uncertainties.contains(&what)).then_some(what));
    }

    /// Takes in what was omitted from a file that lies on `page` of this one.
    pub fn absorb(&mut self, page: Option<u32>, inner: Omitted) {
        self.unread.extend(inner.unread.into_iter().map(|unread| Unread { page, ..unread }));
        self.non_text.extend(inner.non_text.into_iter().map(|it| NonText { page, ..it }));
        inner.uncertainties.into_iter().for_each(|what| self.add_uncertainty(what));
        self.ocr_failed |= inner.ocr_failed;
        inner.hidden.into_iter().for_each(|hidden| self.add_hidden(page, hidden.what));
    }
}
