//! A repository's files, from finding them on a hub to their place in the cache.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::path::PathBuf;

use super::remote::Remote;
use super::{Error, Hub, Pinned, Source, Stage, Watch};

/// Files that a hub has, and that are yet to be fetched.
#[derive(Debug)]
pub struct Download {
    hub: Hub,
    source: Source,
    /// Each file's name follows it.
    address: String,
}

/// Whole files, outside any snapshot. They are there for the next try unless this one ends them.
pub(crate) struct Staged<'a> {
    download: &'a Download,
    pub folder: PathBuf,
    _lock: File,
}

impl Hub {
    /// Asks where the hub keeps `source`, and downloads nothing.
    pub fn locate(&self, source: &Source, watch: Watch) -> Result<Download, Error> {
        let remote = Remote::new(&self.endpoint, watch)?;
        let mut refusal = None;
        for address in source.addresses(&self.endpoint) {
            let probe = |file: &Pinned| remote.probe(&format!("{address}/{}", file.name));
            match source.files.iter().try_for_each(probe) {
                Ok(()) => return Ok(Download { hub: self.clone(), source: *source, address }),
                Err(refused @ Error::Refused { .. }) => refusal = refusal.or(Some(refused)),
                Err(error) => return Err(error),
            }
        }
        Err(refusal.unwrap_or(Error::Refused { url: self.endpoint.clone(), status: 404 }))
    }
}

impl Download {
    pub fn bytes(&self) -> u64 {
        self.source.bytes()
    }

    /// Fetches the files into the cache, and returns their folder.
    pub fn install(&self, watch: Watch) -> Result<PathBuf, Error> {
        let folder = self.stage(0, watch)?.keep(&self.source.names())?;
        self.source.files.iter().for_each(|file| self.hub.note_sound(&self.source, file, &folder));
        Ok(folder)
    }

    /// Fetches what earlier tries left undone, if the disk has room for it and `spare` bytes more.
    pub(crate) fn stage(&self, spare: u64, watch: Watch) -> Result<Staged<'_>, Error> {
        let Download { hub, source, address } = self;
        let folder = hub.staging(source).join(source.snapshot());
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        let lock = hub.root(source).join("fetch.lock");
        let lock = File::create(&lock).map_err(Error::at(&lock))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Busy(source.repository));
        }

        let held = |file: &Pinned| folder.join(file.name).metadata().map_or(0, |it| it.len());
        let needed = (self.bytes() + spare).saturating_sub(source.files.iter().map(held).sum());
        if let Some(free) = fs4::available_space(&folder).ok().filter(|&free| free < needed) {
            return Err(Error::DiskFull { folder: hub.cache.clone(), needed, free });
        }

        let (remote, mut done) = (Remote::new(&hub.endpoint, watch)?, 0);
        for file in source.files {
            let reached = |length| watch.reached(Stage::Downloading, done + length, self.bytes());
            let url = format!("{address}/{}", file.name);
            remote.fetch(&url, file, &folder.join(file.name), &reached)?;
            done += file.bytes;
        }
        Ok(Staged { download: self, folder, _lock: lock })
    }
}

impl Staged<'_> {
    /// Moves the files with these names into their snapshot, and deletes the rest.
    pub fn keep(self, names: &[&str]) -> Result<PathBuf, Error> {
        let Download { hub, source, .. } = self.download;
        hub.uninstall(source, names)?;
        let snapshot = hub.snapshot(source, source.snapshot());
        fs::create_dir_all(&snapshot).map_err(Error::at(&snapshot))?;
        for name in names {
            fs::rename(self.folder.join(name), snapshot.join(name))
                .map_err(Error::at(&snapshot))?;
        }
        self.discard();
        Ok(snapshot)
    }

    /// Deletes files that arrived whole but cannot be made into a model.
    pub fn reject(self, cause: &dyn Display) -> Error {
        self.discard();
        Error::Damaged { url: self.download.address.clone(), cause: cause.to_string() }
    }

    fn discard(&self) {
        // Whatever stays behind goes with the next fetch or removal.
        let _ = fs::remove_dir_all(self.download.hub.staging(&self.download.source));
    }
}
