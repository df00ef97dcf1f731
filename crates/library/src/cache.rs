//! Extracted text and what is worked out from it, on disk, each in a file whose name starts with
//! its document's hash, and the index of their terms.

use std::collections::HashSet;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use proviso_documents::{Document, READER_VERSION};
use proviso_search::Embedder;
use proviso_terms::RULES_VERSION;
use serde::Serialize;
use serde::de::DeserializeOwned;

use proviso_view::error::{Error, Result};

/// Another release or reader may read a file differently, so it does not use this one's cache.
static RELEASE: LazyLock<String> =
    LazyLock::new(|| format!("{}-{READER_VERSION}-{RULES_VERSION}", env!("CARGO_PKG_VERSION")));

/// In the name of the index's file, where the others have a hash.
const INDEX: &str = "index";

/// Worked out from a document when first needed. Each takes longer than reading a short contract.
#[derive(Clone, Copy)]
pub(crate) enum Derived {
    Digest,
    Findings,
}

impl Derived {
    fn name(self) -> &'static str {
        match self {
            Derived::Digest => "digest",
            Derived::Findings => "findings",
        }
    }
}

#[derive(Clone)]
pub(crate) struct Cache {
    folder: PathBuf,
    writable: bool,
}

impl Cache {
    pub fn writable(home: &Path) -> Cache {
        Cache { folder: home.join("cache"), writable: true }
    }

    pub fn read_only(home: &Path) -> Cache {
        Cache { writable: false, ..Cache::writable(home) }
    }

    pub fn is_writable(&self) -> bool {
        self.writable
    }

    pub fn index(&self) -> PathBuf {
        self.folder.join(format!("{INDEX}_{}_terms.db", *RELEASE))
    }

    /// The hashes of the documents that have any.
    pub fn with_vectors(&self) -> HashSet<String> {
        let endings = Embedder::ALL.map(|model| format!("_{}_{}", *RELEASE, model.name()));
        let hashes =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(|file| {
                let name = file.file_name().into_string().ok()?;
                endings.iter().find_map(|ending| name.strip_suffix(ending)).map(str::to_owned)
            });
        hashes.collect()
    }

    /// Locked text stays off the disk, and a page that Tesseract failed on deserves another try.
    pub fn takes(document: &Document) -> bool {
        !document.locked && !document.omitted.ocr_failed
    }

    /// Not one that Tesseract could now read more of.
    pub fn document(&self, hash: &str) -> Option<Document> {
        let document = postcard::from_bytes(&self.read(hash, "text")?).ok();
        document.filter(|document| !proviso_formats::can_read_more(document))
    }

    pub fn vectors(&self, hash: &str, model: Embedder) -> Option<Vec<u8>> {
        self.read(hash, model.name())
    }

    pub fn derived<T: DeserializeOwned>(&self, hash: &str, kind: Derived) -> Option<T> {
        postcard::from_bytes(&self.read(hash, kind.name())?).ok()
    }

    pub fn put_derived(&self, hash: &str, kind: Derived, value: &impl Serialize) {
        if let Ok(bytes) = postcard::to_stdvec(value) {
            self.write(hash, kind.name(), &bytes);
        }
    }

    pub fn put_document(&self, hash: &str, document: &Document) {
        if let Ok(bytes) = postcard::to_stdvec(document) {
            // What is there already was made from another reading.
            let derived = [Derived::Digest, Derived::Findings].map(Derived::name);
            let derived = derived.into_iter().chain(Embedder::ALL.map(|model| model.name()));
            for kind in derived.filter(|_| self.writable) {
                let _ = fs::remove_file(self.folder.join(format!("{hash}_{}_{kind}", *RELEASE)));
            }
            self.write(hash, "text", &bytes);
        }
    }

    pub fn put_vectors(&self, hash: &str, model: Embedder, vectors: &[u8]) {
        self.write(hash, model.name(), vectors);
    }

    pub fn keep_only(&self, held: &HashSet<String>) -> Result<()> {
        let files = fs::read_dir(&self.folder).into_iter().filter(|_| self.writable).flatten();
        // Proviso makes no folders here, so one that is here holds nothing of its own.
        for file in files.flatten().filter(|file| !file.path().is_dir()) {
            let name = file.file_name().to_string_lossy().into_owned();
            let mut parts = name.split('_');
            if !(parts.next().is_some_and(|hash| hash == INDEX || held.contains(hash))
                && parts.next() == Some(RELEASE.as_str()))
            {
                match fs::remove_file(file.path()) {
                    Err(error) if error.kind() != io::ErrorKind::NotFound => {
                        return Err(Error::at(&file.path())(error));
                    }
                    _ => {}
                }
            }
        }
        Ok(())
    }

    /// A file ends with a checksum, since a quote is checked against what it holds.
    fn read(&self, hash: &str, kind: &str) -> Option<Vec<u8>> {
        let mut bytes = fs::read(self.folder.join(format!("{hash}_{}_{kind}", *RELEASE))).ok()?;
        let checksum = bytes.split_off(bytes.len().checked_sub(blake3::OUT_LEN)?);
        (blake3::hash(&bytes) == checksum[..]).then_some(bytes)
    }

    fn write(&self, hash: &str, kind: &str, bytes: &[u8]) {
        let name = format!("{hash}_{}_{kind}", *RELEASE);
        let write = || -> io::Result<()> {
            fs::create_dir_all(&self.folder)?;
            let mut file = tempfile::Builder::new().prefix(&name).tempfile_in(&self.folder)?;
            file.write_all(bytes)?;
            file.write_all(blake3::hash(bytes).as_bytes())?;
            file.persist(self.folder.join(&name))?;
            Ok(())
        };
        // Without its cache a document is only read again, so a full disk need not fail the attach.
        if self.writable {
            let _ = write();
        }
    }
}
