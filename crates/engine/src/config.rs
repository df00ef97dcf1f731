//! Where the engine keeps its data, and what the environment overrides.

use std::env;
use std::path::{Path, PathBuf};

use proviso_answering::Overrides;
use proviso_endpoint::{Effort, Key};
use proviso_formats::Isolation;
use proviso_library::Options;
use proviso_search::Models;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use proviso_view::error::{Error, Result, Setting};

pub struct Config {
    pub home: PathBuf,
    /// The chat model runs only in a child process, so `InProcess` has none.
    pub isolation: Isolation,
    pub models: Models,
    pub overrides: Overrides,
}

impl Config {
    pub(crate) fn split(self) -> (Options, Overrides) {
        let Config { home, isolation, models, overrides } = self;
        let document_password = overrides.document_password.clone();
        (Options { home, isolation, models, document_password }, overrides)
    }

    pub fn from_env() -> Result<Config> {
        let text = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
        let trimmed = |name| text(name).map(|value| value.trim().to_owned());
        let home = env::var_os("PROVISO_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        let home = home.or_else(|| Some(dirs::data_local_dir()?.join("proviso")));
        let window = trimmed("PROVISO_CONTEXT_WINDOW").map(|window| {
            let tokens = window.parse().ok().filter(|&tokens| tokens > 0);
            tokens.ok_or(Setting::WindowNotANumber)
        });
        let effort = trimmed("PROVISO_EFFORT").map(|name| {
            let named = Effort::NAMED.into_iter().find(|(it, _)| name.eq_ignore_ascii_case(it));
            named.map(|(_, effort)| effort).ok_or(Setting::UnknownEffort)
        });
        Ok(Config {
            home: home.ok_or(Setting::NoHome)?,
            isolation: Isolation::ChildOf(
                env::current_exe().map_err(Error::at(Path::new("proviso")))?,
            ),
            models: Models::in_default_cache(),
            overrides: Overrides {
                endpoint: trimmed("PROVISO_ENDPOINT"),
                model: trimmed("PROVISO_MODEL"),
                key: trimmed("PROVISO_API_KEY").map(Key::new),
                window: window.transpose()?,
                effort: effort.transpose()?,
                document_password: text("PROVISO_DOCUMENT_PASSWORD"),
            },
        })
    }
}

/// Writes Proviso's own events to standard error, if `PROVISO_LOG` names a level. They hold counts,
/// codes and times, and never a question, a name or a document's words.
pub fn trace_if_asked() {
    let Some(level) = env::var("PROVISO_LOG").ok().and_then(|it| it.parse::<LevelFilter>().ok())
    else {
        return;
    };
    let to_stderr = tracing_subscriber::fmt::layer().with_writer(std::io::stderr);
    // Libraries' events may hold addresses and payloads.
    let only_ours = Targets::new().with_target("proviso", level);
    tracing_subscriber::registry().with(to_stderr).with(only_ours).init();
}
