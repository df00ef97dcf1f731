//! `export`: a session with its citations, as Markdown or Word.

use std::path::{Path, PathBuf};

use proviso_engine::TranscriptFormat;

use crate::{Place, Result, output};

#[derive(clap::Args)]
pub struct Export {
    /// The file to write: .md or .docx
    #[arg(long, value_name = "FILE", value_parser = transcript_path)]
    out: PathBuf,
}

fn transcript_path(given: &str) -> proviso_engine::Result<PathBuf> {
    TranscriptFormat::of(Path::new(given)).map(|_| given.into())
}

impl Export {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        engine.exports().session(
            session,
            output::language(),
            &engine.exports().output(&self.out, &[])?,
        )?;
        output::line(format!("Wrote {}.", self.out.display()))
    }
}
