//! `chat`: a conversation in the terminal. The models stay loaded between its messages.

use std::io::{IsTerminal, stdin};
use std::path::PathBuf;

use clap::Parser;
use inquire::{InquireError, Text};
use proviso_engine::Engine;
use proviso_engine::context::Mode;
use proviso_engine::view::{Ask, Choices, PinId, Selection, SessionId, Table};

use crate::place::modes;
use crate::{Fault, Place, Result, ask, attach, output};

#[derive(clap::Args)]
pub struct Chat {
    /// Attach this file or folder first
    #[arg(long = "file", value_name = "F")]
    files: Vec<PathBuf>,
}

/// Type a message, or one of these after a slash.
#[derive(Parser)]
#[command(multicall = true)]
enum Command {
    /// Send this with every later question
    Pin {
        #[arg(required = true, allow_hyphen_values = true)]
        text: Vec<String>,
    },
    /// Remove a pin
    Unpin { id: u32 },
    /// Choose what a question may see
    Mode {
        #[arg(value_parser = modes())]
        mode: Mode,
    },
    /// Erase the conversation and its pins
    Clear,
    /// Leave. So does Ctrl-C
    #[command(alias = "exit")]
    Quit,
}

impl Chat {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session_or_one_off()?;
        attach::attach(&engine, session, &self.files)?;
        attach::index(&engine, session);
        let runtime = tokio::runtime::Runtime::new()?;
        output::remark("Ask about your contracts. /help lists the commands.");
        while let Some(line) = next_line()? {
            let done = match line
                .trim()
                .strip_prefix('/')
                .map(|it| Command::try_parse_from(it.split_whitespace()))
            {
                None if line.trim().is_empty() => Ok(()),
                None => runtime.block_on(ask::answer(&engine, &Ask::new(session, line), false)),
                Some(Ok(Command::Quit)) => return Ok(()),
                Some(Ok(command)) => command.run(&engine, session),
                Some(Err(usage)) => output::line(usage.to_string()),
            };
            match done {
                Err(Fault::Io(error)) => return Err(error.into()),
                Err(fault) => output::remark(fault.message()),
                Ok(()) => {}
            }
        }
        Ok(())
    }
}

/// `None` when the user leaves, or a script's input ends.
fn next_line() -> Result<Option<String>> {
    if !stdin().is_terminal() {
        return Ok(stdin().lines().next().transpose()?);
    }
    match Text::new("").prompt() {
        Ok(line) => Ok(Some(line)),
        Err(InquireError::OperationCanceled) => Ok(Some(String::new())),
        Err(InquireError::IO(error)) if error.kind() != std::io::ErrorKind::Interrupted => {
            Err(error.into())
        }
        Err(_) => Ok(None),
    }
}

impl Command {
    fn run(self, engine: &Engine, session: SessionId) -> Result {
        match self {
            Command::Pin { text } => {
                let id = engine.pins().add(session, &Selection::typed(text.join(" ")))?;
                output::line(format!("Pinned as {}.", id.0))
            }
            Command::Unpin { id } => {
                crate::memory::check_owner(
                    engine.pins().session_of(PinId(id))? == session,
                    "pin",
                    id,
                )?;
                engine.pins().remove(PinId(id))?;
                output::line("Unpinned.")
            }
            Command::Mode { mode } => {
                let choices = Choices { mode: Some(mode), ..engine.sessions().choices(session)? };
                engine.sessions().choose(session, choices)?;
                output::line(format!("The mode is {}.", mode.name()))
            }
            Command::Clear => {
                engine.sessions().clear(session, Table::Keep)?;
                output::line("Cleared.")
            }
            Command::Quit => Ok(()),
        }
    }
}
