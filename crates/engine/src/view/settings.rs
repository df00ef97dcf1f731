use proviso_endpoint::Address;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::ProfileId;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Settings {
    /// The most tokens that a request may hold, however large the model's window.
    pub budget_cap: u32,
    pub recent_exchanges: u32,
    /// `None` answers with quotes, and sends nothing.
    pub profile: Option<ProfileId>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { budget_cap: 6_000, recent_exchanges: 5, profile: None }
    }
}

/// A named endpoint and model. Its key is in the keyring, never here.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Profile {
    pub id: ProfileId,
    pub form: ProfileForm,
    pub has_key: bool,
    /// The endpoint is on this computer.
    pub local: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct ProfileForm {
    pub name: String,
    pub address: Address,
    pub model: String,
    /// `None` takes the window that the server reports.
    pub window: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct SavedProfile {
    pub id: ProfileId,
    /// There is no keyring, so the key is gone when Proviso closes.
    pub key_for_this_run_only: bool,
}

/// The result of a connection test that passed.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Connected {
    pub models: Vec<String>,
    pub window: Option<u32>,
}

/// Where a request goes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Destination {
    pub origin: String,
    pub model: String,
    pub local: bool,
}
