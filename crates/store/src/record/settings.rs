use std::path::PathBuf;

use proviso_context::{Mode, Task, Tokenizer};
use proviso_endpoint::{Address, Effort, ModelProfile, cloud_host};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::id::ProfileId;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Settings {
    /// The most tokens that a request may hold, however large the model's window.
    pub budget_cap: u32,
    pub recent_exchanges: u32,
    /// `None` sends nothing.
    pub profile: Option<ProfileId>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { budget_cap: 6_000, recent_exchanges: 5, profile: None }
    }
}

/// What a session has chosen for itself.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Choices {
    /// `None` follows the project: persistent-aware once it has notes, session-aware before.
    pub mode: Option<Mode>,
    pub task: Task,
    /// `None` follows the settings.
    pub profile: Option<ProfileId>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct ProfileForm {
    pub name: String,
    pub address: Address,
    pub model: String,
    /// `None` takes the window that the server reports.
    pub window: Option<u32>,
    /// `None` leaves it to the model.
    #[serde(default)]
    pub effort: Option<Effort>,
}

impl ProfileForm {
    pub fn destination(&self) -> Result<Destination, proviso_endpoint::Error> {
        let destination = Destination {
            origin: self.address.origin()?,
            model: self.model.trim().to_owned(),
            local: self.address.is_local(),
            remote_host: None,
        };
        let cloud = cloud_host(&self.model).filter(|_| destination.local);
        Ok(destination.passed_on_to(cloud))
    }
}

/// Where a request goes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Destination {
    pub origin: String,
    pub model: String,
    /// Its address is on this computer, and it is not known to pass requests on.
    pub local: bool,
    /// Where the server at `origin` says that the model really runs.
    #[serde(default)]
    pub remote_host: Option<String>,
}

impl Destination {
    /// In place of an origin, which always has a scheme.
    const BUILT_IN: &str = "built-in";

    pub fn built_in(model: String) -> Destination {
        Destination { origin: Self::BUILT_IN.to_owned(), model, local: true, remote_host: None }
    }

    pub fn passed_on_to(self, host: Option<String>) -> Destination {
        let remote_host = host.or(self.remote_host);
        Destination { local: self.local && remote_host.is_none(), remote_host, ..self }
    }

    pub fn is_built_in(&self) -> bool {
        self.origin == Self::BUILT_IN
    }
}

/// What is known of a model, from its endpoint or from a test.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ModelFacts {
    pub remote_host: Option<String>,
    pub window: Option<u32>,
    /// An estimate, as corrected by the usage that the endpoint reported.
    pub tokenizer: Option<Tokenizer>,
    #[serde(default)]
    pub tested: Option<Tested>,
}

/// What a model's test on this computer came to.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Tested {
    pub profile: ModelProfile,
    /// The size of its file, if it is built in.
    pub file_bytes: Option<u64>,
}

/// The model that the user chose to answer when no endpoint does.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum ChatChoice {
    File(PathBuf),
    Published { name: String },
}
