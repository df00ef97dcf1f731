//! Why a model could not be fetched.

use std::path::{Path, PathBuf};
use std::{io, iter};

const MIRROR: &str = "choose a mirror with `--from` or HF_ENDPOINT";
const ELSEWHERE: &str = "set HF_HOME to another folder";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Could not download {url}: {cause}. Check the connection, or {MIRROR}.")]
    Network { url: String, cause: String },
    #[error("The hub does not serve {url} (status {status}). Try another model, or {MIRROR}.")]
    Refused { url: String, status: u16 },
    #[error(
        "The hub is still too busy to serve {url} (status {status}). Fetch again later, which goes \
         on from here, or {MIRROR}."
    )]
    Throttled { url: String, status: u16 },
    #[error(
        "What came from {url} is not the model: {cause}. Sign in to the network if it asks, or \
         {MIRROR}."
    )]
    Damaged { url: String, cause: String },
    #[error(
        "The disk is too full: the model needs {} MB in {}, and {} MB are free. Make room, or \
         {ELSEWHERE}.",
        .needed.div_ceil(1_000_000), .folder.display(), .free / 1_000_000
    )]
    DiskFull { folder: PathBuf, needed: u64, free: u64 },
    #[error("Could not write {}: {cause}. Make room there, or {ELSEWHERE}.", .path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{0} is already being fetched. Wait for that to finish.")]
    Busy(&'static str),
    #[error("Stopped. The next fetch goes on from here.")]
    Cancelled,
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error {
        move |cause| Error::Write { path: path.to_owned(), cause }
    }

    pub(super) fn network(url: &str, error: &(dyn std::error::Error + 'static)) -> Error {
        let root = iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        Error::Network { url: url.to_owned(), cause: root.to_string() }
    }
}
