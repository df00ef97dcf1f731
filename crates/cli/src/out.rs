//! `--force`, which stands beside every `--out`.

use std::path::{Path, PathBuf};

use proviso_engine::{Engine, Output, Replace};

use crate::Result;

#[derive(clap::Args)]
pub struct Force {
    /// Replace a file that Proviso did not write, or that was edited since. Never an attached one
    #[arg(long, requires = "out")]
    force: bool,
}

impl Force {
    /// `sources` are the files that the command reads without attaching them.
    pub fn output(&self, engine: &Engine, path: &Path, sources: &[PathBuf]) -> Result<Output> {
        let replace = if self.force { Replace::AnyFile } else { Replace::OwnFile };
        Ok(engine.exports().output(path, sources, replace)?)
    }
}
