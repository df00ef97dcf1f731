//! The Word file that is marked up: the document's own, or one that is made from its text.

use std::borrow::Cow;
use std::path::Path;

use proviso_documents::{Document, Format};
use proviso_formats::ooxml::{Package, parse};
use proviso_formats::{Origins, ReadError, ReadFault, Reading, read_origins};

use crate::fresh;

pub struct Source<'a> {
    pub(crate) document: &'a Document,
    pub(crate) docx: Cow<'a, [u8]>,
    pub(crate) origins: Origins,
    /// The XML of each of the origins' parts.
    parts: Vec<String>,
}

pub struct Parsed<'a> {
    pub(crate) source: &'a Source<'a>,
    pub(crate) parts: Vec<roxmltree::Document<'a>>,
}

impl<'a> Source<'a> {
    /// `document` is what `bytes` were read as, if they are still at hand. `path` gives only the name.
    pub fn new(
        path: &Path,
        bytes: Option<&'a [u8]>,
        document: &'a Document,
        reading: &Reading,
    ) -> Result<Self, ReadError> {
        let named = |cause| ReadError::new(path, cause);
        let docx = match bytes.filter(|_| document.format == Format::Docx) {
            Some(bytes) => Cow::Borrowed(bytes),
            None => Cow::Owned(fresh::docx(document).map_err(named)?),
        };
        let origins = read_origins(path, &docx, reading)?;
        let mut package = Package::open(&docx).map_err(named)?;
        let parts = origins.parts.iter().map(|name| Ok(package.xml(name)?.unwrap_or_default()));
        let parts = parts.collect::<Result<_, _>>().map_err(named)?;
        Ok(Source { document, docx, origins, parts })
    }

    /// There is no Word file to copy, so the document's layout is not kept.
    pub fn is_rebuilt(&self) -> bool {
        matches!(self.docx, Cow::Owned(_))
    }

    pub fn parse(&self) -> Result<Parsed<'_>, ReadFault> {
        let parts = self.parts.iter().map(|xml| parse(xml)).collect::<Result<_, _>>()?;
        Ok(Parsed { source: self, parts })
    }
}
