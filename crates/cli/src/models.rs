//! `models`: what runs on this computer.

use std::path::{Path, PathBuf};
use std::thread;

use proviso_engine::view::{ChatWanted, Event, LocalModel, ModelPurpose, ModelsWanted};
use proviso_engine::{Config, DEFAULT_PROJECT, Engine, Error, catalogue};
use tokio::sync::broadcast::Receiver;
use tokio::sync::broadcast::error::RecvError;

use crate::output::worded;
use crate::{Result, block_on, output, place};

#[derive(clap::Subcommand)]
pub enum Models {
    /// Download the search models into the standard Hugging Face cache
    Fetch {
        /// Also a chat model, which answers when no endpoint is chosen: the one named, or else the
        /// one that suits this computer
        #[arg(long, value_name = "NAME")]
        chat: Option<Option<String>>,
        /// Download from `modelscope`, or from a mirror at this address
        #[arg(long, value_name = "MIRROR")]
        from: Option<String>,
    },
    /// Show each model with its size and path
    List {
        /// Also the chat models that could be fetched
        #[arg(long)]
        all: bool,
        #[arg(long)]
        json: bool,
    },
    /// Answer with a fetched model, or with your own GGUF file
    Use {
        #[arg(value_name = "NAME|FILE.gguf")]
        model: PathBuf,
    },
    /// Ask a model 24 questions on fictional contracts, to see where it may write answers
    Test {
        #[arg(long)]
        json: bool,
        /// By default, the model or endpoint that answers
        #[arg(value_name = "NAME|FILE.gguf")]
        model: Option<PathBuf>,
    },
    /// Delete a fetched model. Your own file is only no longer used
    Remove { name: String },
}

impl Models {
    pub fn run(self) -> Result {
        match self {
            Models::Fetch { chat, from } => {
                let chat =
                    chat.map(|it| it.map_or(ChatWanted::Usual, |name| ChatWanted::Named { name }));
                fetch(&ModelsWanted { chat, mirror: from })
            }
            Models::List { all, json } => {
                let mut models = unstored()?.models().list()?;
                let has_chat = models.iter().any(|model| model.answers);
                let is_wanted = |it: &LocalModel| {
                    it.recommended && !(has_chat && it.purpose == ModelPurpose::Chat)
                };
                models.retain(|model| all || model.path.is_some() || is_wanted(model));
                if json {
                    output::json(&models)
                } else {
                    models.iter().map(row).try_for_each(output::line)
                }
            }
            Models::Use { model } => {
                output::line(match place::engine()?.models().choose(&model)? {
                    None => format!("{} now answers.", model.display()),
                    Some(name) => {
                        format!("{name} will answer once it passes `proviso models test`.")
                    }
                })
            }
            Models::Test { json, model } => test(model.as_deref(), json),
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

fn fetch(wanted: &ModelsWanted) -> Result {
    let untested = showing_progress(unstored()?, |engine| engine.models().fetch(wanted))?;
    output::line(match wanted.chat {
        Some(_) => "The search models and the chat model are installed.",
        None => "The search models are installed.",
    })?;
    let Some(name) = untested else { return Ok(()) };
    output::remark(format!("Testing {name}. After Ctrl-C, `proviso models test` starts again."));
    test(Some(Path::new(&name)), false)
}

fn test(model: Option<&Path>, as_json: bool) -> Result {
    let tested = showing_progress(place::engine()?, |engine| {
        block_on(async {
            tokio::select! {
                tested = engine.models().test(model) => Ok(tested?),
                _ = tokio::signal::ctrl_c() => Err(Error::Stopped.into()),
            }
        })
    })?;
    if as_json {
        output::json(&tested)
    } else {
        output::line(worded(&catalogue::models::tested(&tested)))
    }
}

fn showing_progress<T>(engine: Engine, work: impl FnOnce(&Engine) -> T) -> T {
    let events = engine.subscribe();
    let showing = thread::spawn(|| show_progress(events));
    let outcome = work(&engine);
    drop(engine);
    let _ = showing.join();
    outcome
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
            Ok(Event::HubBusy { seconds }) => {
                output::status(format!("The hub is busy. Trying again in {seconds} s…"))
            }
            Ok(Event::Testing { done, total, .. }) => {
                output::status(format!("Question {} of {total}…", done + 1))
            }
            Err(RecvError::Closed) => return output::status(""),
            _ => {}
        }
    }
}

fn row(LocalModel { name, purpose, size_mb, path, answers, writing, .. }: &LocalModel) -> String {
    let purpose = match purpose {
        ModelPurpose::Search => "search",
        ModelPurpose::Chat if path.is_some() && writing.is_none() => "chat, not tested",
        ModelPurpose::Chat if *answers => "chat, in use",
        ModelPurpose::Chat => "chat",
    };
    format!("{name}\t{purpose}\t{size_mb} MB\t{}", path.as_deref().unwrap_or("not fetched"))
}
