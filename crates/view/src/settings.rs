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
    /// Its address is on this computer, and it is not known to pass requests on.
    pub local: bool,
    /// Where the server says that the model really runs.
    pub remote_host: Option<String>,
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
    /// Those of `models` that the server passes on to a cloud. They come last.
    pub remote: Vec<String>,
    pub window: Option<u32>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct LocalModel {
    pub name: String,
    pub purpose: ModelPurpose,
    /// On the disk, or if it is not fetched, the usual size of its download.
    pub size_mb: u32,
    /// `None` if it is not fetched.
    pub path: Option<String>,
    /// It answers when no endpoint is chosen.
    pub answers: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum ModelPurpose {
    Search,
    Chat,
}
