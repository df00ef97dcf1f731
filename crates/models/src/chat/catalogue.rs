//! The chat models that Proviso can fetch.

use std::path::{Path, PathBuf};

use crate::convert::{self, convert};
use crate::hub::{self, Download, Error, Hub, Source, Watch};

#[derive(Debug, PartialEq, Eq)]
pub struct Published {
    pub name: &'static str,
    /// Roughly the size of its GGUF, to show before a hub has been asked.
    pub bytes: u64,
    gguf: &'static [&'static str; 1],
    /// The publisher's own repository of GGUFs, and its tested commit.
    ready_made: Option<(&'static str, &'static str)>,
    original: Source,
}

pub const GRANITE: Published = Published {
    name: "granite-3.3-2b-instruct",
    bytes: 1_454_000_000,
    gguf: &["granite-3.3-2b-instruct-Q4_0.gguf"],
    ready_made: Some((
        "ibm-granite/granite-3.3-2b-instruct-GGUF",
        "7cdf86ccd1f1bb3491c9b7017b033f2e51367397",
    )),
    original: Source {
        repository: "ibm-granite/granite-3.3-2b-instruct",
        commit: "707f574c62054322f6b5b04b6d075f0a8f05e0f0",
        files: &[
            "config.json",
            "tokenizer.json",
            "tokenizer_config.json",
            "model-00001-of-00002.safetensors",
            "model-00002-of-00002.safetensors",
        ],
    },
};

/// Far too small to answer well. Tests use it to try the mechanism.
pub const SMOLLM: Published = Published {
    name: "SmolLM2-135M-Instruct",
    bytes: 92_000_000,
    gguf: &["SmolLM2-135M-Instruct-Q4_0.gguf"],
    ready_made: None,
    original: Source {
        repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
        commit: "12fd25f77366fa6b3b4b768ec3050bf629380bac",
        files: &["config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors"],
    },
};

/// How a hub can supply a model.
#[derive(Debug)]
pub struct Fetch {
    model: &'static Published,
    download: Download,
    converts: bool,
}

impl Published {
    /// Its GGUF, if that has been fetched.
    pub fn path(&self, hub: &Hub) -> Option<PathBuf> {
        let folder = self.places().find_map(|source| hub.folder(&source))?;
        Some(folder.join(self.gguf[0]))
    }

    /// Asks for the publisher's GGUF, or failing that for the weights to make it from.
    pub fn describe(&'static self, hub: &Hub) -> Result<Fetch, Error> {
        match self.ready_made().map(|source| hub.describe(&source)) {
            None | Some(Err(Error::Refused { .. })) => {
                Ok(Fetch { model: self, download: hub.describe(&self.original)?, converts: true })
            }
            Some(download) => Ok(Fetch { model: self, download: download?, converts: false }),
        }
    }

    pub fn remove(&self, hub: &Hub) -> Result<(), Error> {
        self.places().try_for_each(|source| hub.remove(&source))
    }

    fn places(&self) -> impl Iterator<Item = Source> {
        self.ready_made().into_iter().chain([self.converted()])
    }

    fn ready_made(&self) -> Option<Source> {
        self.ready_made.map(|(repository, commit)| Source { repository, commit, files: self.gguf })
    }

    fn converted(&self) -> Source {
        Source { files: self.gguf, ..self.original }
    }
}

impl Fetch {
    /// The size of the download.
    pub fn bytes(&self) -> u64 {
        self.download.bytes()
    }

    /// Returns the GGUF's path.
    pub fn run(&self, watch: Watch) -> Result<PathBuf, Error> {
        let Published { gguf: [gguf], original, bytes, .. } = self.model;
        if !self.converts {
            let is_gguf = |folder: &Path| hub::starts_well(&folder.join(gguf));
            let check = |folder: &Path| is_gguf(folder).then_some(()).ok_or("it is no GGUF file");
            return Ok(self.download.install(watch, check)?.join(gguf));
        }
        let staged = self.download.stage(*bytes, watch)?;
        match convert(&staged.folder, original.files, &staged.folder.join(gguf), watch) {
            Ok(()) => Ok(staged.keep(&self.model.converted())?.join(gguf)),
            Err(convert::Error::Interrupted(error)) => Err(error),
            Err(cause) => Err(staged.reject(&cause)),
        }
    }
}
