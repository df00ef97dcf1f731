//! A repository's files, from learning their size to their place in the cache.

use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use reqwest::redirect::Policy;

use super::remote::{self, RemoteFile};
use super::{Error, Hub, Source, Stage, Watch};

/// Files that the hub has described, and that are yet to be fetched.
#[derive(Debug)]
pub struct Download {
    hub: Hub,
    source: Source,
    commit: String,
    files: Vec<RemoteFile>,
}

/// Whole files, outside any snapshot. They are there for the next try unless this one ends them.
pub(crate) struct Staged<'a> {
    download: &'a Download,
    pub folder: PathBuf,
    _lock: File,
}

impl Hub {
    /// Asks the hub about `source`, and downloads nothing.
    pub fn describe(&self, source: &Source) -> Result<Download, Error> {
        let endpoint = self.endpoint.trim_end_matches('/');
        let client = remote::client(Policy::none()).map_err(|e| Error::network(endpoint, &e))?;
        let at = |revision: &str| -> Result<Vec<_>, _> {
            let url = |name| format!("{endpoint}/{}/resolve/{revision}/{name}", source.repository);
            source.files.iter().map(|name| RemoteFile::describe(&client, url(name), name)).collect()
        };
        let files = match at(source.commit) {
            Err(Error::Refused { .. }) => at("main")?,
            described => described?,
        };
        let commit = files.first().map_or(source.commit, |file| &file.commit).to_owned();
        Ok(Download { hub: self.clone(), source: *source, commit, files })
    }
}

impl Download {
    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|file| file.size).sum()
    }

    /// Fetches the files, and puts them in the cache if `check` accepts their folder.
    pub fn install<E: Display>(
        &self,
        watch: Watch,
        check: impl FnOnce(&Path) -> Result<(), E>,
    ) -> Result<PathBuf, Error> {
        let staged = self.stage(0, watch)?;
        match check(&staged.folder) {
            Ok(()) => staged.keep(&self.source),
            Err(cause) => Err(staged.reject(&cause)),
        }
    }

    /// Fetches what earlier tries left undone, if the disk has room for it and `spare` bytes more.
    pub(crate) fn stage(&self, spare: u64, watch: Watch) -> Result<Staged<'_>, Error> {
        let folder = self.hub.staging(&self.source).join(&self.commit);
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        let lock = self.hub.root(&self.source).join("fetch.lock");
        let lock = File::create(&lock).map_err(Error::at(&lock))?;
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(Error::Busy(self.source.repository));
        }

        let held = |file: &RemoteFile| folder.join(file.name).metadata().map_or(0, |it| it.len());
        let needed = (self.bytes() + spare).saturating_sub(self.files.iter().map(held).sum());
        if let Some(free) = fs4::available_space(&folder).ok().filter(|&free| free < needed) {
            return Err(Error::DiskFull { folder: self.hub.cache.clone(), needed, free });
        }

        let client = remote::client(Policy::default());
        let client = client.map_err(|error| Error::network(&self.hub.endpoint, &error))?;
        let mut done = 0;
        for file in &self.files {
            let reached = |length| watch.reached(Stage::Downloading, done + length, self.bytes());
            file.fetch(&client, &folder.join(file.name), &reached)?;
            done += file.size;
        }
        Ok(Staged { download: self, folder, _lock: lock })
    }
}

impl Staged<'_> {
    /// Moves the files of `kept` into their snapshot, and deletes the rest.
    pub fn keep(self, kept: &Source) -> Result<PathBuf, Error> {
        let Download { hub, commit, .. } = self.download;
        hub.uninstall(kept)?;
        let snapshot = hub.snapshot(kept, commit);
        fs::create_dir_all(&snapshot).map_err(Error::at(&snapshot))?;
        for name in kept.files {
            fs::rename(self.folder.join(name), snapshot.join(name))
                .map_err(Error::at(&snapshot))?;
        }
        if commit != kept.commit {
            let refs = hub.root(kept).join("refs");
            let written =
                fs::create_dir_all(&refs).and_then(|()| fs::write(refs.join("main"), commit));
            written.map_err(Error::at(&refs))?;
        }
        self.discard();
        Ok(snapshot)
    }

    /// Deletes files that arrived whole but are no model.
    pub fn reject(self, cause: &dyn Display) -> Error {
        let Download { hub, source, .. } = self.download;
        self.discard();
        let url = format!("{}/{}", hub.endpoint.trim_end_matches('/'), source.repository);
        Error::Damaged { url, cause: cause.to_string() }
    }

    fn discard(&self) {
        // Whatever stays behind goes with the next fetch or removal.
        let _ = fs::remove_dir_all(self.download.hub.staging(&self.download.source));
    }
}
