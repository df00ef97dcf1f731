//! The Word file that is marked up: a clean copy of the draft's own, or one made from its text.

use std::collections::BTreeSet;

use proviso_documents::Document;
use proviso_formats::ooxml::{Element, Package, parse};
use proviso_formats::{Origins, ReadError, ReadFault, Reading, read_origins};

use crate::{Draft, LeftOut, Xml, clean, fresh};

pub struct Source<'a> {
    pub(crate) draft: &'a Draft<'a>,
    pub(crate) docx: Vec<u8>,
    pub(crate) origins: Origins,
    pub(crate) left_out: Vec<LeftOut>,
    /// The XML of each of the origins' parts.
    parts: Vec<String>,
}

pub struct Parsed<'a> {
    pub(crate) source: &'a Source<'a>,
    pub(crate) parts: Vec<roxmltree::Document<'a>>,
}

impl<'a> Source<'a> {
    /// Only the comments of the authors in `keep` stay.
    pub fn new(
        draft: &'a Draft<'a>,
        keep: &[String],
        reading: &Reading,
    ) -> Result<Self, ReadError> {
        let made = match &draft.docx {
            Some(docx) => clean::copy(docx, &read_origins(&draft.path, docx, reading)?, keep),
            None => fresh::docx(&draft.document).map(|docx| (docx, Vec::new())),
        };
        let (docx, cleaned) = made.map_err(|cause| draft.named(cause))?;
        let origins = read_origins(&draft.path, &docx, reading)?;
        let parts = part_sources(&docx, &origins).map_err(|cause| draft.named(cause))?;
        let left_out = [draft.left_out.clone(), cleaned].concat();
        Ok(Source { draft, docx, origins, left_out, parts })
    }

    /// Before any mark of ours.
    pub fn docx(&self) -> &[u8] {
        &self.docx
    }

    pub fn parse(&self) -> Result<Parsed<'_>, ReadFault> {
        let parts = self.parts.iter().map(|xml| parse(xml)).collect::<Result<_, _>>()?;
        Ok(Parsed { source: self, parts })
    }
}

pub(crate) fn part_sources(docx: &[u8], origins: &Origins) -> Result<Vec<String>, ReadFault> {
    let mut package = Package::open(docx)?;
    origins.parts.iter().map(|name| Ok(package.xml(name)?.unwrap_or_default())).collect()
}

impl<'a> Parsed<'a> {
    pub(crate) fn document(&self) -> &'a Document {
        &self.source.draft.document
    }

    /// The part whose root element has this name, with the part's own name.
    pub(crate) fn part(&'a self, root: &str) -> Option<(&'a str, Xml<'a>)> {
        let roots = self.parts.iter().map(|part| part.root_element());
        let mut named = self.source.origins.parts.iter().map(String::as_str).zip(roots);
        named.find(|(_, it)| it.name() == root)
    }

    /// Word will let nobody accept or reject a change until the protection is lifted.
    pub(crate) fn is_protected(&'a self) -> bool {
        let protection = self.part("settings").and_then(|(_, it)| it.child("documentProtection"));
        protection.is_some_and(|it| {
            matches!(it.get("enforcement"), Some("1" | "true" | "on"))
                && it.get("edit").is_some_and(|it| it != "none")
        })
    }

    /// Those whose tracked changes the file has already.
    pub(crate) fn revisers(&self) -> Vec<String> {
        let nodes = self.parts.iter().flat_map(|part| part.descendants());
        let authors = nodes.filter(|it| it.name() != "comment").filter_map(|it| it.get("author"));
        BTreeSet::from_iter(authors).into_iter().map(String::from).collect()
    }
}
