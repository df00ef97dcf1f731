//! `models`: what runs on this computer.

use std::path::PathBuf;
use std::thread;

use proviso_engine::view::{Event, LocalModel, ModelPurpose};
use proviso_engine::{Config, DEFAULT_PROJECT, Engine};
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;

use crate::{Result, output, place};

#[derive(clap::Subcommand)]
pub enum Models {
    /// Download the search models into the standard Hugging Face cache
    Fetch {
        /// Also the built-in chat model (1.5 GB), which answers when no endpoint is chosen
        #[arg(long)]
        chat: bool,
    },
    /// Show each model with its size and path
    List {
        #[arg(long)]
        json: bool,
    },
    /// Answer with your own GGUF file, or given its name, with the default model again
    Use {
        #[arg(value_name = "FILE.gguf")]
        file: PathBuf,
    },
    /// Delete a fetched model. Your own file is only no longer used
    Remove { name: String },
}

impl Models {
    pub fn run(self) -> Result {
        match self {
            Models::Fetch { chat } => fetch(chat),
            Models::List { json: true } => output::json(&unstored()?.models().list()?),
            Models::List { json: false } => {
                unstored()?.models().list()?.iter().map(row).try_for_each(output::line)
            }
            Models::Use { file } => {
                place::engine()?.models().choose(&file)?;
                output::line(format!("{} now answers.", file.display()))
            }
            Models::Remove { name } => {
                place::engine()?.models().remove(&name)?;
                output::line(format!("Removed {name}."))
            }
        }
    }
}

fn unstored() -> Result<Engine> {
    Ok(Engine::one_off(Config::from_env()?, DEFAULT_PROJECT)?.0)
}

fn fetch(chat: bool) -> Result {
    let engine = unstored()?;
    let events = engine.subscribe();
    let showing = thread::spawn(|| show_progress(events));
    let fetched = engine.models().fetch(chat);
    drop(engine);
    let _ = showing.join();
    fetched?;
    output::line(if chat {
        "The search models and the chat model are installed."
    } else {
        "The search models are installed."
    })
}

fn show_progress(mut events: Receiver<Event>) {
    let mut stage = None;
    loop {
        match events.blocking_recv() {
            Ok(Event::Models { done_mb, total_mb, converting }) => {
                if stage.replace(converting) != Some(converting) {
                    output::status("");
                    output::remark(if converting {
                        format!("Converting the chat model to {total_mb} MB, which alone is kept.")
                    } else {
                        format!("Downloading {total_mb} MB.")
                    });
                }
                output::status(format!("{done_mb} of {total_mb} MB"));
            }
            Err(RecvError::Closed) => return output::status(""),
            _ => {}
        }
    }
}

fn row(LocalModel { name, purpose, size_mb, path, answers }: &LocalModel) -> String {
    let purpose = match purpose {
        ModelPurpose::Search => "search",
        ModelPurpose::Chat if *answers => "chat, in use",
        ModelPurpose::Chat => "chat",
    };
    format!("{name}\t{purpose}\t{size_mb} MB\t{}", path.as_deref().unwrap_or("not fetched"))
}
