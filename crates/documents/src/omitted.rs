//! What a file holds that is not in its text. A reader names it, and never just skips it.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Omitted {
    /// Parts of pages, or of a file with no pages. A whole page is a [`crate::PageReading::Unread`].
    pub unread: Vec<Unread>,
    pub hidden: Vec<Hidden>,
    /// Some of what is unread may be read once Tesseract is installed.
    pub awaits_ocr: bool,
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

    /// Takes in what was omitted from a file that lies on `page` of this one.
    pub fn absorb(&mut self, page: Option<u32>, inner: Omitted) {
        self.unread.extend(inner.unread.into_iter().map(|unread| Unread { page, ..unread }));
        inner.hidden.into_iter().for_each(|hidden| self.add_hidden(page, hidden.what));
    }
}
