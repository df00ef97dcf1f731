use proviso_endpoint::ModelProfile;
use proviso_store::ProfileId;
use proviso_store::record::ProfileForm;
use serde::{Deserialize, Serialize};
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
    /// A first download on this computer fetches it.
    pub recommended: bool,
    /// `None` for a search model, and for a chat model that has yet to be tested.
    pub writing: Option<Writing>,
}

/// The languages in which a model writes answers. In any other, the clause is the answer.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type)]
pub struct Writing {
    pub english: bool,
    pub chinese: bool,
}

impl From<ModelProfile> for Writing {
    fn from(profile: ModelProfile) -> Writing {
        Writing { english: profile.english.is_some(), chinese: profile.chinese.is_some() }
    }
}

/// What a download is to fetch, beside any search model that is missing or damaged.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Type)]
pub struct ModelsWanted {
    pub chat: Option<ChatWanted>,
    /// `modelscope`, or an address. `None` is Hugging Face, or what `HF_ENDPOINT` names.
    pub mirror: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ChatWanted {
    /// The one that is here, or else the one that suits this computer.
    Usual,
    Named {
        name: String,
    },
}

/// How a model did on the bundled questions, under the thresholds that were fitted to it.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ModelTest {
    pub model: String,
    pub questions: u32,
    pub right: u32,
    /// Written, and wrong.
    pub misleading: u32,
    pub median_seconds: f64,
    pub writing: Writing,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum ModelPurpose {
    Search,
    Chat,
}
