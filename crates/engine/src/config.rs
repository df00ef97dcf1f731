//! Where the engine keeps its data, and what the environment overrides.

use std::path::{Path, PathBuf};
use std::{env, fs};

use proviso_documents::Isolation;
use proviso_endpoint::{Effort, Key};
use proviso_search::Models;
use tracing_subscriber::filter::{LevelFilter, Targets};
use tracing_subscriber::prelude::*;

use crate::error::{Error, Result, Setting};

pub struct Config {
    pub home: PathBuf,
    /// The chat model runs only in a child process, so `InProcess` has none.
    pub isolation: Isolation,
    pub models: Models,
    pub overrides: Overrides,
}

#[derive(Clone, Default)]
pub struct Overrides {
    /// An OpenAI-compatible base URL, used in place of any profile.
    pub endpoint: Option<String>,
    pub model: Option<String>,
    pub key: Option<Key>,
    pub window: Option<u32>,
    pub effort: Option<Effort>,
    pub document_password: Option<String>,
}

impl Config {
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

/// Makes the data folder and the store's file, for this user alone. Windows gives that to
/// everything under the user's profile.
pub(crate) fn make_private(home: &Path, store: &Path) -> Result<()> {
    fs::create_dir_all(home).map_err(Error::at(home))?;
    let mut file = fs::OpenOptions::new();
    #[cfg(unix)]
    {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};
        // A sticky folder, such as the system's temporary one, is shared on purpose.
        let mode = home.metadata().map_err(Error::at(home))?.permissions().mode();
        if mode & 0o077 != 0 && mode & 0o1000 == 0 {
            fs::set_permissions(home, fs::Permissions::from_mode(0o700))
                .map_err(Error::at(home))?;
        }
        file.mode(0o600);
    }
    // An existing store is not opened here: closing it would drop this process's locks on it.
    match file.write(true).create_new(true).open(store) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
            Err(Error::at(store)(error))
        }
        _ => Ok(()),
    }
}
