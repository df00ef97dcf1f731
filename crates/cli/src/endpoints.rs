//! `endpoint`: the named profiles that questions can be sent to.

use std::io::IsTerminal;

use proviso_engine::endpoint::{Address, Effort, Protocol, discover, local_addresses, presets};
use proviso_engine::view::{Profile, ProfileForm, Settings};
use proviso_engine::{Engine, Key};

use crate::output::{line, remark};
use crate::place::{self, one_of};
use crate::{Fault, Result, block_on};

#[derive(clap::Subcommand)]
pub enum Endpoints {
    /// Add an endpoint, or change the one of that name. The first becomes the default
    Add(Add),
    /// List the endpoints. The default is starred
    List,
    /// Make an endpoint the default. With no name, send nothing: the built-in model or quotes answer
    Use { name: Option<String> },
    /// Check that an endpoint answers, and list its models
    Test { name: String },
    /// Remove an endpoint and its key
    Remove { name: String },
    /// List the addresses of well-known servers and services
    Presets,
    /// Look for servers running on this computer
    Find,
}

#[derive(clap::Args)]
pub struct Add {
    name: String,
    #[arg(long)]
    url: String,
    #[arg(long)]
    model: String,
    #[arg(long, default_value = "openai", value_parser = one_of(PROTOCOLS.into()))]
    protocol: Protocol,
    /// The model's context window in tokens [default: what the server reports]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    window: Option<u32>,
    /// How much the model should reason before it answers [default: its own choice]
    #[arg(long, value_parser = one_of(Effort::NAMED.into()))]
    effort: Option<Effort>,
    /// Ask for an API key, or read it from standard input, and keep it in the keyring
    #[arg(long)]
    key: bool,
}

const PROTOCOLS: [(&str, Protocol); 3] = [
    ("openai", Protocol::OpenAi),
    ("ollama", Protocol::Ollama),
    ("anthropic", Protocol::Anthropic),
];

impl Endpoints {
    pub fn run(self) -> Result {
        let engine = place::engine()?;
        match self {
            Endpoints::Add(add) => add.run(&engine),
            Endpoints::List => {
                let default = engine.settings().get()?.profile;
                engine.endpoints().list()?.iter().try_for_each(
                    |Profile { id, form, local, remote_host, .. }| {
                        let star = if default == Some(*id) { '*' } else { ' ' };
                        let place = match remote_host {
                            Some(host) => format!("passed on to {host}"),
                            None if *local => "at a local address".to_owned(),
                            None => "on another computer".to_owned(),
                        };
                        line(format!(
                            "{star} {}\t{}\t{}\t{place}",
                            form.name,
                            describe(&form.address),
                            form.model
                        ))
                    },
                )
            }
            Endpoints::Use { name } => {
                let profile =
                    name.map(|name| named(&engine, &name)).transpose()?.map(|profile| profile.id);
                Ok(engine.settings().set(Settings { profile, ..engine.settings().get()? })?)
            }
            Endpoints::Test { name } => {
                let form = named(&engine, &name)?.form;
                let connected =
                    block_on(async { Ok(engine.endpoints().test(&form, None).await?) })?;
                let window = connected
                    .window
                    .map_or("not reported".to_owned(), |tokens| format!("{tokens} tokens"));
                line(format!(
                    "{} answered. Window: {window}. Models: {}",
                    form.model,
                    connected.models.join(", ")
                ))
            }
            Endpoints::Remove { name } => {
                Ok(engine.endpoints().delete(named(&engine, &name)?.id)?)
            }
            Endpoints::Presets => presets().iter().try_for_each(|preset| {
                line(format!("{}\t{}", preset.name, describe(&preset.address)))
            }),
            Endpoints::Find => {
                let servers = block_on(async { Ok(discover(&local_addresses()).await) })?;
                if servers.is_empty() {
                    remark("No server was found on this computer's usual ports.");
                }
                servers.iter().try_for_each(|server| {
                    line(format!("{}\t{}", describe(&server.address), server.models.join(", ")))
                })
            }
        }
    }
}

impl Add {
    fn run(self, engine: &Engine) -> Result {
        // A key is never an argument, where the shell's history and other users could see it.
        let key = match (self.key, std::io::stdin().is_terminal()) {
            (false, _) => None,
            (true, true) => Some(rpassword::prompt_password("API key: ")?),
            (true, false) => Some(std::io::read_to_string(std::io::stdin())?),
        };
        let existing = named(engine, &self.name).ok().map(|profile| profile.id);
        let address = Address { protocol: self.protocol, url: self.url };
        let form = ProfileForm {
            name: self.name,
            address,
            model: self.model,
            window: self.window,
            effort: self.effort,
        };
        if engine
            .endpoints()
            .save(existing, &form, key.map(|key| Key::new(key.trim().to_owned())))?
            .key_for_this_run_only
        {
            remark(
                "There is no keyring, so the key was not saved. Give it in PROVISO_API_KEY each time.",
            );
        }
        line(format!("Saved {}.", form.name))
    }
}

pub fn named(engine: &Engine, name: &str) -> Result<Profile> {
    let found = engine.endpoints().list()?.into_iter().find(|profile| profile.form.name == name);
    found.ok_or_else(|| {
        Fault::Other(format!(
            "There is no endpoint named “{name}”. `proviso endpoint list` shows them."
        ))
    })
}

fn describe(address: &Address) -> String {
    let protocol = PROTOCOLS.iter().find(|(_, protocol)| *protocol == address.protocol);
    format!("{}\t{}", protocol.map_or("", |(name, _)| name), address.url)
}
