use proviso_store::ProfileId;
use proviso_store::record::ProfileForm;
use serde::Serialize;
use specta::Type;

/// A named endpoint and model. Its key is in the keyring, never here.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Profile {
    pub id: ProfileId,
    pub form: ProfileForm,
    pub has_key: bool,
    /// The endpoint is on this computer.
    pub local: bool,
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
