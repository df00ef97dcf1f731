//! What answering works on: the library, the models, and the work under way.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::Mutex;
use proviso_endpoint::{Effort, Experience, Key, Keys};
use proviso_formats::Isolation;
use proviso_models::chat::Runner;
use proviso_store::{SessionId, Store};
use tokio_util::sync::CancellationToken;

use crate::history::LastHistory;
use crate::target::Target;
use crate::unsaved::Unsaved;
use crate::work::Work;

/// What the environment sets in place of the settings.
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

pub struct Shared {
    pub library: Arc<proviso_library::Shared>,
    pub store: Arc<Store>,
    pub(crate) overrides: Overrides,
    pub(crate) chat: Option<Runner>,
    pub(crate) stop_fetching: AtomicBool,
    /// Stops the model's test that is under way.
    pub(crate) testing: Mutex<CancellationToken>,
    /// In a test's own library, every question goes to this.
    pub(crate) on_trial: Option<Target>,
    pub(crate) keys: Keys,
    pub(crate) experience: Experience,
    pub history: LastHistory,
    pub work: Work,
    pub unsaved: Unsaved,
}

impl Shared {
    pub fn new(library: Arc<proviso_library::Shared>, overrides: Overrides) -> Shared {
        let chat = match &library.documents.isolation {
            Isolation::ChildOf(program) => Some(Runner::new(program.clone())),
            Isolation::InProcess => None,
        };
        Shared {
            store: library.store.clone(),
            library,
            overrides,
            chat,
            stop_fetching: AtomicBool::default(),
            testing: Mutex::default(),
            on_trial: None,
            keys: Keys::default(),
            experience: Experience::default(),
            history: LastHistory::default(),
            work: Work::default(),
            unsaved: Unsaved::default(),
        }
    }

    /// Erases the prompts that the chat model holds in its cache.
    pub fn forget_prompts(&self) {
        self.chat.iter().for_each(Runner::forget);
    }

    /// Stops a session's work, and drops what this process holds of its conversation.
    pub fn forget(&self, session: SessionId) {
        self.work.stop(session, None);
        self.unsaved.forget(session);
        self.history.forget();
        self.forget_prompts();
    }
}
