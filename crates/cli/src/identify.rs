//! `identify`, and asking whether a file is a new version or another contract.

use std::path::PathBuf;

use proviso_engine::Engine;
use proviso_engine::view::{Relation, SessionId};

use crate::output::worded;
use crate::{Fault, Place, Result, output};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("relation").required(true))]
pub struct Identify {
    file: PathBuf,
    /// It continues the contract that you worked on, and takes over your work
    #[arg(long, group = "relation")]
    new_version: bool,
    /// It is another contract. Your work stays aside for the earlier one
    #[arg(long, group = "relation")]
    other_contract: bool,
}

impl Identify {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        let library = engine.library();
        let report = library.attach_unindexed(session, std::slice::from_ref(&self.file))?;
        if let Some(failed) = report.failed.into_iter().next() {
            return Err(Fault::Engine(failed.failure));
        }
        let doubts = library.doubts(session)?;
        let Some(&(file, _)) = doubts.iter().find(|(file, _)| report.attached == [*file]) else {
            let file = self.file.display();
            return Err(Fault::Other(format!(
                "There is no doubt about {file}. To tie it to a contract that is missing, use `proviso relink`."
            )));
        };
        let (relation, said) = match self.new_version {
            true => (Relation::NewVersion, "Your work now applies to it."),
            false => (
                Relation::OtherContract,
                "Your work stays aside until its own file is attached again.",
            ),
        };
        library.identify(file, relation)?;
        output::line(said)
    }
}

/// Says which files are in doubt, and how to answer.
pub fn ask_about_versions(engine: &Engine, session: SessionId) -> Result {
    for (_, question) in engine.library().doubts(session)? {
        output::remark(format!(
            "{}\nAnswer with `proviso identify FILE --new-version` or `--other-contract`, in the same session.",
            worded(&question)
        ));
    }
    Ok(())
}
