//! `proviso`: arguments in, text or JSON out. Every decision is the engine's.

mod ask;
mod attach;
mod brief;
mod chat;
mod check;
mod comments;
mod compare;
mod endpoints;
mod export;
mod fault;
mod identify;
mod inspect;
mod memory;
mod models;
mod out;
mod output;
mod place;
mod playbooks;
mod proof;
mod read;
mod review;
mod sending;
mod settings;
mod terms;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use fault::{Fault, Result};
use place::Place;

/// Ask questions of your own contracts, in English and Chinese.
#[derive(Parser)]
#[command(name = "proviso", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    place: Place,
}

#[derive(Subcommand)]
enum Command {
    /// Ask a question. Without --session it is a one-off that stores nothing
    Ask(ask::Ask),
    /// Hold a conversation, with the models kept loaded. Without --session it stores nothing
    Chat(chat::Chat),
    /// Attach files or folders, and wait until they are fully searchable
    Attach(attach::Attach),
    /// Detach a file, or everything from a folder
    Detach(attach::Detach),
    /// Point an attachment at the place its file has moved to
    Relink(attach::Relink),
    /// Say whether a file is a new version of the contract that you worked on, or another
    Identify(identify::Identify),
    /// Pin a statement to the session
    Pin(memory::Pin),
    /// Remove a pin
    Unpin(memory::Unpin),
    /// List, add or change your highlights and comments. None is sent unless it is pinned
    Comments(comments::Comments),
    /// Add a project note, or a preference for one task
    Note(memory::Note),
    /// Mask names in every request from the project
    Mask(memory::Mask),
    /// Erase the session's conversation and pins. Attachments, notes and what you wrote by hand stay
    Clear,
    /// Remove the session with its attachments
    Delete,
    /// Print a file's text as Proviso reads it
    Read(read::Read),
    /// Print one page on a contract: its money, dates, duties and risks, from your side
    Brief(brief::Brief),
    /// List each contract's key terms, and work out its deadlines
    Terms(terms::Terms),
    /// Find blanks, dead references, figures that disagree and faults of numbering
    Proof(proof::Proof),
    /// Show what changed between two versions, or a Word file's tracked changes, by clause
    Compare(compare::Compare),
    /// Check a draft against your positions, and write a Word mark-up
    Check(check::Check),
    /// Manage the lists of positions that a check can start from
    #[command(subcommand)]
    Playbook(playbooks::Playbooks),
    /// Ask the same questions of many documents, and write a table. Running it again resumes
    Review(review::Review),
    /// Manage the lists of questions that a review can start from
    #[command(subcommand)]
    Checklist(review::Checklists),
    /// Save the session with its citations, as Markdown or Word
    Export(export::Export),
    /// List the sessions
    Sessions(inspect::Sessions),
    /// Show a session: attachments, pins, notes, turns and the size of each layer
    Show(inspect::Show),
    /// Print the record of a turn's request, as JSON
    Snapshot(inspect::Snapshot),
    /// Build a snapshot's request again from its items, and print the messages
    Replay(inspect::Replay),
    /// Choose the session's mode, task or endpoint
    Set(settings::Set),
    /// Show or change the settings that all sessions share
    Config(settings::Config),
    /// Manage the endpoints that questions can be sent to
    #[command(subcommand)]
    Endpoint(endpoints::Endpoints),
    /// Manage the models that run on this computer
    #[command(subcommand)]
    Models(models::Models),
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
}

fn main() -> ExitCode {
    proviso_engine::serve_if_child();
    proviso_engine::trace_if_asked();
    let Arguments { command, place } = Arguments::parse();
    match run(command, &place) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader, such as `head`, has all that it wants.
        Err(Fault::Io(error)) if error.kind() == std::io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(fault) => {
            output::remark(format!("proviso: {}", fault.message()));
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command, place: &Place) -> Result {
    match command {
        Command::Ask(command) => command.run(place),
        Command::Chat(command) => command.run(place),
        Command::Attach(command) => command.run(place),
        Command::Detach(command) => command.run(place),
        Command::Relink(command) => command.run(place),
        Command::Identify(command) => command.run(place),
        Command::Pin(command) => command.run(place),
        Command::Unpin(command) => command.run(place),
        Command::Comments(command) => command.run(place),
        Command::Note(command) => command.run(place),
        Command::Mask(command) => command.run(place),
        Command::Clear => memory::clear(place),
        Command::Delete => memory::delete(place),
        Command::Read(command) => command.run(),
        Command::Brief(command) => command.run(place),
        Command::Terms(command) => command.run(place),
        Command::Proof(command) => command.run(place),
        Command::Compare(command) => command.run(),
        Command::Check(command) => command.run(place),
        Command::Playbook(command) => command.run(),
        Command::Review(command) => command.run(place),
        Command::Checklist(command) => command.run(),
        Command::Export(command) => command.run(place),
        Command::Sessions(command) => command.run(place),
        Command::Show(command) => command.run(place),
        Command::Snapshot(command) => command.run(place),
        Command::Replay(command) => command.run(),
        Command::Set(command) => command.run(place),
        Command::Config(command) => command.run(),
        Command::Endpoint(command) => command.run(),
        Command::Models(command) => command.run(),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "proviso", &mut script);
            output::line(String::from_utf8_lossy(&script))
        }
    }
}

/// Only the commands that talk to an endpoint pay for a runtime.
fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new()?;
    let outcome = runtime.block_on(work);
    runtime.shutdown_background();
    outcome
}
