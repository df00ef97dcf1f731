//! Finds a published model in the cache or on a hub, and chooses the one that suits a computer.

use std::path::PathBuf;

use super::catalogue::{CATALOGUE, GRANITE, Published, QWEN3};
use super::machine::{Machine, memory_for};
use crate::convert::{self, convert};
use crate::hub::{Download, Error, Hub, Scrutiny, Source, Watch};

/// At this many tokens a second, a model reads a clause and its question in about five.
const LEAST_READING_SPEED: f32 = 60.0;

/// How a hub can supply a model.
#[derive(Debug)]
pub struct Fetch {
    pub model: &'static Published,
    download: Download,
    converts: bool,
}

impl Published {
    pub fn named(name: &str) -> Option<&'static Published> {
        CATALOGUE.into_iter().find(|model| model.name.eq_ignore_ascii_case(name.trim()))
    }

    /// The best model that `machine` runs quickly, with as much memory again left for other work.
    pub fn suited_to(machine: &Machine) -> &'static Published {
        let has_room = machine.memory >= 2 * memory_for(QWEN3.bytes);
        let is_quick = machine.reading_speed(QWEN3.parameters) >= LEAST_READING_SPEED;
        if has_room && is_quick { &QWEN3 } else { &GRANITE }
    }

    /// Its GGUF, if that has been fetched.
    pub fn path(&self, hub: &Hub) -> Option<PathBuf> {
        let folder = self.sources().find_map(|source| hub.folder_with(source, &[self.gguf]))?;
        Some(folder.join(self.gguf))
    }

    /// Whether its GGUF differs from the pinned one. One that was made here has no pin.
    pub fn is_altered(&self, hub: &Hub) -> bool {
        let Some(source) = &self.ready_made else { return false };
        let damage = |folder: PathBuf| hub.damaged_file(source, &folder, Scrutiny::Always);
        matches!(hub.folder(source).map(damage), Some(Ok(Some(_))))
    }

    /// Asks for the GGUF, or where the hub refuses that, for the weights to make it from.
    pub fn locate(&'static self, hub: &Hub, watch: Watch) -> Result<Fetch, Error> {
        let mut refusal = Error::Refused { url: hub.endpoint.clone(), status: 404 };
        for (source, converts) in [(&self.ready_made, false), (&self.original, true)] {
            match source.as_ref().map(|source| hub.locate(source, watch)) {
                None => {}
                Some(Err(refused @ Error::Refused { .. })) => refusal = refused,
                Some(download) => return Ok(Fetch { model: self, download: download?, converts }),
            }
        }
        Err(refusal)
    }

    pub fn remove(&self, hub: &Hub) -> Result<(), Error> {
        self.sources().try_for_each(|source| hub.remove_files(source, &[self.gguf]))
    }

    fn sources(&self) -> impl Iterator<Item = &Source> {
        self.ready_made.iter().chain(&self.original)
    }
}

impl Fetch {
    /// The size of the download.
    pub fn bytes(&self) -> u64 {
        self.download.bytes()
    }

    /// Returns the GGUF's path.
    pub fn run(&self, watch: Watch) -> Result<PathBuf, Error> {
        let Published { gguf, original, bytes, .. } = self.model;
        let Some(original) = original.filter(|_| self.converts) else {
            return Ok(self.download.install(watch)?.join(gguf));
        };
        let staged = self.download.stage(*bytes, watch)?;
        match convert(&staged.folder, &original.names(), &staged.folder.join(gguf), watch) {
            Ok(()) => Ok(staged.keep(&[gguf])?.join(gguf)),
            Err(convert::Error::Interrupted(error)) => Err(error),
            Err(cause) => Err(staged.reject(&cause)),
        }
    }
}
