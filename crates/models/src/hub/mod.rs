//! The Hugging Face cache, in the layout its own clients use, and downloads into it.
//!
//! The hf-hub crate is not used because it neither resumes a download nor checks its checksum.

mod download;
mod error;
mod remote;
mod soundness;
mod source;

use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

pub use download::Download;
pub use error::Error;
pub use soundness::Scrutiny;
pub use source::{Pinned, Source};

/// Mirrors that can be chosen by name. Hugging Face itself is blocked in China.
pub const MIRRORS: [(&str, &str); 2] =
    [("huggingface", "https://huggingface.co"), ("modelscope", "https://modelscope.cn/models")];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    Downloading,
    Converting,
    /// For a busy hub. Its progress is in seconds.
    Waiting,
}

/// Follows a fetch, and can stop it.
#[derive(Clone, Copy)]
pub struct Watch<'a> {
    /// Takes the stage's bytes done, and its bytes in all.
    pub progress: &'a (dyn Fn(Stage, u64, u64) + Sync),
    pub cancelled: &'a (dyn Fn() -> bool + Sync),
}

impl Watch<'_> {
    pub const NONE: Watch<'static> = Watch { progress: &|_, _, _| (), cancelled: &|| false };

    pub(crate) fn reached(&self, stage: Stage, done: u64, total: u64) -> Result<(), Error> {
        (self.progress)(stage, done, total);
        if (self.cancelled)() { Err(Error::Cancelled) } else { Ok(()) }
    }
}

#[derive(Debug, Clone)]
pub struct Hub {
    pub cache: PathBuf,
    pub endpoint: String,
}

impl Hub {
    /// The cache and the server that the standard `HF_` variables name.
    pub fn from_env() -> Hub {
        let text = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let folder = |name| text(name).map(PathBuf::from);
        let caches = || {
            folder("XDG_CACHE_HOME")
                .unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"))
        };
        let home = || folder("HF_HOME").unwrap_or_else(|| caches().join("huggingface"));
        Hub {
            cache: folder("HF_HUB_CACHE").unwrap_or_else(|| home().join("hub")),
            endpoint: text("HF_ENDPOINT").unwrap_or_else(|| MIRRORS[0].1.to_owned()),
        }
    }

    /// The same cache, filled from one of the [`MIRRORS`] or from any other address.
    pub fn through(&self, mirror: &str) -> Hub {
        let named = MIRRORS.iter().find(|(name, _)| name.eq_ignore_ascii_case(mirror.trim()));
        let endpoint = match named.map_or(mirror.trim(), |(_, address)| address) {
            address if address.contains("://") => address.to_owned(),
            host => format!("https://{host}"),
        };
        Hub { cache: self.cache.clone(), endpoint }
    }

    /// The snapshot that holds every file of `source`.
    pub fn folder(&self, source: &Source) -> Option<PathBuf> {
        self.folder_with(source, &source.names())
    }

    pub(crate) fn folder_with(&self, source: &Source, names: &[&str]) -> Option<PathBuf> {
        self.snapshots(source).find(|folder| names.iter().all(|it| starts_well(&folder.join(it))))
    }

    /// Deletes the files of `source` and any unfinished download of them. Other programs share
    /// the cache, so the repository's other files stay.
    pub fn remove(&self, source: &Source) -> Result<(), Error> {
        self.remove_files(source, &source.names())
    }

    pub(crate) fn remove_files(&self, source: &Source, names: &[&str]) -> Result<(), Error> {
        self.uninstall(source, names)?;
        [self.staging(source), self.notes(source)]
            .iter()
            .try_for_each(|it| ignore_missing(fs::remove_dir_all(it)).map_err(Error::at(it)))
    }

    fn uninstall(&self, source: &Source, names: &[&str]) -> Result<(), Error> {
        let blobs = self.root(source).join("blobs").canonicalize();
        for folder in self.snapshots(source) {
            for link in names.iter().map(|name| folder.join(name)) {
                // The hub's own clients keep the bytes under `blobs`, and link to them.
                let is_blob = |path: &PathBuf| blobs.as_ref().is_ok_and(|it| path.starts_with(it));
                for path in link.canonicalize().ok().filter(is_blob).into_iter().chain([link]) {
                    ignore_missing(fs::remove_file(&path)).map_err(Error::at(&path))?;
                }
            }
        }
        Ok(())
    }

    /// Where `source` may be: where Proviso puts it, or where another client put the main branch.
    fn snapshots(&self, source: &Source) -> impl Iterator<Item = PathBuf> {
        let main = fs::read_to_string(self.root(source).join("refs/main")).ok();
        let commits = [source.snapshot().to_owned()].into_iter().chain(main);
        commits.map(|commit| self.snapshot(source, commit.trim()))
    }

    fn snapshot(&self, source: &Source, commit: &str) -> PathBuf {
        self.root(source).join("snapshots").join(commit)
    }

    /// Where files wait until all have arrived and been checked.
    fn staging(&self, source: &Source) -> PathBuf {
        self.root(source).join("unfinished")
    }

    fn root(&self, source: &Source) -> PathBuf {
        self.cache.join(format!("models--{}", source.repository.replace('/', "--")))
    }
}

/// Whether a file opens as its format does, which a web page saved in its place does not.
pub(crate) fn starts_well(path: &Path) -> bool {
    let mut start = [0; 9];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && match path.extension().and_then(|extension| extension.to_str()) {
            Some("json") => start.trim_ascii_start().starts_with(b"{"),
            Some("safetensors") => start.ends_with(b"\0\0\0\0{"),
            _ => start.starts_with(b"GGUF"),
        }
}

fn ignore_missing(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|e| if e.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(e) })
}
