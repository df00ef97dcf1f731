//! A publisher's original weights to a 4-bit GGUF, a few rows at a time.
//!
//! It knows the Llama and Granite architectures, and stores each tensor as `llama-quantize` does
//! for Q4_0.

mod gguf;
mod metadata;
mod tensors;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use crate::hub::{self, Stage, Watch};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] std::io::Error),
    #[error(transparent)]
    Json(#[from] serde_json::Error),
    #[error("{0} is not as expected")]
    Unexpected(String),
    /// No fault of the weights.
    #[error(transparent)]
    Interrupted(#[from] hub::Error),
}

/// Converts the model whose `files` are in `folder`.
pub fn convert(folder: &Path, files: &[&str], to: &Path, watch: Watch) -> Result<(), Error> {
    let config = metadata::Config::read(folder)?;
    let mut tensors = Vec::new();
    for shard in files.iter().filter(|name| name.ends_with(".safetensors")) {
        tensors.extend(tensors::list(&folder.join(shard), &config)?);
    }
    let header = gguf::header(&metadata::read(folder, &config)?, &tensors);

    let unwritable = hub::Error::at(to);
    let mut out = BufWriter::new(File::create(to).map_err(&unwritable)?);
    out.write_all(&header).map_err(&unwritable)?;
    let (mut done, total) = (0, tensors.iter().map(|tensor| tensor.bytes as u64).sum());
    for tensor in &tensors {
        for rows in tensor.encode()? {
            let rows = rows?;
            out.write_all(&rows).map_err(&unwritable)?;
            done += rows.len() as u64;
            watch.reached(Stage::Converting, done, total)?;
        }
        out.write_all(gguf::padding(tensor.bytes)).map_err(&unwritable)?;
    }
    Ok(out.flush().and_then(|()| out.get_ref().sync_all()).map_err(&unwritable)?)
}
