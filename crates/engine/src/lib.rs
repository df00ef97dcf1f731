//! Proviso's use cases, over one store. The window and the command line only call these.
//!
//! Plain methods block. The `async` ones need tokio's multi-threaded runtime.

mod ask;
mod attachments;
mod compare;
mod config;
mod error;
mod export;
mod library;
mod pins;
mod profiles;
mod projects;
mod provenance;
mod recollection;
mod review;
mod sessions;
mod store;
mod target;
pub mod view;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::time::SystemTime;

use parking_lot::Mutex;
use proviso_context::Time;
use proviso_endpoint::Keys;
use tokio::sync::broadcast;
use tokio_util::sync::CancellationToken;

pub use ask::replay;
pub use config::{Config, Overrides};
pub use error::{Error, Result};
pub use export::{Output, TableFormat, TranscriptFormat, is_same_file};
pub use projects::DEFAULT_PROJECT;
pub use proviso_documents::serve_if_child;
pub use proviso_endpoint::Key;
pub use review::review_session_name;
pub use {
    proviso_context as context, proviso_documents as documents, proviso_endpoint as endpoint,
    proviso_search as search,
};

use ask::Unsaved;
use library::{Cache, Library};
use recollection::Recollection;
use store::Store;
use view::{Event, SessionId, TurnId};

const STORE_FILE: &str = "proviso.db";

#[derive(Clone)]
pub struct Engine(Arc<Shared>);

struct Shared {
    home: PathBuf,
    overrides: Overrides,
    store: Store,
    library: Library,
    keys: Keys,
    events: broadcast::Sender<Event>,
    /// The store's version when other processes' writes were last looked for.
    seen_version: AtomicU32,
    /// The history of the session last asked about.
    recollection: Mutex<Option<Arc<Recollection>>>,
    in_flight: Mutex<HashMap<(SessionId, TurnId), CancellationToken>>,
    unsaved: Unsaved,
    reviews: review::Reviews,
}

impl Engine {
    pub fn open(config: Config) -> Result<Engine> {
        let path = config.home.join(STORE_FILE);
        config::make_private(&config.home, &path)?;
        let cache = Cache::writable(&config.home);
        Engine::new(config, Store::open(&path)?, cache)
    }

    /// An engine that stores nothing, with one session that sees the settings and the project.
    pub fn one_off(config: Config, project: &str) -> Result<(Engine, SessionId)> {
        let (store, path) = (Store::in_memory()?, config.home.join(STORE_FILE));
        let real = path.exists().then(|| Store::open(&path)).transpose()?;
        let session = store.write(|copy| {
            let id = copy.project_named(project)?;
            if let Some(real) = real {
                real.read(|real| {
                    copy.set_settings(real.settings()?)?;
                    for profile in real.profiles()? {
                        copy.put_profile(Some(profile.id), &profile.form, profile.has_key)?;
                        let to = target::destination(&profile.form)?;
                        let known = real.model_facts(&to)?;
                        copy.update_model_facts(&to, |facts| *facts = known)?;
                    }
                    let Some(found) = real.find_project(project)? else { return Ok(()) };
                    let found = real.project(found)?;
                    copy.set_masked_names(id, &found.masked_names)?;
                    found
                        .notes
                        .iter()
                        .try_for_each(|note| copy.add_note(id, note.task, &note.text).map(drop))
                })?;
            }
            copy.new_session(id, None)
        })?;
        let cache = Cache::read_only(&config.home);
        Ok((Engine::new(config, store, cache)?, session))
    }

    fn new(config: Config, store: Store, cache: Cache) -> Result<Engine> {
        let Config { home, isolation, models, overrides } = config;
        Ok(Engine(Arc::new(Shared {
            home,
            overrides,
            seen_version: store.data_version()?.into(),
            store,
            library: Library::new(cache, isolation, models),
            keys: Keys::default(),
            events: broadcast::channel(256).0,
            recollection: Mutex::default(),
            in_flight: Mutex::default(),
            unsaved: Unsaved::default(),
            reviews: review::Reviews::default(),
        })))
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.events.subscribe()
    }

    fn emit(&self, event: Event) {
        // It fails only when nobody listens.
        let _ = self.0.events.send(event);
    }
}

fn now() -> Time {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs() as Time)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Typed text without the white space around it, unless that leaves nothing.
fn filled<'a>(text: &'a str, what: &'static str) -> Result<&'a str> {
    Some(text.trim()).filter(|text| !text.is_empty()).ok_or(Error::Blank(what))
}
