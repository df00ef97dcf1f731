//! `playbook`: the lists of positions that `check` can take.

use std::path::PathBuf;

use crate::inspect::name;
use crate::{Result, output, place};

#[derive(clap::Subcommand)]
pub enum Playbooks {
    /// List the playbooks
    List,
    /// Print a playbook, as a file to edit or share
    Show { name: String },
    /// Keep a playbook file under its heading's name, over any of that name
    Add { file: PathBuf },
    /// Delete a playbook of your own, or your edits to a shipped one
    Delete { name: String },
}

impl Playbooks {
    pub fn run(self) -> Result {
        let engine = place::engine()?;
        let playbooks = engine.playbooks();
        match self {
            Playbooks::List => playbooks.list()?.iter().try_for_each(|listed| {
                let (origin, count) = (name(&listed.origin), listed.playbook.positions.len());
                output::line(format!("{} ({origin}, {count} positions)", listed.playbook.name))
            }),
            Playbooks::Show { name } => output::text(&playbooks.text(playbooks.get(&name)?)?),
            Playbooks::Add { file } => {
                let playbook = playbooks.read(&file)?;
                let saved = format!("Saved {}.", playbook.name);
                playbooks.save(playbook)?;
                output::line(saved)
            }
            Playbooks::Delete { name } => {
                playbooks.delete(&name)?;
                output::line(format!("Deleted your {name}."))
            }
        }
    }
}
