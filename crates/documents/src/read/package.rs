//! The ZIP container of DOCX, XLSX, ODT and ODS files.

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::limits::UNPACKED_BYTES;
use super::{Limit, ReadFault};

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
}
