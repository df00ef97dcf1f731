//! The files of a repository, each pinned by its checksum, so that any mirror will do.

use std::io::{self, Read};
use std::path::Path;

use aws_lc_rs::digest::{self, SHA256};

pub(super) const CHUNK: usize = 1 << 18;

/// Files of one repository.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Source {
    pub repository: &'static str,
    /// Its name on a hub that spells it otherwise.
    pub other_name: Option<&'static str>,
    /// A revision that is known to hold the files.
    pub commit: Option<&'static str>,
    pub files: &'static [Pinned],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pinned {
    pub name: &'static str,
    pub bytes: u64,
    /// In lower-case hexadecimal.
    pub sha256: &'static str,
}

impl Source {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.bytes).sum()
    }

    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.files.iter().map(|file| file.name).collect()
    }

    /// The name of its folder in the cache. A checksum stands in for a commit that is not known.
    pub(super) fn snapshot(&self) -> &'static str {
        self.commit.or(self.files.first().map(|file| file.sha256)).unwrap_or("main")
    }

    /// Each place where a hub may keep the files, the likeliest first. ModelScope has commits of
    /// its own, and calls its main branch `master`.
    pub(super) fn addresses(&self, endpoint: &str) -> impl Iterator<Item = String> {
        let endpoint = endpoint.trim_end_matches('/');
        [self.repository].into_iter().chain(self.other_name).flat_map(move |repository| {
            let revisions = self.commit.into_iter().chain(["main", "master"]);
            revisions.map(move |revision| format!("{endpoint}/{repository}/resolve/{revision}"))
        })
    }
}

impl Pinned {
    /// Reads all of the file at `path` to see whether it is this one.
    pub(super) fn is_at(&self, path: &Path) -> io::Result<bool> {
        let mut file = std::fs::File::open(path)?;
        if file.metadata()?.len() != self.bytes {
            return Ok(false);
        }
        let (mut sum, mut buffer) = (digest::Context::new(&SHA256), vec![0; CHUNK]);
        while let read @ 1.. = file.read(&mut buffer)? {
            sum.update(&buffer[..read]);
        }
        let found: String = sum.finish().as_ref().iter().map(|b| format!("{b:02x}")).collect();
        Ok(found == self.sha256)
    }
}
