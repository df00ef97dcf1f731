//! The ZIP container of DOCX, XLSX, ODT and ODS files.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::limits::UNPACKED_BYTES;
use super::{Limit, ReadFault, xml};

pub struct Package<'a>(ZipArchive<Cursor<&'a [u8]>>);

impl<'a> Package<'a> {
    /// Refuses a package that says it unpacks past the limit, before unpacking any of it.
    pub fn open(bytes: &'a [u8]) -> Result<Self, ReadFault> {
        let incomplete = |_| ReadFault::broken("its ZIP container is missing or incomplete");
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(incomplete)?;
        let sizes = (0..archive.len()).filter_map(|n| Some(archive.by_index_raw(n).ok()?.size()));
        if sizes.fold(0, u64::saturating_add) > UNPACKED_BYTES {
            return Err(ReadFault::TooLarge(Limit::Unpacked));
        }
        Ok(Package(archive))
    }

    pub fn empty() -> Result<Self, ReadFault> {
        Package::open(b"PK\x05\x06\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0")
    }

    pub fn part(&mut self, name: &str) -> Result<Option<Vec<u8>>, ReadFault> {
        let Some(index) = self.0.index_for_name(name) else { return Ok(None) };
        let damaged = || ReadFault::broken(format!("its part {name} does not unpack"));
        let part = self.0.by_index(index).map_err(|_| damaged())?;
        let (size, mut bytes) = (part.size(), Vec::new());
        // The declared size was checked against the limit, but it may be a lie.
        part.take(size + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        if bytes.len() as u64 > size { Err(damaged()) } else { Ok(Some(bytes)) }
    }

    pub fn xml(&mut self, name: &str) -> Result<Option<String>, ReadFault> {
        Ok(self.part(name)?.map(|bytes| encoding_rs::UTF_8.decode(&bytes).0.into_owned()))
    }

    /// The parts that `part` refers to. The package itself is the part with no name.
    pub fn links(&mut self, part: &str) -> Result<Links, ReadFault> {
        let Some(source) = self.xml(&links_part(part))? else { return Ok(Links::default()) };
        let folder = folder(part);
        let link = |node: roxmltree::Node| {
            let kind = node.attribute("Type")?.rsplit('/').next()?.into();
            let target = node.attribute("Target")?;
            let link = Link { kind, part: resolve(folder, target), target: target.into() };
            Some((node.attribute("Id")?.into(), link))
        };
        Ok(Links(xml::parse(&source)?.root_element().children().filter_map(link).collect()))
    }

    /// The part that holds the document or the workbook.
    pub fn main_part(&mut self, usual: &str) -> Result<String, ReadFault> {
        Ok(self.links("")?.part_of_kind("officeDocument", usual))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.file_names()
    }

    /// The whole file with some parts replaced, for reading at once.
    pub fn with(self, parts: &HashMap<String, String>) -> Result<Cow<'a, [u8]>, ReadFault> {
        if parts.is_empty() {
            return Ok(self.0.into_inner().into_inner().into());
        }
        Ok(self.copy(parts.iter().collect(), |_| true, CompressionMethod::Stored)?.into())
    }

    /// The whole file with some parts replaced or added, for saving.
    pub fn saved(self, parts: &HashMap<String, String>) -> Result<Vec<u8>, ReadFault> {
        self.saved_with_only(parts, |_| true)
    }

    /// As [`saved`](Self::saved), with only the parts that are `wanted`.
    pub fn saved_with_only(
        self,
        parts: &HashMap<String, String>,
        wanted: impl Fn(&str) -> bool,
    ) -> Result<Vec<u8>, ReadFault> {
        self.copy(parts.iter().collect(), wanted, CompressionMethod::Deflated)
    }

    fn copy(
        mut self,
        mut parts: BTreeMap<&String, &String>,
        wanted: impl Fn(&str) -> bool,
        method: CompressionMethod,
    ) -> Result<Vec<u8>, ReadFault> {
        let mut write = || -> zip::result::ZipResult<_> {
            let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
            let options = SimpleFileOptions::default().compression_method(method);
            for index in 0..self.0.len() {
                let part = self.0.by_index_raw(index)?;
                let replacement = parts.remove(&part.name().to_owned());
                if !wanted(part.name()) {
                    continue;
                }
                if let Some(replacement) = replacement {
                    copy.start_file(part.name(), options)?;
                    copy.write_all(replacement.as_bytes())?;
                } else {
                    copy.raw_copy_file(part)?;
                }
            }
            for (name, content) in std::mem::take(&mut parts).into_iter().filter(|it| wanted(it.0))
            {
                copy.start_file(name, options)?;
                copy.write_all(content.as_bytes())?;
            }
            Ok(copy.finish()?.into_inner())
        };
        write().map_err(ReadFault::broken)
    }
}

pub struct Link {
    pub kind: String,
    pub part: String,
    /// As written, which for a hyperlink is its address.
    pub target: String,
}

/// By their ids.
#[derive(Default)]
pub struct Links(BTreeMap<String, Link>);

impl Links {
    pub fn by_id(&self, id: &str) -> Option<&Link> {
        self.0.get(id)
    }

    pub fn all(&self) -> impl Iterator<Item = (&str, &Link)> {
        self.0.iter().map(|(id, link)| (id.as_str(), link))
    }

    pub fn parts_of_kind(&self, kind: &str) -> impl Iterator<Item = &str> {
        self.0.values().filter(move |link| link.kind == kind).map(|link| link.part.as_str())
    }

    pub fn part_of_kind(&self, kind: &str, usual: &str) -> String {
        self.parts_of_kind(kind).next().unwrap_or(usual).into()
    }
}

/// With its closing slash.
pub fn folder(part: &str) -> &str {
    &part[..part.rfind('/').map_or(0, |slash| slash + 1)]
}

/// The name of the part that lists what `part` refers to.
pub fn links_part(part: &str) -> String {
    let (folder, name) = part.split_at(folder(part).len());
    format!("{folder}_rels/{name}.rels")
}

fn resolve(folder: &str, target: &str) -> String {
    let folder = if target.starts_with('/') { "" } else { folder };
    let mut steps = Vec::new();
    for step in folder.split('/').chain(target.split(['/', '\\'])) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            step => steps.push(step),
        }
    }
    steps.join("/")
}
